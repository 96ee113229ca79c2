//! An index before each board, as Korf's list has it.

use crate::notation::cell::Cell;
use crate::notation::forms::is_packed_board;
use crate::notation::numbers::is_whole_board;
use crate::notation::tokens::cells;

/// Whether the first number of a batch's first line is an index.
pub(super) enum Index {
    Certain,
    /// It could also be a tile that the line has twice.
    Possible,
    None,
}

/// The cells before any `->`.
fn start_cells(line: &str) -> Vec<Cell<'_>> {
    cells(line.split("->").next().unwrap_or(line))
}

pub(super) fn is_number_and_board(line: &str) -> bool {
    match &start_cells(line)[..] {
        [first, ..] if first.number().is_none() => false,
        [_, word] => word.text.len() >= 9 && is_packed_board(word.text),
        [_, rest @ ..] => is_whole_board(rest),
        [] => false,
    }
}

pub(super) fn of(line: &str) -> Index {
    let cells = start_cells(line);
    let [first, second, rest @ ..] = &cells[..] else { return Index::None };
    let gap = |from: &Cell<'_>, to: &Cell<'_>| &line[from.offset + from.text.len()..to.offset];
    match first.item_number() {
        _ if is_whole_board(&cells) => Index::None,
        Some(_) if second.item_number().is_none() => Index::Certain,
        _ if !is_number_and_board(line) => Index::None,
        _ if rest.is_empty() || first.number() >= Some(cells.len() as u32) => Index::Certain,
        // Set apart: by a gap that is wider than all the others, or of another kind.
        _ if cells[1..].windows(2).all(|pair| {
            let (own, other) = (gap(first, second), gap(&pair[0], &pair[1]));
            own.len() > other.len() || own.contains(|c| !other.contains(c))
        }) =>
        {
            Index::Certain
        }
        _ if first.number() <= Some(1) => Index::Possible,
        _ => Index::None,
    }
}

/// The line without its first number and the separator after that.
pub(super) fn removed(line: &str) -> &str {
    match cells(line).first() {
        Some(first) if first.number().or(first.item_number()).is_some() => {
            let rest =
                line[first.offset + first.text.len()..].trim_start_matches([')', ']', '"', ' ']);
            rest.strip_prefix([',', ';', '\t', '|']).unwrap_or(rest)
        }
        _ => line,
    }
}
