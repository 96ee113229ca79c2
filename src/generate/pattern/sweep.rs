//! Finds the price of every station and order when moves differ in price, as under a tariff.
//!
//! The flood would need a round for each price. Here whole rows of prices are lowered through
//! their edges until none changes (Bellman and Ford). As in the flood, the shapes of each parity
//! pull from the others in turn.

use rayon::prelude::*;

use super::shape_graph::{ShapeGraph, Station};
use super::travel::{Step, Travel};
use crate::generate::{Cancelled, Meter};
use crate::sys::{InstructionSet, Lanes, Vectorised, Words};

/// Signed, because every x86-64 can take the least of those in vectors.
pub(in crate::generate) type Price = i16;
/// Leaves room to add to it.
const UNREACHED: Price = Price::MAX / 2;

/// A row of prices for each station, with one for each order.
pub(super) struct Prices {
    words: Words,
    orders: usize,
    /// For each shape and one more, the row of its first station.
    first_rows: Vec<usize>,
}

impl Prices {
    /// The rows of a shape's stations, one after the other.
    pub fn of_shape(&self, shape: usize) -> &[Price] {
        let [start, end] = [shape, shape + 1].map(|shape| self.first_rows[shape] * self.orders);
        &bytemuck::cast_slice(self.words.as_slice())[start..end]
    }

    pub fn row(&self, station: Station) -> &[Price] {
        &self.of_shape(station.shape)[station.place * self.orders..][..self.orders]
    }
}

/// One shape's rows.
#[derive(Default)]
struct Rows<'a> {
    prices: &'a mut [Price],
    is_reached: bool,
    /// The stations that its last turn lowered, a bit each.
    lowered: u32,
}

pub(super) fn sweep(graph: &ShapeGraph, meter: Meter) -> Result<Prices, Cancelled> {
    let (shapes, orders) = (0..graph.shapes.list.len(), graph.pattern.orders());
    let mut first_rows = vec![0];
    for shape in shapes.clone() {
        first_rows.push(first_rows[shape] + graph.stations(shape).count());
    }
    let bytes = first_rows[shapes.end] * orders * size_of::<Price>();
    let mut words = Words::zeroed(bytes.div_ceil(size_of::<u64>()));
    let mut unused: &mut [Price] = bytemuck::cast_slice_mut(words.as_mut_slice());
    // Each side has a place for every shape, but rows only for those of its parity.
    let mut sides: [Vec<Rows>; 2] = Default::default();
    for shape in shapes.clone() {
        let prices;
        (prices, unused) = unused.split_at_mut(graph.stations(shape).count() * orders);
        sides[graph.parity(shape)].push(Rows { prices, ..Rows::default() });
        sides[1 - graph.parity(shape)].push(Rows::default());
    }
    let travels: Vec<_> =
        shapes.into_par_iter().map(|shape| Travel::new(graph, shape).steps).collect();
    let instruction_set = InstructionSet::best();
    // No way home is much longer than this many moves of the pattern's tiles.
    let expected_turns = 6 * graph.pattern.tile_count() as u64;
    for turn in 0.. {
        meter(turn.min(expected_turns - 1), expected_turns)?;
        let [side, others] = &mut sides;
        let visits = side.par_iter_mut().enumerate().filter(|(_, rows)| !rows.prices.is_empty());
        visits.for_each_init(
            || vec![0; orders],
            |scratch, (shape, rows)| {
                let travel = &travels[shape];
                instruction_set.run(Pull { graph, others, shape, rows, travel, scratch });
            },
        );
        if side.iter().all(|rows| rows.lowered == 0) {
            break;
        }
        sides.swap(0, 1);
    }
    meter(expected_turns, expected_turns)?;
    Ok(Prices { words, orders, first_rows })
}

#[inline(always)]
fn take(Step { from, to, price }: Step, rows: &mut [Price], length: usize) -> bool {
    let both = [from * length..(from + 1) * length, to * length..(to + 1) * length];
    rows.get_disjoint_mut(both).is_ok_and(|[own, theirs]| lower(own, theirs, price as Price))
}

/// Lowers each of `own` to the matching one of `theirs` plus `price`, and says whether any fell.
#[inline(always)]
fn lower(own: &mut [Price], theirs: &[Price], price: Price) -> bool {
    let mut changes = 0;
    for (own, &theirs) in own.iter_mut().zip(theirs) {
        let least = theirs.wrapping_add(price).min(*own);
        changes |= least ^ *own;
        *own = least;
    }
    changes != 0
}

/// One shape's turn.
struct Pull<'a, 'rows> {
    graph: &'a ShapeGraph,
    others: &'a [Rows<'rows>],
    shape: usize,
    rows: &'a mut Rows<'rows>,
    travel: &'a [Step],
    scratch: &'a mut [Price],
}

impl Vectorised for Pull<'_, '_> {
    type Output = ();

    /// Uses no lanes, but the compiler makes good use of the instruction set.
    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Pull { graph, others, shape, rows, travel, scratch } = self;
        let (orders, goal) = (scratch.len(), graph.goal());
        rows.lowered = 0;
        if shape == goal.shape && !rows.is_reached {
            rows.reach();
            rows.prices[goal.place * orders] = 0;
            rows.lowered = 1 << goal.place;
        }
        for station in graph.stations(shape) {
            for edge in graph.own_edges(station) {
                let theirs = &others[edge.neighbour.shape];
                if theirs.lowered >> edge.neighbour.place & 1 == 0 {
                    continue;
                }
                let mut theirs = &theirs.prices[edge.neighbour.place * orders..][..orders];
                if let Some(inward) = edge.inward {
                    inward.rearrange(theirs, scratch);
                    theirs = scratch;
                }
                rows.reach();
                let own = &mut rows.prices[station.place * orders..][..orders];
                let price = edge.price as Price;
                rows.lowered |= u32::from(lower(own, theirs, price)) << station.place;
            }
        }
        for &step in travel {
            if rows.lowered >> step.to & 1 == 1 {
                rows.lowered |= u32::from(take(step, rows.prices, orders)) << step.from;
            }
        }
    }
}

impl Rows<'_> {
    #[inline(always)]
    fn reach(&mut self) {
        if !self.is_reached {
            self.prices.fill(UNREACHED);
            self.is_reached = true;
        }
    }
}
