//! Short solutions of boards of any size. Nothing here proves anything.
//!
//! A puzzle becomes a `layout`. If that is large, a narrow `beam` first makes it `settle`. A wide
//! one then does the `finish`, guided by a `score` of learned `weights`. Underneath lie `convoy`
//! and `carry`, which cannot fail: they give the first solution, and take over from a beam that is
//! stuck or late. Near the goal, `retrace` follows a scramble's `marks`, and where the weights misjudge
//! a board, `splice` rewrites one `stretch` of a path after another by a `plain` cost.

mod beam;
mod carry;
mod convert;
mod convoy;
mod effort;
mod finish;
mod layout;
mod level;
mod marks;
mod matching;
mod plain;
mod retrace;
mod score;
mod settle;
mod splice;
mod stretch;
#[cfg(test)]
mod tests;
#[cfg(feature = "tuning")]
pub(crate) mod training;
mod weights;

use std::convert::Infallible;
use std::time::Duration;

use rayon::ThreadPoolBuilder;

use self::beam::CHUNK;
use self::effort::{Effort, Pacer};
use self::layout::{ANY_LABEL, Layout};
use self::weights::{FARTHEST, SMALL_CELLS};
use crate::puzzle::{Board, Metric, Move, Puzzle};
use crate::search::{Stop, Watch};
use crate::sys::available_memory;

/// Settling gains little from width, so its beam is so many times narrower.
const SETTLING_NARROWER: usize = 8;
/// The learned weights take over once the mean tile is so many steps from its home.
const SETTLED: usize = 4;
/// On a large board, a narrower beam finishes little better than the carrier.
const NARROWEST_FINISH: usize = 32;
/// Boards of up to so many cells are solved from both ends.
const TWO_WAY_CELLS: usize = 64;
/// Below this Manhattan distance, even the largest board can afford several wide beams.
const SHORT_DISTANCE: usize = 1_000;
/// The boards that splicing scores at the usual effort.
const SPLICING_WORK: u64 = 20_000_000;
const MOST_BYTES: u64 = 700 << 20;

type Outcome = Result<Vec<Move>, Stop>;

/// A search that was stopped loses to one that ended.
fn shorter(one: Outcome, other: Outcome) -> Outcome {
    std::cmp::min_by_key(one, other, |it| it.as_ref().map_or(usize::MAX, Vec::len))
}

/// Whether convoys beat settling along the board.
fn is_long([rows, columns]: [usize; 2]) -> bool {
    rows > 128 && rows >= 20 * columns
}

/// The part of the work on a puzzle that all efforts share.
pub(crate) struct Planner<'a> {
    puzzle: &'a Puzzle,
    layout: Layout,
}

impl<'a> Planner<'a> {
    /// The puzzle must be solvable, and its goal not magic.
    pub fn new(puzzle: &'a Puzzle) -> Planner<'a> {
        Planner { puzzle, layout: convert::layout_of(puzzle) }
    }

    /// A solution by the method that cannot fail.
    pub fn carried(&self) -> Vec<Move> {
        let Ok(moves) = self.carry(self.layout.clone(), || Ok::<_, Infallible>(()));
        moves
    }

    /// Carries home whatever is left. `check` may stop it between rows.
    fn carry<E>(
        &self,
        mut layout: Layout,
        check: impl Fn() -> Result<(), E>,
    ) -> Result<Vec<Move>, E> {
        let mut matched_at = layout.moves.len();
        (0..2).try_for_each(|axis| convoy::sort(&mut layout, axis, &check))?;
        while !layout.is_solved() {
            check()?;
            carry::finish_row(&mut layout);
            // On a large board, matching takes longer than a row.
            if layout.moves.len() > matched_at + layout.region.area().pow(2) / 100 {
                layout.match_equal_tiles();
                matched_at = layout.moves.len();
            }
        }
        Ok(convert::moves_of(layout, self.puzzle))
    }

    /// A solution by beams of this width. The same width always gives the same moves, unless they
    /// must narrow to fit in memory, or to be done by the search time `end`.
    pub fn searched(&self, width: usize, end: Option<Duration>, watch: &Watch) -> Outcome {
        let threads = watch.threads().min(width / CHUNK);
        let pool =
            (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok());
        let (pool, metric) = (pool.flatten(), self.puzzle.metric());
        // Memory is measured only now, since the threads take some too.
        let width = width.min(self.widths().1).max(1);
        let effort = Effort { width, metric, pool: pool.as_ref(), watch, end };
        let first = |effort| self.solved(self.layout.clone(), effort);
        let half = Effort { width: width.div_ceil(2), ..effort };
        // Beams from opposite ends err in different places. Where one often makes no error at all,
        // that gains more than twice the width.
        let is_two_way = self.layout.size.cells() <= TWO_WAY_CELLS && width >= CHUNK;
        let second: &(dyn Fn() -> _ + Sync) = match self.puzzle.goal().board() {
            _ if self.suits_splicing() => &|| self.spliced(effort),
            Some(goal) if is_two_way || self.may_retrace() => {
                &move || self.solved_from(&goal, half)
            }
            _ => return first(effort),
        };
        let (one, other) = match &pool {
            Some(pool) => pool.join(|| first(half), second),
            None => (first(half.with_share(0.6)), second()),
        };
        shorter(one, other)
    }

    fn is_large_and_near(&self) -> bool {
        self.layout.is_near_goal && self.layout.size.cells() > SMALL_CELLS
    }

    fn may_retrace(&self) -> bool {
        self.is_large_and_near() && self.puzzle.metric() == Metric::MultiTile
    }

    fn suits_splicing(&self) -> bool {
        let layout = &self.layout;
        // A few named tiles have a small distance in all, however far each may be.
        let needed = layout.region.cells().filter(|&tile| layout.is_needed(tile)).count();
        let is_near = layout.is_near_goal && layout.distance() < 3 * needed;
        let is_short = layout.unmet().count() < SHORT_DISTANCE.max(needed / 3);
        let is_misjudged = layout.size.cells() > SMALL_CELLS || layout.has_scattered_fillers();
        layout.has_equal_tiles && is_near && is_short && is_misjudged
    }

    fn spliced(&self, effort: Effort<'_>) -> Outcome {
        let mut layout = self.layout.clone();
        let work = SPLICING_WORK * effort.width as u64 / self.usual_width() as u64;
        splice::splice(&mut layout, work, effort.with_share(0.8))?;
        layout.match_equal_tiles();
        self.solved_in_stages(layout, Effort { width: effort.width.div_ceil(8), ..effort })
    }

    fn solved_from(&self, goal: &Board, effort: Effort<'_>) -> Outcome {
        let back = Puzzle::new(goal.clone(), self.puzzle.start().clone());
        let back = back.expect("both boards have the same tiles").with_metric(effort.metric);
        let planner = Planner::new(&back);
        Ok(Move::undoing(&planner.solved(planner.layout.clone(), effort)?))
    }

    fn solved(&self, layout: Layout, effort: Effort<'_>) -> Outcome {
        if !self.may_retrace() {
            return self.solved_in_stages(layout, effort);
        }
        // It makes far fewer moves than the other stages, and so can be wider.
        let width = (32 * effort.width).min(1_500).min(self.widths().1).max(effort.width);
        let (mut retraced, distance) = (layout.clone(), layout.distance());
        let mut pacer = Pacer::new(Effort { width, ..effort.with_share(0.5) }, distance / 16);
        let moves = retrace::retrace(&mut retraced, &mut pacer)?;
        // The finishing beam gains about two steps a move, so it cannot beat four.
        if retraced.distance() + (4 * moves).max(distance / 2) <= distance {
            return self.solved_in_stages(retraced, effort);
        }
        let staged = self.solved_in_stages(layout, effort);
        if retraced.is_solved() {
            shorter(Ok(convert::moves_of(retraced, self.puzzle)), staged)
        } else {
            staged
        }
    }

    fn solved_in_stages(&self, mut layout: Layout, effort: Effort<'_>) -> Outcome {
        let Effort { width, metric, watch, .. } = effort;
        let cells = layout.size.cells();
        if layout.has_scattered_fillers() && !layout.is_solved() {
            layout.close_open_cells();
        }
        if is_long(layout.region.extent) {
            convoy::sort(&mut layout, 0, || watch.check())?;
        }
        let [settling, finishing] = self.expected_moves(&layout);
        let may_finish = settling == 0 || metric == Metric::MultiTile || width >= NARROWEST_FINISH;
        if settling > 0 {
            let work = (settling / SETTLING_NARROWER) as f64;
            // The carrier pays more for each step than a finishing beam, so it gets fewer.
            let (settled, share) = match may_finish {
                true => (SETTLED * cells, (work / (work + finishing as f64)).max(0.5)),
                false => (SETTLED * cells * 5 / 8, 1.0),
            };
            let width = (width / SETTLING_NARROWER).max(2);
            let mut pacer = Pacer::new(Effort { width, ..effort.with_share(share) }, settling);
            settle::settle(&mut layout, settled, &mut pacer)?;
        }
        // The weights are of no use on a board that could not be settled.
        if settling == 0 || may_finish && layout.distance() < 2 * SETTLED * cells {
            finish::finish(&mut layout, metric, &mut Pacer::new(effort, finishing))?;
        }
        self.carry(layout, || watch.check())
    }

    /// The width of the usual effort, and the widest that fits in memory, which may be 0.
    pub fn widths(&self) -> (usize, usize) {
        // The tables of a beam and the moves come first. A third of the rest leaves room for vectors
        // that double, and for the threads' heaps.
        let fixed = (8 << 20) + 16 * self.expected_moves(&self.layout).iter().sum::<usize>() as u64;
        let bytes = MOST_BYTES.min(available_memory().saturating_sub(fixed) / 3) as usize;
        let widest = bytes / (160 + 48 * self.children());
        (self.usual_width().min(widest), widest)
    }

    fn usual_width(&self) -> usize {
        let usual = match self.layout.size.cells() {
            ..=16 => 2_500,
            17..=25 => 9_000,
            26..=49 if self.puzzle.metric() == Metric::MultiTile => 18_000,
            26..=49 => 26_000,
            // The longer the board, the less a wide beam gains, so the fewer boards the beams hold in all.
            cells => {
                let extent = self.layout.region.extent;
                let side = if is_long(extent) { extent[0] } else { cells.isqrt() };
                let boards = 5_000_000_000 / (extent[0] * side).max(170) as u64;
                let least = if self.layout.distance() < SHORT_DISTANCE { 3_000_000 } else { 0 };
                let most = if self.puzzle.metric() == Metric::MultiTile { 18_000 } else { 25_000 };
                // In multi-tile moves, width keeps paying on boards of a few hundred cells.
                let factor =
                    if self.puzzle.metric() == Metric::MultiTile && cells <= 1_000 { 2 } else { 1 };
                most.min(least.max(factor * boards as usize) / self.work())
            }
        };
        let least = if self.expected_moves(&self.layout)[0] > 0 { 12 } else { 40 };
        (usual * 3 / self.children()).max(least)
    }

    /// The width that takes about as long on this board as `width` does on a uniform 5x5.
    pub fn affordable(&self, width: usize) -> usize {
        (width.saturating_mul(100) / self.work().max(100)).min(self.widths().1)
    }

    /// About how many moves each of the two stages makes: settling, and finishing.
    fn expected_moves(&self, layout: &Layout) -> [usize; 2] {
        let (distance, cells) = (layout.distance(), layout.size.cells());
        let moves = match distance.checked_sub(SETTLED * cells) {
            // The weights serve from the start where they know every distance.
            Some(far) if layout.region.extent[0] > FARTHEST + 1 => {
                [far * 4 / 3, 2 * SETTLED * cells]
            }
            // A tile takes more moves where it travels alone.
            _ if layout.labels.contains(&ANY_LABEL) => [0, 3 * distance],
            _ => [0, distance * 13 / 10],
        };
        moves.map(|it| if self.puzzle.metric() == Metric::MultiTile { it * 2 / 5 } else { it })
    }

    /// The time of a solution for each unit of width, in moves of the finishing beam.
    fn work(&self) -> usize {
        let [settling, finishing] = self.expected_moves(&self.layout);
        1 + finishing + settling / SETTLING_NARROWER
    }

    /// About how many moves a beam tries on each board.
    fn children(&self) -> usize {
        let longest =
            self.layout.region.extent.map(|side| side.min(2 * score::longest_push(&self.layout)));
        if self.puzzle.metric() == Metric::MultiTile {
            3.max(longest[0].midpoint(longest[1]))
        } else {
            3
        }
    }
}
