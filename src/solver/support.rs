//! Refuses, with the reason, what makes no sense or is out of practical reach.

use super::goals::{self, MOST_NUMBERINGS};
use super::{Algorithm, Config, Error, Heuristic, Solver};
use crate::puzzle::{Goal, Metric, Puzzle};
use crate::remedy::Remedy;
use crate::table::TableSet;
use crate::table::walking::Walking;

pub(super) fn check_config(config: &Config) -> Result<(), Error> {
    let uses_patterns = config.algorithm != Algorithm::Bfs
        && config.heuristic.unwrap_or_default() == Heuristic::Pattern;
    let (cause, remedy) = if config.algorithm == Algorithm::Bfs && config.heuristic.is_some() {
        ("bfs uses no heuristic", Remedy::NoHeuristic)
    } else if config.set.is_some() && !uses_patterns {
        ("a table set serves only the heuristic `pattern`", Remedy::NoSet)
    } else if config.set == Some(TableSet::Large) && config.algorithm != Algorithm::Ida {
        ("only `ida` reads the set `large`", Remedy::NoSet)
    } else if config.set == Some(TableSet::Plain) && config.algorithm != Algorithm::Ida {
        ("only `ida` reads the set `plain`", Remedy::NoSet)
    } else {
        return Ok(());
    };
    Err(Error::refusal(cause, remedy))
}

/// Refuses a choice of search for `what`, which has only one.
pub(super) fn check_defaults(config: &Config, what: &str) -> Result<(), Error> {
    if config.algorithm == Algorithm::Ida && config.heuristic.is_none() && config.set.is_none() {
        return Ok(());
    }
    Err(Error::refusal(&format!("{what} has a search of its own"), Remedy::DefaultSearch))
}

pub(super) fn check_supported(solver: &Solver, puzzle: &Puzzle) -> Result<(), Error> {
    let (config, size, metric) = (&solver.config, puzzle.start().size(), puzzle.metric());
    if matches!(puzzle.goal(), Goal::Partial(_)) && config.algorithm != Algorithm::Bfs {
        check_defaults(config, "a goal with `?`")?;
    }
    let heuristic = config.heuristic.unwrap_or_default();
    let needs_numbers = matches!(heuristic, Heuristic::WalkingDistance | Heuristic::LinearConflict);
    let numberings = goals::numberings(puzzle.start());
    let reason = if metric == Metric::MultiTile
        && size.cells() > 16
        && !goals::is_mostly_open(puzzle)
    {
        format!(
            "multi-tile moves are out of reach above 16 cells, and {size} has more; {}",
            Remedy::SingleTileMetric
        )
    } else if metric == Metric::MultiTile && heuristic != Heuristic::Pattern {
        format!(
            "the heuristic `{heuristic}` counts single tiles, so it overestimates multi-tile moves; use `pattern`"
        )
    } else if heuristic == Heuristic::WalkingDistance && !Walking::is_practical(size) {
        format!(
            "walking distance on {size} has too many states; use `pattern` or `linear-conflict`"
        )
    } else if needs_numbers
        && numberings > if config.algorithm == Algorithm::AStar { 1 } else { MOST_NUMBERINGS }
    {
        format!(
            "the heuristic `{heuristic}` needs to know each tile's home, and equal labels have several; use `pattern` or `manhattan`"
        )
    } else if config.algorithm == Algorithm::AStar && *puzzle.goal() == Goal::Magic {
        "A* aims at one goal, and there are 7,040 magic squares; use `ida` or `bfs`".to_owned()
    } else if let Some(set) = config.set.filter(|set| set.puzzle_kind() != (size, metric)) {
        format!(
            "the set `{set}` has no tables for {size} in the {metric} metric; {}",
            Remedy::NoSet
        )
    } else {
        return Ok(());
    };
    Err(Error::Unsupported(reason))
}

impl Solver {
    /// Refuses kinds of puzzle whose distances come too slowly to follow a player move by move.
    pub fn check_quick(&self, puzzle: &Puzzle) -> Result<(), Error> {
        check_supported(self, puzzle)?;
        let size = puzzle.start().size();
        let is_long = size.cells() > 12 && size.rows().min(size.columns()) == 2;
        let is_slow_multi_tile =
            puzzle.metric() == Metric::MultiTile && (is_long || *puzzle.goal() == Goal::Magic);
        if size.cells() > 16 || is_slow_multi_tile {
            let cause = format!(
                "exact distances for this {size} puzzle take too long to give after every move"
            );
            return Err(Error::refusal(&cause, Remedy::SolveWithTimeLimit));
        }
        Ok(())
    }
}
