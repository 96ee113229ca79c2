//! The search for numbered 4x4 boards: which end to start from, and which tables to consult.
//!
//! Both choices change only the cost, never the answer. Each pass costs many times the one
//! before, so repeating a small pass in another way is a cheap trial of what suits this board.

mod children;
mod columns;
mod cutoff;
mod expand;
mod frontier;
mod lookup;
mod view;

pub(crate) use frontier::Common;

use self::columns::Node;
use self::frontier::FifteenFrontier;
use self::view::View;
use super::passes::{Pass, Passes};
use super::{Search, Stop, Watch};
use crate::puzzle::{Board, Move, Size};
use crate::table::TableError;
use crate::table::catalog::{Split, SplitView};

pub(crate) trait FifteenTables<'a> {
    fn common(&self) -> Result<Common<'a>, Stop>;
    /// The best split for a puzzle with these `ends`. The large set's page faults pay only if it is hard.
    fn split(&self, ends: &[Board; 2], is_hard: bool) -> Split;
    fn payloads(&self, view: SplitView) -> Result<[&'a [u8]; 2], TableError>;
}

/// A puzzle is hard if its tiles are this many steps from home, or once a pass takes this many nodes.
const HARD_STEPS: usize = 48;
const HARD_PASS_NODES: u64 = 5_000;

/// A pass of this many nodes calls for the first trial, and one so many times larger for the next.
const FIRST_TRIAL_NODES: u64 = 50;
const GROWTH_BETWEEN_TRIALS: u64 = 25;
/// A trial repeats the pass before the last if that had this many nodes.
const TELLING_NODES: u64 = 200;

/// The Manhattan distance, without the table that pays only for many boards.
fn steps_home(start: &Board, goal: &Board) -> usize {
    let homes = start.destinations(goal).into_iter().take(16).enumerate();
    let tiles = homes.filter(|&(cell, _)| cell != start.blank());
    tiles.map(|(cell, home)| Size::FIFTEEN.steps_between(cell, home.into())).sum()
}

/// A search from one end of the puzzle to the other.
struct Course<'a> {
    passes: Passes<FifteenFrontier<'a>>,
    is_backward: bool,
}

pub(crate) struct FifteenSearch<'a, T> {
    tables: T,
    /// The start, then the goal.
    ends: [Board; 2],
    estimate: u32,
    is_hard: bool,
    split: Split,
    course: Course<'a>,
    /// The course that lost the last trial.
    rival: Option<Course<'a>>,
    next_trial_nodes: u64,
}

impl<'a> Course<'a> {
    fn new(
        tables: &impl FifteenTables<'a>,
        split: Split,
        ends: &[Board; 2],
        is_backward: bool,
    ) -> Result<Self, Stop> {
        let (from, to) = (&ends[usize::from(is_backward)], &ends[usize::from(!is_backward)]);
        let open = |view| tables.payloads(view).map(|payloads| View::new(view, payloads, to));
        let [rows, columns] = split.views(to.blank()).map(open);
        let kernel = FifteenFrontier::new(tables.common()?, to, [rows?, columns?]);
        Ok(Course { passes: Passes::new(kernel, from, to)?, is_backward })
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
        let (ends, is_hard) = ([*start, *goal], steps_home(start, goal) >= HARD_STEPS);
        let split = tables.split(&ends, is_hard);
        let course = Course::new(&tables, split, &ends, false)?;
        Ok(FifteenSearch {
            tables,
            ends,
            estimate: course.passes.estimate(),
            is_hard,
            split,
            course,
            rival: None,
            next_trial_nodes: FIRST_TRIAL_NODES,
        })
    }

    /// Turns to better tables if there are any, and then repeats the `last` pass with them.
    fn harden(&mut self, last: Pass, watch: &Watch) -> Result<(), Stop> {
        self.is_hard = true;
        let split = self.tables.split(&self.ends, true);
        if split != self.split {
            self.course = Course::new(&self.tables, split, &self.ends, self.course.is_backward)?;
            (self.split, self.rival, self.next_trial_nodes) = (split, None, FIRST_TRIAL_NODES);
            self.course.passes.search_whole_tree(last.length, u64::MAX, watch)?;
        }
        Ok(())
    }

    /// Repeats a finished pass from the other end, and keeps the end with the smaller tree.
    fn hold_trial(&mut self, last: Pass, watch: &Watch) -> Result<(), Stop> {
        self.next_trial_nodes = GROWTH_BETWEEN_TRIALS * last.nodes;
        let to_beat = self
            .course
            .passes
            .before_last
            .filter(|pass| pass.nodes >= TELLING_NODES)
            .unwrap_or(last);
        let mut rival = match self.rival.take() {
            Some(rival) => rival,
            None => Course::new(&self.tables, self.split, &self.ends, !self.course.is_backward)?,
        };
        // Its last pass may have been this one.
        rival.passes.last = None;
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
        if solved.is_none() {
            let last_of =
                |course: &Course, nodes| course.passes.last.filter(|last| last.nodes >= nodes);
            if let Some(last) = last_of(&self.course, HARD_PASS_NODES).filter(|_| !self.is_hard) {
                self.harden(last, watch)?;
            }
            if let Some(last) = last_of(&self.course, self.next_trial_nodes) {
                self.hold_trial(last, watch)?;
            }
            solved = self.course.passes.search_whole_tree(length, u64::MAX, watch)?;
        }
        solved.map(|node| self.course.moves_to(node, length, watch)).transpose()
    }
}
