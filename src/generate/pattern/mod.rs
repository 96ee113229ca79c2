//! Builds a pattern database: finds its counts shape by shape, and packs them order by order.

mod counts;
mod flood;
pub(super) mod marks;
pub(super) mod proof;
mod reordering;
pub(super) mod shape_graph;
pub(super) mod sweep;
pub(super) mod tariffed;
mod travel;
#[cfg(feature = "tuning")]
pub(crate) mod tuning;

use rayon::prelude::*;

use self::shape_graph::ShapeGraph;
use super::{Cancelled, Meter, bitmaps};
use crate::table::pattern::Pattern;

pub(super) fn build(pattern: Pattern, meter: Meter) -> Result<Vec<u8>, Cancelled> {
    let graph = ShapeGraph::new(pattern);
    Ok(pack(pattern, pattern.row_bytes(graph.shapes.list.len()), &counts::planes(&graph, meter)?))
}

/// Turns a bitmap for each bit of a row into a row for each order.
fn pack(pattern: Pattern, row_bytes: usize, planes: &[Vec<u64>]) -> Vec<u8> {
    // A cache line of each bitmap at a time.
    const ORDERS: usize = 512;
    let mut payload = vec![0; row_bytes * pattern.orders()];
    payload.par_chunks_mut(ORDERS * row_bytes).enumerate().for_each(|(band, rows)| {
        for (group, planes) in planes.chunks(64).enumerate() {
            for (index, rows) in rows.chunks_mut(64 * row_bytes).enumerate() {
                let word = |plane: usize| planes.get(plane)?.get(band * ORDERS / 64 + index);
                let mut square = std::array::from_fn(|plane| word(plane).copied().unwrap_or(0));
                bitmaps::transpose(&mut square);
                for (row, bits) in rows.chunks_mut(row_bytes).zip(square) {
                    row[8 * group..]
                        .iter_mut()
                        .zip(bits.to_le_bytes())
                        .for_each(|(to, byte)| *to = byte);
                }
            }
        }
    });
    payload
}
