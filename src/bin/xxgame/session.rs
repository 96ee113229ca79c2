//! The solver and its limits, as the options set them.

use std::sync::Arc;

use xxgame::notation::{Notation, Position, Reader, Text};
use xxgame::{Config, Control, Error, Goal, Puzzle, Solver};

use crate::answer::Answer;
use crate::arguments::{Arguments, Switch};
use crate::failure::Failure;
use crate::interrupt::Interrupt;
use crate::{bars, input};

pub struct Session {
    pub arguments: Arguments,
    pub config: Config,
    pub solver: Solver,
    pub control: Control,
    pub interrupt: Arc<Interrupt>,
    reader: Reader,
}

impl Session {
    pub fn new(arguments: Arguments) -> Result<Session, Failure> {
        let mut config = Config::new().write_tables(true);
        config = with(config, Config::tables, arguments.tables.clone());
        config = with(config, Config::set, arguments.set);
        config = with(config, Config::heuristic, arguments.heuristic);
        config = with(config, Config::algorithm, arguments.algorithm);
        config = with(config, Config::kernel, arguments.kernel);

        let interrupt = Arc::new(Interrupt::install());
        let (watcher, draw) = (interrupt.clone(), bars::listener("xxgame"));
        let mut control =
            Control::new().cancel_flag(interrupt.cancel_flag()).on_progress(move |progress| {
                watcher.follow(progress);
                draw(progress);
            });
        control = with(control, Control::threads, arguments.threads.map(usize::from));
        control = with(control, Control::time_limit, arguments.time_limit);

        let (solver, reader) = (Solver::new(config.clone())?, input::reader(&arguments)?);
        Ok(Session { arguments, config, solver, control, interrupt, reader })
    }

    /// The position in `text`, or the goal alone if there is none.
    pub fn read(&self, text: Option<&Text>) -> Result<Position, Failure> {
        let position = text.map_or_else(|| self.reader.read_goal(), |text| self.reader.read(text));
        let mut position = position.map_err(|error| match text.and_then(Text::first_line) {
            Some(line) if self.arguments.batch && !error.to_string().starts_with("line ") => {
                Failure::usage(format!("line {line}: {error}"))
            }
            _ => Failure::usage(error),
        })?;
        position.puzzle = position.puzzle.with_metric(self.arguments.metric);
        Ok(position)
    }

    /// Runs a search that Ctrl-C may stop.
    pub fn search<T>(&self, search: impl FnOnce(&Solver) -> Result<T, Error>) -> Result<T, Error> {
        self.interrupt.during(|| search(&self.solver))
    }

    /// What no switch, `-solve` or `-hint` says of a position.
    pub fn answer(&self, position: &Position, control: &Control) -> Answer {
        if let Some(refusal) = unsolvable(position) {
            return refusal;
        }
        let puzzle = &position.puzzle;
        let answer = match self.arguments.switch() {
            Switch::Solve => self.search(|solver| solver.solve(puzzle, control)).map(|solution| {
                let moves = self.notation().write(puzzle, &solution.moves);
                Answer::Solved { length: solution.moves.len(), moves, stats: Some(solution.stats) }
            }),
            Switch::Hint => self.search(|solver| solver.hints(puzzle, control)).map(|hints| {
                let moves =
                    hints.moves.iter().flat_map(|&slide| self.notation().write(puzzle, &[slide]));
                Answer::Hints { length: hints.distance, moves: moves.collect(), stats: hints.stats }
            }),
            _ => Ok(Answer::Solvable),
        };
        answer.unwrap_or_else(Answer::from)
    }

    pub fn notation(&self) -> Notation {
        let Arguments { notation, batch, all, json, .. } = self.arguments;
        notation.unwrap_or(if (batch || all) && !json {
            Notation::Letters
        } else {
            Notation::Words
        })
    }
}

fn with<B, T>(builder: B, set: impl FnOnce(B, T) -> B, value: Option<T>) -> B {
    match value {
        Some(value) => set(builder, value),
        None => builder,
    }
}

/// The answer for a position that cannot be solved.
pub fn unsolvable(position: &Position) -> Option<Answer> {
    let mut reason = position.puzzle.check_solvable().err()?.to_string();
    let start = *position.puzzle.start();
    let blank_first =
        Goal::named("blank-first", start.size()).and_then(|goal| Puzzle::new(start, goal));
    if position.has_default_goal && blank_first.is_ok_and(|puzzle| puzzle.check_solvable().is_ok())
    {
        reason += ". As it is, it can reach the goal with the blank first, which benchmark boards use: --goal blank-first";
    }
    Some(Answer::Unsolvable(reason))
}
