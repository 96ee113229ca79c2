//! Gets a new thread off its starter's core.
//!
//! Linux sometimes queues a new thread behind its starter although another core is idle, and mends
//! that only at its next tick. The milliseconds until then are much of a hard board's time.

/// The core that a thread was on.
#[derive(Clone, Copy)]
pub(crate) struct Core(#[cfg(target_os = "linux")] usize);

#[cfg(target_os = "linux")]
impl Core {
    pub fn current() -> Core {
        Core(rustix::thread::sched_getcpu())
    }

    /// Lets the threads that were queued on this core run, so that they can [`Core::leave`].
    pub fn make_way(self) {
        std::thread::yield_now();
    }

    /// Moves the calling thread elsewhere if it is on this core. It stays free to run on any.
    pub fn leave(self) {
        use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};
        if Core::current().0 == self.0
            && self.0 < CpuSet::MAX_CPU
            && let Ok(allowed) = sched_getaffinity(None)
        {
            let mut others = allowed;
            others.unset(self.0);
            // Failing, as with no other core, costs only time.
            let _ =
                sched_setaffinity(None, &others).and_then(|()| sched_setaffinity(None, &allowed));
        }
    }
}

#[cfg(not(target_os = "linux"))]
impl Core {
    pub fn current() -> Core {
        Core()
    }

    pub fn make_way(self) {}

    pub fn leave(self) {}
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn leaving_a_core_keeps_every_core_allowed() {
        let allowed = || rustix::thread::sched_getaffinity(None).unwrap();
        let before = allowed();
        Core::current().leave();
        assert_eq!(allowed(), before);
    }
}
