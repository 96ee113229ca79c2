//! The lines of a batch file, streamed in constant memory.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use super::encoding::Encoding;
use super::row::is_decoration;
use super::text::unreadable;
use super::{ParseError, Text};

const MAX_LINE: usize = 64 << 10;
/// How far to look for the end of a line that is too long, before taking the input for endless.
const MAX_SKIP: usize = 64 << 20;

/// The problems of a batch, one a line, without its empty lines and comments.
///
/// A line is yielded as soon as its end has been read. One over 64 KiB is an error.
#[derive(Debug)]
pub struct Batch<R> {
    input: BufReader<R>,
    encoding: Option<Encoding>,
    /// Bytes read and not yet part of a line: at most one code unit between lines.
    bytes: Vec<u8>,
    line: usize,
    after_return: bool,
    inside_long_line: bool,
    finished: bool,
}

enum Stop {
    LineEnd,
    InputEnd,
    Limit,
}

impl<R: Read> Batch<R> {
    /// Reads UTF-8, UTF-16 or a legacy encoding, with any line ends.
    pub fn new(input: R) -> Batch<R> {
        Batch {
            input: BufReader::with_capacity(MAX_LINE, input),
            encoding: None,
            bytes: Vec::new(),
            line: 0,
            after_return: false,
            inside_long_line: false,
            finished: false,
        }
    }

    /// Appends one byte. False at the end of the input.
    fn pull(&mut self) -> io::Result<bool> {
        loop {
            match self.input.fill_buf() {
                Ok([]) => return Ok(false),
                Ok(&[byte, ..]) => {
                    self.bytes.push(byte);
                    self.input.consume(1);
                    return Ok(true);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }

    fn encoding(&mut self) -> io::Result<Encoding> {
        while self.encoding.is_none() && self.bytes.len() < 2 && self.pull()? {}
        Ok(*self.encoding.get_or_insert_with(|| Encoding::detect(&self.bytes)))
    }

    /// Takes the bytes up to the next line end, or a little over `MAX_LINE` of them.
    fn take_line(&mut self, encoding: Encoding) -> io::Result<(Vec<u8>, Stop)> {
        let (width, mut length) = (encoding.width(), 0);
        let stop = loop {
            if length > MAX_LINE {
                break Stop::Limit;
            }
            if self.bytes.len() < length + width {
                if self.pull()? {
                    continue;
                }
                length = self.bytes.len();
                break Stop::InputEnd;
            }
            let unit = encoding.unit(&self.bytes[length..]);
            let after_return = std::mem::replace(&mut self.after_return, unit == 0x0d);
            if unit == 0x0d || unit == 0x0a {
                self.bytes.drain(length..length + width);
                if !(after_return && unit == 0x0a) {
                    break Stop::LineEnd;
                }
            } else {
                length += width;
            }
        };
        Ok((self.bytes.drain(..length).collect(), stop))
    }

    fn skip_long_line(&mut self, encoding: Encoding) -> Result<(), ParseError> {
        for _ in 0..MAX_SKIP / MAX_LINE {
            match self.take_line(encoding).map_err(unreadable)?.1 {
                Stop::Limit => continue,
                Stop::InputEnd => self.finished = true,
                Stop::LineEnd => {}
            }
            return Ok(());
        }
        Err(ParseError::at(self.line, "no line end within 64 MiB; the rest is not read"))
    }

    /// An outer error ends the batch; an inner one is a bad line.
    fn next_problem(&mut self) -> Result<Option<Result<Text, ParseError>>, ParseError> {
        let encoding = self.encoding().map_err(unreadable)?;
        if std::mem::take(&mut self.inside_long_line) {
            self.skip_long_line(encoding)?;
        }
        while !self.finished {
            self.line += 1;
            let (bytes, stop) = self.take_line(encoding).map_err(unreadable)?;
            self.finished = matches!(stop, Stop::InputEnd);
            if matches!(stop, Stop::Limit) {
                self.inside_long_line = true;
                let cause = "longer than 64 KiB; a batch holds one board a line";
                return Ok(Some(Err(ParseError::at(self.line, cause))));
            }
            let text = Text::new(&encoding.decode(&bytes)).starting_at(self.line);
            if !text.lines().all(|(_, line)| is_decoration(line)) {
                return Ok(Some(Ok(text)));
            }
        }
        Ok(None)
    }
}

impl<R: Read> Iterator for Batch<R> {
    type Item = Result<Text, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.finished {
            return None;
        }
        self.next_problem().unwrap_or_else(|mut error| {
            self.finished = true;
            error.line = Some(self.line.max(1));
            Some(Err(error))
        })
    }
}
