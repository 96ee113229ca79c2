//! The catalogue and multi-tile kernels against the general one, and the cuts of a pass against the whole,
//! by their node counts. These tests build their tables in the usual directory.

use super::*;
use crate::control::Control;
use crate::heuristic::Formula;
use crate::puzzle::{Board, Puzzle, Size};
use crate::search::{Lengths, Outcome, Subtrees, search_up_to};
use crate::solver::{Config, Solver};
use crate::sys::InstructionSet;
use crate::table::catalogue;
use crate::tasks::Scrambler;

fn with_call(puzzle: &Puzzle, mut work: impl FnMut(&Call, &Plan) -> Result<(), Stop>) {
    let solver = Solver::new(Config::new().write_tables(true)).unwrap();
    Call::run(&solver, &Control::new(), |call| work(call, &solver.plan(puzzle))).unwrap();
}

fn automaton<'c>(call: &'c Call, plan: &Plan) -> Result<Automaton<'c>, Stop> {
    let (size, metric) = (plan.puzzle.start().size(), plan.puzzle.metric());
    Ok(Automaton::new(size, metric, call.payload(plan.automaton())?))
}

/// Uniform boards for the goal that has its tiles in order and the blank on `blank`.
fn uniform(
    size: &str,
    blank: usize,
    metric: Metric,
) -> (PackedBoard, impl Iterator<Item = Puzzle>) {
    let size: Size = size.parse().unwrap();
    let tile = |cell| if cell == blank { 0 } else { (cell + usize::from(cell < blank)) as u8 };
    let goal = PackedBoard::from_fn(size, tile);
    let mut scrambler = Scrambler::new(
        &Puzzle::new(goal.into(), Board::from(goal)).unwrap().with_metric(metric),
        9,
    );
    (goal, std::iter::repeat_with(move || scrambler.deal()))
}

/// The estimate, and the nodes of each pass until one has `enough` or finds a solution.
fn passes<F: Frontier>(
    puzzle: &Puzzle,
    goal: &PackedBoard,
    frontier: impl Fn() -> Result<F, Stop>,
    enough: u64,
    watch: &Watch,
) -> Result<(u32, Vec<u64>), Stop> {
    let fresh = || EitherEnd::new([puzzle.start().packed().unwrap(), *goal], frontier()?, None);
    let (estimate, mut counts) = (fresh()?.estimate(), Vec::new());
    for length in Lengths::of(puzzle).from(estimate) {
        let began = watch.nodes();
        if counts.last() >= Some(&enough) || fresh()?.pass(length, watch)?.finished()?.is_some() {
            break;
        }
        counts.push(watch.nodes() - began);
    }
    Ok((estimate, counts))
}

/// Works out every partition afresh for each board.
struct LargestSum<'a>(Vec<Patterns<'a>>);

impl Formula for LargestSum<'_> {
    fn estimate(&self, board: &PackedBoard) -> u32 {
        self.0.iter().map(|partition| partition.start(board).unwrap().1).max().unwrap()
    }
}

/// With `is_whole`, the tables are those of the catalogue, and otherwise the usual ones.
fn assert_catalogue_kernels_agree(size: Size, blank: usize, is_whole: bool) {
    let name = size.to_string();
    let (goal, mut puzzles) = uniform(&name, blank, Metric::SingleTile);
    with_call(&Puzzle::new(goal.into(), Board::from(goal)).unwrap(), |call, plan| {
        let (metric, store, watch) = (plan.puzzle.metric(), &call.solver.store, &call.watch);
        let all = catalogue::at_hand(size, blank, |_| is_whole);
        let shapes = store.compact_shapes(&all);
        let automaton = automaton(call, plan)?;
        let table = |pattern| call.payload(TableId::Pattern(pattern));
        let part = |&it: &Placement| {
            Part::new(&goal, it, store.shapes(it.pattern), table(it.pattern).unwrap())
        };
        let partition =
            |parts: &Vec<_>| Patterns::new(&goal, vec![parts.iter().map(part).collect()]);
        for puzzle in puzzles.by_ref().take(3) {
            let start = puzzle.start().packed().unwrap();
            let chosen = best_partitions([&start, &goal], all.clone(), shapes, table)?;
            let plain = || {
                let estimator = LargestSum(chosen.iter().map(partition).collect());
                Ok(general_frontier(&goal, metric, automaton, estimator))
            };
            let expected = passes(&puzzle, &goal, plain, 400, watch)?;
            assert!(expected.1.last() >= Some(&400) || size.cells() <= 16);
            let mut lazy = Vec::new();
            for lanes in InstructionSet::supported() {
                let parts = || Parts::new(&goal, &chosen, shapes, table);
                let fast = || Ok(catalogue_frontier(parts()?.always_asked(), automaton, lanes)?);
                assert_eq!(passes(&puzzle, &goal, fast, 400, watch)?, expected, "{size} {lanes:?}");
                let usual = || Ok(catalogue_frontier(parts()?, automaton, lanes)?);
                lazy.push(passes(&puzzle, &goal, usual, 400, watch)?);
            }
            // Asking fewer parts may cut less, but never more.
            assert!(lazy.iter().all(|passes| *passes == lazy[0]) && lazy[0].0 == expected.0);
            assert!(lazy[0].1.iter().zip(&expected.1).all(|(lazy, plain)| lazy >= plain));
        }
        Ok(())
    });
}

fn assert_multi_tile_kernels_agree(blank: usize) {
    let (goal, mut puzzles) = uniform("4x4", blank, Metric::MultiTile);
    let like = Puzzle::new(goal.into(), Board::from(goal)).unwrap().with_metric(Metric::MultiTile);
    with_call(&like, |call, plan| {
        let metric = plan.puzzle.metric();
        let (automaton, watch) = (automaton(call, plan)?, &call.watch);
        for puzzle in puzzles.by_ref().take(8) {
            let classes = || Ok(general_frontier(&goal, metric, automaton, call.classes(&goal)?));
            let expected = passes(&puzzle, &goal, classes, 20_000, watch)?;
            assert!(expected.1.len() > 1);
            let lines = || Ok(general_frontier(&goal, metric, automaton, call.lines(&goal)?));
            assert_eq!(passes(&puzzle, &goal, lines, 20_000, watch)?, expected);
            for lanes in InstructionSet::supported() {
                let fast = || Ok(multi_tile_frontier(&goal, call.lines(&goal)?, automaton, lanes)?);
                assert_eq!(passes(&puzzle, &goal, fast, 20_000, watch)?, expected, "{lanes:?}");
            }
        }
        Ok(())
    });
}

/// A false alarm would make every short solve hash its tables.
#[test]
fn sound_tables_show_no_run_of_zeros() {
    let solver = Solver::new(Config::new().write_tables(true)).unwrap();
    let every_blank = (0..16).map(|blank| (blank, Metric::SingleTile));
    for (blank, metric) in every_blank.chain([(15, Metric::MultiTile)]) {
        for puzzle in uniform("4x4", blank, metric).1.take(10) {
            solver.solve(&puzzle, &Control::new()).unwrap();
        }
    }
    assert_eq!(crate::table::zeros::sightings(), 0);
}

#[test]
fn every_kernel_meets_the_same_nodes_on_5x5() {
    assert_catalogue_kernels_agree(Size::TWENTY_FOUR, 24, true);
}

#[test]
fn the_catalogue_kernel_meets_the_same_nodes_on_other_sizes() {
    let whole = [("3x6", 17), ("9x2", 0)].map(|(size, blank)| (size, blank, true));
    let usual = [("5x4", 6), ("3x5", 7), ("2x7", 13)].map(|(size, blank)| (size, blank, false));
    for (size, blank, is_whole) in whole.into_iter().chain(usual) {
        assert_catalogue_kernels_agree(size.parse().unwrap(), blank, is_whole);
    }
}

#[test]
fn a_pass_that_is_too_long_for_a_kernel_goes_to_another() {
    for puzzle in uniform("3x5", 14, Metric::SingleTile).1.take(3) {
        with_call(&puzzle, |call, plan| {
            let (length, ends) = (call.shortest(&puzzle)?.len() as u32, goals::ends(&puzzle));
            let long = || call.between(plan, EstimatorKind::Partitions, ends);
            let mut both = ByLength::new(call.open(plan)?, length - 4, long);
            let found =
                search_up_to(&mut both, Lengths::of(&puzzle), length, &call.watch)?.unwrap();
            assert!(found.len() == length as usize && puzzle.is_solved_by(&found));
            Ok(())
        });
    }
}

#[test]
fn every_kernel_meets_the_same_nodes_in_multi_tile_moves() {
    assert_multi_tile_kernels_agree(15);
}

#[test]
#[ignore = "long: make test-long"]
fn the_kernels_agree_for_every_goal_blank() {
    (0..25).for_each(|blank| assert_catalogue_kernels_agree(Size::TWENTY_FOUR, blank, true));
    for size in catalogue::sizes() {
        assert_catalogue_kernels_agree(size, size.cells() - 1, true);
    }
    (0..16).for_each(assert_multi_tile_kernels_agree);
}

/// The nodes of a pass that finds nothing, below these subtrees only, in a new search.
fn nodes_below(
    call: &Call,
    plan: &Plan,
    length: u32,
    subtrees: &Subtrees,
) -> Result<Option<u64>, Stop> {
    let (mut search, began) = (call.open(plan)?, call.watch.nodes());
    search.narrow(length, subtrees)?;
    let is_exhausted = matches!(search.pass(length, &call.watch)?, Outcome::Exhausted);
    Ok(is_exhausted.then(|| call.watch.nodes() - began))
}

#[test]
fn the_subtrees_of_a_cut_cover_the_pass_exactly() {
    let (single, multi) = (Metric::SingleTile, Metric::MultiTile);
    // Most 3x4 boards have only tiny passes.
    for (size, blank, metric, boards) in [
        ("4x4", 15, single, 4),
        ("4x4", 15, multi, 4),
        ("5x5", 24, single, 4),
        ("3x4", 11, multi, 100),
    ] {
        let mut cuts = 0;
        for puzzle in uniform(size, blank, metric).1.take(boards) {
            with_call(&puzzle, |call, plan| {
                let watch = &call.watch;
                let estimate = call.open(plan)?.estimate();
                for length in Lengths::of(&puzzle).from(estimate) {
                    let root = Subtrees { is_backward: false, prefixes: vec![Vec::new()] };
                    let Some(whole) = nodes_below(call, plan, length, &root)? else { break };
                    let began = watch.nodes();
                    let cut = call.open(plan)?.cut(length, 12, watch)?;
                    let mut sum = watch.nodes() - began;
                    for prefixes in cut.prefixes.chunks(5) {
                        let part = Subtrees { prefixes: prefixes.to_vec(), ..cut };
                        sum += nodes_below(call, plan, length, &part)?.unwrap();
                    }
                    assert_eq!(sum, whole, "{puzzle:?} under {length}");
                    cuts += usize::from(cut.prefixes.len() >= 12);
                    if whole > 20_000 {
                        break;
                    }
                }
                Ok(())
            });
        }
        assert!(cuts > 0, "no pass on {size} in {metric} was large enough to cut");
    }
}
