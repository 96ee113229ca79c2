//! Runs xxgame, gen-tables and the baseline, and times them.

use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::Result;
use crate::boards::Case;

pub struct Programs {
    pub directory: PathBuf,
    pub baseline: Option<String>,
}

/// A solver's work on some boards.
#[derive(Clone, Default)]
pub struct Timing {
    pub lengths: Vec<u64>,
    pub nodes: u64,
    pub millis: f64,
    pub worst_millis: f64,
}

impl Timing {
    fn add(&mut self, length: u64, nodes: u64, millis: f64) {
        self.lengths.push(length);
        self.nodes += nodes;
        self.millis += millis;
        self.worst_millis = self.worst_millis.max(millis);
    }

    fn add_json(&mut self, line: &str, wall_millis: Option<f64>) -> Result<()> {
        let answer: serde_json::Value = serde_json::from_str(line)?;
        let number = |key: &str| answer[key].as_f64().ok_or_else(|| format!("no {key} in {line}"));
        self.add(
            number("length")? as u64,
            number("nodes")? as u64,
            wall_millis.unwrap_or(number("millis")?),
        );
        Ok(())
    }

    pub fn mean_millis(&self) -> f64 {
        self.millis / self.lengths.len() as f64
    }
}

/// A command's standard output, and its wall time in milliseconds.
fn run(command: &mut Command, input: &str) -> Result<(String, f64)> {
    let started = Instant::now();
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut stdin = child.stdin.take().ok_or("no pipe")?;
    let output = std::thread::scope(|scope| {
        if !input.is_empty() {
            scope.spawn(move || stdin.write_all(input.as_bytes()));
        }
        child.wait_with_output()
    })?;
    let millis = started.elapsed().as_secs_f64() * 1e3;
    if !output.status.success() {
        return Err(format!("{command:?} ended with {}", output.status).into());
    }
    Ok((String::from_utf8(output.stdout)?, millis))
}

fn line_of(case: &Case) -> String {
    format!("{} -> {}\n", case.start, case.goal)
}

impl Programs {
    fn xxgame(&self, options: &str) -> Command {
        let mut command = Command::new(self.directory.join("xxgame"));
        command.args(["-solve", "--json"]).args(options.split_whitespace());
        command
    }

    /// One process for all the boards, after one that builds and warms their tables.
    pub fn batch(&self, cases: &[Case], options: &str) -> Result<Timing> {
        let command = || {
            let mut command = self.xxgame(options);
            command.args(["--batch", "-"]);
            command
        };
        run(&mut command(), &line_of(&cases[0]))?;
        let (output, millis) = run(&mut command(), &cases.iter().map(line_of).collect::<String>())?;
        let mut timing = Timing::default();
        output.lines().try_for_each(|line| timing.add_json(line, None))?;
        Ok(Timing { millis, ..timing })
    }

    pub fn process_each(&self, cases: &[Case], options: &str) -> Result<Timing> {
        let mut timing = Timing::default();
        for case in cases {
            let (output, millis) = run(
                self.xxgame(options).args([case.start, case.goal].map(|board| board.to_string())),
                "",
            )?;
            timing.add_json(&output, Some(millis))?;
        }
        Ok(timing)
    }

    /// The peak memory of a solve beyond its mapped files, in MB, where the system tells.
    pub fn memory_beyond_tables(&self, case: &Case) -> Result<Option<u64>> {
        let mut child =
            self.xxgame("--batch -").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        child.stdin.as_mut().ok_or("no pipe")?.write_all(line_of(case).as_bytes())?;
        BufReader::new(child.stdout.as_mut().ok_or("no pipe")?).read_line(&mut String::new())?;
        let kilobytes =
            |key| crate::machine::kilobytes(&format!("/proc/{}/status", child.id()), key);
        let beyond = kilobytes("VmHWM")
            .zip(kilobytes("RssFile"))
            .map(|(peak, mapped)| peak.saturating_sub(mapped).div_ceil(1000));
        child.wait()?;
        Ok(beyond)
    }

    /// Milliseconds, and peak memory in MB where the system tells.
    pub fn gen_tables(&self, arguments: &[&str]) -> Result<(f64, Option<u64>)> {
        let started = Instant::now();
        let mut child = Command::new(self.directory.join("gen-tables"))
            .args(arguments)
            .stdout(Stdio::null())
            .spawn()?;
        let mut peak = None;
        loop {
            match child.try_wait()? {
                Some(status) if status.success() => {
                    return Ok((started.elapsed().as_secs_f64() * 1e3, peak));
                }
                Some(status) => return Err(format!("gen-tables ended with {status}").into()),
                None => std::thread::sleep(std::time::Duration::from_millis(20)),
            }
            peak = peak.max(
                crate::machine::kilobytes(&format!("/proc/{}/status", child.id()), "VmHWM")
                    .map(|size| size / 1000),
            );
        }
    }

    /// The baseline's search times, without its loading.
    pub fn baseline(&self, cases: &[Case]) -> Result<Option<Timing>> {
        Ok(self
            .baseline_in(&self.directory.join("baseline-tables"), cases)?
            .map(|(timing, _)| timing))
    }

    /// Also gives the wall time, which includes any building of tables.
    pub fn baseline_in(&self, tables: &Path, cases: &[Case]) -> Result<Option<(Timing, f64)>> {
        let Some(command) = &self.baseline else { return Ok(None) };
        let numbers = |case: &Case| {
            [case.start.cells(), case.goal.cells()]
                .concat()
                .iter()
                .map(|tile| format!("{tile} "))
                .collect::<String>()
                + "\n"
        };
        let mut shell = Command::new("sh");
        shell.args(["-c", &command.replace("{}", "\"$0\"")]).arg(tables);
        let (output, wall_millis) =
            run(&mut shell, &cases.iter().map(numbers).collect::<String>())?;
        let mut timing = Timing::default();
        for line in output.lines() {
            let [length, millis, nodes] = line.split_whitespace().collect::<Vec<_>>()[..] else {
                return Err(format!("the baseline printed `{line}`").into());
            };
            timing.add(length.parse()?, nodes.parse()?, millis.parse()?);
        }
        Ok(Some((timing, wall_millis)))
    }
}
