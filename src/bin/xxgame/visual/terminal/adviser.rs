//! Distances and hints, worked out on another thread so that the keys never wait.

use std::collections::HashMap;
use std::panic;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use xxgame::{Board, Control, Error, Move, Progress, Puzzle, Solution, Solver, StopReason};

use super::super::replay::Replay;

/// What the solver found out about a board.
#[derive(Clone, Copy)]
pub enum Advice {
    /// The distance, and the first move of a shortest solution.
    Exact { distance: usize, hint: Option<Move> },
    /// The search reached a limit with this much proven.
    AtLeast(u32),
}

pub struct Adviser {
    solver: Arc<Solver>,
    puzzle: Puzzle,
    control: Control,
    known: HashMap<Board, Advice>,
    search: Option<Search>,
}

struct Search {
    board: Board,
    cancel: Arc<AtomicBool>,
    /// The solver's latest word on what it is doing.
    activity: Arc<Mutex<String>>,
    /// Never waited for: a table build cannot be cancelled, but is safe to end with the process.
    thread: JoinHandle<Result<Solution, Error>>,
}

impl Adviser {
    pub fn new(solver: Solver, puzzle: &Puzzle, control: &Control) -> Adviser {
        let (puzzle, control) = (puzzle.clone(), control.clone());
        Adviser { solver: Arc::new(solver), puzzle, control, known: HashMap::new(), search: None }
    }

    pub fn advice(&self, board: &Board) -> Option<Advice> {
        let solved = Advice::Exact { distance: 0, hint: None };
        self.puzzle.goal().is_met_by(board).then_some(solved).or(self.known.get(board).copied())
    }

    /// What keeps the solver busy, if it has said.
    pub fn activity(&self) -> String {
        let activity = self.search.as_ref().and_then(|search| search.activity.lock().ok());
        activity.map_or(String::new(), |text| text.clone())
    }

    /// Collects a finished search, and steers the work to `board` and after that to the start.
    pub fn attend_to(&mut self, board: &Board) -> Result<(), Error> {
        if let Some(search) = self.search.take_if(|search| search.thread.is_finished()) {
            let result = search.thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic));
            self.learn(search.board, result)?;
        }
        let wanted =
            [*board, *self.puzzle.start()].into_iter().find(|board| self.advice(board).is_none());
        match &self.search {
            Some(search) if Some(search.board) == wanted => {}
            Some(search) => search.cancel.store(true, Ordering::Relaxed),
            None => self.search = wanted.map(|board| self.begin(board)),
        }
        Ok(())
    }

    fn begin(&self, board: Board) -> Search {
        let (cancel, activity) = (Arc::<AtomicBool>::default(), Arc::<Mutex<String>>::default());
        let latest = activity.clone();
        let control =
            self.control.clone().cancel_flag(cancel.clone()).on_progress(move |progress| {
                if let Ok(mut latest) = latest.lock() {
                    *latest = describe(progress);
                }
            });
        let (solver, puzzle) = (self.solver.clone(), self.puzzle_from(board));
        let thread = thread::spawn(move || solver.solve(&puzzle, &control));
        Search { board, cancel, activity, thread }
    }

    fn learn(&mut self, board: Board, result: Result<Solution, Error>) -> Result<(), Error> {
        match result {
            // The rest of a shortest solution is shortest too, so following hints needs no search.
            Ok(Solution { moves, .. }) => {
                let boards = Replay::new(&self.puzzle_from(board), &moves).boards;
                for (step, board) in boards.into_iter().enumerate() {
                    let (distance, hint) = (moves.len() - step, moves.get(step).copied());
                    self.known.insert(board, Advice::Exact { distance, hint });
                }
            }
            Err(Error::Stopped { reason: StopReason::Cancelled, .. }) => {}
            Err(Error::Stopped { lower_bound, .. }) => {
                self.known.insert(board, Advice::AtLeast(lower_bound));
            }
            Err(error) => return Err(error),
        }
        Ok(())
    }

    fn puzzle_from(&self, board: Board) -> Puzzle {
        self.puzzle.with_start(board).expect("moves keep the same tiles")
    }
}

fn describe(progress: Progress<'_>) -> String {
    match progress {
        Progress::Notice(text) => text.replace(char::is_control, " "),
        Progress::Task { name, done, total, .. } if done < total => {
            format!("Play on; {name} ({:.0}%)", (100.0 * done as f64 / total as f64).floor())
        }
        Progress::Search { lower_bound, .. } => format!("Searching: at least {lower_bound} moves"),
        _ => String::new(),
    }
}
