//! Splits a line into rows of cells, and finds the cell that a grid leaves empty.

use super::cell::{Cell, Separators};

const TAB: Separators = 1;
const COMMA: Separators = 2;
const SEMICOLON: Separators = 4;
const BAR: Separators = 8;
const OPENING: Separators = 16;
const CLOSING: Separators = 32;
const QUOTE: Separators = 64;
const SPACE: Separators = 128;
/// Two of these in a row leave an empty field.
const DELIMITERS: Separators = TAB | COMMA | SEMICOLON | BAR;
/// Any of these may part the rows of a board on one line, as in `[1 2 3; 4 5 0]`.
pub(super) const ROW_BREAKS: [Separators; 6] = [CLOSING, SEMICOLON, BAR, COMMA, TAB, QUOTE];

/// The kind of separator that a character is, or 0.
fn separator(character: char) -> Separators {
    match character {
        '0'..='9' => 0,
        ' ' => SPACE,
        '\t' => TAB,
        ',' | '，' | '、' => COMMA,
        ';' | '；' => SEMICOLON,
        '|' | '¦' | '｜' | '\u{2500}'..='\u{257f}' => BAR,
        '(' | '[' | '{' | '<' | '（' | '［' | '｛' | '【' | '「' | '⟨' | '〈' | '《' | '⟦' => {
            OPENING
        }
        ')' | ']' | '}' | '>' | '）' | '］' | '｝' | '】' | '」' | '⟩' | '〉' | '》' | '⟧' => {
            CLOSING
        }
        '"' | '\'' | '`' | '‘'..='‟' | '«' | '»' | '‹' | '›' => QUOTE,
        // Byte-order marks, zero-width spaces, direction marks and Ctrl-Z.
        '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{1a}' => SPACE,
        _ if character.is_whitespace() => SPACE,
        _ => 0,
    }
}

/// Whether a line is empty or a table's border.
pub(super) fn is_decoration(line: &str) -> bool {
    line.chars().all(|character| separator(character) != 0 || "+-=_~:.*–—/".contains(character))
}

#[derive(Clone, Debug)]
pub(super) struct Row<'a> {
    pub cells: Vec<Cell<'a>>,
    /// Delimiters in all, but for those after a closing bracket at the end.
    delimiters: usize,
    characters: usize,
}

impl<'a> Row<'a> {
    pub fn split(text: &'a str, line: usize) -> Row<'a> {
        let mut row = Row { cells: Vec::new(), delimiters: 0, characters: 0 };
        let (mut after, mut field, mut last_kind) = (0, 0, 0);
        let mut rest = text;
        while let Some(character) = rest.chars().next() {
            let kind = separator(character);
            if kind == 0 || (kind, last_kind) == (CLOSING, OPENING) {
                let text = &rest[..word_length(rest)];
                let start = row.characters;
                row.characters += text.chars().count();
                let span = (start, row.characters.saturating_sub(1).max(start));
                row.cells.push(Cell::new(text, line, after, field, span));
                (row.delimiters, after, last_kind) = (field, 0, 0);
                rest = &rest[text.len()..];
                continue;
            }
            after |= kind;
            field += usize::from(kind & DELIMITERS != 0);
            if after & CLOSING == 0 {
                row.delimiters = field;
            }
            if kind != SPACE {
                last_kind = kind;
            }
            row.characters += 1;
            rest = &rest[character.len_utf8()..];
        }
        row
    }

    fn insert_empty(&mut self, place: usize) {
        let Cell { line, after, field, span, .. } = self.cells[place.min(self.cells.len() - 1)];
        self.cells.insert(place, Cell::new("", line, after, field, span));
    }
}

/// Bytes up to the next separator. An apostrophe between letters is part of its word.
fn word_length(text: &str) -> usize {
    let is_apostrophe = |at: usize, character: char| {
        matches!(character, '\'' | '’')
            && text[..at].ends_with(char::is_alphabetic)
            && text[at + character.len_utf8()..].starts_with(char::is_alphabetic)
    };
    let mut characters = text.char_indices();
    let end = characters.find(|&(at, c)| separator(c) != 0 && !is_apostrophe(at, c));
    end.map_or(text.len(), |(at, _)| at)
}

/// The rows with the one cell that they visibly leave empty, if there is such a cell.
pub(super) fn with_empty_cell<'a>(rows: &[&Row<'a>]) -> Option<Vec<Row<'a>>> {
    let (row, place) = match rows {
        [row] => (0, gap_in_list(row)?),
        _ => gap_in_grid(rows)?,
    };
    let mut rows: Vec<_> = rows.iter().copied().cloned().collect();
    rows[row].insert_empty(place);
    Some(rows)
}

/// The one empty field of `1,2,,3`.
fn gap_in_list(row: &Row<'_>) -> Option<usize> {
    let cells = &row.cells;
    if cells.len() < 2 || cells.windows(2).any(|pair| pair[0].field == pair[1].field) {
        return None;
    }
    // A bar at each end is a frame.
    let frame =
        usize::from(cells[0].after & BAR != 0 && row.delimiters > cells[cells.len() - 1].field);
    let place = cells.iter().enumerate().position(|(place, cell)| cell.field != place + frame);
    (row.delimiters == cells.len() + 2 * frame).then(|| place.unwrap_or(cells.len()))
}

/// The row that is one cell short, and the column that its fields or its spacing leave out.
fn gap_in_grid(rows: &[&Row<'_>]) -> Option<(usize, usize)> {
    let columns = rows.iter().map(|row| row.cells.len()).max()?;
    let short_place = rows.iter().position(|row| row.cells.len() + 1 == columns)?;
    let short = &rows[short_place];
    let full: Vec<_> = rows.iter().filter(|row| row.cells.len() == columns).collect();
    if full.len() + 1 != rows.len() {
        return None;
    }
    let gap = |same_column: fn(&Cell<'_>, &Cell<'_>) -> bool, extent: fn(&Row<'_>) -> usize| {
        let fits = |&gap: &usize| {
            full.iter().all(|row| {
                let others = row.cells[..gap].iter().chain(&row.cells[gap + 1..]);
                // A row that merely ends early could lack any of its cells.
                (gap + 1 < columns || extent(short) >= extent(row))
                    && others.zip(&short.cells).all(|(one, other)| same_column(one, other))
            })
        };
        let mut gaps = (0..columns).filter(fits);
        gaps.next().filter(|_| gaps.next().is_none())
    };
    let by_field = gap(|one, other| one.field == other.field, |row| row.delimiters);
    let aligned = |one: &Cell<'_>, other: &Cell<'_>| {
        one.field == other.field && (one.span.0 == other.span.0 || one.span.1 == other.span.1)
    };
    Some((short_place, by_field.or_else(|| gap(aligned, |row| row.characters))?))
}
