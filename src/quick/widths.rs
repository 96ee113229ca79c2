//! How wide a puzzle's beams are at the usual effort, and how wide they can be.

use super::layout::{ANY_LABEL, Layout};
use super::weights::FARTHEST;
use super::{Effort, Planner, SETTLED, SETTLING_NARROWER, SHORT_DISTANCE, is_long, score};
use crate::puzzle::Metric;
use crate::sys::available_memory;

const MOST_BYTES: u64 = 700 << 20;
/// Up to here, the learned weights do better from the start than after settling.
pub(super) const MOST_UNSETTLED_CELLS: usize = 128;

impl Planner<'_> {
    /// The width of the usual effort, and the widest that fits in memory, which may be 0.
    pub fn widths(&self) -> (usize, usize) {
        // The tables of a beam and the moves come first. A third of the rest leaves room for vectors
        // that double, and for the threads' heaps.
        let fixed = (8 << 20) + 16 * self.expected_moves(&self.layout).iter().sum::<usize>() as u64;
        let bytes = MOST_BYTES.min(available_memory().saturating_sub(fixed) / 3) as usize;
        let widest = bytes / (160 + 48 * self.children());
        (self.usual_width().min(widest), widest)
    }

    fn usual_width(&self) -> usize {
        let usual = match self.layout.size.cells() {
            ..=16 => 2_500,
            17..=25 => 9_000,
            26..=49 if self.puzzle.metric() == Metric::MultiTile => 18_000,
            26..=49 => 26_000,
            // The longer the board, the less a wide beam gains, so the fewer boards the beams hold in all.
            cells => {
                let extent = self.layout.region.extent;
                let side = if is_long(extent) { extent[0] } else { cells.isqrt() };
                let boards = 5_000_000_000 / (extent[0] * side).max(170) as u64;
                let least = if self.layout.distance() < SHORT_DISTANCE { 3_000_000 } else { 0 };
                // In multi-tile moves, width keeps paying on boards of a few hundred cells, and most of
                // all near the goal.
                let (most, factor) = match self.puzzle.metric() {
                    Metric::SingleTile => (25_000, 1),
                    Metric::MultiTile if cells > 1_000 => (18_000, 1),
                    Metric::MultiTile
                        if self.layout.is_near_goal && !self.layout.has_equal_tiles =>
                    {
                        (200_000, 7)
                    }
                    Metric::MultiTile => (18_000, 2),
                };
                most.min(least.max(factor * boards as usize) / self.work())
            }
        };
        let least = if self.expected_moves(&self.layout)[0] > 0 { 12 } else { 40 };
        (usual * 3 / self.children()).max(least)
    }

    /// So much work at the usual width, and more or less at another.
    pub(super) fn scaled(&self, work: u64, effort: Effort<'_>) -> u64 {
        work * effort.width as u64 / self.usual_width() as u64
    }

    /// The width that takes about as long on this board as `width` does on a uniform 5x5.
    pub fn affordable(&self, width: usize) -> usize {
        (width.saturating_mul(100) / self.work().max(100)).min(self.widths().1)
    }

    /// About how many moves each of the two stages makes: settling, and finishing.
    pub(super) fn expected_moves(&self, layout: &Layout) -> [usize; 2] {
        let (distance, cells) = (layout.distance(), layout.size.cells());
        let is_scrambled = layout.is_like_trained_scrambles();
        // The weights know no longer distance than `FARTHEST`.
        let is_large = cells > MOST_UNSETTLED_CELLS || layout.region.extent[0] > FARTHEST + 1;
        let moves = match distance.checked_sub(SETTLED * cells) {
            Some(far) if is_large && !is_scrambled => [far * 4 / 3, 2 * SETTLED * cells],
            // A tile takes more moves where it travels alone.
            _ if layout.labels.contains(&ANY_LABEL) => [0, 3 * distance],
            _ => [0, distance * 13 / 10],
        };
        match self.puzzle.metric() {
            Metric::SingleTile => moves,
            // A scramble of a narrow board takes tiles far in few moves.
            Metric::MultiTile if is_scrambled => [0, (moves[1] * 2 / 5).min(3 * cells / 2)],
            Metric::MultiTile => moves.map(|it| it * 2 / 5),
        }
    }

    /// The time of a solution for each unit of width, in moves of the finishing beam.
    fn work(&self) -> usize {
        let [settling, finishing] = self.expected_moves(&self.layout);
        1 + finishing + settling / SETTLING_NARROWER
    }

    /// About how many moves a beam tries on each board.
    fn children(&self) -> usize {
        let longest =
            self.layout.region.extent.map(|side| side.min(2 * score::longest_push(&self.layout)));
        if self.puzzle.metric() == Metric::MultiTile {
            3.max(longest[0].midpoint(longest[1]))
        } else {
            3
        }
    }
}
