//! 4x4 in multi-tile moves against the release: building the tables, random boards, the hardest ones.

use crate::boards::{self, Case, standard};
use crate::programs::Programs;
use crate::report::{print_race_heading, print_race_row};
use crate::timing::Timing;
use crate::{Options, Result};

pub fn race(ours: &Programs, release: &Programs, options: &Options) -> Result<()> {
    let temporary = || tempfile::tempdir_in(&options.scratch);
    let (our_folder, their_folder) = (temporary()?, temporary()?);
    let both = [ours.with_tables(our_folder.path()), release.with_tables(their_folder.path())];
    print_race_heading("multi-tile moves");
    let build = |programs: &Programs| programs.gen_tables("--set mtm").map(|it| it.seconds * 1e3);
    print_race_row("building the tables", 0, [build(&both[0])?, build(&both[1])?], None);
    let row = |work, mut cases: Vec<Case>, solve: &dyn Fn(&Programs, &[Case]) -> Result<Timing>| {
        let timings = [solve(&both[0], &cases)?, solve(&both[1], &cases)?];
        timings.iter().try_for_each(|timing| timing.check_lengths(&mut cases))?;
        let nodes = timings.each_ref().map(Timing::mean_nodes);
        print_race_row(work, cases.len(), timings.map(|it| it.mean_millis()), Some(nodes));
        Ok(())
    };
    row("random, batch, one thread", boards::seeded(standard(), 300)?, &|programs, cases| {
        programs.batch(cases, "--metric mtm --threads 1")
    })?;
    let name = "multi-tile-43.txt";
    let Some(hardest) = boards::outside(options.data.as_deref(), name, standard())? else {
        println!("skipped: {name}; DATA=dir names a directory that has it");
        return Ok(());
    };
    row(name, hardest, &|programs, cases| programs.process_each(cases, "--metric mtm"))
}
