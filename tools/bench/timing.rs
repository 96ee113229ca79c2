//! What a solver answered on some boards, and how long it took.

use std::num::NonZeroUsize;

use crate::Result;
use crate::boards::Case;
use crate::programs::Programs;

#[derive(Clone, Default)]
pub struct Timing {
    pub lengths: Vec<u64>,
    pub nodes: u64,
    /// The time of each board.
    pub millis: Vec<f64>,
    /// Where the boards shared one process, its wall time.
    pub batch_millis: Option<f64>,
}

/// Each contender's timing of one piece of work, with the best time of each process.
pub fn best_of(
    rounds: NonZeroUsize,
    contenders: &[Programs],
    mut run: impl FnMut(&Programs) -> Result<Timing>,
) -> Result<Vec<Timing>> {
    let mut best: Vec<Option<Timing>> = vec![None; contenders.len()];
    for round in 0..rounds.get() {
        let mut turns: Vec<_> = contenders.iter().zip(&mut best).collect();
        // A run finds in the processor's cache what the one before left, so the order changes.
        if round % 2 == 1 {
            turns.reverse();
        }
        for (programs, best) in turns {
            let timing = run(programs)?;
            best.get_or_insert_with(|| timing.clone()).keep_best(&timing);
        }
    }
    Ok(best.into_iter().flatten().collect())
}

/// Times the contenders on the same boards, and checks their lengths. They take turns, so that slow
/// minutes fall on all. A turn of several boards is a batch.
pub fn in_turns(
    contenders: &[Programs],
    (cases, boards_a_turn): (&mut [Case], usize),
    options: &str,
    rounds: NonZeroUsize,
) -> Result<Vec<Timing>> {
    let mut timings = vec![Timing::default(); contenders.len()];
    for turn in cases.chunks_mut(boards_a_turn) {
        let best = best_of(rounds, contenders, |programs| {
            let timing = match turn {
                [_] => programs.process_each(turn, options)?,
                _ => programs.batch(turn, options)?,
            };
            timing.check_lengths(turn).map(|()| timing)
        })?;
        timings.iter_mut().zip(best).for_each(|(all, best)| all.extend(best));
    }
    Ok(timings)
}

impl Timing {
    pub fn add(&mut self, length: u64, nodes: u64, millis: f64) {
        self.lengths.push(length);
        self.nodes += nodes;
        self.millis.push(millis);
    }

    pub fn extend(&mut self, more: Timing) {
        if let Some(millis) = more.batch_millis {
            *self.batch_millis.get_or_insert(0.0) += millis;
        }
        self.lengths.extend(more.lengths);
        self.nodes += more.nodes;
        self.millis.extend(more.millis);
    }

    pub fn total_millis(&self) -> f64 {
        self.batch_millis.unwrap_or_else(|| self.millis.iter().sum())
    }

    pub fn mean_millis(&self) -> f64 {
        self.total_millis() / self.lengths.len() as f64
    }

    pub fn worst_millis(&self) -> f64 {
        self.millis.iter().copied().fold(0.0, f64::max)
    }

    pub fn mean_nodes(&self) -> u64 {
        self.nodes / self.lengths.len() as u64
    }

    /// Takes in another round on the same boards. Noise only ever adds time, so each process keeps
    /// its best.
    pub fn keep_best(&mut self, round: &Timing) {
        self.millis.iter_mut().zip(&round.millis).for_each(|(best, &new)| *best = best.min(new));
        self.batch_millis = self.batch_millis.zip(round.batch_millis).map(|(a, b)| a.min(b));
    }

    /// Checks the lengths that `cases` know, and teaches them the others for the next solver.
    pub fn check_lengths(&self, cases: &mut [Case]) -> Result<()> {
        if self.lengths.len() != cases.len() {
            return Err(format!("{} answers for {} boards", self.lengths.len(), cases.len()).into());
        }
        for (case, &length) in cases.iter_mut().zip(&self.lengths) {
            let (start, goal, known) =
                (&case.start, &case.goal, *case.length.get_or_insert(length));
            if length != known {
                return Err(format!("{start} -> {goal}: {length} moves, not {known}").into());
            }
        }
        Ok(())
    }
}
