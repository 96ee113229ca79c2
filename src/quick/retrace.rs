//! Takes back a scramble of multi-tile moves. A narrow beam keeps the paths whose moves, by their
//! [`marks`], are the likeliest to undo the scramble's. Distances tell far less.
//!
//! A beam goes astray where the marks mislead it, and mostly a wider one does too. But each move that
//! is taken back at one end of the scramble clears the marks at the other. So beams from both ends take
//! turns, each from a random place on the best paths so far.

use oorandom::Rand32;

use super::beam::Beam;
use super::effort::Effort;
use super::layout::Layout;
use super::level::Child;
use super::marks::{self, Line, UNIT};
use super::score::{Cell, Grid, Scorer};
use crate::search::Stop;

/// A board on which no move has these odds has probably left the scramble's path.
const LEAST_ODDS: i32 = 2 * UNIT;
/// A board on the scramble's path mostly has a move with better odds than these.
const USUAL_ODDS: i32 = 4 * UNIT;
/// The scramble's path practically never lies so far behind the best.
const HOPELESS: i32 = 20 * UNIT;
const NARROWEST: usize = 12;
/// Paths that meet may still have a detour, so the beams go on for so many turns after each gain.
const TURNS_WHEN_SOLVED: usize = 20;

/// The cells where the blank stops from the start on and from the goal on, and the Manhattan distance
/// that is left between them.
#[derive(Clone)]
struct Paths {
    stops: [Vec<usize>; 2],
    distance: usize,
}

impl Paths {
    fn cost(&self) -> usize {
        self.stops[0].len() + self.stops[1].len() + self.distance
    }
}

/// What is left of the layout, with the scramble's first moves as its ending. It scores about `work`
/// boards, or fewer if it has long been solved or the effort ends.
pub(super) fn retrace(layout: &Layout, work: u64, effort: Effort<'_>) -> Result<Layout, Stop> {
    let (ends, random) = ([layout.clone(), layout.goal()], &mut Rand32::new(1));
    let between = |stops: &[Vec<usize>; 2], side: usize| {
        let [from, to] = [side, 1 - side].map(|side| {
            let mut end = ends[side].clone();
            stops[side].iter().for_each(|&stop| end.walk(stop));
            end
        });
        from.towards(&to)
    };
    let mut best = Paths { stops: Default::default(), distance: layout.distance() };
    let (mut current, mut done, mut turn, mut last_gain) = (best.clone(), 0, 0, 0);
    while done < work
        && !effort.is_late()
        && (best.distance > 0 || turn < last_gain + TURNS_WHEN_SOLVED)
    {
        let (side, mut stops) = (turn % 2, current.stops.clone());
        // The beam's own side is cut twice, which leaves it more to do.
        for side in [side, side, 1 - side] {
            stops[side]
                .truncate(random.rand_range(0..1 + current.stops[side].len() as u32) as usize);
        }
        let mut middle = between(&stops, side);
        let (more, scored) = run_beam(&middle, effort, random)?;
        more.iter().for_each(|&stop| middle.walk(stop));
        stops[side].extend(more);
        let paths =
            Paths { stops, distance: if middle.is_solved() { 0 } else { middle.distance() } };
        // Setting a beam up takes about as long as scoring a board for each cell.
        (turn, done) = (turn + 1, done + scored + layout.size.cells() as u64);
        if paths.cost() < best.cost() {
            (best, last_gain) = (paths.clone(), turn);
        }
        // Paths that are a little worse may lead on to better ones.
        if paths.cost() <= current.cost().max(best.cost() + best.distance / 2) {
            current = paths;
        }
    }
    Ok(between(&best.stops, 0))
}

/// A beam of random width and caution. Gives the stops of its best path, and how many boards it scored.
fn run_beam(
    layout: &Layout,
    effort: Effort<'_>,
    random: &mut Rand32,
) -> Result<(Vec<usize>, u64), Stop> {
    let (mut scorer, mut scored) = (Scorer::new(layout, None), 0);
    // No one caution suits every scramble, and full caution suits many.
    scorer.caution = Some(random.rand_range(10..115).min(100) as i32);
    // Each doubling comes half as often, and so gets as much of the time.
    let width = NARROWEST << random.rand_u32().trailing_zeros().min(4);
    let mut beam = Beam::new(layout, &scorer, effort.metric, width, None);
    // Each move of a scramble adds about a quarter of the board's side to the distance.
    let longest = 40 + 4 * layout.distance() / layout.size.cells().isqrt();
    for _ in 0..longest {
        if beam.has_ended(0) || effort.is_late() {
            break;
        }
        let boards = beam.step(&scorer) as u64;
        effort.watch.add_nodes(boards);
        effort.watch.check()?;
        scored += boards;
    }
    let stop = |&cell: &Cell| layout.region.cell(scorer.place(cell));
    Ok((beam.best_path()[1..].iter().map(stop).collect(), scored))
}

/// Lists the leaf's moves by each of `steps`.
pub(super) fn list_children(
    grid: &Grid,
    scorer: &Scorer<'_>,
    caution: i32,
    leaf: Child,
    steps: impl Iterator<Item = Cell>,
    children: &mut Vec<Child>,
) {
    let first = children.len();
    for step in steps {
        let (lines, mut hash, mut odds) = (Line::both(grid, scorer, step), leaf.hash, 0);
        for (tiles, from) in (1..).zip(marks::cells_along(grid, step)) {
            let mut ending = 0;
            for line in lines {
                line.sliding(from, |mark| odds += marks::weight(mark));
                line.ending(from, tiles, |mark| ending += marks::weight(mark));
            }
            let change = scorer.hash_change(grid.homes[from], from, from.wrapping_sub(step));
            hash = hash.wrapping_add(change);
            children.push(Child { hash, score: odds + ending, parent: leaf.parent, blank: from });
        }
    }
    // With no caution, a path that skips a loop of the scramble wins if it comes sooner to a move with
    // many marks. With too much, one wins that has strayed to where all moves are equally poor.
    let best = children[first..].iter().fold(LEAST_ODDS, |best, child| best.max(child.score));
    let mut kept = first;
    for index in first..children.len() {
        let Child { hash, score: odds, blank, .. } = children[index];
        let score = scorer.final_score(
            leaf.score + (best - USUAL_ODDS) * caution / 100 - odds,
            hash,
            blank,
        );
        children[kept] = Child { score, ..children[index] };
        kept += usize::from(score < HOPELESS);
    }
    children.truncate(kept);
}
