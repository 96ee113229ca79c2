//! A start and a goal on a grid that may be large.

use std::borrow::Cow;

use super::goal::MAGIC_SQUARE;
use super::problem::{Labels, check_parity};
use super::{AnyBoard, AnyGoal, Metric, Move, Puzzle, PuzzleError, Unsolvable};

/// A [`Puzzle`] of up to 10,000 cells. Every `Puzzle` converts into one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AnyPuzzle {
    start: AnyBoard,
    goal: AnyGoal,
    metric: Metric,
    labels: Labels,
}

impl AnyPuzzle {
    /// Checks that the start and the goal have the same size, and that the start has the tiles
    /// which the goal asks for.
    pub fn new(start: AnyBoard, goal: impl Into<AnyGoal>) -> Result<AnyPuzzle, PuzzleError> {
        let goal = goal.into();
        if start.size() != goal.size() {
            return Err(PuzzleError::sizes_differ(start.size(), goal.size()));
        }
        let mut copies = start.copies();
        let mut take = |&tile: &u16| {
            let copies = copies.get_mut(usize::from(tile)).filter(|copies| **copies > 0);
            copies.map(|copies| *copies -= 1).is_some()
        };
        let has_tiles = match goal.is_magic() {
            true => (0..16).all(|tile| take(&tile)),
            false => goal.cells().iter().flatten().all(take),
        };
        let (metric, labels) = Default::default();
        has_tiles
            .then_some(AnyPuzzle { start, goal, metric, labels })
            .ok_or(PuzzleError::TilesDiffer)
    }

    /// The same puzzle with moves counted another way.
    pub fn with_metric(self, metric: Metric) -> AnyPuzzle {
        AnyPuzzle { metric, ..self }
    }

    /// The same goal, metric and labels from another start.
    pub fn with_start(&self, start: AnyBoard) -> Result<AnyPuzzle, PuzzleError> {
        let puzzle = AnyPuzzle::new(start, self.goal.clone())?;
        Ok(AnyPuzzle { metric: self.metric, labels: self.labels.clone(), ..puzzle })
    }

    /// The text of tile `n` is `labels[n - 1]`.
    pub(crate) fn with_labels(self, labels: Vec<String>) -> AnyPuzzle {
        AnyPuzzle { labels: Labels(Some(labels.into())), ..self }
    }

    /// The board to solve.
    pub fn start(&self) -> &AnyBoard {
        &self.start
    }

    /// What counts as solved.
    pub fn goal(&self) -> &AnyGoal {
        &self.goal
    }

    /// What counts as one move.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The text on a tile: its word or letter, or else its number. Empty for the blank.
    pub fn label(&self, tile: u16) -> Cow<'_, str> {
        self.labels.of(tile)
    }

    /// Whether the start already meets the goal.
    pub fn is_solved(&self) -> bool {
        self.goal.is_met_by(&self.start)
    }

    /// Every move that can be made from the start. A [`Move`] holds at most 255 tiles.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        self.metric.moves(self.start.size(), self.start.blank()).map(|(slide, _)| slide)
    }

    /// Makes a move from the start. False, and nothing changes, if it is illegal.
    pub fn play(&mut self, slide: Move) -> bool {
        (slide.tiles == 1 || self.metric == Metric::MultiTile) && self.start.play(slide)
    }

    /// Whether every move is legal, and the last one ends on the goal.
    pub fn is_solved_by(&self, moves: &[Move]) -> bool {
        let mut puzzle = self.clone();
        moves.iter().all(|&slide| puzzle.play(slide)) && puzzle.is_solved()
    }

    /// Decides by parity whether the goal can be reached.
    pub fn check_solvable(&self) -> Result<(), Unsolvable> {
        // Swapping two equal tiles, or two that the goal leaves out, changes the parity alone.
        let named = self.goal.cells().iter().filter(|&&tile| tile > Some(0)).count();
        if named + 3 <= self.start.cells().len() || self.start.has_equal_tiles() {
            return Ok(());
        }
        let mut outcome = Ok(());
        for blank in self.goal.blank_homes() {
            let goal = self.goal.filled(&self.start, blank);
            let mut homes = goal.copies();
            (0..).zip(goal.cells()).for_each(|(cell, &tile)| homes[usize::from(tile)] = cell);
            let mut destinations: Vec<_> =
                self.start.cells().iter().map(|&tile| homes[usize::from(tile)]).collect();
            let blank_steps = goal.size().steps_between(self.start.blank(), blank);
            outcome = check_parity(&mut destinations, blank_steps);
            if outcome.is_ok() {
                break;
            }
        }
        outcome
    }

    /// The same puzzle, if it has at most 25 cells and no tile above 255.
    pub fn small(&self) -> Option<Puzzle> {
        let (start, goal) = (self.start.small()?, self.goal.small()?);
        Some(Puzzle { start, goal, metric: self.metric, labels: self.labels.clone() })
    }

    /// The same puzzle, starting on a board that meets the goal.
    pub fn solved(&self) -> AnyPuzzle {
        let start = match self.goal.blank_homes().last() {
            Some(&blank) if !self.goal.is_magic() => self.goal.filled(&self.start, blank),
            _ => AnyBoard::from_fn(self.goal.size(), |cell| MAGIC_SQUARE[cell].into()),
        };
        AnyPuzzle { start, ..self.clone() }
    }
}

impl From<&Puzzle> for AnyPuzzle {
    fn from(puzzle: &Puzzle) -> AnyPuzzle {
        let Puzzle { start, goal, metric, labels } = puzzle.clone();
        AnyPuzzle { start: start.into(), goal: goal.into(), metric, labels }
    }
}
