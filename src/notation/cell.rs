//! One cell of a written board, and which cell is the blank.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// The kinds of separator, as bits.
pub(super) type Separators = u8;

#[derive(Clone, Copy, Debug)]
pub(super) struct Cell<'a> {
    /// Empty for an empty cell of a grid.
    pub text: &'a str,
    /// With the primes and other marks after it that close nothing.
    pub written: &'a str,
    /// With the quotes and brackets around it alone, too.
    pub enclosed: &'a str,
    pub line: usize,
    /// Where `text` starts in the whole.
    pub offset: usize,
    /// The kinds of separator between this cell and the one before.
    pub after: Separators,
    /// How many tabs, commas, semicolons and bars precede it in its row.
    pub field: usize,
    /// Its first and last character's places in its row.
    pub span: (usize, usize),
    pub number: Option<u32>,
    pub is_mark: bool,
    /// Whether there are so many numbers around it that a long one may be a tile.
    pub is_among_many: bool,
}

impl<'a> Cell<'a> {
    pub fn new(text: &'a str, line: usize) -> Cell<'a> {
        // A `#` that ends a numbered row is an empty comment.
        let bare = text.strip_suffix('#').filter(|bare| !bare.is_empty()).unwrap_or(text);
        let number = number(bare);
        let is_mark = number.map_or_else(|| is_blank_mark(bare), |number| number == 0);
        let (written, enclosed) = (text, text);
        Cell {
            text,
            written,
            enclosed,
            line,
            offset: 0,
            after: 0,
            field: 0,
            span: (0, 0),
            number,
            is_mark,
            is_among_many: false,
        }
    }

    /// The value of a list's `7.`, `7:`, `7)` or `(7)`.
    pub fn item_number(&self) -> Option<u32> {
        let is_bracketed = self.enclosed.ends_with([')', ']']);
        self.text.strip_suffix(['.', ':']).or(is_bracketed.then_some(self.text))?.parse().ok()
    }

    pub fn is_minus_one(&self) -> bool {
        self.text.strip_prefix(['-', '−']).and_then(number) == Some(1)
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
        let is_tile = |number| number < 100 || self.is_among_many;
        self.is_mark() || self.number().is_some_and(is_tile) || self.is_minus_one()
    }

    /// Whether this is `?`, or several of them to fill a column.
    pub fn is_question_mark(&self) -> bool {
        !self.text.is_empty() && self.text.chars().all(|sign| matches!(sign, '?' | '？'))
    }

    /// Whether this has too many letters to be a mistyped number.
    pub fn is_word(&self) -> bool {
        self.text.chars().filter(|character| character.is_alphabetic()).count() >= 3
    }

    /// The text by which tiles are told apart.
    pub fn label(&self) -> Cow<'a, str> {
        match self.number {
            Some(number) if self.written == self.text && !self.text.ends_with('#') => {
                number.to_string().into()
            }
            _ => normalised(self.written),
        }
    }
}

/// An accented letter has two forms in Unicode, which look the same.
pub(super) fn normalised(text: &str) -> Cow<'_, str> {
    if is_nfc(text) { text.into() } else { text.nfc().collect::<String>().into() }
}

/// Marks may be doubled to fill a column.
pub(super) fn is_blank_mark(text: &str) -> bool {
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

/// The places of the cells that stand for the blank: `-1`, or the marks, or else the cell count.
pub(super) fn blanks(cells: &[Cell<'_>]) -> Vec<usize> {
    let (marks, minus_ones) = (places(cells, Cell::is_mark), places(cells, Cell::is_minus_one));
    let is_only_negative = minus_ones.len() == 1
        && cells.iter().filter(|cell| cell.text.starts_with(['-', '−'])).count() == 1;
    // Beside other numbers alone, a 0 is then a tile.
    if is_only_negative
        && (marks.is_empty()
            || cells.iter().all(|cell| cell.number().is_some() || cell.is_minus_one()))
    {
        minus_ones
    } else if marks.is_empty() {
        places(cells, |cell| cell.number() == Some(cells.len() as u32))
    } else {
        marks
    }
}

pub(super) fn places<'a>(cells: &[Cell<'a>], test: impl Fn(&Cell<'a>) -> bool) -> Vec<usize> {
    (0..cells.len()).filter(|&place| test(&cells[place])).collect()
}
