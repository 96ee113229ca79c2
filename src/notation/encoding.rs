//! Bytes to characters. Nothing is refused here: comments may be in any encoding.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Encoding {
    /// UTF-8, or a legacy code page where the bytes are not UTF-8.
    Bytes,
    Utf16Little,
    Utf16Big,
}

impl Encoding {
    /// Judges by a byte-order mark, or else by the zero byte of a UTF-16 ASCII character.
    pub fn detect(start: &[u8]) -> Encoding {
        match start {
            [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => Encoding::Utf16Little,
            [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => Encoding::Utf16Big,
            _ => Encoding::Bytes,
        }
    }

    /// Bytes in a code unit.
    pub fn width(self) -> usize {
        if self == Encoding::Bytes { 1 } else { 2 }
    }

    /// The code unit in `bytes`, which are [`Encoding::width`] long.
    pub fn unit(self, bytes: &[u8]) -> u16 {
        match self {
            Encoding::Bytes => bytes[0].into(),
            Encoding::Utf16Little => u16::from_le_bytes([bytes[0], bytes[1]]),
            Encoding::Utf16Big => u16::from_be_bytes([bytes[0], bytes[1]]),
        }
    }

    pub fn decode(self, bytes: &[u8]) -> String {
        let mut text = String::with_capacity(bytes.len());
        if self == Encoding::Bytes {
            for chunk in bytes.utf8_chunks() {
                text.push_str(chunk.valid());
                text.extend(chunk.invalid().iter().copied().map(legacy));
            }
        } else {
            let units = bytes.chunks_exact(2).map(|pair| self.unit(pair));
            text.extend(
                char::decode_utf16(units).map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)),
            );
            // A stray last byte is a DOS end mark or else a sign that the file was cut short.
            if bytes.len() % 2 == 1 && !matches!(bytes.last(), Some(0x1a | b'\n')) {
                text.push(char::REPLACEMENT_CHARACTER);
            }
        }
        text
    }
}

/// Latin-1, except for the Windows code pages' quotes, dashes and Cyrillic blank.
fn legacy(byte: u8) -> char {
    match byte {
        0x84 | 0x91..=0x94 => '"',
        0x96 | 0x97 => '-',
        0x80..=0x9f => char::REPLACEMENT_CHARACTER,
        0xd5 => 'Х',
        0xf5 => 'х',
        _ => byte.into(),
    }
}
