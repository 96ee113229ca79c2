//! What can go wrong with tables.

use std::io;
use std::path::PathBuf;

use super::{TableId, TableSet};
use crate::remedy::Remedy;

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
        /// A set that has it.
        set: Option<TableSet>,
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
    #[error("the tables in {} contradict themselves; {}", directory.display(), Remedy::VerifyTables)]
    #[non_exhaustive]
    Inconsistent {
        /// Where the tables are.
        directory: PathBuf,
    },
    /// A file could not be read or written.
    #[error(
        "cannot use {}: {source}; check its permissions and the free disk space, or {}",
        path.display(),
        Remedy::OtherDirectory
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

impl TableError {
    /// The remedy that the message ends with, if it is one that a program may want to reword.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            TableError::Missing { set, .. } => set.map(Remedy::BuildSet),
            TableError::Inconsistent { .. } => Some(Remedy::VerifyTables),
            TableError::Io { .. } => Some(Remedy::OtherDirectory),
            _ => None,
        }
    }

    pub(crate) fn missing(id: TableId, path: PathBuf) -> TableError {
        let set = TableSet::holding(id);
        let remedy = set.map_or_else(
            || "allow the solver to write tables, or solve this puzzle once with xxgame".to_owned(),
            |set| Remedy::BuildSet(set).to_string(),
        );
        TableError::Missing { path, remedy, set }
    }
}

pub(crate) fn megabytes(bytes: u64) -> String {
    format!("{} MB", bytes.div_ceil(1_000_000))
}
