//! Turns the flood's rounds into the stored bits of a pattern's counts.
//!
//! An entry's count is the first round that reaches any of its stations. With two stored bits, a
//! long way through a region can make a step too large, so an entry also gets the round's count if
//! a neighbour has one that is 3 lower. One bit has no travel.

use std::ops::Range;
use std::sync::{PoisonError, RwLock};

use super::flood::{Visit, flood};
use super::marks::Marks;
use super::shape_graph::ShapeGraph;
use crate::generate::{Cancelled, Meter, bitmaps};
use crate::sys::{InstructionSet, Lanes, Vectorised};

/// A few orders. Lists are smaller than bitmaps here.
type Orders = Vec<u16>;

/// For each station of a shape, the orders counted before its last round from which the flood
/// will not yet reach their neighbours in the round that follows. Only those neighbours read it,
/// so the lock is never contended.
type Laggards = RwLock<Vec<Orders>>;

/// One shape's counts so far.
#[derive(Clone)]
struct Counts {
    planes: Vec<Vec<u64>>,
    /// The orders that got a count before the flood reached them.
    lowered: Orders,
}

/// For each shape in turn, a bitmap of orders for each stored bit. One that is empty is all zero.
pub(super) fn planes(graph: &ShapeGraph, meter: Meter) -> Result<Vec<Vec<u64>>, Cancelled> {
    let planes = vec![Vec::new(); graph.pattern.cost_model.bits().into()];
    let mut shapes = vec![Counts { planes, lowered: Orders::new() }; graph.shapes.list.len()];
    let laggards: &Vec<_> = &shapes.iter().map(|_| Laggards::default()).collect();
    let instruction_set = InstructionSet::best();
    let settle = |visit: Visit, counts: &mut Counts| {
        let (shape, beside) = (visit.shape, beside(graph, &visit, laggards));
        let lagging = match visit.has_gained || !beside.is_empty() || !counts.lowered.is_empty() {
            true => instruction_set.run(Settle { graph, visit, counts, beside }),
            false => Vec::new(),
        };
        *laggards[shape].write().unwrap_or_else(PoisonError::into_inner) = lagging;
    };
    flood(graph, &mut shapes, settle, meter)?;
    Ok(shapes.into_iter().flat_map(|counts| counts.planes).collect())
}

fn can_overflow(graph: &ShapeGraph) -> bool {
    graph.pattern.cost_model.bits() == 2
}

/// The orders of the visited shape that are one move from a laggard.
fn beside(graph: &ShapeGraph, visit: &Visit, laggards: &[Laggards]) -> Orders {
    let mut beside = Orders::new();
    if can_overflow(graph) && visit.stations.iter().all(|marks| marks.unseen_count > 0) {
        graph.exits(visit.shape).for_each(|edge| {
            let theirs =
                laggards[edge.neighbour.shape].read().unwrap_or_else(PoisonError::into_inner);
            let renamed =
                |&order: &u16| edge.inward.map_or(order, |inward| inward.ranks[usize::from(order)]);
            theirs
                .get(edge.neighbour.place)
                .inspect(|lagging| beside.extend(lagging.iter().map(renamed)));
        });
    }
    beside
}

/// Gives the round's count to one shape's orders, and returns its laggards.
struct Settle<'a> {
    graph: &'a ShapeGraph,
    visit: Visit<'a>,
    counts: &'a mut Counts,
    beside: Orders,
}

/// The orders seen, less those that have the latest few `costs`.
#[inline(always)]
fn seen_without(marks: &Marks, costs: Range<usize>, seen: &mut [u64]) {
    bitmaps::assign(seen, marks.seen());
    for cost in costs {
        if let Some(frontier) = marks.at(cost) {
            bitmaps::remove(seen, frontier);
        }
    }
}

impl Vectorised for Settle<'_> {
    type Output = Vec<Orders>;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Vec<Orders> {
        let Settle { graph, visit, counts: Counts { planes, lowered }, mut beside } = self;
        let words = graph.pattern.orders().div_ceil(64);
        let [mut fresh, mut counted, mut seen] = [(); 3].map(|()| vec![0; words]);
        for marks in visit.stations {
            bitmaps::unite(&mut fresh, marks.seen());
            seen_without(marks, visit.costs.clone(), &mut seen);
            bitmaps::unite(&mut counted, seen.iter().copied());
        }
        let mut laggards = Vec::new();
        if can_overflow(graph) {
            lowered.iter().for_each(|&order| _ = bitmaps::insert(&mut counted, order.into()));
            let (move_costs, end) = (graph.pattern.cost_model.move_costs(), visit.costs.end);
            for marks in visit.stations {
                seen_without(marks, end - (move_costs.own - move_costs.unit)..end, &mut seen);
                laggards.push(bitmaps::difference(&counted, &seen));
            }
            lowered.append(&mut beside);
            lowered.retain(|&order| bitmaps::insert(&mut fresh, order.into()));
            lowered.shrink_to_fit();
        }
        bitmaps::remove(&mut fresh, counted);
        for (bit, plane) in (1..).zip(planes) {
            if visit.round >> bit & 1 == 1 {
                plane.resize(words, 0);
                bitmaps::unite(plane, fresh.iter().copied());
            }
        }
        laggards
    }
}
