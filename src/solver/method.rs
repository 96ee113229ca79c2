//! Chooses the estimator and the kernel for a puzzle.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::goals::MOST_NUMBERINGS;
use super::{Algorithm, Control, Heuristic, Solver, TableSet, goals};
use crate::heuristic::{
    ClassTable, Estimator, LabelGroups, LinearConflict, Manhattan, Misplaced, MultiTileBound, Part,
    Patterns, SplitBound, WalkingDistance,
};
use crate::puzzle::{Board, Goal, Metric, Move, Puzzle, Size};
use crate::search::{
    AnyOf, FifteenSearch, Search, Stop, TextbookSearch, Watch, a_star, general_search,
};
use crate::table::automaton::Automaton;
use crate::table::catalog::{self, BASIC_SPLIT, ClassView, HALVES_SPLIT, Split};
use crate::table::pattern::Placement;
use crate::table::{TableError, TableId};

/// A 4x4 puzzle is hard if its tiles are this many steps from home, or once a pass takes this many nodes.
const HARD_STEPS: usize = 48;
const HARD_PASS_NODES: u64 = 5_000;

/// The Manhattan distance, without the table that pays only for many boards.
fn steps_home([start, goal]: &[Board; 2]) -> usize {
    let homes = start.destinations(goal).into_iter().take(16).enumerate();
    let tiles = homes.filter(|&(cell, _)| cell != start.blank());
    tiles.map(|(cell, home)| Size::FIFTEEN.steps_between(cell, home.into())).sum()
}

/// One call's access to the solver's tables.
#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub solver: &'a Solver,
    pub control: &'a Control,
    pub watch: &'a Watch<'a>,
    pub metric: Metric,
    pub heuristic: Heuristic,
    pub used_large_set: &'a AtomicBool,
}

/// Something to do with whichever estimator is chosen.
trait Task<'a> {
    type Output;
    fn run<E: Estimator + Send + 'a>(self, estimator: E) -> Result<Self::Output, Stop>;
}

struct Route<'a, 'b> {
    plan: Plan<'a>,
    start: &'b Board,
    goal: &'b Board,
}

struct DepthFirst<'a, 'b>(Route<'a, 'b>);

impl<'a> Task<'a> for DepthFirst<'a, '_> {
    type Output = Box<dyn Search + 'a>;

    fn run<E: Estimator + Send + 'a>(self, estimator: E) -> Result<Self::Output, Stop> {
        let Route { plan, start, goal } = self.0;
        if plan.solver.config.algorithm == Algorithm::PlainIda {
            return Ok(Box::new(TextbookSearch::new(start, goal, plan.metric, estimator)?));
        }
        Ok(Box::new(general_search(
            start,
            goal,
            plan.metric,
            plan.automaton(start.size())?,
            estimator,
        )?))
    }
}

struct BestFirst<'a, 'b>(Route<'a, 'b>);

impl<'a> Task<'a> for BestFirst<'a, '_> {
    type Output = Vec<Move>;

    fn run<E: Estimator + Send + 'a>(self, estimator: E) -> Result<Vec<Move>, Stop> {
        let Route { plan, start, goal } = self.0;
        a_star(start, goal, plan.metric, &estimator, plan.watch)
    }
}

impl<'a> Plan<'a> {
    pub fn a_star(self, start: &Board, goal: &Board) -> Result<Vec<Move>, Stop> {
        let (start, goal) = (&goals::renumbered(start, goal), &goals::renumbered(goal, goal));
        self.with_estimator(goal, BestFirst(Route { plan: self, start, goal }))
    }

    /// The puzzle must be solvable and not solved.
    pub fn search(self, puzzle: &Puzzle) -> Result<Box<dyn Search + 'a>, Stop> {
        let start = puzzle.start();
        let (start, goals) = match puzzle.goal() {
            Goal::Magic => (
                *start,
                goals::reachable(
                    start,
                    self.solver.magic_squares.get_or_init(goals::magic_squares).iter().copied(),
                ),
            ),
            Goal::Board(goal) if (2..=MOST_NUMBERINGS).contains(&goals::numberings(goal)) => {
                goals::numbered_goals(start, goal)
            }
            Goal::Board(goal) => return self.search_between(start, goal),
        };
        let open = move |goal: &Board| self.search_between(&start, goal);
        Ok(Box::new(AnyOf::new(&start, goals, self.metric, Box::new(open))))
    }

    fn search_between(self, start: &Board, goal: &Board) -> Result<Box<dyn Search + 'a>, Stop> {
        let (start, goal) = (&goals::renumbered(start, goal), &goals::renumbered(goal, goal));
        let method = (self.solver.config.algorithm, self.heuristic);
        if method == (Algorithm::Ida, Heuristic::Pattern) && self.is_numbered_fifteen(goal) {
            return Ok(Box::new(self.fifteen_search([*start, *goal])?));
        }
        self.with_estimator(goal, DepthFirst(Route { plan: self, start, goal }))
    }

    /// The tariff tables cost more page faults, so they wait until a board proves hard.
    fn fifteen_search(self, ends: [Board; 2]) -> Result<FifteenSearch<'a>, Stop> {
        let bound = move |split| {
            self.used_large_set.fetch_or(split == HALVES_SPLIT, Relaxed);
            SplitBound::new(&[split], &ends, |id| Ok::<_, Stop>(self.table(id)?))
        };
        let mut split = self.split(&ends, steps_home(&ends) >= HARD_STEPS);
        let first = bound(split)?;
        let upgrade = move |pass_nodes| {
            if pass_nodes < HARD_PASS_NODES || split == self.split(&ends, true) {
                return Ok(None);
            }
            split = HALVES_SPLIT;
            bound(split).map(Some)
        };
        let (automaton, vectors) = (self.automaton(Size::FIFTEEN)?, self.solver.instruction_set);
        FifteenSearch::new(ends, first, Box::new(upgrade), automaton, vectors)
    }

    fn split(self, ends: &[Board; 2], is_hard: bool) -> Split {
        let views = ends.iter().flat_map(|end| HALVES_SPLIT.views(end.blank()));
        let is_stored = |pattern| self.solver.supply.is_stored(TableId::Pattern(pattern));
        let uses_large = match self.solver.config.set {
            Some(set) => set == TableSet::Large,
            None => {
                is_hard
                    && catalog::distinct(views.flat_map(|view| view.patterns))
                        .into_iter()
                        .all(is_stored)
            }
        };
        if uses_large { HALVES_SPLIT } else { BASIC_SPLIT }
    }

    fn is_numbered_fifteen(self, goal: &Board) -> bool {
        (goal.size(), self.metric) == (Size::FIFTEEN, Metric::SingleTile) && !goal.has_equal_tiles()
    }

    /// The heuristic to try first, if the search would have to wait for large pattern databases.
    pub fn stand_in(self, puzzle: &Puzzle) -> Option<Heuristic> {
        let size = puzzle.start().size();
        let needs_large_tables = (self.heuristic, self.metric)
            == (Heuristic::Pattern, Metric::SingleTile)
            && size.cells() > 12
            && goals::numberings(puzzle.start()) <= MOST_NUMBERINGS;
        let is_stored = |id: TableId| self.solver.supply.is_stored(id);
        match puzzle.goal() {
            _ if !needs_large_tables => None,
            Goal::Board(goal) if size != Size::FIFTEEN => {
                let mut parts = catalog::partitions(size, goal.blank()).into_iter().flatten();
                (!parts.all(|part| is_stored(TableId::Pattern(part.pattern))))
                    .then_some(Heuristic::LinearConflict)
            }
            _ if self.solver.has_fifteen_tables.load(Relaxed) => None,
            _ => {
                let has_them = self.set().fifteen_tables().into_iter().all(is_stored);
                self.solver.has_fifteen_tables.store(has_them, Relaxed);
                (!has_them).then_some(Heuristic::WalkingDistance)
            }
        }
    }

    /// Builds what is missing of the 4x4 set in use, for every goal at once.
    pub fn build_fifteen_tables(self) -> Result<(), TableError> {
        self.prepare(self.set().tables().into_iter(), "this board needs the pattern databases")
    }

    fn set(self) -> TableSet {
        self.solver.config.set.unwrap_or_default()
    }

    fn table(self, id: TableId) -> Result<&'a [u8], TableError> {
        let supply = &self.solver.supply;
        supply
            .opened(id)
            .map_or_else(|| self.watch.off_the_clock(|| supply.table(id, self.control)), Ok)
    }

    fn prepare(self, ids: impl Iterator<Item = TableId>, reason: &str) -> Result<(), TableError> {
        let unopened = catalog::distinct(ids.filter(|&id| self.solver.supply.opened(id).is_none()));
        self.watch
            .off_the_clock(|| self.solver.supply.announce(&unopened, reason, self.control))?;
        unopened.into_iter().try_for_each(|id| self.table(id).map(drop))
    }

    fn automaton(self, size: Size) -> Result<Automaton<'a>, TableError> {
        Ok(Automaton::new(size, self.metric, self.table(TableId::Automaton(size, self.metric))?))
    }

    fn with_estimator<T: Task<'a>>(self, goal: &Board, task: T) -> Result<T::Output, Stop> {
        match self.heuristic {
            Heuristic::Misplaced => task.run(Misplaced(*goal)),
            Heuristic::Manhattan => task.run(Manhattan::new(goal)),
            Heuristic::LinearConflict => task.run(LinearConflict::new(goal)),
            Heuristic::WalkingDistance => {
                let [rows, columns] =
                    catalog::walking_views(goal.size(), goal.blank()).map(|(walking, symmetry)| {
                        self.table(TableId::Walking(walking))
                            .map(|payload| (walking, symmetry, payload))
                    });
                task.run(WalkingDistance::new(goal, [rows?, columns?]))
            }
            Heuristic::Pattern if self.metric == Metric::MultiTile => {
                let [vertical, horizontal] =
                    catalog::line_views(goal).map(|views| self.class_tables(&views));
                task.run(MultiTileBound([vertical?, horizontal?]))
            }
            Heuristic::Pattern if goal.has_equal_tiles() => {
                task.run(LabelGroups::new(self.class_tables(&catalog::label_groups(goal))?))
            }
            Heuristic::Pattern => task.run(self.patterns(goal)?),
        }
    }

    fn class_tables(self, views: &[ClassView]) -> Result<Vec<ClassTable<'a>>, TableError> {
        self.prepare(
            views.iter().map(|view| TableId::Classes(view.layout)),
            "this kind of puzzle needs its own tables",
        )?;
        let open = |&view: &ClassView| {
            let ranking = self.watch.off_the_clock(|| self.solver.supply.ranking(view.layout));
            Ok(ClassTable::new(view, ranking, self.table(TableId::Classes(view.layout))?))
        };
        views.iter().map(open).collect()
    }

    fn patterns(self, goal: &Board) -> Result<Patterns<'a>, TableError> {
        let partitions = catalog::partitions(goal.size(), goal.blank());
        let ids = partitions.iter().flatten().map(|part| TableId::Pattern(part.pattern));
        self.prepare(ids, "this size needs its own tables")?;
        let open = |&placement: &Placement| {
            let shapes = self.watch.off_the_clock(|| self.solver.supply.shapes(placement.pattern));
            Ok(Part::new(goal, placement, shapes, self.table(TableId::Pattern(placement.pattern))?))
        };
        let views: Result<_, TableError> =
            partitions.iter().map(|parts| parts.iter().map(open).collect()).collect();
        Ok(Patterns::new(goal, views?))
    }
}
