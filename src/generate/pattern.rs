//! Frontier breadth-first search for a pattern database, on one bitmap of orders for each shape.
//!
//! Each shape pulls from its neighbours, which all have the other parity, so threads need no atomics.

use rayon::prelude::*;

use super::shape_graph::ShapeGraph;
use super::{Meter, bitmaps};
use crate::table::pattern::Pattern;

/// One shape's bitmaps during the search.
#[derive(Default)]
struct Sets {
    seen: Vec<u64>,
    unseen_count: u64,
    planes: Vec<Vec<u64>>,
}

/// For each shape, bitmaps of bits 1, 2, ... of the distances. A plane that is missing is all zero.
pub(super) type Planes = Vec<Vec<Vec<u64>>>;

pub(super) fn build(pattern: Pattern, meter: Meter) -> Vec<u8> {
    pack(pattern, &distances(&ShapeGraph::new(pattern), 1, meter))
}

pub(super) fn distances(graph: &ShapeGraph, planes: usize, meter: Meter) -> Planes {
    let (orders, shapes) = (graph.pattern.orders(), graph.shapes.list.len());
    let words = orders.div_ceil(64);
    let untouched =
        |_| Sets { seen: vec![0; words], unseen_count: orders as u64, planes: Vec::new() };
    let mut sets: Vec<Sets> = (0..shapes).map(untouched).collect();
    let mut frontiers: Vec<Option<(Vec<u64>, u64)>> = vec![None; shapes];
    let (mut reached, total) = (0, (orders * shapes) as u64);
    for depth in 0.. {
        let advance = |(shape, sets): (usize, &mut Sets)| {
            if sets.unseen_count == 0 || graph.parity(shape) != depth % 2 {
                return None;
            }
            let mut fresh = match depth {
                0 if shape == graph.goal_shape() => {
                    (0..words).map(|at| u64::from(at == 0)).collect()
                }
                _ => pull(graph, shape, sets, &frontiers)?,
            };
            let count = bitmaps::keep_unseen(&mut fresh, &mut sets.seen);
            sets.unseen_count -= count;
            for plane in (0..planes).filter(|plane| count > 0 && depth >> (plane + 1) & 1 == 1) {
                sets.planes.resize_with(sets.planes.len().max(plane + 1), || vec![0; words]);
                bitmaps::unite(&mut sets.planes[plane], &fresh);
            }
            (count > 0).then_some((fresh, count))
        };
        frontiers = sets.par_iter_mut().enumerate().map(advance).collect();
        match frontiers.iter().flatten().map(|(_, count)| count).sum::<u64>() {
            0 => break,
            count => reached += count,
        }
        meter(reached, total);
    }
    sets.into_iter().map(|sets| sets.planes).collect()
}

/// The orders of `shape` that are one move from the frontier, if any can be.
fn pull(
    graph: &ShapeGraph,
    shape: usize,
    sets: &Sets,
    frontiers: &[Option<(Vec<u64>, u64)>],
) -> Option<Vec<u64>> {
    let mut sources: Vec<_> = graph
        .edges(shape)
        .filter_map(|edge| Some((frontiers[edge.neighbour].as_ref()?, edge)))
        .collect();
    // Moves that keep the order are nearly free, and leave fewer orders for the others to ask about.
    sources.sort_by_key(|(_, edge)| edge.inward.is_some());
    let mut fresh = (!sources.is_empty()).then(|| sets.seen.clone())?;
    for ((frontier, count), edge) in sources {
        let Some((inward, outward)) = edge.inward.zip(edge.outward) else {
            bitmaps::unite(&mut fresh, frontier);
            continue;
        };
        if *count < sets.unseen_count / 2 {
            bitmaps::for_each_member(frontier, |order| {
                bitmaps::insert(&mut fresh, inward[order] as usize)
            });
            continue;
        }
        // Late in the search it is less work to ask for each order that is still missing.
        for (word, theirs) in fresh.iter_mut().zip(outward.chunks(64)) {
            let mut found = 0;
            bitmaps::for_each_member(&[!*word & u64::MAX >> (64 - theirs.len())], |bit| {
                let order = theirs[bit] as usize;
                found |= (frontier[order / 64] >> (order % 64) & 1) << bit;
            });
            *word |= found;
        }
    }
    Some(fresh)
}

/// Turns the first plane from a bitmap for each shape into a row for each order.
fn pack(pattern: Pattern, planes: &Planes) -> Vec<u8> {
    // A cache line of each bitmap at a time.
    const ORDERS: usize = 512;
    let row_bytes = planes.len().div_ceil(8);
    let mut payload = vec![0; row_bytes * pattern.orders()];
    payload.par_chunks_mut(ORDERS * row_bytes).enumerate().for_each(|(band, rows)| {
        for (group, shapes) in planes.chunks(64).enumerate() {
            for (index, rows) in rows.chunks_mut(64 * row_bytes).enumerate() {
                let word =
                    |shape: usize| Some(shapes.get(shape)?.first()?[band * ORDERS / 64 + index]);
                let mut square = std::array::from_fn(|shape| word(shape).unwrap_or(0));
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
