//! Why a call gave no answer.

use std::path::PathBuf;
use std::time::Duration;
use std::{fmt, io};

use super::Stats;
use crate::puzzle::Unsolvable;
use crate::remedy::Remedy;
use crate::store::StoreError;
use crate::table::TableError;

/// Why a call gave no answer. Displays the cause and, where there is one, the remedy.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// No sequence of moves reaches the goal.
    #[error(transparent)]
    Unsolvable(#[from] Unsolvable),
    /// The request makes no sense, or is out of practical reach.
    #[error("{0}")]
    Unsupported(String),
    /// A table is missing, damaged or cannot be written.
    #[error(transparent)]
    Table(#[from] TableError),
    /// The search ended early.
    #[error("{reason}; a solution takes at least {lower_bound} moves")]
    #[non_exhaustive]
    Stopped {
        /// What ended it.
        reason: StopReason,
        /// It was proven that no solution is shorter than this.
        lower_bound: u32,
        /// Children generated until then.
        nodes: u64,
        /// The work until then. The last iteration is unfinished.
        stats: Box<Stats>,
    },
    /// A checkpoint's file cannot be read or written.
    #[error(
        "cannot keep the checkpoint {path:?}: {source}; name a file in a folder that can be written"
    )]
    #[non_exhaustive]
    Checkpoint {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// A worker has another version or other tables, or a job or a report is damaged.
    #[error("{0}")]
    Worker(String),
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Error {
        match error {
            StoreError::Table(error) => Error::Table(error),
            StoreError::Cancelled => Error::stopped_at_once(StopReason::Cancelled),
        }
    }
}

impl Error {
    /// The remedy that the message ends with, if it is one that a program may want to reword.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Error::Table(error) => error.remedy(),
            // Released programs match on this variant, so it can hold nothing but its text.
            Error::Unsupported(text) => {
                Remedy::OF_REFUSALS.into_iter().find(|remedy| text.ends_with(&remedy.to_string()))
            }
            _ => None,
        }
    }

    pub(crate) fn refusal(cause: &str, remedy: Remedy) -> Error {
        Error::Unsupported(format!("{cause}; {remedy}"))
    }

    /// A stop that came before any search.
    pub(crate) fn stopped_at_once(reason: StopReason) -> Error {
        let stats = Stats {
            nodes: 0,
            root_estimate: 0,
            iterations: Vec::new(),
            search_time: Duration::ZERO,
            load_time: Duration::ZERO,
            method: String::new(),
        };
        Error::Stopped { reason, lower_bound: 0, nodes: 0, stats: Box::new(stats) }
    }
}

/// What ended a search early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StopReason {
    /// The deadline or the time limit.
    Time,
    /// The cancel flag.
    Cancelled,
    /// A* or breadth-first search would have run out of memory.
    Memory,
}

impl fmt::Display for StopReason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            StopReason::Time => "the time limit was reached",
            StopReason::Cancelled => "the search was interrupted",
            StopReason::Memory => "memory was about to run out (IDA* needs almost none)",
        })
    }
}
