//! Speed-ups over the released program. Both run the same boards in turn, round after round, so
//! that a machine's slow minutes fall on both.

use std::path::Path;

use crate::boards::{self, Case};
use crate::programs::Programs;
use crate::report::ratio;
use crate::timing::Timing;
use crate::{Options, Result, folders};

#[derive(Clone, Copy, PartialEq)]
enum Measure {
    /// A process for each hard board, on all cores.
    HardMean,
    /// The same, but only the slowest board counts.
    HardWorst,
    EasyBatch,
    EasyProcess,
}

struct Work {
    name: &'static str,
    measure: Measure,
    cases: Vec<Case>,
}

impl Work {
    fn is_hard(&self) -> bool {
        matches!(self.measure, Measure::HardMean | Measure::HardWorst)
    }

    fn run(&mut self, contender: &Contender) -> Result<Timing> {
        let Contender { programs, options, .. } = contender;
        let timing = match self.measure {
            Measure::EasyBatch => programs.batch(&self.cases, &format!("{options} --threads 1"))?,
            _ => programs.process_each(&self.cases, options)?,
        };
        timing.check_lengths(&mut self.cases).map_err(|error| format!("{contender}: {error}"))?;
        Ok(timing)
    }

    fn millis(&self, timing: &Timing) -> f64 {
        match self.measure {
            Measure::HardWorst => timing.worst_millis(),
            _ => timing.mean_millis(),
        }
    }
}

fn works(options: &Options) -> Result<Vec<Work>> {
    let hard = boards::hard_sets(options.data.as_deref())?.into_iter();
    let mut works: Vec<_> =
        hard.map(|(name, cases)| Work { name, measure: Measure::HardMean, cases }).collect();
    let mut slowest = boards::slowest()?;
    if let Some(path) = &options.release_slowest {
        let mut theirs = boards::from_batch(&std::fs::read_to_string(path)?)?;
        theirs.retain(|case| !slowest.contains(case));
        slowest.extend(theirs);
    }
    let random = |count| boards::seeded(boards::standard(), count);
    works.extend([
        Work { name: "the slowest known of each", measure: Measure::HardWorst, cases: slowest },
        Work {
            name: "random, batch, one thread",
            measure: Measure::EasyBatch,
            cases: random(2000)?,
        },
        Work { name: "random, a process each", measure: Measure::EasyProcess, cases: random(300)? },
    ]);
    Ok(works)
}

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Ours,
    Release,
}

const DEFAULT: &str = "default";
const LARGE: &str = "large";

/// A program with its tables. Of those with the same side and set, the faster counts.
struct Contender {
    side: Side,
    set: &'static str,
    programs: Programs,
    options: &'static str,
}

impl std::fmt::Display for Contender {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let side = if self.side == Side::Ours { "ours" } else { "the release" };
        write!(out, "{side} with {}", self.set)?;
        if self.options.is_empty() { Ok(()) } else { write!(out, " ({})", self.options) }
    }
}

impl Contender {
    fn ours(ours: &Programs, set: &'static str, tables: &Path) -> Contender {
        Contender { side: Side::Ours, set, programs: ours.with_tables(tables), options: "" }
    }

    /// With no option the release turns to its large set only when a board proves hard.
    fn released(release: &Programs, tables: &Path, has_large: bool) -> Vec<Contender> {
        [(DEFAULT, "--set default"), (LARGE, ""), (LARGE, "--set large")]
            .into_iter()
            .filter(|&(set, _)| set == DEFAULT || has_large)
            .map(|(set, options)| {
                let programs = release.with_tables(tables);
                Contender { side: Side::Release, set, programs, options }
            })
            .collect()
    }

    /// Brings the tables into the page cache, and says which pages they get.
    fn warm(&self) -> Result<()> {
        let cases = [boards::antipodes()?, boards::seeded_pairs(300)?].concat();
        self.programs.batch(&cases, self.options)?;
        if let Some(memory) = self.programs.memory(&cases[0], self.options)? {
            println!("{self}: an antipode maps {} MB in huge pages", memory.tables_in_huge_pages);
        }
        Ok(())
    }
}

/// The release, and a directory with its tables.
pub struct Release {
    programs: Programs,
    tables: std::path::PathBuf,
    has_large: bool,
}

impl Release {
    pub fn prepare(options: &Options) -> Result<Option<Release>> {
        let Some(directory) = options.release.clone() else {
            println!("\nskipped: no released program; it takes the git history, or RELEASE=dir");
            return Ok(None);
        };
        let programs = Programs { directory, tables: None };
        let (tables, has_large) = folders::released(&programs, options)?;
        if !has_large {
            println!("\nthe release has no large set here, so its default set stands in");
        }
        Ok(Some(Release { programs, tables, has_large }))
    }

    /// With the tables where they lie. Hard boards are set against the release's large set, and
    /// easy ones against its default.
    pub fn compare(&self, ours: &Programs, default: &Path, options: &Options) -> Result<()> {
        let large = folders::large(ours, default, options)?;
        println!("\nAgainst the release");
        if large.is_none() {
            println!("skipped: our large set, which could not be built here");
        }
        let mut contenders = vec![Contender::ours(ours, DEFAULT, default)];
        contenders.extend(large.map(|large| Contender::ours(ours, LARGE, &large)));
        contenders.extend(Contender::released(&self.programs, &self.tables, self.has_large));
        race(&contenders, options, |work, contender| match contender.side {
            Side::Ours => contender.set == DEFAULT || work.is_hard(),
            Side::Release => (contender.set == LARGE) == (work.is_hard() && self.has_large),
        })
    }

    /// With the tables in small pages, against both of the release's sets.
    pub fn compare_in_small_pages(
        &self,
        ours: &Programs,
        default: &Path,
        options: &Options,
    ) -> Result<()> {
        println!("\nAgainst the release, with the tables on tmpfs");
        let copy = folders::in_small_pages;
        let (our_copy, their_copy) =
            match copy(default).and_then(|ours| Ok((ours, copy(&self.tables)?))) {
                Ok(copies) => copies,
                Err(error) => {
                    println!("skipped: the tables cannot be copied there: {error}");
                    return Ok(());
                }
            };
        let mut contenders = vec![Contender::ours(ours, DEFAULT, our_copy.path())];
        contenders.extend(Contender::released(&self.programs, their_copy.path(), self.has_large));
        race(&contenders, options, |_, _| true)
    }
}

/// Times every work with the contenders that enter it, and prints a row for each pair of sets.
fn race(
    contenders: &[Contender],
    options: &Options,
    enters: impl Fn(&Work, &Contender) -> bool,
) -> Result<()> {
    contenders.iter().try_for_each(Contender::warm)?;
    let mut works = works(options)?;
    let mut best: Vec<Vec<Option<Timing>>> = vec![vec![None; contenders.len()]; works.len()];
    for round in 0..options.rounds.get() {
        for (work, best) in works.iter_mut().zip(&mut best) {
            let mut turns: Vec<_> = contenders.iter().zip(best).collect();
            turns.retain(|(contender, _)| enters(work, contender));
            // A run finds in the processor's cache what the one before left, so the order changes.
            if round % 2 == 1 {
                turns.reverse();
            }
            for (contender, best) in turns {
                let timing = work.run(contender)?;
                best.get_or_insert_with(|| timing.clone()).keep_best(&timing);
            }
        }
    }
    println!(
        "{:26} boards  ours    mean nodes        ms  release mean nodes        ms speed-up",
        "work"
    );
    for (work, best) in works.iter().zip(&best) {
        let fastest = |side, set| {
            let entered =
                contenders.iter().zip(best).filter(|(c, _)| (c.side, c.set) == (side, set));
            let timings = entered.filter_map(|(_, timing)| timing.as_ref());
            let timing = timings.min_by(|a, b| work.millis(a).total_cmp(&work.millis(b)))?;
            let millis = work.millis(timing);
            Some((format!("{set:7} {:10} {millis:9.3}", timing.mean_nodes()), millis))
        };
        let results = |side| [DEFAULT, LARGE].into_iter().filter_map(move |set| fastest(side, set));
        for (ours, our_millis) in results(Side::Ours) {
            for (theirs, their_millis) in results(Side::Release) {
                let (name, count, gain) =
                    (work.name, work.cases.len(), ratio(their_millis / our_millis));
                println!("{name:26} {count:6}  {ours}  {theirs} {gain:>8}");
            }
        }
    }
    Ok(())
}
