//! Proves a pattern database without trusting the search that built it.
//!
//! That search only proposes full distances. They are the true ones if the goal alone has 0,
//! neighbours differ by exactly 1 and every other entry has a lower neighbour. The stored bits are
//! then compared with them.

use rayon::prelude::*;

use super::Meter;
use super::pattern::{Planes, distances};
use super::shape_graph::ShapeGraph;
use crate::table::pattern::Pattern;

const ALL_PLANES: usize = 7;

pub(super) fn prove(pattern: Pattern, payload: &[u8], meter: Meter) -> bool {
    let graph = ShapeGraph::new(pattern);
    let shapes = graph.shapes.list.len();
    let row_bytes = shapes.div_ceil(8);
    if payload.len() != row_bytes * pattern.orders() {
        return false;
    }
    let planes = distances(&graph, ALL_PLANES, &|done, total| meter(done, 2 * total));
    let column_is_right = |column: usize| {
        let mut expected = vec![0; pattern.orders()];
        for shape in 8 * column..shapes.min(8 * column + 8) {
            let own = spell_out(&graph, &planes, shape);
            if !agrees_with_neighbours(&graph, &planes, shape, &own) {
                return false;
            }
            expected
                .iter_mut()
                .zip(own)
                .for_each(|(byte, own)| *byte |= (own >> 1 & 1) << (shape % 8));
        }
        payload[column..].iter().step_by(row_bytes).eq(&expected)
    };
    (0..row_bytes).step_by(64).all(|first| {
        meter((row_bytes + first) as u64, 2 * row_bytes as u64);
        (first..row_bytes.min(first + 64)).into_par_iter().all(column_is_right)
    })
}

fn agrees_with_neighbours(graph: &ShapeGraph, planes: &Planes, shape: usize, own: &[u8]) -> bool {
    let mut lowest = vec![u8::MAX; own.len()];
    let mut all_adjacent = true;
    for edge in graph.edges(shape) {
        let mut theirs = spell_out(graph, planes, edge.neighbour);
        if let Some(outward) = edge.outward {
            theirs = outward.iter().map(|&order| theirs[order as usize]).collect();
        }
        for ((lowest, &own), theirs) in lowest.iter_mut().zip(own).zip(theirs) {
            all_adjacent &= own.abs_diff(theirs) == 1;
            *lowest = theirs.min(*lowest);
        }
    }
    let goals = usize::from(shape == graph.goal_shape());
    let others_descend = lowest.iter().zip(own).skip(goals).all(|(lowest, own)| lowest < own);
    all_adjacent && others_descend && own[..goals].iter().all(|&distance| distance == 0)
}

/// A shape's distances, a byte each.
fn spell_out(graph: &ShapeGraph, planes: &Planes, shape: usize) -> Vec<u8> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let bit_per_byte = |bits: u8| {
        (((u64::from(bits) * EACH_BYTE) & 0x8040_2010_0804_0201) + 0x7f * EACH_BYTE) >> 7
            & EACH_BYTE
    };
    let orders = graph.pattern.orders();
    let mut eights = vec![graph.parity(shape) as u64 * EACH_BYTE; orders.div_ceil(64) * 8];
    for (bit, plane) in (1..).zip(&planes[shape]) {
        for (eights, word) in eights.chunks_exact_mut(8).zip(plane) {
            eights
                .iter_mut()
                .zip(word.to_le_bytes())
                .for_each(|(eight, bits)| *eight |= bit_per_byte(bits) << bit);
        }
    }
    eights.iter_mut().for_each(|eight| *eight = eight.to_le());
    bytemuck::cast_slice(&eights)[..orders].to_vec()
}
