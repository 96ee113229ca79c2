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
pub(crate) use view::ViewTables;

use self::audit::{Audit, FEWEST_VIEWS};
use self::columns::{MAX_VIEWS, Node};
use self::kernel::Fifteen;
use self::view::View;
use super::passes::{Pass, Passes};
use super::{Search, Stop, Watch};
use crate::puzzle::{Board, Move};
use crate::table::TableError;

pub(crate) trait FifteenTables<'a> {
    fn common(&self) -> Result<Common<'a>, Stop>;
    /// The views for a goal with its blank on `blank`, the generally best first.
    fn views(&self, blank: usize, need: Need) -> Result<Vec<ViewTables<'a>>, TableError>;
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

impl Need {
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
}

pub(crate) struct FifteenSearch<'a, T> {
    tables: T,
    /// The start, then the goal.
    ends: [Board; 2],
    estimate: u32,
    course: Course<'a>,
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
        let views = tables.views(to.blank(), need)?.into_iter().take(MAX_VIEWS);
        let kernel =
            Fifteen::new(tables.common()?, to, views.map(|view| View::new(view, to)).collect());
        Ok(Course { passes: Passes::new(kernel, from, to)?, is_backward })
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
        let Passes { kernel, root, last, .. } = &mut self.passes;
        kernel.keep_best_views(root);
        *last = None;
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
        let course = Course::new(&tables, &ends, false, Need::Little)?;
        Ok(FifteenSearch {
            tables,
            ends,
            estimate: course.passes.estimate(),
            course,
            next_trial_nodes: FIRST_TRIAL_NODES,
            need: Need::Little,
        })
    }

    /// Repeats a finished pass from both ends, and keeps the end with the smaller tree.
    fn hold_trial(&mut self, last: Pass, watch: &Watch) -> Result<(), Stop> {
        let course = |is_backward| Course::new(&self.tables, &self.ends, is_backward, self.need);
        let (mut rival, mut to_beat) = (course(!self.course.is_backward)?, last);
        if self.need > Need::Little {
            self.course = course(self.course.is_backward)?;
            self.course.choose_views(last, watch)?;
            rival.choose_views(last, watch)?;
            self.course.passes.search_whole_tree(last.length - 2, u64::MAX, watch)?;
            to_beat = self.course.passes.last.unwrap_or(last);
        }
        rival.passes.search_whole_tree(to_beat.length, to_beat.nodes, watch)?;
        if rival.passes.last.is_some() {
            self.course = rival;
        }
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
            solved = self.course.passes.search_whole_tree(length, u64::MAX, watch)?;
        }
        solved.map(|node| self.course.moves_to(node, length, watch)).transpose()
    }
}
