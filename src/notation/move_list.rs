//! Reads someone's moves, in any notation, and replays them as far as they are legal.

use super::cell::{Cell, normalised};
use super::directions::{self, Run};
use super::error::{counted, quoted};
use super::move_words;
use super::moves::pushed_tile;
use super::{Notation, ParseError, Text};
use crate::puzzle::{Metric, Move, Puzzle};

/// Moves that were read for a puzzle.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MoveList {
    /// The moves before the first illegal one.
    pub moves: Vec<Move>,
    /// Why the move after these cannot be made, if there is such a move.
    pub illegal: Option<String>,
    /// Whether all the moves are legal and end on the goal.
    pub reaches_goal: bool,
    /// Whether they fail, but would succeed with each direction taken the other way: as the
    /// blank's instead of the tile's, or the reverse.
    pub works_reversed: bool,
}

impl Notation {
    /// Reads moves in any notation, after their number if that comes first.
    ///
    /// Directions are the tiles' unless `self` is [`Notation::Blank`]. Labels that look like
    /// directions are tiles only if `self` is [`Notation::Tiles`].
    pub fn read(self, text: &Text, puzzle: &Puzzle) -> Result<MoveList, ParseError> {
        text.check()?;
        let is_label = |word: &str| tile_named(puzzle, word).is_some();
        let json = move_words::json_moves(text).transpose().map_err(|error| text.locate(error))?;
        let json = json.map(|moves| text.rewritten(&moves));
        let plain = move_words::plain_text(json.as_ref().unwrap_or(text), is_label);
        // JSON keeps the number of moves apart from the moves.
        let read_tiles = if json.is_some() { replay_tiles } else { replay_tiles_after_any_count };
        move_words::words(plain.content(), is_label)
            .and_then(|words| self.read_words(&words, puzzle, |words| read_tiles(words, puzzle)))
            .map_err(|error| plain.locate(error))
    }

    fn read_words(
        self,
        words: &[Cell<'_>],
        puzzle: &Puzzle,
        read_tiles: impl Fn(&[Cell<'_>]) -> Result<MoveList, ParseError>,
    ) -> Result<MoveList, ParseError> {
        let not_tile =
            words.iter().find(|word| word.number().is_none() && tile(puzzle, word).is_none());
        let word = match (directions::readings(words, puzzle.metric()), not_tile) {
            (_, None) if self == Notation::Tiles => return read_tiles(words),
            (Ok(readings), _) if readings.iter().any(|runs| !runs.is_empty()) => {
                return read_best(&readings, puzzle, self == Notation::Blank).ok_or_else(|| {
                    let cause = "these numbers could count the moves or repeat them; write `LEFT 2` to repeat one, or `1. LEFT` to number it";
                    ParseError::at(words[0].line, cause)
                });
            }
            (Ok(_), _) | (Err(_), None) => return read_tiles(words),
            // Blame the word at which the better reading fails.
            (Err(not_run), Some(not_tile)) => {
                std::cmp::max_by_key(not_run, not_tile, |word| word.offset)
            }
        };
        let cause = format!(
            "{} is not a move here; write all moves as words (LEFT), letters (LLUR, L2UR) or tiles (15 11)",
            quoted(word.written)
        );
        Err(ParseError::at(word.line, cause))
    }
}

fn tile_named(puzzle: &Puzzle, label: &str) -> Option<u8> {
    puzzle.start().cells().iter().copied().find(|&tile| tile != 0 && puzzle.label(tile) == label)
}

fn tile(puzzle: &Puzzle, word: &Cell<'_>) -> Option<u8> {
    tile_named(puzzle, &normalised(word.enclosed)).or_else(|| tile_named(puzzle, &word.label()))
}

/// The only reading, or else the only one that reaches the goal.
fn read_best(readings: &[Vec<Run>], puzzle: &Puzzle, of_blank: bool) -> Option<MoveList> {
    let mut lists: Vec<_> = readings.iter().map(|runs| read_runs(runs, puzzle, of_blank)).collect();
    if lists.len() > 1 {
        lists.retain(|list| list.reaches_goal);
    }
    lists.pop().filter(|_| lists.is_empty())
}

/// A list of moves under way.
struct Playthrough {
    puzzle: Puzzle,
    moves: Vec<Move>,
}

impl Playthrough {
    fn new(puzzle: &Puzzle) -> Playthrough {
        Playthrough { puzzle: puzzle.clone(), moves: Vec::new() }
    }

    fn play(&mut self, slide: Move) -> Option<()> {
        self.puzzle = self.puzzle.after(slide)?;
        self.moves.push(slide);
        Some(())
    }

    fn finish(self, illegal: Option<String>) -> MoveList {
        let reaches_goal = illegal.is_none() && self.puzzle.is_solved();
        MoveList { moves: self.moves, illegal, reaches_goal, works_reversed: false }
    }
}

fn read_runs(runs: &[Run], puzzle: &Puzzle, of_blank: bool) -> MoveList {
    let list = replay_runs(runs, puzzle, of_blank);
    let works_reversed = !list.reaches_goal && replay_runs(runs, puzzle, !of_blank).reaches_goal;
    MoveList { works_reversed, ..list }
}

fn replay_runs(runs: &[Run], puzzle: &Puzzle, of_blank: bool) -> MoveList {
    let mut replay = Playthrough::new(puzzle);
    for &(written, count) in runs {
        let direction = if of_blank { written.opposite() } else { written };
        let (times, tiles) =
            if puzzle.metric() == Metric::MultiTile { (1, count) } else { (count, 1) };
        let slide = Move { direction, tiles: tiles.try_into().unwrap_or(u8::MAX) };
        if (0..times).try_for_each(|_| replay.play(slide)).is_none() {
            let reason = match (of_blank, tiles) {
                (false, 1) => format!("no tile can slide {written}"),
                (false, _) => format!("{tiles} tiles cannot slide {written}"),
                (true, _) => {
                    format!("the blank cannot go {} {written}", counted(tiles as usize, "cell"))
                }
            };
            return replay.finish(Some(reason));
        }
    }
    replay.finish(None)
}

/// A first number may be a tile or the number of moves: the board decides, or else the layout.
fn replay_tiles_after_any_count(
    words: &[Cell<'_>],
    puzzle: &Puzzle,
) -> Result<MoveList, ParseError> {
    let whole = replay_tiles(words, puzzle);
    let Some((first, rest)) = words.split_first() else { return whole };
    let Some(number) = first.number() else { return whole };
    let stands_apart = rest.len() > 1 && first.line < rest[0].line && rest[0].line == rest[1].line;
    if number as usize != rest.len() && !stands_apart {
        return whole;
    }
    let counted = replay_tiles(rest, puzzle);
    let merit = |list: &Result<MoveList, ParseError>| {
        list.as_ref().map_or((false, true), |list| (list.reaches_goal, list.illegal.is_none()))
    };
    // `1 5`, which tile 1 starts, is not a count of one and tile 5, unless only that solves.
    let is_count = match rest.first() {
        Some(second) if second.line == first.line => merit(&counted) > merit(&whole),
        _ => merit(&counted) >= merit(&whole),
    };
    if is_count { counted } else { whole }
}

fn replay_tiles(words: &[Cell<'_>], puzzle: &Puzzle) -> Result<MoveList, ParseError> {
    let mut replay = Playthrough::new(puzzle);
    for word in words {
        let name = quoted(word.written);
        let Some(tile) = tile(puzzle, word) else {
            return Ok(replay.finish(Some(format!("there is no tile {name}"))));
        };
        let board = *replay.puzzle.start();
        let mut slides =
            replay.puzzle.legal_moves().filter(|&slide| pushed_tile(&board, slide) == Some(tile));
        match (slides.next(), slides.next()) {
            (Some(slide), None) => replay.play(slide),
            (Some(_), Some(_)) => {
                let cause = format!("more than one tile {name} can move; write directions instead");
                return Err(ParseError::at(word.line, cause));
            }
            (None, _) => {
                let place =
                    if puzzle.metric() == Metric::MultiTile { "in line with" } else { "next to" };
                return Ok(replay.finish(Some(format!("tile {name} is not {place} the blank"))));
            }
        };
    }
    Ok(replay.finish(None))
}
