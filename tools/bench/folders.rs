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

/// The tables for a race against the release.
pub struct Folders {
    pub default: PathBuf,
    pub large: Option<PathBuf>,
    pub released: PathBuf,
}

impl Folders {
    /// Builds what the user has not named. A large set that does not fit is left out.
    pub fn prepare(ours: &Programs, release: &Programs, options: &Options) -> Result<Folders> {
        let default = default(ours, options)?;
        let large = large(ours, &default, options)?;
        let folders = Folders { default, large, released: released(release, options)? };
        if folders.large.is_none() {
            println!("skipped: our large set, which could not be built here");
        }
        if !folders.has_released_large() {
            println!("skipped: the release's large set, which is not in its directory");
        }
        Ok(folders)
    }

    pub fn has_released_large(&self) -> bool {
        let is_largest = |name: &str| name.contains("tariff") && name.contains("00ff");
        files(&self.released, "bin").is_ok_and(|all| all.iter().any(|(_, name)| is_largest(name)))
    }

    /// Copies of the unpacked tables that get small pages, and the directory that holds them.
    pub fn in_small_pages(&self) -> Result<(Folders, TempDir)> {
        let root = tempfile::tempdir_in(SMALL_PAGES)?;
        let copy = |from: &Path, name| copy_in_memory(from, root.path().join(name));
        let copies = Folders {
            default: copy(&self.default, "default")?,
            large: self.large.as_deref().map(|large| copy(large, "large")).transpose()?,
            released: copy(&self.released, "released")?,
        };
        Ok((copies, root))
    }
}

/// What `gen-tables --set large` builds, if that fits. It shares the files of `default`.
fn large(ours: &Programs, default: &Path, options: &Options) -> Result<Option<PathBuf>> {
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

/// The release's tables, with its large set if that fits.
fn released(release: &Programs, options: &Options) -> Result<PathBuf> {
    if let Some(given) = &options.release_tables {
        return Ok(given.clone());
    }
    let folder = options.scratch.join("released");
    let release = release.with_tables(&folder);
    release.gen_tables("--set large").or_else(|_| release.gen_tables("--set default"))?;
    Ok(folder)
}

fn copy_in_memory(from: &Path, to: PathBuf) -> Result<PathBuf> {
    fs::create_dir(&to)?;
    for (path, name) in files(from, "bin")? {
        let available = machine::kilobytes("/proc/meminfo", "MemAvailable").unwrap_or(0) * 1024;
        if available < path.metadata()?.len() + SPARE_BYTES {
            return Err("too little memory".into());
        }
        fs::copy(path, to.join(name))?;
    }
    Ok(to)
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
