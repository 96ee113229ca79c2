//! An arrangement of tiles on a grid that may be large.

use super::{AnySize, Board, Move, PuzzleError};

/// A [`Board`] of up to 10,000 cells. It is moved in place, since a copy for each move would take
/// too long.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AnyBoard {
    size: AnySize,
    blank: usize,
    cells: Vec<u16>,
}

impl AnyBoard {
    /// Checks that `cells` fill the grid, row by row, and hold exactly one 0 for the blank.
    pub fn new(size: AnySize, cells: &[u16]) -> Result<AnyBoard, PuzzleError> {
        if cells.len() != size.cells() {
            return Err(PuzzleError::cell_count(size, cells.len()));
        }
        match cells.iter().filter(|&&tile| tile == 0).count() {
            1 => Ok(AnyBoard::from_fn(size, |cell| cells[cell])),
            blanks => Err(PuzzleError::Blanks(blanks)),
        }
    }

    /// `tile_on` must give 0 for exactly one cell.
    pub(crate) fn from_fn(size: AnySize, tile_on: impl FnMut(usize) -> u16) -> AnyBoard {
        let cells: Vec<_> = (0..size.cells()).map(tile_on).collect();
        AnyBoard { size, blank: cells.iter().position(|&tile| tile == 0).unwrap_or(0), cells }
    }

    /// The tiles in order from 1, with the blank last.
    pub fn standard(size: AnySize) -> AnyBoard {
        AnyBoard::from_fn(size, |cell| if cell + 1 < size.cells() { cell as u16 + 1 } else { 0 })
    }

    /// The grid's dimensions.
    pub fn size(&self) -> AnySize {
        self.size
    }

    /// The tiles row by row, with 0 for the blank.
    pub fn cells(&self) -> &[u16] {
        &self.cells
    }

    /// The blank's index in [`AnyBoard::cells`].
    pub fn blank(&self) -> usize {
        self.blank
    }

    /// Makes a move. False, and nothing changes, if there are not that many tiles to slide.
    pub fn play(&mut self, slide: Move) -> bool {
        let Some(end) = self.size.blank_after(self.blank, slide) else { return false };
        while self.blank != end {
            let source = self.blank.wrapping_add_signed(self.size.stride(slide.direction));
            self.cells.swap(self.blank, source);
            self.blank = source;
        }
        true
    }

    /// The same board, if it has at most 25 cells and no tile above 255.
    pub fn small(&self) -> Option<Board> {
        let size = self.size.small().filter(|_| self.cells.iter().all(|&tile| tile < 256))?;
        Some(Board::from_fn(size, |cell| self.cells[cell] as u8))
    }

    pub(crate) fn swap(&mut self, first: usize, second: usize) {
        self.cells.swap(first, second);
        if let Some(cell) = [first, second].into_iter().find(|&cell| self.cells[cell] == 0) {
            self.blank = cell;
        }
    }

    /// For each tile up to the highest, how many cells hold it.
    pub(crate) fn copies(&self) -> Vec<u16> {
        let highest = self.cells.iter().copied().max().unwrap_or(0);
        let mut copies = vec![0; usize::from(highest) + 1];
        self.cells.iter().for_each(|&tile| copies[usize::from(tile)] += 1);
        copies
    }

    pub(crate) fn has_equal_tiles(&self) -> bool {
        self.copies().iter().any(|&copies| copies > 1)
    }
}

impl From<Board> for AnyBoard {
    fn from(board: Board) -> AnyBoard {
        let cells = board.cells().iter().map(|&tile| tile.into()).collect();
        AnyBoard { size: board.size().into(), blank: board.blank(), cells }
    }
}
