//! The moves between a pattern's entries: from shape to shape, and what each does to the order.

use rayon::prelude::*;

use crate::puzzle::{Cells, cells_of};
use crate::table::order::{self, MAX_TILES};
use crate::table::pattern::{Pattern, checkerboard_parity};
use crate::table::shapes::{Grid, ShapeIndex, Shapes};

pub(super) struct ShapeGraph {
    pub pattern: Pattern,
    pub shapes: Shapes,
    /// At `from * MAX_TILES + to`: each rank after the tile in place `from` goes to place `to`.
    reorderings: Vec<Vec<u32>>,
}

/// One tile's move out of a shape. No table means that the order stays.
pub(super) struct Edge<'a> {
    pub neighbour: usize,
    /// From the orders of this shape to the neighbour's.
    pub outward: Option<&'a [u32]>,
    pub inward: Option<&'a [u32]>,
}

impl ShapeGraph {
    pub fn new(pattern: Pattern) -> ShapeGraph {
        let tiles = pattern.tile_count();
        let reordering = |index: usize| {
            let (from, to) = (index / MAX_TILES, index % MAX_TILES);
            let occurs =
                from.max(to) < tiles && (1..pattern.size.columns()).contains(&from.abs_diff(to));
            let reordered = |rank| {
                let mut order = order::unrank(rank, tiles);
                let tile = order.remove(from);
                order.insert(to, tile);
                order::rank(&order)
            };
            (0..if occurs { pattern.orders() as u32 } else { 0 }).map(reordered).collect()
        };
        let reorderings = (0..MAX_TILES * MAX_TILES).into_par_iter().map(reordering).collect();
        ShapeGraph { pattern, shapes: Shapes::new(pattern.size, tiles), reorderings }
    }

    /// The goal is this shape with order 0.
    pub fn goal_shape(&self) -> usize {
        self.shapes.number(self.pattern.tiles, self.pattern.blank)
    }

    /// Bit 0 of the distance of every entry of a shape.
    pub fn parity(&self, shape: usize) -> usize {
        checkerboard_parity(
            self.pattern.size,
            self.shapes.list[shape].occupied ^ self.pattern.tiles,
        )
    }

    pub fn edges(&self, shape: usize) -> impl Iterator<Item = Edge<'_>> {
        let (grid, shape) = (Grid::new(self.pattern.size), self.shapes.list[shape]);
        let place = |set: Cells, cell: usize| (set & ((1 << cell) - 1)).count_ones() as usize;
        let table = |from: usize, to: usize| {
            (from != to).then(|| &self.reorderings[from * MAX_TILES + to][..])
        };
        cells_of(shape.occupied & grid.beside(shape.region)).flat_map(move |from| {
            cells_of(shape.region & grid.beside(1 << from)).map(move |to| {
                let after = shape.occupied ^ (1 << from) ^ (1 << to);
                let (old, new) = (place(shape.occupied, from), place(after, to));
                let neighbour = self.shapes.number(after, from);
                Edge { neighbour, outward: table(old, new), inward: table(new, old) }
            })
        })
    }
}
