//! Runs every `console` block of the README and the manual: each `$ command` line must print the
//! lines below it on standard output.
#![cfg(all(feature = "cli", unix))]

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<PathBuf> {
    let docs =
        fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let docs = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    docs.chain([Path::new(ROOT).join("README.md")]).collect()
}

/// Each command with its output.
fn examples(page: &str) -> Vec<(&str, String)> {
    let mut examples: Vec<(&str, String)> = Vec::new();
    let mut is_inside = false;
    for line in page.lines() {
        if line.starts_with("```") {
            is_inside = line == "```console";
        } else if let Some(command) = line.strip_prefix("$ ").filter(|_| is_inside) {
            examples.push((command, String::new()));
        } else if is_inside {
            examples.last_mut().expect("a console block starts with `$ `").1 +=
                &format!("{line}\n");
        }
    }
    examples
}

#[test]
fn every_example_prints_what_the_manual_shows() {
    let programs = Path::new(env!("CARGO_BIN_EXE_xxgame")).parent().unwrap().to_owned();
    let others = env::var_os("PATH").unwrap_or_default();
    let path = env::join_paths([programs].into_iter().chain(env::split_paths(&others))).unwrap();
    let (mut count, mut faults) = (0, String::new());
    for page in pages() {
        for (command, shown) in examples(&fs::read_to_string(&page).unwrap()) {
            let mut shell = Command::new("sh");
            shell.args(["-c", command]).current_dir(ROOT).env("PATH", &path).stdin(Stdio::null());
            let output = shell.output().unwrap();
            let [printed, errors] =
                [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
            if printed != shown {
                faults += &format!(
                    "\n{}: $ {command}\nshows:\n{shown}prints:\n{printed}{errors}",
                    page.display()
                );
            }
            count += 1;
        }
    }
    assert!(count > 0 && faults.is_empty(), "{count} examples{faults}");
}
