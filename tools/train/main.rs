//! The program behind `make networks`: trains the files in `src/quick/weights`.

use std::path::PathBuf;

use clap::Parser;
use xxgame::TrainingBoards::{self, Large, Scrambled, Small};
use xxgame::{Metric, Trainer};

#[derive(Parser)]
struct Options {
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Where the files go
    folder: PathBuf,
}

/// The file to write, its boards, the beam's width, the number of rounds and the rate of learning.
/// Each stage goes on from the one before.
type Stage = (&'static str, TrainingBoards, usize, usize, f32);

const SINGLE_TILE: &[Stage] = &[
    ("stm-small.bin", Small, 100, 40, 0.07),
    ("stm-small.bin", Small, 400, 300, 0.07),
    ("stm-large.bin", Large, 300, 240, 0.05),
];
const MULTI_TILE: &[Stage] = &[
    ("mtm.bin", Small, 60, 40, 0.07),
    ("mtm.bin", Small, 200, 200, 0.07),
    ("mtm-near.bin", Scrambled, 150, 240, 0.04),
];

fn main() -> std::io::Result<()> {
    let options = Options::parse();
    let (single_tile, multi_tile) = rayon::join(
        || train(Metric::SingleTile, SINGLE_TILE, &options),
        || train(Metric::MultiTile, MULTI_TILE, &options),
    );
    single_tile.and(multi_tile)
}

fn train(metric: Metric, stages: &[Stage], options: &Options) -> std::io::Result<()> {
    let mut trainer = Trainer::new(metric, options.seed);
    for &(file, boards, width, rounds, rate) in stages {
        let (mut round, mut moves, mut distance) = (0, 0, 0);
        trainer.train(boards, width, rounds, rate, |more_moves, more_distance| {
            (round, moves, distance) = (round + 1, moves + more_moves, distance + more_distance);
            if round % 20 == 0 {
                let ratio = moves as f64 / distance as f64;
                eprintln!(
                    "{file}, width {width}, round {round}: {ratio:.3} times the Manhattan distance"
                );
                (moves, distance) = (0, 0);
            }
        });
        std::fs::write(options.folder.join(file), trainer.to_bytes())?;
    }
    Ok(())
}
