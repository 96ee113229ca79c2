//! Shortest solutions of sliding puzzles.
#![deny(missing_docs)]

pub mod notation;
mod puzzle;
mod solver;

pub use puzzle::{Board, Direction, Goal, Metric, Move, Puzzle, PuzzleError, Size, Unsolvable};
pub use solver::{Control, Progress};
