//! The score of a board, and what a move adds to it. Lower is better.
//!
//! The score sums [`Weights`]: those of each tile, and those of each window on two grids of codes.
//! One grid has each code on its tile's cell, and the other has it on its tile's home. A move
//! changes a few windows only, so its cost does not depend on the size of the board.

use std::ops::{Index, IndexMut};

use bytemuck::{Zeroable, zeroed_box};
use oorandom::Rand64;

use super::layout::{Layout, Place, Region};
use super::level::SOLVED;
use super::traffic;
use super::weights::{self, BLANK, FARTHEST, FILLER, RADIX, WALL, WINDOWS, Weights};
use crate::puzzle::Metric;

/// A cell of a region with walls round it. Rows lie so far apart that the difference of two cells,
/// their *way*, tells both distances between them.
pub(super) type Cell = u16;

/// The home of every filler. Cells stay below 21,000, so no way to here is a way between cells.
pub(super) const NOWHERE: Cell = 43_000;

/// The most tiles that a finishing beam pushes in one multi-tile move. Long pushes cost time to try,
/// and are seldom good unless they undo those of a scramble.
pub(super) fn longest_push(layout: &Layout) -> usize {
    if layout.is_near_goal { Metric::MultiTile.longest_move().into() } else { 16 }
}

/// Has room for any cell or way, which spares the beam all checks of bounds.
pub(super) struct ByCell<T>(Box<[T; 1 << 16]>);

impl<T: Zeroable> Default for ByCell<T> {
    fn default() -> Self {
        ByCell(zeroed_box())
    }
}

impl<T> ByCell<T> {
    pub fn below(&mut self, end: Cell) -> &mut [T] {
        &mut self.0[..end.into()]
    }
}

impl<T> Index<Cell> for ByCell<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, cell: Cell) -> &T {
        &self.0[usize::from(cell)]
    }
}

impl<T> IndexMut<Cell> for ByCell<T> {
    #[inline(always)]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.0[usize::from(cell)]
    }
}

/// What all boards of one beam share.
pub(super) struct Scorer<'a> {
    /// If there are none, only `costs`, `tolls` and the bonds of [`traffic`] count.
    pub weights: Option<&'a Weights>,
    pub region: Region,
    pub stride: Cell,
    pub longest_push: usize,
    /// Where the blank must end, if anywhere.
    pub blank_home: Option<Cell>,
    /// By the way from a tile to its home.
    pub codes: ByCell<u8>,
    pub costs: ByCell<i32>,
    /// What the blank adds to the score as it enters a cell, and takes off as it leaves.
    pub tolls: ByCell<[i32; 2]>,
    /// The rows of weights for the tile on a cell, and the two for the tile whose home it is.
    pub rows: ByCell<[u8; 4]>,
    /// For the label that a cell wants, and for the cell. A hash sums their products.
    pub keys: ByCell<[u64; 2]>,
}

impl<'a> Scorer<'a> {
    pub fn new(layout: &Layout, weights: Option<&'a Weights>) -> Scorer<'a> {
        let region = layout.region;
        let mut scorer = Scorer {
            weights,
            region,
            stride: 2 * region.extent[1] as Cell,
            longest_push: longest_push(layout),
            blank_home: None,
            codes: ByCell::default(),
            costs: ByCell::default(),
            tolls: ByCell::default(),
            rows: ByCell::default(),
            keys: ByCell::default(),
        };
        let home = region.place(layout.blank_home);
        scorer.blank_home = (!layout.is_blank_free).then(|| scorer.cell(home));
        for (way, steps) in scorer.ways() {
            scorer.codes[way] = weights::code(steps);
            scorer.costs[way] =
                weights.map_or(0, |it| it.by_distances(steps.map(isize::unsigned_abs)));
        }
        let key = |seed: usize| Rand64::new(seed as u128 * 0x9e37_79b9_7f4a_7c15).rand_u64() | 1;
        for place in region.places() {
            let (cell, tile) = (scorer.cell(place), region.cell(place));
            let zone = weights::zone(place, region.extent);
            let steps = FARTHEST.min(place[0].abs_diff(home[0]) + place[1].abs_diff(home[1]));
            let rows =
                [weights::BY_CELL + zone, weights::BY_HOME + zone, weights::BY_STEPS + steps, 0];
            let toll = |row: usize| weights.map_or(0, |it| it.rows[row][usize::from(BLANK)]);
            scorer.tolls[cell] = [i32::from(toll(rows[0]) + toll(rows[2])); 2];
            scorer.rows[cell] = rows.map(|row| row as u8);
            scorer.keys[cell] = [key(layout.labels[tile].into()), key(usize::from(cell) << 16)];
            scorer.codes[NOWHERE - cell] = FILLER;
        }
        scorer.rows[NOWHERE] = [u8::MAX; 4];
        scorer
    }

    pub fn cell(&self, [row, column]: Place) -> Cell {
        (row as Cell + 1) * self.stride + column as Cell + 1
    }

    /// For a cell of the whole board, which must lie in the region.
    pub fn cell_of(&self, cell: usize) -> Cell {
        self.cell(self.region.place(cell))
    }

    pub fn place(&self, cell: Cell) -> Place {
        [cell / self.stride, cell % self.stride].map(|line| usize::from(line - 1))
    }

    /// What each step adds on the straight way between two cells.
    #[inline(always)]
    pub fn step(&self, from: Cell, to: Cell) -> Cell {
        let step = if to.abs_diff(from) < self.stride { 1 } else { self.stride };
        if to < from { step.wrapping_neg() } else { step }
    }

    /// Each way between two cells, with its steps down and to the right.
    pub fn ways(&self) -> impl Iterator<Item = (Cell, [isize; 2])> + use<> {
        let ([rows, columns], stride) = (self.region.extent.map(|it| it as isize), self.stride);
        (1 - rows..rows).flat_map(move |down| {
            (1 - columns..columns)
                .map(move |right| ((down * stride as isize + right) as Cell, [down, right]))
        })
    }

    /// Makes the moves that take the blank to each of these cells in turn.
    pub fn follow(&self, path: &[Cell], layout: &mut Layout) {
        path.iter().for_each(|&cell| layout.walk(self.region.cell(self.place(cell))));
    }

    /// `score`, or [`SOLVED`] for a board that meets the goal.
    #[inline(always)]
    pub fn final_score(&self, score: i32, hash: u64, blank: Cell) -> i32 {
        if hash == 0 && self.blank_home.is_none_or(|home| home == blank) { SOLVED } else { score }
    }

    /// Tells boards apart. The hash alone leaves out the blank, which fillers hide.
    #[inline(always)]
    pub fn identity(&self, hash: u64, blank: Cell) -> u64 {
        hash.wrapping_add(self.keys[blank][1])
    }

    /// What the hash gains as the tile with this home goes from one cell to another.
    #[inline(always)]
    pub fn hash_change(&self, home: Cell, from: Cell, to: Cell) -> u64 {
        self.keys[home][0].wrapping_mul(self.keys[to][1].wrapping_sub(self.keys[from][1]))
    }
}

/// One board. Its blank's cell holds stale values, and a wall is its own home.
pub(super) struct Grid {
    pub homes: ByCell<Cell>,
    /// By cell, and by [`NOWHERE`] less the home. That turns the second grid by half, as a board
    /// that is seen from its goal has every way reversed. So both grids take the same weights.
    pub codes: Box<[[u8; 1 << 18]; 2]>,
    pub blank: Cell,
}

impl Grid {
    /// Also gives the board's hash, which is 0 once every tile is where it may stay.
    pub fn new(layout: &Layout, scorer: &Scorer<'_>) -> (Grid, u64) {
        let cell_of = |cell| scorer.cell_of(cell);
        let blank = cell_of(layout.blank());
        let (mut grid, mut hash) =
            (Grid { homes: ByCell::default(), codes: zeroed_box(), blank }, 0);
        // The walls are two cells thick, since bonds reach so far.
        for cell in 0..=scorer.cell(layout.region.extent) + 2 * scorer.stride {
            let cell = cell.wrapping_sub(scorer.stride);
            (grid.homes[cell], grid.codes[0][usize::from(cell)]) = (cell, WALL);
            grid.codes[1][usize::from(NOWHERE.wrapping_sub(cell))] = WALL;
        }
        for tile in layout.region.cells() {
            let (mut home, cell) = (cell_of(tile), cell_of(layout.cells[tile].into()));
            if !layout.is_needed(tile) {
                grid.codes[1][usize::from(NOWHERE - home)] =
                    if cell == blank { BLANK } else { FILLER };
                home = NOWHERE;
            }
            grid.put(scorer, home, cell);
            hash = scorer.hash_change(home, home, cell).wrapping_add(hash);
        }
        (grid, hash)
    }

    #[inline(always)]
    fn put(&mut self, scorer: &Scorer<'_>, home: Cell, cell: Cell) {
        let code = scorer.codes[home.wrapping_sub(cell)];
        self.homes[cell] = home;
        self.codes[0][usize::from(cell)] = code;
        self.codes[1][usize::from(NOWHERE.wrapping_sub(home))] = code;
    }

    /// Slides the tile on `from`, which touches the blank.
    #[inline(always)]
    pub fn slide(&mut self, scorer: &Scorer<'_>, from: Cell) {
        self.put(scorer, self.homes[from], self.blank);
        self.blank = from;
    }

    /// Slides all the tiles from the blank to `end`, which lies in its row or column.
    #[inline(always)]
    pub fn push(&mut self, scorer: &Scorer<'_>, end: Cell) {
        let step = scorer.step(self.blank, end);
        while self.blank != end {
            self.slide(scorer, self.blank.wrapping_add(step));
        }
    }

    #[inline(always)]
    pub fn is_wall(&self, cell: Cell) -> bool {
        self.codes[0][usize::from(cell)] == WALL
    }

    /// The windows that hold `cell`, on the grid by cells (0) or by homes (1).
    #[inline(always)]
    pub fn windows_at(&self, side: usize, cell: Cell, stride: Cell) -> FourWindows {
        let first = usize::from(cell.wrapping_sub(stride).wrapping_sub(1));
        let code = |row: usize, column: usize| {
            usize::from(self.codes[side][first + row * usize::from(stride) + column])
        };
        let pair = |row, column| code(row, column) << 5 | code(row, column + 1);
        let (left, right) = (code(1, 0) << 5, code(1, 2));
        let halves =
            [[pair(0, 0), left], [pair(0, 1), right], [left, pair(2, 0)], [right, pair(2, 1)]];
        FourWindows(halves.map(|[top, bottom]| top << 10 | bottom))
    }

    /// What sliding the tile on `from` adds to the score, but for the windows with the blank.
    /// `windows` are those at the blank, and become those at `from`.
    #[inline(always)]
    pub fn slide_cost(
        &mut self,
        scorer: &Scorer<'_>,
        from: Cell,
        windows: &mut FourWindows,
    ) -> i32 {
        let (to, home) = (self.blank, self.homes[from]);
        let mut cost = scorer.costs[home.wrapping_sub(to)] - scorer.costs[home.wrapping_sub(from)];
        cost += scorer.tolls[from][0] - scorer.tolls[to][1];
        let (old, new) = (self.codes[0][usize::from(from)], scorer.codes[home.wrapping_sub(to)]);
        let Some(weights) = scorer.weights else {
            // The tile is lifted, so that it has no bond with itself.
            let codes = &mut self.codes[0];
            (codes[usize::from(from)], codes[usize::from(to)]) = (BLANK, BLANK);
            cost += traffic::bonds_at(codes, from, old, scorer.stride);
            cost -= traffic::bonds_at(codes, to, new, scorer.stride);
            codes[usize::from(from)] = old;
            return cost;
        };
        let tile = |cell: Cell, code: u8| {
            let weight =
                |row: u8| i32::from(weights.rows[usize::from(row)][usize::from(code) % RADIX]);
            weight(scorer.rows[cell][0])
                + weight(scorer.rows[home][1])
                + weight(scorer.rows[home][2])
        };
        // The tile arrives before it leaves. The windows that see it twice cancel out.
        cost += tile(to, new) - tile(from, old) + windows.sum(weights, new);
        self.codes[0][usize::from(to)] = new;
        *windows = self.windows_at(0, from, scorer.stride);
        let at_home = self.windows_at(1, NOWHERE.wrapping_sub(home), scorer.stride);
        cost - windows.sum(weights, old) + at_home.sum(weights, new) - at_home.sum(weights, old)
    }
}

/// The indices of the windows round one cell, without that cell's code.
#[derive(Clone, Copy)]
pub(super) struct FourWindows([usize; 4]);

impl FourWindows {
    #[inline(always)]
    pub fn sum(self, weights: &Weights, code: u8) -> i32 {
        let window = |at: usize| (self.0[at] | usize::from(code) << (5 * at)) % WINDOWS;
        (0..4).map(|at| i32::from(weights.windows[window(at)])).sum()
    }
}

#[cfg(any(test, feature = "tuning"))]
impl Grid {
    /// Every weight in the score: a window's index, or [`WINDOWS`] more than an index in the rows.
    /// All boards of a beam give lists of one length. It returns the rest of the score.
    pub fn list_weights(&mut self, scorer: &Scorer<'_>, list: &mut Vec<usize>) -> i32 {
        let ([rows, columns], stride) = (scorer.region.extent, usize::from(scorer.stride));
        self.codes[0][usize::from(self.blank)] = BLANK;
        list.clear();
        for row in 0..=rows {
            for corner in row * stride..=row * stride + columns {
                let firsts = [corner, usize::from(NOWHERE) - corner - stride - 1];
                list.extend(self.codes.iter().zip(firsts).map(|(codes, first)| {
                    let cells = [first, first + 1, first + stride, first + stride + 1];
                    cells.iter().fold(0, |index, &cell| index * RADIX + usize::from(codes[cell]))
                }));
            }
        }
        let mut rest = 0;
        for place in scorer.region.places() {
            let cell = scorer.cell(place);
            let (home, code) = (self.homes[cell], usize::from(self.codes[0][usize::from(cell)]));
            let weight = |row: u8| WINDOWS + usize::from(row) * RADIX + code;
            let ([by_cell, _, by_steps, _], zero) = (scorer.rows[cell], WINDOWS + 255 * RADIX);
            list.push(weight(by_cell));
            list.extend(match home {
                _ if cell == self.blank => [zero, weight(by_steps), zero],
                NOWHERE => [zero; 3],
                _ => {
                    let distances =
                        [0, 1].map(|axis| scorer.place(home)[axis].abs_diff(place[axis]));
                    let [down, right] = distances.map(|it| it.min(FARTHEST));
                    rest += weights::beyond_farthest(distances);
                    let by_distances = WINDOWS + (weights::BY_DISTANCES + down) * RADIX + right;
                    [weight(scorer.rows[home][1]), weight(scorer.rows[home][2]), by_distances]
                }
            });
        }
        rest
    }
}
