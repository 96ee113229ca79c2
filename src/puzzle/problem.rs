//! A start and a goal, checked against each other, and whether one reaches the other.

use std::borrow::Cow;
use std::sync::Arc;

use super::{AnyPuzzle, AnySize, Board, Goal, Metric, Move, Size};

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
    /// The text or the numbers make no [`AnySize`].
    #[error(
        "`{0}` is not a board size; give rows x columns, from 2x2 up to 10,000 cells, such as 3x4"
    )]
    AnySize(String),
    /// [`PuzzleError::CellCount`] on more than 25 cells.
    #[error("{found} cells where {} are expected for {size}", size.cells())]
    AnyCellCount {
        /// The grid.
        size: AnySize,
        /// How many cells there were.
        found: usize,
    },
    /// [`PuzzleError::SizesDiffer`], where either has more than 25 cells.
    #[error("the board is {0} but the goal is {1}; give both the same size")]
    AnySizesDiffer(AnySize, AnySize),
    /// No metric has this name.
    #[error("no metric is named `{0}`; the names are stm, mtm")]
    UnknownMetric(String),
}

impl PuzzleError {
    pub(crate) fn cell_count(size: AnySize, found: usize) -> PuzzleError {
        let small = size.small().map(|size| PuzzleError::CellCount { size, found });
        small.unwrap_or(PuzzleError::AnyCellCount { size, found })
    }

    pub(crate) fn sizes_differ(start: AnySize, goal: AnySize) -> PuzzleError {
        match (start.small(), goal.small()) {
            (Some(start), Some(goal)) => PuzzleError::SizesDiffer(start, goal),
            _ => PuzzleError::AnySizesDiffer(start, goal),
        }
    }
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

/// The text of tile `n` is at `n - 1`. Without labels a tile shows its number.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Labels(pub Option<Arc<[String]>>);

impl Labels {
    pub fn of(&self, tile: u16) -> Cow<'_, str> {
        let Some(index) = usize::from(tile).checked_sub(1) else { return "".into() };
        match self.0.as_ref().and_then(|labels| labels.get(index)) {
            Some(label) => label.into(),
            None => tile.to_string().into(),
        }
    }
}

/// A start, a goal with the same tiles, and a way of counting moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(super) start: Board,
    pub(super) goal: Goal,
    pub(super) metric: Metric,
    pub(super) labels: Labels,
}

impl Puzzle {
    /// Checks that the start and the goal have the same size and tiles.
    pub fn new(start: Board, goal: impl Into<Goal>) -> Result<Puzzle, PuzzleError> {
        let goal = goal.into();
        let puzzle = Puzzle { start, goal, metric: Metric::default(), labels: Labels::default() };
        let example = match goal {
            Goal::Board(board) => board,
            Goal::Magic => Board::standard(Size::FIFTEEN),
            Goal::Partial(_) => return AnyPuzzle::new(start.into(), goal).map(|_| puzzle),
        };
        if start.size() != example.size() {
            return Err(PuzzleError::SizesDiffer(start.size(), example.size()));
        }
        if start.sorted_cells() != example.sorted_cells() {
            return Err(PuzzleError::TilesDiffer);
        }
        Ok(puzzle)
    }

    /// The same puzzle with moves counted another way.
    pub fn with_metric(self, metric: Metric) -> Puzzle {
        Puzzle { metric, ..self }
    }

    /// The same goal, metric and labels from another start.
    pub fn with_start(&self, start: Board) -> Result<Puzzle, PuzzleError> {
        Puzzle::new(start, self.goal).map(|_| Puzzle { start, ..self.clone() })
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
        self.labels.of(tile.into())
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
        let goal = match &self.goal {
            Goal::Board(goal) => goal,
            // Magic squares come in both parities.
            Goal::Magic => return Ok(()),
            Goal::Partial(_) => return AnyPuzzle::from(self).check_solvable(),
        };
        let size = self.start.size();
        // Swapping two equal tiles changes the parity and nothing else.
        if self.start.has_equal_tiles() {
            return Ok(());
        }
        let blank_steps = size.steps_between(self.start.blank(), goal.blank());
        check_parity(&mut self.start.destinations(goal)[..size.cells()], blank_steps)
    }
}

/// `destinations` has, for each cell, the cell that its tile must reach. It is left sorted.
pub(crate) fn check_parity<Cell: Copy + Into<usize>>(
    destinations: &mut [Cell],
    blank_steps: usize,
) -> Result<(), Unsolvable> {
    let mut swaps = 0;
    for place in 0..destinations.len() {
        while destinations[place].into() != place {
            destinations.swap(place, destinations[place].into());
            swaps += 1;
        }
    }
    if swaps % 2 == blank_steps % 2 { Ok(()) } else { Err(Unsolvable { swaps, blank_steps }) }
}
