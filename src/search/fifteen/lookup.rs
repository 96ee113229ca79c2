//! Asks one view about a batch of children: first where their entries are, then what they say.
//!
//! Each loop takes what it needs of the view before it starts, because the compiler cannot tell
//! that its stores leave the view alone.

use std::sync::atomic::{Ordering, compiler_fence};

use super::children::{Children, moved_tile};
use super::cutoff::Cutoff;
use super::fields::{SMALL_ORDER_SHIFT, VIEWS, counts, orders};
use super::view::{BIG_WEIGHT, View};
use crate::search::columns::{STATUS, bits_at, depth, live, zero_lanes};
use crate::sys::{Lanes, prefetch};
use crate::table::fifteen_shapes::FifteenShapes;
use crate::table::layout::BAND_BYTES;
use crate::table::zeros;

/// Multiplying by this and shifting divides a place in a row by the width of a band.
const BAND_RECIPROCAL: u32 = (1u32 << RECIPROCAL_SHIFT).div_ceil(BAND_BYTES as u32);
const RECIPROCAL_SHIFT: u32 = 26;
const _: () = {
    let mut byte = 0;
    while byte < 1 << 15 {
        assert!((byte * BAND_RECIPROCAL) >> RECIPROCAL_SHIFT == byte / BAND_BYTES as u32);
        byte += 1;
    }
};

/// The big pattern's value and the small one's.
#[derive(Clone, Copy)]
struct ByPattern<V>(V, V);

impl<V: Lanes> ByPattern<V> {
    #[inline(always)]
    fn new(big: u32, small: u32) -> Self {
        ByPattern(V::splat(big), V::splat(small))
    }

    #[inline(always)]
    fn of(self, is_small: V::Mask) -> V {
        V::select(is_small, self.1, self.0)
    }
}

#[inline(always)]
fn has_top_bit<V: Lanes>(value: V) -> V::Mask {
    V::splat(0).greater(value)
}

/// How a `tile` changes the orders when it moves on past the three lowest nibbles.
#[inline(always)]
fn order_change<V: Lanes>(
    keys: &[u32; 16],
    inverted: V,
    tile: V,
    is_small: V::Mask,
    mut passed: V,
) -> V {
    let (zero, mut change, key) = (V::splat(0), V::splat(0), tile.look_up(keys));
    let floor = ByPattern::<V>::new(u32::MAX, BIG_WEIGHT).of(is_small);
    let own_bits = ByPattern::<V>::new(BIG_WEIGHT, BIG_WEIGHT << SMALL_ORDER_SHIFT).of(is_small);
    let fall = zero - ((key ^ inverted) & own_bits);
    for _ in 0..3 {
        let other = passed.look_up(keys);
        let if_smaller = V::select(other.greater(floor), fall, zero);
        change = change + V::select(other.greater(key), (other ^ inverted) & own_bits, if_smaller);
        passed = passed.shr(4);
    }
    change
}

impl<'a> Children<'a> {
    /// Applies each child's move to one view, and prefetches the entry of the pattern that changed.
    #[inline(always)]
    pub fn locate<V: Lanes, const REORDERS: bool>(&mut self, view: &View<'a>, index: usize) {
        let (zero, one, count) = (V::splat(0), V::splat(1), self.len());
        let (symmetry, index) = (view.split.symmetry, index % VIEWS);
        let (keys, inverted) = (view.keys, V::splat(view.inverted));
        let passed_shift = if symmetry.flips_rows == symmetry.flips_columns { 4 } else { 20 };
        let flips =
            0xcc * u32::from(symmetry.flips_rows) + 0x33 * u32::from(symmetry.flips_columns);
        let (flips, turn) = (V::splat(flips), 2 * u32::from(symmetry.transposes));
        let small_tiles = V::splat(view.small_tiles.reverse_bits());
        let [big, small] = view.bits.map(|bits| bits.layout.stride as u32);
        let strides = ByPattern::<V>::new(big, small);
        for first in (0..count).step_by(V::COUNT) {
            // Both cells at once, in the frame of the view's tables.
            let cells = V::load(&self.fields[STATUS][first..]) ^ flips;
            let cells = (cells & V::splat(0x33)).shl(turn) | (cells & V::splat(0xcc)).shr(turn);
            let (from, to) = (cells & V::splat(15), cells.shr(4));
            let window = V::load(&self.window[first..]);
            let tile = moved_tile(window);
            let part = small_tiles.shl_each(tile) & V::splat(1 << 31);
            let is_small = has_top_bit(part);
            let mut order = V::load(&self.fields[orders(index)][first..]);
            if REORDERS {
                let change =
                    order_change(&keys, inverted, tile, is_small, window.shr(passed_shift));
                order = order + V::select(to.greater(from), change, zero - change);
                order.store(&mut self.fields[orders(index)][first..]);
            }
            let (blank, counts) = (one.shl_each(from), &mut self.fields[counts(index)][first..]);
            let big_cells = V::load(counts) ^ V::select(is_small, zero, blank | one.shl_each(to));
            big_cells.store(counts);
            let occupied = big_cells ^ V::select(is_small, blank ^ V::splat(0xffff), zero);
            occupied.store(&mut self.shapes[first..]);
            from.store(&mut self.blanks[first..]);
            let order = V::select(
                is_small,
                order.shr(SMALL_ORDER_SHIFT),
                bits_at(order, 0, SMALL_ORDER_SHIFT),
            );
            ((order * strides.of(is_small)) | part).store(&mut self.rows[first..]);
        }
        self.find_entries::<V>(view);
    }

    /// Each loop is kept short so that more of its misses overlap.
    #[inline(always)]
    fn find_entries<V: Lanes>(&mut self, view: &View<'a>) {
        let (count, tables) = (self.len(), view.tables);
        // Stale lanes would fetch entries that nobody wants.
        V::splat(0).store(&mut self.shapes[count..]);
        V::splat(0).store(&mut self.rows[count..]);
        for first in (0..count).step_by(V::COUNT) {
            for set in &mut self.shapes[first..][..V::COUNT] {
                *set = FifteenShapes::word(*set);
                // Stops the compiler from using gathers, which some processors run very slowly.
                compiler_fence(Ordering::SeqCst);
            }
        }
        let widths = ByPattern::<V>::new(
            view.bits[0].cost_model.bits().into(),
            view.bits[1].cost_model.bits().into(),
        );
        let [big, small] = view.bits.map(|bits| bits.layout.band_gap as u32);
        let band_gaps = ByPattern::<V>::new(big, small);
        for first in (0..count).step_by(V::COUNT) {
            let row = V::load(&self.rows[first..]);
            let is_small = has_top_bit(row);
            let (words, blanks) = (V::load(&self.shapes[first..]), V::load(&self.blanks[first..]));
            let bit = FifteenShapes::numbers(words, blanks) * widths.of(is_small);
            // As `Layout::offset` does it.
            let band = (bit.shr(3) * V::splat(BAND_RECIPROCAL)).shr(RECIPROCAL_SHIFT);
            let offset = bits_at(row, 0, 31) + bit.shr(3) + band * band_gaps.of(is_small);
            ((offset.shl(3) | bit & V::splat(7)) & V::splat(31)).store(&mut self.shapes[first..]);
            // A table has a multiple of four rows, and so holds whole words.
            (offset & V::splat(!3)).store_addresses(
                is_small,
                &tables,
                &mut self.addresses[first..],
            );
            compiler_fence(Ordering::SeqCst);
            for address in &self.addresses[first..][..V::COUNT] {
                prefetch(address.word());
            }
        }
    }

    /// Reads the entries that `locate` found, and keeps the children that still fit `length`.
    /// After the last view they are only marked, because stacking them packs them anyway.
    #[inline(always)]
    pub fn cut<V: Lanes, const IS_LAST: bool>(&mut self, view: &View, index: usize, length: u32) {
        let (floors, index, count) = (view.floors, index % VIEWS, self.len());
        for first in (0..count).step_by(V::COUNT) {
            let addresses = &self.addresses[first..][..V::COUNT];
            for (word, address) in self.words[first..][..V::COUNT].iter_mut().zip(addresses) {
                *word = u32::from_le_bytes(*address.word());
                compiler_fence(Ordering::SeqCst);
            }
        }
        let payloads = view.bits.map(|bits| bits.bytes);
        let steps = ByPattern::<V>::new(
            floors[0].cost_model.largest_step().into(),
            floors[1].cost_model.largest_step().into(),
        );
        let (cutoff, length, mut kept) = (Cutoff::<V>::new(floors), V::splat(length), 0);
        for first in (0..count).step_by(V::COUNT) {
            let is_small = has_top_bit(V::load(&self.rows[first..]));
            let (words, live) = (V::load(&self.words[first..]), live::<V>(first, count));
            for lane in zero_lanes(words, live) {
                zeros::inspect(&payloads, &self.addresses[first + lane].word()[0]);
            }
            let stored = words.shr_each(V::load(&self.shapes[first..]));
            let (step, field) = (steps.of(is_small), &mut self.fields[counts(index)][first..]);
            let counts = V::load(field);
            // As `CostModel::count_after` does it.
            let before = V::select(is_small, counts.shr(24), counts.shr(16));
            let change = ((stored - (before - step).shr(1)) & step).shl(1) - step;
            let counts = counts + V::select(is_small, change.shl(24), change.shl(16));
            counts.store(field);
            let left = length - depth(V::load(&self.fields[STATUS][first..]));
            let fitting = live & !cutoff.too_far(counts, left);
            if IS_LAST {
                (self.fitting[first], kept) = (fitting, count);
                continue;
            }
            let (to, packing) = (first.min(kept), V::packing(fitting));
            V::load(&self.window[first..]).store_packed(packing, &mut self.window[to..]);
            for column in &mut self.fields {
                V::load(&column[first..]).store_packed(packing, &mut column[to..]);
            }
            kept += fitting.count_ones() as usize;
        }
        self.count = kept;
    }
}
