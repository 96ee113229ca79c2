//! Builds a single-tile class table breadth first, and proves a class table of either metric.

pub(super) mod lines;
pub(super) mod multi_tile;

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::{Cancelled, Meter};
use crate::puzzle::Metric;
use crate::sys::prefetch;
use crate::table::classes::{ClassLayout, Ranking};

const UNSEEN: u8 = u8::MAX;
const SWEEP_CHUNK: usize = 1 << 12;

struct Graph {
    layout: ClassLayout,
    ranking: Ranking,
    /// For each cell, the cells whose tile can slide into it.
    beside: Vec<Vec<usize>>,
}

impl Graph {
    fn new(layout: ClassLayout) -> Graph {
        let beside = (0..layout.size.cells()).map(|cell| layout.size.neighbours(cell).collect());
        Graph { layout, ranking: Ranking::new(layout), beside: beside.collect() }
    }

    fn goal(&self) -> usize {
        self.ranking.entry(self.layout.sequence, self.layout.place_of(self.layout.blank))
    }

    /// Calls `visit` with each neighbouring entry and the cost of going there.
    #[inline]
    fn neighbours(&self, entry: usize, mut visit: impl FnMut(usize, u8)) {
        let (sequence, place) = self.ranking.state(entry);
        let (rows, columns) = (self.layout.size.rows(), self.layout.size.columns());
        if self.layout.metric == Metric::SingleTile {
            for &source in &self.beside[place] {
                let (after, class) = sequence.after_slide(place, source);
                visit(self.ranking.entry(after, source), u8::from(class != 0));
            }
            return;
        }
        for column in 0..columns {
            for (step, slides) in [(-1, place), (1, rows - 1 - place)] {
                let (mut after, mut row) = (sequence, place);
                for _ in 0..slides {
                    let next = row.wrapping_add_signed(step);
                    after = after.after_slide(row * columns + column, next * columns + column).0;
                    row = next;
                    let is_home_row =
                        after == self.layout.sequence && row == self.layout.blank / columns;
                    let misses_home = is_home_row && column != self.layout.blank % columns;
                    visit(self.ranking.entry(after, row), 2 + u8::from(misses_home));
                }
            }
        }
    }
}

pub(super) fn build(layout: ClassLayout, meter: Meter) -> Result<Vec<u8>, Cancelled> {
    let graph = Graph::new(layout);
    let table: Vec<AtomicU8> = (0..layout.entries()).map(|_| AtomicU8::new(UNSEEN)).collect();
    // Sets an entry and all that free moves reach. Threads that race here write the same value.
    let flood = |first: usize, depth: u8, pending: &mut Vec<usize>| {
        pending.push(first);
        while let Some(entry) = pending.pop() {
            if table[entry].load(Relaxed) == UNSEEN {
                table[entry].store(depth, Relaxed);
                graph.neighbours(entry, |next, cost| pending.extend((cost == 0).then_some(next)));
            }
        }
    };
    flood(graph.goal(), 0, &mut Vec::new());
    let mut reached = 0;
    for depth in 0..UNSEEN - 1 {
        let sweep = |(chunk, entries): (usize, &[AtomicU8])| {
            let (mut expanded, mut targets, mut pending) = (0, Vec::new(), Vec::new());
            for (offset, _) in
                entries.iter().enumerate().filter(|(_, entry)| entry.load(Relaxed) == depth)
            {
                expanded += 1;
                graph.neighbours(chunk * SWEEP_CHUNK + offset, |next, cost| {
                    if cost > 0 {
                        prefetch(&table[next]);
                        targets.push(next);
                    }
                });
            }
            for target in
                targets.into_iter().filter(|&target| table[target].load(Relaxed) == UNSEEN)
            {
                flood(target, depth + 1, &mut pending);
            }
            expanded
        };
        match table.par_chunks(SWEEP_CHUNK).enumerate().map(sweep).sum::<u64>() {
            0 => break,
            expanded => reached += expanded,
        }
        meter(reached, layout.entries())?;
    }
    Ok(table.into_iter().map(AtomicU8::into_inner).collect())
}

/// The goal has 0 and no move lowers an entry by more than its cost, so no entry overestimates.
/// Where no move is free, every other entry also has a lower neighbour; free moves allow no such
/// local test, so those tables are built again and compared.
pub(super) fn prove(layout: ClassLayout, payload: &[u8], meter: Meter) -> Result<bool, Cancelled> {
    let graph = Graph::new(layout);
    let has_free_moves = layout.metric == Metric::SingleTile;
    let is_right = |entry: usize| {
        let (own, mut least) = (u16::from(payload[entry]), u16::from(UNSEEN));
        graph.neighbours(entry, |next, cost| {
            least = least.min(u16::from(payload[next]) + u16::from(cost))
        });
        own == if entry == graph.goal() { 0 } else { least }
    };
    let chunk = SWEEP_CHUNK << 8;
    if payload.len() as u64 != layout.entries() {
        return Ok(false);
    }
    for first in (0..payload.len()).step_by(chunk) {
        meter(first as u64, layout.entries())?;
        if !(first..payload.len().min(first + chunk)).into_par_iter().all(is_right) {
            return Ok(false);
        }
    }
    Ok(!has_free_moves || payload == build(layout, &|_, total| meter(total, total))?)
}
