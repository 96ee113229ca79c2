//! The searches. Iterative deepening is written once, over any [`Search`].
//!
//! `passes` runs one bounded depth-first pass on all cores. Beneath it a kernel expands batches of
//! nodes: `fifteen` for numbered 4x4 boards, and `general` for every other size, metric and bound.

mod any_of;
mod fifteen;
mod general;
mod in_memory;
mod leads;
mod mirror;
mod passes;
mod pool;
mod watch;

pub(crate) use any_of::AnyOf;
pub(crate) use fifteen::{Common, FifteenSearch, FifteenTables};
pub(crate) use general::general_search;
pub(crate) use in_memory::{a_star, breadth_first};
pub(crate) use watch::{Limits, Stop, Watch};

use crate::puzzle::Move;

/// A search for one puzzle that can be run with rising bounds.
pub(crate) trait Search {
    /// A lower bound on the length of a solution.
    fn estimate(&self) -> u32;

    /// Looks for a solution of exactly `length` moves, given that none is shorter.
    fn pass(&mut self, length: u32, watch: &Watch) -> Result<Option<Vec<Move>>, Stop>;
}

/// One bound of a search, and the work that it took.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Iteration {
    /// The length of the solutions that were looked for.
    pub bound: u32,
    /// Children generated.
    pub nodes: u64,
}

/// Tries the rising `lengths` that a solution can have, and returns the first solution.
/// Running out of lengths means that a table is wrong.
pub(crate) fn deepen(
    search: &mut dyn Search,
    lengths: impl Iterator<Item = u32>,
    watch: &Watch,
) -> Result<Vec<Move>, Stop> {
    let estimate = search.estimate();
    for length in lengths.skip_while(|&length| length < estimate) {
        watch.begin_iteration(length);
        watch.check()?;
        if let Some(moves) = search.pass(length, watch)? {
            return Ok(moves);
        }
    }
    Err(Stop::Inconsistent)
}
