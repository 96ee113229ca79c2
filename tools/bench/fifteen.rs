//! 4x4 boards as users run them. Each contender, a build with its tables, takes the same boards in
//! turn, round after round, so that a machine's slow minutes fall on all.

use crate::boards::{self, Case};
use crate::programs::Programs;
use crate::report::ratio;
use crate::timing::{Timing, best_of, in_turns};
use crate::{Options, Result, Section, folders};

/// The boards that follow one with nothing cached, and how many such series there are.
const AFTER_COLD: usize = 20;
const COLD_SERIES: usize = 4;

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
    /// Each contender's timing. A machine's speed changes within seconds, so the turns are short.
    fn run(&mut self, contenders: &[Programs], options: &Options) -> Result<Vec<Timing>> {
        let (boards_a_turn, words) = match self.measure {
            Measure::Batch => (self.cases.len(), "--threads 1"),
            _ => (1, ""),
        };
        in_turns(contenders, (&mut self.cases, boards_a_turn), words, options.rounds)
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

pub fn measure(ours: &Programs, other: Option<&Programs>, options: &Options) -> Result<()> {
    let mut contenders = vec![ours.with_tables(&folders::default(ours, options)?)];
    if let Some(other) = other {
        contenders.extend(
            folders::of_other_build(other, options)?.iter().map(|it| other.with_tables(it)),
        );
    }
    if options.only.contains(&Section::Cold) {
        cold(&contenders, options)?;
    }
    if options.only.contains(&Section::Release) {
        println!("\nWith the tables on disk");
        warm(&contenders, options)?;
    }
    if options.only.contains(&Section::Pages) {
        println!("\nWith the tables on tmpfs");
        match folders::in_small_pages(&contenders) {
            Ok((copies, _directory)) => warm(&copies, options)?,
            Err(error) => println!("skipped: the tables cannot be copied there: {error}"),
        }
    }
    Ok(())
}

fn warm(contenders: &[Programs], options: &Options) -> Result<()> {
    let slowest = slowest(options)?;
    let warming = [boards::antipodes()?, boards::seeded_pairs(300)?, slowest.clone()].concat();
    for (programs, number) in contenders.iter().zip(1..) {
        programs.batch(&warming, "")?;
        if let Some(memory) = programs.memory(&warming[0], "")? {
            let huge = memory.tables_in_huge_pages;
            println!("contender {number}: an antipode maps {huge} MB in huge pages");
        }
    }
    print_heading();
    for mut work in works(options, slowest)? {
        let timings = work.run(contenders, options)?;
        let millis: Vec<_> = timings.iter().map(|timing| work.millis(timing)).collect();
        print_row(work.name, work.cases.len(), timings[0].mean_nodes(), &millis);
    }
    Ok(())
}

/// A random board with the tables put out of the page cache, and the boards that follow it.
fn cold(contenders: &[Programs], options: &Options) -> Result<()> {
    println!("\nWith nothing cached");
    let mut cases = boards::seeded(boards::standard(), COLD_SERIES * (1 + AFTER_COLD))?;
    let timings = best_of(options.rounds, contenders, |programs| {
        // The first run after a copy would also hash the tables.
        programs.batch(&cases, "")?;
        let mut timing = Timing::default();
        for series in cases.chunks(1 + AFTER_COLD) {
            folders::evict(programs)?;
            timing.extend(programs.process_each(series, "")?);
        }
        timing.check_lengths(&mut cases).map(|()| timing)
    })?;
    print_heading();
    for (name, boards) in [("a random board", 1), ("it and the next twenty", 1 + AFTER_COLD)] {
        let millis = |timing: &Timing| {
            let series = timing.millis.chunks(1 + AFTER_COLD);
            series.flat_map(|series| &series[..boards]).sum::<f64>() / COLD_SERIES as f64
        };
        let millis: Vec<_> = timings.iter().map(millis).collect();
        print_row(name, boards, timings[0].mean_nodes(), &millis);
    }
    Ok(())
}

fn print_heading() {
    println!("{:25} boards mean nodes        ms   each other contender: ms, speed-up", "work");
}

/// Our time comes first.
fn print_row(work: &str, boards: usize, nodes: u64, millis: &[f64]) {
    print!("{work:25} {boards:6} {nodes:10} {:9.3}", millis[0]);
    millis[1..].iter().for_each(|theirs| print!("  {theirs:9.3} {:>8}", ratio(theirs / millis[0])));
    println!();
}
