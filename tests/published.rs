//! 4x4 lengths that others have published, read from `../shared` where that directory exists.

mod common;

use std::path::Path;

use common::boards::{length, solved, solver};
use common::note_skipped;
use xxgame::{Board, Config, Puzzle, Size};

/// Solves the `count` boards of a file whose lines are a length and the cells, for the goal that has
/// its tiles in order and the blank on `goal_blank`.
fn check(name: &str, count: usize, goal_blank: usize) {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/published");
    if !directory.is_dir() {
        return note_skipped(&format!("{name}, since there is no ../shared/published"));
    }
    let text = std::fs::read_to_string(directory.join(name)).unwrap();
    let lines: Vec<_> =
        text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    assert_eq!(lines.len(), count, "{name}");
    let (solver, goal) = (solver(Config::new()), *solved(Size::FIFTEEN, goal_blank).start());
    for line in lines {
        let numbers: Vec<u8> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();
        let puzzle = Puzzle::new(Board::new(Size::FIFTEEN, &numbers[1..]).unwrap(), goal).unwrap();
        assert_eq!(length(&solver, &puzzle, 2), usize::from(numbers[0]), "{name}: {line}");
    }
}

#[test]
fn korfs_hundred_have_their_published_lengths() {
    check("korf-100.txt", 100, 0);
    check("korf-100-blank-last.txt", 100, 15);
}

#[test]
fn deepcubeas_five_hundred_have_their_published_lengths() {
    check("deepcubea-4x4-optimal.txt", 500, 15);
}

#[test]
fn the_slow_boards_have_their_published_lengths() {
    check("slow-boards.txt", 95, 15);
}
