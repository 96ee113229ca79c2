//! Runs one call into the library without the GIL.
//!
//! Python handles signals only on its main thread, and users expect their callbacks on the thread
//! that called. So the work goes to a new thread, and the calling thread runs errands for it.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use xxgame::{Control, Error, Progress};

use crate::errors;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);
/// As much as a program's main thread has.
const STACK_BYTES: usize = 8 << 20;

/// The settings of one call. The package has checked them.
#[derive(FromPyObject)]
pub struct Limits {
    time_limit: Option<f64>,
    threads: Option<usize>,
    /// Takes a kind, a message, and the work done and in all.
    listener: Py<PyAny>,
}

type Errand = Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>;

/// The thread that called from Python.
#[derive(Clone)]
pub struct Caller(Sender<Errand>);

impl Caller {
    /// An exception from the errand cancels the call, and is raised at its end.
    fn post(&self, errand: impl FnOnce(Python<'_>) -> PyResult<()> + Send + 'static) {
        // After an exception the caller takes no more errands.
        let _ = self.0.send(Box::new(errand));
    }

    /// Waits for the errand's result, which is `None` once the call is cancelled.
    pub fn ask<T: Send + 'static>(
        &self,
        errand: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> Option<T> {
        let (reply, answer) = mpsc::channel();
        self.post(move |py| errand(py).map(|value| _ = reply.send(value)));
        answer.recv().ok()
    }
}

pub fn run<T: Send>(
    py: Python<'_>,
    Limits { time_limit, threads, listener }: Limits,
    work: impl FnOnce(&Control, &Caller) -> Result<T, Error> + Send,
) -> PyResult<T> {
    let (cancel, (sender, errands)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
    let caller = Caller(sender);
    let mut control = reporting(Arc::new(listener), caller.clone()).cancel_flag(cancel.clone());
    // A limit too long to hold is none.
    if let Some(limit) = time_limit.and_then(|it| Duration::try_from_secs_f64(it).ok()) {
        control = control.time_limit(limit);
    }
    if let Some(threads) = threads {
        control = control.threads(threads);
    }
    py.detach(|| {
        thread::scope(|scope| {
            let worker = thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, move || work(&control, &caller))
                .map_err(|error| errors::internal(format!("cannot start a thread: {error}")))?;
            let served = serve(errands, &cancel);
            let outcome = worker.join();
            served?;
            outcome
                .map_err(|_| errors::internal("a fault in xxgame; please report this call"))?
                .map_err(errors::raised)
        })
    })
}

/// Returns when the work has ended, or has been told to.
fn serve(errands: Receiver<Errand>, cancel: &AtomicBool) -> PyResult<()> {
    loop {
        let errand = match errands.recv_timeout(SIGNAL_INTERVAL) {
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
            received => received.ok(),
        };
        Python::attach(|py| py.check_signals().and_then(|()| errand.map_or(Ok(()), |it| it(py))))
            .inspect_err(|_| cancel.store(true, Relaxed))?;
    }
}

fn reporting(listener: Arc<Py<PyAny>>, caller: Caller) -> Control {
    Control::new().on_progress(move |progress| {
        let report = match progress {
            Progress::Task { name, done, total, .. } => ("task", name.to_owned(), done, total),
            Progress::Search { lower_bound, nodes, expected_nodes, .. } => {
                ("search", format!("at least {lower_bound} moves"), nodes, expected_nodes)
            }
            Progress::BoundFinished { bound, nodes, time, .. } => {
                let message = format!("bound {bound} finished: {nodes} nodes in {time:.1?}");
                ("bound", message, nodes, nodes)
            }
            Progress::Notice(text) => ("notice", text.to_owned(), 0, 0),
            Progress::StrongerTablesFit { set, .. } => {
                let call = format!("xxgame.build_tables(\"{set}\")");
                ("notice", format!("{call} would make such boards many times faster"), 0, 0)
            }
            _ => return,
        };
        let listener = listener.clone();
        caller.post(move |py| listener.call1(py, report).map(drop));
    })
}
