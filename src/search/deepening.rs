//! The driver: a pass for each length that a solution can have, shortest first.

use super::{Search, Stop, Watch};
use crate::puzzle::Move;

/// How far the bound has risen for one puzzle.
pub(crate) struct Deepening<L> {
    /// Those that were not begun.
    lengths: L,
    unfinished: Option<u32>,
}

impl<L: Iterator<Item = u32>> Deepening<L> {
    /// `lengths` must rise. Running out of them means that a table is wrong.
    pub fn new(lengths: L) -> Self {
        Deepening { lengths, unfinished: None }
    }

    /// Runs to the first solution, or to a limit of `watch`. After a limit it can run again: the
    /// same search goes on from its pause, and another one starts at the length that was reached.
    pub fn run(&mut self, search: &mut dyn Search, watch: &Watch) -> Result<Vec<Move>, Stop> {
        let estimate = search.estimate();
        loop {
            let length = match self.unfinished.filter(|&length| length >= estimate) {
                Some(length) => length,
                None => {
                    let next = self.lengths.find(|&length| length >= estimate);
                    next.inspect(|&length| watch.begin_iteration(length))
                        .ok_or(Stop::Inconsistent)?
                }
            };
            self.unfinished = Some(length);
            watch.check()?;
            if let Some(moves) = search.pass(length, watch)?.finished()? {
                return Ok(moves);
            }
            self.unfinished = None;
        }
    }
}
