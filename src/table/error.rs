//! What can go wrong with tables.

use std::io;
use std::path::PathBuf;

/// Trouble with a table. Displays the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// A table is needed that has not been built.
    #[error("{} is missing; {remedy}", path.display())]
    #[non_exhaustive]
    Missing {
        /// Where it was looked for.
        path: PathBuf,
        /// How to get it.
        remedy: String,
    },
    /// A file does not hold the table that its name promises.
    #[error("{} is damaged: {cause}; delete it and run `gen-tables`", path.display())]
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// A search met values that no correct table holds.
    #[error(
        "the tables in {} contradict themselves; `gen-tables --verify` names the damaged file",
        directory.display()
    )]
    #[non_exhaustive]
    Inconsistent {
        /// Where the tables are.
        directory: PathBuf,
    },
    /// A file could not be read or written.
    #[error(
        "cannot use {}: {source}; check its permissions and the free disk space, or choose \
         another directory with --tables",
        path.display()
    )]
    #[non_exhaustive]
    Io {
        /// The file or directory.
        path: PathBuf,
        /// The operating system's reason.
        source: io::Error,
    },
    /// There is too little memory to build or prove a table.
    #[error(
        "{name} needs {} of memory and {} is available; free some, or copy the .zst files from \
         another machine",
        megabytes(*needed),
        megabytes(*available)
    )]
    #[non_exhaustive]
    Memory {
        /// The table.
        name: String,
        /// Bytes needed.
        needed: u64,
        /// Bytes available.
        available: u64,
    },
}

pub(crate) fn megabytes(bytes: u64) -> String {
    format!("{} MB", bytes.div_ceil(1_000_000))
}
