//! Lower bounds on the distance to a goal.
//!
//! Invariant: no estimate exceeds the true distance. Tiles are numbered below `MAX_PACKED_CELLS`.

mod classes;
mod crossings;
mod descent;
mod lines;
mod patterns;
mod splits;
mod subgoals;
#[cfg(test)]
mod tests;
mod textbook;
mod walking;

pub(crate) use classes::{ClassTable, LabelGroups, MultiTileClasses};
pub(crate) use crossings::Crossings;
pub(crate) use descent::{Descent, PatternState, descend};
pub(crate) use lines::LineTables;
pub(crate) use patterns::{Part, Patterns};
pub(crate) use splits::{OpenView, open_views};
pub(crate) use subgoals::{MOST_SUBGOALS, Subgoal, SubgoalTables};
pub(crate) use textbook::{LinearConflict, Manhattan, Misplaced, MultiTileManhattan};
pub(crate) use walking::WalkingDistance;

use crate::puzzle::{Move, PackedBoard};

/// A table gave values that no correct table holds.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Inconsistent;

/// A move that has just been made.
#[derive(Clone, Copy)]
pub(crate) struct Transition<'a> {
    pub after: &'a PackedBoard,
    pub slide: Move,
    /// Where the blank was.
    pub filled: usize,
}

impl Transition<'_> {
    /// The tile that took the blank's cell.
    fn tile(&self) -> usize {
        self.after.cells()[self.filled].into()
    }
}

/// The largest of several views' estimates. A view's lookup comes in two halves, so that a search
/// can prefetch for many nodes before it reads for any.
pub(crate) trait Estimator: Sync {
    /// What a node carries so that its children's estimates are cheap.
    type Memo: Copy + Send;
    type Probe: Copy;

    fn views(&self) -> usize {
        1
    }

    fn start(&self, board: &PackedBoard) -> Result<(Self::Memo, u32), Inconsistent>;

    /// `memo` is the parent's, updated for the earlier views.
    fn locate(&self, view: usize, memo: &mut Self::Memo, step: Transition) -> Self::Probe;

    fn read(&self, view: usize, memo: &mut Self::Memo, probe: Self::Probe) -> u32;

    fn estimate_after(&self, memo: &mut Self::Memo, step: Transition) -> u32 {
        let estimate = |view| {
            let probe = self.locate(view, memo, step);
            self.read(view, memo, probe)
        };
        (0..self.views()).map(estimate).max().unwrap_or(0)
    }
}

/// An estimate that is computed from the board alone.
pub(crate) trait Formula: Sync {
    fn estimate(&self, board: &PackedBoard) -> u32;
}

impl<F: Formula> Estimator for F {
    type Memo = ();
    type Probe = u32;

    fn start(&self, board: &PackedBoard) -> Result<((), u32), Inconsistent> {
        Ok(((), self.estimate(board)))
    }

    fn locate(&self, _: usize, (): &mut (), step: Transition) -> u32 {
        self.estimate(step.after)
    }

    fn read(&self, _: usize, (): &mut (), estimate: u32) -> u32 {
        estimate
    }
}
