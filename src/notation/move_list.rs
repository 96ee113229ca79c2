//! Reads someone's moves, in any notation, and replays them as far as they are legal.

use super::cell::Cell;
use super::error::{counted, quoted};
use super::moves::pushed_tile;
use super::row::{Row, is_decoration};
use super::{Notation, ParseError, Text};
use crate::puzzle::{Direction, Metric, Move, Puzzle};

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

/// A direction with its count.
type Run = (Direction, u32);

impl Notation {
    /// Reads moves in any notation, after their number if that comes first.
    ///
    /// Directions are the tiles' unless `self` is [`Notation::Blank`]. Labels that look like
    /// directions are tiles only if `self` is [`Notation::Tiles`].
    pub fn read(self, text: &Text, puzzle: &Puzzle) -> Result<MoveList, ParseError> {
        text.check()?;
        let words = words(text, puzzle);
        let is_label = |word: &&Cell<'_>| word.number().is_some() || tile(puzzle, word).is_some();
        let not_tile = words.iter().find(|word| !is_label(word));
        let list = match (runs(&words), not_tile) {
            (_, None) if self == Notation::Tiles => read_tiles(&words, puzzle),
            (Ok(runs), _) if !runs.is_empty() => {
                Ok(read_runs(&runs, puzzle, self == Notation::Blank))
            }
            (Ok(_), _) | (Err(_), None) => read_tiles(&words, puzzle),
            (Err(not_run), Some(not_tile)) => {
                // Blame the word at which the better reading fails.
                let word = if (not_run.line, not_run.span) > (not_tile.line, not_tile.span) {
                    not_run
                } else {
                    not_tile
                };
                let cause = format!(
                    "{} is not a move here; write all moves as words (LEFT), letters (LLUR, L2UR) or tiles (15 11)",
                    quoted(word.text)
                );
                Err(ParseError::at(word.line, cause))
            }
        };
        list.map_err(|error| text.locate(error))
    }
}

/// The words that stand for moves, or for their number.
fn words<'a>(text: &'a Text, puzzle: &Puzzle) -> Vec<Cell<'a>> {
    let mut words = Vec::new();
    for (number, line) in text.lines() {
        // The moves of a JSON result are its only list.
        let list = line.split_once("\"moves\":").and_then(|(_, rest)| rest.split(']').next());
        let cells = Row::split(list.unwrap_or(line), number).cells;
        let is_item_number = |word: &Cell<'_>| {
            let digits = word.text.strip_suffix(['.', ':']);
            digits.is_some_and(|digits| digits.parse::<u32>().is_ok())
        };
        let skipped =
            usize::from(cells.len() > 1 && is_item_number(&cells[0]) && !is_item_number(&cells[1]));
        let counts = |word: &Cell<'_>| !is_decoration(word.text) || tile(puzzle, word).is_some();
        words.extend(cells.into_iter().skip(skipped).filter(counts));
    }
    words
}

fn tile(puzzle: &Puzzle, word: &Cell<'_>) -> Option<u8> {
    let label = word.label();
    puzzle.start().cells().iter().copied().find(|&tile| tile != 0 && puzzle.label(tile) == label)
}

/// The words as directions, or the first that is none.
fn runs<'a, 'b>(words: &'a [Cell<'b>]) -> Result<Vec<Run>, &'a Cell<'b>> {
    let mut runs: Vec<Run> = Vec::new();
    // The line of the last direction, while that may still get a count, as in `LEFT 2`.
    let mut open_line = None;
    for (place, word) in words.iter().enumerate() {
        match (word.number(), runs.last_mut()) {
            (Some(_), _) if place == 0 => {}
            (Some(count @ 1..), Some(last)) if open_line.take() == Some(word.line) => {
                last.1 = count
            }
            (Some(_), _) => return Err(word),
            (None, _) => {
                push_runs(word.text, &mut runs).ok_or(word)?;
                open_line =
                    (!word.text.ends_with(|c: char| c.is_ascii_digit())).then_some(word.line);
            }
        }
    }
    Ok(runs)
}

/// Reads one word, such as `left` or `L2UR`.
fn push_runs(word: &str, runs: &mut Vec<Run>) -> Option<()> {
    const SPELLINGS: [[&str; 3]; 4] =
        [["LEFT", "L", "←"], ["RIGHT", "R", "→"], ["UP", "U", "↑"], ["DOWN", "D", "↓"]];
    let word = word.to_ascii_uppercase();
    let mut rest = word.strip_suffix('.').unwrap_or(&word);
    while !rest.is_empty() {
        let (direction, counted) =
            Direction::ALL.into_iter().zip(SPELLINGS).find_map(|(direction, names)| {
                Some((direction, names.iter().find_map(|name| rest.strip_prefix(name))?))
            })?;
        rest = counted.trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &counted[..counted.len() - rest.len()];
        let count = if digits.is_empty() { 1 } else { digits.parse().ok().filter(|&n| n > 0)? };
        runs.push((direction, count));
    }
    Some(())
}

/// A list of moves under way.
struct Replay {
    puzzle: Puzzle,
    moves: Vec<Move>,
}

impl Replay {
    fn new(puzzle: &Puzzle) -> Replay {
        Replay { puzzle: puzzle.clone(), moves: Vec::new() }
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
    let mut replay = Replay::new(puzzle);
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
fn read_tiles(words: &[Cell<'_>], puzzle: &Puzzle) -> Result<MoveList, ParseError> {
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
    let mut replay = Replay::new(puzzle);
    for word in words {
        let name = quoted(word.text);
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
