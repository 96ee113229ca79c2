//! What one kind of move does to the orders: the tile in one place of the order goes to another.
//!
//! The low digits of a rank belong to the four smallest tiles, so a block of 24 ranks moves as a
//! whole. It is shuffled within only if two of those tiles pass each other. That is why a whole
//! bitmap can be reordered in far fewer steps than it has members.

use crate::generate::bitmaps;
use crate::table::order::{self, FACTORIAL};

const BLOCK: usize = FACTORIAL[4] as usize;
const BLOCK_BYTES: usize = BLOCK / 8;
/// Bytes copied at once, wanted or not. Bitmaps need this much room after their end.
pub(super) const SPAN: usize = 16;

/// From one byte of a bitmap to a byte of the reordered one.
#[derive(Clone, Copy)]
struct Route {
    from: u16,
    to: u16,
}

/// The blocks that are shuffled in one way.
struct Shuffle {
    /// For each byte of a block and each value of it, where its bits go.
    spread: Box<[[u32; 256]; BLOCK_BYTES]>,
    routes: Vec<Route>,
}

#[derive(Default)]
pub(super) struct Reordering {
    /// Each rank after the move.
    pub ranks: Vec<u16>,
    /// By rising target, so that what is copied needlessly is overwritten.
    copies: Vec<Route>,
    shuffles: Vec<Shuffle>,
    /// Whether each block keeps its inner order.
    is_intact: Vec<bool>,
}

impl Reordering {
    pub fn new(tiles: usize, from: usize, to: usize) -> Reordering {
        let reordered = |rank| {
            let mut order = order::unrank(rank, tiles);
            let tile = order.remove(from);
            order.insert(to, tile);
            order::rank(&order) as u16
        };
        let ranks: Vec<u16> = (0..FACTORIAL[tiles]).map(reordered).collect();
        let mut blocks: Vec<(Route, [u16; BLOCK])> = (0..)
            .zip(ranks.as_chunks::<BLOCK>().0)
            .map(|(block, ranks)| {
                let [from, to] = [block, ranks[0] / BLOCK as u16].map(|at| at * BLOCK_BYTES as u16);
                (Route { from, to }, ranks.map(|rank| rank % BLOCK as u16))
            })
            .collect();
        blocks.sort_by_key(|(route, bits)| (*bits, route.to));
        let (mut copies, mut shuffles) = (Vec::<Route>::new(), Vec::new());
        for alike in blocks.chunk_by(|(_, one), (_, other)| one == other) {
            let (bits, routes) = (alike[0].1, alike.iter().map(|&(route, _)| route));
            if !bits.is_sorted() {
                shuffles.push(Shuffle { spread: spread(bits), routes: routes.collect() });
                continue;
            }
            for route in routes {
                let covers = |last: &Route| {
                    let gap = route.to - last.to;
                    route.from == last.from + gap && usize::from(gap) + BLOCK_BYTES <= SPAN
                };
                copies.extend((!copies.last().is_some_and(covers)).then_some(route));
            }
        }
        let is_intact = ranks.chunks_exact(BLOCK).map(|block| block.is_sorted()).collect();
        Reordering { ranks, copies, shuffles, is_intact }
    }

    /// Moves a value for each order to its new rank.
    #[inline(always)]
    pub fn rearrange<T: Copy>(&self, values: &[T], moved: &mut [T]) {
        let ((blocks, rest), (ranks, rest_ranks)) =
            (values.as_chunks::<BLOCK>(), self.ranks.as_chunks::<BLOCK>());
        for ((block, ranks), &is_intact) in blocks.iter().zip(ranks).zip(&self.is_intact) {
            if is_intact {
                moved[ranks[0].into()..][..BLOCK].copy_from_slice(block);
            } else {
                scatter(block, ranks, moved);
            }
        }
        scatter(rest, rest_ranks, moved);
    }

    /// Adds the `count` members of `source` to `target`, reordered. `source` and `scratch` have
    /// [`SPAN`] bytes to spare.
    #[inline(always)]
    pub fn add(&self, source: &mut [u64], count: usize, scratch: &mut [u64], target: &mut [u64]) {
        let (orders, words) = (self.ranks.len(), target.len());
        if orders < BLOCK || count <= orders / 128 {
            return bitmaps::for_each_member(&source[..words], |member| {
                bitmaps::insert(target, self.ranks[member].into());
            });
        }
        source.iter_mut().for_each(|word| *word = word.to_le());
        let (from, to): (&[u8], &mut [u8]) =
            (bytemuck::cast_slice(source), bytemuck::cast_slice_mut(scratch));
        for route in &self.copies {
            let (from_at, to_at) = (usize::from(route.from), usize::from(route.to));
            to[to_at..to_at + SPAN].copy_from_slice(&from[from_at..from_at + SPAN]);
        }
        for Shuffle { spread, routes } in &self.shuffles {
            for route in routes {
                let (from_at, to_at) = (usize::from(route.from), usize::from(route.to));
                let block = &from[from_at..from_at + BLOCK_BYTES];
                let part = |byte: usize| spread[byte][usize::from(block[byte])];
                let bits = (part(0) | part(1) | part(2)).to_le_bytes();
                to[to_at..to_at + BLOCK_BYTES].copy_from_slice(&bits[..BLOCK_BYTES]);
            }
        }
        to[orders / 8..][..8].fill(0);
        bitmaps::unite(target, scratch.iter().map(|&word| u64::from_le(word)));
    }
}

#[inline(always)]
fn scatter<T: Copy>(values: &[T], ranks: &[u16], moved: &mut [T]) {
    for (&value, &rank) in values.iter().zip(ranks) {
        moved[usize::from(rank)] = value;
    }
}

fn spread(bits: [u16; BLOCK]) -> Box<[[u32; 256]; BLOCK_BYTES]> {
    let spread_byte = |byte: usize, value: usize| {
        (0..8).map(|bit| ((value >> bit & 1) as u32) << bits[8 * byte + bit]).sum()
    };
    Box::new(std::array::from_fn(|byte| std::array::from_fn(|value| spread_byte(byte, value))))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moving_blocks_matches_moving_each_member() {
        let mut random = oorandom::Rand64::new(1);
        for (tiles, from, to) in [(3, 0, 2), (4, 3, 0), (5, 1, 2), (6, 5, 2), (7, 0, 3), (8, 4, 6)]
        {
            let reordering = Reordering::new(tiles, from, to);
            let words = reordering.ranks.len().div_ceil(64);
            let [mut source, mut scratch] = [0, u64::MAX].map(|fill| vec![fill; words + SPAN / 8]);
            let [mut expected, mut found] = [(); 2].map(|()| vec![0; words]);
            for (rank, &after) in reordering.ranks.iter().enumerate() {
                if random.rand_range(0..2) == 0 {
                    bitmaps::insert(&mut source, rank);
                    bitmaps::insert(&mut expected, after.into());
                }
            }
            let mut moved = vec![0; reordering.ranks.len()];
            reordering.rearrange(&reordering.ranks, &mut moved);
            assert!(moved.into_iter().eq(0..reordering.ranks.len() as u16));
            reordering.add(&mut source, usize::MAX, &mut scratch, &mut found);
            assert!(found == expected, "{tiles} tiles, {from} to {to}");
        }
    }
}
