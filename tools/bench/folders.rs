//! The 4x4 table directories that are timed. A solve uses all that its directory holds, so each set
//! has one of its own. A directory that the user names is taken as it is.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::programs::Programs;
use crate::{Options, Result, machine};

/// A tmpfs, whose files Linux maps in small pages unless it is told otherwise.
const SMALL_PAGES: &str = "/dev/shm";
/// What the copies must leave free for the programs.
const SPARE_BYTES: u64 = 500_000_000;

/// What plain `gen-tables` builds.
pub fn default(ours: &Programs, options: &Options) -> Result<PathBuf> {
    if let Some(given) = &options.tables {
        return Ok(given.clone());
    }
    let folder = options.scratch.join("default");
    ours.with_tables(&folder).gen_tables("")?;
    Ok(folder)
}

/// What `gen-tables --set large` builds, if that fits. It shares the files of `default`.
pub fn large(ours: &Programs, default: &Path, options: &Options) -> Result<Option<PathBuf>> {
    if let Some(given) = &options.large_tables {
        return Ok(Some(given.clone()));
    }
    let folder = options.scratch.join("large");
    fs::create_dir_all(&folder)?;
    for (path, name) in [files(default, "bin")?, files(default, "zst")?].concat() {
        // What is not linked, gen-tables builds.
        let _ = fs::hard_link(path, folder.join(name));
    }
    Ok(ours.with_tables(&folder).gen_tables("--set large").is_ok().then_some(folder))
}

/// The release's tables, with its large set if that fits, and whether it has that set.
pub fn released(release: &Programs, options: &Options) -> Result<(PathBuf, bool)> {
    let own = options.scratch.join("released");
    let release = release.with_tables(&own);
    if options.release_tables.is_none() && release.gen_tables("--set large").is_err() {
        release.gen_tables("--set default")?;
    }
    let folder = options.release_tables.clone().unwrap_or(own);
    let is_largest = |name: &str| name.contains("tariff") && name.contains("00ff");
    let has_large = files(&folder, "bin")?.iter().any(|(_, name)| is_largest(name));
    Ok((folder, has_large))
}

/// A copy of the unpacked tables that gets small pages, or an error if there is no room for it.
pub fn in_small_pages(folder: &Path) -> Result<TempDir> {
    let (tables, copy) = (files(folder, "bin")?, tempfile::tempdir_in(SMALL_PAGES)?);
    for (path, name) in tables {
        let available = machine::kilobytes("/proc/meminfo", "MemAvailable").unwrap_or(0) * 1024;
        if available < path.metadata()?.len() + SPARE_BYTES {
            return Err("too little memory".into());
        }
        fs::copy(path, copy.path().join(name))?;
    }
    Ok(copy)
}

/// The paths and names of the files for 4x4 in single moves that have this extension.
fn files(folder: &Path, extension: &str) -> Result<Vec<(PathBuf, String)>> {
    let entries = folder.read_dir().map_err(|error| format!("{}: {error}", folder.display()))?;
    Ok(entries
        .flatten()
        .map(|entry| (entry.path(), entry.file_name().to_string_lossy().into_owned()))
        .filter(|(_, name)| name.starts_with("4x4-stm-") && name.ends_with(extension))
        .collect())
}
