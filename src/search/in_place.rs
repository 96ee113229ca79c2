//! IDA* for what the kernels cannot hold: more than 25 cells, or a goal that is mostly open.
//! It moves one board in place, on one thread.

use std::sync::Arc;

use super::{Outcome, Search, Stop, Watch};
use crate::heuristic::{Crossings, MOST_SUBGOALS, Subgoal, SubgoalTables};
use crate::puzzle::{Direction, Metric, Move, Puzzle};

/// About so many entries of a subgoal's table are built in the time of one node.
const ENTRIES_A_NODE: u64 = 4;

/// A board on the path from the start.
#[derive(Clone, Copy)]
struct Step {
    /// The direction that is being tried, and how many tiles have slid that way.
    direction: u8,
    tiles: u8,
}

pub(crate) struct InPlaceSearch<'a> {
    puzzle: Puzzle,
    crossings: Crossings,
    blank: usize,
    /// By cell and direction: the cell whose tile slides that way into a blank on this one.
    sources: Vec<[Option<u16>; 4]>,
    store: &'a SubgoalTables,
    /// The subgoals of one tile more than those in use, and that number of tiles.
    next_subgoals: (Vec<Subgoal>, usize),
    tables: Vec<Arc<[u8]>>,
    /// The board's entry in each table, less the blank's digit, and each tile's digit there.
    indexes: [usize; MOST_SUBGOALS],
    digits: Vec<[usize; MOST_SUBGOALS]>,
    nodes: u64,
    estimate: u32,
    /// The length of the pass that `path` belongs to.
    length: u32,
    path: Vec<Step>,
}

impl<'a> InPlaceSearch<'a> {
    /// About how many times as long as usual a node takes, since it recounts a line's conflicts or
    /// a label's tiles.
    pub fn node_cost(puzzle: &Puzzle) -> u64 {
        let (size, copies) = (puzzle.start().size(), puzzle.start().copies());
        let most_copies = copies.into_iter().max().map_or(0, usize::from);
        size.rows().max(size.columns()).max(most_copies / 2).div_ceil(50) as u64
    }

    /// The puzzle must not be solved, nor its goal magic.
    pub fn new(puzzle: &Puzzle, store: &'a SubgoalTables) -> InPlaceSearch<'a> {
        let (size, crossings) = (puzzle.start().size(), Crossings::new(puzzle));
        let sources = |cell| Direction::ALL.map(|way| Some(size.source(cell, way)? as u16));
        let subgoals = puzzle.goal().is_partial().then(|| Subgoal::groups(puzzle, 1));
        InPlaceSearch {
            puzzle: puzzle.clone(),
            estimate: crossings.estimate(),
            crossings,
            blank: puzzle.start().blank(),
            sources: (0..size.cells()).map(sources).collect(),
            store,
            next_subgoals: (subgoals.unwrap_or_default(), 1),
            tables: Vec::new(),
            indexes: [0; MOST_SUBGOALS],
            digits: vec![[0; MOST_SUBGOALS]; puzzle.start().copies().len()],
            nodes: 0,
            length: 0,
            path: Vec::new(),
        }
    }

    /// Changes to larger subgoals when they are built or would now pay. A better estimate cuts more
    /// of the same tree, so the pass goes on where it was.
    fn strengthen(&mut self, watch: &Watch) -> Result<(), Stop> {
        loop {
            let (subgoals, tiles) = &self.next_subgoals;
            let missing = subgoals.iter().filter(|subgoal| !self.store.has(subgoal));
            let entries: usize = missing.map(Subgoal::entries).sum();
            if subgoals.is_empty() || entries as u64 > self.nodes * ENTRIES_A_NODE {
                return Ok(());
            }
            let tables = subgoals.iter().map(|subgoal| self.store.get(subgoal, || watch.check()));
            self.tables = tables.collect::<Result<_, _>>()?;
            self.digits.fill([0; MOST_SUBGOALS]);
            for (table, subgoal) in subgoals.iter().enumerate() {
                for (home, digit) in subgoal.digits() {
                    let tile = self.puzzle.goal().cells()[home].unwrap_or(0);
                    self.digits[usize::from(tile)][table] = digit;
                }
            }
            let board = self.crossings.board();
            self.indexes = std::array::from_fn(|table| {
                let tiles = board.cells().iter().enumerate();
                tiles.map(|(cell, &tile)| cell * self.digits[usize::from(tile)][table]).sum()
            });
            self.next_subgoals = (Subgoal::groups(&self.puzzle, tiles + 1), tiles + 1);
        }
    }

    #[inline]
    fn slide(&mut self, direction: u8) -> bool {
        let Some(from) = self.sources[self.blank][usize::from(direction)] else { return false };
        let to = std::mem::replace(&mut self.blank, from.into());
        let digits = self.digits[self.crossings.slide(self.blank, to)];
        for (index, digit) in self.indexes.iter_mut().zip(digits) {
            *index = *index + digit * to - digit * self.blank;
        }
        true
    }

    fn take_back(&mut self, step: Step) {
        (0..step.tiles).for_each(|_| _ = self.slide(step.direction ^ 1));
    }

    fn is_within(&self, moves: u32) -> bool {
        let mut entries = self.tables.iter().zip(self.indexes);
        self.crossings.estimate() <= moves
            && entries.all(|(table, index)| u32::from(table[index + self.blank]) <= moves)
    }

    /// Moves the board to the next child of the deepest board that has one left.
    fn next_child(&mut self) -> bool {
        let is_multi_tile = self.puzzle.metric() == Metric::MultiTile;
        while let Some(step) = self.path.pop() {
            // Two multi-tile moves along one line are at most one move.
            let is_undoing = self.path.last().is_some_and(|last| match is_multi_tile {
                true => last.direction / 2 == step.direction / 2,
                false => last.direction == step.direction ^ 1,
            });
            let may_slide = !is_undoing && (step.tiles == 0 || is_multi_tile);
            if may_slide && self.slide(step.direction) {
                self.path.push(Step { tiles: step.tiles + 1, ..step });
                return true;
            }
            self.take_back(step);
            if step.direction < 3 {
                self.path.push(Step { direction: step.direction + 1, tiles: 0 });
            }
        }
        false
    }

    /// Searches for at most `nodes` more. Returns how many it took, and `None` if that was too few.
    fn stretch(&mut self, nodes: u64) -> (u64, Option<Outcome>) {
        for generated in 1..=nodes {
            if !self.next_child() {
                return (generated - 1, Some(Outcome::Exhausted));
            }
            let left = self.length - self.path.len() as u32;
            if !self.is_within(left) {
                continue;
            } else if left > 0 {
                self.path.push(Step { direction: 0, tiles: 0 });
            } else if self.puzzle.goal().is_met_by(&self.crossings.board()) {
                let slide = |&Step { direction, tiles }| Move {
                    direction: Direction::ALL[usize::from(direction)],
                    tiles,
                };
                return (generated, Some(Outcome::Found(self.path.iter().map(slide).collect())));
            }
        }
        (nodes, None)
    }

    /// Whether a [`Move`] can hold every move of this puzzle. If not, no search proves anything.
    pub fn covers(puzzle: &Puzzle) -> bool {
        let size = puzzle.start().size();
        puzzle.metric() == Metric::SingleTile || size.rows().max(size.columns()) <= 256
    }
}

impl Search for InPlaceSearch<'_> {
    fn estimate(&self) -> u32 {
        self.estimate
    }

    fn pass(&mut self, length: u32, watch: &Watch) -> Result<Outcome, Stop> {
        if self.length != length || self.path.is_empty() {
            while let Some(step) = self.path.pop() {
                self.take_back(step);
            }
            (self.length, self.path) = (length, vec![Step { direction: 0, tiles: 0 }]);
        }
        loop {
            if let Err(limit) = self.strengthen(watch).and_then(|()| watch.check()) {
                return Ok(Outcome::Paused(limit));
            }
            let (generated, outcome) =
                self.stretch(watch.nodes_until_check().div_ceil(Self::node_cost(&self.puzzle)));
            watch.add_nodes(generated);
            self.nodes += generated;
            if let Some(outcome) = outcome {
                return Ok(outcome);
            }
        }
    }
}
