#![doc = include_str!("../docs/library.md")]
#![deny(missing_docs)]

mod generate;
mod heuristic;
pub mod notation;
mod puzzle;
pub mod render;
mod search;
mod solver;
mod store;
mod sys;
mod table;
mod tasks;

#[cfg(feature = "tuning")]
#[doc(hidden)]
pub use generate::pattern::tuning::{Sample, SampleGroup, Tuner};
pub use puzzle::{Board, Direction, Goal, Metric, Move, Puzzle, PuzzleError, Size, Unsolvable};
pub use search::Iteration;
pub use solver::{
    Algorithm, Config, Control, Error, Heuristic, Hints, Kernel, Progress, SetInfo, Solution,
    Solver, Stats, StopReason, TableSet,
};
pub use table::TableError;
pub use tasks::{Census, Mistake, Review, Scrambler};
