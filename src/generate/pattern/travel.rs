//! The blank's cheapest ways within the region of one shape.

use super::shape_graph::ShapeGraph;

/// A step of the blank between two stations of a shape, given by their places.
#[derive(Clone, Copy)]
pub(super) struct BlankStep {
    pub from: usize,
    pub to: usize,
    pub cost: u16,
}

/// Taken in this order, these steps lower each station by its cheapest way to every other.
pub(super) fn travel_steps(graph: &ShapeGraph, shape: usize) -> Vec<BlankStep> {
    plan(graph, shape).0
}

/// The steps, and the costs of the cheapest ways between all stations.
fn plan(graph: &ShapeGraph, shape: usize) -> (Vec<BlankStep>, Vec<Vec<u16>>) {
    let mut all = Vec::new();
    for station in graph.stations(shape) {
        for edge in graph.edges(station).filter(|edge| edge.neighbour.shape == shape) {
            let cost = edge.cost as u16;
            all.push(BlankStep { from: station.place, to: edge.neighbour.place, cost });
        }
    }
    let places = graph.stations(shape).count();
    let mut ways = vec![vec![u16::MAX; places]; places];
    (0..places).for_each(|place| ways[place][place] = 0);
    let mut is_useful = |&&BlankStep { from, to, cost }: &&BlankStep| {
        let lowered = ways[from].iter().zip(&ways[to]);
        let lowered = lowered.map(|(&own, theirs)| own.min(theirs.saturating_add(cost))).collect();
        std::mem::replace(&mut ways[from], lowered) != ways[from]
    };
    let mut steps = Vec::new();
    loop {
        let before = steps.len();
        steps.extend(all.iter().filter(&mut is_useful));
        if steps.len() == before {
            return (steps, ways);
        }
        all.reverse();
    }
}

/// Whether the stored bits can tell every step under a tariff: a move, and then any travel.
#[cfg(test)]
pub(super) fn steps_fit(graph: &ShapeGraph) -> bool {
    use crate::table::costs::TARIFF_UNIT;
    let most = usize::from(graph.pattern.cost_model.largest_step()) * usize::from(TARIFF_UNIT);
    (0..graph.shapes.list.len()).all(|shape| {
        graph.stations(shape).zip(plan(graph, shape).1).all(|(station, ways)| {
            let dearest = usize::from(ways.into_iter().max().unwrap_or(0));
            graph
                .own_edges(station)
                .all(|edge| graph.cost(edge.neighbour, station) + dearest <= most)
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Size;
    use crate::table::catalog::{HALVES_SPLIT, HOOK_SPLIT};
    use crate::table::costs::CostModel;
    use crate::table::pattern::Pattern;
    use crate::table::tariff::{Tariff, text_of};

    #[test]
    fn the_stored_tariffs_steps_fit_their_bits_but_not_every_tariffs_do() {
        for pattern in [HALVES_SPLIT, HOOK_SPLIT].into_iter().flat_map(|split| split.patterns(15)) {
            assert!(steps_fit(&ShapeGraph::new(pattern)), "{pattern:?}");
        }
        let size = Size::FIFTEEN;
        let dear = Tariff::kept(size, 0xff, text_of(size, |_, _| Tariff::MOST_TRAVEL_COST));
        assert!(!steps_fit(&ShapeGraph::new(Pattern::new(
            size,
            0xff,
            15,
            CostModel::Tariff(dear)
        ))));
    }
}
