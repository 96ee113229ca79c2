//! The solver and its limits, as the options set them.

use xxgame::notation::{Notation, Position, Reader, Text};
use xxgame::{Config, Control, Solver};

use crate::answer::Answer;
use crate::arguments::{Arguments, Switch};
use crate::failure::Failure;
use crate::{bars, input, signals};

pub struct Session {
    pub arguments: Arguments,
    pub config: Config,
    pub solver: Solver,
    pub control: Control,
    reader: Reader,
}

impl Session {
    pub fn new(arguments: Arguments) -> Result<Session, Failure> {
        let threads = arguments.threads.map(usize::from);
        let mut config = Config::new().write_tables(true);
        config = with(config, Config::build_threads, threads);
        config = with(config, Config::tables, arguments.tables.clone());
        config = with(config, Config::set, arguments.set);
        config = with(config, Config::heuristic, arguments.heuristic);
        config = with(config, Config::algorithm, arguments.algorithm);
        config = with(config, Config::kernel, arguments.kernel);

        let mut control =
            Control::new().cancel_flag(signals::install()).on_progress(bars::listener("xxgame"));
        control = with(control, Control::threads, threads);
        control = with(control, Control::time_limit, arguments.time_limit);

        let (solver, reader) = (Solver::new(config.clone())?, input::reader(&arguments)?);
        Ok(Session { arguments, config, solver, control, reader })
    }

    /// The position in `text`, or the goal alone if there is none.
    pub fn read(&self, text: Option<&Text>) -> Result<Position, Failure> {
        let position = text.map_or_else(|| self.reader.read_goal(), |text| self.reader.read(text));
        let mut position = position.map_err(|error| match text.and_then(Text::first_line) {
            Some(line) if self.arguments.batch && !error.to_string().starts_with("line ") => {
                Failure::usage(format!("line {line}: {}", Failure::from(error).message))
            }
            _ => error.into(),
        })?;
        position.puzzle = position.puzzle.with_metric(self.arguments.metric);
        Ok(position)
    }

    /// What no switch, `-solve` or `-hint` says of a position.
    pub fn answer(&self, position: &Position, control: &Control) -> Answer {
        if let Some(refusal) = Answer::if_unsolvable(position) {
            return refusal;
        }
        let puzzle = &position.puzzle;
        let answer = match self.arguments.switch() {
            Switch::Solve => self.solver.solve(puzzle, control).map(|solution| {
                let moves = self.notation().write(puzzle, &solution.moves);
                Answer::Solved { length: solution.moves.len(), moves, stats: Some(solution.stats) }
            }),
            Switch::Hint => self.solver.hints(puzzle, control).map(|hints| {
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
