//! A screenful of styled text, sent to the terminal as the rows that changed, so nothing flickers.

use std::io::{self, Write};

use crossterm::style::{ContentStyle, PrintStyledContent};
use crossterm::{cursor, queue, terminal};
use unicode_width::UnicodeWidthStr;

pub struct Canvas {
    columns: usize,
    rows: Vec<Vec<Glyph>>,
}

/// Text that covers several columns lies in the first, and leaves the others empty.
#[derive(Clone, PartialEq)]
struct Glyph {
    text: String,
    style: ContentStyle,
}

impl Canvas {
    pub fn new(columns: usize, rows: usize) -> Canvas {
        Canvas { columns, rows: vec![Vec::new(); rows] }
    }

    /// Places text as one piece, which later calls must not cut. What does not fit is dropped.
    pub fn put(&mut self, x: usize, y: usize, text: &str, style: ContentStyle) {
        let end = x + text.width();
        let Some(row) = self.rows.get_mut(y).filter(|_| x < end && end <= self.columns) else {
            return;
        };
        if row.len() < end {
            row.resize(end, Glyph { text: " ".to_owned(), style: ContentStyle::new() });
        }
        row[x..end].fill(Glyph { text: String::new(), style });
        row[x].text = text.to_owned();
    }

    /// Repeats a one-column glyph. Anything may be put over it.
    pub fn fill(&mut self, x: usize, y: usize, count: usize, glyph: &str, style: ContentStyle) {
        (x..x + count).for_each(|x| self.put(x, y, glyph, style));
    }

    /// The bytes that turn a terminal showing `old` into one showing this.
    pub fn changes_since(&self, old: Option<&Canvas>) -> io::Result<Vec<u8>> {
        let old =
            old.filter(|old| (old.columns, old.rows.len()) == (self.columns, self.rows.len()));
        let mut out = Vec::new();
        for (y, row) in self.rows.iter().enumerate() {
            if old.is_none_or(|old| old.rows[y] != *row) {
                queue!(out, cursor::MoveTo(0, y as u16))?;
                write_row(&mut out, row)?;
                if row.len() < self.columns {
                    queue!(out, terminal::Clear(terminal::ClearType::UntilNewLine))?;
                }
            }
        }
        Ok(out)
    }
}

fn write_row(out: &mut impl Write, row: &[Glyph]) -> io::Result<()> {
    let mut x = 0;
    for run in row.chunk_by(|left, right| left.style == right.style) {
        let text: String = run.iter().map(|cell| &*cell.text).collect();
        x += run.len();
        // Terminals disagree on the width of some emoji; this keeps the error within one tile.
        queue!(out, PrintStyledContent(run[0].style.apply(text)), cursor::MoveToColumn(x as u16))?;
    }
    Ok(())
}
