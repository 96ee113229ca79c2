//! Builds a pattern database under a tariff: sweeps its costs, and packs them four bits an entry.

use rayon::prelude::*;

use super::rows::Rows;
use super::shape_graph::ShapeGraph;
use super::sweep::{Keep, Workspace};
use crate::generate::{Cancelled, Meter};
use crate::table::costs::tariff_count;
use crate::table::layout::Layout;

pub(super) fn build(
    graph: &ShapeGraph,
    layout: Layout,
    meter: Meter,
) -> Result<Vec<u8>, Cancelled> {
    // A cache line of each shape's counts at a time.
    const ORDERS: usize = 64;
    let (pattern, mut workspace) = (graph.pattern, Workspace::new(graph, Keep::OneParity));
    let mut sweep = workspace.settle(meter)?;
    let (stride, rebate) = (layout.stride, pattern.rebate());
    let mut payload = vec![0; layout.row_bytes * pattern.orders()];
    let row_of: Vec<_> = (0..pattern.orders()).map(|order| layout.row(order) as u16).collect();
    let mut pack = |rows: &[Rows], shapes: &[usize]| {
        let nibbles = |&shape: &usize| {
            let parity = graph.parity(shape) as u16;
            let bits = |cost| (tariff_count(cost, rebate, parity) >> 1 & 15) as u8;
            let mut column = vec![0; pattern.orders()];
            for (&row, cost) in row_of.iter().zip(rows[shape].lowest()) {
                column[usize::from(row)] = bits(cost) << (shape % 2 * 4);
            }
            column
        };
        let columns: Vec<Vec<u8>> = shapes.par_iter().map(nibbles).collect();
        // Rows that are not cut are one wide band.
        for (band, bytes) in payload.chunks_mut(stride * pattern.orders()).enumerate() {
            let in_band =
                shapes.iter().zip(&columns).filter(|(shape, _)| *shape / 2 / stride == band);
            let in_band: Vec<_> =
                in_band.map(|(shape, column)| (shape / 2 % stride, column)).collect();
            bytes.par_chunks_mut(ORDERS * stride).enumerate().for_each(|(group, rows)| {
                for (place, row) in (group * ORDERS..).zip(rows.chunks_mut(stride)) {
                    in_band.iter().for_each(|&(byte, column)| row[byte] |= column[place]);
                }
            });
        }
        meter(1, 1)
    };
    // A turn for each parity.
    sweep.turn(&mut pack)?;
    sweep.turn(&mut pack)?;
    Ok(payload)
}
