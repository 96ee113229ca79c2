//! Beam search: keeps the best boards at each depth.
//!
//! Threads share each depth in fixed chunks, so their number never changes the result.

use rayon::prelude::*;

use super::layout::Layout;
use super::level::{Chunk, Leaf, SOLVED, Walker};
use super::score::{Cell, Grid, Scorer};
use super::sieve::Sieve;
use crate::puzzle::Metric;

/// The leaves in a chunk.
pub(super) const CHUNK: usize = 512;
/// A push whose board scores so much above the last cut is seldom worth making longer: under learned
/// weights, and while settling.
const HOPELESS: [i32; 2] = [80, 700];

pub(super) struct Beam {
    /// About how many boards it keeps. This may be lowered at any depth.
    pub width: usize,
    metric: Metric,
    /// One for each thread.
    pub walkers: Vec<Walker>,
    /// The blank's first cell, and the moves that all paths begin with.
    pub trunk: Vec<Cell>,
    pub level: Vec<Chunk>,
    /// The level before, whose memory serves the next.
    spare: Vec<Chunk>,
    /// For each thread, the memory of two paths.
    paths: Vec<[Vec<Cell>; 2]>,
    sieve: Sieve,
    depth: usize,
    /// The level's lowest score. It is taken off the next level's, so that scores stay small.
    floor: i32,
    /// The best board so far: its score, how much of the trunk leads to it, and the moves after.
    best: (i32, usize, Vec<Cell>),
}

impl Beam {
    /// With several threads it must run in a pool of them.
    pub fn new(
        layout: &Layout,
        scorer: &Scorer<'_>,
        metric: Metric,
        width: usize,
        threads: usize,
    ) -> Beam {
        let (grid, hash) = Grid::new(layout, scorer);
        let (trunk, mut root) = (vec![grid.blank], Chunk::default());
        root.push(Leaf { hash, score: 0, own_moves: 0 }, &[], 0);
        let others = (1..threads).map(|_| Grid::new(layout, scorer).0);
        Beam {
            width,
            metric,
            walkers: others.chain([grid]).map(Walker::new).collect(),
            trunk,
            level: vec![root],
            spare: Vec::new(),
            paths: vec![Default::default(); threads],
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

    /// Whether it is solved, has died out, or has long found no better board.
    pub fn has_ended(&self) -> bool {
        let patience = if self.metric == Metric::MultiTile { 40 } else { 100 };
        !self.can_go_on() || self.depth > self.best.1 + self.best.2.len() + patience
    }

    /// The path to the best board so far.
    pub fn best_path(&self) -> Vec<Cell> {
        [&self.trunk[..self.best.1], &self.best.2].concat()
    }

    /// Goes one move deeper, and says how many boards it scored.
    pub fn step(&mut self, scorer: &Scorer<'_>) -> usize {
        let share = self.level.len().div_ceil(self.walkers.len());
        let hopeless = HOPELESS[usize::from(scorer.weights.is_none())];
        let ceiling = self.sieve.last_cut.saturating_sub(self.floor).saturating_add(hopeless);
        let expand = |(walker, chunks): (&mut Walker, &mut [Chunk])| {
            let expand = match self.metric {
                Metric::SingleTile => Walker::expand::<false>,
                Metric::MultiTile => Walker::expand::<true>,
            };
            chunks
                .iter_mut()
                .for_each(|it| expand(walker, scorer, &self.trunk, [self.floor, ceiling], it));
        };
        if share < self.level.len() {
            self.walkers.par_iter_mut().zip(self.level.par_chunks_mut(share)).for_each(expand);
        } else {
            expand((&mut self.walkers[0], &mut self.level));
        }
        let scored = self.level.iter().map(|chunk| chunk.children.len()).sum();
        self.sieve.keep_best(self.width, &mut self.level, share, scorer);
        self.best.0 = self.best.0.saturating_sub(self.floor);
        self.grow();
        scored
    }

    /// Makes the children that are left into the next level.
    fn grow(&mut self) {
        std::mem::swap(&mut self.level, &mut self.spare);
        let kept: usize = self.spare.iter().map(|chunk| chunk.children.len()).sum();
        self.level.resize_with(kept.div_ceil(CHUNK), Chunk::default);
        let (share, parents) = (self.level.len().div_ceil(self.walkers.len()).max(1), &self.spare);
        let adopt = |(at, (chunks, paths))| adopt(chunks, parents, at * share * CHUNK, paths);
        let Summary { common, score, path } = if share < self.level.len() {
            let parts = self.level.par_chunks_mut(share).zip(&mut self.paths).enumerate();
            parts.map(adopt).reduce_with(Summary::joined).expect("the level has chunks")
        } else {
            adopt((0, (&mut self.level, &mut self.paths[0])))
        };
        if score < self.best.0 {
            (self.best.0, self.best.1) = (score, self.trunk.len());
            std::mem::swap(&mut self.best.2, path);
        }
        self.floor = score;
        self.trunk.extend(self.level.first().map_or(&[][..], |chunk| &chunk.first[..common]));
        self.level.iter_mut().for_each(|chunk| drop(chunk.first.drain(..common)));
        self.depth += 1;
    }
}

/// Of some new leaves in a row.
struct Summary<'a> {
    /// How many moves after the trunk each shares with the leaf before, at least.
    common: usize,
    /// Those of the first with the lowest score.
    score: i32,
    path: &'a mut Vec<Cell>,
}

impl Summary<'_> {
    fn joined(self, later: Self) -> Self {
        let common = self.common.min(later.common);
        Summary { common, ..std::cmp::min_by_key(self, later, |it| it.score) }
    }
}

/// Fills `chunks` with the children of `parents`, from the one numbered `first` on.
fn adopt<'a>(
    chunks: &mut [Chunk],
    parents: &[Chunk],
    first: usize,
    [path, best]: &'a mut [Vec<Cell>; 2],
) -> Summary<'a> {
    chunks.iter_mut().for_each(|chunk| chunk.leaves.clear());
    let (length, own) = (parents[0].first.len(), first..first + chunks.len() * CHUNK);
    let mut summary = Summary { common: length, score: i32::MAX, path: best };
    // How many children there were so far, and how much of the last one's path the parent shares.
    let (mut count, mut shared) = (0, length);
    for chunk in parents {
        // The child before the first is visited too, since that one's own moves begin where they part.
        if count + chunk.children.len() < own.start || count >= own.end {
            count += chunk.children.len();
            continue;
        }
        let mut children = chunk.children.iter().peekable();
        chunk.visit(path, |index, parent, path| {
            shared = shared.min(length.saturating_sub(parent.own_moves as usize));
            while let Some(child) = children.next_if(|it| usize::from(it.parent) == index) {
                if own.contains(&count) {
                    path[length] = child.blank;
                    shared = if count == 0 { length } else { shared };
                    let own_moves = (length + 1 - shared) as u32;
                    let leaf = Leaf { hash: child.hash, score: child.score, own_moves };
                    chunks[(count - first) / CHUNK].push(leaf, path, length + 1);
                    if child.score < summary.score {
                        summary.score = child.score;
                        path[..=length].clone_into(summary.path);
                    }
                    summary.common = summary.common.min(shared);
                }
                (shared, count) = (length, count + 1);
            }
        });
    }
    summary
}
