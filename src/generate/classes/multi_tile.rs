//! Builds a multi-tile class table.
//!
//! The states that differ only in how far the blank went down one column are all one move apart,
//! which with the horizontal move before it makes two. Such *lines* are swept until no entry can be
//! lowered. Meanwhile each row of the blank has a *plane* of its own, with an entry for each sequence.
//!
//! A step down from a row keeps the *head* of the sequence, all that lies before the blank. The
//! sequences with one head are a *block*, which has the same place in that plane and all below it.
//! The step only reorders the next row's blocks within it, so a sweep works on long runs of bytes.

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use crate::generate::{Cancelled, Meter};
use crate::table::classes::{ClassLayout, Ranking, Sequence};

/// Sweeps of each column that the largest tables take. Only the progress bar depends on it.
const USUAL_SWEEPS: u64 = 10;

/// Bytes beside the table itself: the planes, and the last steps of every column.
pub(in crate::generate) fn workspace(layout: ClassLayout) -> u64 {
    let (rows, columns) = (layout.size.rows(), layout.size.columns());
    let tail = |column| 2 * columns - 1 - if rows == 2 { 0 } else { column };
    layout.entries() + 4 * (0..columns).map(|it| layout.strings_of(tail(it))).sum::<u64>()
}

/// Where a step down takes the parts of a block, counted from its start.
enum Step {
    /// The block's length, and its parts, which are blocks of the next row.
    Blocks(usize, Vec<(usize, Arc<Step>)>),
    /// Into the last row, each sequence goes by itself.
    Last(Vec<u32>),
}

/// Works out the steps of one column. The blocks that leave the same classes share theirs.
struct Steps<'a> {
    layout: ClassLayout,
    ranking: &'a Ranking,
    column: usize,
    known: HashMap<(usize, Sequence), Arc<Step>>,
}

impl Steps<'_> {
    /// For the block that begins at rank `start`. The top row counts as one block.
    fn of_block(&mut self, row: usize, start: usize) -> Arc<Step> {
        let Steps { layout, ranking, column, .. } = *self;
        let (rows, columns) = (layout.size.rows(), layout.size.columns());
        let (blank, sequence) = (row * columns + column, |rank| ranking.state(rank * rows).0);
        let head_length = if row == 0 { 0 } else { blank };
        // A block's first tail is sorted, so it stands for its set of classes.
        let (head, tail) = sequence(start).split(head_length);
        if let Some(step) = self.known.get(&(row, tail)) {
            return Arc::clone(step);
        }
        let sequences = layout.entries() as usize / rows;
        let target = |offset: usize| {
            let sequence = (start + offset < sequences).then(|| sequence(start + offset))?;
            let after = sequence.after_slide(blank, blank + columns).0;
            (sequence.split(head_length).0 == head).then(|| ranking.entry(after, 0) / rows - start)
        };
        let step = if row == rows - 2 {
            Step::Last((0..).map_while(target).map(|to| to as u32).collect())
        } else {
            let (mut length, mut parts) = (0, Vec::new());
            while let Some(to) = target(length) {
                let part = self.of_block(row + 1, start + to);
                length += part.length();
                parts.push((to, part));
            }
            Step::Blocks(length, parts)
        };
        Arc::clone(self.known.entry((row, tail)).or_insert(Arc::new(step)))
    }
}

/// For values under 512. The compiler makes a branch of the usual form, which is hard to predict.
#[inline(always)]
fn min(a: u32, b: u32) -> u32 {
    let difference = a.wrapping_sub(b);
    b.wrapping_add(difference & (difference.cast_signed() >> 9).cast_unsigned())
}

/// Lowers entries to 2 above the least of their lines. Says whether any changed.
fn lower(entries: &mut [u8], least: &[u8]) -> bool {
    let mut changes = 0;
    for (entry, least) in entries.iter_mut().zip(least) {
        let old = std::mem::replace(entry, least.saturating_add(2).min(*entry));
        changes |= old ^ *entry;
    }
    changes != 0
}

/// Apart from [`Step::relax`], so that the many short last steps are inlined.
#[inline(never)]
fn relax_parts(
    parts: &[(usize, Arc<Step>)],
    own: &mut [u8],
    below: &mut [&mut [u8]],
    start: usize,
    least: &mut [u8],
) -> bool {
    least.iter_mut().zip(&*own).for_each(|(least, &own)| *least = own.min(*least));
    let (mut rest, mut has_changed) = (&mut *least, false);
    for (to, part) in parts {
        has_changed |= part.relax(below, start + to, front(&mut rest, part));
    }
    has_changed | lower(own, least)
}

/// Cuts a part off what is left of a plane.
fn front<'a>(plane: &mut &'a mut [u8], part: &Step) -> &'a mut [u8] {
    plane.split_off_mut(..part.length()).unwrap_or_default()
}

impl Step {
    fn length(&self) -> usize {
        match self {
            Step::Blocks(length, _) => *length,
            Step::Last(targets) => targets.len(),
        }
    }

    /// Sweeps the block at `start` of `planes`, whose first is the step's own. For each line, `least`
    /// comes with its least entry above, and ends with its least of all. Says whether any changed.
    #[inline(always)]
    fn relax(&self, planes: &mut [&mut [u8]], start: usize, least: &mut [u8]) -> bool {
        let [own, below @ ..] = planes else { return false };
        let own = &mut own[start..][..least.len()];
        match self {
            Step::Blocks(_, parts) => relax_parts(parts, own, below, start, least),
            Step::Last(targets) => {
                let (last, mut changes) = (&mut below[0][start..], 0);
                for ((least, own), &to) in least.iter_mut().zip(own).zip(targets) {
                    let last = &mut last[to as usize];
                    let (old_own, old_last) = (u32::from(*own), u32::from(*last));
                    let lowest = min(min(old_own, old_last), u32::from(*least));
                    let (new_own, new_last) = (min(old_own, lowest + 2), min(old_last, lowest + 2));
                    (*least, *own, *last) = (lowest as u8, new_own as u8, new_last as u8);
                    changes |= (old_own ^ new_own) | (old_last ^ new_last);
                }
                changes != 0
            }
        }
    }

    /// [`Step::relax`] for the top row, whose parts are shared among the threads.
    fn sweep(&self, planes: &mut [Vec<u8>]) -> bool {
        let mut planes: Vec<&mut [u8]> = planes.iter_mut().map(|plane| &mut plane[..]).collect();
        let Step::Blocks(_, parts) = self else {
            return self.relax(&mut planes, 0, &mut vec![u8::MAX; self.length()]);
        };
        let mut shares: Vec<_> =
            parts.iter().map(|(to, part)| (to, part, vec![front(&mut planes[0], part)])).collect();
        shares.sort_unstable_by_key(|&(to, ..)| to);
        for (_, part, share) in &mut shares {
            share.extend(planes[1..].iter_mut().map(|plane| front(plane, part)));
        }
        let relax = |(_, part, mut share): (_, &Arc<Step>, Vec<&mut [u8]>)| {
            let mut least = share[0].to_vec();
            part.relax(&mut share[1..], 0, &mut least) | lower(share[0], &least)
        };
        shares.into_par_iter().map(relax).reduce(|| false, |a, b| a | b)
    }
}

pub(in crate::generate) fn build(layout: ClassLayout, meter: Meter) -> Result<Vec<u8>, Cancelled> {
    let (ranking, rows, columns) =
        (&Ranking::new(layout), layout.size.rows(), layout.size.columns());
    let top_step = |column| Steps { layout, ranking, column, known: HashMap::new() }.of_block(0, 0);
    let by_column: Vec<_> = (0..columns).into_par_iter().map(top_step).collect();
    let mut planes = vec![vec![u8::MAX; layout.entries() as usize / rows]; rows];
    // Arriving in the goal's row leaves one more move, unless it happens in the goal's column.
    let (goal_row, goal) = (layout.blank / columns, ranking.entry(layout.sequence, 0) / rows);
    planes[goal_row][goal] = 0;
    by_column[layout.blank % columns].sweep(&mut planes);
    planes[goal_row][goal] = 1;
    // A column that was just swept is settled, so all are once the others have changed nothing.
    let mut settled = 0;
    for (sweep, step) in (0..).zip(by_column.iter().cycle()) {
        meter(sweep, USUAL_SWEEPS * columns as u64)?;
        settled = if step.sweep(&mut planes) { 1 } else { settled + 1 };
        if settled == columns {
            break;
        }
    }
    planes[goal_row][goal] = 0;
    let mut table = vec![0; layout.entries() as usize];
    for (row, plane) in planes.iter().enumerate() {
        table[row..].iter_mut().step_by(rows).zip(plane).for_each(|(to, from)| *to = *from);
    }
    Ok(table)
}
