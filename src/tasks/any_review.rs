//! Reviews the moves on a board of any size: by exact distances, or else by bounds.

use super::Review;
use crate::control::Control;
use crate::puzzle::{AnyPuzzle, Move, Puzzle};
use crate::remedy::Remedy;
use crate::solver::{Error, Solver};

/// A list of moves beside what is known of the optimum.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AnyReview {
    /// No solution is shorter.
    pub lower_bound: u32,
    /// Some solution has this length.
    pub upper_bound: u32,
    /// The review move by move, where exact distances come fast enough.
    pub exact: Option<Review>,
}

impl Solver {
    /// [`Solver::review`] for up to 10,000 cells. Where that would take too long, the moves are
    /// only set beside a quick solution.
    pub fn review_any(
        &self,
        puzzle: &AnyPuzzle,
        moves: &[Move],
        control: &Control,
    ) -> Result<AnyReview, Error> {
        if let Some(small) = self.with_exact_distances(puzzle)? {
            let review @ Review { optimum, .. } = self.review(&small, moves, control)?;
            return Ok(AnyReview {
                lower_bound: optimum,
                upper_bound: optimum,
                exact: Some(review),
            });
        }
        let quick = self.solve_quickly(puzzle, control, |_| ())?;
        let own = if puzzle.is_solved_by(moves) { moves.len() } else { usize::MAX };
        let upper_bound = quick.moves.len().min(own) as u32;
        Ok(AnyReview { lower_bound: quick.lower_bound, upper_bound, exact: None })
    }

    /// The puzzle, if its distances come fast enough to follow a player. If they do not, quick
    /// solutions can stand in for them. An error if the configuration rules out both.
    pub fn with_exact_distances(&self, puzzle: &AnyPuzzle) -> Result<Option<Puzzle>, Error> {
        let Some(small) = puzzle.small() else { return Ok(None) };
        match self.check_quick(&small) {
            Ok(()) => Ok(Some(small)),
            Err(error) => match error.remedy() {
                Some(Remedy::SolveWithTimeLimit | Remedy::SingleTileMetric) => Ok(None),
                _ => Err(error),
            },
        }
    }
}
