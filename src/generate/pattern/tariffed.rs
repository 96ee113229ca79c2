//! Builds and proves a pattern database under a tariff.
//!
//! For the proof the sweep only proposes prices. They are the true ones if the goal has 0 and every
//! other the least over its moves of the move's price plus the neighbour's.

use std::borrow::Cow;

use rayon::prelude::*;

use super::proof::agrees;
use super::shape_graph::ShapeGraph;
use super::sweep::{Price, Prices, sweep};
use super::travel::Travel;
use crate::generate::{Cancelled, Meter};
use crate::table::pattern::Pattern;
use crate::table::pricing::shared_count;

pub(in crate::generate) fn build(pattern: Pattern, meter: Meter) -> Result<Vec<u8>, Cancelled> {
    // Enough to read whole pages of prices, and few enough to keep their rows in the cache.
    const ORDERS: usize = 2048;
    const BYTES: usize = 64;
    let graph = ShapeGraph::new(pattern);
    let (prices, shapes) = (sweep(&graph, meter)?, graph.shapes.list.len());
    let (row_bytes, rebate) = (pattern.row_bytes(shapes), pattern.rebate());
    let mut payload = vec![0; row_bytes * pattern.orders()];
    payload.par_chunks_mut(ORDERS * row_bytes).enumerate().for_each(|(band, rows)| {
        let orders = band * ORDERS..band * ORDERS + rows.len() / row_bytes;
        for first in (0..row_bytes).step_by(BYTES) {
            let mut columns = vec![0; BYTES * orders.len()];
            for shape in 2 * first..shapes.min(2 * (first + BYTES)) {
                let column = &mut columns[(shape / 2 - first) * orders.len()..];
                let counts = counts(&graph, &prices, rebate, shape, orders.clone());
                for (byte, count) in column.iter_mut().zip(counts) {
                    *byte |= ((count >> 1 & 15) << (shape % 2 * 4)) as u8;
                }
            }
            for (order, row) in rows.chunks_mut(row_bytes).enumerate() {
                let column = columns[order..].iter().step_by(orders.len());
                row[first..].iter_mut().zip(column).for_each(|(to, &byte)| *to = byte);
            }
        }
    });
    Ok(payload)
}

/// The count of the lowest price in a shape, for each of some orders.
fn counts(
    graph: &ShapeGraph,
    prices: &Prices,
    rebate: u16,
    shape: usize,
    orders: std::ops::Range<usize>,
) -> Vec<Price> {
    let (mut least, parity) = (vec![Price::MAX; orders.len()], graph.parity(shape) as u16);
    for row in prices.of_shape(shape).chunks(graph.pattern.orders()) {
        least
            .iter_mut()
            .zip(&row[orders.clone()])
            .for_each(|(least, &own)| *least = own.min(*least));
    }
    for price in &mut least {
        *price = shared_count(*price as u16, rebate, parity) as Price;
    }
    least
}

pub(in crate::generate) fn prove(
    pattern: Pattern,
    payload: &[u8],
    meter: Meter,
) -> Result<bool, Cancelled> {
    let graph = ShapeGraph::new(pattern);
    let (shapes, orders) = (graph.shapes.list.len(), pattern.orders());
    let (row_bytes, rebate) = (pattern.row_bytes(shapes), pattern.rebate());
    if payload.len() != row_bytes * orders {
        return Ok(false);
    }
    let prices = sweep(&graph, &|done, total| meter(done, 2 * total))?;
    let row = |station| Cow::Borrowed(bytemuck::cast_slice(prices.row(station)));
    let column_is_right = |column: usize| {
        let mut bytes: Vec<u8> = payload[column..].iter().step_by(row_bytes).copied().collect();
        for shape in 2 * column..shapes.min(2 * column + 2) {
            if !graph.stations(shape).all(|station| agrees(&graph, station, row))
                || !Travel::fits(&graph, shape)
            {
                return false;
            }
            let mut wrong = 0;
            for (byte, count) in
                bytes.iter_mut().zip(counts(&graph, &prices, rebate, shape, 0..orders))
            {
                wrong |= (count >> 1 ^ Price::from(*byte)) & 15 | count >> 8;
                *byte >>= 4;
            }
            if wrong != 0 {
                return false;
            }
        }
        bytes.iter().all(|&padding| padding == 0)
    };
    let is_right = (0..row_bytes)
        .step_by(64)
        .all(|first| (first..row_bytes.min(first + 64)).into_par_iter().all(column_is_right));
    meter(1, 1)?;
    Ok(is_right)
}
