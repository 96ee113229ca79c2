//! Ctrl-C. During a search it sets the cancel flag, so that the run ends with the bound proven so
//! far. At any other time, and the second time, it ends the process as usual.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Mutex, PoisonError};

use signal_hook::consts::SIGINT;
use signal_hook::{flag, low_level};
use xxgame::Progress;

#[derive(Default)]
pub struct Interrupt {
    cancel: Arc<AtomicBool>,
    /// Whether nothing is watching the cancel flag.
    is_deaf: Arc<AtomicBool>,
    searches: Mutex<usize>,
}

impl Interrupt {
    /// If a handler cannot be installed, Ctrl-C keeps its usual effect.
    pub fn install() -> Interrupt {
        let interrupt = Interrupt::default();
        interrupt.is_deaf.store(true, SeqCst);
        let _ = flag::register_conditional_default(SIGINT, interrupt.is_deaf.clone())
            .and_then(|_| flag::register_conditional_default(SIGINT, interrupt.cancel_flag()))
            .and_then(|_| flag::register(SIGINT, interrupt.cancel_flag()));
        interrupt
    }

    pub fn cancel_flag(&self) -> Arc<AtomicBool> {
        self.cancel.clone()
    }

    pub fn has_come(&self) -> bool {
        self.cancel.load(SeqCst)
    }

    /// Runs a search that watches the cancel flag, or a display that must first restore the terminal.
    pub fn during<T>(&self, search: impl FnOnce() -> T) -> T {
        self.count(1);
        let result = search();
        self.count(-1);
        result
    }

    /// A search may stop to build tables, and that work does not watch the flag.
    pub fn follow(&self, progress: Progress<'_>) {
        match progress {
            Progress::Task { .. } if self.has_come() => {
                drop(low_level::emulate_default_handler(SIGINT))
            }
            Progress::Task { done, total, .. } if done == total => self.count(0),
            Progress::Search { .. } => self.count(0),
            _ => self.is_deaf.store(true, SeqCst),
        }
    }

    fn count(&self, change: isize) {
        let mut searches = self.searches.lock().unwrap_or_else(PoisonError::into_inner);
        *searches = searches.saturating_add_signed(change);
        self.is_deaf.store(*searches == 0, SeqCst);
    }
}
