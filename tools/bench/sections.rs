//! The rows of the benchmark.

use std::path::PathBuf;

use xxgame::{Board, Config, Goal, Kernel, Puzzle, Size, Solver, TableSet};

use crate::Result;
use crate::boards::{self, Case};
use crate::programs::{Programs, Timing};
use crate::report::Report;

pub struct Bench {
    pub programs: Programs,
    pub data: Option<PathBuf>,
    pub report: Report,
}

fn standard() -> Board {
    Board::standard(Size::FIFTEEN)
}

fn blank_first(size: Size) -> Result<Board> {
    let Goal::Board(goal) = Goal::named("blank-first", size)? else {
        return Err("not one board".into());
    };
    Ok(goal)
}

fn has_large() -> Result<bool> {
    Ok(Solver::new(Config::new())?.set_info(TableSet::Large).is_built)
}

impl Bench {
    fn outside(&self, name: &str, goal: Board) -> Result<Option<Vec<Case>>> {
        boards::outside(self.data.as_deref(), name, goal)
    }

    /// Runs the baseline, if there is one, and takes its lengths as the known ones.
    fn consult_baseline(&self, cases: &mut [Case]) -> Result<Option<Timing>> {
        let timing = self.programs.baseline(cases)?;
        for (case, &length) in
            cases.iter_mut().zip(timing.iter().flat_map(|timing| &timing.lengths))
        {
            case.length.get_or_insert(length);
        }
        Ok(timing)
    }

    fn baseline_mean(&self, cases: &mut [Case]) -> Result<Option<f64>> {
        Ok(self.consult_baseline(cases)?.map(|timing| timing.mean_millis()))
    }

    pub fn build(&self) -> Result<()> {
        let scratch = tempfile::tempdir_in(&self.programs.directory)?;
        let theirs = self
            .programs
            .baseline_in(&scratch.path().join("baseline"), &boards::seeded(standard(), 1)?)?;
        let ours = scratch.path().join("ours").display().to_string();
        for (work, arguments) in [
            ("building the default set", ["--tables", &ours]),
            ("census of 3x4", ["--census", "3x4"]),
        ] {
            let (millis, peak) = self.programs.gen_tables(&arguments)?;
            let memory = peak.map_or(String::new(), |peak| format!(", peak {peak} MB"));
            let beside = theirs.as_ref().map_or(String::new(), |(_, theirs)| {
                format!(
                    "; the baseline's build takes {:.1} s, {:.2}x",
                    theirs / 1e3,
                    theirs / millis
                )
            });
            self.report.note(work, format!("{:.1} s{memory}{beside}", millis / 1e3));
        }
        Ok(())
    }

    pub fn random(&self) -> Result<()> {
        let mut cases = boards::seeded(standard(), 1000)?;
        let baseline = self.baseline_mean(&mut cases)?;
        for kernel in [Kernel::Avx512, Kernel::Avx2, Kernel::Portable] {
            if Solver::new(Config::new().kernel(kernel)).is_ok() {
                let ours = self
                    .programs
                    .batch(&cases, &format!("--set default --threads 1 --kernel {kernel}"))?;
                self.report.row(
                    &format!("random, one thread, {kernel}"),
                    &cases,
                    &ours,
                    baseline,
                )?;
            }
        }
        if has_large()? {
            let ours = self.programs.batch(&cases, "--set large --threads 1")?;
            self.report.row("random, one thread, large set", &cases, &ours, baseline)?;
        }
        self.report.row(
            "random, all cores",
            &cases,
            &self.programs.batch(&cases, "--set default")?,
            baseline,
        )?;
        self.report.row(
            "random, a process each",
            &cases,
            &self.programs.process_each(&cases, "--set default")?,
            baseline,
        )?;
        let korf = self.outside("korf-100.txt", blank_first(Size::FIFTEEN)?)?;
        for (work, cases) in
            [("random starts and goals", Some(boards::seeded_pairs(1000)?)), ("Korf's 100", korf)]
        {
            let Some(mut cases) = cases else { continue };
            let baseline = self.baseline_mean(&mut cases)?;
            self.report.row(
                &format!("{work}, one thread"),
                &cases,
                &self.programs.batch(&cases, "--set default --threads 1")?,
                baseline,
            )?;
        }
        Ok(())
    }

    pub fn hard(&self) -> Result<()> {
        let mut antipodes = boards::from_batch(include_str!("../../positions/antipodes.txt"))?;
        antipodes.iter_mut().for_each(|case| case.length = Some(80));
        let baseline = self.consult_baseline(&mut antipodes)?;
        let antipode_mean = baseline.as_ref().map(Timing::mean_millis);
        let worst = boards::from_batch(include_str!("../../positions/slowest.txt"))?;
        if let Some(megabytes) = self.programs.memory_beyond_tables(&worst[0])? {
            self.report
                .note("memory of the slowest solve beyond its tables", format!("{megabytes} MB"));
        }
        let (standard_goal, other_goals) =
            worst.into_iter().partition(|case| case.goal == standard());
        // The slowest boards are set beside the baseline's mean antipode.
        let mut groups = vec![
            ("antipodes", antipodes, antipode_mean),
            ("slowest known, standard goal", self.slowest_of(standard_goal)?, antipode_mean),
            ("slowest known, other goals", self.slowest_of(other_goals)?, antipode_mean),
        ];
        for name in ["slow-boards.txt", "no-symmetry.txt", "far-goals.txt"] {
            let Some(cases) = self.outside(name, standard())? else { continue };
            // The baseline would take minutes, so its known node counts stand in, at this run's speed.
            let nodes = cases.iter().map(|case| case.known_nodes).sum::<Option<u64>>();
            let millis = nodes
                .zip(baseline.as_ref())
                .map(|(nodes, timing)| nodes as f64 * timing.millis / timing.nodes as f64);
            groups.push((name, cases.clone(), millis.map(|millis| millis / cases.len() as f64)));
        }
        let has_large = has_large()?;
        // The ratios assume a warm page cache.
        self.programs.process_each(&groups[0].1[..2], "--set default")?;
        self.programs.process_each(&groups[0].1[..2], "")?;
        for (name, cases, baseline) in groups {
            let measure = |work: &str, options| {
                self.report.row(
                    work,
                    &cases,
                    &self.programs.process_each(&cases, options)?,
                    baseline,
                )
            };
            let [one_thread, large] =
                ["one thread", "large set"].map(|how| format!("{name}, {how}"));
            measure(&one_thread, "--set default --threads 1")?;
            measure(name, "--set default")?;
            self.report.gain(format!("all cores over one thread, {name}"), &one_thread, name);
            if has_large {
                measure(&large, "")?;
                self.report.gain(format!("large set over default, {name}"), name, &large);
            }
        }
        Ok(())
    }

    /// Nodes differ in cost, so the board with the most need not take longest.
    fn slowest_of(&self, cases: Vec<Case>) -> Result<Vec<Case>> {
        let mut slowest = (0.0, Vec::new());
        for case in cases.chunks(1) {
            let millis = self.programs.process_each(case, "--set default")?.millis;
            if millis > slowest.0 {
                slowest = (millis, case.to_vec());
            }
        }
        Ok(slowest.1)
    }

    /// The baseline's column is for numbered 4x4 boards in single moves.
    pub fn family(&self) -> Result<()> {
        let outside = self.outside("multi-tile.txt", standard())?;
        for (name, cases) in
            [("random", Some(boards::seeded(standard(), 50)?)), ("multi-tile.txt", outside)]
        {
            let Some(cases) = cases else { continue };
            let baseline = self.programs.baseline(&cases)?.map(|timing| timing.mean_millis());
            self.report.row(
                &format!("multi-tile, one thread, {name}"),
                &cases,
                &self.programs.batch(&cases, "--metric mtm --threads 1")?,
                baseline,
            )?;
        }
        let colours = boards::seeded(
            Board::new(Size::FIFTEEN, &[1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 0])?,
            100,
        )?;
        let numbered = self.baseline_mean(&mut boards::seeded(standard(), 100)?)?;
        self.report.row(
            "a colour a row, one thread",
            &colours,
            &self.programs.batch(&colours, "--threads 1")?,
            numbered,
        )?;
        for size in ["3x3", "3x4", "2x6", "3x5", "2x8"] {
            let cases = boards::seeded(Board::standard(size.parse()?), 50)?;
            self.report.row(
                &format!("random {size}, one thread"),
                &cases,
                &self.programs.batch(&cases, "--threads 1")?,
                None,
            )?;
        }
        Ok(())
    }

    pub fn five_by_five(&self) -> Result<()> {
        let goal = blank_first("5x5".parse()?)?;
        let published = self
            .outside("korf-felner-50-5x5.txt", goal)?
            .zip(boards::outside_rows(self.data.as_deref(), "korf-felner-50-5x5-nodes.txt")?);
        self.programs.gen_tables(&["--set", "5x5"])?;
        let Some((mut cases, effort)) = published else {
            let cases = random_walks(goal, 12, 150)?;
            return self.report.row(
                "5x5, 150 random moves",
                &cases,
                &self.programs.process_each(&cases, "")?,
                None,
            );
        };
        cases.iter_mut().zip(effort).for_each(|(case, row)| case.known_nodes = row.last().copied());
        cases.sort_by_key(|case| case.known_nodes);
        cases.truncate(12);
        let ours = self.programs.process_each(&cases, "")?;
        self.report.row("5x5, Korf and Felner's twelve cheapest", &cases, &ours, None)?;
        let theirs: u64 = cases.iter().filter_map(|case| case.known_nodes).sum();
        let share = 100.0 * ours.nodes as f64 / theirs as f64;
        self.report.note("5x5 nodes", format!("{share:.1}% of Korf and Felner's"));
        Ok(())
    }
}

fn random_walks(goal: Board, count: usize, moves: usize) -> Result<Vec<Case>> {
    let (solved, mut random) = (Puzzle::new(goal, goal)?, oorandom::Rand32::new(5));
    let mut walk = || {
        let (mut puzzle, mut undo) = (solved.clone(), None);
        for _ in 0..moves {
            let onward: Vec<_> =
                puzzle.legal_moves().filter(|&slide| Some(slide) != undo).collect();
            let slide = onward[random.rand_range(0..onward.len() as u32) as usize];
            (puzzle, undo) = (puzzle.after(slide).unwrap_or(puzzle), Some(slide.reversed()));
        }
        Case::new(&puzzle)
    };
    Ok((0..count).map(|_| walk()).collect())
}
