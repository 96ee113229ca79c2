#![doc = include_str!("../docs/library.md")]
#![deny(missing_docs)]

mod choice;
mod control;
mod generate;
mod heuristic;
pub mod notation;
mod puzzle;
mod quick;
mod remedy;
pub mod render;
mod search;
mod solver;
mod store;
mod sys;
mod table;
mod tasks;

pub use control::{Control, Progress};
pub use puzzle::{
    AnyBoard, AnyGoal, AnyPuzzle, AnySize, Board, Direction, Goal, Metric, Move, PartialGoal,
    Puzzle, PuzzleError, Size, Unsolvable,
};
pub use remedy::Remedy;
pub use search::Iteration;
pub use solver::{
    Algorithm, Config, Error, Heuristic, Hints, Kernel, QuickSolution, Solution, Solver, Stats,
    StopReason, UnitResult, WorkUnit, Workers,
};
#[cfg(target_family = "wasm")]
pub use store::TableShelf;
pub use table::{TableError, TableSet};
pub use tasks::{AnyReview, AnyScrambler, Census, Mistake, Review, Scrambler};
#[cfg(feature = "tuning")]
#[doc(hidden)]
pub use {
    generate::pattern::tuning::{Sample, SampleGroup, Tuner},
    quick::training::Trainer,
};
#[cfg(not(target_family = "wasm"))]
pub use {solver::SetInfo, store::files::Pruned};
