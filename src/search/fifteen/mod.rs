//! The search for numbered 4x4 boards, which chooses the end to start from.
//!
//! The choice changes only the cost, never the answer. Each pass costs many times the one
//! before, so repeating a small pass from the other end is a cheap trial of what suits this board.

mod children;
mod columns;
mod cutoff;
mod expand;
mod frontier;
mod lookup;
mod view;

use self::columns::Node;
use self::frontier::{Common, FifteenFrontier};
use self::view::View;
use super::passes::{Pass, Passes};
use super::{Outcome, Search, Stop, Watch};
use crate::heuristic::SplitBound;
use crate::puzzle::{Board, Move};
use crate::sys::InstructionSet;
use crate::table::automaton::Automaton;

/// A pass of this many nodes calls for the first trial, and one so many times larger for the next.
const FIRST_TRIAL_NODES: u64 = 3_000;
const GROWTH_BETWEEN_TRIALS: u64 = 25;
/// A trial repeats the pass before the last if that had this many nodes.
const TELLING_NODES: u64 = 200;

/// All that a course is made from.
struct Setting<'a> {
    /// The start, then the goal.
    ends: [Board; 2],
    bound: SplitBound<'a>,
    instruction_set: InstructionSet,
    automaton: Automaton<'a>,
}

/// A search from one end of the puzzle to the other.
struct Course<'a> {
    passes: Passes<FifteenFrontier<'a>>,
    is_backward: bool,
}

pub(crate) struct FifteenSearch<'a> {
    setting: Setting<'a>,
    estimate: u32,
    course: Course<'a>,
    /// The course that lost the last trial.
    rival: Option<Course<'a>>,
    next_trial_nodes: u64,
}

impl<'a> Course<'a> {
    fn new(setting: &Setting<'a>, is_backward: bool) -> Result<Self, Stop> {
        let &Setting { ref ends, ref bound, instruction_set, automaton } = setting;
        let (from, to) = (usize::from(is_backward), usize::from(!is_backward));
        let views = std::array::from_fn(|view| View::new(bound.views[to][view], &ends[to]));
        let common = Common { instruction_set, shapes: bound.shapes, automaton };
        let frontier = FifteenFrontier::new(common, &ends[to], views);
        Ok(Course { passes: Passes::new(frontier, &ends[from], &ends[to])?, is_backward })
    }

    fn moves_to(&mut self, solved: Node, length: u32, watch: &Watch) -> Result<Vec<Move>, Stop> {
        let moves = self.passes.moves_to(solved, length, watch)?;
        Ok(if self.is_backward {
            moves.into_iter().rev().map(Move::reversed).collect()
        } else {
            moves
        })
    }
}

impl<'a> FifteenSearch<'a> {
    /// `ends` are the start and the goal, which must differ.
    pub fn new(
        ends: [Board; 2],
        bound: SplitBound<'a>,
        automaton: Automaton<'a>,
        instruction_set: InstructionSet,
    ) -> Result<Self, Stop> {
        let setting = Setting { ends, bound, instruction_set, automaton };
        let course = Course::new(&setting, false)?;
        Ok(FifteenSearch {
            setting,
            estimate: course.passes.estimate(),
            course,
            rival: None,
            next_trial_nodes: FIRST_TRIAL_NODES,
        })
    }

    /// Repeats a finished pass from the other end, and keeps the end with the smaller tree.
    fn hold_trial(&mut self, last: Pass, watch: &Watch) -> Result<(), Stop> {
        self.next_trial_nodes = GROWTH_BETWEEN_TRIALS * last.nodes;
        let before_last = self.course.passes.before_last;
        let to_beat = before_last.filter(|pass| pass.nodes >= TELLING_NODES).unwrap_or(last);
        let mut rival = match self.rival.take() {
            Some(rival) => rival,
            None => Course::new(&self.setting, !self.course.is_backward)?,
        };
        // The trial is small beside the pass to come, so no limit stops it.
        watch
            .without_limits(|watch| rival.passes.search_tree(to_beat.length, to_beat.nodes, watch));
        if rival.passes.last.is_some_and(|pass| pass.nodes < to_beat.nodes) {
            std::mem::swap(&mut self.course, &mut rival);
        }
        self.rival = Some(rival);
        Ok(())
    }
}

impl Search for FifteenSearch<'_> {
    fn estimate(&self) -> u32 {
        self.estimate
    }

    fn pass(&mut self, length: u32, watch: &Watch) -> Result<Outcome, Stop> {
        let mut outcome = self.course.passes.try_leads(length, watch);
        if let Outcome::Exhausted = outcome {
            if let Some(last) = self.course.passes.last
                && last.nodes >= self.next_trial_nodes
            {
                self.hold_trial(last, watch)?;
            }
            outcome = self.course.passes.search_tree(length, u64::MAX, watch);
        }
        outcome.try_map(|solved| self.course.moves_to(solved, length, watch))
    }
}
