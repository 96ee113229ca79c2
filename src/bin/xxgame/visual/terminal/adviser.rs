//! Distances and hints, worked out on another thread so that the keys never wait.

use std::collections::HashMap;
use std::panic;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use xxgame::{Board, Control, Error, Move, Progress, Puzzle, Solution, Solver, StopReason};

use super::game::boards_along;

/// How long a notice is kept in view before progress replaces it.
const READING_TIME: Duration = Duration::from_secs(6);
/// How long quitting waits for a cancelled table build to remove its files.
const CLEAN_UP_TIME: Duration = Duration::from_secs(2);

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
    activity: Arc<Mutex<Activity>>,
    thread: JoinHandle<Result<Solution, Error>>,
}

impl Search {
    fn is_building(&self) -> bool {
        self.activity.lock().is_ok_and(|activity| activity.is_building)
    }
}

impl Drop for Adviser {
    fn drop(&mut self) {
        let (Some(search), began) = (&self.search, Instant::now()) else { return };
        search.cancel.store(true, Ordering::Relaxed);
        while !search.thread.is_finished() && began.elapsed() < CLEAN_UP_TIME {
            thread::sleep(Duration::from_millis(5));
        }
    }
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
        activity.map_or(String::new(), |activity| activity.text().to_owned())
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
            // The next board needs the same tables, so a move must not cancel their build.
            Some(search) if Some(search.board) == wanted || search.is_building() => {}
            Some(search) => search.cancel.store(true, Ordering::Relaxed),
            None => self.search = wanted.map(|board| self.begin(board)),
        }
        Ok(())
    }

    fn begin(&self, board: Board) -> Search {
        let (cancel, activity) = (Arc::<AtomicBool>::default(), Arc::<Mutex<Activity>>::default());
        let shared = activity.clone();
        let listen = move |progress: Progress<'_>| {
            if let Ok(mut activity) = shared.lock() {
                activity.follow(progress);
            }
        };
        let control = self.control.clone().cancel_flag(cancel.clone()).on_progress(listen);
        let (solver, puzzle) = (self.solver.clone(), self.puzzle_from(board));
        let thread = thread::spawn(move || solver.solve(&puzzle, &control));
        Search { board, cancel, activity, thread }
    }

    fn learn(&mut self, board: Board, result: Result<Solution, Error>) -> Result<(), Error> {
        match result {
            // The rest of a shortest solution is shortest too, so following hints needs no search.
            Ok(Solution { moves, .. }) => {
                for (step, board) in boards_along(board, &moves).into_iter().enumerate() {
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

/// The solver's latest word on what it is doing.
#[derive(Default)]
struct Activity {
    notice: Option<(String, Instant)>,
    progress: String,
    is_building: bool,
}

impl Activity {
    fn follow(&mut self, progress: Progress<'_>) {
        self.is_building = matches!(progress, Progress::Notice(_) | Progress::Task { .. });
        self.progress = match progress {
            Progress::Notice(text) => {
                let text = text.replace(char::is_control, " ");
                self.notice = Some((text.clone(), Instant::now()));
                text
            }
            Progress::Task { name, done, total, .. } if done < total => {
                format!("Play on; {name} ({:.0}%)", (100.0 * done as f64 / total as f64).floor())
            }
            Progress::Search { lower_bound, .. } => {
                format!("Searching: at least {lower_bound} moves")
            }
            _ => String::new(),
        };
    }

    fn text(&self) -> &str {
        match &self.notice {
            Some((text, given)) if given.elapsed() < READING_TIME => text,
            _ => &self.progress,
        }
    }
}
