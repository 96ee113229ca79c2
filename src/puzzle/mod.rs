//! Boards, moves, goals and solvability. No I/O and no search.
//!
//! `Size`, `Board`, `Goal` and `Puzzle` hold up to 25 cells in a few bytes, which the exact searches
//! copy at every node. Their `Any` twins hold up to 10,000, for all else.

mod any_board;
mod any_goal;
mod any_puzzle;
mod any_size;
mod board;
mod goal;
mod moves;
mod problem;
mod size;
mod symmetry;

pub use any_board::AnyBoard;
pub use any_goal::AnyGoal;
pub use any_puzzle::AnyPuzzle;
pub use any_size::AnySize;
pub(crate) use any_size::MAX_ANY_CELLS;
pub use board::Board;
pub use goal::{Goal, PartialGoal};
pub use moves::{Direction, Metric, Move};
pub(crate) use problem::check_parity;
pub use problem::{Puzzle, PuzzleError, Unsolvable};
pub use size::Size;
pub(crate) use size::{Cells, MAX_CELLS, cells_of};
pub(crate) use symmetry::Symmetry;
