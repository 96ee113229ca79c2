//! What each switch does with one position.

use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;
use std::time::Instant;

use xxgame::notation::{Position, write_board};
use xxgame::{Error, Puzzle, Scrambler, Solver, StopReason};

use crate::answer::Answer;
use crate::arguments::{self, Arguments, Switch};
use crate::failure::{DONE, Failure, LIMIT};
use crate::json::{Fields, Object};
use crate::output::Output;
use crate::session::Session;
use crate::{batch, input, review, signals, stats, visual};

/// Returns the exit code.
pub fn run(arguments: Arguments) -> Result<u8, Failure> {
    if arguments.man || arguments.completions.is_some() {
        arguments::print_reference(arguments.completions)?;
        return Ok(DONE);
    }
    arguments.check()?;
    let session = Session::new(arguments)?;
    let text = match &session.arguments.position {
        Some(argument) if session.arguments.batch => {
            let input = input::batch(argument)?;
            return batch::run(session, input);
        }
        Some(argument) => Some(input::position(argument)?),
        None => None,
    };
    let position = session.read(text.as_ref())?;
    let mut job = Job { session: &session, puzzle: &position.puzzle, output: Output::new() };
    let code = job.run(&position);
    job.output.flush()?;
    code
}

struct Job<'a> {
    session: &'a Session,
    puzzle: &'a Puzzle,
    output: Output,
}

impl Job<'_> {
    fn run(&mut self, position: &Position) -> Result<u8, Failure> {
        if let Some(notice) = &position.notice {
            self.output.note(notice);
            self.output.flush()?;
        }
        if let Some(answer) = Answer::if_unsolvable(position) {
            return self.print(answer);
        }
        match self.session.arguments.switch() {
            Switch::Solve if self.session.arguments.all => self.solve_all(),
            Switch::None | Switch::Solve | Switch::Hint => self
                .print(signals::deferred(|| self.session.answer(position, &self.session.control))),
            Switch::Show => self.show(),
            Switch::Play => self.play(),
            Switch::Review => review::run(self.session, self.puzzle, &mut self.output),
            Switch::Scramble => self.scramble(),
        }
    }

    fn print(&mut self, answer: Answer) -> Result<u8, Failure> {
        Ok(answer.print(&self.session.arguments, Some(self.puzzle), None, &mut self.output)?)
    }

    fn solve_all(&mut self) -> Result<u8, Failure> {
        let Job { session, puzzle, output } = self;
        let (started, mut count, mut written) = (Instant::now(), 0, Ok(()));
        let searched = signals::deferred(|| {
            session.solver.all_solutions(puzzle, &session.control, |solution| {
                let (length, moves) = (solution.len(), session.notation().write(puzzle, solution));
                let lines = match count {
                    _ if session.arguments.json => {
                        let board = session.arguments.stats.then_some(*puzzle);
                        let answer = Answer::Solved { length, moves, stats: None };
                        answer.json().with_stats(board, None).to_string()
                    }
                    0 => format!("{length}\n{}", moves.join(" ")),
                    _ => moves.join(" "),
                };
                count += 1;
                written = output.line(lines.trim_end()).and_then(|()| output.flush());
                if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            })
        });
        written?;
        if session.arguments.stats {
            output.aside(&stats::summary(count, "solutions", started.elapsed()));
        }
        searched.map_or_else(|error| self.print(error.into()), |()| Ok(DONE))
    }

    fn show(&mut self) -> Result<u8, Failure> {
        let Session { arguments, solver, control, .. } = self.session;
        let presentation =
            visual::Presentation::new(arguments.output.as_deref(), arguments.picture.as_deref())?;
        let solution = match signals::deferred(|| solver.solve(self.puzzle, control)) {
            Ok(solution) => solution,
            Err(error) => return self.print(error.into()),
        };
        crate::bars::clear();
        presentation.show(self.puzzle, &solution.moves)?;
        if arguments.stats {
            self.output.aside(&stats::table(&solution.stats));
        }
        Ok(DONE)
    }

    fn play(&mut self) -> Result<u8, Failure> {
        let Session { arguments, config, solver, control, .. } = self.session;
        solver.check_quick(self.puzzle)?;
        let mut puzzle = self.puzzle.clone();
        if arguments.position.is_none() {
            let mut scrambler = self.scrambler();
            puzzle = self.deal(&mut scrambler)?;
            // Only a tiny puzzle is ever dealt solved, and that is no game.
            while puzzle.is_solved() && arguments.distance.is_none() {
                puzzle = scrambler.deal();
            }
        }
        crate::bars::clear();
        let solver = Solver::new(config.clone())?;
        visual::play(solver, &puzzle, control)?;
        Ok(DONE)
    }

    fn scramble(&mut self) -> Result<u8, Failure> {
        let Arguments { count, distance, json, .. } = self.session.arguments;
        let mut scrambler = self.scrambler();
        for _ in 0..count.unwrap_or(1) {
            let board = write_board(&self.deal(&mut scrambler)?);
            if json {
                let fields = Fields::Scramble { board: &board, length: distance };
                self.output.line(Object::new("solvable", fields))?;
            } else {
                self.output.line(board)?;
            }
            if distance.is_some() {
                self.output.flush()?;
            }
        }
        Ok(DONE)
    }

    fn scrambler(&self) -> Scrambler {
        let seed = self.session.arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(0));
        Scrambler::new(self.puzzle, seed)
    }

    fn deal(&self, scrambler: &mut Scrambler) -> Result<Puzzle, Failure> {
        let Session { arguments, solver, control, .. } = self.session;
        let Some(distance) = arguments.distance else { return Ok(scrambler.deal()) };
        // The bound of whichever board was being tried would mean nothing to the user.
        let stopped = |why| Failure {
            code: LIMIT,
            message: format!("{why} before a board at distance {distance} was found"),
        };
        match signals::deferred(|| scrambler.deal_at(distance, solver, control)) {
            _ if signals::has_come() => Err(stopped("interrupted")),
            Err(Error::Stopped { reason: StopReason::Time, .. }) => {
                Err(stopped("the time limit was reached"))
            }
            dealt => Ok(dealt?),
        }
    }
}
