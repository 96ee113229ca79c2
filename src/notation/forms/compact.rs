//! Boards without separators of their own: game IDs and packed digits.

use std::borrow::Cow;

use super::{in_rows, only_line};
use crate::notation::numbers::is_whole_board;
use crate::notation::tokens::cells;
use crate::notation::{ParseError, Text};

/// The same board in plain cells.
pub(in crate::notation) fn spelled_out(text: &Text) -> Result<Cow<'_, Text>, ParseError> {
    let plain = game_id(text).or_else(|| packed(text).map(Ok)).transpose();
    Ok(match plain.map_err(|error| text.locate(error))? {
        Some(plain) => Cow::Owned(text.rewritten(&plain)),
        None => Cow::Borrowed(text),
    })
}

/// Simon Tatham's Fifteen writes `4x3:2,3,…`, with the width first.
fn game_id(text: &Text) -> Option<Result<String, ParseError>> {
    let (size, tiles) = only_line(text)?.1.split_once(':')?;
    let (width, height) = size.trim().split_once('x')?;
    let (columns, rows) = (width.parse().ok()?, height.parse().ok()?);
    // With spaces or rows it is someone's own caption, whose order is not known.
    let is_id = tiles.trim_end().bytes().all(|byte| byte.is_ascii_digit() || byte == b',');
    is_id.then(|| in_rows(&tiles.trim_end().split(',').collect::<Vec<_>>(), rows, columns))
}

/// `368120475`, `0x3408216c597fdabe`, or a word for each row.
fn packed(text: &Text) -> Option<String> {
    const MOST_BYTES: usize = 4 << 10;
    let first = text.lines().find_map(|(_, line)| line.split_whitespace().next())?;
    if first.len() < 3 || text.content().len() > MOST_BYTES {
        return None;
    }
    let words = cells(text.content());
    let rows: Vec<String> = words.iter().map(|word| unpacked(word.text)).collect::<Option<_>>()?;
    let plain = rows.join("/");
    // One word of a square's length is meant for a board, and its slips should be named as such.
    let count = plain.split(' ').count();
    let is_meant =
        rows.len() == 1 && [9, 16].contains(&count) && plain.contains(|c: char| c.is_ascii_digit());
    let is_packed = words.iter().all(|word| word.text.len() > 1) && is_whole_board(&cells(&plain));
    (is_meant || is_packed).then_some(plain)
}

pub(in crate::notation) fn is_packed_board(word: &str) -> bool {
    unpacked(word).is_some_and(|plain| is_whole_board(&cells(&plain)))
}

fn unpacked(word: &str) -> Option<String> {
    let digits = match word.strip_prefix("0x").or(word.strip_prefix("0X")) {
        // A number is printed without its leading zero.
        Some(digits) if digits.len() == 15 && !digits.contains('0') => &format!("0{digits}"),
        Some(digits) => digits,
        None => word,
    };
    let cell = |digit: char| match digit.to_digit(16) {
        Some(number) => Some(number.to_string()),
        None => "xX_.*-".contains(digit).then(|| "X".to_owned()),
    };
    let cells: Vec<String> = digits.chars().take(17).map(cell).collect::<Option<_>>()?;
    (cells.len() <= 16).then(|| cells.join(" "))
}
