//! One cell of a written board, and which cell is the blank.

use std::borrow::Cow;

/// The kinds of separator, as bits.
pub(super) type Separators = u8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Cell<'a> {
    /// Empty for an empty cell of a grid.
    pub text: &'a str,
    pub line: usize,
    /// The kinds of separator between this cell and the one before.
    pub after: Separators,
    /// How many tabs, commas, semicolons and bars precede it in its row.
    pub field: usize,
    /// Its first and last character's places in its row.
    pub span: (usize, usize),
    number: Option<u32>,
    is_mark: bool,
}

impl<'a> Cell<'a> {
    pub fn new(
        text: &'a str,
        line: usize,
        after: Separators,
        field: usize,
        span: (usize, usize),
    ) -> Cell<'a> {
        let number = number(text);
        let is_mark = number.map_or_else(|| is_mark(text), |number| number == 0);
        Cell { text, line, after, field, span, number, is_mark }
    }

    /// The value of `7`, `07`, or a spreadsheet's `7.0` and `7.0E+00`.
    pub fn number(&self) -> Option<u32> {
        self.number
    }

    /// Whether this is one of the ways to write the blank.
    pub fn is_mark(&self) -> bool {
        self.is_mark
    }

    /// Whether this could be a cell of some numbered board, mistyped numbers included.
    pub fn is_plain(&self) -> bool {
        self.is_mark() || self.number().is_some_and(|number| number < 100)
    }

    /// Whether this has too many letters to be a mistyped number.
    pub fn is_word(&self) -> bool {
        self.text.chars().filter(|character| character.is_alphabetic()).count() >= 3
    }

    /// The text by which tiles are told apart.
    pub fn label(&self) -> Cow<'a, str> {
        self.number.map_or(self.text.into(), |number| number.to_string().into())
    }
}

/// Marks may be doubled to fill a column.
fn is_mark(text: &str) -> bool {
    let mut characters = text.chars();
    match (characters.next(), characters.next(), characters.next()) {
        (Some(mark), second, None) => {
            "XxХхΧＸｘ×_.-*–—·".contains(mark) && second.is_none_or(|same| same == mark)
        }
        _ => text.is_empty(),
    }
}

fn number(text: &str) -> Option<u32> {
    if text.bytes().all(|byte| byte.is_ascii_digit()) {
        return text.parse().ok();
    }
    if text.contains('+') && text.starts_with(|first: char| first.is_ascii_digit()) {
        let value: f64 = text.parse().ok()?;
        return (f64::from(value as u32) == value).then_some(value as u32);
    }
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    if whole.is_empty() || fraction.bytes().any(|digit| digit != b'0') {
        return None;
    }
    whole.chars().try_fold(0u32, |value, character| {
        let digit = match character {
            '０'..='９' => character as u32 - '０' as u32,
            _ => character.to_digit(10)?,
        };
        value.checked_mul(10)?.checked_add(digit)
    })
}

/// The places of the cells that stand for the blank: the marks, or else the cell count.
pub(super) fn blanks(cells: &[Cell<'_>]) -> Vec<usize> {
    let marks = places(cells, Cell::is_mark);
    if marks.is_empty() {
        return places(cells, |cell| cell.number() == Some(cells.len() as u32));
    }
    marks
}

pub(super) fn places<'a>(cells: &[Cell<'a>], test: impl Fn(&Cell<'a>) -> bool) -> Vec<usize> {
    (0..cells.len()).filter(|&place| test(&cells[place])).collect()
}
