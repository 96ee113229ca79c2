//! The program behind `make networks`: trains the files in `src/quick/networks`.

use std::path::PathBuf;

use clap::Parser;
use xxgame::Trainer;

#[derive(Parser)]
struct Options {
    /// The side of the board
    #[arg(long, value_parser = clap::value_parser!(u8).range(3..=16))]
    side: u8,
    #[arg(long)]
    batches: u32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The file to write
    output: PathBuf,
}

fn main() -> std::io::Result<()> {
    let Options { side, batches, seed, output } = Options::parse();
    let mut trainer = Trainer::new(side.into(), seed);
    for batch in 1..=batches {
        trainer.learn(batch as f32 / batches as f32);
        if batch % batches.div_ceil(10) == 0 {
            let lengths = std::mem::take(&mut trainer.lengths);
            let mean = lengths.iter().sum::<usize>() as f64 / lengths.len().max(1) as f64;
            eprintln!(
                "{side}x{side}, batch {batch}: {} boards solved in {mean:.1} moves",
                lengths.len()
            );
        }
    }
    std::fs::write(output, trainer.to_bytes())
}
