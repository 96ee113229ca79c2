#![doc = include_str!("../docs/library.md")]
#![deny(missing_docs)]

mod choice;
#[cfg(feature = "cli")]
#[doc(hidden)]
#[allow(missing_docs)]
pub mod cli;
mod control;
mod generate;
mod heuristic;
pub mod notation;
mod puzzle;
mod quick;
mod remedy;
pub mod render;
mod resume;
mod search;
mod solver;
mod store;
mod sys;
mod table;
mod tasks;

pub use choice::UnknownName;
pub use control::{Control, Progress};
pub use puzzle::{Board, Direction, Goal, Metric, Move, Puzzle, PuzzleError, Size, Unsolvable};
pub use remedy::Remedy;
pub use resume::{WorkUnit, Workers};
pub use search::Iteration;
pub use solver::*;
#[cfg(target_family = "wasm")]
pub use store::TableShelf;
#[cfg(not(target_family = "wasm"))]
pub use store::files::Pruned;
/// Gives each enum of named choices its `VARIANTS`: the names that parse.
pub use strum::VariantNames;
pub use table::{TableError, TableSet};
pub use tasks::{BatchQueue, Census, Mistake, PuzzleOptions, Review, Scrambler};
pub use tasks::{Solve, Stretch, WrittenPuzzle, WrittenSolve};
#[cfg(feature = "tuning")]
#[doc(hidden)]
pub use {
    generate::pattern::tuning::{Sample, SampleGroup, Tuner},
    quick::training::{Trainer, TrainingBoards},
};
