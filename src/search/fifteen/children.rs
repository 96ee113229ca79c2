//! The children of a batch, on their way from their parents through the views to the stack.

use super::fields::{FIELDS, Node};
use crate::search::frontier::MAX_BATCH;
use crate::sys::{Address, Lanes, MAX_LANES};

/// Of one axis.
pub(super) const MAX_CHILDREN: usize = 2 * MAX_BATCH;
/// A whole vector can be read or written just past the last child.
pub(super) const PLACES: usize = MAX_CHILDREN + MAX_LANES;
pub(super) type Column = [u32; PLACES];

/// The children of one axis. Until they survive, their boards and paths are still their parents'.
#[repr(C, align(64))]
pub(super) struct Children<'a> {
    /// For each parent, the automaton's states after its two moves along this axis.
    pub next_states: [u32; MAX_BATCH + MAX_LANES],
    /// The two lines of cells that the move joins, turned so that the cell on the first line is
    /// nibble 0 and the other is nibble 4. The tiles that the move passes are then nibbles 1 to 3,
    /// or 5 to 7 for a view that reads the lines backwards.
    pub window: Column,
    /// Each entry's occupied cells, then their word in the shape index, then its bit in its own word.
    pub shapes: Column,
    /// In the frame of the view's tables.
    pub blanks: Column,
    /// Where each entry's row begins, with the top bit set in the small pattern's table.
    pub rows: Column,
    pub addresses: [Address<'a>; PLACES],
    /// The entries come in words, since a word of zeros is rare enough to look into.
    pub words: Column,
    /// At the start of each vector, its lanes that the last view let through.
    pub fitting: Column,
    pub fields: [Column; FIELDS],
    pub count: usize,
}

impl Children<'_> {
    #[inline(always)]
    pub fn new() -> Self {
        const EMPTY: Column = [0; PLACES];
        Children {
            next_states: [0; _],
            window: EMPTY,
            shapes: EMPTY,
            blanks: EMPTY,
            rows: EMPTY,
            addresses: [Address::idle(); PLACES],
            words: EMPTY,
            fitting: EMPTY,
            fields: [EMPTY; FIELDS],
            count: 0,
        }
    }

    /// The count, in a form that tells the compiler its limit.
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.count.min(MAX_CHILDREN)
    }

    #[cold]
    pub fn node(&self, index: usize) -> Node {
        std::array::from_fn(|field| self.fields[field][index])
    }
}

#[inline(always)]
pub(super) fn moved_tile<V: Lanes>(window: V) -> V {
    (window | window.shr(16)) & V::splat(15)
}
