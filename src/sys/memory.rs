//! How much memory this process may still take.

use std::fs;
use std::path::Path;

use sysinfo::{MemoryRefreshKind, System};

/// The least of the machine's free memory, the container's limit and the process's own limit.
///
/// On macOS, sysinfo 0.38 counts all that is neither wired nor compressed, since other programs'
/// pages give way. Older versions subtract far more, and would refuse builds that fit.
pub(crate) fn available_memory() -> u64 {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    // Zero means that the platform does not say.
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    let container = cgroup_limit(Path::new("/sys/fs/cgroup"), &read("/proc/self/cgroup"));
    [machine, container, address_space_left()].into_iter().flatten().min().unwrap_or(u64::MAX)
}

fn read(path: &str) -> String {
    fs::read_to_string(path).unwrap_or_default()
}

/// The tightest limit on any group that holds this process, in cgroup version 1 or 2.
/// Usage is not subtracted: most of it is page cache, which gives way.
fn cgroup_limit(root: &Path, memberships: &str) -> Option<u64> {
    let groups = memberships.lines().filter_map(|line| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let (mount, file) = match controllers {
            "" => (root.to_owned(), "memory.max"),
            "memory" => (root.join("memory"), "memory.limit_in_bytes"),
            _ => return None,
        };
        let limit = |group: &Path| fs::read_to_string(mount.join(group).join(file)).ok();
        let ancestors = Path::new(group.trim_start_matches('/')).ancestors();
        ancestors.filter_map(|group| limit(group)?.trim().parse::<u64>().ok()).min()
    });
    groups.min()
}

/// What `ulimit -v` and `ulimit -d` leave, if either is set.
#[cfg(target_os = "linux")]
pub(crate) fn address_space_left() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    let left = |(resource, key)| {
        let (limit, status) = (getrlimit(resource).current?, read("/proc/self/status"));
        let kilobytes =
            |line: &str| line.strip_prefix(key)?.split_whitespace().next()?.parse().ok();
        Some(limit.saturating_sub(status.lines().find_map(kilobytes).unwrap_or(0) * 1024))
    };
    [(Resource::As, "VmSize:"), (Resource::Data, "VmData:")].into_iter().filter_map(left).min()
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn address_space_left() -> Option<u64> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tightest_enclosing_cgroup_counts() {
        let root = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("pod/memory.max", "500\n"),
            ("pod/job/memory.max", "max\n"),
            ("memory/old/memory.limit_in_bytes", "300\n"),
        ] {
            let path = root.path().join(file);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, limit).unwrap();
        }
        assert_eq!(cgroup_limit(root.path(), "0::/pod/job\n"), Some(500));
        assert_eq!(cgroup_limit(root.path(), "3:cpu:/pod\n4:memory:/old\n"), Some(300));
        assert_eq!(cgroup_limit(root.path(), "0::/\n"), None);
    }
}
