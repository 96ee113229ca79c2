//! The moves between a pattern's entries: from shape to shape, and what each does to the order.

use rayon::prelude::*;

use super::reordering::Reordering;
use crate::puzzle::{Cells, cells_of};
use crate::table::costs::CostModel;
use crate::table::grid::Grid;
use crate::table::order::MAX_TILES;
use crate::table::pattern::{Pattern, checkerboard_parity};
use crate::table::shapes::{Shape, ShapeIndex, Shapes};
use crate::table::tariff::Slide;

pub(super) struct ShapeGraph {
    pub pattern: Pattern,
    pub shapes: Shapes,
    grid: Grid,
    odd_cells: Cells,
    /// At `from * MAX_TILES + to`, for the tile in place `from` going to place `to`.
    reorderings: Vec<Reordering>,
}

/// The cells of a shape that share one cost: all of its region if travel is free, or else one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Station {
    pub shape: usize,
    /// Among the stations of its shape.
    pub place: usize,
    cells: Cells,
}

/// One move out of a station. No reordering means that the order stays.
pub(super) struct Edge<'a> {
    pub neighbour: Station,
    pub cost: usize,
    /// From the orders of this station to the neighbour's.
    pub outward: Option<&'a Reordering>,
    pub inward: Option<&'a Reordering>,
}

impl ShapeGraph {
    pub fn new(pattern: Pattern) -> ShapeGraph {
        let tiles = pattern.tile_count();
        let reordering = |index: usize| {
            let (from, to) = (index / MAX_TILES, index % MAX_TILES);
            let occurs =
                from.max(to) < tiles && (1..pattern.size.columns()).contains(&from.abs_diff(to));
            if occurs { Reordering::new(tiles, from, to) } else { Reordering::default() }
        };
        let reorderings = (0..MAX_TILES * MAX_TILES).into_par_iter().map(reordering).collect();
        let shapes = Shapes::new(pattern.size, tiles);
        let is_odd = |&cell: &usize| checkerboard_parity(pattern.size, 1 << cell) == 1;
        let odd_cells = (0..pattern.size.cells()).filter(is_odd).map(|cell| 1 << cell).sum();
        ShapeGraph { pattern, shapes, grid: Grid::new(pattern.size), odd_cells, reorderings }
    }

    pub fn stations(&self, shape: usize) -> impl Iterator<Item = Station> {
        let count = stations_in(&self.shapes.list[shape], self.pattern);
        cells_of(self.shapes.list[shape].region)
            .take(count)
            .map(move |cell| self.station(shape, cell))
    }

    #[inline]
    pub fn station(&self, shape: usize, blank: usize) -> Station {
        let region = self.shapes.list[shape].region;
        match self.pattern.cost_model {
            CostModel::Plain => Station { shape, place: 0, cells: region },
            _ => Station { shape, place: place(region, blank), cells: 1 << blank },
        }
    }

    /// The goal is this station with order 0.
    pub fn goal(&self) -> Station {
        let Pattern { tiles, blank, .. } = self.pattern;
        self.station(self.shapes.number(tiles, blank), blank)
    }

    /// Bit 0 of the count of every entry of a shape.
    pub fn parity(&self, shape: usize) -> usize {
        self.parity_of(self.shapes.list[shape].occupied ^ self.pattern.tiles)
    }

    fn parity_of(&self, cells: Cells) -> usize {
        (cells & self.odd_cells).count_ones() as usize % 2
    }

    /// Bit 0 of the cost of every entry of a station. Every move that has a cost flips it.
    pub fn cost_parity(&self, station: Station) -> usize {
        match self.pattern.cost_model {
            CostModel::Plain => self.parity(station.shape),
            _ => self.parity_of(station.cells ^ 1 << self.pattern.blank),
        }
    }

    /// The move between two stations, if each is one cell.
    pub fn slide(&self, station: Station, neighbour: Station) -> Slide {
        let occupied = self.shapes.list[station.shape].occupied;
        let others = self.pattern.size.all_cells() ^ occupied ^ station.cells;
        let [to, from] = [station, neighbour].map(|end| end.cells.trailing_zeros() as usize);
        Slide { big: if self.is_big() { occupied } else { others }, from, to }
    }

    fn is_big(&self) -> bool {
        matches!(self.pattern.cost_model, CostModel::Tariff(tariff) if tariff.big == self.pattern.tiles)
    }

    /// What the pattern pays for the move between two stations.
    #[inline]
    pub fn cost(&self, station: Station, neighbour: Station) -> usize {
        match self.pattern.cost_model {
            CostModel::Tariff(tariff) => {
                tariff.cost(self.slide(station, neighbour), self.is_big()).into()
            }
            flat if station.shape == neighbour.shape => flat.move_costs().travel,
            flat => flat.move_costs().own,
        }
    }

    /// The moves from any station of `shape` to other shapes.
    pub fn exits(&self, shape: usize) -> impl Iterator<Item = Edge<'_>> {
        self.stations(shape).flat_map(|station| self.own_edges(station))
    }

    /// The moves of the pattern's own tiles.
    pub fn own_edges(&self, station: Station) -> impl Iterator<Item = Edge<'_>> {
        let (grid, occupied) = (self.grid, self.shapes.list[station.shape].occupied);
        let table =
            |from: usize, to: usize| (from != to).then(|| &self.reorderings[from * MAX_TILES + to]);
        cells_of(occupied & grid.beside(station.cells)).flat_map(move |from| {
            cells_of(station.cells & grid.beside(1 << from)).map(move |to| {
                let after = occupied ^ (1 << from) ^ (1 << to);
                let (old, new) = (place(occupied, from), place(after, to));
                let neighbour = self.station(self.shapes.number(after, from), from);
                Edge {
                    neighbour,
                    cost: self.cost(station, neighbour),
                    outward: table(old, new),
                    inward: table(new, old),
                }
            })
        })
    }

    /// The blank's steps within its region, then the moves of the pattern's own tiles.
    pub fn edges(&self, station: Station) -> impl Iterator<Item = Edge<'_>> {
        let elsewhere = self.shapes.list[station.shape].region & !station.cells;
        let step = move |cell| {
            let neighbour = self.station(station.shape, cell);
            Edge { neighbour, cost: self.cost(station, neighbour), outward: None, inward: None }
        };
        let steps = cells_of(elsewhere & self.grid.beside(station.cells));
        steps.map(step).chain(self.own_edges(station))
    }
}

pub(super) fn stations_in(shape: &Shape, pattern: Pattern) -> usize {
    if pattern.cost_model == CostModel::Plain { 1 } else { shape.region.count_ones() as usize }
}

/// How many of `set` come before `cell`.
#[inline]
fn place(set: Cells, cell: usize) -> usize {
    (set & ((1 << cell) - 1)).count_ones() as usize
}
