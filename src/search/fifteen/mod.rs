//! The search for numbered 4x4 boards: which end to start from, and which views to consult.
//!
//! Both choices change only the cost, never the answer. Each pass costs many times the one
//! before, so repeating a small pass in another way is a cheap trial of what suits this board.

mod audit;
mod children;
mod columns;
mod consult;
mod expand;
mod kernel;
mod room;
mod view;

pub(crate) use kernel::Common;

use self::audit::{Audit, FEWEST_VIEWS};
use self::columns::{MAX_VIEWS, Node};
use self::kernel::Fifteen;
use self::view::View;
use super::passes::{Pass, Passes};
use super::{Search, Stop, Watch};
use crate::heuristic::{Formula, Manhattan};
use crate::puzzle::{Board, Move};
use crate::table::TableError;
use crate::table::catalog::SplitView;

pub(crate) trait FifteenTables<'a> {
    fn common(&self) -> Result<Common<'a>, Stop>;
    /// The views for a goal with its blank on `blank`, the generally best first.
    fn views(&self, blank: usize, need: Need) -> Vec<SplitView>;
    fn payloads(&self, view: SplitView) -> Result<[&'a [u8]; 2], TableError>;
}

/// What a board has shown that it needs of the large set. Each step costs more page faults.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Need {
    Little,
    /// The best tables of the first shape.
    Finer,
    OtherShapes,
}

/// A pass of this many nodes calls for the first trial, and one so many times larger for the next.
const FIRST_TRIAL_NODES: u64 = 50;
const GROWTH_BETWEEN_TRIALS: u64 = 25;
/// A trial repeats the pass before the last if that had this many nodes.
const TELLING_NODES: u64 = 200;

impl Need {
    /// Boards whose tiles are this far from home are seldom easy.
    fn at_first([start, goal]: &[Board; 2]) -> Need {
        const FAR: u32 = 48;
        if Manhattan::new(goal).estimate(start) >= FAR { Need::Finer } else { Need::Little }
    }

    /// `missed` is how far the bound has risen above the start's estimate.
    fn after(last: Pass, missed: u32) -> Need {
        match (last.nodes, missed) {
            // Other shapes seldom repay their page faults where the first one's estimate was good.
            (2_000.., 12..) | (100_000.., _) => Need::OtherShapes,
            (2_000.., _) => Need::Finer,
            _ => Need::Little,
        }
    }
}

/// A search from one end of the puzzle to the other.
struct Course<'a> {
    passes: Passes<Fifteen<'a>>,
    is_backward: bool,
    /// The views that it had to choose from.
    offered: Vec<SplitView>,
}

pub(crate) struct FifteenSearch<'a, T> {
    tables: T,
    /// The start, then the goal.
    ends: [Board; 2],
    estimate: u32,
    course: Course<'a>,
    /// The course that lost the last trial.
    rival: Option<Course<'a>>,
    before_last: Option<Pass>,
    next_trial_nodes: u64,
    need: Need,
}

impl<'a> Course<'a> {
    fn new(
        tables: &impl FifteenTables<'a>,
        ends: &[Board; 2],
        is_backward: bool,
        need: Need,
    ) -> Result<Self, Stop> {
        let (from, to) = (&ends[usize::from(is_backward)], &ends[usize::from(!is_backward)]);
        let offered = tables.views(to.blank(), need);
        let open = |&split: &SplitView| Ok(View::new(split, tables.payloads(split)?, to));
        let views = offered.iter().take(MAX_VIEWS).map(open).collect::<Result<_, TableError>>()?;
        let kernel = Fifteen::new(tables.common()?, to, views);
        Ok(Course { passes: Passes::new(kernel, from, to)?, is_backward, offered })
    }

    /// Audits ever longer passes, all of which are known to fail, until the sample is large enough.
    fn choose_views(&mut self, last: Pass, watch: &Watch) -> Result<(), Stop> {
        if self.passes.kernel.views().len() <= FEWEST_VIEWS {
            return Ok(());
        }
        let (sample, began) = ((last.nodes / 20).min(10_000), watch.nodes());
        self.passes.kernel.audit = Some(Audit::default());
        for length in (self.passes.estimate()..=last.length).step_by(2) {
            self.passes.search_whole_tree(length, sample, watch)?;
            if watch.nodes() - began >= sample {
                break;
            }
        }
        self.passes.kernel.keep_best_views(&mut self.passes.root);
        self.passes.forget();
        Ok(())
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

impl<'a, T: FifteenTables<'a>> FifteenSearch<'a, T> {
    pub fn new(start: &Board, goal: &Board, tables: T) -> Result<Self, Stop> {
        let ends = [*start, *goal];
        let need = Need::at_first(&ends);
        let course = Course::new(&tables, &ends, false, need)?;
        Ok(FifteenSearch {
            tables,
            ends,
            estimate: course.passes.estimate(),
            course,
            rival: None,
            before_last: None,
            next_trial_nodes: FIRST_TRIAL_NODES,
            need,
        })
    }

    fn open(&self, is_backward: bool, last: Pass, watch: &Watch) -> Result<Course<'a>, Stop> {
        let mut course = Course::new(&self.tables, &self.ends, is_backward, self.need)?;
        course.choose_views(last, watch)?;
        Ok(course)
    }

    /// Takes other views if there are any to choose, and returns a finished pass that has them.
    fn renew_views(&mut self, last: Pass, watch: &Watch) -> Result<Pass, Stop> {
        let Course { is_backward, ref offered, .. } = self.course;
        let blank = self.ends[usize::from(!is_backward)].blank();
        let is_telling = |pass: &Pass| pass.nodes >= TELLING_NODES;
        if offered.len() <= FEWEST_VIEWS
            && (self.need == Need::Little || *offered == self.tables.views(blank, self.need))
        {
            return Ok(self.before_last.filter(is_telling).unwrap_or(last));
        }
        (self.course, self.rival) = (self.open(is_backward, last, watch)?, None);
        let passes = &mut self.course.passes;
        passes.search_whole_tree(last.length - 2, u64::MAX, watch)?;
        if passes.last.filter(is_telling).is_none() {
            passes.search_whole_tree(last.length, u64::MAX, watch)?;
        }
        Ok(passes.last.unwrap_or(last))
    }

    /// Repeats a finished pass from the other end, and keeps the end with the smaller tree.
    fn hold_trial(&mut self, last: Pass, watch: &Watch) -> Result<(), Stop> {
        let to_beat = self.renew_views(last, watch)?;
        let mut rival = match self.rival.take() {
            Some(rival) => rival,
            None => self.open(!self.course.is_backward, last, watch)?,
        };
        rival.passes.forget();
        rival.passes.search_whole_tree(to_beat.length, to_beat.nodes, watch)?;
        if rival.passes.last.is_some() {
            std::mem::swap(&mut self.course, &mut rival);
        }
        self.rival = Some(rival);
        Ok(())
    }
}

impl<'a, T: FifteenTables<'a>> Search for FifteenSearch<'a, T> {
    fn estimate(&self) -> u32 {
        self.estimate
    }

    fn pass(&mut self, length: u32, watch: &Watch) -> Result<Option<Vec<Move>>, Stop> {
        let mut solved = self.course.passes.try_leads(length, watch)?;
        if let Some(last) = self.course.passes.last.filter(|_| solved.is_none()) {
            let need = Need::after(last, length.saturating_sub(self.estimate)).max(self.need);
            if last.nodes >= self.next_trial_nodes || need > self.need {
                (self.next_trial_nodes, self.need) = (GROWTH_BETWEEN_TRIALS * last.nodes, need);
                self.hold_trial(last, watch)?;
            }
        }
        if solved.is_none() {
            self.before_last = self.course.passes.last;
            solved = self.course.passes.search_whole_tree(length, u64::MAX, watch)?;
        }
        solved.map(|node| self.course.moves_to(node, length, watch)).transpose()
    }
}
