//! 4x4 in multi-tile moves against another build: building the tables, random boards, the hardest ones.

use crate::boards::{self, Case, standard};
use crate::programs::Programs;
use crate::report::{print_comparison_heading, print_comparison_row, print_timings};
use crate::timing::in_turns;
use crate::{Options, Result};

pub fn compare(ours: &Programs, release: &Programs, options: &Options) -> Result<()> {
    let temporary = || tempfile::tempdir_in(&options.scratch);
    let (our_folder, their_folder) = (temporary()?, temporary()?);
    let both = [ours.with_tables(our_folder.path()), release.with_tables(their_folder.path())];
    print_comparison_heading("multi-tile moves");
    let build = |programs: &Programs| programs.gen_tables("--set mtm").map(|it| it.seconds * 1e3);
    print_comparison_row("building the tables", 0, [build(&both[0])?, build(&both[1])?], None);
    let row = |work, mut cases: Vec<Case>, boards_a_turn, words| {
        let timings = in_turns(&both, (&mut cases, boards_a_turn), words, options.rounds)?;
        print_timings(work, &timings);
        Ok(())
    };
    let random = boards::seeded(standard(), 500)?;
    row("random, batch, one thread", random, 250, "--metric mtm --threads 1")?;
    let name = "multi-tile-43.txt";
    let Some(hardest) = boards::outside(options.data.as_deref(), name, standard())? else {
        println!("skipped: {name}; DATA=dir names a directory that has it");
        return Ok(());
    };
    row(name, hardest, 1, "--metric mtm")
}
