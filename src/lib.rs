#![doc = include_str!("../docs/library.md")]
#![deny(missing_docs)]

mod generate;
mod heuristic;
pub mod notation;
mod puzzle;
mod search;
mod solver;
mod sys;
mod table;

#[cfg(feature = "tuning")]
#[doc(hidden)]
pub use generate::tuning::tune;
pub use puzzle::{Board, Direction, Goal, Metric, Move, Puzzle, PuzzleError, Size, Unsolvable};
pub use search::Iteration;
pub use solver::{
    Algorithm, Census, Config, Control, Error, Heuristic, Hints, Kernel, Mistake, Progress, Review,
    Scrambler, SetInfo, Solution, Solver, Stats, StopReason, TableSet,
};
pub use table::TableError;
