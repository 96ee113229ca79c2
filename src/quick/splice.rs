//! Solves a board near a goal with equal tiles or open cells, by rewriting a whole path bit by bit.
//!
//! A beam would leave work behind, since it cannot see how far the way back will be. Here the path
//! begins as the blank's direct way home, and random stretches of it are searched anew, so work is
//! spliced in where the blank passes it. Cells that stay wrong count ever more until they are mended,
//! which is known as guided local search.

use oorandom::Rand32;

use super::effort::Effort;
use super::layout::Layout;
use super::score::{Cell, Scorer};
use super::stretch::{Attempt, MOVE, Stretches};
use crate::puzzle::Metric;
use crate::search::Stop;

/// About the moves that it takes to mend a wrong cell in another way.
const MENDING: usize = 30;
/// A cell's urgency above the first falls by one part in so many each round.
const FORGETTING: i32 = 128;

struct Settings {
    /// What each step of a wrong tile costs at first.
    urgency: i32,
    /// What a round adds to that where a wrong tile is left, in the first round and in the last.
    rises: [f32; 2],
    stretches_a_round: usize,
    longest_stretch: usize,
    strongest_pull: i32,
    width: usize,
    patience: usize,
}

const SINGLE_TILE: Settings = Settings {
    urgency: MOVE * 9 / 8,
    rises: [24.0, 144.0],
    stretches_a_round: 25,
    longest_stretch: 80,
    strongest_pull: 2 * MOVE,
    width: 10,
    patience: 15,
};
/// A move takes a whole line of tiles along, so each counts for far less.
const MULTI_TILE: Settings = Settings {
    urgency: MOVE / 10,
    rises: [3.0, 64.0],
    stretches_a_round: 50,
    longest_stretch: 16,
    strongest_pull: MOVE / 16,
    width: 5,
    patience: 4,
};

/// Scores about `work` boards, or fewer if the effort ends first, and makes the moves of the best path.
pub(super) fn splice(layout: &mut Layout, work: u64, effort: Effort<'_>) -> Result<(), Stop> {
    let Effort { metric, watch, .. } = effort;
    let settings = if metric == Metric::MultiTile { MULTI_TILE } else { SINGLE_TILE };
    let (scorer, random) = (Scorer::new(layout, None), &mut Rand32::new(1));
    let mut stretches = Stretches::new(layout, &scorer, metric);
    let cells: Vec<_> = layout.region.places().map(|place| scorer.cell(place)).collect();
    cells.iter().for_each(|&cell| stretches.plain.urgency[cell] = settings.urgency);
    let start = scorer.cell(layout.region.place(layout.blank()));
    let mut path = stretches.direct(start, scorer.blank_home.unwrap_or(start), true);
    let mut best = (usize::MAX, Vec::new());
    while stretches.work < work && !effort.is_late() {
        let began = stretches.work;
        for _ in 0..settings.stretches_a_round {
            let ([first, last], attempt) = settings.draw(path.len(), random);
            if let Some(new) = stretches.replace(&path, [first, last], &attempt, random) {
                path.splice(first..=last, new);
                path = tidied(&path, scorer.stride, metric);
            }
        }
        let wrong = stretches.wrong_cells(&path, &cells);
        let cost = path.len() + MENDING * (wrong.len() + usize::from(!wrong.is_empty()));
        best = std::cmp::min_by_key(best, (cost, path.clone()), |it| it.0);
        // Slow rises find the shortest paths, and fast ones leave no cell wrong.
        let ([first, last], done) = (settings.rises, began as f32 / work as f32);
        let (rise, urgency) =
            (first + (last - first) * done * done * done, &mut stretches.plain.urgency);
        cells
            .iter()
            .for_each(|&cell| urgency[cell] -= (urgency[cell] - settings.urgency) / FORGETTING);
        wrong.iter().for_each(|&cell| urgency[cell] += rise as i32);
        watch.add_nodes(stretches.work - began);
        watch.check()?;
    }
    scorer.follow(&best.1, layout);
    Ok(())
}

impl Settings {
    /// The first and last stop of a stretch among so many, and how to search it. Short ones come
    /// most often.
    fn draw(&self, stops: usize, random: &mut Rand32) -> ([usize; 2], Attempt) {
        let mut below = |end: usize| random.rand_range(0..end as u32) as usize;
        let moves = below(self.longest_stretch).min(below(self.longest_stretch)).min(below(stops));
        // One that would overhang an end is pushed back, so that the ends get their share.
        let first = below(stops + moves).saturating_sub(moves / 2).min(stops - 1 - moves);
        let [pull, slack] = [self.strongest_pull, 2 * MOVE].map(|end| below(end as usize) as i32);
        (
            [first, first + moves],
            Attempt { width: self.width, patience: self.patience, pull, slack },
        )
    }
}

/// Without moves that go nowhere, and with those joined that are one move or none together.
fn tidied(path: &[Cell], stride: Cell, metric: Metric) -> Vec<Cell> {
    let mut tidy: Vec<Cell> = Vec::with_capacity(path.len());
    let is_along_row = |from: Cell, to: Cell| from.abs_diff(to) < stride;
    for &stop in path {
        if let [.., before, last] = tidy[..]
            && last != stop
            && (before == stop
                || metric == Metric::MultiTile
                    && is_along_row(before, last) == is_along_row(last, stop))
        {
            tidy.pop();
        }
        tidy.extend((tidy.last() != Some(&stop)).then_some(stop));
    }
    tidy
}
