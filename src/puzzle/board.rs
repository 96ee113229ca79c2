//! An arrangement of tiles.

use std::fmt;

use super::{MAX_CELLS, Move, PuzzleError, Size};

/// Tiles on a grid, row by row, with 0 for the one blank. Equal tiles are interchangeable.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    blank: u8,
    cells: [u8; MAX_CELLS],
}

impl Board {
    /// Checks that `cells` fill the grid and hold exactly one blank.
    pub fn new(size: Size, cells: &[u8]) -> Result<Board, PuzzleError> {
        if cells.len() != size.cells() {
            return Err(PuzzleError::CellCount { size, found: cells.len() });
        }
        match cells.iter().filter(|&&tile| tile == 0).count() {
            1 => Ok(Board::from_fn(size, |cell| cells[cell])),
            blanks => Err(PuzzleError::Blanks(blanks)),
        }
    }

    /// `tile_on` must give 0 for exactly one cell.
    pub(crate) fn from_fn(size: Size, mut tile_on: impl FnMut(usize) -> u8) -> Board {
        let mut board = Board { size, blank: 0, cells: [0; MAX_CELLS] };
        for cell in 0..size.cells() {
            board.cells[cell] = tile_on(cell);
            if board.cells[cell] == 0 {
                board.blank = cell as u8;
            }
        }
        board
    }

    /// The tiles in order from 1, with the blank last.
    pub fn standard(size: Size) -> Board {
        Board::from_fn(size, |cell| ((cell + 1) % size.cells()) as u8)
    }

    /// The grid's dimensions.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles row by row, with 0 for the blank.
    pub fn cells(&self) -> &[u8] {
        &self.cells[..self.size.cells()]
    }

    /// The blank's index in [`Board::cells`].
    pub fn blank(&self) -> usize {
        self.blank.into()
    }

    /// The board after a move, or `None` if there are not that many tiles to slide.
    pub fn after(&self, slide: Move) -> Option<Board> {
        let mut board = *self;
        for _ in 0..slide.tiles {
            board.swap(board.blank(), self.size.source(board.blank(), slide.direction)?);
        }
        (slide.tiles > 0).then_some(board)
    }

    pub(crate) fn after_all(&self, moves: &[Move]) -> Option<Board> {
        moves.iter().try_fold(*self, |board, &slide| board.after(slide))
    }

    /// Moves the blank `steps` times by `stride` cells. The move must be legal.
    #[inline]
    pub(crate) fn move_blank(&mut self, stride: isize, steps: u8) {
        let mut blank = self.blank();
        for _ in 0..steps {
            let source = blank.wrapping_add_signed(stride);
            self.cells[blank] = self.cells[source];
            blank = source;
        }
        self.cells[blank] = 0;
        self.blank = blank as u8;
    }

    pub(crate) fn swap(&mut self, first: usize, second: usize) {
        self.cells.swap(first, second);
        if let Some(cell) = [first, second].into_iter().find(|&cell| self.cells[cell] == 0) {
            self.blank = cell as u8;
        }
    }

    pub(crate) fn sorted_cells(&self) -> [u8; MAX_CELLS] {
        let mut cells = self.cells;
        cells[..self.size.cells()].sort_unstable();
        cells
    }

    pub(crate) fn has_equal_tiles(&self) -> bool {
        self.sorted_cells()[..self.size.cells()].windows(2).any(|pair| pair[0] == pair[1])
    }

    /// For each cell, the cell that its tile has in `goal`. Equal tiles keep their order.
    /// The boards must hold the same tiles.
    pub(crate) fn destinations(&self, goal: &Board) -> [u8; MAX_CELLS] {
        let mut destinations = [0; MAX_CELLS];
        let mut taken = 0u32;
        for (destination, tile) in destinations.iter_mut().zip(self.cells()) {
            let fits = |&cell: &usize| goal.cells[cell] == *tile && taken >> cell & 1 == 0;
            let cell = (0..self.size.cells()).find(fits).unwrap_or(0);
            taken |= 1 << cell;
            *destination = cell as u8;
        }
        destinations
    }
}

impl fmt::Display for Board {
    /// Writes one line, such as `1 2 3/4 5 6/7 8 X`.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (cell, tile) in self.cells().iter().enumerate() {
            if cell > 0 {
                out.write_str(if cell % self.size.columns() == 0 { "/" } else { " " })?;
            }
            match tile {
                0 => out.write_str("X")?,
                tile => write!(out, "{tile}")?,
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Board({self})")
    }
}
