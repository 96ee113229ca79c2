//! The benchmark behind `make bench`: times the built programs beside the release, and beside a
//! baseline solver if one is given, and checks every length. `docs/performance.md` defines the ratios.

mod boards;
mod folders;
mod machine;
mod programs;
mod release;
mod report;
mod sections;
mod timing;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::programs::{INTERRUPTED, Programs};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
struct Options {
    /// Where the benchmark keeps the tables that it builds
    #[arg(long)]
    scratch: PathBuf,
    /// Tables that plain gen-tables has built
    #[arg(long)]
    tables: Option<PathBuf>,
    /// Tables that `gen-tables --set large` has built
    #[arg(long)]
    large_tables: Option<PathBuf>,
    /// The directory that holds the released xxgame and gen-tables
    #[arg(long)]
    release: Option<PathBuf>,
    /// Tables that the released `gen-tables --set large` has built
    #[arg(long)]
    release_tables: Option<PathBuf>,
    /// The release's `positions/slowest.txt`
    #[arg(long)]
    release_slowest: Option<PathBuf>,
    /// A shell command that reads 16 or 32 numbers a line and prints `length milliseconds nodes`.
    /// `{}` in it stands for a directory for its tables
    #[arg(long)]
    baseline: Option<String>,
    /// A directory with outside sets of boards
    #[arg(long)]
    data: Option<PathBuf>,
    #[arg(long, value_delimiter = ',', required = true)]
    only: Vec<Section>,
    /// On a noisy machine: measure everything this often, and keep each process's best time
    #[arg(long, default_value = "1")]
    rounds: NonZeroUsize,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Section {
    /// 4x4 against the released program
    Release,
    /// The same with the tables in small pages
    Pages,
    /// Building the default tables, and the 3x4 census
    Build,
    /// Random 4x4 boards, by kernel
    Random,
    /// The antipodes and other hard boards, on one thread and on all
    Hard,
    /// Other sizes, multi-tile moves and colours
    Family,
    /// Korf and Felner's twelve cheapest 5x5 boards, or seeded scrambles without --data
    #[value(name = "5x5")]
    FiveByFive,
}

fn main() -> Result<()> {
    let options = Options::parse();
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register(signal, INTERRUPTED.clone())?;
    }
    std::fs::create_dir_all(&options.scratch)?;
    // Cargo puts examples one directory below the programs.
    let directory = std::env::current_exe()?.ancestors().nth(2).ok_or("no programs")?.to_owned();
    let ours = Programs { directory, tables: None };
    let wants = |section| options.only.contains(&section);
    let wants_release = wants(Section::Release) || wants(Section::Pages);
    let wants_tables = wants_release || wants(Section::Random) || wants(Section::Hard);
    let default = wants_tables.then(|| folders::default(&ours, &options)).transpose()?;
    machine::describe()?;

    if let Some(default) = default.as_deref().filter(|_| wants_release)
        && let Some(release) = release::Release::prepare(&options)?
    {
        if wants(Section::Release) {
            release.compare(&ours, default, &options)?;
        }
        if wants(Section::Pages) {
            release.compare_in_small_pages(&ours, default, &options)?;
        }
    }

    let fifteen = Programs { tables: default, ..ours.clone() };
    let bench = sections::Bench { programs: ours, options: &options, report: Default::default() };
    for section in options.only.repeat(options.rounds.get()) {
        match section {
            Section::Release | Section::Pages => {}
            Section::Build => bench.build()?,
            Section::Random => bench.random(&fifteen)?,
            Section::Hard => bench.hard(&fifteen)?,
            Section::Family => bench.family()?,
            Section::FiveByFive => bench.five_by_five()?,
        }
    }
    bench.report.print();
    Ok(())
}
