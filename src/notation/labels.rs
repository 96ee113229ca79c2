//! Boards of letters, words or repeated numbers, which mean something only beside their goal.

use std::borrow::Cow;

use super::ParseError;
use super::cell::{Cell, blanks, normalised, places};
use super::error::{counted, is_unprintable, quoted};
use super::page::{Page, Reading};
use super::shape::Expected;
use crate::puzzle::{Board, MAX_CELLS, Puzzle, PuzzleError, Size};

/// A start and a goal that hold the same labels.
pub(super) struct Found<'a> {
    pub puzzle: Puzzle,
    pub readings: [Reading<'a>; 2],
    /// Whether an empty line or uneven rows suggest that the first row is a title.
    pub is_doubtful: bool,
    /// Whether the first row could be the size of the rest, as `3 2` above three rows.
    pub may_start_with_size: bool,
}

/// The first readings of the two pages that fit each other.
pub(super) fn find<'a>(
    start: (&'a Page<'_>, Expected),
    goal: (&'a Page<'_>, Expected),
) -> Option<Found<'a>> {
    let (starts, goals) = (Labelled::all(start.0, start.1), Labelled::all(goal.0, goal.1));
    let pairs = starts.iter().flat_map(|from| goals.iter().map(move |to| (from, to)));
    let mut fits = pairs.filter_map(|(from, to)| Some((from.towards(to).ok()?, from, to)));
    let (puzzle, from, to) = fits.next()?;
    let is_neater = |other: &Reading<'_>| {
        other.is_set_apart || other.drawn().is_some() && from.reading.drawn().is_none()
    };
    let others: Vec<_> =
        fits.map(|(_, other, _)| other).filter(|other| other.size != from.size).collect();
    Some(Found {
        puzzle,
        readings: [from.reading.clone(), to.reading.clone()],
        is_doubtful: others.iter().any(|other| is_neater(&other.reading)),
        may_start_with_size: others
            .iter()
            .any(|other| other.reading.heading.iter().any(|line| line.stated_size().is_some())),
    })
}

/// A grid with a shape and one blank.
pub(super) struct Labelled<'a> {
    reading: Reading<'a>,
    size: Size,
    /// `None` for the blank.
    labels: Vec<Option<Cow<'a, str>>>,
}

impl<'a> Labelled<'a> {
    pub fn new(reading: Reading<'a>, expected: Expected) -> Result<Labelled<'a>, ParseError> {
        let size = reading.size(expected)?;
        let cells = &reading.cells;
        let is_garbled = |c| is_unprintable(c) || c == char::REPLACEMENT_CHARACTER;
        if let Some(cell) = cells.iter().find(|cell| cell.text.contains(is_garbled)) {
            let cause = format!("{} cannot be a label; save the file as UTF-8", quoted(cell.text));
            return Err(ParseError::at(cell.line, cause));
        }
        let underscores = places(cells, |cell| cell.written == "_" || cell.text.is_empty());
        let blank = match (if underscores.is_empty() { blanks(cells) } else { underscores })[..] {
            [blank] => blank,
            [] => return Err(ParseError::new("there is no blank; write `_` where it is")),
            [first, second, ..] => {
                let [first, other] = [first, second].map(|place| quoted(cells[place].text));
                let cause =
                    format!("two blanks, {first} and {other}; write `_` for the blank alone");
                return Err(ParseError::at(cells[second].line, cause));
            }
        };
        // Quotes and brackets around a label are part of it where nothing else tells two apart.
        let label = |cell: &Cell<'a>| {
            let frame = |cell: &Cell<'a>| cell.enclosed.split_once(cell.written);
            let is_twin = |other| frame(other) != frame(cell) && other.label() == cell.label();
            if cell.enclosed != cell.written && cells.iter().take(MAX_CELLS).any(is_twin) {
                normalised(cell.enclosed)
            } else {
                cell.label()
            }
        };
        let labels = (0..cells.len()).map(|place| (place != blank).then(|| label(&cells[place])));
        Ok(Labelled { labels: labels.collect(), reading, size })
    }

    /// Every reading of the page, those that leave out least first.
    fn all(page: &'a Page<'_>, expected: Expected) -> Vec<Labelled<'a>> {
        let boards = page.readings().filter_map(|reading| Labelled::new(reading, expected).ok());
        boards.filter(|board| board.reading.heading_fits(board.size)).collect()
    }

    /// The puzzle from here to `goal`. Tiles are numbered in the order of the goal's labels.
    pub fn towards(&self, goal: &Labelled<'_>) -> Result<Puzzle, ParseError> {
        if self.size != goal.size {
            return Err(PuzzleError::SizesDiffer(self.size, goal.size).into());
        }
        let mut names: Vec<String> = Vec::new();
        for (cell, label) in self.reading.cells.iter().zip(&self.labels) {
            let [here, there] = [&self.labels, &goal.labels].map(|all| times(all, label));
            if here > there {
                let lacking =
                    goal.labels.iter().find(|l| times(&self.labels, l) < times(&goal.labels, l));
                let [extra, lacking] =
                    [label, lacking.unwrap_or(label)].map(|l| quoted(l.as_deref().unwrap_or("_")));
                let cause = format!(
                    "{extra} is on {} here and on {there} in the goal; {lacking} is missing",
                    counted(here, "tile")
                );
                return Err(ParseError::at(cell.line, cause));
            }
        }
        for label in goal.labels.iter().flatten() {
            if !names.iter().any(|name| name == label) {
                names.push(label.to_string());
            }
        }
        let puzzle = Puzzle::new(self.board(&names)?, goal.board(&names)?)?;
        Ok(puzzle.with_labels(names))
    }

    fn board(&self, names: &[String]) -> Result<Board, PuzzleError> {
        let tile = |label: &Option<Cow<'_, str>>| {
            let place = names.iter().position(|name| Some(name.as_str()) == label.as_deref());
            place.map_or(0, |place| place as u8 + 1)
        };
        Board::new(self.size, &self.labels.iter().map(tile).collect::<Vec<_>>())
    }
}

fn times(labels: &[Option<Cow<'_, str>>], label: &Option<Cow<'_, str>>) -> usize {
    labels.iter().filter(|other| other.as_deref() == label.as_deref()).count()
}
