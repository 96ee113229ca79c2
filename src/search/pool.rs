//! Lets idle threads take nodes from busy ones.
//!
//! A busy thread only reads one atomic between batches. The lock is taken when a thread is idle.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

pub(super) struct Pool<Node> {
    /// Idle threads less the shares on offer.
    demand: AtomicIsize,
    is_closed: AtomicBool,
    state: Mutex<State<Node>>,
    changed: Condvar,
}

struct State<Node> {
    shares: Vec<Vec<Node>>,
    busy: usize,
}

impl<Node> Pool<Node> {
    /// The calling thread counts as busy.
    pub fn new() -> Pool<Node> {
        let state = Mutex::new(State { shares: Vec::new(), busy: 1 });
        Pool {
            demand: AtomicIsize::new(0),
            is_closed: AtomicBool::new(false),
            state,
            changed: Condvar::new(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State<Node>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts the calling thread as busy, until it calls [`Pool::take`].
    pub fn join(&self) {
        self.state().busy += 1;
    }

    pub fn is_wanted(&self) -> bool {
        self.demand.load(Relaxed) > 0
    }

    pub fn offer(&self, share: Vec<Node>) {
        self.demand.fetch_sub(1, Relaxed);
        self.state().shares.push(share);
        self.changed.notify_one();
    }

    /// Waits for more nodes. `None` means that the pass is over.
    pub fn take(&self) -> Option<Vec<Node>> {
        self.demand.fetch_add(1, Relaxed);
        let mut state = self.state();
        state.busy -= 1;
        while !self.is_closed() {
            if let Some(share) = state.shares.pop() {
                state.busy += 1;
                return Some(share);
            }
            if state.busy == 0 {
                break;
            }
            state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }

    /// The nodes that were still on offer when the pool closed.
    pub fn unclaimed(&self) -> Vec<Node> {
        self.state().shares.drain(..).flatten().collect()
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Relaxed)
    }

    /// Ends the pass for every thread when dropped, so that a panic leaves none waiting.
    pub fn closer(&self) -> impl Drop {
        struct Closer<'a, Node>(&'a Pool<Node>);
        impl<Node> Drop for Closer<'_, Node> {
            fn drop(&mut self) {
                let _state = self.0.state();
                self.0.is_closed.store(true, Relaxed);
                self.0.changed.notify_all();
            }
        }
        Closer(self)
    }
}
