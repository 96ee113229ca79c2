//! One result, as lines, as a batch line or as JSON.

use std::fmt::Write;
use std::io;

use serde_json::{Value, json};
use xxgame::{Error, Stats};

use crate::arguments::Arguments;
use crate::failure::{DONE, Failure, LIMIT, UNSOLVED};
use crate::output::Output;
use crate::stats;

pub enum Answer {
    Solvable,
    Solved { length: usize, moves: Vec<String>, stats: Option<Stats> },
    Hints { length: u32, moves: Vec<String>, stats: Stats },
    Unsolvable(String),
    Limit { lower_bound: u32, nodes: u64, message: String },
    Failed(Failure),
}

impl From<Error> for Answer {
    fn from(error: Error) -> Answer {
        match error {
            Error::Unsolvable(reason) => Answer::Unsolvable(reason.to_string()),
            Error::Stopped { lower_bound, nodes, .. } => {
                Answer::Limit { lower_bound, nodes, message: error.to_string() }
            }
            _ => Answer::Failed(error.into()),
        }
    }
}

impl Answer {
    /// Prints the answer for a lone position, or for the batch line `line`. Returns its exit code.
    pub fn print(
        &self,
        arguments: &Arguments,
        line: Option<usize>,
        output: &mut Output,
    ) -> io::Result<u8> {
        match (self, line) {
            _ if arguments.json => output.line(self.json())?,
            (Answer::Solvable, _) => output.line("solvable")?,
            (Answer::Unsolvable(_), _) => output.line("unsolvable")?,
            (Answer::Solved { length, moves, .. }, _) => {
                output.line(listed(length, moves, line.is_some()))?
            }
            (Answer::Hints { length, moves, .. }, _) => {
                output.line(listed(length, moves, line.is_some()))?
            }
            (Answer::Limit { lower_bound, .. }, Some(_)) => {
                output.line(format_args!("limit: at least {lower_bound}"))?
            }
            (Answer::Failed(failure), Some(_)) => {
                output.line(format_args!("error: {}", failure.message.replace('\n', " ")))?
            }
            (Answer::Limit { .. } | Answer::Failed(_), None) => {}
        }
        match self {
            Answer::Unsolvable(message) | Answer::Limit { message, .. } => {
                output.note_on(line, message)
            }
            Answer::Failed(failure) if line.is_none() => output.note(&failure.message),
            _ => {}
        }
        match (self.stats().filter(|_| arguments.stats), line) {
            (Some(stats), None) => output.aside(&stats::table(stats)),
            (Some(stats), Some(_)) => output.note_on(line, &stats::line(stats)),
            (None, _) => {}
        }
        Ok(match self {
            Answer::Solvable | Answer::Solved { .. } | Answer::Hints { .. } => DONE,
            Answer::Unsolvable(_) => UNSOLVED,
            Answer::Limit { .. } => LIMIT,
            Answer::Failed(failure) => failure.code,
        })
    }

    pub fn stats(&self) -> Option<&Stats> {
        match self {
            Answer::Solved { stats, .. } => stats.as_ref(),
            Answer::Hints { stats, .. } => Some(stats),
            _ => None,
        }
    }

    pub fn json(&self) -> String {
        let (status, mut fields) = match self {
            Answer::Solvable => ("solvable", vec![]),
            Answer::Solved { length, moves, .. } => {
                ("solved", vec![("length", json!(length)), ("moves", json!(moves))])
            }
            Answer::Hints { length, moves, .. } => {
                ("solved", vec![("length", json!(length)), ("hints", json!(moves))])
            }
            Answer::Unsolvable(message) => ("unsolvable", vec![("message", json!(message))]),
            Answer::Limit { lower_bound, nodes, message } => (
                "limit",
                vec![
                    ("lower_bound", json!(lower_bound)),
                    ("nodes", json!(nodes)),
                    ("message", json!(message)),
                ],
            ),
            Answer::Failed(Failure { code, message }) => {
                (if *code == LIMIT { "limit" } else { "error" }, vec![("message", json!(message))])
            }
        };
        if let Some(stats) = self.stats() {
            fields.extend([
                ("nodes", json!(stats.nodes)),
                ("millis", json!(stats::millis(stats.search_time))),
            ]);
        }
        json_object(status, &fields)
    }
}

fn listed(length: impl ToString, moves: &[String], is_one_line: bool) -> String {
    let separator = if is_one_line { " " } else { "\n" };
    moves.iter().fold(length.to_string(), |text, slide| text + separator + slide)
}

/// One line of JSON, with `status` first and the other fields in the order given.
pub fn json_object(status: &str, fields: &[(&str, Value)]) -> String {
    let mut text = format!("{{\"status\":\"{status}\"");
    for (name, value) in fields {
        let _ = write!(text, ",\"{name}\":{value}");
    }
    text + "}"
}
