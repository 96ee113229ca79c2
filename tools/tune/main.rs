//! The program behind `make tariff`: prints a new `src/table/tariff.txt`.

use clap::Parser;

#[derive(Parser)]
struct Options {
    #[arg(long, default_value_t = 14)]
    rounds: u32,
}

fn main() {
    let Options { rounds } = Options::parse();
    let text = xxgame::tune(rounds, |mean| eprintln!("mean bound: {mean:.2} moves"));
    print!("# The output of `make tariff ROUNDS={rounds}`. tariff.rs gives the format.\n{text}");
}
