//! Exchanges two parts of a path, so that the same tiles slide in another order.
//!
//! Two pushes along one line can trade their ends, and the same cells are still crossed as often in each
//! direction. So can two jumps, and two visits to one cell. If a path meets one such *place* twice and
//! another twice in turn, as in `x A y B x C y`, it can as well go `x C y B x A y`.

use std::ops::Range;

use super::chance::Chance;
use super::costs::{HOLE, Token};
use super::draft::Draft;
use super::path::{Path, corner, is_along_row, is_jump, play, pushes, split, tiles};
use crate::quick::score::{ByCell, Cell};

/// The place of every jump. That of a row or a column is the wall at its head.
const JUMP: Cell = 0;
/// That of a push that goes nowhere, and so has no line.
const NO_PLACE: Cell = Cell::MAX;
/// The chances, in percent, of trying a corridor, of cutting thrice at one place, and of cutting where
/// that is promising.
const CORRIDORS: usize = 17;
const TRIPLE_CUTS: usize = 15;
const PROMISING_CUTS: usize = 37;
/// An exchange that turns round the order of so many pairs of cells is tried every time, and a larger
/// one as much less often.
const SMALL_EXCHANGE: usize = 250;
/// A trial that has lost so much more than it may on a part of the board is given up.
const HOPELESS: i32 = 200;

#[derive(Default)]
pub(super) struct Reorderer {
    /// The boards on which the path and a trial end.
    boards: [ByCell<Token>; 2],
    /// Of the way to each of the path's cells from the one before.
    places: Vec<Cell>,
    /// The indices, rising, where a cut is the likeliest to gain.
    promising: Vec<usize>,
}

impl Reorderer {
    /// On the `suspect` cell pushes may cross in a wrong order, so the path may turn there. Says how
    /// many paths it played.
    pub fn reorder(
        &mut self,
        path: &mut Path,
        suspect: Option<Cell>,
        tries: usize,
        draft: &mut Draft<'_>,
        chance: &mut Chance,
    ) -> usize {
        let (stride, mut trial, mut replays) = (draft.scorer.stride, Path::new(), 1);
        suspect.into_iter().for_each(|cell| split(path, cell, stride));
        let mut cost = self.replay(path, draft);
        self.boards.swap(0, 1);
        self.survey(path, suspect, stride);
        for _ in 0..tries {
            trial.clear();
            if chance.happens(CORRIDORS)
                && let Some(longer) = self.with_corridor(path, stride, chance)
            {
                trial = longer;
            } else if let Some([a, b, c, d]) = self.cuts(chance) {
                [0..a, c..d, b..c, a..b, d..path.len()]
                    .into_iter()
                    .for_each(|it| trial.extend(&path[it]));
            } else {
                continue;
            }
            let new = self.replay(&trial, draft);
            replays += 1;
            // An exchange changes more tiles than regrowing does, so it is judged at a higher heat.
            let allowance = chance.allowance(draft.settings.temperature * 4 / 3);
            if self.gains(allowance + cost - new, draft) {
                self.boards.swap(0, 1);
                std::mem::swap(path, &mut trial);
                self.survey(path, suspect, stride);
                cost = new;
            }
        }
        replays
    }

    fn survey(&mut self, path: &[Cell], suspect: Option<Cell>, stride: Cell) {
        self.places.clear();
        self.places.push(NO_PLACE);
        self.promising.clear();
        for (at, way) in (1..).zip(path.windows(2)) {
            self.places.push(match way[0].abs_diff(way[1]) {
                0 if at % 2 == 0 => NO_PLACE,
                0 => way[0],
                _ if at % 2 == 1 => JUMP,
                along if along < stride => way[0] - way[0] % stride,
                _ => way[0] % stride,
            });
            if self.places[at] == JUMP {
                self.promising.extend([at; 3]);
            } else if suspect.is_some_and(|cell| cell == way[0] || cell == way[1]) {
                self.promising.push(at);
            }
        }
    }

    /// Where one jump leaves the cell on which another lands, the blank may in truth have gone one way there
    /// and later the same way back. That hardly moves a tile, so neither way could be found alone, and
    /// no habit counts against them.
    fn with_corridor(&self, path: &[Cell], stride: Cell, chance: &mut Chance) -> Option<Path> {
        let is_jump_at = |&at: &usize| at % 2 == 1 && is_jump(path[at - 1], path[at]);
        let out = chance.among(&self.promising).filter(is_jump_at)?;
        let door = path[out - 1];
        let back =
            self.promising.iter().copied().filter(is_jump_at).find(|&at| path[at] == door)?;
        let [row, column] = [(); 2].map(|()| path[if chance.happens(50) { out } else { back - 1 }]);
        let [row_first, column_first] = [corner(door, column, stride), corner(row, door, stride)];
        let bend = if chance.happens(50) { row_first } else { column_first };
        let end = if chance.happens(60) { corner(row, column, stride) } else { bend };
        let mut ways = [(out, [door, bend, bend, end]), (back, [end, bend, bend, door])];
        ways.sort_unstable();
        let [(first, one), (second, other)] = ways;
        Some([&path[..first], &one, &path[first..second], &other, &path[second..]].concat())
    }

    /// Four indices, rising. The first and third share a place, and so do the others.
    fn cuts(&self, chance: &mut Chance) -> Option<[usize; 4]> {
        let one = self.pick(1..self.places.len(), chance);
        let mate = self.mate(one, [one; 2], chance)?;
        let ends = [one.min(mate), one.max(mate)];
        let inner = match chance.happens(TRIPLE_CUTS) {
            true => one,
            false => self.pick(ends[0]..ends[1] + 1, chance),
        };
        let mut cuts = [one, mate, inner, self.mate(inner, ends, chance)?];
        cuts.sort_unstable();
        let [a, b, c] = [0, 1, 2].map(|at| cuts[at + 1] - cuts[at]);
        (chance.below(a * b + b * c + a * c) < SMALL_EXCHANGE).then_some(cuts)
    }

    fn pick(&self, range: Range<usize>, chance: &mut Chance) -> usize {
        let [first, end] =
            [range.start, range.end].map(|it| self.promising.partition_point(|&at| at < it));
        let promising = chance.among(&self.promising[first..end]);
        promising
            .filter(|_| chance.happens(PROMISING_CUTS))
            .unwrap_or(range.start + chance.below(range.len()))
    }

    /// The nearest index with the same place as `at`, before the first of `ends` or after the last.
    fn mate(&self, at: usize, ends: [usize; 2], chance: &mut Chance) -> Option<usize> {
        // Between two pushes the path can be cut like a jump.
        let (place, other) = (self.places[at], if at % 2 == 1 { JUMP } else { self.places[at] });
        let is_mate = |&at: &usize| self.places[at] == place || self.places[at] == other;
        match chance.happens(50) {
            _ if place == NO_PLACE => None,
            true => (1..ends[0]).rev().find(is_mate),
            false => (ends[1] + 1..self.places.len()).find(is_mate),
        }
    }

    /// Plays a trial on the second board, and gives the cost of its pushes, jumps and lost tiles.
    fn replay(&mut self, path: &[Cell], draft: &mut Draft<'_>) -> i32 {
        let (board, span, settings) = (&mut self.boards[1], draft.costs.span, draft.settings);
        board.below(span).copy_from_slice(draft.costs.ends[0].below(span));
        let (mut blank, mut was_along_row, mut cost) = (path[0], None, 0);
        for &[from, to] in pushes(path).iter().filter(|push| push[0] != push[1]) {
            let lost = play(board, [from, to], HOLE + to, draft.scorer);
            let is_along_row = Some(is_along_row([from, to], draft.scorer.stride));
            if from != blank {
                cost += settings.jump + draft.costs.of(0, lost, HOLE + from);
            }
            cost += settings.push * i32::from(from != blank || is_along_row != was_along_row);
            if settings.slide > 0 {
                cost += settings.slide * i32::from(tiles([from, to], draft.scorer.stride));
            }
            (blank, was_along_row) = (to, is_along_row);
        }
        cost + settings.jump * i32::from(is_jump(blank, path[path.len() - 1]))
    }

    /// Whether the trial's board costs less than `allowance` more than the path's.
    fn gains(&mut self, allowance: i32, draft: &Draft<'_>) -> bool {
        const GROUP: usize = 16;
        let span = draft.costs.span.next_multiple_of(GROUP as Cell);
        let [old, new] =
            self.boards.each_mut().map(|board| board.below(span).as_chunks::<GROUP>().0);
        let mut cost = 0;
        for (group, (old, new)) in old.iter().zip(new).enumerate() {
            if old.iter().zip(new).fold(0, |bits, (old, new)| bits | old ^ new) == 0 {
                continue;
            }
            let mut changed =
                (0..GROUP).fold(0u16, |bits, at| bits | u16::from(old[at] != new[at]) << at);
            while changed != 0 {
                let at = changed.trailing_zeros() as usize % GROUP;
                let goal = draft.costs.ends[1][(group * GROUP + at) as Cell];
                cost += draft.costs.of(0, new[at], goal) - draft.costs.of(0, old[at], goal);
                changed &= changed - 1;
            }
            if cost > allowance + HOPELESS {
                return false;
            }
        }
        cost < allowance
    }
}
