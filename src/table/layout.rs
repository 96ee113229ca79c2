//! Where a pattern database keeps each entry.
//!
//! The entries form a grid, with a *row* for each order and in it a few bits for each shape. Most
//! tables store one row after another. The 4x4 tariff tables are cut into vertical *bands* instead,
//! which are stored one after another, and their rows go by the [`order::reversed`] rank. A search
//! stays among similar shapes, and half of its changes of order are those of the two largest tiles.
//! So it touches half as many parts of the file, and where pages are small, mapping those is most of
//! its time.

use super::costs::CostModel;
use super::order::{self, FACTORIAL, MAX_TILES};
use super::pattern::Pattern;
use crate::puzzle::Size;

/// An odd number of cache lines, so that rows spread over the cache. It nearly divides both rows.
pub(crate) const BAND_BYTES: usize = 31 * 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    /// From one row to the next.
    pub stride: usize,
    /// What a row skips at the end of each band: the other rows' parts of it.
    pub band_gap: usize,
    /// Of a row, with the zeros that fill its last band.
    pub row_bytes: usize,
}

impl Pattern {
    pub fn is_banded(self) -> bool {
        self.size == Size::FIFTEEN && matches!(self.cost_model, CostModel::Tariff(_))
    }
}

impl Layout {
    /// For a table of so many shapes.
    pub fn new(pattern: Pattern, shapes: usize) -> Layout {
        let rows = Layout::in_rows(pattern, shapes);
        if pattern.is_banded() { Layout::in_bands(pattern, rows.row_bytes) } else { rows }
    }

    /// As version 0.1 stored the tariff tables too.
    pub fn in_rows(pattern: Pattern, shapes: usize) -> Layout {
        let row_bytes = (shapes * usize::from(pattern.cost_model.bits())).div_ceil(8);
        Layout { stride: row_bytes, band_gap: 0, row_bytes }
    }

    pub fn in_bands(pattern: Pattern, row_bytes: usize) -> Layout {
        let band_gap = (pattern.orders() - 1) * BAND_BYTES;
        Layout { stride: BAND_BYTES, band_gap, row_bytes: row_bytes.next_multiple_of(BAND_BYTES) }
    }

    /// That of a stored payload, which its length tells without counting the shapes.
    pub fn of(pattern: Pattern, payload: &[u8]) -> Layout {
        match payload.len() / pattern.orders() {
            row_bytes if pattern.is_banded() && row_bytes.is_multiple_of(BAND_BYTES) => {
                Layout::in_bands(pattern, row_bytes)
            }
            row_bytes => Layout { stride: row_bytes, band_gap: 0, row_bytes },
        }
    }

    pub fn is_banded(self) -> bool {
        self.band_gap > 0
    }

    /// The place of an order's row among the rows.
    #[inline(always)]
    pub fn row(self, order: usize) -> usize {
        if !self.is_banded() {
            return order;
        }
        let orders = self.band_gap / BAND_BYTES + 1;
        order::reversed(order as u32) as usize * orders / FACTORIAL[MAX_TILES] as usize
    }

    /// Of a byte of an order's row, in the payload.
    #[inline(always)]
    pub fn offset(self, order: usize, byte: usize) -> usize {
        self.row(order) * self.stride + byte + byte / BAND_BYTES * self.band_gap
    }
}
