//! Proves a pattern database without trusting the search that built it.
//!
//! That search only proposes full prices. They are the true ones if the goal has 0 and every other
//! entry the least over its moves of the move's price plus the neighbour's. The stored bits are
//! then read as the highest counts that those prices allow. They are the table's if each is its
//! region's price in units, or the largest step above its lowest neighbour where that is less.

use std::borrow::Cow;

use rayon::prelude::*;

use super::flood::{Visit, flood};
use super::marks::Marks;
use super::shape_graph::{Edge, ShapeGraph, Station};
use crate::generate::{Cancelled, Meter, bitmaps};
use crate::table::pattern::Pattern;

/// One station's prices: the lowest, and bitmaps of bits 1, 2, ... of what each order adds to it.
#[derive(Default)]
struct Prices {
    lowest: Option<u16>,
    planes: Vec<Vec<u64>>,
}

pub(in crate::generate) fn prove(
    pattern: Pattern,
    payload: &[u8],
    meter: Meter,
) -> Result<bool, Cancelled> {
    let graph = ShapeGraph::new(pattern);
    let shapes = graph.shapes.list.len();
    if payload.len() != pattern.row_bytes(shapes) * pattern.orders() {
        return Ok(false);
    }
    let prices = propose(&graph, &|done, total| meter(done, 2 * total))?;
    let shapes_a_byte = 8 / usize::from(pattern.pricing.bits());
    let mut counts = vec![Vec::new(); shapes];
    for (band, counts) in counts.chunks_mut(64 * shapes_a_byte).enumerate() {
        meter((shapes + band * 64 * shapes_a_byte) as u64, 2 * shapes as u64)?;
        let column_is_right = |(index, counts): (usize, &mut [Vec<u8>])| {
            let column = 64 * band + index;
            let rows = payload[column..].iter().step_by(pattern.row_bytes(shapes));
            let mut bytes: Vec<u8> = rows.copied().collect();
            for (shape, counts) in (column * shapes_a_byte..).zip(counts) {
                let Some(ceilings) = proven_ceilings(&graph, &prices, shape) else { return false };
                *counts = read(pattern, &mut bytes, ceilings);
            }
            bytes.iter().all(|&padding| padding == 0)
        };
        if !counts.par_chunks_mut(shapes_a_byte).enumerate().all(column_is_right) {
            return Ok(false);
        }
    }
    Ok((0..shapes).into_par_iter().all(|shape| are_highest(&graph, &prices[shape], &counts, shape)))
}

/// For each shape, the prices of its stations.
fn propose(graph: &ShapeGraph, meter: Meter) -> Result<Vec<Vec<Prices>>, Cancelled> {
    let words = graph.pattern.orders().div_ceil(64);
    let unknown = |shape| graph.stations(shape).map(|_| Prices::default()).collect();
    let mut proposal: Vec<Vec<Prices>> = (0..graph.shapes.list.len()).map(unknown).collect();
    let note = |visit: Visit, stations: &mut Vec<Prices>| {
        for (prices, marks) in stations.iter_mut().zip(visit.stations) {
            visit.prices.clone().for_each(|price| prices.note(marks, price, words));
        }
    };
    flood(graph, &mut proposal, note, meter)?;
    Ok(proposal)
}

impl Prices {
    fn note(&mut self, marks: &Marks, price: usize, words: usize) {
        if marks.count_at(price) > 0 {
            let added = (price as u16 - *self.lowest.get_or_insert(price as u16)) / 2;
            for bit in (0..8).filter(|bit| added >> bit & 1 == 1) {
                self.planes.resize_with(self.planes.len().max(bit + 1), || vec![0; words]);
                marks
                    .at(price)
                    .into_iter()
                    .for_each(|at| bitmaps::unite(&mut self.planes[bit], at));
            }
        }
    }
}

/// A shape's [`ceilings`], if the prices of all its stations agree with their neighbours.
fn proven_ceilings(graph: &ShapeGraph, prices: &[Vec<Prices>], shape: usize) -> Option<Vec<u8>> {
    let spelled = spell_out_all(graph, &prices[shape]);
    let row = |station: Station| match station.shape == shape {
        true => Cow::from(&spelled[station.place]),
        false => Cow::from(spell_out(graph, &prices[station.shape][station.place])),
    };
    let all_agree = graph.stations(shape).all(|station| agrees(graph, station, row));
    all_agree.then(|| ceilings(graph, shape, &spelled))?
}

/// Whether each price of a station is the goal's 0, or the least that its edges offer. `row` gives
/// any station's prices.
pub(super) fn agrees<'a>(
    graph: &ShapeGraph,
    station: Station,
    row: impl Fn(Station) -> Cow<'a, [u16]>,
) -> bool {
    let mut cheapest = vec![u16::MAX; graph.pattern.orders()];
    if station == graph.goal() {
        cheapest[0] = 0;
    }
    for edge in graph.edges(station) {
        let through = |theirs: u16| theirs.saturating_add(edge.price as u16);
        lower(&mut cheapest, &row(edge.neighbour), &edge, through);
    }
    cheapest == *row(station)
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

/// The count of each order's lowest price in a shape, if all leave room for a step up in a byte.
fn ceilings(graph: &ShapeGraph, shape: usize, stations: &[Vec<u16>]) -> Option<Vec<u8>> {
    let (pricing, parity) = (graph.pattern.pricing, graph.parity(shape) as u16);
    let mut lowest = stations[0].clone();
    for station in &stations[1..] {
        lowest.iter_mut().zip(station).for_each(|(lowest, &price)| *lowest = price.min(*lowest));
    }
    let count = |price: u16| {
        let count =
            (price / pricing.rates().unit as u16).checked_sub(parity).map_or(0, |even| even & !1);
        u8::try_from(count + parity).ok().filter(|&count| count <= !pricing.largest_step())
    };
    let counts: Vec<u8> = (0..=*lowest.iter().max()?).map(count).collect::<Option<_>>()?;
    Some(lowest.iter().map(|&price| counts[usize::from(price)]).collect())
}

/// The highest counts up to `ceilings` that have the lowest bits of `bytes`, which it shifts out.
fn read(pattern: Pattern, bytes: &mut [u8], mut ceilings: Vec<u8>) -> Vec<u8> {
    let (bits, mask) = (pattern.pricing.bits(), pattern.pricing.largest_step());
    for (count, byte) in ceilings.iter_mut().zip(bytes) {
        *count = count.wrapping_sub(2 * ((*count >> 1).wrapping_sub(*byte) & mask));
        *byte >>= bits;
    }
    ceilings
}

fn are_highest(graph: &ShapeGraph, prices: &[Prices], counts: &[Vec<u8>], shape: usize) -> bool {
    let Some(mut highest) = ceilings(graph, shape, &spell_out_all(graph, prices)) else {
        return false;
    };
    let step_up = |theirs: u8| theirs.saturating_add(graph.pattern.pricing.largest_step());
    for edge in graph.exits(shape) {
        lower(&mut highest, &counts[edge.neighbour.shape], &edge, step_up);
    }
    highest == counts[shape]
}

fn spell_out_all(graph: &ShapeGraph, stations: &[Prices]) -> Vec<Vec<u16>> {
    stations.iter().map(|prices| spell_out(graph, prices)).collect()
}

fn spell_out(graph: &ShapeGraph, prices: &Prices) -> Vec<u16> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let bit_per_byte = |bits: u8| {
        (((u64::from(bits) * EACH_BYTE) & 0x8040_2010_0804_0201) + 0x7f * EACH_BYTE) >> 7
            & EACH_BYTE
    };
    let orders = graph.pattern.orders();
    let mut eights = vec![0u64; orders.div_ceil(64) * 8];
    for (bit, plane) in prices.planes.iter().enumerate() {
        for (eights, word) in eights.chunks_exact_mut(8).zip(plane) {
            eights
                .iter_mut()
                .zip(word.to_le_bytes())
                .for_each(|(eight, bits)| *eight |= bit_per_byte(bits) << bit);
        }
    }
    eights.iter_mut().for_each(|eight| *eight = eight.to_le());
    let (added, lowest): (&[u8], _) = (bytemuck::cast_slice(&eights), prices.lowest.unwrap_or(0));
    added[..orders].iter().map(|&added| lowest + 2 * u16::from(added)).collect()
}
