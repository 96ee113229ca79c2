//! Searches for the nearest of many goals under one rising bound.

use super::{Search, Stop, Watch};
use crate::heuristic::{Formula, LinearConflict};
use crate::puzzle::{Board, Metric, Move};

type Opener<'a> = Box<dyn Fn(&Board) -> Result<Box<dyn Search + 'a>, Stop> + 'a>;

pub(crate) struct AnyOf<'a> {
    /// Each goal with the shortest length that it may still have. Nearest first.
    goals: Vec<(u32, Board)>,
    step: u32,
    open: Opener<'a>,
}

impl<'a> AnyOf<'a> {
    /// The tiles must be distinct and every goal reachable. `open` makes the search for one goal.
    pub fn new(start: &Board, goals: Vec<Board>, metric: Metric, open: Opener<'a>) -> AnyOf<'a> {
        // Distances are the same both ways, so one formula aimed at the start serves all goals.
        // Its value has the parity of the true distance.
        let formula = LinearConflict::new(start);
        let (step, tiles_a_move) = match metric {
            Metric::SingleTile => (2, 1),
            Metric::MultiTile => (1, start.size().rows().max(start.size().columns()) as u32 - 1),
        };
        let mut goals: Vec<_> = goals
            .into_iter()
            .map(|goal| (formula.estimate(&goal).div_ceil(tiles_a_move), goal))
            .collect();
        goals.sort_by_key(|&(least, _)| least);
        AnyOf { goals, step, open }
    }
}

impl Search for AnyOf<'_> {
    fn estimate(&self) -> u32 {
        self.goals.first().map_or(0, |&(least, _)| least)
    }

    fn pass(&mut self, length: u32, watch: &Watch) -> Result<Option<Vec<Move>>, Stop> {
        for (least, goal) in &mut self.goals {
            if *least > length || !(length - *least).is_multiple_of(self.step) {
                continue;
            }
            watch.check()?;
            let mut search = (self.open)(goal)?;
            if search.estimate() > length {
                *least = length + (search.estimate() - length).next_multiple_of(self.step);
            } else if let Some(moves) = search.pass(length, watch)? {
                return Ok(Some(moves));
            }
        }
        Ok(None)
    }
}
