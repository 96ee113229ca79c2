//! What a quick solution promises.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use oorandom::Rand32;
use xxgame::{Board, Config, Control, Goal, Metric, Puzzle, Solver};

use crate::common::boards::solver;
use crate::{solved, uniform};

#[test]
fn small_boards_get_their_optimum_with_a_proof() {
    let (solver, control) = (solver(Config::new()), Control::new());
    let magic = Goal::named("magic", "4x4".parse().unwrap()).unwrap();
    let magic = Puzzle::new(solved("4x4").start().clone(), magic).unwrap();
    let multi_tile = solved("3x3").with_metric(Metric::MultiTile);
    for like in [solved("2x2"), solved("3x3"), multi_tile, solved("4x4"), magic] {
        for puzzle in uniform(&like, 4) {
            let shortest = solver.solve(&puzzle, &control).unwrap().moves.len();
            let quick = solver.solve_quickly(&puzzle, &control, |_| ()).unwrap();
            assert_eq!((quick.moves.len(), quick.is_optimal()), (shortest, true), "{puzzle}");
        }
    }
}

#[test]
fn without_tables_the_optimum_lies_between_the_bounds_and_none_is_built() {
    let empty = tempfile::tempdir().unwrap();
    let (bare, full) = (solver(Config::new().tables(empty.path())), solver(Config::new()));
    for puzzle in uniform(&solved("4x4"), 5) {
        let shortest = full.solve(&puzzle, &Control::new()).unwrap().moves.len();
        let quick = bare.solve_quickly(&puzzle, &Control::new(), |_| ()).unwrap();
        assert!((quick.lower_bound as usize..=quick.moves.len()).contains(&shortest), "{puzzle}");
        assert!(quick.moves.len() <= shortest + 4, "{puzzle}");
    }
    let sizes =
        std::fs::read_dir(empty.path()).unwrap().map(|it| it.unwrap().metadata().unwrap().len());
    assert!(sizes.sum::<u64>() < 10 << 20);
}

#[test]
fn each_better_solution_is_handed_on_and_the_effort_is_fixed() {
    let (solver, puzzle) = (Solver::new(Config::new()).unwrap(), &uniform(&solved("6x6"), 1)[0]);
    let [alone, together] = [1, 2].map(|threads| {
        let mut lengths = Vec::new();
        let best = solver.solve_quickly(puzzle, &Control::new().threads(threads), |better| {
            assert!(puzzle.is_solved_by(&better.moves) && !better.is_optimal());
            lengths.push(better.moves.len());
        });
        assert_eq!(lengths.last(), Some(&best.unwrap().moves.len()));
        lengths
    });
    assert_eq!(alone, together);
    assert!(alone.len() > 1 && alone.is_sorted_by(|one, next| one > next), "{alone:?}");
    // Uniform 6x6 boards need about 180 moves.
    assert!(alone.last() < Some(&220), "{alone:?}");
}

#[test]
fn a_limit_or_a_cancelled_call_still_gives_a_solution() {
    let solver = Solver::new(Config::new()).unwrap();
    let cancelled = Control::new().cancel_flag(Arc::new(AtomicBool::new(true)));
    for control in [cancelled, Control::new().time_limit(Duration::ZERO)] {
        for size in ["5x5", "2x300", "40x35"] {
            for metric in [Metric::SingleTile, Metric::MultiTile] {
                let puzzle = &uniform(&solved(size).with_metric(metric), 1)[0];
                let quick = solver.solve_quickly(puzzle, &control, |_| ()).unwrap();
                assert!(puzzle.is_solved_by(&quick.moves) && !quick.is_optimal(), "{size}");
            }
        }
    }
}

fn manhattan_distance(puzzle: &Puzzle) -> usize {
    let (cells, columns) = (puzzle.start().cells(), puzzle.start().size().columns());
    let steps = |(cell, &tile): (usize, &u16)| {
        let home = usize::from(tile).checked_sub(1).unwrap_or(cell);
        (cell / columns).abs_diff(home / columns) + (cell % columns).abs_diff(home % columns)
    };
    cells.iter().enumerate().map(steps).sum()
}

#[test]
fn the_first_solution_of_the_largest_boards_is_short() {
    let control = Control::new().time_limit(Duration::ZERO);
    assert!(quick_length(&uniform(&solved("100x100"), 1)[0], &control) < 2_000_000);
    for size in ["2x2000", "999x3"] {
        let puzzle = &uniform(&solved(size), 1)[0];
        assert!(quick_length(puzzle, &control) < 2 * manhattan_distance(puzzle), "{size}");
    }
}

fn quick_length(puzzle: &Puzzle, control: &Control) -> usize {
    let quick = Solver::new(Config::new()).unwrap().solve_quickly(puzzle, control, |_| ()).unwrap();
    assert!(puzzle.is_solved_by(&quick.moves), "{puzzle}");
    quick.moves.len()
}

#[test]
fn large_and_long_boards_take_little_more_than_their_manhattan_distance() {
    for (size, metric, most) in [
        ("50x50", Metric::SingleTile, 1.55),
        ("70x70", Metric::SingleTile, 1.45),
        ("100x4", Metric::SingleTile, 1.75),
        ("60x60", Metric::MultiTile, 0.35),
        ("20x30", Metric::MultiTile, 0.4),
        ("200x4", Metric::MultiTile, 0.7),
    ] {
        let puzzle = &uniform(&solved(size).with_metric(metric), 1)[0];
        let ratio =
            quick_length(puzzle, &Control::new()) as f64 / manhattan_distance(puzzle) as f64;
        assert!(ratio < most, "{size}: {ratio}");
    }
}

/// No move goes straight back.
fn walked(mut puzzle: Puzzle, moves: usize, random: &mut Rand32) -> Puzzle {
    let mut back = None;
    for _ in 0..moves {
        let onward: Vec<_> = puzzle.legal_moves().filter(|it| Some(it.direction) != back).collect();
        let next = onward[random.rand_range(0..onward.len() as u32) as usize];
        puzzle.play(next);
        back = Some(next.direction.opposite());
    }
    puzzle
}

#[test]
fn a_board_near_any_goal_gets_about_the_moves_that_made_it() {
    let random = &mut Rand32::new(1);
    for (size, metric, moves) in [
        ("12x9", Metric::SingleTile, 200),
        ("100x100", Metric::SingleTile, 200),
        ("100x100", Metric::MultiTile, 10),
        ("100x100", Metric::MultiTile, 200),
        ("30x30", Metric::MultiTile, 40),
        ("30x30", Metric::MultiTile, 200),
        ("50x50", Metric::MultiTile, 200),
        ("30x30", Metric::MultiTile, 100),
        ("50x50", Metric::MultiTile, 150),
        ("24x24", Metric::MultiTile, 200),
        ("14x14", Metric::MultiTile, 200),
        ("4x60", Metric::MultiTile, 200),
        ("20x20", Metric::MultiTile, 200),
        ("2x1000", Metric::MultiTile, 200),
    ] {
        let goal = uniform(&solved(size), 1)[0].start().clone();
        let puzzle = Puzzle::new(goal.clone(), goal).unwrap().with_metric(metric);
        let length = quick_length(&walked(puzzle, moves, random), &Control::new());
        assert!(length <= moves * 6 / 5, "{size}: {length}");
    }
}

/// The goal of `whole` with every other cell left open.
fn chequered(whole: &Puzzle) -> Puzzle {
    let (size, cells) = (whole.start().size(), whole.goal().cells().iter().enumerate());
    let is_named = |cell: usize| (cell / size.columns() + cell % size.columns()) % 2 == 1;
    let cells: Vec<_> = cells.map(|(cell, tile)| tile.filter(|_| is_named(cell))).collect();
    Puzzle::new(whole.start().clone(), Goal::new(size, &cells).unwrap()).unwrap()
}

#[test]
fn so_does_a_board_near_a_goal_with_equal_tiles_or_open_cells() {
    let (random, whole) = (&mut Rand32::new(2), solved("40x40"));
    let by_rows: Vec<_> = whole.start().cells().iter().map(|tile| tile.div_ceil(40)).collect();
    let by_rows = Board::new(whole.start().size(), &by_rows).unwrap();
    for puzzle in [Puzzle::new(by_rows.clone(), by_rows).unwrap(), chequered(&whole)] {
        for (metric, moves) in [(Metric::SingleTile, 200), (Metric::MultiTile, 120)] {
            let walked = walked(puzzle.clone().with_metric(metric), moves, random);
            let length = quick_length(&walked, &Control::new());
            assert!(length <= moves * 6 / 5, "{metric:?}: {length}");
        }
    }
}

#[test]
fn so_does_a_board_near_a_random_pattern_of_colours() {
    let random = &mut Rand32::new(3);
    for (colours, metric, moves) in [
        (3, Metric::SingleTile, 200),
        (8, Metric::SingleTile, 200),
        (4, Metric::MultiTile, 15),
        (3, Metric::MultiTile, 80),
    ] {
        let numbered = uniform(&solved("30x30"), 1)[0].start().clone();
        let colour = |&tile: &u16| tile.min(1 + tile % colours);
        let cells: Vec<_> = numbered.cells().iter().map(colour).collect();
        let goal = Board::new(numbered.size(), &cells).unwrap();
        let puzzle = Puzzle::new(goal.clone(), goal).unwrap().with_metric(metric);
        let length = quick_length(&walked(puzzle, moves, random), &Control::new());
        assert!(length <= moves * 6 / 5, "{colours} colours: {length}");
    }
}

#[test]
fn scattered_open_cells_shorten_a_solution() {
    let whole = &uniform(&solved("7x7"), 1)[0];
    let lengths = [&chequered(whole), whole].map(|it| quick_length(it, &Control::new()));
    assert!(lengths[0] < lengths[1], "{lengths:?}");
}

#[test]
fn a_generous_limit_passes_through_the_usual_solution() {
    let (solver, puzzle) = (Solver::new(Config::new()).unwrap(), &uniform(&solved("3x9"), 1)[0]);
    let (usual, done) = (quick_length(puzzle, &Control::new()), Arc::new(AtomicBool::new(false)));
    let control = Control::new().time_limit(Duration::from_secs(600)).cancel_flag(done.clone());
    let mut solutions = 0;
    let best = solver.solve_quickly(puzzle, &control, |better| {
        solutions += 1;
        done.store(better.moves.len() <= usual, Relaxed);
    });
    // The carrier's, the narrow beam's and the usual one.
    assert!(best.unwrap().moves.len() <= usual && solutions <= 3);
}

#[cfg(all(feature = "cli", target_os = "linux"))]
#[test]
fn a_limit_on_memory_narrows_the_beam_and_loses_no_solution() {
    use std::process::{Command, Stdio};

    use crate::common::program::Run;

    for (limit, size, words) in
        [("-v 130000", "10x10", "--threads 8"), ("-d 30000", "7x7", "--metric mtm --time-limit 1")]
    {
        let script = format!(
            "ulimit {limit}; \"$0\" -scramble --seed 1 --size {size} | \"$0\" -solve --quick {words} -"
        );
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_xxgame")]);
        let run = Run::of(shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap());
        assert_eq!(run.code, Some(0), "{script}: {}", run.err);
        let length: usize = run.out.lines().next().unwrap().parse().unwrap();
        // The first solution of the 10x10 has about 2,400 moves.
        assert!(length < 1_000, "{script}: {length}");
    }
}
