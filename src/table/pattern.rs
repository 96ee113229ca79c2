//! Pattern databases that know the blank's region and keep a few bits an entry.
//!
//! An entry is an order and a shape. Its count comes from the cheapest way home over the region's
//! cells; see [`CostModel`]. A move changes the count by a small odd number, so a few low bits give
//! the count to whoever knows the one before. Where a step would be too large for two bits, the
//! higher count is lowered. [`Layout`] says where each entry is.

use super::costs::{CostModel, Floor, TARIFF_UNIT};
use super::grid::Grid;
use super::layout::Layout;
use super::order::FACTORIAL;
use super::zeros;
use crate::puzzle::{Cells, Size, Symmetry, cells_of};

/// The tiles whose homes are `tiles`, for goals with the blank in the region of cell `blank`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pattern {
    pub size: Size,
    pub tiles: Cells,
    /// Where the blank's travel ends. If that is free, the region's lowest cell, so that goals
    /// which can share a table do.
    pub blank: usize,
    pub cost_model: CostModel,
}

impl Pattern {
    pub fn new(size: Size, tiles: Cells, blank: usize, cost_model: CostModel) -> Pattern {
        let lowest = Grid::new(size).region(tiles, blank).trailing_zeros() as usize;
        Pattern {
            size,
            tiles,
            blank: if cost_model == CostModel::Plain { lowest } else { blank },
            cost_model,
        }
    }

    /// What is taken off a cost before it becomes a count. The big pattern under a tariff can
    /// allow for a goal's detour only in pairs of units, so the small one takes off the rest.
    pub fn rebate(self) -> u16 {
        match self.cost_model {
            CostModel::Tariff(tariff) => tariff.detour(self.blank) % (2 * TARIFF_UNIT),
            _ => 0,
        }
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
        let Pattern { size, tiles, blank, cost_model } = self;
        let (tiles, blank) = (symmetry.cells(size, tiles), symmetry.cell(size, blank));
        Pattern::new(symmetry.size(size), tiles, blank, cost_model)
    }
}

/// A pattern database, and the symmetry that takes a board into its frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    pub pattern: Pattern,
    pub symmetry: Symmetry,
}

impl Placement {
    /// For a goal whose blank is on `blank`, which must lie in the region that the table serves.
    pub fn floor(self, size: Size, blank: usize) -> Floor {
        let Pattern { size: frame, tiles, blank: end, cost_model } = self.pattern;
        let blank = self.symmetry.cell(size, blank);
        let allowance = match cost_model {
            CostModel::Plain => 0,
            CostModel::Travel => Grid::new(frame).steps(tiles, blank, end) as u8,
            // Each count is under two too high. By parity the two together are at most two too high.
            CostModel::Tariff(tariff) if tiles == tariff.big => {
                2 + 2 * (tariff.detour(blank) / (2 * TARIFF_UNIT)) as u8
            }
            CostModel::Tariff(_) => 0,
        };
        Floor { cost_model, allowance }
    }
}

/// A pattern database's payload.
#[derive(Clone, Copy)]
pub(crate) struct PatternBits<'a> {
    pub bytes: &'a [u8],
    pub layout: Layout,
    pub cost_model: CostModel,
}

impl<'a> PatternBits<'a> {
    pub fn new(pattern: Pattern, bytes: &'a [u8]) -> PatternBits<'a> {
        PatternBits { bytes, layout: Layout::of(pattern, bytes), cost_model: pattern.cost_model }
    }

    #[inline]
    pub fn locate(self, order: u32, shape: usize) -> Entry<'a> {
        let bit = shape * usize::from(self.cost_model.bits());
        // Only a payload that is too short can end before the entry.
        let byte = self.bytes.get(self.layout.offset(order as usize, bit / 8)).unwrap_or(&0);
        Entry { byte, bit: bit as u8 % 8 }
    }

    /// The entry's stored bits, and above them anything.
    #[inline]
    pub fn read(self, entry: Entry) -> u8 {
        zeros::read(self.bytes, entry.byte) >> entry.bit
    }
}

/// An entry that has been found but not read, so that it can be prefetched.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub byte: &'a u8,
    bit: u8,
}

/// Bit 0 of a count is the difference in this between the occupied cells and their homes.
pub(crate) fn checkerboard_parity(size: Size, occupied: Cells) -> usize {
    cells_of(occupied).map(|cell| size.steps_between(0, cell)).sum::<usize>() % 2
}
