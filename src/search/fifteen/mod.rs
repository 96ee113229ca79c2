//! The search for numbered 4x4 boards: which end to start from, and which views to consult.
//!
//! Both choices change only the cost, never the answer. Each pass costs about six times the one
//! before, so repeating a small pass in another way is a cheap trial of what suits this board.

mod audit;
mod columns;
mod expand;
mod kernel;
mod view;

pub(crate) use kernel::Common;
pub(crate) use view::ViewTables;

use self::audit::Audit;
use self::columns::{MAX_VIEWS, Node};
use self::kernel::Fifteen;
use self::view::View;
use super::passes::{Pass, Passes};
use super::{Search, Stop, Watch};
use crate::puzzle::{Board, Move};
use crate::table::TableError;

pub(crate) trait FifteenTables<'a> {
    fn common(&self) -> Result<Common<'a>, Stop>;
    /// The views for a goal with its blank on `blank`, the generally best first. Those for hard
    /// boards may cost more to open.
    fn views(&self, blank: usize, is_hard: bool) -> Result<Vec<ViewTables<'a>>, TableError>;
}

/// Views that a board starts with. More would cost an easy board more than they save.
const FIRST_VIEWS: usize = 2;

/// What to try once a pass has taken so many nodes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trial {
    /// The other end.
    Direction,
    /// Both ends, each with the views that an audit favours.
    Views,
    /// The same, with the tables for hard boards.
    Hard,
    /// The same, with a larger audit.
    VeryHard,
}

impl Trial {
    fn due_after(nodes: u64) -> Option<Trial> {
        let thresholds = [
            (400_000, Trial::VeryHard),
            (30_000, Trial::Hard),
            (8_000, Trial::Views),
            (150, Trial::Direction),
        ];
        thresholds.into_iter().find(|&(least, _)| nodes >= least).map(|(_, trial)| trial)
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
    last_trial: Option<Trial>,
}

impl<'a> Course<'a> {
    fn new(
        tables: &impl FifteenTables<'a>,
        ends: &[Board; 2],
        is_backward: bool,
        trial: Trial,
    ) -> Result<Self, Stop> {
        let (from, to) = (&ends[usize::from(is_backward)], &ends[usize::from(!is_backward)]);
        let most_views = if trial == Trial::Direction { FIRST_VIEWS } else { MAX_VIEWS };
        let views = tables.views(to.blank(), trial >= Trial::Hard)?.into_iter().take(most_views);
        let kernel =
            Fifteen::new(tables.common()?, to, views.map(|view| View::new(view, to)).collect());
        Ok(Course { passes: Passes::new(kernel, from, to)?, is_backward })
    }

    /// Audits ever longer passes, all of which are known to fail, until the sample is large enough.
    fn choose_views(&mut self, last: Pass, watch: &Watch) -> Result<(), Stop> {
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
        let course = Course::new(&tables, &ends, false, Trial::Direction)?;
        Ok(FifteenSearch {
            tables,
            ends,
            estimate: course.passes.estimate(),
            course,
            last_trial: None,
        })
    }

    /// Repeats a finished pass from both ends, and keeps the end with the smaller tree.
    fn hold(&mut self, trial: Trial, last: Pass, watch: &Watch) -> Result<(), Stop> {
        let course = |is_backward| Course::new(&self.tables, &self.ends, is_backward, trial);
        let (mut rival, mut to_beat) = (course(!self.course.is_backward)?, last);
        if trial > Trial::Direction {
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
            let due = Trial::due_after(last.nodes);
            if let Some(trial) = due.filter(|_| due > self.last_trial) {
                self.last_trial = due;
                self.hold(trial, last, watch)?;
            }
        }
        if solved.is_none() {
            solved = self.course.passes.search_whole_tree(length, u64::MAX, watch)?;
        }
        solved.map(|node| self.course.moves_to(node, length, watch)).transpose()
    }
}
