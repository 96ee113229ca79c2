//! The problems of a batch, streamed in constant memory.
//!
//! The first line that holds anything decides the form: a count followed by boards of one line or
//! several, an index before each board, or else one problem a line.

mod counted;
mod index;
mod line_reader;

use std::io::Read;

use self::index::Index;
use self::line_reader::LineReader;
use super::tokens::{is_border, without_comment};
use super::{ParseError, Text};

/// The problems of a batch, without its empty lines and comments.
///
/// They are one a line, perhaps each after an index, and each is yielded as soon as its line has
/// been read. After a first line with their number they may take several lines. A line over 1 MiB
/// is an error.
#[derive(Debug)]
pub struct Batch<R> {
    lines: LineReader<R>,
    /// A line that was read to see where a board ends.
    ahead: Option<Result<BatchEntry, ParseError>>,
    form: Option<BatchLayout>,
}

/// A line that holds something.
#[derive(Debug)]
struct BatchEntry {
    number: usize,
    text: String,
    follows_empty_line: bool,
}

#[derive(Clone, Copy, Debug)]
enum BatchLayout {
    Plain,
    Indexed,
    Counted(counted::Tally),
}

impl<R: Read> Batch<R> {
    /// Reads UTF-8, UTF-16 or a legacy encoding, with any line ends.
    pub fn new(input: R) -> Batch<R> {
        Batch { lines: LineReader::new(input), ahead: None, form: None }
    }

    fn take(&mut self) -> Option<Result<BatchEntry, ParseError>> {
        let mut follows_empty_line = false;
        self.ahead.take().or_else(|| {
            self.lines.find_map(|line| match line {
                Ok((_, text)) if Text::new(&text).lines().all(|(_, line)| is_border(line)) => {
                    follows_empty_line |= text.trim().is_empty();
                    None
                }
                line => {
                    Some(line.map(|(number, text)| BatchEntry { number, text, follows_empty_line }))
                }
            })
        })
    }

    /// The next line, unless it is an error.
    fn peek(&mut self) -> Option<&BatchEntry> {
        self.ahead = self.take();
        self.ahead.as_ref()?.as_ref().ok()
    }

    fn form_from(&mut self, first: &BatchEntry) -> BatchLayout {
        if let Some(tally) = counted::Tally::promised_by(first) {
            return BatchLayout::Counted(tally);
        }
        match index::of(without_comment(&first.text)) {
            Index::Certain => BatchLayout::Indexed,
            // One such line may be a board with a cell too many, but hardly two.
            Index::Possible
                if self.peek().is_some_and(|next| index::is_number_and_board(&next.text)) =>
            {
                BatchLayout::Indexed
            }
            _ => BatchLayout::Plain,
        }
    }
}

impl<R: Read> Iterator for Batch<R> {
    type Item = Result<Text, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(BatchLayout::Counted(tally)) = self.form {
            return self.next_counted(tally);
        }
        let entry = match self.take()? {
            Ok(entry) => entry,
            Err(error) => return Some(Err(error)),
        };
        let form = self.form.unwrap_or_else(|| self.form_from(&entry));
        self.form = Some(form);
        let board = match form {
            BatchLayout::Plain => &entry.text,
            BatchLayout::Indexed => index::removed(&entry.text),
            BatchLayout::Counted(tally) => return self.next_counted(tally),
        };
        Some(Ok(Text::new(board).starting_at(entry.number)))
    }
}
