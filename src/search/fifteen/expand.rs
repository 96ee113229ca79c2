//! The vector code of the 4x4 kernel, written once over [`Lanes`].
//!
//! A batch of parents becomes two sets of children, by the axis of their move, because in any one
//! view only one axis changes the orders. Each set first asks the view whose orders it keeps, since
//! those entries lie near their parents'. A view locates and prefetches all its entries, then reads
//! them and packs the survivors together. Those that pass both views go on the stack.

use super::children::{Children, MAX_CHILDREN, PLACES, moved_tile};
use super::cutoff::Cutoff;
use super::fields::{FIELDS, LOWER, Node, UPPER, VIEWS, counts};
use super::view::View;
use crate::search::columns::{PATH, STATUS, Stack, bits_at, depth, live, offer_deep};
use crate::search::frontier::{Bounds, MAX_BATCH};
use crate::search::leads::Leads;
use crate::sys::Lanes;
use crate::table::automaton::{Automaton, REFUSED};

pub(super) struct Expansion<'k, 'a> {
    pub stack: &'k mut Stack<FIELDS>,
    /// Horizontal, then vertical. Each keeps the orders of the view with its index.
    pub children: [&'k mut Children<'a>; 2],
    pub views: &'k [View<'a>; VIEWS],
    pub automaton: Automaton<'a>,
    pub leads: &'k mut Leads<Node>,
    pub parents: usize,
    pub bounds: Bounds,
}

impl Expansion<'_, '_> {
    #[inline(always)]
    pub fn run<V: Lanes>(mut self) -> (u64, Option<Node>) {
        self.make_children::<V>();
        let generated = (self.children[0].count + self.children[1].count) as u64;
        // While one axis is read and located again, the other's prefetches arrive.
        for (view, children) in self.children.iter_mut().enumerate() {
            children.locate::<V, false>(&self.views[view], view);
        }
        for (view, children) in self.children.iter_mut().enumerate() {
            children.cut::<V, false>(&self.views[view], view, self.bounds.length);
            children.locate::<V, true>(&self.views[1 - view], 1 - view);
        }
        for (view, children) in self.children.iter_mut().enumerate() {
            children.cut::<V, true>(&self.views[1 - view], 1 - view, self.bounds.length);
        }
        for children in self.children.iter_mut() {
            if let Some(solved) = children.stack_survivors::<V>(self.stack, self.views, self.bounds)
            {
                return (generated, Some(solved));
            }
        }
        (generated, None)
    }
}

/// Swaps a board's rows with its columns.
#[inline(always)]
fn transposed<V: Lanes>(mut halves: [V; 2]) -> [V; 2] {
    for half in &mut halves {
        let difference = (*half ^ half.shr(12)) & V::splat(0x0000_f0f0);
        *half = *half ^ difference ^ difference.shl(12);
    }
    let difference = (halves[0].shr(8) ^ halves[1]) & V::splat(0x00ff_00ff);
    [halves[0] ^ difference.shl(8), halves[1] ^ difference]
}

/// See [`Children::window`]. The move joins rows `row` and `row + 1` in `column`.
#[inline(always)]
fn window<V: Lanes>([upper, lower]: [V; 2], row: V, column: V) -> V {
    let (skipped, turn, all) = (row.shl(4), column.shl(2), V::splat(32));
    let rows = upper.shr_each(skipped) | lower.shl_each(all - skipped);
    rows.shr_each(turn) | rows.shl_each(all - turn)
}

impl Expansion<'_, '_> {
    #[inline(always)]
    fn make_children<V: Lanes>(&mut self) {
        let (parents, automaton) = (self.parents.min(MAX_BATCH), self.automaton);
        self.stack.height -= parents;
        let columns = self.stack.above_top::<PLACES>();
        let ([horizontal, vertical], mut filled) = (&mut self.children, [0; 2]);
        for (index, &status) in columns[STATUS][..parents].iter().enumerate() {
            let four = automaton.four_next(status >> 16);
            (horizontal.next_states[index], vertical.next_states[index]) =
                (four as u32, (four >> 32) as u32);
        }
        for first in (0..parents).step_by(V::COUNT) {
            let (status, live) = (V::load(&columns[STATUS][first..]), live::<V>(first, parents));
            offer_deep::<V, _, _>(self.leads, &columns, first, live);
            let board = [V::load(&columns[UPPER][first..]), V::load(&columns[LOWER][first..])];
            let (blank, row, column) =
                (bits_at(status, 0, 4), bits_at(status, 2, 2), bits_at(status, 0, 2));
            let inherited = blank.shl(4) | ((status & V::splat(0xff00)) + V::splat(0x100));
            let axes = [
                (&mut **horizontal, transposed(board), column, row, V::splat(1)),
                (&mut **vertical, board, row, column, V::splat(4)),
            ];
            let mut targets = [[(0, V::packing(0)); 2]; 2];
            for (axis, (children, board, line, across, stride)) in axes.into_iter().enumerate() {
                let next = V::load(&children.next_states[first..]);
                let moves = [
                    (bits_at(next, 0, 16), blank + stride, line),
                    (next.shr(16), blank - stride, line - V::splat(1)),
                ];
                for (target, (state, source, line)) in targets[axis].iter_mut().zip(moves) {
                    let allowed = live & !V::bits(state.equal(V::splat(REFUSED.into())));
                    let (to, packing) = (filled[axis].min(MAX_CHILDREN), V::packing(allowed));
                    (state.shl(16) | inherited | source & V::splat(15))
                        .store_packed(packing, &mut children.fields[STATUS][to..]);
                    window(board, line, across).store_packed(packing, &mut children.window[to..]);
                    filled[axis] += allowed.count_ones() as usize;
                    *target = (to, packing);
                }
            }
            for (field, column) in columns.iter().enumerate() {
                if field != STATUS {
                    let value = V::load(&column[first..]);
                    for (to, packing) in targets[0] {
                        value.store_packed(packing, &mut horizontal.fields[field][to..]);
                    }
                    for (to, packing) in targets[1] {
                        value.store_packed(packing, &mut vertical.fields[field][to..]);
                    }
                }
            }
        }
        [horizontal.count, vertical.count] = filled;
    }
}

impl Children<'_> {
    /// Makes each child's move on its board and path, and stacks it. Returns a solved child if any.
    #[inline(always)]
    fn stack_survivors<V: Lanes>(
        &mut self,
        stack: &mut Stack<FIELDS>,
        views: &[View; VIEWS],
        bounds: Bounds,
    ) -> Option<Node> {
        let (count, mut columns, mut stacked) = (self.len(), stack.above_top::<PLACES>(), 0);
        for first in (0..count).step_by(V::COUNT) {
            let (status, tile) = (
                V::load(&self.fields[STATUS][first..]),
                moved_tile(V::load(&self.window[first..])),
            );
            let (from, to) = (bits_at(status, 0, 4), bits_at(status, 4, 4));
            // `Direction` as a number: bit 0 if the tile goes to a later cell, bit 1 if it changes row.
            let direction = (from - to).shr(31)
                | V::select((from ^ to).greater(V::splat(3)), V::splat(2), V::splat(0));
            for half in 0..2 {
                let skipped = V::splat(32 * half as u32);
                let swap =
                    tile.shl_each(from.shl(2) - skipped) ^ tile.shl_each(to.shl(2) - skipped);
                let (board, path) = (
                    &mut self.fields[UPPER + half][first..],
                    depth(status).shl(1) - V::splat(2) - skipped,
                );
                (V::load(board) ^ swap).store(board);
                let path_field = &mut self.fields[PATH + half][first..];
                (V::load(path_field) | direction.shl_each(path)).store(path_field);
            }
            let mut wanted = self.fitting[first];
            let last = wanted & V::bits(depth(status).equal(V::splat(bounds.length)));
            if last != 0 {
                // Only the goal has two counts of 0.
                let counts = V::load(&self.fields[counts(0)][first..]).shr(16);
                let solved = last & V::bits(counts.equal(V::splat(0)));
                if solved != 0 {
                    return Some(self.node(first + solved.trailing_zeros() as usize));
                }
                wanted ^= last;
            }
            if let Some(searched) = bounds.searched {
                let (mut new, slack) = (0, V::splat(searched) - depth(status));
                for (index, view) in views.iter().enumerate() {
                    new |= Cutoff::new(view.floors)
                        .too_far(V::load(&self.fields[counts(index)][first..]), slack);
                }
                wanted &= new;
            }
            let (top, packing) = (first.min(stacked), V::packing(wanted));
            for (column, field) in columns.iter_mut().zip(&self.fields) {
                V::load(&field[first..]).store_packed(packing, &mut column[top..]);
            }
            stacked += wanted.count_ones() as usize;
        }
        stack.height += stacked;
        None
    }
}
