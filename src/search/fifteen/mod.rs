//! The search for numbered 4x4 boards, which chooses the end to start from.
//!
//! The choice changes only the cost, never the answer. Each pass costs many times the one
//! before, so repeating a small pass in another way is a cheap trial of what suits this board.

mod children;
mod columns;
mod cutoff;
mod expand;
mod frontier;
mod lookup;
mod view;

use self::columns::fields_for;
use self::frontier::{Common, FifteenFrontier};
use self::view::View;
use super::passes::{Pass, Passes, Phases};
use super::{Outcome, Search, Stop, Watch};
use crate::heuristic::SplitBound;
use crate::puzzle::{Board, Move};
use crate::sys::InstructionSet;
use crate::table::automaton::Automaton;

/// A pass of this many nodes calls for the first trial, and one so many times larger for the next.
const FIRST_TRIAL_NODES: u64 = 50;
const GROWTH_BETWEEN_TRIALS: u64 = 25;
/// A trial repeats the pass before the last if that had this many nodes.
const TELLING_NODES: u64 = 200;

/// Hears the nodes of each pass that found nothing, and may answer with a bound to take over.
pub(crate) type Upgrade<'a> = Box<dyn FnMut(u64) -> Result<Option<SplitBound<'a>>, Stop> + 'a>;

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
    passes: Box<dyn Phases + 'a>,
    is_backward: bool,
}

pub(crate) struct FifteenSearch<'a> {
    setting: Setting<'a>,
    upgrade: Upgrade<'a>,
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
        let views: Vec<_> =
            bound.views[to].iter().map(|&view| View::new(view, &ends[to])).collect();
        let (common, ends) =
            (Common { instruction_set, shapes: bound.shapes, automaton }, [ends[from], ends[to]]);
        let passes = match views.len() {
            2 => passes::<{ fields_for(2) }>(common, views, ends),
            6 => passes::<{ fields_for(6) }>(common, views, ends),
            _ => unreachable!("the halves have two views, and the hook adds four"),
        };
        Ok(Course { passes: passes?, is_backward })
    }

    /// Repeats a pass that is known to fail, for at most `quota` nodes. It is small beside the pass
    /// to come, so no limit stops it.
    fn repeat(&mut self, length: u32, quota: u64, watch: &Watch) -> Result<(), Stop> {
        watch.without_limits(|watch| self.passes.search_tree(length, quota, watch)).map(drop)
    }
}

fn passes<'a, const FIELDS: usize>(
    common: Common<'a>,
    views: Vec<View<'a>>,
    [start, goal]: [Board; 2],
) -> Result<Box<dyn Phases + 'a>, Stop> {
    Ok(Box::new(Passes::new(FifteenFrontier::<FIELDS>::new(common, &goal, views), &start, &goal)?))
}

impl<'a> FifteenSearch<'a> {
    /// `ends` are the start and the goal, which must differ.
    pub fn new(
        ends: [Board; 2],
        bound: SplitBound<'a>,
        upgrade: Upgrade<'a>,
        automaton: Automaton<'a>,
        instruction_set: InstructionSet,
    ) -> Result<Self, Stop> {
        let setting = Setting { ends, bound, instruction_set, automaton };
        let course = Course::new(&setting, false)?;
        Ok(FifteenSearch {
            setting,
            upgrade,
            estimate: course.passes.estimate(),
            course,
            rival: None,
            next_trial_nodes: FIRST_TRIAL_NODES,
        })
    }

    /// Between two passes, takes a stronger bound or the other end if that promises a smaller tree.
    fn review_course(&mut self, watch: &Watch) -> Result<(), Stop> {
        if let Some(last) = self.course.passes.last()
            && let Some(bound) = (self.upgrade)(last.nodes)?
        {
            self.setting.bound = bound;
            self.course = Course::new(&self.setting, self.course.is_backward)?;
            (self.rival, self.next_trial_nodes) = (None, FIRST_TRIAL_NODES);
            self.course.repeat(last.length, u64::MAX, watch)?;
        }
        match self.course.passes.last() {
            Some(last) if last.nodes >= self.next_trial_nodes => self.hold_trial(last, watch),
            _ => Ok(()),
        }
    }

    /// Repeats a finished pass from the other end, and keeps the end with the smaller tree.
    fn hold_trial(&mut self, last: Pass, watch: &Watch) -> Result<(), Stop> {
        self.next_trial_nodes = GROWTH_BETWEEN_TRIALS * last.nodes;
        let before_last = self.course.passes.before_last();
        let to_beat = before_last.filter(|pass| pass.nodes >= TELLING_NODES).unwrap_or(last);
        let mut rival = match self.rival.take() {
            Some(rival) => rival,
            None => Course::new(&self.setting, !self.course.is_backward)?,
        };
        rival.repeat(to_beat.length, to_beat.nodes, watch)?;
        if rival.passes.last().is_some_and(|pass| pass.nodes < to_beat.nodes) {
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
        let mut outcome = self.course.passes.try_leads(length, watch)?;
        if let Outcome::Exhausted = outcome {
            self.review_course(watch)?;
            outcome = self.course.passes.search_tree(length, u64::MAX, watch)?;
        }
        Ok(match outcome {
            Outcome::Found(moves) if self.course.is_backward => {
                Outcome::Found(moves.into_iter().rev().map(Move::reversed).collect())
            }
            outcome => outcome,
        })
    }
}
