//! Builds a multi-tile class table.
//!
//! The states that differ only in how far the blank went down one column are all one move apart,
//! which with the horizontal move before it makes two. Such *lines* are swept until no entry can be
//! lowered.
//!
//! Until its last step the blank changes only the *head* of the sequence. So the lines with one
//! head form a *block*, whose entries lie in a few runs, and a sweep reads memory almost in order.

use std::collections::HashMap;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use crate::generate::{Cancelled, Meter};
use crate::table::classes::{ClassLayout, Ranking, Sequence};

/// Sweeps that the largest tables take. Only the progress bar depends on it.
const USUAL_SWEEPS: u64 = 8;

fn head_length(layout: ClassLayout, column: usize) -> usize {
    (layout.size.rows() - 2) * layout.size.columns() + column
}

/// Bytes beside the table itself: the [`Blocks`] of every column.
pub(in crate::generate) fn workspace(layout: ClassLayout) -> u64 {
    let words = |column| {
        let head = head_length(layout, column);
        let tail = layout.size.cells() - 1 - head;
        layout.size.rows() as u64 * layout.strings_of(head) + layout.strings_of(tail)
    };
    4 * (0..layout.size.columns()).map(words).sum::<u64>()
}

/// The lines of one column.
struct Blocks {
    /// For each block, the first entry of its run in each row but the last, then its place in `last_steps`.
    starts: Vec<u32>,
    /// For each set of classes that a head can leave: where the last step takes each line of the
    /// block, counted from the start of the run before.
    last_steps: Vec<Vec<u32>>,
}

impl Blocks {
    fn new(layout: ClassLayout, ranking: &Ranking, column: usize) -> Blocks {
        let (rows, columns) = (layout.size.rows(), layout.size.columns());
        let down = |sequence: Sequence, row: usize| {
            sequence.after_slide(row * columns + column, (row + 1) * columns + column).0
        };
        let (head, entries) = (head_length(layout, column), layout.entries() as usize);
        let mut starts = Vec::with_capacity(rows * layout.strings_of(head) as usize);
        let (mut last_steps, mut known, mut top) = (Vec::<Vec<u32>>::new(), HashMap::new(), 0);
        while top < entries {
            let (mut first, mut run) = (ranking.state(top).0, top);
            for row in 0..rows - 2 {
                starts.push(run as u32);
                first = down(first, row);
                run = ranking.entry(first, row + 1);
            }
            // A block's first tail is sorted, so it stands for its set of classes.
            let place = *known.entry(first.split(head).1).or_insert_with(|| {
                let sequences = (run..entries).step_by(rows).map(|entry| ranking.state(entry).0);
                let block = sequences.take_while(|it| it.split(head).0 == first.split(head).0);
                let target = |sequence| ranking.entry(down(sequence, rows - 2), rows - 1) - run;
                last_steps.push(block.map(|sequence| target(sequence) as u32).collect());
                last_steps.len() - 1
            });
            starts.extend([run as u32, place as u32]);
            top += rows * last_steps[place].len();
        }
        Blocks { starts, last_steps }
    }

    /// Says whether it lowered any entry. An entry lies on one line of each column, so no two
    /// threads meet.
    fn sweep(&self, table: &[AtomicU8], rows: usize) -> bool {
        let relax = |starts: &[u32]| match starts.try_into() {
            // With the count known, the 4x4's loops are unrolled.
            Ok::<&[u32; 4], _>(starts) => self.relax(starts, table),
            Err(_) => self.relax(starts, table),
        };
        self.starts.par_chunks(rows).map(relax).reduce(|| false, |a, b| a | b)
    }

    #[inline(always)]
    fn relax(&self, starts: &[u32], table: &[AtomicU8]) -> bool {
        let (rows, mut lowered) = (starts.len(), 0);
        let (runs, last_run) = (&starts[..rows - 1], starts[rows - 2]);
        for (line, &last_step) in self.last_steps[starts[rows - 1] as usize].iter().enumerate() {
            let last = &table[(last_run + last_step) as usize];
            let others = || runs.iter().map(|&run| &table[run as usize + line * rows]);
            let least = others().fold(last.load(Relaxed), |least, it| least.min(it.load(Relaxed)));
            let mut lower = |entry: &AtomicU8| {
                let old = entry.load(Relaxed);
                let new = old.min(least.saturating_add(2));
                entry.store(new, Relaxed);
                lowered |= old ^ new;
            };
            others().for_each(&mut lower);
            lower(last);
        }
        lowered != 0
    }
}

pub(in crate::generate) fn build(layout: ClassLayout, meter: Meter) -> Result<Vec<u8>, Cancelled> {
    let (ranking, rows, columns) =
        (Ranking::new(layout), layout.size.rows(), layout.size.columns());
    let by_column = (0..columns).into_par_iter().map(|it| Blocks::new(layout, &ranking, it));
    let by_column: Vec<_> = by_column.collect();
    let table: Vec<AtomicU8> = (0..layout.entries()).map(|_| AtomicU8::new(u8::MAX)).collect();
    // Arriving in the goal's row leaves one more move, unless it happens in the goal's column.
    let goal = &table[ranking.entry(layout.sequence, layout.blank / columns)];
    goal.store(0, Relaxed);
    by_column[layout.blank % columns].sweep(&table, rows);
    goal.store(1, Relaxed);
    // A column that was just swept is settled, so all are once the others have changed nothing.
    let mut settled = 0;
    for (sweep, blocks) in (0..).zip(by_column.iter().cycle()) {
        meter(sweep, USUAL_SWEEPS * columns as u64)?;
        settled = if blocks.sweep(&table, rows) { 1 } else { settled + 1 };
        if settled == columns {
            break;
        }
    }
    goal.store(0, Relaxed);
    Ok(table.into_iter().map(AtomicU8::into_inner).collect())
}
