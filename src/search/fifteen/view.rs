//! One split of the tiles into a big and a small pattern, prepared for the kernel.

use super::fields::SMALL_ORDER_SHIFT;
use crate::heuristic::{Descent, OpenView, PatternState};
use crate::puzzle::{MAX_PACKED_CELLS, PackedBoard, Size};
use crate::sys::TablePair;
use crate::table::costs::{Floor, fewest_moves};
use crate::table::fifteen_shapes::FifteenShapes;
use crate::table::order::FACTORIAL;
use crate::table::pattern::PatternBits;
use crate::table::splits::SplitView;

/// The bits of a key that hold a big tile's weight. Higher keys are those of small tiles.
pub(super) const BIG_WEIGHT: u32 = (1 << 15) - 1;

/// The kernel's name for a tile. The blank gets 0.
pub(super) fn tile_name(home: usize, goal: &PackedBoard) -> usize {
    home ^ goal.blank()
}

#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub split: SplitView,
    pub bits: [PatternBits<'a>; 2],
    pub floors: [Floor; 2],
    pub tables: TablePair<'a>,
    /// Each tile's key, which rises with the tiles of a pattern. It holds the tile's *weight* in its
    /// pattern's field: how far the row moves when the tile passes a smaller one.
    pub keys: [u32; 16],
    /// The bits that the keys hold inverted, where the weights fall as the tiles rise.
    pub inverted: u32,
    /// The small pattern's tiles, a bit each.
    pub small_tiles: u32,
}

impl<'a> View<'a> {
    pub fn new((split, payloads): OpenView<'a>, goal: &PackedBoard) -> View<'a> {
        let bits = [0, 1].map(|part| PatternBits::new(split.patterns[part], payloads[part]));
        let inverted = bits.map(|bits| if bits.layout.is_banded() { BIG_WEIGHT } else { 0 });
        // Tile 0 is never the larger of two, so its key need only sort first.
        let key = |part: usize, tile: u8| match usize::from(tile) {
            0 => 0,
            tile => bits[part].layout.row(FACTORIAL[tile] as usize) as u32 ^ inverted[part],
        };
        let (mut keys, mut small_tiles) = ([0; 16], 0);
        for home in 0..16 {
            let (name, cell) = (tile_name(home, goal), split.symmetry.cell(Size::FIFTEEN, home));
            keys[name] = match split.patterns.map(|pattern| pattern.tile_at(cell)) {
                [Some(tile), _] => key(0, tile),
                [_, Some(tile)] => {
                    key(1, tile) << SMALL_ORDER_SHIFT | (BIG_WEIGHT + 1) | inverted[0]
                }
                _ => 0,
            };
            small_tiles |= u32::from(keys[name] > BIG_WEIGHT) << name;
        }
        let inverted = inverted[0] | inverted[1] << SMALL_ORDER_SHIFT;
        let floors = [0, 1].map(|part| split.placement(part).floor(goal.size(), goal.blank()));
        View { split, bits, floors, tables: TablePair::new(payloads), keys, inverted, small_tiles }
    }

    pub fn estimate(&self, states: [PatternState; 2]) -> u32 {
        fewest_moves(self.floors.into_iter().zip(states.map(|state| state.count)))
    }

    /// The descents that find a board's two states.
    pub fn descents(
        &self,
        board: &PackedBoard,
        destinations: &[u8; MAX_PACKED_CELLS],
    ) -> [Descent<'a, FifteenShapes>; 2] {
        [0, 1].map(|part| {
            Descent::new(
                board,
                destinations,
                self.split.placement(part),
                &FifteenShapes,
                self.bits[part],
            )
        })
    }

    /// A node's orders and counts fields.
    pub fn fields(&self, [big, small]: [PatternState; 2]) -> [u32; 2] {
        let row = |part: usize, order: u32| self.bits[part].layout.row(order as usize) as u32;
        [
            row(0, big.order) | row(1, small.order) << SMALL_ORDER_SHIFT,
            big.occupied | u32::from(big.count) << 16 | u32::from(small.count) << 24,
        ]
    }
}
