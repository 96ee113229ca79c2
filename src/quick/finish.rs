//! Solves a layout by beams that the learned weights guide.
//!
//! One beam solves most boards. On a large one it may leave a few tiles behind, and another goes on
//! from there. Where that gains nothing, the carrier makes the region smaller, so the work ends.

use super::carry;
use super::cycles::{cycle_through, is_far, swap_at_both_ends};
use super::effort::Pacer;
use super::layout::Layout;
use super::score::Scorer;
use super::weights::{SMALL_CELLS, Weights};
use crate::puzzle::Metric;
use crate::search::Stop;

/// After so many beams in a row that bring the board no nearer, the carrier finishes a row.
const TRIES: usize = 8;
const LONGEST_GATHERED: usize = 8;
/// The score errs less near the goal. So on a small board the width that gains anything is this,
/// doubled for every four steps of the Manhattan distance.
const WIDTH_AT_THE_GOAL: usize = 128;

/// It stops early if the pacer is spent.
pub(super) fn finish(
    layout: &mut Layout,
    metric: Metric,
    pacer: &mut Pacer<'_>,
) -> Result<(), Stop> {
    let (mut least, mut tries) = (usize::MAX, 0);
    let is_small = layout.size.cells() <= SMALL_CELLS;
    while !layout.is_solved() && !pacer.is_spent() {
        let scorer = Scorer::new(layout, Some(Weights::trained(metric, layout)));
        let mut beam = pacer.beam(layout, &scorer);
        while !beam.has_ended() && !pacer.is_spent() {
            pacer.step(&mut beam, &scorer)?;
            if is_small && metric == Metric::SingleTile && beam.width > WIDTH_AT_THE_GOAL {
                let mut best = layout.clone();
                scorer.follow(&beam.best_path(), &mut best);
                beam.width = beam.width.min(WIDTH_AT_THE_GOAL << (best.distance() / 4).min(20));
            }
        }
        scorer.follow(&beam.best_path(), layout);
        layout.match_equal_tiles();
        let distance = layout.distance();
        (least, tries) =
            if distance < least - least / 256 { (distance, 0) } else { (least, tries + 1) };
        if tries < TRIES {
            unstick(layout, tries);
            continue;
        }
        // A long board takes several rows at a time, which bounds the number of beams.
        let (stuck, area) = (layout.tiles.clone(), layout.region.area());
        while (layout.tiles == stuck || layout.region.area() > area - area / 64)
            && !layout.is_solved()
        {
            carry::finish_row(layout);
        }
        least = usize::MAX;
    }
    Ok(())
}

/// Gives the next beam a better start. A beam cannot cross finished tiles to reach its work, since
/// every step of the way looks like a loss. So many `tries` in a row have gained nothing.
fn unstick(layout: &mut Layout, tries: usize) {
    if !layout.is_blank_free {
        layout.walk(layout.blank_home);
    }
    let (size, blank) = (layout.size, layout.blank());
    let mut unmet: Vec<_> = layout.unmet().collect();
    unmet.sort_by_key(|&cell| size.steps_between(cell, blank));
    // A beam may simply undo what is done here, so every other try moves on to work that is farther away.
    let skipped = if tries.is_multiple_of(2) { unmet.len() * tries / TRIES } else { 0 };
    let Some(&nearest) = unmet.get(skipped) else { return };
    let cycle = cycle_through(layout, nearest);
    if blank == layout.blank_home && size.steps_between(nearest, blank) > 2 {
        layout.move_home(nearest);
    } else if blank == layout.blank_home && cycle.len() <= LONGEST_GATHERED {
        // A cycle of an even length can only be solved together with another.
        let is_partner = |cell: &usize| {
            !cycle.contains(cell) && cycle_through(layout, *cell).len().is_multiple_of(2)
        };
        let partner = unmet.into_iter().filter(|_| cycle.len().is_multiple_of(2)).find(is_partner);
        match partner.filter(|&cell| is_far(layout, blank, cell)) {
            Some(partner) => swap_at_both_ends(layout, partner),
            None => gather(layout, &cycle, partner.unwrap_or(nearest)),
        }
    } else {
        let steps_away = |&tile: &usize| size.steps_between(tile, layout.cells[tile].into());
        let farthest = cycle.into_iter().filter(|&it| layout.is_needed(it)).max_by_key(steps_away);
        carry::fetch(layout, farthest.unwrap_or(nearest), farthest.unwrap_or(nearest));
    }
}

/// Carries some tiles to one place, by moves that the goal makes too, so that no other tile leaves
/// its home.
fn gather(layout: &mut Layout, tiles: &[usize], place: usize) {
    let moves = std::mem::take(&mut layout.moves);
    let mut trial = layout.clone();
    layout.moves = moves;
    tiles.iter().for_each(|&tile| carry::fetch(&mut trial, tile, place));
    for direction in trial.moves {
        layout.move_home(layout.blank().wrapping_add_signed(layout.size.stride(direction)));
    }
}
