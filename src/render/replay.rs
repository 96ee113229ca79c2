//! A solution in the form that all the formats draw.
//!
//! Only [`Replay::new`] knows how a [`Puzzle`] stores its board. The rest works on plain lists of
//! any length, in memory that grows with the cells plus the moves.

use std::fmt::Display;

use super::drawing::Drawing;
use super::face::Faces;
use super::frames::Frames;
use super::history::History;
use super::words::count_moves;
use super::{Picture, html, svg};
use crate::{Direction, Move, Puzzle};

/// A puzzle and moves that solve it, ready to be drawn.
#[derive(Clone, Debug)]
pub struct Replay {
    pub(super) columns: usize,
    /// The tiles row by row, with 0 for the blank.
    pub(super) start: Vec<usize>,
    /// The last board, which also settles where home is when the goal allows several.
    pub(super) home: Vec<usize>,
    pub(super) moves: Vec<Move>,
    pub(super) faces: Faces,
}

/// Why some moves are no solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// The move with this index cannot be made.
    #[error("move {} is illegal", .0 + 1)]
    Illegal(usize),
    /// The moves end elsewhere than on the goal.
    #[error("the moves do not reach the goal")]
    Unsolved,
}

/// The way of one tile, told apart from others with the same label.
pub(super) struct Track {
    pub tile: usize,
    pub cells: History<usize>,
}

impl Replay {
    /// Checks that `moves` solve `puzzle`. They need not be a shortest solution.
    pub fn new(puzzle: &Puzzle, moves: &[Move]) -> Result<Replay, ReplayError> {
        let mut end = puzzle.clone();
        for (index, &slide) in moves.iter().enumerate() {
            end = end.after(slide).ok_or(ReplayError::Illegal(index))?;
        }
        if !end.is_solved() {
            return Err(ReplayError::Unsolved);
        }
        let tiles = |of: &Puzzle| of.start().cells().iter().map(|&tile| tile.into()).collect();
        Ok(Replay {
            columns: puzzle.start().size().columns(),
            start: tiles(puzzle),
            home: tiles(&end),
            moves: moves.to_vec(),
            faces: Faces::new(puzzle, end.start()),
        })
    }

    /// A looping animation. It has no script, so it also runs as an image in a page or a README.
    pub fn svg(&self, picture: Option<&Picture>) -> String {
        svg::render(&Drawing::new(self, picture))
    }

    /// A whole page with a player: buttons, a slider and the list of moves. It loads nothing else.
    pub fn html(&self, picture: Option<&Picture>) -> String {
        html::render(&Drawing::new(self, picture))
    }

    /// Plain text with a board for each step, made as it is written.
    pub fn frames(&self) -> impl Display {
        Frames(self)
    }

    pub(super) fn rows(&self) -> usize {
        self.start.len() / self.columns
    }

    /// Such as `4x4 puzzle, solved in 30 moves`.
    pub(super) fn title(&self) -> String {
        let (rows, columns, moves) = (self.rows(), self.columns, count_moves(self.moves.len()));
        format!("{rows}x{columns} puzzle, solved in {moves}")
    }

    /// For each move, the cells that its tiles leave and enter, in the order in which they slide.
    pub(super) fn slides(&self) -> impl Iterator<Item = Vec<(usize, usize)>> {
        let mut blank = self.start.iter().position(|&tile| tile == 0).unwrap_or_default();
        self.moves.iter().map(move |slide| {
            let one_tile = |_| {
                let from = match slide.direction {
                    Direction::Left => blank + 1,
                    Direction::Right => blank - 1,
                    Direction::Up => blank + self.columns,
                    Direction::Down => blank - self.columns,
                };
                (from, std::mem::replace(&mut blank, from))
            };
            (0..slide.tiles).map(one_tile).collect()
        })
    }

    /// A track for each tile, in the start's order.
    pub(super) fn tracks(&self) -> Vec<Track> {
        let begin = |(cell, &tile)| Track { tile, cells: History::new(cell) };
        let mut tracks: Vec<_> = self.start.iter().enumerate().map(begin).collect();
        let mut track_on: Vec<_> = (0..tracks.len()).collect();
        for (step, slides) in (1..).zip(self.slides()) {
            for (from, to) in slides {
                track_on.swap(from, to);
                tracks[track_on[to]].cells.set(step, to);
            }
        }
        tracks.retain(|track| track.tile != 0);
        tracks
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_solution_is_drawn() {
        let puzzle: Puzzle = "1 2 3/X 4 5".parse().unwrap();
        let left = Move::from(Direction::Left);
        let error = |moves: &[Move]| Replay::new(&puzzle, moves).err();
        assert_eq!(error(&[left; 2]), None);
        assert_eq!(error(&[left]), Some(ReplayError::Unsolved));
        assert_eq!(error(&[left; 3]), Some(ReplayError::Illegal(2)));
        assert_eq!(error(&[Move { tiles: 2, ..left }]), Some(ReplayError::Illegal(0)));
    }

    #[test]
    fn a_board_of_ten_thousand_cells_is_drawn() {
        let home: Vec<_> = (1..10_000).chain([0]).collect();
        let mut start = home.clone();
        start.swap(9_899, 9_999);
        let faces = Faces::of_tiles(&home, 100, |cell| home[cell].to_string());
        let replay = Replay { columns: 100, start, home, moves: vec![Direction::Up.into()], faces };

        let svg = replay.svg(None);
        assert_eq!(svg.matches(r#"class="tile""#).count(), 9_999);
        assert!(svg.contains(r#"values="9912,9912;9912,9912;9912,9812;9912,9812""#));
        assert!(replay.html(None).contains(r#"data-places="9912,9912 9912,9812" data-home="01""#));
        assert!(replay.frames().to_string().ends_with(" 9998 9999    _\n"));
    }
}
