//! The lines of a stream, each as soon as its end has been read.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use crate::notation::ParseError;
use crate::notation::decode::{self, Decoder};
use crate::notation::text::unreadable;

const MAX_LINE: usize = 1 << 20;
/// How far to look for the end of a line that is too long, before taking the input for endless.
const MAX_SKIP: usize = 256 << 20;

#[derive(Debug)]
pub(super) struct LineReader<R> {
    input: BufReader<Decoder<R>>,
    /// Of the last line, from 1.
    number: usize,
    after_return: bool,
    inside_long_line: bool,
    is_finished: bool,
}

impl<R: Read> LineReader<R> {
    pub fn new(input: R) -> LineReader<R> {
        let input = BufReader::new(decode::decoder(input));
        LineReader {
            input,
            number: 0,
            after_return: false,
            inside_long_line: false,
            is_finished: false,
        }
    }

    /// Shows `take` the bytes up to the line's end. False if there are more than `most`.
    fn read(&mut self, most: usize, mut take: impl FnMut(&[u8])) -> io::Result<bool> {
        let mut length = 0;
        loop {
            let bytes = match self.input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                bytes => bytes?,
            };
            if std::mem::take(&mut self.after_return) && bytes.starts_with(b"\n") {
                self.input.consume(1);
                continue;
            }
            let end = bytes.iter().position(|byte| b"\r\n".contains(byte));
            let part = &bytes[..end.unwrap_or(bytes.len())];
            length += part.len();
            if length > most {
                return Ok(false);
            }
            take(part);
            (self.is_finished, self.after_return) =
                (bytes.is_empty(), end.is_some_and(|end| bytes[end] == b'\r'));
            let taken = part.len() + usize::from(end.is_some());
            self.input.consume(taken);
            if self.is_finished || end.is_some() {
                return Ok(true);
            }
        }
    }

    /// An outer error ends the input; an inner one is a bad line.
    fn next_line(&mut self) -> Result<Result<String, ParseError>, ParseError> {
        if std::mem::take(&mut self.inside_long_line)
            && !self.read(MAX_SKIP, |_| ()).map_err(unreadable)?
        {
            return Err(ParseError::new("no line end within 256 MiB; the rest is not read"));
        }
        let mut bytes = Vec::new();
        self.number += 1;
        self.inside_long_line = !self.is_finished
            && !self.read(MAX_LINE, |part| bytes.extend(part)).map_err(unreadable)?;
        Ok(match self.inside_long_line {
            true => Err(ParseError::new("longer than 1 MiB; a batch holds one board a line")),
            false => Ok(decode::line(&bytes).into_owned()),
        })
    }
}

impl<R: Read> Iterator for LineReader<R> {
    /// A line's number and its text.
    type Item = Result<(usize, String), ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.is_finished {
            return None;
        }
        let line = self.next_line().unwrap_or_else(|error| {
            self.is_finished = true;
            Err(error)
        });
        Some(line.map(|line| (self.number, line)).map_err(|error| error.on_line(Some(self.number))))
    }
}
