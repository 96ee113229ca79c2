//! The five ways to write moves.

use std::fmt;
use std::str::FromStr;

use super::ParseError;
use super::error::quoted;
use crate::puzzle::{Board, Metric, Move, Puzzle};

/// A way to write moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// `LEFT`, one move a line: the way that the tile slides. Several tiles are `LEFT 2`.
    #[default]
    Words,
    /// `LLURD`. Several tiles in one move are `L2`.
    Letters,
    /// `L2URD`: letters, with a count for equal moves in a row.
    Runs,
    /// `15 11 12`: the tiles moved. Of several in one move, the farthest from the blank.
    Tiles,
    /// `RRDLU`: letters for the way that the blank goes.
    Blank,
}

impl Notation {
    const ALL: [Notation; 5] = [Self::Words, Self::Letters, Self::Runs, Self::Tiles, Self::Blank];

    /// The names that [`str::parse`] knows.
    pub const NAMES: &[&str] = &["words", "letters", "runs", "tiles", "blank"];

    /// The lines for `moves` made from the puzzle's start: one a move in words, otherwise one in
    /// all, and none for no moves. Tiles end before the first move that cannot be made.
    pub fn write(self, puzzle: &Puzzle, moves: &[Move]) -> Vec<String> {
        let single = |slide: Move| letter(slide, slide.tiles.into());
        let line: String = match self {
            Notation::Words => return moves.iter().map(Move::to_string).collect(),
            Notation::Runs if puzzle.metric() == Metric::SingleTile => {
                moves.chunk_by(Move::eq).map(|run| letter(run[0], run.len())).collect()
            }
            Notation::Letters | Notation::Runs => moves.iter().copied().map(single).collect(),
            Notation::Blank => moves.iter().map(|slide| single(slide.reversed())).collect(),
            Notation::Tiles => {
                let tiles = moves.iter().scan(*puzzle.start(), |board, &slide| {
                    let tile = pushed_tile(board, slide)?;
                    *board = board.after(slide)?;
                    Some(puzzle.label(tile))
                });
                tiles.collect::<Vec<_>>().join(" ")
            }
        };
        if line.is_empty() { Vec::new() } else { vec![line] }
    }
}

/// The tile whose cell the move leaves blank.
pub(super) fn pushed_tile(board: &Board, slide: Move) -> Option<u8> {
    Some(board.cells()[board.after(slide)?.blank()])
}

fn letter(slide: Move, count: usize) -> String {
    let letter = ['L', 'R', 'U', 'D'][slide.direction as usize];
    if count == 1 { letter.into() } else { format!("{letter}{count}") }
}

impl fmt::Display for Notation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(Self::NAMES[*self as usize])
    }
}

impl FromStr for Notation {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Notation, ParseError> {
        let place = Self::NAMES.iter().position(|&known| known == name).ok_or_else(|| {
            let names = Self::NAMES.join(", ");
            ParseError::new(format!("no notation is named {}; the names are {names}", quoted(name)))
        })?;
        Ok(Self::ALL[place])
    }
}
