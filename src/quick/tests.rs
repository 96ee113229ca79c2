//! The carrier and narrow beams on every kind of puzzle, and each fast path against a plain one.

use std::collections::BTreeSet;

use oorandom::Rand32;

use super::beam::Beam;
use super::level::{Child, Chunk, SOLVED};
use super::score::{Cell, Grid, Scorer};
use super::sieve::{Sieve, handicap};
use super::weights::{WINDOWS, Weights};
use super::*;
use crate::heuristic::Crossings;
use crate::puzzle::{Board, Goal, Size};
use crate::search::Limits;

pub(super) fn below(random: &mut Rand32, end: usize) -> usize {
    random.rand_range(0..end as u32) as usize
}

fn shuffled(size: Size, tiles: &[u16], random: &mut Rand32) -> Board {
    let mut board = Board::new(size, tiles).unwrap();
    (1..tiles.len()).for_each(|cell| board.swap(cell, below(random, cell + 1)));
    board
}

/// Solvable, with any goal. Labels may repeat, and cells may be open.
pub(super) fn any_puzzle(size: Size, random: &mut Rand32) -> Puzzle {
    let tiles = size.cells() - 1;
    loop {
        let labels = [tiles, tiles, tiles - 1, 1 + below(random, tiles), 2][below(random, 5)];
        let tiles: Vec<_> =
            [0].into_iter().chain((0..tiles).map(|it| (it % labels + 1) as u16)).collect();
        let mut goal: Vec<_> =
            shuffled(size, &tiles, random).cells().iter().copied().map(Some).collect();
        for _ in 0..[0, 0, 0, 1, 2, 3, goal.len(), 3 * goal.len()][below(random, 8)] {
            goal[below(random, tiles.len())] = None;
        }
        let goal = Goal::new(size, &goal).unwrap();
        let puzzle = Puzzle::new(shuffled(size, &tiles, random), goal).unwrap();
        if puzzle.check_solvable().is_ok() {
            return puzzle.with_metric([Metric::SingleTile, Metric::MultiTile][below(random, 2)]);
        }
    }
}

fn searched(puzzle: &Puzzle, width: usize, threads: usize) -> Vec<Move> {
    let watch = Watch::new(Limits { threads: Some(threads), ..Limits::default() }, &|_| ());
    Planner::new(puzzle).searched(width, None, &watch).unwrap()
}

#[test]
fn the_carrier_and_narrow_beams_solve_every_kind_of_puzzle() {
    let rounds = std::env::var("XXGAME_FUZZ_ROUNDS").map_or(1500, |it| it.parse().unwrap());
    let random = &mut Rand32::new(1);
    for round in 0..rounds {
        let longest = if round % 100 == 0 {
            [40, 12]
        } else if round % 4 == 0 {
            [9, 9]
        } else {
            [4, 3]
        };
        let [one, other] = longest.map(|longest| 2 + below(random, longest - 1));
        let size =
            if below(random, 2) == 0 { Size::new(one, other) } else { Size::new(other, one) };
        let puzzle = any_puzzle(size.unwrap(), random);
        let carried = Planner::new(&puzzle).carried();
        for moves in [carried, searched(&puzzle, 1 + below(random, 8), 1)] {
            assert!(puzzle.is_solved_by(&moves), "round {round}: {puzzle:?}");
            assert!(Crossings::new(&puzzle).estimate() as usize <= moves.len(), "{puzzle:?}");
        }
    }
}

#[test]
fn narrow_searches_solve_boards_near_every_kind_of_goal() {
    let random = &mut Rand32::new(6);
    for _ in 0..200 {
        let size = Size::new(2 + below(random, 20), 8 + below(random, 10)).unwrap();
        let far = any_puzzle(size, random);
        let mut puzzle = far.clone();
        Planner::new(&far).carried().into_iter().for_each(|slide| _ = puzzle.play(slide));
        for _ in 0..below(random, size.cells()) {
            let moves: Vec<_> = puzzle.legal_moves().collect();
            puzzle.play(moves[below(random, moves.len())]);
        }
        assert!(puzzle.is_solved_by(&searched(&puzzle, 1 + below(random, 30), 1)), "{puzzle:?}");
    }
}

#[test]
fn threads_do_not_change_the_moves() {
    let random = &mut Rand32::new(2);
    for size in ["5x5", "4x8", "6x6", "9x8"] {
        let puzzle = any_puzzle(size.parse().unwrap(), random);
        assert_eq!(searched(&puzzle, 2000, 3), searched(&puzzle, 2000, 1), "{puzzle:?}");
    }
}

/// Runs a narrow beam, and sets each board beside the score that `afresh` gives its layout and path.
fn check_scores(puzzle: &Puzzle, scorer: &Scorer<'_>, afresh: impl Fn(&Layout, &[Cell]) -> i32) {
    let start = convert::layout_of(puzzle);
    let mut beam = Beam::new(&start, scorer, puzzle.metric(), 6, 1);
    for _ in 0..20 {
        if !beam.can_go_on() {
            break;
        }
        beam.step(scorer);
        // Scores count from any base, which a level's boards share.
        let mut base = None;
        for chunk in &beam.level {
            chunk.visit(&mut Vec::new(), |_, leaf, path| {
                let (path, mut layout) =
                    ([&beam.trunk, &path[..chunk.first.len()]].concat(), start.clone());
                scorer.follow(&path, &mut layout);
                assert_eq!(leaf.hash, Grid::new(&layout, scorer).1, "{puzzle:?}");
                if leaf.score != SOLVED {
                    let excess = afresh(&layout, &path) - leaf.score;
                    assert_eq!(excess, *base.get_or_insert(excess), "{puzzle:?}");
                }
            });
        }
    }
}

#[test]
fn scores_and_hashes_that_are_updated_equal_those_made_afresh() {
    let random = &mut Rand32::new(3);
    for _ in 0..40 {
        let size = Size::new(2 + below(random, 24), 2 + below(random, 9)).unwrap();
        let puzzle = any_puzzle(size, random);
        let start = convert::layout_of(&puzzle);
        let weights = Weights::trained(puzzle.metric(), &start);
        let scorer = Scorer::new(&start, Some(weights));
        check_scores(&puzzle, &scorer, |layout, _| {
            let mut list = Vec::new();
            let rest = Grid::new(layout, &scorer).0.list_weights(&scorer, &mut list);
            let weight = |&at: &usize| match at.checked_sub(WINDOWS) {
                Some(at) => i32::from(weights.rows.as_flattened()[at]),
                None => i32::from(weights.windows[at]),
            };
            list.iter().map(weight).sum::<i32>() + rest
        });
    }
}

#[test]
fn a_settling_score_that_is_updated_equals_the_costs_and_turns_less_the_bonds() {
    let random = &mut Rand32::new(9);
    for _ in 0..40 {
        let size = Size::new(2 + below(random, 24), 2 + below(random, 9)).unwrap();
        let puzzle = any_puzzle(size, random);
        let (start, mean) = (convert::layout_of(&puzzle), 1.0 + below(random, 9) as f32);
        let mut scorer = Scorer::new(&start, None);
        settle::scale(&mut scorer, mean);
        check_scores(&puzzle, &scorer, |layout, path| {
            let region = layout.region;
            let way_home = |place: [usize; 2]| {
                let is_inside = place[0] < region.extent[0] && place[1] < region.extent[1];
                let tile = is_inside.then(|| usize::from(layout.tiles[region.cell(place)]));
                let home = region.place(tile.filter(|&it| layout.is_needed(it))?);
                Some([0, 1].map(|axis| home[axis] as isize - place[axis] as isize))
            };
            let code = |way| usize::from(traffic::code(way, mean));
            let turns = path.windows(3).filter(|it| it[0] + it[2] != 2 * it[1]).count() as i32;
            let mut score =
                traffic::TURN * turns * i32::from(puzzle.metric() == Metric::SingleTile);
            for (place, way) in region.places().filter_map(|it| Some((it, way_home(it)?))) {
                score += scorer.costs[(way[0] * scorer.stride as isize + way[1]) as Cell];
                for (axis, gap) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                    let mut next = place;
                    next[axis] += 1 + gap;
                    let bond = |next| traffic::bond(axis, gap, [way, next].map(code));
                    score -= way_home(next).map_or(0, bond);
                }
            }
            score
        });
    }
}

#[test]
fn the_sieve_keeps_the_children_that_are_best_with_their_handicaps() {
    let random = &mut Rand32::new(8);
    let layout = convert::layout_of(&any_puzzle("8x8".parse().unwrap(), random));
    let scorer = Scorer::new(&layout, Some(Weights::trained(Metric::SingleTile, &layout)));
    // Below a width of 100, the sample is all the children.
    for width in 1..100 {
        let child = |_| Child {
            hash: u64::from(random.rand_u32()) * u64::from(random.rand_u32()),
            score: below(random, 200) as i32,
            parent: 0,
            blank: scorer.cell([0, below(random, 8).min(below(random, 8))]),
        };
        let (mut chunks, children): ([Chunk; 1], Vec<_>) =
            (Default::default(), (0..3 * width).map(child).collect());
        chunks[0].children.clone_from(&children);
        Sieve::new(width).keep_best(width, &mut chunks, usize::MAX, &scorer);
        let rank = |it: &Child| {
            i64::from(it.score) << 32 | (scorer.identity(it.hash, it.blank) >> 32) as i64
        };
        let mut best = children.clone();
        best.sort_by_cached_key(|own| {
            let better = children.iter().filter(|it| it.blank == own.blank && rank(it) < rank(own));
            rank(own) + handicap(better.count())
        });
        let [kept, best] = [&chunks[0].children[..], &best[..=width]]
            .map(|children| children.iter().map(|it| it.hash).collect::<BTreeSet<_>>());
        assert_eq!(kept, best, "{width}");
    }
}

#[test]
fn a_swap_at_both_ends_changes_the_parity_near_each_and_nothing_else() {
    let (size, random) = (Size::new(30, 23).unwrap(), &mut Rand32::new(7));
    let cells = 0..size.cells();
    for _ in 0..300 {
        let [near, far] = [(); 2].map(|()| below(random, size.cells()));
        if size.steps_between(near, far) < 14 {
            continue;
        }
        let tiles: Vec<_> = (0..size.cells() as u16).collect();
        let mut labels = tiles.clone();
        labels.swap(0, near);
        let mut layout = Layout::new(size, tiles, labels, false);
        cycles::swap_at_both_ends(&mut layout, far);
        let round = |end| cells.clone().filter(move |&cell| size.steps_between(cell, end) <= 6);
        assert!(layout.unmet().all(|cell| round(near).chain(round(far)).any(|it| it == cell)));
        for end in [near, far] {
            let tiles: Vec<_> = round(end).map(|cell| layout.tiles[cell]).collect();
            let later_smaller =
                |at: usize| tiles[at..].iter().filter(|&&it| it < tiles[at]).count();
            assert_eq!((0..tiles.len()).map(later_smaller).sum::<usize>() % 2, 1, "{near} {far}");
        }
    }
}

#[test]
fn the_crossings_that_are_updated_equal_those_counted_afresh() {
    let random = &mut Rand32::new(4);
    for _ in 0..100 {
        let size = Size::new(2 + below(random, 6), 2 + below(random, 6)).unwrap();
        let mut puzzle = any_puzzle(size, random).with_metric(Metric::SingleTile);
        let mut bound = Crossings::new(&puzzle);
        for _ in 0..100 {
            let (moves, blank): (Vec<_>, _) =
                (puzzle.legal_moves().collect(), puzzle.start().blank());
            puzzle.play(moves[below(random, moves.len())]);
            bound.slide(puzzle.start().blank(), blank);
            assert_eq!(bound.estimate(), Crossings::new(&puzzle).estimate(), "{puzzle:?}");
        }
    }
}
