//! Frontier search outwards from a pattern's goal, in rounds of two units of costs.
//!
//! A move of the pattern's own tiles costs at least a unit and flips the shape's parity. So the
//! shapes of each parity leapfrog the others, pulling from them: threads need no atomics, and a
//! shape stays in the cache for its whole round.

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::marks::{Marks, PLANES};
use super::reordering::SPAN;
use super::shape_graph::{Edge, ShapeGraph, Station};
use crate::generate::{Cancelled, Meter, bitmaps};
use crate::sys::{InstructionSet, Lanes, Vectorised, Words};
use crate::table::costs::MoveCosts;

/// One shape at the end of a round.
pub(super) struct Visit<'a> {
    pub round: usize,
    pub costs: Range<usize>,
    pub shape: usize,
    pub stations: &'a [Marks<'a>],
    /// Whether any of its entries has one of these costs.
    pub has_gained: bool,
}

/// Floods the whole graph. After each of a shape's rounds, `note` gets it with its entry in `notes`.
pub(super) fn flood<T: Send>(
    graph: &ShapeGraph,
    notes: &mut [T],
    note: impl Fn(Visit, &mut T) + Sync,
    meter: Meter,
) -> Result<(), Cancelled> {
    let (pattern, shapes) = (graph.pattern, 0..graph.shapes.list.len());
    let (orders, words) = (pattern.orders(), pattern.orders().div_ceil(64));
    let station_count = shapes.clone().flat_map(|shape| graph.stations(shape)).count();
    let mut memory = Words::zeroed(station_count * PLANES * words);
    let mut unused = memory.as_mut_slice().chunks_mut(PLANES * words);
    // Each side has a place for every shape, but stations only for those of its parity.
    let mut sides: [Vec<Vec<Marks>>; 2] = Default::default();
    for shape in shapes.clone() {
        let stations = graph.stations(shape).zip(&mut unused);
        sides[graph.parity(shape)]
            .push(stations.map(|(_, zeros)| Marks::new(pattern, zeros)).collect());
        sides[1 - graph.parity(shape)].push(Vec::new());
    }
    // A shape sleeps until the flood reaches a neighbour.
    let is_awake: Vec<_> =
        shapes.map(|shape| AtomicBool::new(shape == graph.goal().shape)).collect();
    let MoveCosts { own, unit, .. } = pattern.cost_model.move_costs();
    let (instruction_set, mut round, mut last_gain) = (InstructionSet::best(), 0, 0);
    while round <= last_gain + 2 + own / unit {
        let [side, others] = &mut sides;
        let costs = || round * unit..(round + 2) * unit;
        let visits = side.par_iter_mut().zip(&mut *notes).enumerate();
        let visits = visits.filter(|(shape, (stations, _))| {
            !stations.is_empty() && is_awake[*shape].load(Relaxed)
        });
        let gains = visits.map_init(
            || Scratch::new(orders),
            |scratch, (shape, (stations, notes))| {
                let was_dry = stations.iter().all(|marks| marks.unseen_count == orders);
                let has_gained = stations.iter().any(|marks| marks.unseen_count > 0)
                    && instruction_set.run(FloodPull {
                        graph,
                        others,
                        shape,
                        stations,
                        costs: costs(),
                        scratch,
                    });
                if was_dry && has_gained {
                    for edge in graph.exits(shape) {
                        is_awake[edge.neighbour.shape].store(true, Relaxed);
                    }
                }
                note(Visit { round, costs: costs(), shape, stations, has_gained }, notes);
                has_gained
            },
        );
        if gains.reduce(|| false, |one, other| one | other) {
            last_gain = round;
        }
        let unseen: u64 =
            sides.iter().flatten().flatten().map(|marks| marks.unseen_count as u64).sum();
        let total = station_count as u64 * orders as u64;
        meter(total - unseen, total)?;
        sides.swap(0, 1);
        round += 1;
    }
    Ok(())
}

struct Scratch<'a> {
    /// All zero between uses.
    reached: Vec<u64>,
    frontier: Vec<u64>,
    reordered: Vec<u64>,
    edges: Vec<Edge<'a>>,
    /// Each station, and where its edges are.
    stations: Vec<(Station, Range<usize>)>,
}

impl Scratch<'_> {
    fn new(orders: usize) -> Self {
        let [reached, frontier, reordered] =
            [0, SPAN / 8, SPAN / 8].map(|spare| vec![0; orders.div_ceil(64) + spare]);
        Scratch { reached, frontier, reordered, edges: Vec::new(), stations: Vec::new() }
    }
}

/// Finds the orders of one shape that have `costs`, and says whether there are any.
struct FloodPull<'a, 'graph, 'marks> {
    graph: &'graph ShapeGraph,
    others: &'a [Vec<Marks<'marks>>],
    shape: usize,
    stations: &'a mut [Marks<'marks>],
    costs: Range<usize>,
    scratch: &'a mut Scratch<'graph>,
}

impl Vectorised for FloodPull<'_, '_, '_> {
    type Output = bool;

    /// Uses no lanes, but the compiler makes good use of the instruction set.
    #[inline(always)]
    fn run<V: Lanes>(self) -> bool {
        let FloodPull { graph, others, shape, stations: marks, costs, scratch } = self;
        let Scratch { reached, frontier, reordered, edges, stations } = scratch;
        edges.clear();
        stations.clear();
        for station in graph.stations(shape) {
            let first = edges.len();
            graph.edges(station).for_each(|edge| edges.push(edge));
            stations.push((station, first..edges.len()));
        }
        let mut has_gained = false;
        for cost in costs {
            for (station, its_edges) in &*stations {
                if graph.cost_parity(*station) != cost % 2 || marks[station.place].unseen_count == 0
                {
                    continue;
                }
                let mut is_reached = cost == 0 && *station == graph.goal();
                reached[0] = is_reached.into();
                for edge in &edges[its_edges.clone()] {
                    let Some(earlier) = cost.checked_sub(edge.cost) else { continue };
                    let theirs = edge.neighbour.shape;
                    let theirs = if theirs == shape { &*marks } else { &others[theirs] };
                    let theirs = &theirs[edge.neighbour.place];
                    let Some(source) = theirs.at(earlier) else { continue };
                    is_reached = true;
                    if let Some(inward) = edge.inward {
                        bitmaps::assign(frontier, source);
                        inward.add(frontier, theirs.count_at(earlier), reordered, reached);
                    } else {
                        bitmaps::unite(reached, source);
                    }
                }
                if is_reached {
                    has_gained |= marks[station.place].add(reached, cost);
                    reached.fill(0);
                }
            }
        }
        has_gained
    }
}
