//! The rank of the order in which a pattern's tiles are read, row by row.
//!
//! Tiles are numbered from 0. The rank is the sum of t! times the count of smaller tiles after t,
//! so two tiles that pass each other change it by the larger one's factorial.

use crate::puzzle::{Cells, cells_of};

pub(crate) const MAX_TILES: usize = 8;

pub(crate) const FACTORIAL: [u32; MAX_TILES + 1] = [1, 1, 2, 6, 24, 120, 720, 5040, 40320];

pub(crate) fn rank(order: &[u8]) -> u32 {
    let smaller_after = |place: usize| order[place..].iter().filter(|&&t| t < order[place]).count();
    (0..order.len()).map(|at| FACTORIAL[usize::from(order[at])] * smaller_after(at) as u32).sum()
}

/// The rank of an order of eight tiles if the same counts weigh the other way round, with the
/// largest tile's least.
#[inline]
pub(crate) fn reversed(rank: u32) -> u32 {
    let count = |tile: u32| rank / FACTORIAL[tile as usize] % (tile + 1);
    (1..MAX_TILES as u32).fold(0, |reversed, tile| reversed * (tile + 1) + count(tile))
}

pub(crate) fn unrank(rank: u32, tiles: usize) -> Vec<u8> {
    let mut order = Vec::with_capacity(tiles);
    for (tile, weight) in FACTORIAL[..tiles].iter().enumerate() {
        let smaller_after = (rank / weight) as usize % (tile + 1);
        order.insert(tile - smaller_after, tile as u8);
    }
    order
}

/// What `moved` adds to the rank by going from just before `passed` to just after it.
#[inline]
fn passing(moved: u8, passed: u8) -> i32 {
    let weight = FACTORIAL[usize::from(moved.max(passed))] as i32;
    if passed > moved { weight } else { -weight }
}

/// What the tile `moved` adds to the rank by sliding from cell `from` to cell `to`.
#[inline]
pub(crate) fn sliding(
    moved: u8,
    from: usize,
    to: usize,
    occupied: Cells,
    tile_on: impl Fn(usize) -> u8,
) -> i32 {
    let between = occupied & ((1 << from.max(to)) - (2 << from.min(to)));
    let change: i32 = cells_of(between).map(|cell| passing(moved, tile_on(cell))).sum();
    if from < to { change } else { -change }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn passing_a_neighbour_matches_ranking_afresh() {
        for before in 0..FACTORIAL[6] {
            let order = unrank(before, 6);
            assert_eq!(rank(&order), before);
            for place in 0..5 {
                let mut swapped = order.clone();
                swapped.swap(place, place + 1);
                let change = passing(order[place], order[place + 1]);
                assert_eq!(rank(&swapped), before.wrapping_add_signed(change));
            }
        }
    }
}
