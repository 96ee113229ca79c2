//! A start and a goal, checked against each other, and whether one reaches the other.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Board, Goal, Metric, Move, Size};

/// Why some values do not make a board, a goal or a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PuzzleError {
    /// The size is malformed or out of range.
    #[error("`{0}` is not a board size; give rows x columns, from 2x2 up to 25 cells, such as 3x4")]
    Size(String),
    /// The cells do not fill the grid.
    #[error("{found} cells where {} are expected for {size}", size.cells())]
    CellCount {
        /// The grid.
        size: Size,
        /// How many cells there were.
        found: usize,
    },
    /// There is not exactly one blank.
    #[error("{0} blanks; a board has exactly one")]
    Blanks(usize),
    /// The goal has another size than the start.
    #[error("the board is {0} but the goal is {1}; give both the same size")]
    SizesDiffer(Size, Size),
    /// The goal has other tiles than the start.
    #[error("the board and the goal hold different tiles; give both the same ones")]
    TilesDiffer,
    /// The named goal exists on 4x4 only.
    #[error("the goal `{0}` exists on 4x4 only; choose another, or give the goal as a board")]
    FifteenOnly(String),
    /// No goal has that name.
    #[error("no goal is named `{0}`; the names are {names}", names = Goal::NAMES.join(", "))]
    UnknownGoal(String),
}

/// Why no sequence of moves reaches the goal. Displays as the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "no moves lead from this board to the goal. Swap any two tiles and it can be solved, so check \
     that it was copied correctly. The proof is by parity: the board is an {} number of swaps \
     ({swaps}) from the goal and the blank an {} number of steps ({blank_steps}) from its place, \
     but every move changes both by one",
    ["even", "odd"][swaps % 2],
    ["even", "odd"][blank_steps % 2]
)]
pub struct Unsolvable {
    swaps: usize,
    blank_steps: usize,
}

/// A start, a goal with the same tiles, and a way of counting moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    start: Board,
    goal: Goal,
    metric: Metric,
    /// The text of tile `n` is at `n - 1`. Without labels a tile shows its number.
    labels: Option<Arc<[String]>>,
}

impl Puzzle {
    /// Checks that the start and the goal have the same size and tiles.
    pub fn new(start: Board, goal: impl Into<Goal>) -> Result<Puzzle, PuzzleError> {
        let goal = goal.into();
        let example = match goal {
            Goal::Board(board) => board,
            Goal::Magic => Board::standard(Size::FIFTEEN),
        };
        if start.size() != example.size() {
            return Err(PuzzleError::SizesDiffer(start.size(), example.size()));
        }
        if start.sorted_cells() != example.sorted_cells() {
            return Err(PuzzleError::TilesDiffer);
        }
        Ok(Puzzle { start, goal, metric: Metric::default(), labels: None })
    }

    /// The same puzzle with moves counted another way.
    pub fn with_metric(self, metric: Metric) -> Puzzle {
        Puzzle { metric, ..self }
    }

    /// The same goal, metric and labels from another start.
    pub fn with_start(&self, start: Board) -> Result<Puzzle, PuzzleError> {
        Puzzle::new(start, self.goal).map(|_| Puzzle { start, ..self.clone() })
    }

    /// The text of tile `n` is `labels[n - 1]`.
    pub(crate) fn with_labels(self, labels: Vec<String>) -> Puzzle {
        Puzzle { labels: Some(labels.into()), ..self }
    }

    /// The board to solve.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// What counts as solved.
    pub fn goal(&self) -> &Goal {
        &self.goal
    }

    /// What counts as one move.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The text on a tile: its word or letter, or else its number. Empty for the blank.
    pub fn label(&self, tile: u8) -> Cow<'_, str> {
        let Some(index) = usize::from(tile).checked_sub(1) else { return "".into() };
        match self.labels.as_ref().and_then(|labels| labels.get(index)) {
            Some(label) => label.into(),
            None => tile.to_string().into(),
        }
    }

    /// Whether the start already meets the goal.
    pub fn is_solved(&self) -> bool {
        self.goal.is_met_by(&self.start)
    }

    /// Every move that can be made from the start.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        self.metric.moves(self.start.size(), self.start.blank()).map(|(slide, _)| slide)
    }

    /// The puzzle that remains after a move, or `None` if the move is illegal.
    pub fn after(&self, slide: Move) -> Option<Puzzle> {
        let allowed = slide.tiles == 1 || self.metric == Metric::MultiTile;
        let start = self.start.after(slide).filter(|_| allowed)?;
        Some(Puzzle { start, ..self.clone() })
    }

    /// Decides by parity whether the goal can be reached. Needs no table.
    pub fn check_solvable(&self) -> Result<(), Unsolvable> {
        // Magic squares come in both parities.
        let Goal::Board(goal) = &self.goal else { return Ok(()) };
        let size = self.start.size();
        // Swapping two equal tiles changes the parity and nothing else.
        if self.start.has_equal_tiles() {
            return Ok(());
        }
        let swaps = swaps_to_sort(&mut self.start.destinations(goal)[..size.cells()]);
        let blank_steps = size.steps_between(self.start.blank(), goal.blank());
        if swaps % 2 == blank_steps % 2 { Ok(()) } else { Err(Unsolvable { swaps, blank_steps }) }
    }
}

fn swaps_to_sort(permutation: &mut [u8]) -> usize {
    let mut swaps = 0;
    for place in 0..permutation.len() {
        while usize::from(permutation[place]) != place {
            permutation.swap(place, permutation[place].into());
            swaps += 1;
        }
    }
    swaps
}
