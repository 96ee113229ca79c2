//! Short solutions of boards of any size. Nothing here proves anything.
//!
//! A puzzle becomes a `layout`. If that is large, a narrow `beam` first makes it `settle`, in lanes of
//! `traffic`. A wide one then does the `finish`, guided by a `score` of learned `weights`. Underneath lie
//! `convoy` and `carry`, which cannot fail: they give the first solution, and take over from a beam that is
//! stuck or late. Near the goal, where a beam loses the way back, it pays to `anneal` one whole path.

mod anneal;
mod beam;
mod carry;
mod convert;
mod convoy;
mod cycles;
mod effort;
mod finish;
mod layout;
mod level;
mod matching;
mod score;
mod settle;
mod sieve;
#[cfg(test)]
mod tests;
mod traffic;
#[cfg(feature = "tuning")]
pub(crate) mod training;
mod weights;
mod widths;

use std::convert::Infallible;
use std::time::Duration;

use rayon::ThreadPoolBuilder;

use self::beam::CHUNK;
use self::effort::{Effort, Pacer};
use self::layout::Layout;
use self::weights::SMALL_CELLS;
use crate::puzzle::{Board, Metric, Move, Puzzle};
use crate::search::{Stop, Watch};

/// Settling gains little from width, so its beam is so many times narrower.
const SETTLING_NARROWER: usize = 4;
/// The learned weights take over once the mean tile is so many steps from its home.
const SETTLED: usize = 3;
/// On a long board of up to three lines, a narrower beam finishes worse than the carrier.
const NARROWEST_FINISH: usize = 32;
/// Boards of up to so many cells are solved from both ends.
const TWO_WAY_CELLS: usize = 64;
/// Below this Manhattan distance, even the largest board can afford several wide beams.
const SHORT_DISTANCE: usize = 1_000;
/// The work of annealing at the usual effort for each wrong cell, what is added to their
/// number, and the most that count.
const ANNEALING_WORK: u64 = 500_000;
const ANNEALED_CELLS: [usize; 2] = [50, 600];
/// On a board of up to so many cells a beam often beats annealing. On a larger one it does only if
/// that has not recovered the scramble.
const BEAM_FIRST_CELLS: usize = 500;

type Outcome = Result<Vec<Move>, Stop>;

/// That of a search that was stopped is longer than any.
fn length(outcome: &Outcome) -> usize {
    outcome.as_ref().map_or(usize::MAX, Vec::len)
}

fn shorter(one: Outcome, other: Outcome) -> Outcome {
    std::cmp::min_by_key(one, other, length)
}

/// Whether convoys beat settling along the board.
fn is_long([rows, columns]: [usize; 2]) -> bool {
    rows > 128 && rows >= 40 * columns
}

/// Whether the board looks like a few hundred moves from its goal at most, rather than shuffled.
fn shows_a_scramble(layout: &Layout, metric: Metric) -> bool {
    let [length, width] = layout.region.extent;
    // On a narrow board, a few long pushes take nearly every tile several steps.
    let is_narrow = metric == Metric::MultiTile && length >= 5 * width;
    // Even when shuffled, a tile is nearer to some home the more copies it has.
    let (needed, by_chance) = (layout.needed().count(), layout.unmet_by_chance());
    let copies = (needed - by_chance).max(1);
    let steps = if is_narrow { ((length / 4).min(50 / width) / copies.isqrt()).max(3) } else { 3 };
    // A few colours have a small distance too, however well they are mixed.
    let is_unmixed = || layout.unmet().count() < by_chance * 19 / 20 + 12;
    // A few named tiles have a small distance in all, however far each may be.
    layout.distance() < steps * needed && (is_narrow || is_unmixed())
}

/// The part of the work on a puzzle that all efforts share.
pub(crate) struct Planner<'a> {
    puzzle: &'a Puzzle,
    layout: Layout,
}

impl<'a> Planner<'a> {
    /// The puzzle must be solvable, and its goal not magic.
    pub fn new(puzzle: &'a Puzzle) -> Planner<'a> {
        let mut layout = convert::layout_of(puzzle);
        layout.is_near_goal = shows_a_scramble(&layout, puzzle.metric());
        Planner { puzzle, layout }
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
        let threads =
            watch.threads().min((width / CHUNK).max(1 + usize::from(self.suits_annealing())));
        let pool =
            (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build().ok());
        // Memory is measured only now, since the threads take some too.
        let (width, metric) = (width.min(self.widths().1).max(1), self.puzzle.metric());
        let effort = Effort { width, metric, threads: 1, watch, end };
        match pool.flatten() {
            // From outside the pool, each depth of a beam would wait for threads to wake.
            Some(pool) => pool.install(|| self.shortest(Effort { threads, ..effort })),
            None => self.shortest(effort),
        }
    }

    /// By the methods that suit the board.
    fn shortest(&self, effort: Effort<'_>) -> Outcome {
        if !self.suits_annealing() {
            return self.solved_twice(effort);
        }
        // The likelier winner goes first, in case time is short.
        if self.layout.size.cells() <= BEAM_FIRST_CELLS {
            let beamed = self.solved_twice(effort.with_share(0.9));
            // Numbered tiles no longer show a scramble that takes a beam so many moves.
            let is_lost = |moves: &Vec<Move>| 5 * moves.len() > 4 * self.layout.size.cells();
            if !self.layout.has_equal_tiles && beamed.as_ref().is_ok_and(is_lost) {
                return beamed;
            }
            let annealed = self.annealed(length(&beamed), effort);
            return shorter(beamed, annealed.and_then(|it| self.mended(it.0, effort)));
        }
        match self.annealed(usize::MAX, effort)? {
            (annealed, true) => self.mended(annealed, effort),
            (annealed, false) => {
                shorter(self.mended(annealed, effort.with_share(0.3)), self.solved_twice(effort))
            }
        }
    }

    /// By the stages, and on a small board by them from the goal too.
    fn solved_twice(&self, effort: Effort<'_>) -> Outcome {
        let Effort { width, threads, .. } = effort;
        let first = |effort| self.solved(self.layout.clone(), effort);
        // Beams from opposite ends err in different places. Where one often makes no error at all,
        // that gains more than twice the width.
        let is_two_way = self.layout.size.cells() <= TWO_WAY_CELLS && width >= CHUNK;
        let Some(goal) = self.puzzle.goal().board().filter(|_| is_two_way) else {
            return first(effort);
        };
        let half = Effort { width: width.div_ceil(2), ..effort };
        let early = if threads > 1 { half } else { half.with_share(0.6) };
        let (one, other) = effort.join(|| first(early), || self.solved_from(&goal, half));
        shorter(one, other)
    }

    /// Whether the board is near its goal, and of a kind that the weights misjudge there.
    fn suits_annealing(&self) -> bool {
        let layout = &self.layout;
        layout.is_near_goal
            && (layout.has_equal_tiles || self.puzzle.metric() == Metric::MultiTile)
            && (layout.size.cells() > SMALL_CELLS || layout.has_scattered_fillers())
    }

    /// Also says whether it seems to have recovered the scramble. It has `known` moves to beat.
    fn annealed(&self, known: usize, effort: Effort<'_>) -> Result<(Layout, bool), Stop> {
        let (mut layout, [added, most]) = (self.layout.clone(), ANNEALED_CELLS);
        let work = ANNEALING_WORK * (added + layout.unmet().count()).min(most) as u64;
        let is_recovered =
            anneal::anneal(&mut layout, self.scaled(work, effort), known, effort.with_share(0.95))?;
        Ok((layout, is_recovered))
    }

    /// Solves what annealing has left.
    fn mended(&self, mut layout: Layout, effort: Effort<'_>) -> Outcome {
        if layout.is_solved() {
            return Ok(convert::moves_of(layout, self.puzzle));
        }
        layout.match_equal_tiles();
        self.solved(layout, Effort { width: effort.width.div_ceil(8), ..effort })
    }

    fn solved_from(&self, goal: &Board, effort: Effort<'_>) -> Outcome {
        let back = Puzzle::new(goal.clone(), self.puzzle.start().clone());
        let back = back.expect("both boards have the same tiles").with_metric(effort.metric);
        let planner = Planner::new(&back);
        Ok(Move::undoing(&planner.solved(planner.layout.clone(), effort)?))
    }

    fn solved(&self, mut layout: Layout, effort: Effort<'_>) -> Outcome {
        let Effort { width, metric, watch, .. } = effort;
        let cells = layout.size.cells();
        if layout.has_scattered_fillers() && !layout.is_solved() {
            layout.close_open_cells();
        }
        if is_long(layout.region.extent) && !layout.is_like_trained_scrambles() {
            convoy::sort(&mut layout, 0, || watch.check())?;
        }
        let [settling, finishing] = self.expected_moves(&layout);
        let may_finish =
            layout.region.extent[1] > 3 || metric == Metric::MultiTile || width >= NARROWEST_FINISH;
        if settling > 0 {
            let work = (settling / SETTLING_NARROWER) as f64;
            let share = if may_finish { (work / (work + finishing as f64)).max(0.5) } else { 1.0 };
            let width = (width / SETTLING_NARROWER).max(2);
            let mut pacer = Pacer::new(Effort { width, ..effort.with_share(share) }, settling);
            settle::settle(&mut layout, metric, SETTLED * cells, &mut pacer)?;
        }
        // The weights are of no use on a board that could not be settled.
        if settling == 0 || may_finish && layout.distance() < 3 * SETTLED * cells {
            finish::finish(&mut layout, metric, &mut Pacer::new(effort, finishing))?;
        }
        self.carry(layout, || watch.check())
    }
}
