//! Bytes to text. `encoding_rs_io` does it, by the byte-order mark.
//!
//! Two small pieces stand beside it, for files that version 0.1 read and that it cannot: UTF-16
//! without a mark, and lines in a legacy code page.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

pub(super) type Decoder<R> = DecodeReaderBytes<Marked<R>, Vec<u8>>;

/// Turns UTF-16 into UTF-8, and passes other bytes on to [`line`].
pub(super) fn decoder<R: Read>(input: R) -> Decoder<R> {
    let marked = Marked { start: None, input };
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(marked)
}

pub(super) fn line(bytes: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(bytes) {
        // The decoder writes this for a stray last byte, such as DOS's end mark.
        Ok(text) => text.strip_suffix(char::REPLACEMENT_CHARACTER).unwrap_or(text).into(),
        // These two bytes are the Cyrillic blank in Windows-1251.
        Err(_) => WINDOWS_1252.decode(bytes).0.replace('Õ', "Х").replace('õ', "х").into(),
    }
}

/// Puts a byte-order mark before input that starts with an ASCII character in UTF-16.
#[derive(Debug)]
pub(super) struct Marked<R> {
    start: Option<Cursor<Vec<u8>>>,
    input: R,
}

impl<R: Read> Read for Marked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.start.is_none() {
            let mut first = Vec::new();
            self.input.by_ref().take(2).read_to_end(&mut first)?;
            let mark: &[u8] = match first[..] {
                [1..=0x7f, 0] => &[0xff, 0xfe],
                [0, 1..=0x7f] => &[0xfe, 0xff],
                _ => &[],
            };
            self.start = Some(Cursor::new([mark, &first].concat()));
        }
        self.start.get_or_insert_default().chain(&mut self.input).read(buffer)
    }
}
