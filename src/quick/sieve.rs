//! Chooses the children that a beam keeps: the best of those that it has not kept before.
//!
//! Boards with the blank on one cell meet much the same luck next, so a beam gains little from many of
//! them. Each therefore gets a *handicap* for the better ones with that blank.

use rayon::prelude::*;

use super::level::{Child, Chunk};
use super::score::{ByCell, Cell, Scorer};
use super::weights::SMALL_CELLS;
use crate::sys::prefetch;

/// What a handicap adds to a score each time that the number of better boards grows by a quarter.
const CROWDING: i64 = 6;

/// A score in the upper half, and bits that break ties in the lower.
type Rank = i64;

/// For a board whose blank is that of so many better ones.
pub(super) fn handicap(better: usize) -> Rank {
    (CROWDING * Rank::from((1 + better as u64).saturating_pow(3).ilog2())) << 32
}

pub(super) struct Sieve {
    /// Part of the hashes of recent boards. A clash loses a board, which costs only length.
    seen: Vec<u32>,
    /// Some children's ranks and blanks, and their ranks with handicaps.
    sample: Vec<(Rank, Cell)>,
    handicapped: Vec<Rank>,
    /// By the blank's cell: how many of the sample are counted, and the handicap at the cut.
    counts: ByCell<u32>,
    handicaps: ByCell<Rank>,
    /// How many children passed the last cut for each that was new, in 256ths.
    repeats: usize,
    /// The highest score that could pass it.
    pub last_cut: i32,
}

impl Sieve {
    pub fn new(width: usize) -> Sieve {
        let seen = vec![0; (8 * width).max(1 << 13).next_power_of_two()];
        let (sample, handicapped, counts, handicaps) = Default::default();
        Sieve { seen, sample, handicapped, counts, handicaps, repeats: 256, last_cut: i32::MAX }
    }

    /// A thread takes a `share` of the chunks.
    pub fn keep_best(
        &mut self,
        width: usize,
        chunks: &mut [Chunk],
        share: usize,
        scorer: &Scorer<'_>,
    ) {
        const AHEAD: usize = 12;
        let identity = |child: &Child| scorer.identity(child.hash, child.blank);
        let rank = |child: &Child| Rank::from(child.score) << 32 | (identity(child) >> 32) as Rank;
        // A sample is enough to place the cut. Its stride runs on from chunk to chunk.
        let every = 1 + width.isqrt() / 10;
        let sample = chunks.iter().flat_map(|it| &it.children).step_by(every);
        for (_, blank) in self.sample.drain(..) {
            (self.counts[blank], self.handicaps[blank]) = (0, 0);
        }
        self.sample.extend(sample.map(|child| (rank(child), child.blank)));
        let cut = match width * self.repeats / 256 / every {
            at if at >= self.sample.len() => Rank::MAX,
            // Handicaps gain nothing on a small board, or while settling.
            at if scorer.weights.is_none() || scorer.region.area() <= SMALL_CELLS => {
                self.sample.select_nth_unstable_by_key(at, |it| it.0).1.0
            }
            at => self.cut_with_handicaps(at, every),
        };
        self.last_cut = (cut >> 32) as i32;
        let sift = |chunks: &mut [Chunk]| {
            for Chunk { children, .. } in chunks {
                retain(children, |all, at| rank(&all[at]) + self.handicaps[all[at].blank] <= cut);
            }
        };
        if share < chunks.len() {
            chunks.par_chunks_mut(share).for_each(sift)
        } else {
            sift(chunks)
        }
        let (mut passed, mut kept, slots) = (0, 0, self.seen.len() - 1);
        let slot = |child: &Child| (identity(child) >> 8) as usize & slots;
        for Chunk { children, .. } in chunks {
            passed += children.len();
            retain(children, |all, at| {
                prefetch(&self.seen[slot(&all[(at + AHEAD).min(all.len() - 1)])]);
                let mark = (identity(&all[at]) >> 32) as u32;
                std::mem::replace(&mut self.seen[slot(&all[at])], mark) != mark
            });
            kept += children.len();
        }
        self.repeats = (256 * passed / kept.max(1)).min(1024);
    }

    /// Sets the handicaps, and gives the cut at which the sample's child `at` is the last to pass. Each
    /// child of the sample stands for `every`.
    fn cut_with_handicaps(&mut self, at: usize, every: usize) -> Rank {
        let handicap = |better: u32| handicap(better as usize * every);
        self.sample.sort_unstable_by_key(|it| it.0);
        self.handicapped.clear();
        for &(rank, blank) in &self.sample {
            self.handicapped.push(rank + handicap(self.counts[blank]));
            self.counts[blank] += 1;
        }
        let cut = *self.handicapped.select_nth_unstable(at).1;
        self.sample.iter().for_each(|&(_, blank)| self.counts[blank] = 0);
        for &(rank, blank) in &self.sample {
            if rank + handicap(self.counts[blank]) <= cut {
                self.counts[blank] += 1;
                self.handicaps[blank] = handicap(self.counts[blank]).min(cut.saturating_sub(rank));
            }
        }
        cut
    }
}

/// Like [`Vec::retain`], without a branch that the processor could not predict.
#[inline(always)]
fn retain(children: &mut Vec<Child>, mut is_kept: impl FnMut(&[Child], usize) -> bool) {
    let mut count = 0;
    for at in 0..children.len() {
        let is_kept = is_kept(children, at);
        children[count] = children[at];
        count += usize::from(is_kept);
    }
    children.truncate(count);
}
