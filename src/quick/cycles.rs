//! The cycles in which the last wrong tiles lie.
//!
//! Moves in one corner of the board cannot undo a lone swap there, nor any cycle of an even length. So two
//! such cycles that lie far apart need moves that reach both.

use super::layout::Layout;

/// The cells, from this one on, of which each holds the tile of the next.
pub(super) fn cycle_through(layout: &Layout, cell: usize) -> Vec<usize> {
    let next = |&at: &usize| Some(usize::from(layout.tiles[at])).filter(|&home| home != cell);
    std::iter::successors(Some(cell), next).collect()
}

/// Whether [`swap_at_both_ends`] has room between these cells.
pub(super) fn is_far(layout: &Layout, one: usize, other: usize) -> bool {
    layout.region.extent[1] >= 3 && layout.size.steps_between(one, other) >= 6
}

/// Swaps two tiles near the blank and two near `far`, however far that is, in about twenty multi-tile
/// moves. The blank takes three roads side by side, each once there and once back, which restores all
/// tiles but those at the two forks.
pub(super) fn swap_at_both_ends(layout: &mut Layout, far: usize) {
    let region = layout.region;
    let [from, to] = [layout.blank(), far].map(|cell| region.place(cell));
    let row = from[0].clamp(1, region.extent[0] - 2) - 1;
    let column = to[1].clamp(1, region.extent[1] - 2) - 1;
    for trip in 0..6 {
        // The roads must not cross at the bend.
        let lane = if (from[0] < to[0]) == (from[1] < to[1]) { 2 - trip % 3 } else { trip % 3 };
        let (row, column) = (row + trip % 3, column + lane);
        let mut road = [from, [row, from[1]], [row, column], [to[0], column], to];
        if trip % 2 == 1 {
            road.reverse();
        }
        road.into_iter().for_each(|place| layout.walk(region.cell(place)));
    }
}

/// Pairs the even cycles, and makes each of a far pair solvable where it lies.
pub(super) fn even_out(layout: &mut Layout) {
    let cycles = layout.unmet().map(|cell| cycle_through(layout, cell));
    let even = cycles.filter(|cycle| cycle.len().is_multiple_of(2));
    let mut cells: Vec<_> = even.filter_map(|cycle| cycle.into_iter().min()).collect();
    cells.sort_unstable();
    cells.dedup();
    while let Some(one) = cells.pop() {
        cells.sort_by_key(|&cell| std::cmp::Reverse(layout.size.steps_between(cell, one)));
        if let Some(other) = cells.pop().filter(|&other| is_far(layout, one, other)) {
            let blank = layout.blank();
            let (row, column) =
                (layout.size.row_and_column(one).0, layout.size.row_and_column(blank).1);
            layout.walk(one);
            swap_at_both_ends(layout, other);
            // The same way back restores the tiles on it.
            layout.walk(row * layout.size.columns() + column);
            layout.walk(blank);
        }
    }
}
