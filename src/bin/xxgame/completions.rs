//! The completion scripts: clap's, with the single-dash switches that it cannot know of.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::arguments::{Arguments, SWITCHES};

pub fn script(shell: Shell) -> String {
    let mut bytes = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "xxgame", &mut bytes);
    let script = String::from_utf8_lossy(&bytes).into_owned();
    SWITCHES.iter().fold(script, |script, switch| with_single_dash(&script, shell, switch))
}

fn with_single_dash(script: &str, shell: Shell, switch: &str) -> String {
    let (double, single) = (format!("--{switch}"), format!("-{switch}"));
    match shell {
        // One list holds all the words, and a `case` completes their values.
        Shell::Bash => script
            .replace(&format!(" {double} "), &format!(" {single} {double} "))
            .replace(&format!(" {double})"), &format!(" {single}|{double})")),
        Shell::Fish => {
            script.replace(&format!("-l {switch} "), &format!("-o {switch} -l {switch} "))
        }
        // The others have a line for each option.
        _ => (script.split_inclusive('\n'))
            .map(|line| match line.replace(&double, &single) {
                copy if copy != line => copy + line,
                same => same,
            })
            .collect(),
    }
}
