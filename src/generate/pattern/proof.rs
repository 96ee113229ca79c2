//! Proves a pattern database without trusting the search that built it.
//!
//! A sweep only proposes full costs. They are the true ones if the goal has 0 and every other
//! entry the least over its moves of the move's cost plus the neighbour's. The stored bits are
//! then read as the highest counts that those costs allow. They are the table's if each is the
//! count of its region's cost, or the largest step above its lowest neighbour where that is less.
//!
//! The sweep keeps one parity at a time. So each turn's shapes are checked against the turn before,
//! and a shape must have the same hash whenever it is seen.

use std::sync::OnceLock;

use rayon::prelude::*;
use twox_hash::XxHash3_64;

use super::rows::Rows;
use super::shape_graph::{Edge, ShapeGraph, Station};
use super::sweep::{Keep, Workspace};
use crate::generate::{Cancelled, Meter};
use crate::table::costs::{CostModel, tariff_count};
use crate::table::layout::Layout;
use crate::table::pattern::Pattern;

pub(in crate::generate) fn prove(
    pattern: Pattern,
    lay_out: super::LayOut,
    payload: &[u8],
    meter: Meter,
) -> Result<bool, Cancelled> {
    let graph = &ShapeGraph::new(pattern);
    let shapes = graph.shapes.list.len();
    let (layout, used_bits) =
        (lay_out(pattern, shapes), shapes * usize::from(pattern.cost_model.bits()));
    let is_padded = |order| {
        let mut rest =
            (used_bits / 8..layout.row_bytes).map(|byte| payload[layout.offset(order, byte)]);
        rest.next().is_none_or(|byte| byte >> (used_bits % 8) == 0) && rest.all(|byte| byte == 0)
    };
    if payload.len() != layout.row_bytes * pattern.orders() || !(0..pattern.orders()).all(is_padded)
    {
        return Ok(false);
    }
    let mut workspace = Workspace::new(graph, Keep::OneParity);
    let mut sweep = workspace.settle(&|done, total| meter(3 * done, 4 * total))?;
    let hashes: Vec<OnceLock<u64>> = vec![OnceLock::new(); shapes];
    let mut proven = 0;
    let mut check = |rows: &[Rows], batch: &[usize]| {
        let exits = batch.iter().flat_map(|&shape| graph.exits(shape));
        let mut near: Vec<usize> = exits.map(|edge| edge.neighbour.shape).collect();
        near.extend(batch);
        near.sort_unstable();
        near.dedup();
        let is_as_before = |&shape: &usize| {
            let hash = |seed, row: &&mut [u8]| XxHash3_64::oneshot_with_seed(seed, row);
            let hash = rows[shape].0.iter().fold(0, hash);
            rows[shape].are_kept() && *hashes[shape].get_or_init(|| hash) == hash
        };
        if near.par_iter().all(is_as_before)
            && batch.par_iter().all(|&shape| costs_agree(graph, rows, shape))
            && counts_are_highest(graph, rows, payload, batch, &near)
        {
            proven += batch.len();
        }
        meter((3 * shapes + proven) as u64, 4 * shapes as u64)
    };
    sweep.turn(&mut check)?;
    sweep.turn(&mut check)?;
    Ok(proven == shapes)
}

/// Whether each cost of a shape is the goal's 0, or the least that its edges offer.
fn costs_agree(graph: &ShapeGraph, rows: &[Rows], shape: usize) -> bool {
    let costs = |station: Station| -> Vec<u16> {
        rows[station.shape].costs(station.place).map(|cost| cost as u16).collect()
    };
    graph.stations(shape).all(|station| {
        let mut cheapest = vec![u16::MAX; graph.pattern.orders()];
        if station == graph.goal() {
            cheapest[0] = 0;
        }
        for edge in graph.edges(station) {
            let cost = edge.cost as u16;
            lower(&mut cheapest, &costs(edge.neighbour), &edge, |theirs| theirs + cost);
        }
        cheapest == costs(station)
    })
}

/// Lowers each order's value to what `edge` offers, where that is less.
fn lower<T: Copy + Ord>(values: &mut [T], theirs: &[T], edge: &Edge, through: impl Fn(T) -> T) {
    match edge.outward {
        None => {
            for (value, &theirs) in values.iter_mut().zip(theirs) {
                *value = through(theirs).min(*value);
            }
        }
        Some(outward) => {
            for (value, &order) in values.iter_mut().zip(&outward.ranks) {
                *value = through(theirs[usize::from(order)]).min(*value);
            }
        }
    }
}

/// Checks the stored bits of a `batch`. `near` lists its shapes and their neighbours, in order.
fn counts_are_highest(
    graph: &ShapeGraph,
    rows: &[Rows],
    payload: &[u8],
    batch: &[usize],
    near: &[usize],
) -> bool {
    // Shapes that are numbered together share the payload's cache lines.
    const SHAPES: usize = 32;
    let read = |shapes: &[usize]| {
        let ceilings = shapes.iter().map(|&shape| ceilings(graph, &rows[shape], shape));
        Some(read_counts(graph.pattern, payload, shapes, ceilings.collect::<Option<_>>()?))
    };
    let Some(counts) = near.par_chunks(SHAPES).map(read).collect::<Option<Vec<_>>>() else {
        return false;
    };
    let counts_of = |shape| {
        let place = near.partition_point(|&other| other < shape);
        &counts[place / SHAPES][place % SHAPES]
    };
    let largest_step = graph.pattern.cost_model.largest_step();
    batch.par_iter().all(|&shape| {
        ceilings(graph, &rows[shape], shape).is_some_and(|mut highest| {
            for edge in graph.exits(shape) {
                let step_up = |theirs: u8| theirs.saturating_add(largest_step);
                lower(&mut highest, counts_of(edge.neighbour.shape), &edge, step_up);
            }
            highest == *counts_of(shape)
        })
    })
}

/// The count of each order's lowest cost in a shape, if all leave room for a step up in a byte.
fn ceilings(graph: &ShapeGraph, rows: &Rows, shape: usize) -> Option<Vec<u8>> {
    let (cost_model, parity) = (graph.pattern.cost_model, graph.parity(shape) as u16);
    let (lowest, rebate) = (rows.lowest(), graph.pattern.rebate());
    let count = |cost: u16| {
        let count = match cost_model {
            CostModel::Tariff(_) => tariff_count(cost, rebate, parity),
            _ => {
                ((cost / cost_model.move_costs().unit as u16).saturating_sub(parity) & !1) + parity
            }
        };
        u8::try_from(count).ok().filter(|&count| count <= !cost_model.largest_step())
    };
    let counts: Vec<u8> = (0..=*lowest.iter().max()?).map(count).collect::<Option<_>>()?;
    Some(lowest.iter().map(|&cost| counts[usize::from(cost)]).collect())
}

/// For each of some `shapes`, the highest counts up to its `ceilings` that have the stored bits.
fn read_counts(
    pattern: Pattern,
    payload: &[u8],
    shapes: &[usize],
    mut ceilings: Vec<Vec<u8>>,
) -> Vec<Vec<u8>> {
    // Few enough rows to stay in the cache while each shape reads them.
    const ORDERS: usize = 128;
    let (bits, mask) = (usize::from(pattern.cost_model.bits()), pattern.cost_model.largest_step());
    let layout = Layout::of(pattern, payload);
    for first in (0..pattern.orders()).step_by(ORDERS) {
        let starts: [_; ORDERS] = std::array::from_fn(|at| layout.offset(first + at, 0));
        for (shape, counts) in shapes.iter().zip(&mut ceilings) {
            let column = &payload[layout.offset(0, shape * bits / 8)..];
            for (count, start) in counts[first..].iter_mut().zip(starts) {
                let too_high =
                    (*count >> 1).wrapping_sub(column[start] >> (shape * bits % 8)) & mask;
                *count = count.wrapping_sub(2 * too_high);
            }
        }
    }
    ceilings
}
