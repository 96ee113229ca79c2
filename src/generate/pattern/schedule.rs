//! The order in which a sweep visits the shapes, so that it can soon drop the rows it has read.
//!
//! A move changes the sum of the tiles' row numbers by at most 1. Taken by that sum, a shape's
//! neighbours all come at about the same time.

use super::shape_graph::ShapeGraph;
use crate::puzzle::cells_of;

/// Shapes of one parity that are computed together.
pub(super) struct ShapeBatch {
    pub shapes: Vec<usize>,
    /// The shapes of the other parity that no later batch reads.
    pub last_read: Vec<usize>,
}

/// Enough to keep many threads busy, and few enough to add little memory.
const SHAPES_A_BATCH: usize = 384;

/// The batches of each parity.
pub(super) struct Schedule(pub [Vec<ShapeBatch>; 2]);

impl Schedule {
    pub fn new(graph: &ShapeGraph) -> Schedule {
        let mut shapes: Vec<usize> = (0..graph.shapes.list.len()).collect();
        let row = |cell| graph.pattern.size.row_and_column(cell).0;
        let row_sum = |shape: usize| cells_of(graph.shapes.list[shape].occupied).map(row).sum();
        shapes.sort_by_cached_key::<usize, _>(|&shape| row_sum(shape));
        Schedule([0, 1].map(|parity| {
            let side: Vec<usize> =
                shapes.iter().copied().filter(|&shape| graph.parity(shape) == parity).collect();
            let mut is_read_later = vec![false; shapes.len()];
            let batch = |members: &[usize]| {
                let exits = members.iter().flat_map(|&shape| graph.exits(shape));
                let mut last_read: Vec<usize> = exits.map(|edge| edge.neighbour.shape).collect();
                last_read.retain(|&shape| !std::mem::replace(&mut is_read_later[shape], true));
                ShapeBatch { shapes: members.to_vec(), last_read }
            };
            let mut batches: Vec<ShapeBatch> =
                side.chunks(SHAPES_A_BATCH).rev().map(batch).collect();
            batches.reverse();
            batches
        }))
    }

    /// The most rows that are kept at any one time, if a shape has so many `rows`.
    pub fn peak(&self, rows: impl Fn(usize) -> usize) -> usize {
        let rows_of = |shapes: &[usize]| shapes.iter().map(|&shape| rows(shape)).sum::<usize>();
        let mut kept: usize = self.0[1].iter().map(|batch| rows_of(&batch.shapes)).sum();
        let visit = |batch: &ShapeBatch| {
            let most = kept + rows_of(&batch.shapes);
            kept = most - rows_of(&batch.last_read);
            most
        };
        self.0.iter().flatten().map(visit).max().unwrap_or(0)
    }
}
