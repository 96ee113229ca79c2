//! The grid: its dimensions and which cells touch.

use std::fmt;
use std::str::FromStr;

use super::any_size::sides;
use super::{AnySize, Direction, PuzzleError};

pub(crate) const MAX_CELLS: usize = 25;

/// A set of cells: bit `n` is cell `n`, counted row by row.
pub(crate) type Cells = u32;

/// The members of a set, lowest first.
pub(crate) fn cells_of(mut set: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        cell
    })
}

/// Rows by columns: at least two of each, and at most 25 cells. [`AnySize`] goes further.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u8,
    columns: u8,
}

impl Size {
    /// The 15-puzzle.
    pub const FIFTEEN: Size = Size { rows: 4, columns: 4 };

    pub(crate) const TWENTY_FOUR: Size = Size { rows: 5, columns: 5 };

    /// Checks the dimensions.
    pub fn new(rows: usize, columns: usize) -> Result<Size, PuzzleError> {
        Size::checked(rows, columns).ok_or_else(|| PuzzleError::Size(format!("{rows}x{columns}")))
    }

    pub(super) fn checked(rows: usize, columns: usize) -> Option<Size> {
        let fits = rows >= 2 && columns >= 2 && rows.saturating_mul(columns) <= MAX_CELLS;
        fits.then_some(Size { rows: rows as u8, columns: columns as u8 })
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns.
    pub fn columns(self) -> usize {
        self.columns.into()
    }

    /// The number of cells, the blank's included.
    pub fn cells(self) -> usize {
        self.rows() * self.columns()
    }

    pub(crate) fn transposed(self) -> Size {
        Size { rows: self.columns, columns: self.rows }
    }

    pub(crate) fn all_cells(self) -> Cells {
        (1 << self.cells()) - 1
    }

    pub(crate) fn row_and_column(self, cell: usize) -> (usize, usize) {
        AnySize::from(self).row_and_column(cell)
    }

    /// The Manhattan distance between two cells.
    pub(crate) fn steps_between(self, from: usize, to: usize) -> usize {
        AnySize::from(self).steps_between(from, to)
    }

    /// The cell whose tile slides in `direction` into a blank on `blank`.
    pub(crate) fn source(self, blank: usize, direction: Direction) -> Option<usize> {
        AnySize::from(self).source(blank, direction)
    }

    pub(crate) fn neighbours(self, cell: usize) -> impl Iterator<Item = usize> {
        Direction::ALL.into_iter().filter_map(move |direction| self.source(cell, direction))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}x{}", self.rows, self.columns)
    }
}

impl FromStr for Size {
    type Err = PuzzleError;

    /// Reads `RxC`, such as `3x4`.
    fn from_str(text: &str) -> Result<Size, PuzzleError> {
        let (rows, columns) = sides(text).ok_or_else(|| PuzzleError::Size(text.to_owned()))?;
        Size::new(rows, columns)
    }
}
