//! Measures time, where there is a clock.

use std::time::Duration;
#[cfg(not(all(target_family = "wasm", feature = "js-clock")))]
use std::time::Instant;

#[cfg(all(target_family = "wasm", feature = "js-clock"))]
use web_time::Instant;

/// Without an operating system, as in a browser, reading the standard clock would panic.
const HAS_CLOCK: bool =
    !cfg!(all(target_family = "wasm", target_os = "unknown")) || cfg!(feature = "js-clock");

/// Stands at zero on a target without a clock.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch(Option<Instant>);

impl Stopwatch {
    pub fn start() -> Stopwatch {
        Stopwatch(HAS_CLOCK.then(Instant::now))
    }

    pub fn elapsed(self) -> Duration {
        self.0.map_or(Duration::ZERO, |started| started.elapsed())
    }
}
