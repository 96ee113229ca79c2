//! Where the tiles must end up, on a grid that may be large and in cells that may be left open.

use std::sync::Arc;

use super::goal::PartialGoal;
use super::{AnyBoard, AnySize, Board, Direction, Goal, PuzzleError, Size};

/// A [`Goal`] of up to 10,000 cells.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AnyGoal {
    size: AnySize,
    /// The magic goal leaves every cell open, and has a rule of its own.
    cells: Arc<[Option<u16>]>,
    is_magic: bool,
}

impl AnyGoal {
    /// The tile that each cell must get, with 0 for the blank, or `None` where any will do. If no
    /// cell asks for the blank, it may end on any of those.
    pub fn new(size: AnySize, cells: &[Option<u16>]) -> Result<AnyGoal, PuzzleError> {
        if cells.len() != size.cells() {
            return Err(PuzzleError::cell_count(size, cells.len()));
        }
        match cells.iter().filter(|&&tile| tile == Some(0)).count() {
            blanks if blanks == 1 || blanks == 0 && cells.contains(&None) => {
                Ok(AnyGoal { size, cells: cells.into(), is_magic: false })
            }
            blanks => Err(PuzzleError::Blanks(blanks)),
        }
    }

    /// One of [`Goal::NAMES`]. `turned` and `magic` exist on 4x4 only.
    pub fn named(name: &str, size: AnySize) -> Result<AnyGoal, PuzzleError> {
        Ok(AnyGoal::from(match name {
            "standard" => AnyBoard::standard(size),
            "blank-first" => AnyBoard::from_fn(size, |cell| cell as u16),
            "snail" => snail(size),
            "turned" | "magic" if size != Size::FIFTEEN.into() => {
                return Err(PuzzleError::FifteenOnly(name.to_owned()));
            }
            "turned" => AnyBoard::from_fn(size, |cell| ((cell % 4 * 4 + 4 - cell / 4) % 16) as u16),
            "magic" => return Ok(Goal::Magic.into()),
            _ => return Err(PuzzleError::UnknownGoal(name.to_owned())),
        }))
    }

    /// The grid's dimensions.
    pub fn size(&self) -> AnySize {
        self.size
    }

    /// The tile that each cell must get, if there is just one such tile.
    pub fn cells(&self) -> &[Option<u16>] {
        &self.cells
    }

    /// Whether `board` is this goal.
    pub fn is_met_by(&self, board: &AnyBoard) -> bool {
        if self.is_magic {
            return board.small().is_some_and(|board| Goal::Magic.is_met_by(&board));
        }
        let fits = |(wanted, tile): (&Option<u16>, &u16)| wanted.is_none_or(|it| it == *tile);
        board.size() == self.size && self.cells.iter().zip(board.cells()).all(fits)
    }

    /// The same goal, if it has at most 25 cells and no tile above 255.
    pub fn small(&self) -> Option<Goal> {
        let size = self.size.small().filter(|_| self.cells.iter().all(|&tile| tile < Some(256)))?;
        let tile_on = |cell: usize| self.cells[cell].map(|tile| tile as u8);
        Some(match self.is_partial() {
            _ if self.is_magic => Goal::Magic,
            true => Goal::Partial(PartialGoal::from_fn(size, tile_on)),
            false => Goal::Board(Board::from_fn(size, |cell| tile_on(cell).unwrap_or(0))),
        })
    }

    pub(crate) fn is_magic(&self) -> bool {
        self.is_magic
    }

    /// Whether it leaves a cell open.
    pub(crate) fn is_partial(&self) -> bool {
        self.cells.contains(&None)
    }

    /// The blank's cell, if only one will do.
    pub(crate) fn blank(&self) -> Option<usize> {
        self.cells.iter().position(|&tile| tile == Some(0))
    }

    /// The cells on which the blank may end.
    pub(crate) fn blank_homes(&self) -> Vec<usize> {
        let open = || (0..self.cells.len()).filter(|&cell| self.cells[cell].is_none()).collect();
        self.blank().map_or_else(open, |blank| vec![blank])
    }

    /// A board of the tiles of `like` that fits every cell. It has the blank on `blank`, one of
    /// the [`AnyGoal::blank_homes`], and the spare tiles in rising order.
    pub(crate) fn filled(&self, like: &AnyBoard, blank: usize) -> AnyBoard {
        let mut copies = like.copies();
        self.cells.iter().flatten().for_each(|&tile| copies[usize::from(tile)] -= 1);
        let repeated = |(tile, &copies)| std::iter::repeat_n(tile as u16, usize::from(copies));
        let mut spare = copies.iter().enumerate().skip(1).flat_map(repeated);
        AnyBoard::from_fn(self.size, |cell| match self.cells[cell] {
            _ if cell == blank => 0,
            wanted => wanted.or_else(|| spare.next()).unwrap_or(0),
        })
    }
}

impl From<AnyBoard> for AnyGoal {
    fn from(board: AnyBoard) -> AnyGoal {
        let cells = board.cells().iter().copied().map(Some).collect();
        AnyGoal { size: board.size(), cells, is_magic: false }
    }
}

impl From<Goal> for AnyGoal {
    fn from(goal: Goal) -> AnyGoal {
        let (size, cells) = match goal {
            Goal::Board(board) => return AnyBoard::from(board).into(),
            Goal::Magic => (Size::FIFTEEN, [None; 16].into()),
            Goal::Partial(goal) => {
                (goal.size(), goal.cells().iter().map(|tile| tile.map(u16::from)).collect())
            }
        };
        AnyGoal { size: size.into(), cells, is_magic: goal == Goal::Magic }
    }
}

/// Clockwise inward from the top left, with the blank last.
fn snail(size: AnySize) -> AnyBoard {
    // `AnySize::source` steps against the direction, so these walk right, down, left and up.
    const TURNS: [Direction; 4] =
        [Direction::Left, Direction::Up, Direction::Right, Direction::Down];
    let mut cells = vec![0; size.cells()];
    let (mut cell, mut turn) = (0, 0);
    for tile in 1..size.cells() as u16 {
        cells[cell] = tile;
        cell = loop {
            match size.source(cell, TURNS[turn % 4]) {
                Some(next) if cells[next] == 0 => break next,
                _ => turn += 1,
            }
        };
    }
    AnyBoard::from_fn(size, |cell| cells[cell])
}
