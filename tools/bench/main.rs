//! The benchmark behind `make bench`: times the built programs, beside a baseline solver if one is
//! given, and checks every length. `docs/performance.md` defines the ratios.

mod boards;
mod machine;
mod programs;
mod report;
mod sections;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
struct Options {
    /// The directory that holds xxgame and gen-tables
    #[arg(long)]
    programs: PathBuf,
    /// A shell command that reads 16 or 32 numbers a line and prints `length milliseconds nodes`.
    /// `{}` in it stands for a directory for its tables
    #[arg(long)]
    baseline: Option<String>,
    /// A directory with outside sets of boards
    #[arg(long)]
    data: Option<PathBuf>,
    #[arg(long, value_delimiter = ',', default_value = "random,hard,family")]
    only: Vec<Section>,
    /// On a noisy machine: measure everything this often, and keep each solver's best time
    #[arg(long, default_value_t = 1)]
    rounds: usize,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Section {
    /// Building the default tables, and the 3x4 census
    Build,
    /// Random 4x4 boards, by kernel and by process
    Random,
    /// The antipodes and other hard boards, with each table set that is built
    Hard,
    /// Other sizes, multi-tile moves and colours
    Family,
    /// Korf and Felner's twelve cheapest 5x5 boards, or seeded scrambles without --data
    #[value(name = "5x5")]
    FiveByFive,
}

fn main() -> Result<()> {
    let Options { programs, baseline, data, only, rounds } = Options::parse();
    let programs = programs::Programs { directory: programs, baseline };
    let bench = sections::Bench { programs, data, report: report::Report::default() };
    machine::describe()?;
    for section in only.repeat(rounds) {
        match section {
            Section::Build => bench.build()?,
            Section::Random => bench.random()?,
            Section::Hard => bench.hard()?,
            Section::Family => bench.family()?,
            Section::FiveByFive => bench.five_by_five()?,
        }
    }
    bench.report.print();
    Ok(())
}
