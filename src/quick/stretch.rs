//! Finds other moves for one stretch of a path, whose moves before and after stay as they are.
//!
//! A path lists the cells where the blank stops. It costs its moves, and the [`Plain`] cost of the board
//! on which it ends. The moves after the stretch take each cell's tile to a known cell, so a move
//! within it is judged at once.

use oorandom::Rand32;

use super::layout::Layout;
use super::plain::Plain;
use super::score::{ByCell, Cell, Grid, Scorer};
use crate::puzzle::Metric;

/// What a move costs.
pub(super) const MOVE: i32 = 256;

/// How one search goes.
pub(super) struct Attempt {
    pub width: usize,
    /// It ends so many moves after the stretch's own length, or after its best board.
    pub patience: usize,
    /// What each step from the stretch's end adds to a board's rank.
    pub pull: i32,
    /// How much more than the old moves the new ones may cost.
    pub slack: i32,
}

#[derive(Clone, Copy)]
struct Node {
    cost: i32,
    hash: u64,
    parent: usize,
    blank: Cell,
}

pub(super) struct Stretches<'a> {
    scorer: &'a Scorer<'a>,
    metric: Metric,
    pub plain: Plain,
    /// Only its homes follow the moves. Between searches it holds the start.
    grid: Grid,
    /// Where the moves after the stretch take each cell's tile.
    ends: ByCell<Cell>,
    /// The boards that the beam has kept, depth by depth, and the one that the grid holds.
    tree: Vec<Node>,
    at: usize,
    /// Part of the identities of recent boards.
    seen: Vec<u32>,
    /// How many boards were scored.
    pub work: u64,
}

/// Takes the blank's value along a straight line.
#[inline(always)]
fn play(values: &mut ByCell<Cell>, scorer: &Scorer<'_>, [mut blank, end]: [Cell; 2]) {
    let (step, held) = (scorer.step(blank, end), values[blank]);
    while blank != end {
        let next = blank.wrapping_add(step);
        (values[blank], blank) = (values[next], next);
    }
    values[end] = held;
}

fn play_forwards(values: &mut ByCell<Cell>, scorer: &Scorer<'_>, path: &[Cell]) {
    path.windows(2).for_each(|it| play(values, scorer, [it[0], it[1]]));
}

fn play_backwards(values: &mut ByCell<Cell>, scorer: &Scorer<'_>, path: &[Cell]) {
    path.windows(2).rev().for_each(|it| play(values, scorer, [it[1], it[0]]));
}

impl<'a> Stretches<'a> {
    pub fn new(layout: &Layout, scorer: &'a Scorer<'a>, metric: Metric) -> Self {
        let (plain, grid) = (Plain::new(layout, scorer), Grid::new(layout, scorer).0);
        let mut ends = ByCell::default();
        layout.region.places().map(|place| scorer.cell(place)).for_each(|cell| ends[cell] = cell);
        let (tree, seen) = (Vec::new(), vec![0; 1 << 12]);
        Stretches { scorer, metric, plain, grid, ends, tree, at: 0, seen, work: 0 }
    }

    /// The cells on which this path leaves a wrong tile.
    pub fn wrong_cells(&mut self, path: &[Cell], cells: &[Cell]) -> Vec<Cell> {
        play_forwards(&mut self.grid.homes, self.scorer, path);
        let is_wrong = |&cell: &Cell| self.plain.cost(self.grid.homes[cell], cell) > 0;
        let wrong = cells.iter().copied().filter(is_wrong).collect();
        play_backwards(&mut self.grid.homes, self.scorer, path);
        wrong
    }

    /// A shortest path, which turns at most once.
    pub fn direct(&self, from: Cell, to: Cell, is_row_first: bool) -> Vec<Cell> {
        let (stride, mut path) = (self.scorer.stride, vec![from]);
        let [row, column] = if is_row_first { [from, to] } else { [to, from] };
        let mut blank = from;
        for end in [row - row % stride + column % stride, to] {
            while blank != end {
                let next = blank.wrapping_add(self.scorer.step(blank, end));
                blank = if self.metric == Metric::MultiTile { end } else { next };
                path.push(blank);
            }
        }
        path
    }

    /// Other stops for those of `path` from `first` to `last`. If the blank's home is free and the
    /// stretch ends the path, they may end anywhere.
    pub fn replace(
        &mut self,
        path: &[Cell],
        [first, last]: [usize; 2],
        attempt: &Attempt,
        random: &mut Rand32,
    ) -> Option<Vec<Cell>> {
        let (before, old, after) = (&path[..=first], &path[first..=last], &path[last..]);
        play_forwards(&mut self.grid.homes, self.scorer, before);
        play_backwards(&mut self.ends, self.scorer, after);
        let end = (after.len() > 1 || self.scorer.blank_home.is_some()).then_some(path[last]);
        let new = self.search(old, end, attempt, random);
        play_forwards(&mut self.ends, self.scorer, after);
        play_backwards(&mut self.grid.homes, self.scorer, before);
        new
    }

    #[inline(always)]
    fn slide_cost(&self, from: Cell, to: Cell) -> i32 {
        let cost = |cell: Cell| self.plain.cost(self.grid.homes[from], self.ends[cell]);
        cost(to) - cost(from)
    }

    /// What these moves add, from the grid's board on.
    fn cost(&mut self, path: &[Cell]) -> i32 {
        let mut cost = 0;
        for stops in path.windows(2) {
            let (mut blank, step) = (stops[0], self.scorer.step(stops[0], stops[1]));
            while blank != stops[1] {
                let from = blank.wrapping_add(step);
                (cost, blank) = (cost + self.slide_cost(from, blank), from);
            }
            play(&mut self.grid.homes, self.scorer, [stops[0], stops[1]]);
            cost += MOVE;
        }
        play_backwards(&mut self.grid.homes, self.scorer, path);
        cost
    }

    /// Brings the grid to a node's board. Parents come before their children in the tree.
    fn go_to(&mut self, node: usize) {
        let stops = |tree: &[Node], from: usize, to: usize| [tree[from].blank, tree[to].blank];
        while self.at > node {
            let parent = self.tree[self.at].parent;
            play(&mut self.grid.homes, self.scorer, stops(&self.tree, self.at, parent));
            self.at = parent;
        }
        if self.at < node {
            self.go_to(self.tree[node].parent);
            play(&mut self.grid.homes, self.scorer, stops(&self.tree, self.at, node));
            self.at = node;
        }
    }

    /// Lists the children of the grid's board.
    fn expand(&self, mut visit: impl FnMut(Node)) {
        let (node, scorer) = (self.tree[self.at], self.scorer);
        let (back, is_multi_tile) =
            (self.tree[node.parent].blank, self.metric == Metric::MultiTile);
        let backwards = if self.at > 0 { scorer.step(node.blank, back) } else { 0 };
        for step in [1, Cell::MAX, scorer.stride, scorer.stride.wrapping_neg()] {
            if step == backwards || is_multi_tile && step == backwards.wrapping_neg() {
                continue;
            }
            let mut child = Node { cost: node.cost + MOVE, parent: self.at, ..node };
            for _ in 0..if is_multi_tile { scorer.longest_push } else { 1 } {
                let (from, to) = (child.blank.wrapping_add(step), child.blank);
                if self.grid.is_wall(from) {
                    break;
                }
                let change = scorer.hash_change(self.grid.homes[from], from, to);
                (child.hash, child.blank) = (child.hash.wrapping_add(change), from);
                child.cost += self.slide_cost(from, to);
                visit(child);
            }
        }
    }

    /// A small beam. The best board of each depth tries the direct way to the `end`.
    fn search(
        &mut self,
        old: &[Cell],
        end: Option<Cell>,
        attempt: &Attempt,
        random: &mut Rand32,
    ) -> Option<Vec<Cell>> {
        let (mut most, mut best) = (self.cost(old) + attempt.slack, None);
        let root =
            Node { cost: 0, hash: u64::from(random.rand_u32()) << 32, parent: 0, blank: old[0] };
        self.tree.clear();
        self.tree.push(root);
        let (mut children, mut ranks) = (Vec::new(), Vec::new());
        let (mut level, mut leader, mut lowest, mut depths) = (0..1, 0, i64::MAX, old.len());
        for depth in 0.. {
            children.clear();
            for index in level {
                self.go_to(index);
                let Node { cost, blank, .. } = self.tree[index];
                if index == leader || end == Some(blank) && cost <= most {
                    let rest = self.direct(blank, end.unwrap_or(blank), random.rand_u32() & 1 == 0);
                    let cost = cost + self.cost(&rest);
                    if cost <= most {
                        (most, best) = (cost - 1, Some((index, rest)));
                    }
                }
                self.expand(|child| {
                    let away = end.map_or(0, |end| self.plain.steps_between(child.blank, end));
                    // The identity breaks ties.
                    let hash = self.scorer.identity(child.hash, child.blank) >> 32;
                    children.push((
                        i64::from(child.cost + attempt.pull * away) << 32 | hash as i64,
                        child,
                    ));
                });
            }
            self.work += children.len() as u64;
            ranks.clear();
            ranks.extend(children.iter().map(|child| child.0));
            let Some(&least) = ranks.iter().min().filter(|_| depth < depths + attempt.patience)
            else {
                break;
            };
            if least >> 32 < lowest {
                (lowest, depths) = (least >> 32, depths.max(depth));
            }
            let cut = *ranks.select_nth_unstable(attempt.width.min(children.len()) - 1).1;
            let first = self.tree.len();
            for &(rank, child) in &children {
                let slot = rank as usize % self.seen.len();
                let mut is_new =
                    || std::mem::replace(&mut self.seen[slot], rank as u32) != rank as u32;
                if rank <= cut && is_new() || end == Some(child.blank) && child.cost <= most {
                    leader = if rank == least { self.tree.len() } else { leader };
                    self.tree.push(child);
                }
            }
            level = first..self.tree.len();
        }
        self.go_to(0);
        let (node, rest) = best?;
        let parent = |&node: &usize| (node > 0).then(|| self.tree[node].parent);
        let mut stops: Vec<_> =
            std::iter::successors(Some(node), parent).map(|it| self.tree[it].blank).collect();
        stops.reverse();
        Some([stops, rest].concat())
    }
}
