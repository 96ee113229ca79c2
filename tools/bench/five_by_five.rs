//! Optimal 5x5: against another build, and for an hour on Korf and Felner's boards.

use std::time::{Duration, Instant};

use crate::boards::{self, blank_first, random_walks};
use crate::programs::Programs;
use crate::report::{print_comparison_heading, print_timings};
use crate::timing::in_turns;
use crate::{Options, Result};

const SAMPLE: usize = 8;
const HOUR: Duration = Duration::from_secs(3600);

fn with_set(programs: &Programs, options: &Options, folder: &str) -> Result<Programs> {
    let programs = programs.with_tables(&options.scratch.join(folder));
    programs.gen_tables("--set 5x5")?;
    Ok(programs)
}

pub fn compare(ours: &Programs, release: &Programs, options: &Options) -> Result<()> {
    let ours = with_set(ours, options, "5x5")?;
    let (release, goal) = (with_set(release, options, "other-5x5")?, blank_first(5)?);
    let (work, mut cases) = match boards::outside(options.data.as_deref(), "5x5.txt", goal.clone())?
    {
        Some(cases) => ("5x5.txt", cases),
        None => ("150 random moves", random_walks(goal, SAMPLE, 150)?),
    };
    let timings = in_turns(&[ours, release], (&mut cases, 1), "", options.rounds)?;
    print_comparison_heading("optimal 5x5, all cores");
    print_timings(work, &timings);
    Ok(())
}

/// Takes the boards in the order of Korf and Felner's node counts, until the time is up.
pub fn hour(ours: &Programs, options: &Options) -> Result<()> {
    let data = options.data.as_deref();
    let cases = boards::outside(data, "korf-felner-50-5x5.txt", blank_first(5)?)?;
    let Some((cases, efforts)) =
        cases.zip(boards::outside_rows(data, "korf-felner-50-5x5-nodes.txt")?)
    else {
        println!("\nskipped: Korf and Felner's boards; DATA=dir names a directory that has them");
        return Ok(());
    };
    let efforts = efforts.iter().map(|row| row.last().copied().unwrap_or(0));
    let mut boards: Vec<_> = efforts.zip(1..).zip(cases).collect();
    boards.sort_by_key(|&(effort, _)| effort);
    let ours = with_set(ours, options, "5x5")?;
    println!("\nKorf and Felner's board  moves         nodes   their nodes  seconds");
    let (started, mut solved, mut totals) = (Instant::now(), 0, [0; 2]);
    for ((theirs, number), case) in boards {
        let Some(timing) = ours.within(&case, HOUR.saturating_sub(started.elapsed()))? else {
            break;
        };
        timing.check_lengths(&mut [case])?;
        let (length, nodes, seconds) = (timing.lengths[0], timing.nodes, timing.millis[0] / 1e3);
        println!("{number:23} {length:6} {nodes:13} {theirs:13} {seconds:8.1}");
        (solved, totals) = (solved + 1, [totals[0] + nodes, totals[1] + theirs]);
    }
    println!("{solved} solved in an hour, in {} nodes against their {}", totals[0], totals[1]);
    Ok(())
}
