//! The lines of a batch file, streamed in constant memory.

use std::io::{self, ErrorKind, Read};

use super::encoding::Encoding;
use super::row::is_decoration;
use super::text::unreadable;
use super::{ParseError, Text};

const MAX_LINE: usize = 64 << 10;
/// How far to look for the end of a line that is too long, before taking the input for endless.
const MAX_SKIP: usize = 256 << 20;
const NEWLINE: u16 = 0x0a;
const RETURN: u16 = 0x0d;

/// The problems of a batch, one a line, without its empty lines and comments.
///
/// A line is yielded as soon as its end has been read. One over 64 KiB is an error.
#[derive(Debug)]
pub struct Batch<R> {
    input: R,
    encoding: Option<Encoding>,
    /// What has been read, of which the first `taken` bytes are done with.
    bytes: Vec<u8>,
    taken: usize,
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
            input,
            encoding: None,
            bytes: Vec::new(),
            taken: 0,
            line: 0,
            after_return: false,
            inside_long_line: false,
            finished: false,
        }
    }

    /// Appends what the input has ready. False at its end.
    fn pull(&mut self) -> io::Result<bool> {
        let mut block = [0; 16 << 10];
        loop {
            match self.input.read(&mut block) {
                Ok(count) => {
                    self.bytes.drain(..std::mem::take(&mut self.taken));
                    self.bytes.extend_from_slice(&block[..count]);
                    return Ok(count > 0);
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
    fn take_line(&mut self, encoding: Encoding) -> io::Result<(&[u8], Stop)> {
        let (width, mut length) = (encoding.width(), 0);
        let (stop, end_width) = loop {
            let mut units = self.bytes[self.taken + length..]
                .chunks_exact(width)
                .map(|unit| encoding.unit(unit));
            let end = units.find(|&unit| unit == RETURN || unit == NEWLINE);
            let scanned = self.bytes.len() - self.taken;
            length = (scanned / width - units.len() - usize::from(end.is_some())) * width;
            match end {
                _ if length > MAX_LINE => break (Stop::Limit, 0),
                Some(unit) => {
                    let after_return = std::mem::replace(&mut self.after_return, unit == RETURN);
                    if !(after_return && unit == NEWLINE && length == 0) {
                        break (Stop::LineEnd, width);
                    }
                    self.taken += width;
                }
                None if self.pull()? => {}
                None => {
                    length = scanned;
                    break (Stop::InputEnd, 0);
                }
            }
        };
        self.after_return &= matches!(stop, Stop::LineEnd);
        let line = &self.bytes[self.taken..][..length];
        self.taken += length + end_width;
        Ok((line, stop))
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
        Err(ParseError::at(self.line, "no line end within 256 MiB; the rest is not read"))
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
            let content = encoding.decode(bytes);
            self.finished = matches!(stop, Stop::InputEnd);
            if matches!(stop, Stop::Limit) {
                self.inside_long_line = true;
                let cause = "longer than 64 KiB; a batch holds one board a line";
                return Ok(Some(Err(ParseError::at(self.line, cause))));
            }
            let text = Text::new(&content).starting_at(self.line);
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
