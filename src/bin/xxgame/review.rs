//! `-review`: each mistake as soon as it is known, then the verdict.

use std::ops::ControlFlow;
use std::time::Instant;

use xxgame::notation::{MoveList, Notation};
use xxgame::render::style::count_moves;
use xxgame::{Move, Puzzle, Review};

use crate::answer::Answer;
use crate::failure::{DONE, Failure, UNSOLVED};
use crate::json::{Fields, Mistake, Object, UnfinishedReview};
use crate::output::Output;
use crate::session::Session;
use crate::{input, signals, stats};

/// Returns the exit code.
pub fn run(session: &Session, puzzle: &Puzzle, output: &mut Output) -> Result<u8, Failure> {
    let Session { arguments, solver, control, .. } = session;
    let text = input::moves(arguments.review.as_deref().unwrap_or_default())?;
    let (started, notation) = (Instant::now(), session.notation());
    let list = notation.read(&text, puzzle)?;
    let mut findings = Findings::new(puzzle, &list.moves, notation);
    let mut written = Ok(());
    let reviewed = signals::deferred(|| {
        solver.review_as_played(puzzle, &list.moves, control, |played, review| {
            if let Some(mistake) = findings.follow(played, review).filter(|_| !arguments.json) {
                written = output.line(describe(mistake)).and_then(|()| output.flush());
            }
            if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    });
    written?;
    let Findings { played, optimum, mistakes, .. } = findings;
    let code = match reviewed.map_err(Answer::from) {
        Ok(review) => {
            let verdict = verdict(&list, &review, notation);
            if arguments.json {
                let object = json(&list, &review, &mistakes, verdict.join("; "));
                output.line(object.with_stats(arguments.stats.then_some(puzzle), None))?;
            } else {
                output.line(verdict.join("\n"))?;
            }
            if list.reaches_goal { DONE } else { UNSOLVED }
        }
        Err(mut answer) => {
            if let (Answer::Limit(limit), Some(optimum)) = (&mut answer, optimum) {
                limit.message +=
                    &format!("; {played} of {} reviewed", count_moves(list.moves.len()));
                limit.review = Some(UnfinishedReview { reviewed: played, optimum, mistakes });
                // They are those of a board on the way, not of the position.
                limit.stats = None;
            }
            answer.print(arguments, Some(puzzle), None, output)?
        }
    };
    if arguments.stats {
        output.aside(&stats::summary(played as u64, "moves", started.elapsed()));
    }
    Ok(code)
}

/// What the review has found so far.
struct Findings<'a> {
    moves: &'a [Move],
    notation: Notation,
    played: usize,
    /// The puzzle after those moves. A notation may name a move by its tile.
    puzzle: Puzzle,
    optimum: Option<u32>,
    mistakes: Vec<Mistake>,
}

impl<'a> Findings<'a> {
    fn new(puzzle: &Puzzle, moves: &'a [Move], notation: Notation) -> Findings<'a> {
        let puzzle = puzzle.clone();
        Findings { moves, notation, played: 0, puzzle, optimum: None, mistakes: Vec::new() }
    }

    /// Takes in the review of one move more, and returns that move if it was a mistake.
    fn follow(&mut self, played: usize, review: &Review) -> Option<&Mistake> {
        (self.played, self.optimum) = (played, Some(review.optimum));
        let slide = *self.moves[..played].last()?;
        let after = self.puzzle.after(slide)?;
        let before = std::mem::replace(&mut self.puzzle, after);
        let mistake = review.mistakes.get(self.mistakes.len())?;
        let write = |slide: Move| self.notation.write(&before, &[slide]).concat();
        self.mistakes.push(Mistake {
            number: played,
            played: write(slide),
            better: mistake.better.map(write),
            before: mistake.before,
            after: mistake.after,
        });
        self.mistakes.last()
    }
}

fn describe(Mistake { number, played, better, before, after }: &Mistake) -> String {
    let better = match better {
        Some(better) => format!("better was {better}"),
        None => "the goal was reached".to_owned(),
    };
    format!("move {number}: {played} lost ground ({before} to go, then {after}); {better}")
}

fn verdict(list: &MoveList, review: &Review, notation: Notation) -> Vec<String> {
    let (&Review { optimum, remaining, .. }, length) = (review, list.moves.len());
    let moves = count_moves(length);
    let mut lines = vec![match &list.illegal {
        Some(reason) => format!("move {} is illegal: {reason}", length + 1),
        None if remaining > 0 => {
            format!("not solved: {remaining} to go after {moves}; the optimum is {optimum}")
        }
        None if length == optimum as usize => format!("solved in {moves}, which is optimal"),
        None => format!("solved in {moves}; the optimum is {optimum}"),
    }];
    if list.works_reversed {
        lines.push(String::from(match notation {
            Notation::Blank => {
                "the moves work as the tiles' directions: leave out --notation blank"
            }
            _ => "the moves work as the blank's directions: give --notation blank",
        }));
    }
    lines
}

fn json<'a>(
    list: &MoveList,
    review: &Review,
    mistakes: &'a [Mistake],
    message: String,
) -> Object<'a> {
    let (&Review { optimum, remaining, .. }, length) = (review, list.moves.len());
    let illegal = list.illegal.as_ref().map(|_| length + 1);
    let fields = Fields::Review { length, optimum, remaining, mistakes, illegal, message };
    Object::new(if list.reaches_goal { "solved" } else { "error" }, fields)
}
