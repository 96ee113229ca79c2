//! Collects the rows. Where a row is measured in several rounds, each process keeps its best time.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::Result;
use crate::boards::Case;
use crate::timing::Timing;

struct Row {
    work: String,
    ours: Timing,
    baseline_millis: Option<f64>,
}

#[derive(Default)]
pub struct Report {
    rows: RefCell<Vec<Row>>,
    notes: RefCell<BTreeMap<String, String>>,
}

impl Report {
    /// Also checks the lengths that `cases` know.
    pub fn row(
        &self,
        work: &str,
        cases: &[Case],
        ours: &Timing,
        baseline_millis: Option<f64>,
    ) -> Result<()> {
        ours.check_lengths(&mut cases.to_vec()).map_err(|error| format!("{work}: {error}"))?;
        eprintln!("{work}: {:.2} ms each", ours.mean_millis());
        let mut rows = self.rows.borrow_mut();
        let Some(row) = rows.iter_mut().find(|row| row.work == work) else {
            rows.push(Row { work: work.to_owned(), ours: ours.clone(), baseline_millis });
            return Ok(());
        };
        row.ours.keep_best(ours);
        row.baseline_millis =
            row.baseline_millis.into_iter().chain(baseline_millis).reduce(f64::min);
        Ok(())
    }

    pub fn note(&self, subject: &str, figure: String) {
        self.notes.borrow_mut().insert(subject.to_owned(), figure);
    }

    /// Notes how the best times of two rows compare.
    pub fn gain(&self, subject: String, slower: &str, faster: &str) {
        let millis = |work| {
            self.rows
                .borrow()
                .iter()
                .find(|row| row.work == work)
                .map(|row| row.ours.total_millis())
        };
        if let Some((slower, faster)) = millis(slower).zip(millis(faster)) {
            self.note(&subject, ratio(slower / faster));
        }
    }

    pub fn print(self) {
        let rows = self.rows.into_inner();
        if !rows.is_empty() {
            println!(
                "\n{:44} boards   nodes each     ms each    worst ms baseline ms    ratio",
                "work"
            );
        }
        for Row { work, ours, baseline_millis } in rows {
            let (count, mean) = (ours.lengths.len(), ours.mean_millis());
            let beside =
                baseline_millis.map(|theirs| format!(" {theirs:11.2} {:>8}", ratio(theirs / mean)));
            let (nodes, worst, beside) =
                (ours.mean_nodes(), ours.worst_millis(), beside.unwrap_or_default());
            println!("{work:44} {count:6} {nodes:12} {mean:11.2} {worst:11.1}{beside}");
        }
        for (subject, figure) in self.notes.into_inner() {
            println!("{subject}: {figure}");
        }
    }
}

/// Taking 15 times as long as the other solver reads `1/15.00`.
pub fn ratio(speed: f64) -> String {
    if speed < 1.0 { format!("1/{:.2}", speed.recip()) } else { format!("{speed:.2}x") }
}

pub fn print_comparison_heading(subject: &str) {
    println!("\n{subject:26} boards     ms each   the other's speed-up  nodes each   the other's");
}

/// Each pair has our figure, then the other build's.
pub fn print_comparison_row(work: &str, boards: usize, millis: [f64; 2], nodes: Option<[u64; 2]>) {
    let ([ours, theirs], speed_up) = (millis, ratio(millis[1] / millis[0]));
    let nodes = nodes.map(|[ours, theirs]| format!(" {ours:11} {theirs:13}")).unwrap_or_default();
    println!("{work:26} {boards:6} {ours:11.2} {theirs:13.2} {speed_up:>8}{nodes}");
}

/// Ours comes first, and then the other build's.
pub fn print_timings(work: &str, timings: &[Timing]) {
    let both = [&timings[0], &timings[1]];
    let (millis, nodes) = (both.map(Timing::mean_millis), both.map(Timing::mean_nodes));
    print_comparison_row(work, both[0].lengths.len(), millis, Some(nodes));
}
