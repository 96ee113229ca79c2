//! Tables for instruction sets with four lanes that shuffle bytes, and not lanes.

use super::MEMBERS;

/// Lane `n` is the bytes `n * LANE_STRIDE + FIRST_LANE`.
pub(super) const FIRST_LANE: u32 = 0x0302_0100;
pub(super) const LANE_STRIDE: u32 = 0x0404_0404;

/// For each set of four lanes, the bytes of its members in order.
pub(super) static PACKINGS: [[u32; 4]; 16] = {
    let mut table = [[0; 4]; 16];
    let mut entry = 0;
    while entry < 16 * 4 {
        let (set, place) = (entry / 4, entry % 4);
        table[set][place] = MEMBERS[set][place] as u32 * LANE_STRIDE + FIRST_LANE;
        entry += 1;
    }
    table
};
