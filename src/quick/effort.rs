//! How wide the beams of one solution are, and how they keep to a time.

use std::time::Duration;

use super::beam::Beam;
use super::layout::Layout;
use super::score::Scorer;
use crate::puzzle::Metric;
use crate::search::{Stop, Watch};

/// A beam that is late narrows no further, since it would die out too often.
pub(super) const NARROWEST: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Effort<'a> {
    pub width: usize,
    pub metric: Metric,
    /// If there are several, the work runs in a pool of them.
    pub threads: usize,
    pub watch: &'a Watch<'a>,
    /// The search time by which the work should be done.
    pub end: Option<Duration>,
}

impl Effort<'_> {
    pub fn is_late(self) -> bool {
        self.end.is_some_and(|end| self.watch.times().0 >= end)
    }

    /// Does both, at once if there are threads.
    pub fn join<T: Send>(
        self,
        one: impl FnOnce() -> T + Send,
        other: impl FnOnce() -> T + Send,
    ) -> (T, T) {
        if self.threads > 1 { rayon::join(one, other) } else { (one(), other()) }
    }

    /// The same, with only a part of the time that is left.
    pub fn with_share(self, share: f64) -> Self {
        let now = self.watch.times().0;
        Effort { end: self.end.map(|end| now + end.saturating_sub(now).mul_f64(share)), ..self }
    }
}

/// Steps the beams of one stage, and narrows them if they would not end in time.
pub(super) struct Pacer<'a> {
    effort: Effort<'a>,
    began: Duration,
    /// About how many moves the stage takes, how many were made, and the sum of their widths.
    moves: usize,
    made: usize,
    work: u64,
    has_narrowed: bool,
    is_late: bool,
}

impl<'a> Pacer<'a> {
    pub fn new(effort: Effort<'a>, moves: usize) -> Pacer<'a> {
        let began = effort.watch.times().0;
        Pacer { effort, began, moves, made: 0, work: 0, has_narrowed: false, is_late: false }
    }

    pub fn beam(&self, layout: &Layout, scorer: &Scorer<'_>) -> Beam {
        Beam::new(layout, scorer, self.effort.metric, self.effort.width, self.effort.threads)
    }

    /// Whether the time is up.
    pub fn is_spent(&self) -> bool {
        self.is_late
    }

    pub fn step(&mut self, beam: &mut Beam, scorer: &Scorer<'_>) -> Result<(), Stop> {
        let Effort { width, watch, end, .. } = self.effort;
        watch.add_nodes(beam.step(scorer) as u64);
        (self.made, self.work) = (self.made + 1, self.work + beam.width as u64);
        // A narrow beam's step takes little longer than a look at the clock.
        if width < 16 && !self.made.is_multiple_of(16) {
            return Ok(());
        }
        // A stage that far outlasts its estimate is mending small things, and needs no wide beam.
        let overrun = (self.made / (2 * self.moves + 200) + 1).saturating_pow(2);
        let width = (width / overrun).max(width.min(100));
        beam.width = width;
        if let Some(end) = end {
            let now = watch.times().0;
            let (spent, left) = (now - self.began, end.saturating_sub(now));
            // The first moves are no measure of the speed, and the stage may outlast its estimate.
            let moves = self.moves.saturating_sub(self.made).max(self.moves / 16 + 8);
            let affordable = self.work as f64 * left.div_duration_f64(spent) / moves as f64;
            self.is_late = left.is_zero();
            // A beam that would fit must keep its width and so its moves, however rough the estimate.
            self.has_narrowed |= 16 * spent > left && 2.0 * affordable < width as f64;
            if self.has_narrowed {
                beam.width = (affordable as usize).max(NARROWEST).min(width);
            }
        }
        watch.check()
    }
}
