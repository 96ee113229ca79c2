//! Text of bounded size that knows where it came from.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::signs::{is_border, is_fence, without_comment};
use super::{Cell, ParseError, tokens};
use crate::puzzle::{MAX_CELLS, Size};
use crate::remedy::Remedy;

pub(super) const MAX_BYTES: usize = 1 << 20;
/// Enough for two of the largest boards with their borders. No more cells are ever held at once.
pub(super) const MOST_CELLS: usize = 4 * MAX_CELLS;

/// The text of a position, a goal or a move list, with a name and line numbers for messages.
#[derive(Clone, Debug, Default)]
pub struct Text {
    name: Option<String>,
    /// Lines end in `\n` alone.
    pub(super) content: String,
    /// The number of the first line, or `None` if line numbers would not help the user.
    pub(super) first_line: Option<usize>,
    pub(super) is_in_batch: bool,
    is_goal: bool,
    /// The cell that is known to stand for the blank.
    pub(super) blank: Option<String>,
}

impl Text {
    /// Text that comes from no file, such as an argument.
    pub fn new(content: &str) -> Text {
        let ends = ['\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'];
        // A lone NUL shows as nothing. Several in a row are binary data, which `check` refuses.
        let is_padded = content.contains('\0') && !content.contains("\0\0");
        let content = if is_padded { &content.replace('\0', "") } else { content };
        let content = match content.bytes().all(|byte| byte.is_ascii() && byte >= b' ') {
            true => content.to_owned(),
            false => content.replace("\r\n", "\n").replace(ends, "\n"),
        };
        let first_line = content.trim_end().contains('\n').then_some(1);
        Text { content, first_line, ..Text::default() }
    }

    /// Reads UTF-8, or UTF-16 with a byte-order mark. Stops and refuses past 1 MiB.
    pub fn read(input: impl Read) -> Result<Text, ParseError> {
        Text::read_at_most(input, None)
    }

    /// [`Text::read`] for the moves on a board of this size. Above 650 cells they may take more
    /// than 1 MiB, up to 16 MiB at 10,000.
    pub fn read_moves(input: impl Read, size: Size) -> Result<Text, ParseError> {
        Text::read_at_most(input, Some(size))
    }

    fn read_at_most(input: impl Read, moves_on: Option<Size>) -> Result<Text, ParseError> {
        let (mut input, mut bytes) = (input.take(most_bytes(moves_on) as u64 + 1), Vec::new());
        decoder(&mut input).read_to_end(&mut bytes).map_err(unreadable)?;
        if input.limit() == 0 {
            return Err(too_long(moves_on));
        }
        Ok(Text { first_line: Some(1), ..Text::new(&String::from_utf8_lossy(&bytes)) })
    }

    /// The same text, called `name` in messages.
    pub fn named(self, name: impl Into<String>) -> Text {
        Text { name: Some(name.into()), ..self }
    }

    /// The number of the first line in its file, if it has one.
    pub fn first_line(&self) -> Option<usize> {
        self.first_line
    }

    /// Other content from the same place, which starts `line` lines further down.
    pub(super) fn part(&self, line: usize, content: &str) -> Text {
        let (name, blank) = (self.name.clone(), self.blank.clone());
        let first_line = self.first_line.map(|first| first + line);
        Text { name, blank, content: content.to_owned(), first_line, ..*self }
    }

    /// What this text says, in other words. Its lines are no longer the file's.
    pub(super) fn rewritten(&self, content: &str) -> Text {
        Text { first_line: None, ..self.part(0, &Text::new(content).content) }
    }

    /// The same text, known in messages as the goal's part.
    pub(super) fn in_goal(self) -> Text {
        Text { is_goal: true, ..self }
    }

    pub(super) fn with_blank(&self, blank: Option<&str>) -> Cow<'_, Text> {
        let named = |blank: &str| Text { blank: Some(blank.to_owned()), ..self.clone() };
        blank.map_or(Cow::Borrowed(self), |blank| Cow::Owned(named(blank)))
    }

    /// Each line without its comment, numbered from 0.
    pub(super) fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        self.content.lines().map(|line| without_comment(line, self.blank.as_deref())).enumerate()
    }

    /// The only line that holds anything.
    pub(super) fn only_line(&self) -> Option<(usize, &str)> {
        let mut lines = self.lines().filter(|(_, line)| !is_border(line));
        lines.next().filter(|_| lines.next().is_none())
    }

    pub(super) fn cells(&self) -> Vec<Cell<'_>> {
        self.cells_in(&self.content)
    }

    /// The cells of a piece of this text, and at most one more than [`MOST_CELLS`].
    pub(super) fn cells_in<'a>(&'a self, piece: &'a str) -> Vec<Cell<'a>> {
        tokens::cells(piece, self.blank.as_deref()).take(MOST_CELLS + 1).collect()
    }

    /// Without Markdown's fences, and without the remarks around them that can hold no tiles.
    pub(super) fn unfenced(&self) -> Cow<'_, Text> {
        if !self.content.contains("```") {
            return Cow::Borrowed(self);
        }
        let (mut kept, mut is_inside) = (String::new(), false);
        for line in self.content.lines() {
            is_inside ^= is_fence(line);
            let is_remark = !is_inside
                && line.trim_end().ends_with(['.', '!', '?', ':'])
                && line.split(' ').count() > 2
                && !line.contains(|sign: char| sign.is_numeric() || "_/".contains(sign))
                && !line.to_lowercase().contains("goal");
            kept.extend([if is_fence(line) || is_remark { "" } else { line }, "\n"]);
        }
        Cow::Owned(self.part(0, &kept))
    }

    /// Refuses binary data, and more than a position or the moves on a board can take.
    pub(super) fn check(&self, moves_on: Option<Size>) -> Result<(), ParseError> {
        // Decoding can treble what `read` allows.
        if self.content.len() > 3 * most_bytes(moves_on) {
            return Err(self.locate(too_long(moves_on)));
        }
        let cause = "this is not text; save it as plain text or CSV, in UTF-8";
        if self.content.contains('\0') { Err(self.locate(ParseError::new(cause))) } else { Ok(()) }
    }

    /// Adds the name to an error, and turns a number from [`Text::lines`] into the file's own.
    pub(super) fn locate(&self, mut error: ParseError) -> ParseError {
        if self.is_goal {
            error.cause.insert_str(0, "in the goal: ");
        }
        error.name.clone_from(&self.name);
        error.line = self.first_line.zip(error.line).map(|(first, line)| first + line);
        error
    }

    /// Every error of a batch has a line of the batch, even one that lies in the goal's file.
    pub(super) fn locate_in_batch(&self, mut error: ParseError) -> ParseError {
        if self.is_in_batch && error.name.is_some() {
            let remedy = error.remedy.take();
            error = ParseError { remedy, ..ParseError::new(error.to_string()) };
        }
        ParseError { line: error.line.or(self.first_line.filter(|_| self.is_in_batch)), ..error }
    }
}

/// UTF-8 unless a byte-order mark says otherwise. Bytes that fit neither become U+FFFD.
pub(super) fn decoder<R: Read>(input: R) -> impl Read + use<R> {
    DecodeReaderBytesBuilder::new()
        .encoding(Some(encoding_rs::UTF_8))
        .bom_override(true)
        .build(input)
}

/// For moves, enough for a quick solution in any notation.
fn most_bytes(moves_on: Option<Size>) -> usize {
    moves_on.map_or(MAX_BYTES, |size| (size.cells() * 1600).next_multiple_of(MAX_BYTES))
}

fn too_long(moves_on: Option<Size>) -> ParseError {
    let cause = format!("more than {} MiB of", most_bytes(moves_on) >> 20);
    match moves_on {
        Some(_) => ParseError::new(cause + " moves; write them as runs, such as `L2UR3`"),
        None => ParseError::new(cause + " text, too much for one board").with(Remedy::ReadAsBatch),
    }
}

pub(super) fn unreadable(error: std::io::Error) -> ParseError {
    ParseError::new(format!("cannot be read: {error}"))
}
