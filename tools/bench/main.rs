//! The benchmark behind `make bench`: times the built programs beside the release, and beside a
//! baseline solver if one is given, and checks every length. `docs/performance.md` defines the ratios.

mod boards;
mod builds;
mod five_by_five;
mod folders;
mod machine;
mod multi_tile;
mod programs;
mod quick;
mod release;
mod report;
mod sections;
mod timing;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Parser, ValueEnum};
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::folders::Folders;
use crate::programs::{INTERRUPTED, Programs};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
/// Times our programs and the release's on the same work.
type Race = fn(&Programs, &Programs, &Options) -> Result<()>;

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
    /// Lists of the slowest known boards, ours and the release's. Each program runs them all
    #[arg(long, num_args = 1.., required = true)]
    slowest: Vec<PathBuf>,
    /// A program and its arguments, for a shell. It reads 32 numbers a line and prints
    /// `length milliseconds nodes`. `{}` stands for a directory for its tables
    #[arg(long)]
    baseline: Option<String>,
    /// A beam search and its arguments, for a shell. It reads a square board a line and prints
    /// `length milliseconds`
    #[arg(long)]
    yardstick: Option<String>,
    /// A directory with outside sets of boards
    #[arg(long)]
    data: Option<PathBuf>,
    #[arg(long, value_delimiter = ',', required = true)]
    only: Vec<Section>,
    /// On a noisy machine: measure every solve this often, and keep each process's best time
    #[arg(long, default_value = "1")]
    rounds: NonZeroUsize,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Section {
    /// 4x4 against the released program
    Release,
    /// The same with the tables in small pages
    Pages,
    /// The time and memory of building and proving tables, and of the 3x4 census
    Build,
    /// Random 4x4 boards, by kernel
    Random,
    /// The antipodes and other hard boards, on one thread and on all
    Hard,
    /// Other sizes, multi-tile moves and colours
    Family,
    /// Quick solutions of large boards, and partial goals
    Quick,
    /// 4x4 in multi-tile moves against the release
    Mtm,
    /// Optimal 5x5 against the release
    #[value(name = "5x5")]
    FiveByFive,
    /// Korf and Felner's 5x5 boards for an hour, the cheapest first
    Hour,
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
    let release = options.release.clone().map(|directory| Programs { directory, tables: None });
    let wants = |section| options.only.contains(&section);
    machine::describe()?;

    if wants(Section::Build) {
        builds::measure(&ours, release.as_ref(), &options)?;
    }
    let races: [(bool, Race); 3] = [
        (wants(Section::Release) || wants(Section::Pages), race_the_release),
        (wants(Section::Mtm), multi_tile::race),
        (wants(Section::FiveByFive), five_by_five::race),
    ];
    for (_, race) in races.into_iter().filter(|&(is_wanted, _)| is_wanted) {
        match &release {
            Some(release) => race(&ours, release, &options)?,
            None => println!("\nskipped: the release; it takes the git history, or RELEASE=dir"),
        }
    }
    if wants(Section::Hour) {
        five_by_five::hour(&ours, &options)?;
    }

    let wants_tables = [Section::Random, Section::Hard, Section::Quick].into_iter().any(wants);
    let tables = wants_tables.then(|| folders::default(&ours, &options)).transpose()?;
    let fifteen = Programs { tables, ..ours.clone() };
    if wants(Section::Quick) {
        quick::measure(&fifteen, &options)?;
    }
    let bench = sections::Bench { programs: ours, options: &options, report: Default::default() };
    for section in options.only.repeat(options.rounds.get()) {
        match section {
            Section::Random => bench.random(&fifteen)?,
            Section::Hard => bench.hard(&fifteen)?,
            Section::Family => bench.family()?,
            _ => {}
        }
    }
    bench.report.print();
    Ok(())
}

fn race_the_release(ours: &Programs, release: &Programs, options: &Options) -> Result<()> {
    let folders = Folders::prepare(ours, release, options)?;
    if options.only.contains(&Section::Release) {
        println!("\nAgainst the release, with the tables on disk");
        release::race(ours, release, &folders, options)?;
    }
    if options.only.contains(&Section::Pages) {
        println!("\nAgainst the release, with the tables on tmpfs");
        match folders.in_small_pages() {
            Ok((copies, _directory)) => release::race(ours, release, &copies, options)?,
            Err(error) => println!("skipped: the tables cannot be copied there: {error}"),
        }
    }
    Ok(())
}
