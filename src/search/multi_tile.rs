//! The vector kernel for 4x4 boards of distinct tiles in multi-tile moves.
//!
//! It asks the tables of `heuristic::MultiTileBound`, a view a round, and so expands the same nodes
//! as the general kernel. A node needs no board: its eight sequences of classes tell it.

use std::ops::Range;

use super::columns::{Children, Columns, Lookups, OWN_FIELDS, Rounds, STATUS, bits_at, depth};
use super::frontier::Frontier;
use crate::heuristic::{Inconsistent, MultiTileBound};
use crate::puzzle::{Board, Metric, Move};
use crate::sys::{InstructionSet, Lanes, prefetch};
use crate::table::automaton::Automaton;
use crate::table::catalog::LINE_VIEWS;
use crate::table::quarters::QuarterRanking;

/// The largest estimate of the views that were asked.
const ESTIMATE: usize = OWN_FIELDS;
const FIELDS: usize = sequence(2, 0);

/// The field with a view's classes, two bits each. Axis 0 is for after a vertical move.
const fn sequence(axis: usize, view: usize) -> usize {
    ESTIMATE + 1 + axis * LINE_VIEWS + view
}

/// A step tells a move in the frame of its axis's tables, where it is vertical. These are the
/// shifts of its parts: the blank's new row, twice its column, and eight times the first and the
/// last row that it touches.
const NEW_ROW: u32 = 0;
const COLUMN: u32 = 2;
const UPPER_ROW: u32 = 5;
const LOWER_ROW: u32 = 10;
const GOES_DOWN: u32 = 15;
const AXIS: u32 = 16;

pub(crate) fn multi_tile_frontier<'a>(
    goal: &Board,
    bound: MultiTileBound<'a>,
    ranking: &'a QuarterRanking,
    automaton: Automaton<'a>,
    instruction_set: InstructionSet,
) -> Result<impl Frontier + use<'a>, Inconsistent> {
    Ok(Columns::new(Rounds::new(Lines { bound, ranking }, goal, automaton, instruction_set)?))
}

struct Lines<'a> {
    bound: MultiTileBound<'a>,
    ranking: &'a QuarterRanking,
}

#[inline(always)]
fn is_set<V: Lanes>(step: V, bit: u32) -> V::Mask {
    V::splat(0).greater(step.shl(31 - bit))
}

/// Each tile that slides passes three others in reading order, so four classes rotate by one place.
/// Those of successive rows fill successive bytes, if these are counted from the move's column.
#[inline(always)]
fn after_move<V: Lanes>(classes: V, step: V) -> V {
    let (one, column) = (V::splat(1), bits_at(step, COLUMN, 3));
    let rows =
        one.shl_each(bits_at(step, LOWER_ROW, 5)) - one.shl_each(bits_at(step, UPPER_ROW, 5));
    let lowest = V::splat(0x03_0303).shl_each(column);
    let down = classes.shl(2) ^ ((classes.shl(2) ^ classes.shr(6)) & lowest);
    let up = classes.shr(2) ^ ((classes.shr(2) ^ classes.shl(6)) & lowest.shl(6));
    classes ^ ((classes ^ V::select(is_set(step, GOES_DOWN), down, up)) & rows.shl_each(column))
}

impl<'a> Lookups<'a, FIELDS> for Lines<'a> {
    const METRIC: Metric = Metric::MultiTile;
    const BOARD: Range<usize> = sequence(0, 0)..FIELDS;

    fn root(&self, board: &Board) -> Result<([u32; FIELDS], u32), Inconsistent> {
        let mut node = [0; FIELDS];
        for (field, table) in node[Self::BOARD].iter_mut().zip(self.bound.0.iter().flatten()) {
            *field = QuarterRanking::packed(table.sequence(board));
        }
        Ok((node, self.bound.estimate(board)))
    }

    fn step(&self, blank: usize, slide: Move, source: usize) -> u32 {
        let axis = usize::from(!slide.direction.is_vertical());
        let [from, to] = [blank, source].map(|cell| self.bound.0[axis][0].turned(cell) as u32);
        (to / 4) << NEW_ROW
            | (to % 4 * 2) << COLUMN
            | (from.min(to) / 4 * 8) << UPPER_ROW
            | (from.max(to) / 4 * 8) << LOWER_ROW
            | u32::from(to > from) << GOES_DOWN
            | (axis as u32) << AXIS
    }

    #[inline(always)]
    fn slide<V: Lanes>(&self, children: &mut Children<'a, FIELDS>, first: usize) {
        children.store(ESTIMATE, first, V::splat(0));
    }

    fn rounds(&self) -> usize {
        LINE_VIEWS
    }

    #[inline(always)]
    fn locate<V: Lanes>(&self, view: usize, children: &mut Children<'a, FIELDS>) {
        let (count, view) = (children.len(), view % LINE_VIEWS);
        for first in (0..count).step_by(V::COUNT) {
            let step = V::load(&children.steps[first..]);
            let vertical = children.load::<V>(sequence(0, view), first);
            let horizontal = children.load::<V>(sequence(1, view), first);
            let is_horizontal = is_set(step, AXIS);
            let moved = after_move(V::select(is_horizontal, horizontal, vertical), step);
            children.store(sequence(0, view), first, V::select(is_horizontal, vertical, moved));
            children.store(sequence(1, view), first, V::select(is_horizontal, moved, horizontal));
            moved.store(&mut children.notes[0][first..]);
        }
        let tables = [self.bound.0[0][view].payload, self.bound.0[1][view].payload];
        for index in 0..count {
            let (rank, step) = (self.ranking.rank(children.notes[0][index]), children.steps[index]);
            let offset = rank as usize * 4 + (step >> NEW_ROW) as usize % 4;
            let entry = tables[(step >> AXIS) as usize % 2].get(offset).unwrap_or(&0);
            prefetch(entry);
            children.entries[index] = entry;
        }
    }

    #[inline(always)]
    fn read<V: Lanes>(&self, _: usize, children: &mut Children<'a, FIELDS>, first: usize) {
        let (old, new) = (children.load::<V>(ESTIMATE, first), V::load(&children.bytes[first..]));
        children.store(ESTIMATE, first, V::select(new.greater(old), new, old));
    }

    #[inline(always)]
    fn exceed<V: Lanes>(&self, children: &Children<'a, FIELDS>, first: usize, length: u32) -> u32 {
        let least = depth(children.load::<V>(STATUS, first)) + children.load(ESTIMATE, first);
        V::bits(least.greater(V::splat(length)))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use crate::puzzle::{Board, Size};
    use crate::table::catalog::line_views;

    #[test]
    fn the_views_of_every_goal_tell_all_tiles_apart() {
        for blank in 0..16 {
            let goal = Board::from_fn(Size::FIFTEEN, |cell| (cell ^ blank) as u8);
            let views = line_views(&goal).concat();
            let classes = |tile| views.iter().map(|view| view.class_of[tile]).collect::<Vec<_>>();
            assert_eq!((1..16).map(classes).collect::<HashSet<_>>().len(), 15, "blank {blank}");
        }
    }
}
