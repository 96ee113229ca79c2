//! The search for numbered 4x4 boards: which end to start from, and which views to consult.

mod columns;
mod expand;
mod kernel;
mod view;

pub(crate) use kernel::Common;
pub(crate) use view::ViewTables;

use self::kernel::Fifteen;
use self::view::View;
use super::passes::{Passes, knob};
use super::{Search, Stop, Watch};
use crate::puzzle::{Board, Move};
use crate::table::TableError;

pub(crate) trait FifteenTables<'a> {
    fn common(&self) -> Result<Common<'a>, Stop>;
    /// The views for a goal with its blank on `blank`.
    fn views(&self, blank: usize) -> Result<Vec<ViewTables<'a>>, TableError>;
    /// Views that are stronger but cost more to open, if any are built.
    fn stronger_views(&self, blank: usize) -> Result<Vec<ViewTables<'a>>, TableError>;
}

pub(crate) struct FifteenSearch<'a> {
    passes: Passes<Fifteen<'a>>,
    is_backward: bool,
}

impl<'a> FifteenSearch<'a> {
    pub fn new(start: &Board, goal: &Board, tables: impl FifteenTables<'a>) -> Result<Self, Stop> {
        let is_backward = knob!("DIR", 0) == 1;
        let (start, goal) = if is_backward { (goal, start) } else { (start, goal) };
        let mut all = tables.views(goal.blank())?;
        if knob!("LARGE", 0) == 1 {
            all.extend(tables.stronger_views(goal.blank())?);
        }
        let order = knob!("VIEWS", 12345).to_string();
        let views = order
            .bytes()
            .filter_map(|d| all.get((d - b'1') as usize))
            .map(|&tables| View::new(tables, goal))
            .collect();
        Ok(FifteenSearch {
            passes: Passes::new(Fifteen::new(tables.common()?, goal, views), start, goal)?,
            is_backward,
        })
    }
}

impl Search for FifteenSearch<'_> {
    fn estimate(&self) -> u32 {
        self.passes.estimate()
    }

    fn pass(&mut self, length: u32, watch: &Watch) -> Result<Option<Vec<Move>>, Stop> {
        let undo = |moves: Vec<Move>| moves.into_iter().rev().map(Move::reversed).collect();
        Ok(self
            .passes
            .pass(length, watch)?
            .map(|moves| if self.is_backward { undo(moves) } else { moves }))
    }
}
