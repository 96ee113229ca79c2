//! Runs the built `xxgame` from the repository root.

use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

/// How a run ended.
#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    pub fn of(child: Child) -> Run {
        let output = child.wait_with_output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code(), out, err }
    }

    #[track_caller]
    pub fn is(&self, code: i32, out: &str) -> &Run {
        assert_eq!((self.code, &*self.out), (Some(code), out), "{}", self.err);
        self
    }

    #[track_caller]
    pub fn says(&self, words: &str) -> &Run {
        assert!(self.err.contains(words), "{words:?} is not in {:?}", self.err);
        self
    }

    pub fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

/// The program with all three streams piped. `words` are split at spaces, except inside `'`.
pub fn command(words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xxgame"));
    for (place, part) in words.split('\'').enumerate() {
        match place % 2 {
            0 => command.args(part.split_whitespace()),
            _ => command.arg(part),
        };
    }
    command.current_dir(env!("CARGO_MANIFEST_DIR"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn start(words: &str) -> Child {
    command(words).spawn().unwrap()
}

pub fn xxgame(words: &str) -> Run {
    Run::of(start(words))
}

/// Runs with `input` on standard input, which the program need not read to its end.
pub fn fed(words: &str, input: impl AsRef<[u8]> + Send) -> Run {
    let mut child = start(words);
    let mut stdin = child.stdin.take().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(move || stdin.write_all(input.as_ref()));
        Run::of(child)
    })
}
