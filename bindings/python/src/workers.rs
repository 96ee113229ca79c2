//! Hands a search's jobs to the package's dispatcher, which runs them on an executor.

use std::sync::Arc;

use pyo3::prelude::*;

use crate::call::Caller;

pub struct Workers<'a> {
    pub dispatcher: Arc<Py<PyAny>>,
    pub caller: &'a Caller,
}

impl xxgame::Workers for Workers<'_> {
    fn replace_jobs(&self, jobs: Vec<String>) {
        let dispatcher = self.dispatcher.clone();
        self.caller.ask(move |py| dispatcher.call_method1(py, "replace_jobs", (jobs,)).map(drop));
    }

    fn next_report(&self) -> Option<String> {
        let dispatcher = self.dispatcher.clone();
        self.caller.ask(move |py| dispatcher.call_method0(py, "next_report")?.extract(py))?
    }
}
