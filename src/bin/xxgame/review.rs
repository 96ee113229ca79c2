//! The report of `-review`.

use std::io;

use serde_json::json;
use xxgame::notation::{MoveList, Notation};
use xxgame::{Mistake, Move, Puzzle, Review};

use crate::answer::json_object;
use crate::failure::{DONE, UNSOLVED};
use crate::output::Output;

pub struct Report<'a> {
    pub puzzle: &'a Puzzle,
    pub list: &'a MoveList,
    pub review: &'a Review,
    pub notation: Notation,
}

/// A mistake with its moves in the user's notation.
struct Written<'a> {
    mistake: &'a Mistake,
    played: String,
    better: Option<String>,
}

impl Report<'_> {
    /// Returns the exit code.
    pub fn print(&self, is_json: bool, output: &mut Output) -> io::Result<u8> {
        if is_json {
            output.line(self.json())?;
        } else {
            for Written { mistake: Mistake { index, before, after, .. }, played, better } in
                self.mistakes()
            {
                let better = better.map_or("the goal was reached".to_owned(), |better| {
                    format!("better was {better}")
                });
                output.line(format_args!(
                    "move {}: {played} lost ground ({before} to go, then {after}); {better}",
                    index + 1
                ))?;
            }
            output.line(self.verdict().join("\n"))?;
        }
        Ok(if self.list.reaches_goal { DONE } else { UNSOLVED })
    }

    fn mistakes(&self) -> impl Iterator<Item = Written<'_>> {
        let (mut puzzle, mut made) = (self.puzzle.clone(), 0);
        self.review.mistakes.iter().filter_map(move |mistake| {
            for &slide in &self.list.moves[made..mistake.index] {
                puzzle = puzzle.after(slide)?;
            }
            made = mistake.index;
            let write = |slide: Move| self.notation.write(&puzzle, &[slide]).concat();
            Some(Written {
                mistake,
                played: write(self.list.moves[made]),
                better: mistake.better.map(write),
            })
        })
    }

    fn verdict(&self) -> Vec<String> {
        let (Review { optimum, remaining, .. }, length) = (self.review, self.list.moves.len());
        let moves = format!("{length} move{}", if length == 1 { "" } else { "s" });
        let mut lines = vec![match &self.list.illegal {
            Some(reason) => format!("move {} is illegal: {reason}", length + 1),
            None if *remaining > 0 => {
                format!("not solved: {remaining} to go after {moves}; the optimum is {optimum}")
            }
            None if length == *optimum as usize => format!("solved in {moves}, which is optimal"),
            None => format!("solved in {moves}; the optimum is {optimum}"),
        }];
        if self.list.works_reversed {
            lines.push(String::from(match self.notation {
                Notation::Blank => {
                    "the moves work as the tiles' directions: leave out --notation blank"
                }
                _ => "the moves work as the blank's directions: give --notation blank",
            }));
        }
        lines
    }

    fn json(&self) -> String {
        let mistakes = self.mistakes().map(|Written { mistake, played, better }| {
            json!({"move": mistake.index + 1, "played": played, "better": better, "before": mistake.before, "after": mistake.after})
        });
        let mut fields = vec![
            ("length", json!(self.list.moves.len())),
            ("optimum", json!(self.review.optimum)),
            ("remaining", json!(self.review.remaining)),
            ("mistakes", mistakes.collect()),
        ];
        if self.list.illegal.is_some() {
            fields.push(("illegal", json!(self.list.moves.len() + 1)));
        }
        fields.push(("message", json!(self.verdict().join("; "))));
        json_object(if self.list.reaches_goal { "solved" } else { "error" }, &fields)
    }
}
