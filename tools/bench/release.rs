//! Speed-ups over the released program. Both run the same boards in turn, round after round, so
//! that a machine's slow minutes fall on both.

use crate::boards::{self, Case};
use crate::folders::Folders;
use crate::programs::Programs;
use crate::report::ratio;
use crate::timing::Timing;
use crate::{Options, Result};

enum Measure {
    /// A process for each board, on all cores.
    ProcessMean,
    /// The same, but only the slowest board counts.
    ProcessWorst,
    /// One process and one thread for all the boards.
    Batch,
}

struct Work {
    name: &'static str,
    measure: Measure,
    cases: Vec<Case>,
}

impl Work {
    fn run(&mut self, contender: &Contender) -> Result<Timing> {
        let Contender { programs, options, .. } = contender;
        let timing = match self.measure {
            Measure::Batch => programs.batch(&self.cases, &format!("{options} --threads 1"))?,
            _ => programs.process_each(&self.cases, options)?,
        };
        timing.check_lengths(&mut self.cases).map_err(|error| format!("{contender}: {error}"))?;
        Ok(timing)
    }

    fn millis(&self, timing: &Timing) -> f64 {
        match self.measure {
            Measure::ProcessWorst => timing.worst_millis(),
            _ => timing.mean_millis(),
        }
    }
}

fn slowest(options: &Options) -> Result<Vec<Case>> {
    let mut slowest = Vec::new();
    for path in &options.slowest {
        let mut cases = boards::from_batch(&std::fs::read_to_string(path)?)?;
        cases.retain(|case| !slowest.contains(case));
        slowest.extend(cases);
    }
    Ok(slowest)
}

fn works(options: &Options, slowest: Vec<Case>) -> Result<Vec<Work>> {
    let hard = boards::hard_sets(options.data.as_deref())?.into_iter();
    let mut works: Vec<_> =
        hard.map(|(name, cases)| Work { name, measure: Measure::ProcessMean, cases }).collect();
    let random = |count| boards::seeded(boards::standard(), count);
    works.extend([
        Work { name: "the slowest known of each", measure: Measure::ProcessWorst, cases: slowest },
        Work { name: "random, batch, one thread", measure: Measure::Batch, cases: random(2000)? },
        Work { name: "random, a process each", measure: Measure::ProcessMean, cases: random(300)? },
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
    fn all(ours: &Programs, release: &Programs, folders: &Folders) -> Vec<Contender> {
        let released_large = folders.has_released_large().then_some(&folders.released);
        let entries = [
            (Side::Ours, DEFAULT, Some(&folders.default), ""),
            (Side::Ours, LARGE, folders.large.as_ref(), ""),
            (Side::Release, DEFAULT, Some(&folders.released), "--set default"),
            // With no option the release turns to its large set only when a board proves hard.
            (Side::Release, LARGE, released_large, ""),
            (Side::Release, LARGE, released_large, "--set large"),
        ];
        let contenders = entries.into_iter().filter_map(|(side, set, tables, options)| {
            let programs = if side == Side::Ours { ours } else { release }.with_tables(tables?);
            Some(Contender { side, set, programs, options })
        });
        contenders.collect()
    }

    /// Brings the tables into the page cache, and says which pages they get.
    fn warm(&self, slowest: &[Case]) -> Result<()> {
        let cases = [&boards::antipodes()?, &boards::seeded_pairs(300)?, slowest].concat();
        self.programs.batch(&cases, self.options)?;
        if let Some(memory) = self.programs.memory(&cases[0], self.options)? {
            println!("{self}: an antipode maps {} MB in huge pages", memory.tables_in_huge_pages);
        }
        Ok(())
    }
}

/// Prints a row for each work and each of our sets, with the speed-ups over both of the release's.
pub fn race(
    ours: &Programs,
    release: &Programs,
    folders: &Folders,
    options: &Options,
) -> Result<()> {
    let contenders = Contender::all(ours, release, folders);
    let slowest = slowest(options)?;
    contenders.iter().try_for_each(|contender| contender.warm(&slowest))?;
    let mut works = works(options, slowest)?;
    let mut best: Vec<Vec<Option<Timing>>> = vec![vec![None; contenders.len()]; works.len()];
    for round in 0..options.rounds.get() {
        for (work, best) in works.iter_mut().zip(&mut best) {
            let mut turns: Vec<_> = contenders.iter().zip(best).collect();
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
    println!("{:34}{:30}the release, default  the release, large", "", "ours");
    println!(
        "{:25} boards  set     mean nodes        ms         ms speed-up         ms speed-up",
        "work"
    );
    for (work, best) in works.iter().zip(&best) {
        let fastest = |side, set| {
            let entered =
                contenders.iter().zip(best).filter(|(c, _)| (c.side, c.set) == (side, set));
            let timings = entered.filter_map(|(_, timing)| timing.as_ref());
            let results = timings.map(|timing| (work.millis(timing), timing.mean_nodes()));
            results.min_by(|a, b| a.0.total_cmp(&b.0))
        };
        for set in [DEFAULT, LARGE] {
            let Some((millis, nodes)) = fastest(Side::Ours, set) else { continue };
            print!("{:25} {:6}  {set:7} {nodes:10} {millis:9.3}", work.name, work.cases.len());
            let released = [DEFAULT, LARGE].map(|set| fastest(Side::Release, set));
            for (theirs, _) in released.into_iter().flatten() {
                print!("  {theirs:9.3} {:>8}", ratio(theirs / millis));
            }
            println!();
        }
    }
    Ok(())
}
