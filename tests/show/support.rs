//! Sample puzzles, and ways to run the program and the tools that watch it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::common::program::xxgame;

// Puzzles as they are typed after the switch.
/// Its one shortest solution is UP, LEFT, UP, LEFT.
pub const FOUR_MOVES: &str = "'X 2 3/1 4 6/7 5 8'";
/// Its one shortest solution is UP 2, LEFT 2.
pub const TWO_LONG_MOVES: &str = "--metric mtm 'X 2 3/1 5 6/4 7 8'";
/// Its labels mean something in XML or HTML, are illegal there, or need more than a line.
pub const MARKUP: &str = "'R&D &lt x\u{ffff}/incomprehensibilities _ 日本' \
                          'R&D &lt x\u{ffff}/incomprehensibilities 日本 _'";

/// A 10x10 board and 1,008 moves that solve it: the blank goes round the rim 28 times.
pub fn thousand_moves() -> String {
    format!("--size 10x10 --moves {}", "R9D9L9U9".repeat(28))
}

/// What `-show` prints into a pipe.
pub fn frames(words: &str) -> String {
    let run = xxgame(&format!("-show {words}"));
    assert_eq!(run.code, Some(0), "{words}: {run:?}");
    run.out
}

/// What `-show -o` writes to `path`.
pub fn export(path: &Path, words: &str) -> String {
    assert_eq!(frames(&format!("-o '{}' {words}", path.display())), "");
    fs::read_to_string(path).unwrap()
}

/// The first of these programs that is installed. Without one the test is skipped, except in CI.
pub fn tool(names: &[&str], version_flag: &str) -> Option<PathBuf> {
    let runs = |name: &&&str| {
        Command::new(name).arg(version_flag).output().is_ok_and(|output| output.status.success())
    };
    let found = names.iter().find(runs).map(PathBuf::from);
    if found.is_none() {
        assert!(env::var("CI").as_deref() != Ok("true"), "CI must install {}", names[0]);
        // The test harness would swallow `eprintln!`.
        let _ = writeln!(io::stderr(), "skipped: {} is not installed", names[0]);
    }
    found
}
