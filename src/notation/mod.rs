//! Boards, goals and move lists to and from text.
//!
//! Text is read as people type and save it, and what could be read two ways is refused.
//! For one board, or `board -> goal`, [`str::parse`] is enough:
//!
//! ```
//! use xxgame::Puzzle;
//! use xxgame::notation::{Notation, Text};
//!
//! let puzzle: Puzzle = "1 2 3/4 X 5/7 8 6".parse()?;
//! let list = Notation::Letters.read(&Text::new("LU"), &puzzle)?;
//! assert_eq!(Notation::Tiles.write(&puzzle, &list.moves), ["5 6"]);
//! # Ok::<(), xxgame::notation::ParseError>(())
//! ```

mod batch;
mod cell;
mod encoding;
mod error;
mod grid;
mod labels;
mod move_list;
mod moves;
mod numbers;
mod position;
mod row;
mod shape;
mod text;

pub use batch::Batch;
pub use error::ParseError;
pub use move_list::MoveList;
pub use moves::Notation;
pub use position::{Position, Reader, write_board};
pub use text::Text;
