//! Solves a board near its goal by rewriting one whole [`path`] again and again: simulated annealing.
//!
//! A beam would leave work behind there, since it cannot see how far the way back will be. Here a path
//! has the [`costs`] of its moves and of the tiles that it leaves wrong. Each sweep of a [`chain`] tries to
//! [`reorder`] its parts, and then goes along a [`draft`] of it to [`regrow`] a few pushes at a time. Tiles
//! that stay wrong count ever more until they are mended, which is known as guided local search.
//!
//! In multi-tile moves the blank may at first jump. So pieces of the scramble can be found anywhere and
//! joined later, which often recovers all of it. A dense scramble takes a long stage, in which the path forms
//! [`habits`]. If that fails too, a last stage makes the path legal.

mod chain;
mod chance;
mod costs;
mod draft;
mod habits;
mod path;
mod regrow;
mod reorder;
mod settings;
#[cfg(test)]
mod tests;

use self::chain::{Chain, Found};
use self::settings::{JUMPING, MULTI_TILE, SINGLE_TILE, Stage};
use super::cycles;
use super::effort::Effort;
use super::layout::Layout;
use super::score::Scorer;
use crate::puzzle::Metric;
use crate::search::Stop;

/// The chains wait for each other so often in a stage. Either can then end it, whatever the threads.
const MEETINGS: u64 = 100;
/// So many stages try to mend a path, unless it leaves more than so many cells wrong.
const MENDINGS: usize = 3;
const MOST_MENDED: usize = 50;
/// A recovered scramble may still leave so many cells wrong.
const FEW_LEFT: usize = 2;
/// A longer scramble takes more work than the long stage has, on any board.
const MOST_RECOVERED: usize = 240;

/// Makes the moves of the best path that two chains find with a few times `work` each, or with less if
/// the effort ends first. That path may leave some tiles wrong. Says whether it seems to be the scramble.
/// A solution of `known` moves is there already.
pub(super) fn anneal(
    layout: &mut Layout,
    work: u64,
    known: usize,
    effort: Effort<'_>,
) -> Result<bool, Stop> {
    let scorer = Scorer::new(layout, None);
    let mut chains = [1, 2].map(|seed| Chain::new(layout, &scorer, effort.metric, seed));
    // Any stage may be the last, so none hurries: a limit that fits must not change the moves.
    let planned = effort.with_share(0.9);
    // Each gets a percentage of the work, unless an earlier one has finished. For most scrambles the first does.
    let go_on = |chains: &mut [Chain<'_>; 2], stage: &Stage, percent: u64| {
        if chains.iter().any(Chain::is_finished) {
            return Ok(());
        }
        chains.iter_mut().for_each(|chain| chain.begin_on(chain.nearest.path.clone()));
        run(chains, stage, work * percent / 100, planned)
    };
    let (last, percent) = match effort.metric {
        Metric::SingleTile => (SINGLE_TILE, 250),
        Metric::MultiTile => {
            go_on(&mut chains, &JUMPING, 20)?;
            go_on(&mut chains, &JUMPING, 50)?;
            // Only a dense scramble needs a long stage, and only one that is not too dense repays it.
            let most = most_recovered(layout).min(known);
            if !chains.iter().any(Chain::has_few_faults)
                && chains.iter().any(|it| it.pushes() <= most)
            {
                go_on(&mut chains, &JUMPING, 350)?;
            }
            (MULTI_TILE, 30)
        }
    };
    go_on(&mut chains, &last, percent)?;
    let gentler = last.gentler();
    // Even a path whose jumps are bridged in haste is worth far more than none.
    if planned.is_late() && effort.metric == Metric::MultiTile {
        chains.iter_mut().for_each(|chain| chain.begin_on(chain.nearest.path.clone()));
        run(&mut chains, &gentler, work / 12, effort)?;
    }
    let after = |found: &Found| {
        let mut after = layout.clone();
        scorer.follow(path::pushes(&found.path).as_flattened(), &mut after);
        after
    };
    let best = |[one, other]: &[Chain<'_>; 2]| Found::min(one.best.clone(), other.best.clone());
    // A beam pays dearly for the last wrong tiles, so gentler stages mend the best path.
    for _ in 0..MENDINGS {
        let best = best(&chains);
        let mut rest = after(&best);
        if best.is_solution || effort.is_late() || rest.unmet().count() > MOST_MENDED {
            break;
        }
        cycles::even_out(&mut rest);
        chains[0].begin_on(path::of(layout, &rest.moves, &scorer));
        chains[1].begin_on(best.path);
        run(&mut chains, &gentler, work / 12, effort)?;
    }
    *layout = after(&best(&chains));
    let is_found = effort.metric == Metric::SingleTile || chains.iter().any(Chain::has_few_faults);
    Ok(is_found && layout.unmet().count() <= FEW_LEFT)
}

/// The most pushes that a path may have if the scramble is still to be found. Each takes nearly two numbered
/// tiles, and more equal ones, since each of those tells less.
fn most_recovered(layout: &Layout) -> usize {
    let telling = layout.unmet_by_chance().pow(2) / layout.needed().count().max(1);
    MOST_RECOVERED.min(telling * 3 / 5)
}

fn run(
    chains: &mut [Chain<'_>; 2],
    stage: &Stage,
    work: u64,
    effort: Effort<'_>,
) -> Result<(), Stop> {
    for meeting in 1..=MEETINGS {
        if effort.is_late() || chains.iter().any(Chain::is_stale) {
            break;
        }
        let settings = stage.at(meeting as f32 / MEETINGS as f32);
        let run = |chain: &mut Chain<'_>| chain.run(settings, work * meeting / MEETINGS, effort);
        let [one, other] = chains;
        let (one, other) = effort.join(|| run(one), || run(other));
        one.and(other)?;
    }
    Ok(())
}
