//! Moves, and the two ways of counting them.

use std::fmt;

use super::Size;
use crate::choice::{Choice, UnknownName};

/// The direction in which a tile slides. The blank goes the opposite way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Direction {
    /// Towards the first column.
    Left,
    /// Towards the last column.
    Right,
    /// Towards the first row.
    Up,
    /// Towards the last row.
    Down,
}

impl Direction {
    /// All four, in the order in which results list them.
    pub const ALL: [Direction; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// The direction that undoes this one.
    pub fn opposite(self) -> Direction {
        Self::ALL[self as usize ^ 1]
    }

    pub(crate) fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(["LEFT", "RIGHT", "UP", "DOWN"][*self as usize])
    }
}

/// One or more tiles of a row or column, slid one cell towards the blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move {
    /// The way that the tiles go.
    pub direction: Direction,
    /// How many tiles go: always 1 in [`Metric::SingleTile`].
    pub tiles: u8,
}

impl Move {
    /// The move that undoes this one.
    pub fn reversed(self) -> Move {
        Move { direction: self.direction.opposite(), ..self }
    }

    /// The moves that undo these.
    pub(crate) fn undoing(moves: &[Move]) -> Vec<Move> {
        moves.iter().rev().copied().map(Move::reversed).collect()
    }
}

impl From<Direction> for Move {
    fn from(direction: Direction) -> Move {
        Move { direction, tiles: 1 }
    }
}

impl fmt::Display for Move {
    /// Writes `LEFT`, or `LEFT 2` for two tiles.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.tiles {
            1 => self.direction.fmt(out),
            tiles => out.pad(&format!("{} {tiles}", self.direction)),
        }
    }
}

/// What counts as one move.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(parse_err_ty = UnknownName, parse_err_fn = UnknownName::of::<Metric>)]
#[non_exhaustive]
pub enum Metric {
    /// Each tile that slides is a move (`stm`).
    #[default]
    #[strum(serialize = "stm")]
    SingleTile,
    /// Tiles of one row or column that slide together are one move (`mtm`).
    #[strum(serialize = "mtm")]
    MultiTile,
}

impl Choice for Metric {
    const KIND: &str = "metric";
}

impl Metric {
    /// How many moves of this metric the same slides are. Tiles that go one way in a row slide
    /// together, so `LLU` is three single-tile moves and two multi-tile moves.
    pub fn count(self, moves: &[Move]) -> usize {
        match self {
            Metric::SingleTile => moves.iter().map(|slide| usize::from(slide.tiles)).sum(),
            Metric::MultiTile => {
                moves.chunk_by(|one, next| one.direction == next.direction).count()
            }
        }
    }

    /// The same slides as whole moves of this metric: in multi-tile moves, neighbours that go one
    /// way become one.
    pub fn joined(self, moves: &[Move]) -> Vec<Move> {
        let mut joined: Vec<Move> = Vec::with_capacity(moves.len());
        for &next in moves {
            if self == Metric::MultiTile
                && let Some(last) = joined.last_mut().filter(|it| it.direction == next.direction)
                && let Some(tiles) = last.tiles.checked_add(next.tiles)
            {
                last.tiles = tiles;
            } else {
                joined.push(next);
            }
        }
        joined
    }

    /// The most tiles that one move slides.
    pub(crate) fn longest_move(self) -> u8 {
        match self {
            Metric::SingleTile => 1,
            Metric::MultiTile => u8::MAX,
        }
    }

    /// The legal moves with the blank on `blank`, in order, each with the blank's next cell.
    pub(crate) fn moves(self, size: Size, blank: usize) -> impl Iterator<Item = (Move, usize)> {
        Direction::ALL.into_iter().flat_map(move |direction| {
            let next = move |&cell: &usize| size.source(cell, direction);
            let line = std::iter::successors(next(&blank), next);
            (1..=self.longest_move()).map(move |tiles| Move { direction, tiles }).zip(line)
        })
    }
}
