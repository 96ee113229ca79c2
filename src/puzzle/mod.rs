//! Boards, moves, goals and solvability. No I/O and no search.

mod board;
mod goal;
mod moves;
mod problem;
mod size;
mod symmetry;

pub use board::Board;
pub use goal::Goal;
pub use moves::{Direction, Metric, Move};
pub use problem::{Puzzle, PuzzleError, Unsolvable};
pub use size::Size;
pub(crate) use size::{Cells, MAX_CELLS, cells_of};
pub(crate) use symmetry::Symmetry;
