//! Makes the tiles of a large board form lanes while it settles.
//!
//! Where the tiles of a line want to go the same way, the blank passes them all without a wrong move, and
//! can do so again later. That pays only at its next visit, further ahead than any beam looks. So
//! two tiles near each other in a line have a *bond*, which is taken off the score.

use std::array::from_fn;
use std::sync::LazyLock;

use super::score::Cell;
use super::weights::RADIX;

/// What a turn of the blank adds to the score, since it takes a tile out of its lane.
pub(super) const TURN: i32 = 19;
/// A tile's *pull* on an axis grows with its steps from home, up to so much either way.
const STRONGEST: i32 = 4;
const PULLS: i32 = 2 * STRONGEST + 1;
/// What a unit of pull stands for, as a part of the mean tile's distance.
const PULL_UNIT: f32 = 0.325;
/// A tile's code tells both its pulls. Those of walls and the blank lie below [`RADIX`], and have no bonds.
const CODES: usize = 128;

/// Half of each bond, to fit a byte. By the axis, by the cells between two tiles, and by their codes in
/// reading order.
static BONDS: LazyLock<[[[[i8; CODES]; CODES]; 2]; 2]> = LazyLock::new(|| {
    let half = |axis, gap, codes| (bond(axis, gap, codes) / 2) as i8;
    from_fn(|axis| from_fn(|gap| from_fn(|first| from_fn(|next| half(axis, gap, [first, next])))))
});

/// For a tile whose home lies so many rows down and columns to the right.
pub(super) fn code(way: [isize; 2], mean_distance: f32) -> u8 {
    let [down, right] = way.map(|steps| {
        let pull = (steps as f32 / (PULL_UNIT * mean_distance)).round() as i32;
        pull.clamp(-STRONGEST, STRONGEST) + STRONGEST
    });
    RADIX as u8 + (down * PULLS + right) as u8
}

/// For two codes in reading order along an axis, with `gap` cells between them.
pub(super) fn bond(axis: usize, gap: usize, codes: [usize; 2]) -> i32 {
    let pulls = |code: usize| {
        let at = code.checked_sub(RADIX)? as i32;
        let pulls = [at / PULLS - STRONGEST, at % PULLS - STRONGEST];
        Some((pulls[axis], pulls[1 - axis]))
    };
    let [Some((along, across)), Some((next_along, next_across))] = codes.map(pulls) else {
        return 0;
    };
    // One tile follows the other, straight on or round a corner. Lanes side by side should run opposite ways.
    let straight = along * next_along;
    let bent = along * next_across.abs() - next_along * across.abs();
    let abreast = across * next_across;
    let half = [40 * straight + 23 * bent - 6 * abreast, 23 * straight + 10 * bent][gap];
    half / STRONGEST.pow(2) * 2
}

/// All the bonds of a tile with this code, if it stood on `cell` among the `codes` of a grid.
#[inline(always)]
pub(super) fn bonds_at(codes: &[u8; 1 << 18], cell: Cell, code: u8, stride: Cell) -> i32 {
    let (own, mut half) = (usize::from(code) % CODES, 0);
    let code_on = |cell: Cell| usize::from(codes[usize::from(cell)]) % CODES;
    for (by_gap, step) in BONDS.iter().zip([stride, 1]) {
        for (bonds, way) in by_gap.iter().zip([step, 2 * step]) {
            half += i32::from(bonds[code_on(cell.wrapping_sub(way))][own]);
            half += i32::from(bonds[own][code_on(cell.wrapping_add(way))]);
        }
    }
    2 * half
}
