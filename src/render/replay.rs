//! A solution unrolled into the boards that it passes through.

use crate::{Board, Move, Puzzle};

/// A puzzle and its solution. Step `n` is the state after `n` moves.
pub struct Replay<'a> {
    pub puzzle: &'a Puzzle,
    pub moves: &'a [Move],
    /// The board at each step: one more than there are moves.
    pub boards: Vec<Board>,
}

/// The way of one tile, told apart from others with the same label.
pub struct Track {
    pub tile: u8,
    /// Its cell at each step.
    pub cells: Vec<usize>,
}

impl<'a> Replay<'a> {
    /// The moves must be legal.
    pub fn new(puzzle: &'a Puzzle, moves: &'a [Move]) -> Replay<'a> {
        let mut boards = vec![*puzzle.start()];
        for (step, &slide) in moves.iter().enumerate() {
            boards.push(boards[step].after(slide).expect("the solver checks its moves"));
        }
        Replay { puzzle, moves, boards }
    }

    /// The last board, which also settles where home is when the goal allows several.
    pub fn home(&self) -> &Board {
        &self.boards[self.moves.len()]
    }

    /// A track for each tile, in the start's order.
    pub fn tracks(&self) -> Vec<Track> {
        let follow = |mut cell: usize| {
            let mut cells = vec![cell];
            for (&slide, board) in self.moves.iter().zip(&self.boards) {
                let blanks = blank_path(board, slide);
                if let Some(pair) = blanks.windows(2).find(|pair| pair[1] == cell) {
                    cell = pair[0];
                }
                cells.push(cell);
            }
            cells
        };
        let tiles = self.boards[0].cells().iter().enumerate().filter(|&(_, &tile)| tile != 0);
        tiles.map(|(cell, &tile)| Track { tile, cells: follow(cell) }).collect()
    }

    /// Such as `Move 3 of 30`.
    pub fn counter(&self, step: usize) -> String {
        format!("Move {step} of {}", self.moves.len())
    }

    /// Such as `Next: LEFT`, or `Solved`.
    pub fn outlook(&self, step: usize) -> String {
        self.moves.get(step).map_or("Solved".to_owned(), |slide| format!("Next: {slide}"))
    }

    /// Such as `4x4 puzzle, solved in 30 moves`.
    pub fn title(&self) -> String {
        let size = self.home().size();
        format!("{size} puzzle, solved in {}", count_moves(self.moves.len()))
    }
}

/// The cells that the blank visits during a move: its own, then that of each tile that slides.
pub fn blank_path(board: &Board, slide: Move) -> Vec<usize> {
    let boards = std::iter::successors(Some(*board), |board| board.after(slide.direction.into()));
    boards.take(usize::from(slide.tiles) + 1).map(|board| board.blank()).collect()
}

/// `1 move`, `2 moves`.
pub fn count_moves(count: usize) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}
