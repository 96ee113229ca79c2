//! The bound for numbered 4x4 boards: the larger estimate of two views, each of which splits
//! the tiles into a big pattern and a small one.

use crate::puzzle::PackedBoard;
use crate::table::TableId;
use crate::table::splits::{Split, SplitView};

/// A view with the payloads of its two tables.
pub(crate) type OpenView<'a> = (SplitView, [&'a [u8]; 2]);

pub(crate) fn open_views<'a, E>(
    split: Split,
    goal: &PackedBoard,
    table: impl Fn(TableId) -> Result<&'a [u8], E>,
) -> Result<[OpenView<'a>; 2], E> {
    let open = |view: SplitView| {
        let [big, small] = view.patterns.map(|pattern| table(TableId::Pattern(pattern)));
        Ok((view, [big?, small?]))
    };
    let [by_rows, by_columns] = split.views(goal.blank()).map(open);
    Ok([by_rows?, by_columns?])
}
