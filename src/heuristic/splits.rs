//! The bound for numbered 4x4 boards: the larger estimate of two views, each of which splits
//! the tiles into a big pattern and a small one.

use super::Inconsistent;
use crate::puzzle::Board;
use crate::table::TableId;
use crate::table::catalog::{Split, SplitView};
use crate::table::fifteen_shapes::FifteenShapes;

/// A view with the payloads of its two tables.
pub(crate) type OpenView<'a> = (SplitView, [&'a [u8]; 2]);

/// Serves a search towards either end of one puzzle.
pub(crate) struct SplitBound<'a> {
    pub shapes: FifteenShapes<'a>,
    /// For each end, the views that estimate the distance to it.
    pub views: [[OpenView<'a>; 2]; 2],
}

impl<'a> SplitBound<'a> {
    /// `ends` are the start and the goal.
    pub fn new<E: From<Inconsistent>>(
        split: Split,
        ends: &[Board; 2],
        table: impl Fn(TableId) -> Result<&'a [u8], E>,
    ) -> Result<SplitBound<'a>, E> {
        let open = |view: SplitView| {
            let [big, small] = view.patterns.map(|pattern| table(TableId::Pattern(pattern)));
            Ok::<_, E>((view, [big?, small?]))
        };
        let [start, goal] = ends.map(|end| {
            let [by_rows, by_columns] = split.views(end.blank()).map(open);
            Ok::<_, E>([by_rows?, by_columns?])
        });
        let shapes = FifteenShapes::new(table(TableId::FifteenShapes)?).ok_or(Inconsistent)?;
        Ok(SplitBound { shapes, views: [start?, goal?] })
    }
}
