//! The moves that a player has made, counted in the puzzle's metric.

use xxgame::{Board, Direction, Metric, Move, Puzzle};

pub struct Game<'a> {
    pub puzzle: &'a Puzzle,
    /// Each move with the board that it led to.
    history: Vec<(Move, Board)>,
}

/// The boards that legal moves pass through, from `start` on: one more than there are moves.
pub fn boards_along(start: Board, moves: &[Move]) -> Vec<Board> {
    let mut moves = moves.iter();
    std::iter::successors(Some(start), |board| board.after(*moves.next()?)).collect()
}

impl<'a> Game<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Game<'a> {
        Game { puzzle, history: Vec::new() }
    }

    pub fn board(&self) -> &Board {
        self.history.last().map_or(self.puzzle.start(), |(_, board)| board)
    }

    pub fn moves_made(&self) -> usize {
        self.history.len()
    }

    pub fn is_won(&self) -> bool {
        self.puzzle.goal().is_met_by(self.board())
    }

    /// Slides one tile, if there is one to slide and the game is still on. In the multi-tile
    /// metric, going on in the same direction lengthens the last move instead of making another.
    pub fn slide(&mut self, direction: Direction) -> bool {
        let Some(board) = self.board().after(direction.into()).filter(|_| !self.is_won()) else {
            return false;
        };
        let joins = self.puzzle.metric() == Metric::MultiTile;
        let earlier = self.history.pop_if(|(last, _)| joins && last.direction == direction);
        let tiles = 1 + earlier.map_or(0, |(last, _)| last.tiles);
        self.history.push((Move { direction, tiles }, board));
        true
    }

    /// Takes back the last move, and returns what slid to do so.
    pub fn undo(&mut self) -> Option<Move> {
        self.history.pop().map(|(last, _)| last.reversed())
    }

    pub fn restart(&mut self) {
        self.history.clear();
    }
}
