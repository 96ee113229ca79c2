//! The blank's cheapest ways within the region of one shape.

use super::shape_graph::ShapeGraph;
use crate::table::pricing::SHARED_UNIT;

/// A step of the blank between two stations of a shape, given by their places.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub from: usize,
    pub to: usize,
    pub price: u16,
}

pub(super) struct Travel {
    /// Taken in this order, they lower each station by its cheapest way to every other.
    pub steps: Vec<Step>,
    /// The prices of those ways.
    ways: Vec<Vec<u16>>,
}

impl Travel {
    pub fn new(graph: &ShapeGraph, shape: usize) -> Travel {
        let mut all = Vec::new();
        for station in graph.stations(shape) {
            for edge in graph.edges(station).filter(|edge| edge.neighbour.shape == shape) {
                let price = edge.price as u16;
                all.push(Step { from: station.place, to: edge.neighbour.place, price });
            }
        }
        let places = graph.stations(shape).count();
        let mut ways = vec![vec![u16::MAX; places]; places];
        (0..places).for_each(|place| ways[place][place] = 0);
        let mut is_useful = |&&Step { from, to, price }: &&Step| {
            let lowered = ways[from].iter().zip(&ways[to]);
            let lowered =
                lowered.map(|(&own, theirs)| own.min(theirs.saturating_add(price))).collect();
            std::mem::replace(&mut ways[from], lowered) != ways[from]
        };
        let mut steps = Vec::new();
        loop {
            let before = steps.len();
            steps.extend(all.iter().filter(&mut is_useful));
            if steps.len() == before {
                return Travel { steps, ways };
            }
            all.reverse();
        }
    }

    /// Whether the stored bits can tell every step into this shape: a move, and then any travel.
    pub fn fits(graph: &ShapeGraph, shape: usize) -> bool {
        let most = usize::from(graph.pattern.pricing.largest_step()) * usize::from(SHARED_UNIT);
        graph.stations(shape).zip(Travel::new(graph, shape).ways).all(|(station, ways)| {
            let dearest = usize::from(ways.into_iter().max().unwrap_or(0));
            graph
                .own_edges(station)
                .all(|edge| graph.price(edge.neighbour, station) + dearest <= most)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Size;
    use crate::table::catalog::HALVES_SPLIT;
    use crate::table::pattern::Pattern;
    use crate::table::pricing::Pricing;
    use crate::table::tariff::{Tariff, text_of};

    fn all_fit(pattern: Pattern) -> bool {
        let graph = ShapeGraph::new(pattern);
        (0..graph.shapes.list.len()).all(|shape| Travel::fits(&graph, shape))
    }

    #[test]
    fn the_large_sets_steps_fit_their_bits_but_not_every_tariffs_do() {
        for pattern in HALVES_SPLIT.patterns(15) {
            assert!(all_fit(pattern), "{pattern:?}");
        }
        let size = Size::FIFTEEN;
        let dear = Tariff::kept(size, 0xff, text_of(size, |_, _| Tariff::HIGHEST_TOLL));
        assert!(!all_fit(Pattern::new(size, 0xff, 15, Pricing::Shared(dear))));
    }
}
