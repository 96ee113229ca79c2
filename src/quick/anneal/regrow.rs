//! Takes out a few pushes at a draft's open point, and grows others in their place.

use super::chance::Chance;
use super::costs::WALL;
use super::draft::Draft;
use super::path::{Push, corner, is_along_row, slides};
use crate::quick::score::Cell;

/// The chance, in percent, of taking out one more push on the side that grows, and on the other.
const TAKING: [usize; 2] = [55, 35];

/// Keeps the change if it gains, or by chance loses little. With a `seed`, the new pushes begin with a
/// jump to that cell. `taken` lends its memory.
pub(super) fn regrow(
    draft: &mut Draft<'_>,
    seed: Option<Cell>,
    taken: &mut Vec<(usize, Push)>,
    chance: &mut Chance,
) {
    let (settings, side) = (draft.settings, chance.below(2));
    let jump = |draft: &Draft<'_>| settings.jump * i32::from(draft.is_broken());
    let (mut cost, mut start) = (-jump(draft), seed);
    for (each, percent) in [side, 1 - side].into_iter().zip(TAKING) {
        while seed.is_none() && draft.count(each) > 0 && chance.happens(percent) {
            let push = draft.pop(each);
            cost -= draft.cost(each, push);
            taken.push((each, push));
            if push[0] != draft.tip(each) {
                // The push began with a jump, which the new ones mostly keep.
                start = (each == side && chance.happens(90)).then_some(push[0]).or(start);
                break;
            }
        }
    }
    let (kept, mut least) = (draft.count(side), cost);
    let patience = settings.patience + 2 * settings.jump * i32::from(seed.is_some());
    // The most that a change may cost, and then the best: its count of pushes, and whether it bridges.
    let (mut most, mut best) = (chance.allowance(settings.temperature), None);
    for grown in 0..=settings.longest + taken.len() {
        let count = draft.count(side);
        if grown + taken.len() > 0 && cost + jump(draft) < most {
            (most, best) = (cost + jump(draft), Some((count, false)));
        }
        if settings.is_legal
            && draft.is_broken()
            && let Some(more) = bridge_cost(draft, side, most - cost)
        {
            (most, best) = (cost + more, Some((count, true)));
        }
        let has_met = grown > 0 && draft.tip(0) == draft.tip(1);
        if has_met || cost > least + patience || grown == settings.longest + taken.len() {
            break;
        }
        let from = start.take().unwrap_or(draft.tip(side));
        let Some((to, more)) = choose(draft, side, from, chance) else { break };
        cost += settings.push + draft.beginning(side, from) + more;
        least = least.min(cost);
        draft.push(side, [from, to]);
    }
    draft.truncate(side, best.map_or(kept, |it| it.0));
    match best {
        Some((_, true)) => bridge(draft, side).for_each(|push| draft.push(side, push)),
        Some(_) => (),
        None => taken.iter().rev().for_each(|&(side, push)| draft.push(side, push)),
    }
    taken.clear();
}

/// The one or two pushes that join the sides.
fn bridge(draft: &Draft<'_>, side: usize) -> impl Iterator<Item = Push> + use<> {
    let ([before, from], to, stride) = (draft.last(side), draft.tip(1 - side), draft.scorer.stride);
    let [row, column] = if is_along_row([before, from], stride) { [to, from] } else { [from, to] };
    let turn = corner(row, column, stride);
    [[from, turn], [turn, to]].into_iter().filter(|push| push[0] != push[1])
}

/// Its cost, if that is below `most`. A bridge that seems hopeless on the way is given up.
fn bridge_cost(draft: &Draft<'_>, side: usize, most: i32) -> Option<i32> {
    let mut cost = draft.beginning(side, draft.tip(side)) + draft.ending(side, draft.tip(1 - side));
    for push in bridge(draft, side) {
        cost += draft.settings.push;
        for [from, to] in slides(push, draft.scorer) {
            cost += draft.sliding(side, from, to);
            if cost > most + 5 * draft.settings.patience {
                return None;
            }
        }
    }
    Some(cost).filter(|&cost| cost < most)
}

/// Where a push from this cell should end, and what it costs after its beginning. Cheap ones are the
/// likeliest, and so are those that lead towards the other side.
fn choose(draft: &Draft<'_>, side: usize, from: Cell, chance: &mut Chance) -> Option<(Cell, i32)> {
    let ([before, tip], other, stride) =
        (draft.last(side), draft.tip(1 - side), draft.scorer.stride);
    let (settings, steps) = (&draft.settings, [1, Cell::MAX, stride, stride.wrapping_neg()]);
    let ways = match is_along_row([before, tip], stride) {
        _ if from != tip || before == tip => 0..4,
        true => 2..4,
        false => 0..2,
    };
    let (mut noise, mut best) = (chance.noise(), (i32::MAX, None));
    for way in ways {
        let in_line =
            if way < 2 { corner(from, other, stride) } else { corner(other, from, stride) };
        let (mut blank, mut cost, mut least) = (from, 0, 0);
        loop {
            let next = blank.wrapping_add(steps[way]);
            if draft.boards[side][next] == WALL {
                break;
            }
            cost += draft.sliding(side, next, blank);
            least = least.min(cost);
            if cost > least + settings.patience {
                break;
            }
            let whole = cost + draft.ending(side, next) + draft.straying(side, [from, next], way);
            let rank =
                whole + noise() * settings.noise / 256 - settings.pull * i32::from(next == in_line);
            if rank < best.0 {
                best = (rank, Some((next, whole)));
            }
            blank = next;
        }
    }
    best.1
}
