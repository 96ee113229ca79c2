//! The vector code that asks the tables. Each method works on the vector of children that begins at
//! `first`, whose last lanes may hold anything.

use std::sync::atomic::{Ordering, compiler_fence};

use super::children::{Children, EACH_BYTE};
use super::choice::MOST_PARTS;
use super::parts::{Parts, SLOT_FACTOR, has_bit, look_up};
use super::{CELLS, FIELDS, HIGH_BITS, LENGTHS};
use crate::search::columns::STATUS;
use crate::sys::{Lanes, prefetch};
use crate::table::compact_shapes::TILE_COUNT_SHIFT;
use crate::table::order::{FACTORIAL, MAX_TILES};

/// What a round notes for each child.
const SET: usize = 0;
const ROW: usize = 1;
const SLOT: usize = 2;
/// The blank's cell, and then the number of its shape.
const SHAPE: usize = 3;
/// The part that is asked, as a bit.
const PART: usize = 4;
pub(super) const NOTES: usize = 5;

/// Keeps the compiler from vectorising a loop with gathers, which some processors run very slowly.
#[inline(always)]
fn without_gathers() {
    compiler_fence(Ordering::SeqCst);
}

/// See `Parts::turns`. Only the low five bits of the result count, so the factors need no sign.
#[inline(always)]
fn turned<V: Lanes>(cell: V, turn: V, inverse_width: V) -> V {
    let row = (cell * inverse_width).shr(10);
    (row * turn.shr(10) + cell * turn.shr(15) + turn.shr(20)) & V::splat(31)
}

/// The cell of the tile whose seat is in the low five bits of `seat`.
#[inline(always)]
fn cell_in<V: Lanes>(fields: [V; 4], seat: V) -> V {
    let (is_odd, place) = (has_bit(seat, 3), seat & V::splat(7));
    let field = V::select(
        has_bit(seat, 4),
        V::select(is_odd, fields[3], fields[2]),
        V::select(is_odd, fields[1], fields[0]),
    );
    field.shr_each(place + place.shl(2)) & V::splat(31)
}

impl<'a> Parts<'a> {
    /// Takes the next part of each child, and works out the row and the set of cells of its entry.
    #[inline(always)]
    pub(super) fn locate<V: Lanes>(&self, children: &mut Children<'a>, first: usize) {
        let zero = V::splat(0);
        let unasked = V::load(&children.unasked[first..]);
        let urgent = unasked & V::load(&children.urgent[first..]);
        let choice = V::select(urgent.equal(zero), unasked, urgent);
        let part = choice & (zero - choice);
        let slot = (part * V::splat(SLOT_FACTOR)).shr(27);
        let ([fewest, most], turn) = (self.tile_counts, look_up(&self.turns, slot));
        // The first part's slot is 0.
        let sizes =
            if fewest == most { V::splat(self.sizes[0][0]) } else { look_up(&self.sizes, slot) };
        let (tiles, seats) = (sizes & V::splat(15), look_up(&self.seats, slot));
        let mut fields = [zero; 4];
        for (field, cells) in fields.iter_mut().enumerate() {
            *cells = children.load(CELLS + field, first);
        }
        let inverse_width = V::splat(self.inverse_width);
        let (mut cells, mut occupied, mut order) =
            ([zero; MAX_TILES], tiles.shl(TILE_COUNT_SHIFT), zero);
        // The compiler would not unroll a loop over the tiles.
        macro_rules! add_tiles {
            ($($tile:literal),*) => {$(if most > $tile {
                let seat = if $tile < 6 { seats } else { turn }.shr($tile % 6 * 5);
                let cell = turned(cell_in(fields, seat), turn, inverse_width);
                cells[$tile] = cell;
                // As `order::rank` does it.
                let mut smaller_after = zero;
                for &smaller in &cells[..$tile] {
                    smaller_after = smaller_after + (cell - smaller).shr(31);
                }
                let mut bit = V::splat(1).shl_each(cell);
                if fewest <= $tile {
                    let is_there = tiles.greater(V::splat($tile));
                    bit = V::select(is_there, bit, zero);
                    smaller_after = V::select(is_there, smaller_after, zero);
                }
                occupied = occupied | bit;
                order = order + smaller_after * V::splat(FACTORIAL[$tile]);
            })*};
        }
        add_tiles!(0, 1, 2, 3, 4, 5, 6, 7);
        let blank = children.load::<V>(STATUS, first) & V::splat(31);
        occupied.store(&mut children.notes[SET][first..]);
        (order * sizes.shr(4)).store(&mut children.notes[ROW][first..]);
        turned(blank, turn, inverse_width).store(&mut children.notes[SHAPE][first..]);
        slot.store(&mut children.notes[SLOT][first..]);
        part.store(&mut children.notes[PART][first..]);
        (unasked ^ part).store(&mut children.unasked[first..]);
    }

    /// Replaces each set of cells by its place in the index of shapes, which it prefetches.
    #[inline(always)]
    pub(super) fn find_sets<V: Lanes>(&self, children: &mut Children<'a>, first: usize) {
        let finder = self.open.finder;
        for set in &mut children.notes[SET][first..][..V::COUNT] {
            *set = finder.locate(*set);
            without_gathers();
        }
    }

    /// Replaces each blank by its shape's number.
    #[inline(always)]
    pub(super) fn find_shapes<V: Lanes>(&self, children: &mut Children<'a>, first: usize) {
        let (finder, [sets, _, _, shapes, _]) = (self.open.finder, &mut children.notes);
        for (shape, &set) in shapes[first..][..V::COUNT].iter_mut().zip(&sets[first..][..V::COUNT])
        {
            *shape = finder.number_at(set, *shape as usize) as u32;
            without_gathers();
        }
    }

    /// Prefetches each entry. The fewer instructions lie between two of them, the more page walks
    /// the processor overlaps.
    #[inline(always)]
    pub(super) fn find_entries<V: Lanes>(&self, children: &mut Children<'a>, first: usize) {
        let [_, rows, slots, shapes, _] = &children.notes;
        let (rows, shapes) = (&rows[first..][..V::COUNT], &shapes[first..][..V::COUNT]);
        let slots = &slots[first..][..V::COUNT];
        for (lane, entry) in children.entries[first..][..V::COUNT].iter_mut().enumerate() {
            let payload = self.payloads[slots[lane] as usize % MOST_PARTS];
            *entry = payload.get((rows[lane] + shapes[lane] / 8) as usize).unwrap_or(&0);
            without_gathers();
        }
        for &entry in &children.entries[first..][..V::COUNT] {
            prefetch(entry);
        }
    }

    /// Takes in the entries' bytes. Where bit 1 of a count is not the assumed one, the count is at
    /// least 2 higher. A child that had no part to ask stays as it is.
    #[inline(always)]
    pub(super) fn read<V: Lanes>(&self, children: &mut Children<'a>, first: usize) {
        let (zero, part) = (V::splat(0), V::load(&children.notes[PART][first..]));
        let shift = V::load(&children.notes[SHAPE][first..]) & V::splat(7);
        let stored = zero - (V::load(&children.bytes[first..]).shr_each(shift) & V::splat(1));
        let high = children.load::<V>(HIGH_BITS, first);
        let change = (stored ^ high) & part;
        children.store(HIGH_BITS, first, high ^ change);
        let holders = look_up(&self.holders, V::load(&children.notes[SLOT][first..]));
        let risen = V::select(change.equal(zero), zero, holders);
        for field in LENGTHS..FIELDS {
            let added = risen.shr((field - LENGTHS) as u32) & V::splat(EACH_BYTE);
            children.store(field, first, children.load::<V>(field, first) + added);
        }
    }

    /// The lanes that, by the rounds so far, lie on no solution of at most `length` moves.
    /// Every length has the parity of the sums, so halving loses nothing.
    #[inline(always)]
    pub(super) fn exceed<V: Lanes>(children: &Children, first: usize, length: u32) -> u32 {
        let (room, mut over) = (V::splat((127 - length / 2) * EACH_BYTE), V::splat(0));
        for field in LENGTHS..FIELDS {
            over = over | (children.load::<V>(field, first) + room);
        }
        !V::bits((over & V::splat(128 * EACH_BYTE)).equal(V::splat(0)))
    }
}
