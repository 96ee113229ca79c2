//! The one tokenizer: splits text into lines, lines into rows at `/`, and rows into cells.

use super::cell::{Cell, Separators, is_blank_mark};
use super::marks::attach_marks;

const TAB: Separators = 1;
pub(super) const COMMA: Separators = 2;
pub(super) const SEMICOLON: Separators = 4;
pub(super) const BAR: Separators = 8;
pub(super) const OPENING: Separators = 16;
pub(super) const CLOSING: Separators = 32;
pub(super) const QUOTE: Separators = 64;
pub(super) const SPACE: Separators = 128;
/// Two of these in a row leave an empty field.
const DELIMITERS: Separators = TAB | COMMA | SEMICOLON | BAR;
/// Any of these may part the rows of a board on one line, as in `[1 2 3; 4 5 0]`.
pub(super) const ROW_BREAKS: [Separators; 6] = [CLOSING, SEMICOLON, BAR, COMMA, TAB, QUOTE];

/// The kind of separator that a character is, or 0.
pub(super) fn separator(character: char) -> Separators {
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

/// Whether some text has nothing but separators and the symbols that borders are drawn with.
pub(super) fn is_symbols(text: &str) -> bool {
    text.chars().all(|character| separator(character) != 0 || "+-=_~:.*–—/".contains(character))
}

/// Whether a line is empty or looks like a table's border, and not like a row of symbols: it is
/// one stroke, or the same stroke again and again, or its own mirror image.
pub(super) fn is_border(line: &str) -> bool {
    if !is_symbols(line) {
        return false;
    }
    let stroke = |cell: Cell<'_>| {
        let mut symbols: Vec<char> = cell.text.trim_matches(':').chars().collect();
        symbols.dedup();
        symbols
    };
    let mut strokes = line.split('/').flat_map(|row| Row::split(row, 0, 0).cells).map(stroke);
    let (first, line) = (strokes.next(), line.trim());
    strokes.all(|stroke| Some(stroke) == first) || line.chars().eq(line.chars().rev())
}

/// A `#` starts a comment, but not in a label such as `F#`, nor in a spreadsheet's `#N/A`.
pub(super) fn without_comment(line: &str) -> &str {
    if !line.contains('#') {
        return line;
    }
    let (mut word_start, end) = (0, line.trim_end().len());
    for (at, character) in line.char_indices() {
        let word = &line[word_start..at];
        if separator(character) != 0 || character == '/' {
            word_start = at + character.len_utf8();
        } else if character == '#' && !word.starts_with('#') {
            let ends_cell = at + 1 == end || line[at + 1..].starts_with([',', ';', '\t', '/']);
            let is_cell = match word {
                "" => spreadsheet_error(&line[at..]).is_some(),
                _ => ends_cell || word.starts_with(char::is_alphabetic) && !is_blank_mark(word),
            };
            if !is_cell {
                return &line[..at];
            }
        }
    }
    line
}

/// The value that starts `text`, if it is a spreadsheet's error in any language, such as `#REF!`.
pub(super) fn spreadsheet_error(text: &str) -> Option<&str> {
    let end = text.find(|character| separator(character) != 0).unwrap_or(text.len());
    let (name, rest) = (text[..end].strip_prefix('#')?, text[end..].trim_start_matches('"'));
    let is_shouted = !name.is_empty() && !name.contains(|c: char| c.is_lowercase());
    let has_sign = name.ends_with(['!', '?']) || name.contains('/');
    let is_field = rest.starts_with([',', ';', '\t']);
    let is_numbers =
        |rest: &str| !rest.chars().take(200).any(|c| c.is_alphabetic() && !"xX".contains(c));
    let is_error = match name.starts_with(|c: char| c.is_ascii_digit()) {
        true => false,
        false if has_sign && name.contains(char::is_alphabetic) => {
            is_field || is_numbers(rest) || name == "N/A" || rest.contains('#')
        }
        false => is_field && is_numbers(rest) && rest.contains(|c: char| c.is_ascii_digit()),
    };
    (is_shouted && is_error).then_some(&text[..end])
}

/// A line without its comment.
#[derive(Clone, Debug)]
pub(super) struct Line<'a> {
    /// From 0.
    pub number: usize,
    pub text: &'a str,
    /// Where `text` starts in the whole.
    pub offset: usize,
    /// None is empty.
    pub rows: Vec<Row<'a>>,
}

impl<'a> Line<'a> {
    pub fn cells(&self) -> impl Iterator<Item = &Cell<'a>> + Clone {
        self.rows.iter().flat_map(|row| &row.cells)
    }

    pub fn width(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).sum()
    }
}

/// The lines that have more than spaces. They must end in `\n` alone.
pub(super) fn tokenize(text: &str) -> Vec<Line<'_>> {
    let (mut lines, mut offset) = (Vec::new(), 0);
    for (number, whole) in text.split('\n').enumerate() {
        let (line, mut rows, mut row_offset) = (without_comment(whole), Vec::new(), offset);
        for row in line.split('/') {
            rows.extend(
                Some(Row::split(row, number, row_offset)).filter(|row| !row.cells.is_empty()),
            );
            row_offset += row.len() + 1;
        }
        if !line.trim().is_empty() {
            lines.push(Line { number, text: line, offset, rows });
        }
        offset += whole.len() + 1;
    }
    attach_marks(text, &mut lines);
    lines
}

/// All the cells of some text.
pub(super) fn cells(text: &str) -> Vec<Cell<'_>> {
    let of = |text| tokenize(text).into_iter().flat_map(|line| line.rows).flat_map(|row| row.cells);
    if text.len() < 1 << 20 || text.contains(|c| separator(c) & (OPENING | CLOSING | QUOTE) != 0) {
        return of(text).collect();
    }
    // With no marks to pair, the millions of lines of a long solution need not be held at once.
    let (mut cells, mut start) = (Vec::new(), 0);
    for (line, text) in text.split('\n').enumerate() {
        cells.extend(of(text).map(|cell| Cell { line, offset: start + cell.offset, ..cell }));
        start += text.len() + 1;
    }
    cells
}

#[derive(Clone, Debug)]
pub(super) struct Row<'a> {
    pub cells: Vec<Cell<'a>>,
    /// Delimiters in all, but for those after a closing bracket at the end.
    pub delimiters: usize,
    pub characters: usize,
}

impl<'a> Row<'a> {
    /// The text must have no `/`.
    fn split(text: &'a str, line: usize, offset: usize) -> Row<'a> {
        let mut row = Row { cells: Vec::new(), delimiters: 0, characters: 0 };
        let (mut after, mut field, mut last_kind) = (0, 0, 0);
        let mut rest = text;
        while let Some(character) = rest.chars().next() {
            let kind = separator(character);
            if kind == 0 || (kind, last_kind) == (CLOSING, OPENING) {
                let (word, start) = (&rest[..word_length(rest)], row.characters);
                row.characters += word.chars().count();
                let span = (start, row.characters.saturating_sub(1).max(start));
                let offset = offset + text.len() - rest.len();
                row.cells.push(Cell { after, field, span, offset, ..Cell::new(word, line) });
                (row.delimiters, after, last_kind) = (field, 0, 0);
                rest = &rest[word.len()..];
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
}

/// Bytes up to the next separator or `/`. An apostrophe between letters is part of its word.
pub(super) fn word_length(text: &str) -> usize {
    let is_apostrophe = |at: usize, character: char| {
        matches!(character, '\'' | '’')
            && text[..at].ends_with(char::is_alphabetic)
            && text[at + character.len_utf8()..].starts_with(char::is_alphabetic)
    };
    let mut characters = text.char_indices();
    let end = characters.find(|&(at, c)| c == '/' || separator(c) != 0 && !is_apostrophe(at, c));
    end.map_or(text.len(), |(at, _)| at)
}
