//! The boards that a beam holds at one depth, and their children.
//!
//! No board is stored. The paths to them form a tree, whose leaves are listed in order, each with
//! the moves that it does not share with the one before. A [`Walker`] takes one board from leaf to
//! leaf, in about ten moves each, whatever its size.

use super::score::{Cell, Grid, Scorer};
use super::traffic::TURN;
use super::weights::BLANK;

/// The score of a board that meets the goal.
pub(super) const SOLVED: i32 = i32::MIN;
/// Lists of moves have so many to spare, so that most copies have one size and take no branch.
const SPARE: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Child {
    pub hash: u64,
    pub score: i32,
    /// An index in its [`Chunk`].
    pub parent: u16,
    pub blank: Cell,
}

#[derive(Clone, Copy)]
pub(super) struct Leaf {
    pub hash: u64,
    pub score: i32,
    /// How many moves end its path and not that of the leaf before.
    pub own_moves: u32,
}

/// Some leaves in a row: one thread's piece of work. A move is the cell that the blank goes to.
#[derive(Default)]
pub(super) struct Chunk {
    /// The first leaf's path, after the trunk that the whole level shares.
    pub first: Vec<Cell>,
    pub leaves: Vec<Leaf>,
    /// The own moves of the later leaves, up to `used`.
    moves: Vec<Cell>,
    used: usize,
    /// In the order of their parents.
    pub children: Vec<Child>,
}

#[inline(always)]
fn copy_moves(to: &mut [Cell], from: &[Cell], count: usize) {
    if count <= SPARE {
        to[..SPARE].copy_from_slice(&from[..SPARE]);
    } else {
        to[..count].copy_from_slice(&from[..count]);
    }
}

impl Chunk {
    /// Adds a leaf whose path, after the trunk, is the first `length` of `path`.
    #[inline(always)]
    pub fn push(&mut self, leaf: Leaf, path: &[Cell], length: usize) {
        let own = leaf.own_moves as usize;
        if self.leaves.is_empty() {
            self.used = 0;
            path[..length].clone_into(&mut self.first);
        } else {
            if self.moves.len() < self.used + own + SPARE {
                self.moves.resize(self.used + own + 64 * SPARE, 0);
            }
            copy_moves(&mut self.moves[self.used..], &path[length - own..], own);
            self.used += own;
        }
        self.leaves.push(leaf);
    }

    /// Shows each leaf with its index and its path after the trunk, with room for more moves.
    #[inline(always)]
    pub fn visit(&self, path: &mut Vec<Cell>, mut visit: impl FnMut(usize, Leaf, &mut [Cell])) {
        let (length, mut read) = (self.first.len(), 0);
        path.clone_from(&self.first);
        path.resize(length + 1 + SPARE, 0);
        for (index, &leaf) in self.leaves.iter().enumerate() {
            if index > 0 {
                let own = leaf.own_moves as usize;
                copy_moves(&mut path[length - own..], &self.moves[read..], own);
                read += own;
            }
            visit(index, leaf, path);
        }
    }
}

/// A board and the path to it, which begins with the blank's first cell. Each thread writes to its own at
/// every move, so no two may share a cache line.
#[repr(align(128))]
pub(super) struct Walker {
    pub grid: Grid,
    path: Vec<Cell>,
    /// How much of the path is known to be the trunk.
    on_trunk: usize,
    /// Kept for its memory.
    first: Vec<Cell>,
}

impl Walker {
    pub fn new(grid: Grid) -> Walker {
        Walker { path: vec![grid.blank], grid, on_trunk: 1, first: Vec::new() }
    }

    #[inline(always)]
    fn play<const MULTI_TILE: bool>(grid: &mut Grid, scorer: &Scorer<'_>, end: Cell) {
        if MULTI_TILE { grid.push(scorer, end) } else { grid.slide(scorer, end) }
    }

    /// Takes back all but `kept` cells of the path, and then makes `moves`.
    #[inline(always)]
    pub fn branch_off<const MULTI_TILE: bool>(
        &mut self,
        scorer: &Scorer<'_>,
        kept: usize,
        moves: &[Cell],
    ) {
        let Walker { grid, path, .. } = self;
        for &cell in path[kept - 1..path.len() - 1].iter().rev() {
            Walker::play::<MULTI_TILE>(grid, scorer, cell);
        }
        path.resize(kept + moves.len(), 0);
        for (slot, &cell) in path[kept..].iter_mut().zip(moves) {
            Walker::play::<MULTI_TILE>(grid, scorer, cell);
            *slot = cell;
        }
    }

    /// Lists the children of a chunk's leaves, with `floor` taken off their scores. A push goes no
    /// further once its score is above `ceiling`.
    pub fn expand<const MULTI_TILE: bool>(
        &mut self,
        scorer: &Scorer<'_>,
        trunk: &[Cell],
        [floor, ceiling]: [i32; 2],
        chunk: &mut Chunk,
    ) {
        let mut first = std::mem::take(&mut self.first);
        trunk[self.on_trunk..].clone_into(&mut first);
        first.extend(&chunk.first);
        let shared =
            self.path[self.on_trunk..].iter().zip(&first).take_while(|(a, b)| a == b).count();
        self.branch_off::<MULTI_TILE>(scorer, self.on_trunk + shared, &first[shared..]);
        self.first = first;
        self.on_trunk = trunk.len();
        chunk.children.clear();
        let (length, mut moves) = (self.path.len(), &chunk.moves[..]);
        for (index, leaf) in chunk.leaves.iter().enumerate() {
            if index > 0 {
                let own;
                (own, moves) = moves.split_at(leaf.own_moves as usize);
                self.branch_off::<MULTI_TILE>(scorer, length - own.len(), own);
            }
            let (parent, blank) = (index as u16, self.grid.blank);
            let leaf = Child { hash: leaf.hash, score: leaf.score - floor, parent, blank };
            self.list_children::<MULTI_TILE>(scorer, leaf, ceiling, &mut chunk.children);
        }
    }

    #[inline(always)]
    fn list_children<const MULTI_TILE: bool>(
        &mut self,
        scorer: &Scorer<'_>,
        leaf: Child,
        ceiling: i32,
        children: &mut Vec<Child>,
    ) {
        let (grid, back) = (&mut self.grid, self.path[self.path.len().saturating_sub(2)]);
        let steps = [1, Cell::MAX, scorer.stride, scorer.stride.wrapping_neg()];
        let mut open = (0..4).fold(0u32, |open, way| {
            let from = leaf.blank.wrapping_add(steps[way]);
            open | u32::from(!grid.is_wall(from) & (from != back)) << way
        });
        // Two multi-tile moves along one line are at most one move.
        if MULTI_TILE && back != leaf.blank {
            open &= if back.abs_diff(leaf.blank) < scorer.stride { 0b1100 } else { 0b0011 };
        }
        let at_blank = grid.windows_at(0, leaf.blank, scorer.stride);
        let without_blank = leaf.score - scorer.weights.map_or(0, |it| at_blank.sum(it, BLANK));
        while open != 0 {
            let step = steps[open.trailing_zeros() as usize % 4];
            open &= open - 1;
            let (mut windows, mut cost, mut hash) = (at_blank, without_blank, leaf.hash);
            if !MULTI_TILE && scorer.weights.is_none() {
                cost += TURN * i32::from(back.wrapping_add(step) != leaf.blank);
            }
            for _ in 0..if MULTI_TILE { scorer.longest_push } else { 1 } {
                let from = grid.blank.wrapping_add(step);
                if MULTI_TILE && grid.is_wall(from) {
                    break;
                }
                cost += grid.slide_cost(scorer, from, &mut windows);
                hash = hash.wrapping_add(scorer.hash_change(grid.homes[from], from, grid.blank));
                let score = cost + scorer.weights.map_or(0, |it| windows.sum(it, BLANK));
                let score = scorer.final_score(score, hash, from);
                children.push(Child { hash, score, parent: leaf.parent, blank: from });
                if MULTI_TILE {
                    if score > ceiling {
                        break;
                    }
                    grid.slide(scorer, from);
                }
            }
            if MULTI_TILE {
                grid.push(scorer, leaf.blank);
            }
        }
    }
}
