//! The searches. Iterative deepening is written once, over any [`Search`].
//!
//! `deepening` raises the bound. `passes` orders the work under one bound, and `traversal` does it
//! on all cores. Beneath them a kernel's `frontier` expands batches of nodes: `fifteen` for numbered
//! 4x4 boards, and `general` for every other size, metric and lower bound.
//! `any_size` stands beside them, for large boards and partial goals.

mod any_of;
mod any_size;
mod deepening;
mod fifteen;
mod frontier;
mod general;
mod in_memory;
mod leads;
mod mirror;
mod passes;
mod pool;
#[cfg(test)]
mod tests;
mod textbook;
mod traversal;
mod watch;

pub(crate) use any_of::AnyOf;
pub(crate) use any_size::AnySizeSearch;
pub(crate) use deepening::Deepening;
pub(crate) use fifteen::FifteenSearch;
pub(crate) use general::general_search;
pub(crate) use in_memory::{a_star, breadth_first};
pub(crate) use textbook::TextbookSearch;
pub(crate) use watch::{Budget, Limits, Stop, Watch};

use crate::puzzle::Move;

/// A search for one puzzle that can be run with rising bounds.
pub(crate) trait Search {
    /// A lower bound on the length of a solution.
    fn estimate(&self) -> u32;

    /// Looks for a solution of exactly `length` moves, given that none is shorter. After a pause,
    /// the same `length` goes on where it left off. An error is final.
    fn pass(&mut self, length: u32, watch: &Watch) -> Result<Outcome, Stop>;
}

/// How a pass ended.
#[derive(Debug)]
pub(crate) enum Outcome<T = Vec<Move>> {
    Found(T),
    /// No solution has this length.
    Exhausted,
    /// A limit was reached. No work is lost.
    Paused(Stop),
}

impl<T> Outcome<T> {
    /// What was found, if anything, with a pause as an error.
    pub fn finished(self) -> Result<Option<T>, Stop> {
        match self {
            Outcome::Found(found) => Ok(Some(found)),
            Outcome::Exhausted => Ok(None),
            Outcome::Paused(limit) => Err(limit),
        }
    }

    fn try_map<U>(self, change: impl FnOnce(T) -> Result<U, Stop>) -> Result<Outcome<U>, Stop> {
        Ok(match self {
            Outcome::Found(found) => Outcome::Found(change(found)?),
            Outcome::Exhausted => Outcome::Exhausted,
            Outcome::Paused(limit) => Outcome::Paused(limit),
        })
    }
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
