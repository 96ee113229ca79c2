//! Optimal solutions of 18 and 20 cells, against another build.

use std::time::Duration;

use xxgame::{Board, Size};

use crate::boards::{self, random_walks};
use crate::programs::Programs;
use crate::report::{print_comparison_heading, print_timings};
use crate::timing::Timing;
use crate::{Options, Result};

const SIZES: [&str; 3] = ["3x6", "4x5", "2x9"];
const BOARDS: usize = 6;
/// A board counts if the other build's time lies between these.
const SHORTEST_MILLIS: f64 = 500.0;
const LONGEST: Duration = Duration::from_secs(5);

pub fn compare(ours: &Programs, other: &Programs, options: &Options) -> Result<()> {
    let ours = ours.with_tables(&options.scratch.join("sizes"));
    let other = other.with_tables(&options.scratch.join("other-sizes"));
    print_comparison_heading("other sizes, all cores");
    for name in SIZES {
        ours.gen_tables(&format!("--set {name}"))?;
        build_for_every_blank(&other, name.parse()?)?;
        let mut timings = <[Timing; 2]>::default();
        for case in boards::seeded(Board::standard(name.parse()?), 1000)?.chunks_mut(1) {
            let theirs = other.within(&case[0], LONGEST)?;
            let Some(theirs) = theirs.filter(|it| it.total_millis() >= SHORTEST_MILLIS) else {
                continue;
            };
            for (all, one) in timings.iter_mut().zip([ours.process_each(case, "")?, theirs]) {
                one.check_lengths(case)?;
                all.extend(one);
            }
            if timings[0].lengths.len() == BOARDS {
                break;
            }
        }
        print_timings(name, &timings);
    }
    Ok(())
}

/// For a build that has no set for this size. With them all it can search from either end.
fn build_for_every_blank(programs: &Programs, size: Size) -> Result<()> {
    for blank in 0..size.cells() {
        let mut cells = Vec::from_iter(0..size.cells() as u16);
        cells.swap(0, blank);
        let near = random_walks(Board::new(size, &cells)?, 1, 5)?;
        programs.process_each(&near, "--heuristic pattern")?;
    }
    Ok(())
}
