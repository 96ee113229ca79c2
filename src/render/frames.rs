//! A solution as plain text, a board for each step.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::label;
use super::replay::Replay;

/// Writes each board under its counter and next move, with `_` for the blank.
pub fn write(mut out: impl Write, replay: &Replay) -> io::Result<()> {
    let widest = label::widest(replay.puzzle);
    let padded = |&tile: &u8| {
        let text = if tile == 0 { "_".to_owned() } else { label::printable(replay.puzzle, tile) };
        " ".repeat(widest - text.width()) + &text
    };
    for (step, board) in replay.boards.iter().enumerate() {
        if step > 0 {
            writeln!(out)?;
        }
        writeln!(out, "{}. {}", replay.counter(step), replay.outlook(step))?;
        for row in board.cells().chunks(board.size().columns()) {
            writeln!(out, "{}", row.iter().map(padded).collect::<Vec<_>>().join(" "))?;
        }
    }
    out.flush()
}
