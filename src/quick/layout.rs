//! A board that is being solved, and the moves so far.
//!
//! Invariant: the cells outside the [`Region`] are finished. It holds the blank and the blank's
//! home, and can be solved without touching them.

use std::collections::HashMap;

use super::weights::{SCRAMBLED_CELLS, SMALL_CELLS};
use crate::puzzle::{Direction, Size};

/// The label of the tiles that may end anywhere, and of the cells that take any tile.
pub(super) const ANY_LABEL: u16 = u16::MAX;

/// A row and a column of a [`Region`].
pub(super) type Place = [usize; 2];

#[derive(Clone)]
pub(super) struct Layout {
    pub size: Size,
    pub region: Region,
    /// The tile on each cell. A tile is known by its home cell, and so is the blank.
    pub tiles: Vec<u16>,
    /// The cell of each tile.
    pub cells: Vec<u16>,
    /// The label of each tile, which is also the label that its home wants. The blank's is 0.
    pub labels: Vec<u16>,
    pub has_equal_tiles: bool,
    pub blank_home: usize,
    /// Whether the blank may end anywhere.
    pub is_blank_free: bool,
    /// Whether it began as a scramble that still shows, and not as a shuffled board.
    pub is_near_goal: bool,
    pub moves: Vec<Direction>,
    /// The blank's earlier homes. Once the layout is solved it goes back through them, last first.
    pub ending: Vec<usize>,
}

/// A rectangle of the board, seen so that it is at least as tall as it is wide and the blank's home
/// lies in its bottom right quarter. Its top row is then the best line to finish next.
#[derive(Clone, Copy)]
pub(super) struct Region {
    pub extent: [usize; 2],
    /// The board's cell at the top left, and what a step down and a step to the right add to it.
    origin: usize,
    strides: [isize; 2],
}

impl Region {
    fn turned(mut self, blank_home: usize) -> Region {
        let home = self.place(blank_home);
        for axis in [0, 1] {
            if 2 * home[axis] + 1 < self.extent[axis] {
                let far_side = self.strides[axis] * (self.extent[axis] - 1) as isize;
                self.origin = self.origin.wrapping_add_signed(far_side);
                self.strides[axis] *= -1;
            }
        }
        if self.extent[0] < self.extent[1] {
            self.extent.reverse();
            self.strides.reverse();
        }
        self
    }

    pub fn cell(self, [row, column]: Place) -> usize {
        let offset = row as isize * self.strides[0] + column as isize * self.strides[1];
        self.origin.wrapping_add_signed(offset)
    }

    /// The cell must lie in the region.
    pub fn place(self, cell: usize) -> Place {
        let columns = self.strides[0].abs().max(self.strides[1].abs()) as usize;
        let rows_apart = (cell / columns).abs_diff(self.origin / columns);
        let columns_apart = (cell % columns).abs_diff(self.origin % columns);
        self.strides.map(|stride| if stride.abs() == 1 { columns_apart } else { rows_apart })
    }

    pub fn places(self) -> impl Iterator<Item = Place> + Clone {
        let [rows, columns] = self.extent;
        (0..rows).flat_map(move |row| (0..columns).map(move |column| [row, column]))
    }

    pub fn cells(self) -> impl Iterator<Item = usize> + Clone {
        self.places().map(move |place| self.cell(place))
    }

    pub fn area(self) -> usize {
        self.extent[0] * self.extent[1]
    }
}

impl Layout {
    pub fn new(size: Size, tiles: Vec<u16>, labels: Vec<u16>, is_blank_free: bool) -> Layout {
        let blank_home = labels.iter().position(|&label| label == 0).unwrap_or(0);
        let (extent, strides) = ([size.rows(), size.columns()], [size.columns() as isize, 1]);
        let region = Region { extent, origin: 0, strides }.turned(blank_home);
        let (cells, moves) = (tiles.clone(), Vec::new());
        let mut layout = Layout {
            size,
            region,
            tiles,
            cells,
            labels,
            has_equal_tiles: false,
            blank_home,
            is_blank_free,
            is_near_goal: false,
            moves,
            ending: Vec::new(),
        };
        layout.has_equal_tiles = layout.copies().len() < size.cells();
        layout.index_tiles();
        layout.match_equal_tiles();
        layout
    }

    /// Brings `cells` up to date with `tiles`.
    pub fn index_tiles(&mut self) {
        (0..).zip(&self.tiles).for_each(|(cell, &tile)| self.cells[usize::from(tile)] = cell);
    }

    /// How many tiles have each label.
    fn copies(&self) -> HashMap<u16, usize> {
        let mut copies = HashMap::new();
        self.labels.iter().for_each(|&label| *copies.entry(label).or_default() += 1);
        copies
    }

    pub fn blank(&self) -> usize {
        self.cells[self.blank_home].into()
    }

    pub fn label_on(&self, cell: usize) -> u16 {
        self.labels[usize::from(self.tiles[cell])]
    }

    /// Whether it is a tile, and it matters where it ends.
    pub fn is_needed(&self, tile: usize) -> bool {
        !matches!(self.labels[tile], 0 | ANY_LABEL)
    }

    /// The region's tiles that are needed.
    pub fn needed(&self) -> impl Iterator<Item = usize> {
        self.region.cells().filter(|&tile| self.is_needed(tile))
    }

    /// The cells that lack the tile they want.
    pub fn unmet(&self) -> impl Iterator<Item = usize> {
        self.needed().filter(|&cell| self.label_on(cell) != self.labels[cell])
    }

    /// How many would lack it on a shuffled board.
    pub fn unmet_by_chance(&self) -> usize {
        let (copies, cells) = (self.copies(), self.size.cells());
        self.needed().map(|tile| cells - copies[&self.labels[tile]]).sum::<usize>() / cells
    }

    /// Whether it is near its goal, and like the scrambles that have weights of their own: of a middling
    /// size, and not just a few colours.
    pub fn is_like_trained_scrambles(&self) -> bool {
        self.is_near_goal
            && (SMALL_CELLS + 1..=SCRAMBLED_CELLS).contains(&self.region.area())
            && (!self.has_equal_tiles || 10 * self.unmet_by_chance() > 9 * self.needed().count())
    }

    pub fn is_solved(&self) -> bool {
        self.unmet().next().is_none() && (self.is_blank_free || self.blank() == self.blank_home)
    }

    /// The Manhattan distance.
    pub fn distance(&self) -> usize {
        self.needed().map(|tile| self.size.steps_between(tile, self.cells[tile].into())).sum()
    }

    /// Whether the open cells have a longer border than any that the weights were trained on.
    pub fn has_scattered_fillers(&self) -> bool {
        let is_open = |cell: usize| self.labels[cell] == ANY_LABEL;
        let beside =
            self.region.cells().filter(|&it| is_open(it)).flat_map(|it| self.size.neighbours(it));
        beside.filter(|&it| self.is_needed(it)).count() > self.size.rows() + self.size.columns()
    }

    /// Makes the fillers equal tiles like any others, which must end on the open cells.
    pub fn close_open_cells(&mut self) {
        self.labels.iter_mut().for_each(|label| *label = (*label).min(ANY_LABEL - 1));
        self.is_blank_free = false;
        self.match_equal_tiles();
    }

    /// Leaves the region's finished top row alone from now on.
    pub fn close_row(&mut self) {
        self.region.origin = self.region.cell([1, 0]);
        self.region.extent[0] -= 1;
        self.region = self.region.turned(self.blank_home);
    }

    /// Slides the tile on `cell`, which touches the blank.
    #[inline]
    pub fn slide(&mut self, cell: usize) {
        let (blank, tile) = (self.blank(), self.tiles[cell]);
        let direction =
            Direction::ALL[2 * usize::from(cell.abs_diff(blank) > 1) + usize::from(cell < blank)];
        (self.tiles[blank], self.cells[usize::from(tile)]) = (tile, blank as u16);
        (self.tiles[cell], self.cells[self.blank_home]) = (self.blank_home as u16, cell as u16);
        if self.moves.pop_if(|last| *last == direction.opposite()).is_none() {
            self.moves.push(direction);
        }
    }

    /// The next cell on the way to `end`, along the column and then along the row.
    fn step_towards(&self, end: usize) -> usize {
        let (blank, columns) = (self.blank(), self.size.columns());
        let step = if blank / columns == end / columns { 1 } else { columns };
        if end > blank { blank + step } else { blank - step }
    }

    pub fn walk(&mut self, end: usize) {
        while self.blank() != end {
            self.slide(self.step_towards(end));
        }
    }

    /// Takes the blank from its home to `end`, and makes the same moves in the goal. So finished
    /// tiles stay finished, and the `ending` puts them back.
    pub fn move_home(&mut self, end: usize) {
        while self.blank() != end {
            let (old, new) = (self.blank_home, self.step_towards(end));
            self.slide(new);
            self.tiles.swap(self.cells[old].into(), self.cells[new].into());
            self.cells.swap(old, new);
            self.labels.swap(old, new);
            if self.ending.pop_if(|last| *last == new).is_none() {
                self.ending.push(old);
            }
            (self.blank_home, self.is_blank_free) = (new, false);
        }
        self.region = self.region.turned(self.blank_home);
    }
}
