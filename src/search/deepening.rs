//! The driver: a pass for each length that a solution can have, shortest first.

use std::time::Duration;

use super::{Budget, Outcome, Search, Stop, Subtrees, Watch};
use crate::puzzle::{AnyPuzzle, Metric, Move, Size};

/// Korf and Schultze, 2005, found 80 for the standard goal. Any other goal's blank is within two
/// moves of a corner, so a search that passes this has a wrong table.
const LONGEST_FIFTEEN: u32 = 82;
/// Far above the known bounds, and within what a vector kernel's node can hold.
const LONGEST_TWENTY_FOUR: u32 = 250;
const LONGEST_SMALL: u32 = 1000;

const WARM_UP_NODES: u64 = 3_000_000;

/// The lengths that a solution of one puzzle can have, from 1 up.
#[derive(Clone, Copy)]
pub(crate) struct Lengths {
    first: u32,
    step: u32,
    last: u32,
}

impl Lengths {
    /// Single moves take the blank home in a number of steps of known parity.
    pub fn of(puzzle: &AnyPuzzle) -> Lengths {
        let (start, size) = (puzzle.start(), puzzle.start().size());
        let last = match size.small() {
            Some(Size::FIFTEEN) => LONGEST_FIFTEEN,
            Some(Size::TWENTY_FOUR) => LONGEST_TWENTY_FOUR,
            Some(_) => LONGEST_SMALL,
            None => u32::MAX,
        };
        match puzzle.goal().blank().filter(|_| puzzle.metric() == Metric::SingleTile) {
            Some(home) if home == start.blank() => Lengths { first: 2, step: 2, last },
            Some(home) => {
                Lengths { first: size.steps_between(start.blank(), home) as u32, step: 2, last }
            }
            None => Lengths { first: 1, step: 1, last },
        }
    }

    /// In rising order.
    pub fn from(self, least: u32) -> impl Iterator<Item = u32> + use<> {
        let Lengths { first, step, last } = self;
        let skipped = least.saturating_sub(first).div_ceil(step);
        (first..=last).step_by(step as usize).skip(skipped as usize)
    }

    pub fn contains(self, length: u32) -> bool {
        self.from(length).next() == Some(length)
    }
}

/// What is known so far of a puzzle that is not solved at the outset.
pub(crate) struct Deepening {
    lengths: Lengths,
    /// No solution is shorter.
    pub lower_bound: u32,
    /// If known, all that is left of the pass for the lower bound.
    pub rest: Option<Subtrees>,
    /// A solution that was found in another way. The pass for its length is never run.
    pub best: Option<Vec<Move>>,
}

impl Deepening {
    pub fn new(lengths: Lengths) -> Deepening {
        Deepening { lengths, lower_bound: 0, rest: None, best: None }
    }

    /// Moves the lower bound up to the first length from `least` on. Running out of lengths means
    /// that a table is wrong.
    fn raise(&mut self, least: u32) -> Result<u32, Stop> {
        let length = self.lengths.from(least.max(self.lower_bound)).next();
        let length = length.ok_or(Stop::Inconsistent)?;
        if std::mem::replace(&mut self.lower_bound, length) < length {
            self.rest = None;
        }
        Ok(length)
    }

    /// Brings a new search to where earlier work has got. It spends at most `time` on warming up.
    pub fn prepare(
        &mut self,
        search: &mut dyn Search,
        time: Duration,
        watch: &Watch,
    ) -> Result<(), Stop> {
        let length = self.raise(search.estimate())?;
        match &self.rest {
            _ if self.best.as_ref().is_some_and(|best| best.len() <= length as usize) => Ok(()),
            Some(rest) => watch.off_the_clock(|| search.narrow(length, rest)),
            None => {
                watch.begin_iteration(length);
                warm_up(search, self.lengths, length, time, watch)
            }
        }
    }

    /// Runs to a shortest solution, or to a limit of `watch`. After a limit it can run again: the
    /// same search goes on from its pause, and another one starts at the length that was reached.
    pub fn run(&mut self, search: &mut dyn Search, watch: &Watch) -> Result<Vec<Move>, Stop> {
        let mut least = search.estimate();
        loop {
            let length = self.raise(least)?;
            watch.begin_iteration(length);
            if let Some(best) = self.best.as_ref().filter(|best| best.len() <= length as usize) {
                return (best.len() == length as usize)
                    .then(|| best.clone())
                    .ok_or(Stop::Inconsistent);
            }
            watch.check()?;
            if let Some(moves) = search.pass(length, watch)?.finished()? {
                return Ok(moves);
            }
            least = length + 1;
        }
    }
}

/// Before a new search begins at a high `length`, small passes that are known to fail teach it which
/// end to start from. They stop well short, so they cost little beside the pass to come.
pub(crate) fn warm_up(
    search: &mut dyn Search,
    lengths: Lengths,
    length: u32,
    time: Duration,
    watch: &Watch,
) -> Result<(), Stop> {
    let shorter = lengths.from(search.estimate());
    watch.within(Budget { nodes: WARM_UP_NODES, time }, || {
        for shorter in shorter.take_while(|shorter| shorter + lengths.step < length) {
            if !matches!(search.pass(shorter, watch)?, Outcome::Exhausted) {
                break;
            }
        }
        Ok(())
    })
}
