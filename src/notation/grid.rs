//! The ways to take a text's lines for a board: all of them, or those below a title.

use super::cell::Cell;
use super::row::{Row, is_decoration, with_empty_cell};
use super::{ParseError, Text};
use crate::puzzle::{MAX_CELLS, Size};

/// More characters than this, spaces and comments aside, are not worth splitting into cells.
const MAX_TEXT: usize = 64 << 10;

/// A line that holds cells.
#[derive(Debug)]
struct Line<'a> {
    number: usize,
    rows: Vec<Row<'a>>,
    has_slash: bool,
    /// A lone `-`, `_`, `.` or `*`: a border, unless the board needs it for its blank.
    is_lone_mark: bool,
}

impl<'a> Line<'a> {
    fn cells(&self) -> impl Iterator<Item = &Cell<'a>> {
        self.rows.iter().flat_map(|row| &row.cells)
    }

    fn lone_number(&self) -> Option<usize> {
        let mut cells = self.cells();
        Some(cells.next().filter(|_| cells.next().is_none())?.number()? as usize)
    }

    /// Whether this has too many words to be a numbered row, or a board, with a slip in it.
    fn has_prose(&self) -> bool {
        let plain = self.cells().filter(|cell| cell.is_plain()).count();
        let words = self.cells().count() - plain;
        let most_numbers = if self.cells().any(Cell::is_word) { 6 } else { 2 };
        self.is_lone_mark || (words > 0 && plain <= most_numbers.max(words))
    }
}

/// A text split into cells.
pub(super) struct Page<'a> {
    lines: Vec<Line<'a>>,
}

/// One way to read a page.
#[derive(Clone)]
pub(super) struct Grid<'a> {
    pub cells: Vec<Cell<'a>>,
    pub row_lengths: Vec<usize>,
    pub has_slash: bool,
    /// The lines left out above.
    heading: &'a [Line<'a>],
    /// Whether an empty line stands below the heading, and none between the rows.
    pub is_set_apart: bool,
}

impl<'a> Page<'a> {
    pub fn split(text: &'a Text) -> Result<Page<'a>, ParseError> {
        text.check()?;
        if text
            .lines()
            .flat_map(|(_, line)| line.chars())
            .filter(|c| !c.is_whitespace())
            .nth(MAX_TEXT)
            .is_some()
        {
            return Err(text.locate(ParseError::new(
                "more than one board can hold; --batch takes one a line",
            )));
        }
        let lines = text.lines().filter_map(|(number, line)| {
            let mut rows: Vec<_> = line.split('/').map(|row| Row::split(row, number)).collect();
            rows.retain(|row| !row.cells.is_empty());
            let is_lone_mark = is_decoration(line);
            let line = Line { number, rows, has_slash: line.contains('/'), is_lone_mark };
            let is_one_mark = |cell: &Cell<'_>| cell.is_mark() && cell.text.chars().count() == 1;
            let keep =
                !is_lone_mark || (line.cells().count() == 1 && line.cells().all(is_one_mark));
            keep.then_some(line)
        });
        let lines: Vec<_> = lines.collect();
        if lines.iter().all(|line| line.is_lone_mark) {
            let cause = "there is no board; write one row by row, with X for the blank, such as \
                         `5 1 7 3/9 2 11 4/13 6 15 8/X 10 14 12`";
            return Err(text.locate(ParseError::new(cause)));
        }
        Ok(Page { lines })
    }

    pub fn unclear_title(&self) -> ParseError {
        let cause = "this could be a title or a row; start a title with `#`, or correct the row";
        ParseError::at(self.lines[0].number, cause)
    }

    /// Every reading that is small enough for a board, those that leave out least first.
    pub fn grids(&self) -> impl Iterator<Item = Grid<'_>> {
        let mut cells = 0;
        let fitting = self.lines.iter().rev().take(2 * MAX_CELLS).take_while(|line| {
            cells += if line.is_lone_mark { 0 } else { line.cells().count() };
            cells <= MAX_CELLS
        });
        let first = self.lines.len() - fitting.count();
        (first..self.lines.len()).flat_map(|skipped| self.grids_below(skipped))
    }

    /// The reading that the writer most likely meant, to say what is wrong with it.
    pub fn likeliest(&self, expect_words: bool) -> Grid<'_> {
        let widths: Vec<_> = self.lines.iter().map(|line| line.cells().count()).collect();
        let last = widths.len() - 1;
        let expect_words = expect_words || !self.lines[last].cells().all(Cell::is_plain);
        let is_title = |&place: &usize| {
            let line = &self.lines[place];
            let has_tiles = expect_words
                || 2 * line.cells().filter(|cell| cell.is_plain()).count() >= widths[place];
            line.has_prose() && !(has_tiles && widths[place].abs_diff(widths[last]) < 2)
        };
        let mut skipped = (0..=last).take_while(is_title).count();
        if self.lines[skipped..].iter().all(|line| line.is_lone_mark) {
            skipped = 0;
        }
        let below: usize = widths[skipped + 1..].iter().sum();
        let is_side = |side: usize| (2..=5).contains(&side) && below.abs_diff(side * side) < 2;
        if self.lines[skipped].lone_number().is_some_and(is_side) && widths[skipped + 1] > 1 {
            skipped += 1;
        }
        self.grids_below(skipped).swap_remove(0)
    }

    /// Never empty. With no mark for the blank, an empty cell comes before any other reading.
    fn grids_below(&self, skipped: usize) -> Vec<Grid<'_>> {
        let (heading, lines) = self.lines.split_at(skipped);
        let is_set_apart = heading.last().is_some_and(|title| title.number + 1 < lines[0].number)
            && lines.windows(2).all(|pair| pair[0].number + 1 == pair[1].number);
        let grid = |rows: Vec<&Row<'a>>| Grid {
            cells: rows.iter().map(|row| &row.cells[..]).collect::<Vec<_>>().concat(),
            row_lengths: rows.iter().map(|row| row.cells.len()).collect(),
            has_slash: lines.iter().any(|line| line.has_slash && !line.is_lone_mark),
            heading,
            is_set_apart,
        };
        let rows = |with_marks: bool| -> Vec<&Row<'a>> {
            let kept = lines.iter().filter(|line| with_marks || !line.is_lone_mark);
            kept.flat_map(|line| &line.rows).collect()
        };
        let plain = grid(rows(false));
        if plain.cells.len() > MAX_CELLS || plain.cells.iter().any(|cell| cell.text == "_") {
            return vec![plain];
        }
        let mut grids = Vec::new();
        let mut has_inner_gap = false;
        let is_unmarked = !plain.cells.iter().any(Cell::is_mark);
        if let Some(rows) = is_unmarked.then(|| with_empty_cell(&rows(false))).flatten() {
            let filled = grid(rows.iter().collect());
            has_inner_gap = filled.cells[1..plain.cells.len()].iter().any(Cell::is_mark);
            grids.push(filled);
        }
        if !has_inner_gap {
            grids.push(plain);
        }
        if lines.iter().any(|line| line.is_lone_mark) {
            grids.push(grid(rows(true)));
        }
        grids
    }
}

impl Grid<'_> {
    pub fn heading_lines(&self) -> usize {
        self.heading.len()
    }

    /// Whether all that was left out is a title or the side length, and cannot be a row.
    pub fn heading_fits(&self, size: Size) -> bool {
        let is_short = |cell: &Cell<'_>| cell.text.chars().count() <= 2;
        let is_numbered = self.cells.iter().all(Cell::is_plain);
        let has_short_labels = self.cells.iter().all(is_short);
        self.heading.iter().all(|line| {
            if line.lone_number() == Some(size.rows()) {
                return size.rows() == size.columns();
            }
            let is_row_wide = line.cells().count() == size.columns();
            let mut words = line.cells().filter(|cell| !cell.is_plain());
            let could_be_row = if is_numbered {
                let slip = words.next().filter(|_| words.next().is_none());
                slip.is_some_and(|slip| !slip.is_word())
            } else {
                !self.is_set_apart && (!has_short_labels || words.all(is_short))
            };
            line.has_prose() && !(is_row_wide && could_be_row)
        })
    }
}
