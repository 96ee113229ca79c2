//! Beam search: keeps the best boards at each depth.
//!
//! Threads share each depth in fixed chunks, so their number never changes the result.

use rayon::ThreadPool;
use rayon::prelude::*;

use super::layout::Layout;
use super::level::{Child, Chunk, Leaf, SOLVED, Walker};
use super::score::{Cell, Grid, Scorer};
use crate::puzzle::Metric;
use crate::sys::prefetch;

/// The leaves in a chunk.
pub(super) const CHUNK: usize = 512;

pub(super) struct Beam<'a> {
    /// About how many boards it keeps. This may be lowered at any depth.
    pub width: usize,
    metric: Metric,
    pool: Option<&'a ThreadPool>,
    /// One for each thread.
    pub walkers: Vec<Walker>,
    /// The blank's first cell, and the moves that all paths begin with.
    pub trunk: Vec<Cell>,
    pub level: Vec<Chunk>,
    /// The level before, whose memory serves the next.
    spare: Vec<Chunk>,
    path: Vec<Cell>,
    sieve: Sieve,
    depth: usize,
    /// The level's lowest score. It is taken off the next level's, so that scores stay small.
    floor: i32,
    /// The best board so far: its score, how much of the trunk leads to it, and the moves after.
    best: (i32, usize, Vec<Cell>),
}

impl<'a> Beam<'a> {
    pub fn new(
        layout: &Layout,
        scorer: &Scorer<'_>,
        metric: Metric,
        width: usize,
        pool: Option<&'a ThreadPool>,
    ) -> Beam<'a> {
        let (grid, hash) = Grid::new(layout, scorer);
        let (trunk, mut root) = (vec![grid.blank], Chunk::default());
        root.push(Leaf { hash, score: 0, own_moves: 0 }, &[], 0);
        let others = (1..pool.map_or(1, ThreadPool::current_num_threads))
            .map(|_| Grid::new(layout, scorer).0);
        Beam {
            width,
            metric,
            pool,
            walkers: others.chain([grid]).map(Walker::new).collect(),
            trunk,
            level: vec![root],
            spare: Vec::new(),
            path: Vec::new(),
            sieve: Sieve::new(width),
            depth: 0,
            floor: 0,
            best: (if layout.is_solved() { SOLVED } else { i32::MAX }, 1, Vec::new()),
        }
    }

    pub fn is_solved(&self) -> bool {
        self.best.0 == SOLVED
    }

    pub fn can_go_on(&self) -> bool {
        !self.is_solved() && !self.level.is_empty()
    }

    /// Whether it is solved, has died out, or has long found no better board. The caller may ask
    /// for more patience.
    pub fn has_ended(&self, more_moves: usize) -> bool {
        let patience = more_moves + if self.metric == Metric::MultiTile { 40 } else { 100 };
        !self.can_go_on() || self.depth > self.best.1 + self.best.2.len() + patience
    }

    /// The path to the best board so far.
    pub fn best_path(&self) -> Vec<Cell> {
        [&self.trunk[..self.best.1], &self.best.2].concat()
    }

    /// Goes one move deeper, and says how many boards it scored.
    pub fn step(&mut self, scorer: &Scorer<'_>) -> usize {
        let share = self.level.len().div_ceil(self.walkers.len());
        let expand = |(walker, chunks): (&mut Walker, &mut [Chunk])| {
            let expand = match self.metric {
                Metric::SingleTile => Walker::expand::<false>,
                Metric::MultiTile => Walker::expand::<true>,
            };
            chunks.iter_mut().for_each(|it| expand(walker, scorer, &self.trunk, self.floor, it));
        };
        match self.pool.filter(|_| self.level.len() > 1) {
            Some(pool) => pool.install(|| {
                self.walkers.par_iter_mut().zip(self.level.par_chunks_mut(share)).for_each(expand)
            }),
            None => expand((&mut self.walkers[0], &mut self.level)),
        }
        let scored = self.level.iter().map(|chunk| chunk.children.len()).sum();
        self.sieve.keep_best(self.width, &mut self.level, scorer);
        self.best.0 = self.best.0.saturating_sub(self.floor);
        self.grow();
        scored
    }

    /// Makes the children that are left into the next level.
    fn grow(&mut self) {
        std::mem::swap(&mut self.level, &mut self.spare);
        let kept: usize = self.spare.iter().map(|chunk| chunk.children.len()).sum();
        self.level.resize_with(kept.div_ceil(CHUNK), Chunk::default);
        self.level.iter_mut().for_each(|chunk| chunk.leaves.clear());
        // Lengths of paths after the trunk: a parent's, what it shares with the newest leaf, and
        // what all new leaves share.
        let length = self.spare[0].first.len();
        let (mut shared, mut common, mut count) = (length, length, 0);
        self.floor = i32::MAX;
        for chunk in &self.spare {
            let mut children = chunk.children.iter().peekable();
            chunk.visit(&mut self.path, |index, parent, path| {
                shared = shared.min(length.saturating_sub(parent.own_moves as usize));
                while let Some(child) = children.next_if(|it| usize::from(it.parent) == index) {
                    path[length] = child.blank;
                    shared = if count == 0 { length } else { shared };
                    let own_moves = (length + 1 - shared) as u32;
                    let leaf = Leaf { hash: child.hash, score: child.score, own_moves };
                    self.level[count / CHUNK].push(leaf, path, length + 1);
                    if child.score < self.best.0 {
                        (self.best.0, self.best.1) = (child.score, self.trunk.len());
                        path[..=length].clone_into(&mut self.best.2);
                    }
                    self.floor = self.floor.min(child.score);
                    (common, shared, count) = (common.min(shared), length, count + 1);
                }
            });
        }
        self.trunk.extend(self.level.first().map_or(&[][..], |chunk| &chunk.first[..common]));
        self.level.iter_mut().for_each(|chunk| drop(chunk.first.drain(..common)));
        self.depth += 1;
    }
}

/// Chooses the children to keep: the best of those that were not kept before.
struct Sieve {
    /// Part of the hashes of recent boards. A clash loses a board, which costs only length.
    seen: Vec<u32>,
    sample: Vec<i64>,
    /// How many children passed the last cut for each that was new, in 256ths.
    repeats: usize,
}

impl Sieve {
    fn new(width: usize) -> Sieve {
        let seen = vec![0; (8 * width).max(1 << 13).next_power_of_two()];
        Sieve { seen, sample: Vec::new(), repeats: 256 }
    }

    fn keep_best(&mut self, width: usize, chunks: &mut [Chunk], scorer: &Scorer<'_>) {
        const AHEAD: usize = 12;
        let identity = |child: &Child| scorer.identity(child.hash, child.blank);
        // The identity breaks ties.
        let rank = |child: &Child| i64::from(child.score) << 32 | (identity(child) >> 32) as i64;
        // A sample is enough to place the cut. Its stride runs on from chunk to chunk.
        let every = 1 + width.isqrt() / 10;
        self.sample.clear();
        self.sample.extend(chunks.iter().flat_map(|it| &it.children).step_by(every).map(rank));
        let cut = match width * self.repeats / 256 / every {
            at if at < self.sample.len() => *self.sample.select_nth_unstable(at).1,
            _ => i64::MAX,
        };
        let (mut passed, mut kept, slots) = (0, 0, self.seen.len() - 1);
        let slot = |child: &Child| (identity(child) >> 8) as usize & slots;
        for Chunk { children, .. } in chunks {
            retain(children, |children, at| rank(&children[at]) <= cut);
            passed += children.len();
            retain(children, |children, at| {
                prefetch(&self.seen[slot(&children[(at + AHEAD).min(children.len() - 1)])]);
                let mark = (identity(&children[at]) >> 32) as u32;
                std::mem::replace(&mut self.seen[slot(&children[at])], mark) != mark
            });
            kept += children.len();
        }
        self.repeats = (256 * passed / kept.max(1)).min(1024);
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
