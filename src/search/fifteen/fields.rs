//! The fields of a 4x4 node, after those that every vector kernel has. The low byte of its status
//! holds the blank's cell (4 bits), and then its cell before.

use crate::search::columns::OWN_FIELDS;

/// The split by rows, and by columns.
pub(super) const VIEWS: usize = 2;

/// The board, four bits a cell: the upper two rows, then the lower two. The blank is 0.
pub(super) const UPPER: usize = OWN_FIELDS;
pub(super) const LOWER: usize = UPPER + 1;

/// The row of the big pattern's order, and the small one's above [`SMALL_ORDER_SHIFT`].
pub(super) const fn orders(view: usize) -> usize {
    LOWER + 1 + 2 * view
}
pub(super) const SMALL_ORDER_SHIFT: u32 = 16;

/// From the low end: the big pattern's cells (16 bits), its count (8), the small one's count (8).
pub(super) const fn counts(view: usize) -> usize {
    orders(view) + 1
}

pub(super) const FIELDS: usize = orders(VIEWS);

pub(super) type Node = [u32; FIELDS];
