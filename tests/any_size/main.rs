//! Large boards, quick solutions, partial goals and positions as moves.

#[cfg(feature = "cli")]
mod cli;
#[path = "../common/mod.rs"]
mod common;
mod exact;
mod quick;
mod reading;

use xxgame::{AnyBoard, AnyPuzzle, AnyScrambler};

fn solved(size: &str) -> AnyPuzzle {
    let goal = AnyBoard::standard(size.parse().unwrap());
    AnyPuzzle::new(goal.clone(), goal).unwrap()
}

fn uniform(like: &AnyPuzzle, count: usize) -> Vec<AnyPuzzle> {
    let mut scrambler = AnyScrambler::new(like, 1);
    (0..count).map(|_| scrambler.deal()).collect()
}
