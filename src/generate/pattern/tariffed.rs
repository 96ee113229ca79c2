//! Builds a pattern database under a tariff: sweeps its costs, and packs them four bits an entry.

use rayon::prelude::*;

use super::rows::Rows;
use super::shape_graph::ShapeGraph;
use super::sweep::{Keep, Workspace};
use crate::generate::{Cancelled, Meter};
use crate::table::costs::tariff_count;

pub(super) fn build(graph: &ShapeGraph, meter: Meter) -> Result<Vec<u8>, Cancelled> {
    // A cache line of each shape's counts at a time.
    const ORDERS: usize = 64;
    let (pattern, mut workspace) = (graph.pattern, Workspace::new(graph, Keep::OneParity));
    let mut sweep = workspace.settle(meter)?;
    let (row_bytes, rebate) = (pattern.row_bytes(graph.shapes.list.len()), pattern.rebate());
    let mut payload = vec![0; row_bytes * pattern.orders()];
    let mut pack = |rows: &[Rows], shapes: &[usize]| {
        let nibbles = |&shape: &usize| {
            let parity = graph.parity(shape) as u16;
            let bits = |cost| (tariff_count(cost, rebate, parity) >> 1 & 15) as u8;
            rows[shape].lowest().into_iter().map(|cost| bits(cost) << (shape % 2 * 4)).collect()
        };
        let columns: Vec<Vec<u8>> = shapes.par_iter().map(nibbles).collect();
        payload.par_chunks_mut(ORDERS * row_bytes).enumerate().for_each(|(band, rows)| {
            for (order, row) in (band * ORDERS..).zip(rows.chunks_mut(row_bytes)) {
                for (shape, column) in shapes.iter().zip(&columns) {
                    row[shape / 2] |= column[order];
                }
            }
        });
        meter(1, 1)
    };
    // A turn for each parity.
    sweep.turn(&mut pack)?;
    sweep.turn(&mut pack)?;
    Ok(payload)
}
