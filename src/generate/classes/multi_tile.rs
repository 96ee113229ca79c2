//! Builds a multi-tile class table.
//!
//! The states that differ only in how far the blank went down one column are all one move apart,
//! which with the horizontal move before it makes two.
//! Such a *line* is listed once, and then lines are swept until no entry can be lowered. The sweeps
//! read memory almost in order, which a breadth-first search would not.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use crate::generate::{Cancelled, Meter};
use crate::table::classes::{ClassLayout, Ranking};

/// Sweeps that the largest tables take. Only the progress bar depends on it.
const USUAL_SWEEPS: u64 = 8;

/// Bytes beside the table itself: four for each entry in each of its columns' lines.
pub(in crate::generate) fn workspace(layout: ClassLayout) -> u64 {
    let (rows, columns) = (layout.size.rows() as u64, layout.size.columns() as u64);
    4 * columns * (rows - 1) * layout.entries() / rows
}

pub(in crate::generate) fn build(layout: ClassLayout, meter: Meter) -> Result<Vec<u8>, Cancelled> {
    let (ranking, rows, columns) =
        (Ranking::new(layout), layout.size.rows(), layout.size.columns());
    // For each sequence with the blank in the top row, and each column: the entries below it.
    let mut lines = vec![0u32; workspace(layout) as usize / 4];
    lines.par_chunks_mut(columns * (rows - 1)).enumerate().for_each(|(rank, lines)| {
        let top = ranking.state(rank * rows).0;
        for (column, line) in lines.chunks_mut(rows - 1).enumerate() {
            let mut sequence = top;
            for (row, entry) in (1..).zip(line) {
                let source = row * columns + column;
                sequence = sequence.after_slide(source - columns, source).0;
                *entry = ranking.entry(sequence, row) as u32;
            }
        }
    });
    let table: Vec<AtomicU8> = (0..layout.entries()).map(|_| AtomicU8::new(u8::MAX)).collect();
    // Arriving in the goal's row leaves one more move, unless it happens in the goal's column.
    let goal = ranking.entry(layout.sequence, layout.blank / columns);
    for (top, line) in lines
        .chunks(rows - 1)
        .enumerate()
        .skip(layout.blank % columns)
        .step_by(columns)
        .map(|(index, line)| (index / columns * rows, line))
    {
        let entries = || line.iter().map(|&entry| entry as usize).chain([top]);
        if entries().any(|entry| entry == goal) {
            entries().for_each(|entry| table[entry].store(2, Relaxed));
        }
    }
    table[goal].store(1, Relaxed);
    let relax = |(rank, lines): (usize, &[u32])| {
        let mut has_lowered = false;
        for line in lines.chunks_exact(rows - 1) {
            let entries =
                || line.iter().map(|&entry| &table[entry as usize]).chain([&table[rank * rows]]);
            let values = entries().map(|entry| entry.load(Relaxed));
            let (least, most) = values
                .fold((u8::MAX, 0), |(least, most), value| (least.min(value), most.max(value)));
            if most - least > 2 {
                // A racing thread may put a higher value back, but never one below the truth, and
                // sweeps go on until one changes nothing.
                entries()
                    .for_each(|entry| entry.store(entry.load(Relaxed).min(least + 2), Relaxed));
                has_lowered = true;
            }
        }
        has_lowered
    };
    for sweep in 1.. {
        meter(sweep, USUAL_SWEEPS)?;
        if !lines
            .par_chunks(columns * (rows - 1))
            .enumerate()
            .map(relax)
            .reduce(|| false, |a, b| a | b)
        {
            break;
        }
    }
    table[goal].store(0, Relaxed);
    Ok(table.into_iter().map(AtomicU8::into_inner).collect())
}
