//! Finds the cost of every station and order, however the moves differ in cost.
//!
//! Under a tariff the flood would need a round for each cost. Here whole rows of costs are
//! lowered through their edges until none changes (Bellman and Ford). Every move of a pattern's
//! tiles flips the shape's parity, so a *turn* computes one parity's shapes wholly from the other's.
//! Those are dropped as it goes, and little more than half of all costs are ever kept.

use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::rows::{Cost, Rows, UNREACHED};
use super::schedule::Schedule;
use super::shape_graph::ShapeGraph;
use super::travel::{BlankStep, travel_steps};
use crate::generate::{Cancelled, Meter};
use crate::sys::{InstructionSet, Lanes, Vectorised, Words};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    OneParity,
    #[cfg(feature = "tuning")]
    All,
}

/// What a sweep of one graph needs, before it starts.
pub(super) struct Workspace<'g> {
    graph: &'g ShapeGraph,
    schedule: Schedule,
    keep: Keep,
    memory: Words,
}

pub(super) struct Sweep<'a> {
    graph: &'a ShapeGraph,
    schedule: &'a Schedule,
    keep: Keep,
    /// For each shape, the blank's steps within it.
    travels: Vec<Vec<BlankStep>>,
    /// For each shape.
    pub rows: Vec<Rows<'a>>,
    unused: Vec<&'a mut [u8]>,
    /// Full costs for the shape that a thread is working on.
    scratches: Mutex<Vec<Vec<Cost>>>,
    /// Of the next turn.
    parity: usize,
}

impl<'g> Workspace<'g> {
    pub fn new(graph: &'g ShapeGraph, keep: Keep) -> Workspace<'g> {
        let (schedule, rows) = (Schedule::new(graph), |shape| 1 + graph.stations(shape).count());
        let rows = match keep {
            Keep::OneParity => schedule.peak(rows),
            #[cfg(feature = "tuning")]
            Keep::All => (0..graph.shapes.list.len()).map(rows).sum(),
        };
        let memory = Words::zeroed((rows * graph.pattern.orders()).div_ceil(size_of::<u64>()));
        Workspace { graph, schedule, keep, memory }
    }

    /// Takes turns until the costs are the true ones.
    pub fn settle(&mut self, meter: Meter) -> Result<Sweep<'_>, Cancelled> {
        let Workspace { graph, schedule, keep, memory } = self;
        let shapes = 0..graph.shapes.list.len();
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(memory.as_mut_slice());
        let mut sweep = Sweep {
            graph,
            schedule,
            keep: *keep,
            rows: shapes.clone().map(|_| Rows::default()).collect(),
            travels: shapes.into_par_iter().map(|shape| travel_steps(graph, shape)).collect(),
            unused: bytes.chunks_exact_mut(graph.pattern.orders()).rev().collect(),
            scratches: Mutex::default(),
            parity: 0,
        };
        // Few ways home are longer than this many moves of the pattern's tiles.
        let expected_turns = 6 * graph.pattern.tile_count() as u64;
        // Costs only ever fall, so if their sum stays, so does each of them.
        let mut sums = [u64::MAX; 2];
        for turn in 0.. {
            let parity = sweep.parity;
            let sum = sweep.turn(|_, _| meter(turn.min(expected_turns - 1), expected_turns))?;
            if std::mem::replace(&mut sums[parity], sum) == sum {
                break;
            }
        }
        Ok(sweep)
    }
}

impl<'a> Sweep<'a> {
    /// Computes the shapes of the next parity, and returns the sum of their costs. `visit` gets
    /// each batch of them while its neighbours' rows are still there.
    pub fn turn(
        &mut self,
        mut visit: impl FnMut(&[Rows], &[usize]) -> Result<(), Cancelled>,
    ) -> Result<u64, Cancelled> {
        let (graph, mut sum) = (self.graph, 0);
        for batch in &self.schedule.0[self.parity] {
            let mut reached = Vec::new();
            for &shape in &batch.shapes {
                self.drop_rows(shape);
                let stations = graph.stations(shape).count();
                if shape == graph.goal().shape
                    || graph.exits(shape).any(|edge| self.rows[edge.neighbour.shape].are_kept())
                {
                    let rows = self.unused.split_off(self.unused.len() - 1 - stations);
                    reached.push((shape, Rows(rows)));
                } else {
                    sum += (stations * graph.pattern.orders()) as u64 * UNREACHED as u64;
                }
            }
            let pull = |(shape, rows): &mut (usize, Rows)| self.pull(*shape, rows);
            sum += reached.par_iter_mut().map(pull).sum::<u64>();
            reached.into_iter().for_each(|(shape, rows)| self.rows[shape] = rows);
            visit(&self.rows, &batch.shapes)?;
            if self.keep == Keep::OneParity {
                batch.last_read.iter().for_each(|&shape| self.drop_rows(shape));
            }
        }
        self.parity ^= 1;
        Ok(sum)
    }

    fn drop_rows(&mut self, shape: usize) {
        self.unused.append(&mut self.rows[shape].0);
    }

    fn pull(&self, shape: usize, rows: &mut Rows) -> u64 {
        let scratches = || self.scratches.lock().unwrap_or_else(PoisonError::into_inner);
        let mut scratch = scratches().pop().unwrap_or_default();
        let length = (rows.0.len() + 1) * self.graph.pattern.orders();
        scratch.resize(length.max(scratch.len()), 0);
        let pull = SweepPull { sweep: self, shape, rows, scratch: &mut scratch[..length] };
        let sum = InstructionSet::best().run(pull);
        scratches().push(scratch);
        sum
    }
}

/// Computes one shape's costs from its neighbours', and returns their sum.
struct SweepPull<'a, 'sweep, 'rows> {
    sweep: &'a Sweep<'sweep>,
    shape: usize,
    rows: &'a mut Rows<'rows>,
    /// A row for each station, and two more.
    scratch: &'a mut [Cost],
}

impl Vectorised for SweepPull<'_, '_, '_> {
    type Output = u64;

    /// Uses no lanes, but the compiler makes good use of the instruction set.
    #[inline(always)]
    fn run<V: Lanes>(self) -> u64 {
        let SweepPull { sweep, shape, rows, scratch } = self;
        let (graph, orders) = (sweep.graph, sweep.graph.pattern.orders());
        let (spare, scratch) = scratch.split_at_mut(orders);
        let (moved, costs) = scratch.split_at_mut(orders);
        for (station, own) in graph.stations(shape).zip(costs.chunks_exact_mut(orders)) {
            own.fill(UNREACHED);
            if station == graph.goal() {
                own[0] = 0;
            }
            for edge in graph.own_edges(station) {
                let theirs = &sweep.rows[edge.neighbour.shape];
                if !theirs.are_kept() {
                    continue;
                }
                let (theirs, cost) = (theirs.costs(edge.neighbour.place), edge.cost as Cost);
                if let Some(inward) = edge.inward {
                    spare.iter_mut().zip(theirs).for_each(|(spare, theirs)| *spare = theirs);
                    inward.rearrange(spare, moved);
                    lower(own, moved.iter().copied(), cost);
                } else {
                    lower(own, theirs, cost);
                }
            }
        }
        for &BlankStep { from, to, cost } in &sweep.travels[shape] {
            let both = [from, to].map(|place| place * orders..(place + 1) * orders);
            if let Ok([own, theirs]) = costs.get_disjoint_mut(both) {
                lower(own, theirs.iter().copied(), cost as Cost);
            }
        }
        rows.store(costs, spare)
    }
}

/// Lowers each of `own` to the matching one of `theirs` plus `cost`.
#[inline(always)]
fn lower(own: &mut [Cost], theirs: impl Iterator<Item = Cost>, cost: Cost) {
    for (own, theirs) in own.iter_mut().zip(theirs) {
        *own = theirs.wrapping_add(cost).min(*own);
    }
}
