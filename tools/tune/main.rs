//! The program behind `make tariff`: tunes the tariff of one of the large set's splits.

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
struct Options {
    /// The name of a file in src/table/tariffs
    split: String,
    #[arg(long, default_value_t = 14)]
    rounds: u32,
}

/// In the order of the large set's splits.
const SPLITS: [&str; 2] = ["halves", "hook"];

fn main() -> ExitCode {
    let Options { split, rounds } = Options::parse();
    let report = |mean| eprintln!("mean bound: {mean:.2} moves");
    let index = SPLITS.iter().position(|&name| name == split);
    let Some(text) = index.and_then(|index| xxgame::tune(index, rounds, report)) else {
        eprintln!("there is no split `{split}`; name one of: {}", SPLITS.join(", "));
        return ExitCode::FAILURE;
    };
    println!("# The output of `make tariff SPLIT={split} ROUNDS={rounds}`. See ../tariff.rs.");
    print!("{text}");
    ExitCode::SUCCESS
}
