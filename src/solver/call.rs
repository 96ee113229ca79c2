//! One call to the solver: its limits and counters, over all the searches that it takes.

use std::cell::Cell;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::method::Plan;
use super::support::check_supported;
use super::{Algorithm, Control, Error, Heuristic, Progress, Solver, Stats, StopReason, TableSet};
use crate::puzzle::{Goal, Metric, Move, Puzzle, Size};
use crate::search::{Deepening, Iteration, Limits, Search, Stop, Watch, breadth_first};
use crate::sys::available_memory;
use crate::table::TableError;

/// About a second of search, which is what a board gets before large tables are built for it.
const NODES_WITHOUT_TABLES: u64 = 20_000_000;
/// Once many boards have together taken this much, building would have been quicker.
const ALL_NODES_WITHOUT_TABLES: u64 = 20 * NODES_WITHOUT_TABLES;

/// A tenth of a second or so on the 4x4 kernel.
const SLOW_NODES: u64 = 10_000_000;

/// Korf and Schultze, 2005, found 80 for the standard goal. Any other goal's blank is within two
/// moves of a corner, so a search that passes this has a wrong table.
const LONGEST_FIFTEEN: u32 = 82;
const LONGEST_ANY: u32 = 1000;

pub(super) struct Call<'a> {
    plan: Cell<Plan<'a>>,
    root_estimate: Cell<u32>,
}

impl<'a> Call<'a> {
    /// Checks the puzzle, runs `work`, and turns an early stop into an [`Error`].
    pub fn run<T>(
        solver: &Solver,
        puzzle: &Puzzle,
        control: &Control,
        work: impl FnOnce(&Call) -> Result<T, Stop>,
    ) -> Result<T, Error> {
        puzzle.check_solvable()?;
        check_supported(solver, puzzle)?;
        let limits = Limits {
            deadline: control.deadline,
            time_limit: control.time_limit,
            cancel: control.cancel.as_deref(),
            threads: control.threads,
        };
        let report = |Iteration { bound, nodes }, expected_nodes| {
            control.report(Progress::Search { lower_bound: bound, nodes, expected_nodes })
        };
        let (watch, used_large_set) = (&Watch::new(limits, &report), &AtomicBool::new(false));
        let heuristic = solver.config.heuristic.unwrap_or_default();
        let plan =
            Plan { solver, control, watch, metric: puzzle.metric(), heuristic, used_large_set };
        let call = Call { plan: Cell::new(plan), root_estimate: Cell::new(0) };
        let outcome = work(&call);
        call.suggest_stronger_tables(puzzle);
        let reason = match outcome {
            Ok(answer) => return Ok(answer),
            Err(Stop::Time | Stop::Budget) => StopReason::Time,
            Err(Stop::Cancelled) => StopReason::Cancelled,
            Err(Stop::Memory) => StopReason::Memory,
            Err(Stop::Table(error)) => return Err(error.into()),
            Err(Stop::Inconsistent) => {
                return Err(TableError::Inconsistent {
                    directory: solver.table_directory().to_owned(),
                }
                .into());
            }
        };
        let lower_bound = watch.iterations().last().map_or(0, |iteration| iteration.bound);
        Err(Error::Stopped {
            reason,
            lower_bound,
            nodes: watch.nodes(),
            stats: Box::new(call.stats()),
        })
    }

    fn suggest_stronger_tables(&self, puzzle: &Puzzle) {
        let Plan { solver, control, watch, heuristic, metric, .. } = self.plan.get();
        let set = TableSet::Large;
        let is_slow = watch.nodes() > SLOW_NODES
            && (heuristic, solver.config.algorithm) == (Heuristic::Pattern, Algorithm::Ida)
            && (puzzle.start().size(), metric) == set.puzzle_kind()
            && !puzzle.start().has_equal_tiles()
            && solver.config.set.is_none();
        if is_slow && !solver.has_met_slow_board.swap(true, Relaxed) {
            let info = solver.set_info(set);
            let disk = fs4::available_space(solver.table_directory()).unwrap_or(u64::MAX);
            if !info.is_built && info.build_memory <= available_memory() && 2 * info.bytes <= disk {
                control.report(Progress::StrongerTablesFit { set });
            }
        }
    }

    pub fn watch(&self) -> &'a Watch<'a> {
        self.plan.get().watch
    }

    /// A shortest solution, replayed.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<Vec<Move>, Stop> {
        let (plan, start) = (self.plan.get(), puzzle.start());
        let moves = match (plan.solver.config.algorithm, puzzle.goal()) {
            _ if puzzle.is_solved() => Vec::new(),
            (Algorithm::Bfs, goal) => {
                breadth_first(start, |board| goal.is_met_by(board), plan.metric, plan.watch)?
            }
            (Algorithm::AStar, Goal::Board(goal)) => {
                let moves = plan.a_star(start, goal);
                self.root_estimate
                    .set(plan.watch.iterations().first().map_or(0, |first| first.bound));
                moves?
            }
            _ => {
                // What a stand-in proved before the tables took over still holds.
                let mut deepening =
                    Deepening::new(possible_lengths(puzzle).filter(|&length| length > 0));
                self.with_search(puzzle, |search| {
                    self.root_estimate.set(search.estimate());
                    deepening.run(search, plan.watch)
                })?
            }
        };
        replayed(puzzle, moves)
    }

    /// A solution of exactly `length` moves, replayed, given that none is shorter.
    pub fn solve_in(&self, puzzle: &Puzzle, length: u32) -> Result<Option<Vec<Move>>, Stop> {
        if length == 0 || puzzle.is_solved() {
            return Ok((length == 0 && puzzle.is_solved()).then(Vec::new));
        }
        if !possible_lengths(puzzle).any(|possible| possible == length) {
            return Ok(None);
        }
        self.watch().check()?;
        // The shorter passes are known to fail, but they teach the search where to look.
        let found = self.with_search(puzzle, |search| {
            let wanted = search.estimate()..=length;
            let mut lengths = possible_lengths(puzzle).filter(|length| wanted.contains(length));
            let mut pass = |length| search.pass(length, self.watch())?.finished();
            lengths.find_map(|length| pass(length).transpose()).transpose()
        })?;
        found.map(|moves| replayed(puzzle, moves)).transpose()
    }

    /// Where large tables are missing, tries a heuristic that needs none before paying for them.
    fn with_search<T>(
        &self,
        puzzle: &Puzzle,
        mut work: impl FnMut(&mut dyn Search) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        let Plan { solver, watch, .. } = self.plan.get();
        let (config, spent) = (&solver.config, &solver.nodes_without_tables);
        let plan = Plan { heuristic: config.heuristic.unwrap_or_default(), ..self.plan.get() };
        if let Some(heuristic) = plan.stand_in(puzzle) {
            let is_time_to_build =
                config.write_tables && spent.load(Relaxed) > ALL_NODES_WITHOUT_TABLES;
            if config.heuristic.is_none() && config.set.is_none() && !is_time_to_build {
                self.plan.set(Plan { heuristic, ..plan });
                let began = watch.nodes();
                watch.set_node_budget(began + NODES_WITHOUT_TABLES);
                let outcome = work(&mut *self.plan.get().search(puzzle)?);
                watch.set_node_budget(u64::MAX);
                spent.fetch_add(watch.nodes() - began, Relaxed);
                if !matches!(outcome, Err(Stop::Budget)) {
                    return outcome;
                }
            }
            if puzzle.start().size() == Size::FIFTEEN {
                plan.build_fifteen_tables()?;
            }
        }
        self.plan.set(plan);
        work(&mut *plan.search(puzzle)?)
    }

    pub fn stats(&self) -> Stats {
        let plan = self.plan.get();
        let (config, (search_time, load_time)) = (&plan.solver.config, plan.watch.times());
        let method = match config.algorithm {
            Algorithm::Bfs => "bfs".to_owned(),
            algorithm => {
                let large = if plan.used_large_set.load(Relaxed) { " (large set)" } else { "" };
                format!(
                    "{algorithm}, {}{large}, {} kernel",
                    plan.heuristic,
                    plan.solver.instruction_set.name()
                )
            }
        };
        let (nodes, iterations) = (plan.watch.nodes(), plan.watch.iterations());
        Stats {
            nodes,
            root_estimate: self.root_estimate.get(),
            iterations,
            search_time,
            load_time,
            method,
        }
    }
}

/// In rising order. Single moves take the blank home in a number of steps of known parity.
fn possible_lengths(puzzle: &Puzzle) -> impl Iterator<Item = u32> + use<> {
    let (start, size) = (puzzle.start(), puzzle.start().size());
    let longest = if size == Size::FIFTEEN { LONGEST_FIFTEEN } else { LONGEST_ANY };
    match (puzzle.metric(), puzzle.goal()) {
        (Metric::SingleTile, Goal::Board(goal)) => {
            (size.steps_between(start.blank(), goal.blank()) as u32..=longest).step_by(2)
        }
        _ => (0..=longest).step_by(1),
    }
}

fn replayed(puzzle: &Puzzle, moves: Vec<Move>) -> Result<Vec<Move>, Stop> {
    match puzzle.start().after_all(&moves) {
        Some(end) if puzzle.goal().is_met_by(&end) => Ok(moves),
        _ => Err(Stop::Inconsistent),
    }
}
