//! Finds a good tariff, by raising the mean of the two prices over random placements of the tiles.
//!
//! A toll should rise if the cheapest ways home of the pattern that pays it use its slide more
//! often than those of the pattern that keeps the rest. Each round builds both tables, follows
//! some of those ways, and moves every toll a step, scaled as the Adam method does.

use rayon::prelude::*;

use super::shape_graph::{ShapeGraph, Station};
use super::sweep::{Price, Prices, sweep};
use crate::puzzle::Size;
use crate::table::catalog::{HALVES_SPLIT, LAST_CELL};
use crate::table::pattern::Pattern;
use crate::table::tariff::{Tariff, WHOLE, text_of};

const WAYS_A_TABLE: u64 = 400_000;
/// The first toll for a small tile's slide, and for a big one's.
const FIRST_TOLLS: [f64; 2] = [13.0, 5.0];
const FIRST_STEP: f64 = 4.0;
/// A difference in uses that is mostly chance.
const NOISE: f64 = 20.0;
const MOST_PLACES: usize = 1 << 10;
const KINDS: usize = 16 * 4 * 2 * MOST_PLACES;

#[derive(Clone, Copy, Default)]
struct Toll {
    value: f64,
    trend: f64,
    variance: f64,
}

/// Tunes the large set's tariff from nothing, and returns its text. `report` hears each round's
/// mean bound in moves.
pub fn tune(rounds: u32, report: impl Fn(f64)) -> String {
    let first = |kind| Toll { value: FIRST_TOLLS[kind / MOST_PLACES % 2], ..Toll::default() };
    let mut tolls: Vec<Toll> = (0..KINDS).map(first).collect();
    let text = |tolls: &[Toll]| {
        text_of(Size::FIFTEEN, |line, place| tolls[line * MOST_PLACES + place].value.round() as u8)
    };
    for round in 0..rounds {
        let (mean, slopes) =
            measure(Tariff::kept(Size::FIFTEEN, HALVES_SPLIT.big, text(&tolls)), round);
        report(mean);
        let step = FIRST_STEP * (1.0 - 0.9 * f64::from(round) / f64::from(rounds));
        for (toll, slope) in tolls.iter_mut().zip(slopes) {
            toll.trend = 0.5 * toll.trend + 0.5 * slope;
            toll.variance = 0.9 * toll.variance + 0.1 * slope * slope;
            let spread = (toll.variance / (1.0 - 0.9f64.powi(round as i32 + 1))).sqrt();
            let moved = toll.value + step * toll.trend / (spread + NOISE);
            toll.value = moved.clamp(1.0, Tariff::HIGHEST_TOLL.into());
        }
    }
    text(&tolls)
}

/// The mean bound for the standard goal, and what each toll adds to it.
fn measure(tariff: &'static Tariff, round: u32) -> (f64, Vec<f64>) {
    let patterns = HALVES_SPLIT.under(tariff).patterns(LAST_CELL);
    let [(big, big_uses), (small, small_uses)] =
        patterns.map(|pattern| follow_ways(pattern, round));
    let slopes = big_uses.into_iter().zip(small_uses).map(|(big, small)| f64::from(big + small));
    ((big + small) as f64 / WAYS_A_TABLE as f64 / f64::from(WHOLE), slopes.collect())
}

/// The total price of some cheapest ways home, and for each kind of slide how often they pay its
/// toll, less how often they pay the rest.
fn follow_ways(pattern: Pattern, round: u32) -> (u64, Vec<i32>) {
    const BUNDLES: u64 = 16;
    let graph = ShapeGraph::new(pattern);
    let prices = sweep(&graph, &|_, _| Ok(())).unwrap_or_else(|_| unreachable!());
    let stations: Vec<Station> =
        (0..graph.shapes.list.len()).flat_map(|shape| graph.stations(shape)).collect();
    let bundle = |bundle: u64| {
        let mut random = oorandom::Rand32::new(u64::from(round) * BUNDLES + bundle);
        let (mut total, mut uses) = (0, vec![0; KINDS]);
        for _ in 0..WAYS_A_TABLE / BUNDLES {
            let [station, order] = [stations.len(), pattern.orders()]
                .map(|count| random.rand_range(0..count as u32) as usize);
            total += follow(&graph, &prices, stations[station].shape, order, &mut uses) as u64;
        }
        (total, uses)
    };
    let add = |(total, mut uses): (u64, Vec<i32>), (more, more_uses): (u64, Vec<i32>)| {
        uses.iter_mut().zip(more_uses).for_each(|(uses, more)| *uses += more);
        (total + more, uses)
    };
    (0..BUNDLES).into_par_iter().map(bundle).reduce(|| (0, vec![0; KINDS]), add)
}

/// Follows the way that gives an entry its price, and returns that price.
fn follow(
    graph: &ShapeGraph,
    prices: &Prices,
    shape: usize,
    order: usize,
    uses: &mut [i32],
) -> Price {
    let price = |&(station, order): &(Station, usize)| prices.row(station)[order];
    let start = graph.stations(shape).map(|station| (station, order)).min_by_key(price);
    let mut next = start;
    while let Some(here @ (station, order)) = next.filter(|here| price(here) > 0) {
        next = graph.edges(station).find_map(|edge| {
            let end =
                (edge.neighbour, edge.outward.map_or(order, |outward| outward.ranks[order].into()));
            (price(&end) + edge.price as Price == price(&here)).then_some(end)
        });
        if let Some((neighbour, _)) = next {
            let (line, place) = graph.slide(station, neighbour).kind(Size::FIFTEEN);
            uses[line * MOST_PLACES + place] +=
                if neighbour.shape == station.shape { 1 } else { -1 };
        }
    }
    start.as_ref().map_or(0, price)
}
