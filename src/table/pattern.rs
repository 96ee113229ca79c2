//! Pattern databases that know the blank's region and keep one bit an entry.
//!
//! An entry is an order and a shape, and counts the moves of the pattern's own tiles. Such a move
//! changes the count by exactly 1, so bit 1 of the count tells up from down to whoever knows the
//! count before the move. The payload has a row of bits for each order, a bit for each shape.

use super::order::FACTORIAL;
use super::shapes::Grid;
use crate::puzzle::{Cells, Size, Symmetry, cells_of};

/// The tiles whose homes are `tiles`, for goals with the blank in the region of cell `blank`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pattern {
    pub size: Size,
    pub tiles: Cells,
    /// The region's lowest cell, so that goals which can share a table do.
    pub blank: usize,
}

impl Pattern {
    pub fn new(size: Size, tiles: Cells, blank: usize) -> Pattern {
        let blank = Grid::new(size).region(tiles, blank).trailing_zeros() as usize;
        Pattern { size, tiles, blank }
    }

    pub fn tile_count(self) -> usize {
        self.tiles.count_ones() as usize
    }

    pub fn orders(self) -> usize {
        FACTORIAL[self.tile_count()] as usize
    }

    /// The pattern's number for the tile whose home is `cell`.
    pub fn tile_at(self, cell: usize) -> Option<u8> {
        let lower = self.tiles & ((1 << cell) - 1);
        (self.tiles >> cell & 1 == 1).then_some(lower.count_ones() as u8)
    }

    pub fn turned(self, symmetry: Symmetry) -> Pattern {
        let Pattern { size, tiles, blank } = self;
        Pattern::new(symmetry.size(size), symmetry.cells(size, tiles), symmetry.cell(size, blank))
    }
}

/// A pattern database, and the symmetry that takes a board into its frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    pub pattern: Pattern,
    pub symmetry: Symmetry,
}

/// A pattern database's payload.
#[derive(Clone, Copy)]
pub(crate) struct PatternBits<'a> {
    bytes: &'a [u8],
    pub row_bytes: usize,
}

impl<'a> PatternBits<'a> {
    pub fn new(pattern: Pattern, bytes: &'a [u8]) -> PatternBits<'a> {
        PatternBits { bytes, row_bytes: bytes.len() / pattern.orders() }
    }

    /// Only a damaged shape index can point outside the table.
    #[inline(always)]
    pub fn byte(self, offset: usize) -> &'a u8 {
        self.bytes.get(offset).unwrap_or(&0)
    }

    #[inline]
    pub fn locate(self, order: u32, shape: usize) -> Entry<'a> {
        Entry { byte: self.byte(order as usize * self.row_bytes + shape / 8), bit: shape as u8 % 8 }
    }
}

/// An entry that has been found but not read, so that it can be prefetched.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub byte: &'a u8,
    bit: u8,
}

impl Entry<'_> {
    /// The count here, given the count one move away. Only the low two bits of it matter.
    #[inline]
    pub fn count_after(self, before: u8) -> u8 {
        let rose = self.byte >> self.bit & 1 == before.wrapping_add(1) >> 1 & 1;
        before.wrapping_add(2 * u8::from(rose)).wrapping_sub(1)
    }

    /// Bit 1 of the count, in place.
    pub fn stored(self) -> u8 {
        (self.byte >> self.bit & 1) << 1
    }
}

/// Bit 0 of a count is the difference in this between the occupied cells and their homes.
pub(crate) fn checkerboard_parity(size: Size, occupied: Cells) -> usize {
    cells_of(occupied).map(|cell| size.steps_between(0, cell)).sum::<usize>() % 2
}
