//! The program behind `make networks`: trains the files in `src/quick/weights`.

use std::path::PathBuf;

use clap::Parser;
use xxgame::{Metric, Trainer};

#[derive(Parser)]
struct Options {
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Where the files go
    folder: PathBuf,
}

/// The file to write, whether the boards are small, the beam's width and the number of rounds.
/// Each stage goes on from the one before.
type Stage = (&'static str, bool, usize, usize);

const SINGLE_TILE: &[Stage] = &[
    ("stm-small.bin", true, 100, 40),
    ("stm-small.bin", true, 400, 300),
    ("stm-large.bin", false, 300, 150),
];
const MULTI_TILE: &[Stage] = &[("mtm.bin", true, 60, 40), ("mtm.bin", true, 200, 200)];

fn main() -> std::io::Result<()> {
    let Options { seed, folder } = Options::parse();
    for (metric, stages) in [(Metric::MultiTile, MULTI_TILE), (Metric::SingleTile, SINGLE_TILE)] {
        let mut trainer = Trainer::new(metric, seed);
        for &(file, is_small, width, rounds) in stages {
            let (mut round, mut moves, mut distance) = (0, 0, 0);
            trainer.train(is_small, width, rounds, |more_moves, more_distance| {
                (round, moves, distance) = (round + 1, moves + more_moves, distance + more_distance);
                if round % 10 == 0 {
                    let ratio = moves as f64 / distance as f64;
                    eprintln!("{file}, width {width}, round {round}: {ratio:.3} times the Manhattan distance");
                    (moves, distance) = (0, 0);
                }
            });
            std::fs::write(folder.join(file), trainer.to_bytes())?;
        }
    }
    Ok(())
}
