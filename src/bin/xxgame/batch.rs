//! `--batch`: one result a line, in input order, in constant memory.
//! Results are flushed before any wait, so that a program can hold a dialogue through pipes.

use std::cell::RefCell;
use std::io::{self, Read};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Instant;

use xxgame::Control;
use xxgame::notation::{Batch, ParseError, Text};

use crate::answer::Answer;
use crate::arguments::Switch;
use crate::failure::{DONE, Failure, LIMIT};
use crate::output::Output;
use crate::session::Session;
use crate::stats;

/// How many lines may be read ahead of the oldest one without a result.
const WINDOW: usize = 4096;

type Problem = Result<Text, ParseError>;

struct Outcome {
    line: Option<usize>,
    notice: Option<String>,
    answer: Answer,
}

pub fn run(session: Session, input: Box<dyn Read + Send>) -> Result<u8, Failure> {
    let started = Instant::now();
    let threads = match (session.arguments.switch(), session.arguments.threads) {
        (Switch::None, _) => 1,
        (_, Some(threads)) => threads.get(),
        (_, None) => thread::available_parallelism().map_or(1, usize::from),
    };
    let session = Arc::new(session);
    let mut printer =
        Printer { session: &session, output: Output::new(), code: DONE, lines: 0, nodes: 0 };
    let ended = match threads {
        1 => run_in_turn(&mut printer, input),
        _ => run_side_by_side(&mut printer, input, threads),
    };
    if session.arguments.stats {
        printer.output.aside(&format!("nodes: {}", printer.nodes));
        printer.output.aside(&stats::summary(printer.lines, "boards", started.elapsed()));
    }
    printer.output.flush()?;
    ended.map(|()| printer.code)
}

fn work(session: &Session, problem: Problem, control: &Control) -> Outcome {
    let line = problem.as_ref().map_or_else(ParseError::line, Text::first_line);
    match problem.map_err(Failure::usage).and_then(|text| session.read(Some(&text))) {
        Ok(position) => {
            let mut answer = session.answer(&position, control);
            if let (Answer::Failed(failure), Some(line)) = (&mut answer, line) {
                failure.message.insert_str(0, &format!("line {line}: "));
            }
            Outcome { line, notice: position.notice, answer }
        }
        Err(failure) => Outcome { line, notice: None, answer: Answer::Failed(failure) },
    }
}

struct Printer<'a> {
    session: &'a Arc<Session>,
    output: Output,
    /// The highest exit code so far.
    code: u8,
    lines: u64,
    nodes: u64,
}

impl Printer<'_> {
    fn print(&mut self, Outcome { line, notice, answer }: Outcome) -> Result<(), Failure> {
        if let Some(notice) = notice {
            self.output.note_on(line, &notice);
        }
        self.code = self.code.max(answer.print(&self.session.arguments, line, &mut self.output)?);
        self.lines += 1;
        self.nodes += answer.stats().map_or(0, |stats| stats.nodes);
        Ok(())
    }

    /// Ends the batch after Ctrl-C.
    fn check_interrupt(&mut self) -> Result<(), Failure> {
        if !self.session.interrupt.has_come() {
            return Ok(());
        }
        self.output.note("interrupted; later lines have no result");
        Err(Failure { code: LIMIT, message: String::new() })
    }
}

/// Input that flushes the results before each read, since a read may wait.
struct Flushing<'a, 'b, 'c> {
    input: Box<dyn Read + Send>,
    printer: &'a RefCell<&'b mut Printer<'c>>,
    failure: &'a RefCell<Option<io::Error>>,
}

impl Read for Flushing<'_, '_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Err(error) = self.printer.borrow_mut().output.flush() {
            self.failure.replace(Some(error));
            return Ok(0);
        }
        self.input.read(buffer)
    }
}

fn run_in_turn(printer: &mut Printer<'_>, input: Box<dyn Read + Send>) -> Result<(), Failure> {
    let session = printer.session;
    let is_searching = session.arguments.switch() != Switch::None;
    let (printer, failure) = (RefCell::new(printer), RefCell::new(None));
    for problem in Batch::new(Flushing { input, printer: &printer, failure: &failure }) {
        if failure.borrow().is_some() {
            break;
        }
        let mut printer = printer.borrow_mut();
        if is_searching {
            printer.output.flush()?;
        }
        printer.print(work(session, problem, &session.control))?;
        printer.check_interrupt()?;
    }
    failure.take().map_or(Ok(()), |error| Err(error.into()))
}

/// The problems that no thread has taken yet, each with the place for its outcome.
struct Queue {
    jobs: Mutex<Receiver<(Problem, SyncSender<Outcome>)>>,
    length: AtomicUsize,
}

/// One thread reads, `threads` solve and this one prints. None is joined: the reader may be
/// waiting for input when a closed pipe or Ctrl-C ends the process.
fn run_side_by_side(
    printer: &mut Printer<'_>,
    input: Box<dyn Read + Send>,
    threads: usize,
) -> Result<(), Failure> {
    let (job_sender, jobs) = mpsc::channel();
    let (order_sender, order) = mpsc::sync_channel(WINDOW);
    let queue = Arc::new(Queue { jobs: Mutex::new(jobs), length: AtomicUsize::new(0) });
    for _ in 0..threads {
        let (session, queue) = (printer.session.clone(), queue.clone());
        spawn(move || serve(&session, &queue, threads))?;
    }
    spawn(move || {
        for problem in Batch::new(input) {
            let (place, outcome) = mpsc::sync_channel(1);
            queue.length.fetch_add(1, Relaxed);
            if job_sender.send((problem, place)).is_err() || order_sender.send(outcome).is_err() {
                break;
            }
        }
    })?;
    while let Some(outcome) = receive(&order, &mut printer.output)? {
        let outcome = receive(&outcome, &mut printer.output)?.expect("a solving thread panicked");
        printer.print(outcome)?;
        printer.check_interrupt()?;
    }
    Ok(())
}

fn serve(session: &Session, queue: &Queue, threads: usize) {
    let alone = session.control.clone().threads(1);
    while let Some((problem, place)) = queue.jobs.lock().ok().and_then(|jobs| jobs.recv().ok()) {
        // When too few boards wait to keep every thread busy, a hard one may use them all.
        let is_among_last = queue.length.fetch_sub(1, Relaxed) <= threads;
        let _ = place.send(work(
            session,
            problem,
            if is_among_last { &session.control } else { &alone },
        ));
    }
}

fn spawn(task: impl FnOnce() + Send + 'static) -> Result<(), Failure> {
    let refused =
        |error| Failure::usage(format!("cannot start a thread: {error}; give fewer --threads"));
    thread::Builder::new().spawn(task).map(drop).map_err(refused)
}

/// The next message, or `None` if there will be no more. Flushes rather than wait with results.
fn receive<T>(messages: &Receiver<T>, output: &mut Output) -> io::Result<Option<T>> {
    if let Ok(message) = messages.try_recv() {
        return Ok(Some(message));
    }
    output.flush()?;
    Ok(messages.recv().ok())
}
