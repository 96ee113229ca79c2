//! The boards that a beam holds at one depth, and their children.

use super::guide::Guide;
use super::network::{HIDDEN, Sums};
use crate::puzzle::Metric;
use crate::sys::{Lanes, Vectorised, prefetch};

/// A board as its parent and a move. It is made only if it is kept.
#[derive(Clone, Copy, Default)]
pub(super) struct Child {
    pub hash: u64,
    /// `i32::MIN` if it finishes the stage.
    pub score: i32,
    /// The part of the score that each slide updates.
    pub cost: i32,
    pub parent: u32,
    pub blank: u16,
    /// The cells that do not have what they want.
    pub unmet: u16,
}

/// Boards side by side. Each is its tiles, the cells of its tracked tiles and the blank's cell.
#[derive(Default)]
pub(super) struct Level {
    pub boards: Vec<u16>,
    pub sums: Vec<Sums>,
}

impl Level {
    pub fn stride(guide: &Guide<'_>) -> usize {
        guide.size.cells() + guide.tracked.len() + 1
    }

    /// One board, and the child that stands for it.
    pub fn root(guide: &Guide<'_>, tiles: &[u16]) -> (Level, Child) {
        let cell_of = |tile| tiles.iter().position(|&other| other == tile).unwrap_or(0) as u16;
        let blank = cell_of(tiles.len() as u16 - 1);
        let tracked = guide.tracked.iter().map(|&tile| cell_of(tile));
        let boards = tiles.iter().copied().chain(tracked).chain([blank]).collect();
        let sums = guide.network.map_or([0; HIDDEN], |network| network.sums(tiles));
        let unmet =
            tiles.iter().enumerate().map(|(cell, &tile)| guide.unmet(cell, tile.into())).sum();
        let cost = guide.assess(tiles).0;
        (
            Level { boards, sums: vec![sums] },
            Child { hash: 1, score: cost, cost, parent: 0, blank, unmet },
        )
    }
}

/// Makes some kept children into boards, and lists the children of those.
pub(super) struct Expansion<'a> {
    pub guide: &'a Guide<'a>,
    pub metric: Metric,
    pub parents: &'a Level,
    pub kept: &'a [Child],
    /// The index of the first of them in the new level, and their part of it.
    pub first: usize,
    pub boards: &'a mut [u16],
    pub sums: &'a mut [Sums],
    pub children: &'a mut Vec<Child>,
}

impl Vectorised for Expansion<'_> {
    type Output = ();

    /// The compiler turns the network's loops into vector code.
    #[inline(always)]
    fn run<V: Lanes>(mut self) {
        self.children.clear();
        for index in 0..self.kept.len() {
            self.prefetch_parent(index + 4);
            let arrival = self.make(index);
            self.expand(index, arrival);
        }
    }
}

impl Expansion<'_> {
    #[inline(always)]
    fn prefetch_parent(&self, index: usize) {
        const CACHE_LINE: usize = 32;
        let Some(child) = self.kept.get(index).filter(|_| self.guide.network.is_some()) else {
            return;
        };
        let (parent, stride) = (child.parent as usize, Level::stride(self.guide));
        self.parents.sums[parent].iter().step_by(CACHE_LINE).for_each(prefetch);
        self.parents.boards[parent * stride..][..stride]
            .iter()
            .step_by(CACHE_LINE)
            .for_each(prefetch);
    }

    /// Returns the direction of the move that led here, which the root has not.
    #[inline(always)]
    fn make(&mut self, index: usize) -> Option<usize> {
        let (guide, Child { parent, blank: end, .. }) = (self.guide, self.kept[index]);
        let (stride, cells, parent) = (Level::stride(guide), guide.size.cells(), parent as usize);
        let board = &mut self.boards[index * stride..][..stride];
        board.copy_from_slice(&self.parents.boards[parent * stride..][..stride]);
        let mut to = usize::from(std::mem::replace(&mut board[stride - 1], end));
        let (start, end) = (to, usize::from(end));
        if start == end {
            self.sums[index] = self.parents.sums[parent];
            return None;
        }
        let direction = 2 * usize::from(guide.places[start][0] != guide.places[end][0])
            + usize::from(end < start);
        while to != end {
            let from = usize::from(guide.sources[to][direction]?);
            let tile = usize::from(board[from]);
            board.swap(from, to);
            if let Some(network) = guide.network {
                let before =
                    if to == start { &self.parents.sums[parent] } else { &self.sums[index] };
                self.sums[index] = network.slide(before, tile, from, to);
            } else if let Some(cell) = board.get_mut(cells + usize::from(guide.track_of[tile])) {
                *cell = to as u16;
            }
            to = from;
        }
        Some(direction)
    }

    #[inline(always)]
    fn expand(&mut self, index: usize, arrival: Option<usize>) {
        let (guide, node) = (self.guide, self.kept[index]);
        let (stride, cells) = (Level::stride(guide), guide.size.cells());
        let (tiles, tracked) = self.boards[index * stride..][..stride].split_at(cells);
        let is_multi_tile = self.metric == Metric::MultiTile;
        let sources = guide.sources[usize::from(node.blank)];
        let mut open =
            (0..4).fold(0u32, |open, way| open | u32::from(sources[way].is_some()) << way);
        // Two multi-tile moves along one line are at most one move.
        open &= !arrival.map_or(0, |way| 1 << (way ^ 1) | u32::from(is_multi_tile) << way);
        while open != 0 {
            let direction = open.trailing_zeros() as usize;
            open &= open - 1;
            let mut child = Child { parent: (self.first + index) as u32, ..node };
            let mut sums = &self.sums[index];
            let mut slid;
            while let Some(from) = guide.sources[usize::from(child.blank)][direction] {
                let to = usize::from(std::mem::replace(&mut child.blank, from));
                let (from, tile) = (usize::from(from), usize::from(tiles[usize::from(from)]));
                let way = guide.cell_keys[to].wrapping_sub(guide.cell_keys[from]);
                child.hash = child.hash.wrapping_add(way.wrapping_mul(guide.tile_keys[tile]));
                child.cost += guide.slide_cost(tiles, tile, from, to, usize::from(direction < 2));
                child.unmet += guide.unmet(to, tile) + guide.unmet(from, cells - 1);
                child.unmet -= guide.unmet(from, tile) + guide.unmet(to, cells - 1);
                child.score = child.cost;
                if let Some(network) = guide.network {
                    let after = network.slide(sums, tile, from, to);
                    child.score += network.correction(&after, from);
                    if is_multi_tile {
                        slid = after;
                        sums = &slid;
                    }
                } else {
                    child.score += guide.pull(tracked, from);
                }
                if child.unmet == 0 {
                    child.score = i32::MIN;
                }
                self.children.push(child);
                if !is_multi_tile {
                    break;
                }
            }
        }
    }
}
