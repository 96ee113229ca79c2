//! Chooses the partitions for one board, where a catalogue has more than a node has room for.
//!
//! The conflicts among a start's tiles mostly last far into its search. So the partitions are tried
//! on *samples*, boards such as that search will meet, and chosen one by one for what they add there.

use std::ops::Range;

use oorandom::Rand32;

use super::open::OpenPartitions;
use crate::heuristic::{Formula, Manhattan};
use crate::puzzle::{Metric, PackedBoard};
use crate::search::Stop;
use crate::table::compact_shapes::CompactShapes;
use crate::table::partitions::Partition;
use crate::table::pattern::Pattern;

/// More would cut further nodes, but not enough to pay for their lookups.
pub(super) const MOST_PARTITIONS: usize = 8;
/// A partition has at most four.
pub(super) const MOST_PARTS: usize = 4 * MOST_PARTITIONS;

/// Below this Manhattan distance, a search takes less time than the samples would.
const SHORT_DISTANCE: u32 = 30;
/// Most nodes of a search lie so many moves from its start.
const DEPTHS: Range<usize> = 10..40;
/// A search follows a move towards a tile's home so many times as often as another.
const HOMEWARD_ODDS: usize = 6;
/// A sum that is 2 lower costs about so many times the nodes.
const GROWTH: u64 = 3;
/// The samples are few, so matching the chosen ones counts too, for one part in so many.
const MATCH_DISCOUNT: u64 = 50;

/// As many as fit a node, and of equally good ones the earlier. `table` opens a part's payload.
pub(crate) fn best_partitions<'a>(
    [start, goal]: [&PackedBoard; 2],
    partitions: Vec<Partition>,
    shapes: &'a CompactShapes,
    table: impl Fn(Pattern) -> Result<&'a [u8], Stop>,
) -> Result<Vec<Partition>, Stop> {
    if partitions.len() <= MOST_PARTITIONS {
        return Ok(partitions);
    }
    let all = OpenPartitions::new(&partitions, shapes, table)?;
    let mut costs = vec![Vec::new(); partitions.len()];
    for sample in samples(start, goal, partitions.len()) {
        let sums = all.sums(&all.counts(&sample, goal)?);
        let largest = sums.iter().copied().max().unwrap_or(0);
        for (costs, sum) in costs.iter_mut().zip(sums) {
            costs.push(GROWTH.pow((largest - sum).min(16) / 2));
        }
    }
    Ok(cheapest(partitions.into_iter().zip(costs).collect()))
}

/// The ends of seeded walks from the start. A long search with much choice gets more.
fn samples(start: &PackedBoard, goal: &PackedBoard, partitions: usize) -> Vec<PackedBoard> {
    let (manhattan, mut random) = (Manhattan::new(goal), Rand32::new(1));
    let remoteness = manhattan.estimate(start).saturating_sub(SHORT_DISTANCE) as usize;
    let count = 1 + 3 * remoteness.min(partitions - MOST_PARTITIONS);
    let walk = |sample| {
        let (mut board, mut before) = (*start, start.blank());
        for _ in 0..DEPTHS.start + DEPTHS.len() * sample / count {
            let (distance, mut lots) = (manhattan.estimate(&board), Vec::new());
            for (_, source) in Metric::SingleTile.moves(board.size(), board.blank()) {
                let mut next = board;
                next.swap(board.blank(), source);
                let odds = if manhattan.estimate(&next) < distance { HOMEWARD_ODDS } else { 1 };
                lots.extend(std::iter::repeat_n(next, if source == before { 0 } else { odds }));
            }
            before = board.blank();
            board = lots[random.rand_range(0..lots.len() as u32) as usize];
        }
        board
    };
    (0..count).map(walk).collect()
}

/// Each partition comes with its cost on each sample, where a search pays the least of those chosen.
fn cheapest(mut open: Vec<(Partition, Vec<u64>)>) -> Vec<Partition> {
    let dearest = open.iter().flat_map(|(_, costs)| costs).max().copied().unwrap_or(1);
    let (mut chosen, mut least) = (Vec::new(), vec![dearest; open[0].1.len()]);
    while chosen.len() < MOST_PARTITIONS {
        let gain = |(&least, &own): (&u64, &u64)| {
            MATCH_DISCOUNT * least.saturating_sub(own) + u64::from(own <= least) * own
        };
        let gains = |&at: &usize| least.iter().zip(&open[at].1).map(gain).sum::<u64>();
        let Some(best) = (0..open.len()).rev().max_by_key(gains) else { break };
        let (partition, costs) = open.remove(best);
        chosen.push(partition);
        least.iter_mut().zip(costs).for_each(|(least, own)| *least = own.min(*least));
    }
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Size;
    use crate::table::catalogue;

    #[test]
    fn the_best_partition_of_each_sample_comes_first_and_then_the_earliest() {
        let all = catalogue::at_hand(Size::TWENTY_FOUR, 24, |_| true);
        let costs = |at| [40, 30].map(|best| if at == best { 1 } else { GROWTH }).into();
        let chosen = cheapest(all.iter().cloned().zip((0..).map(costs)).collect());
        assert_eq!(chosen, [30, 40, 0, 1, 2, 3, 4, 5].map(|at| all[at].clone()));
    }
}
