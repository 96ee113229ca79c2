//! Keeps a search's progress in a file.
//!
//! The file's first line is `xxgame checkpoint`, the version, and the XXH3 of all after that line in
//! hexadecimal. Then comes a [`Saved`] as JSON.

use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use super::call::Call;
use super::long::LongSearch;
use super::units::{VERSION, WorkUnit, fingerprint, letters_of, moves_of};
use super::{Algorithm, Error, Solution, Solver};
use crate::control::{Control, Progress};
use crate::puzzle::AnyPuzzle;
use crate::search::{Deepening, Lengths};

const MAGIC: &str = "xxgame checkpoint ";
/// Enough for the stacks of a thousand threads.
const MOST_BYTES: u64 = 1 << 29;

#[derive(Serialize, Deserialize)]
struct Saved {
    puzzle: String,
    lower_bound: u32,
    best: Option<Vec<u16>>,
    rest: Option<WorkUnit>,
}

impl Solver {
    /// [`Solver::solve_any`], which keeps its progress in the file at `path` and goes on from what
    /// that holds. The file is replaced in one step every few seconds and when the search stops, and
    /// at the end it holds the solution. Any threads and tables can go on from it.
    ///
    /// A file that is damaged, or is not this puzzle's checkpoint, is refused and left as it is.
    pub fn solve_with_checkpoint(
        &self,
        puzzle: &AnyPuzzle,
        path: &Path,
        control: &Control,
    ) -> Result<Solution, Error> {
        puzzle.check_solvable()?;
        if !matches!(self.config.algorithm, Algorithm::Ida | Algorithm::PlainIda) {
            let name = self.config.algorithm;
            return Err(Error::Unsupported(format!("`{name}` keeps no checkpoint; use `ida`")));
        }
        // A link to the file must stay a link.
        let file = Checkpoint { path: fs::canonicalize(path).unwrap_or(path.to_owned()), puzzle };
        let deepening = file.read(path)?;
        let failure = |source| Error::Checkpoint { path: path.to_owned(), source };
        file.write(&deepening).map_err(failure)?;
        let is_failing = Cell::new(false);
        let save = |deepening: &Deepening| {
            let outcome = file.write(deepening);
            if let (false, Err(error)) = (is_failing.replace(outcome.is_err()), outcome) {
                control
                    .report(Progress::Notice(&format!("{}; the search goes on", failure(error))));
            }
        };
        let work = |call: &Call| {
            let mut search = LongSearch::new(call, puzzle);
            search.deepening = deepening;
            search.save = Some(&save);
            let moves = if puzzle.is_solved() { Vec::new() } else { search.run()? };
            Ok(Solution { moves, stats: call.stats() })
        };
        match puzzle.small() {
            Some(small) => Call::run(self, &small, control, work),
            None => self.attempt(puzzle, control, work),
        }
    }
}

struct Checkpoint<'a> {
    path: PathBuf,
    puzzle: &'a AnyPuzzle,
}

fn checksum(body: &[u8]) -> String {
    format!("{:016x}", XxHash3_64::oneshot(body))
}

impl Checkpoint<'_> {
    /// A missing or empty file is a search that has not begun. `name` is for messages.
    fn read(&self, name: &Path) -> Result<Deepening, Error> {
        let (mut bytes, mut deepening) = (Vec::new(), Deepening::new(Lengths::of(self.puzzle)));
        let outcome = match fs::metadata(&self.path) {
            Ok(metadata) if !metadata.is_file() => Err("is not a plain file"),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            _ => {
                File::open(&self.path)
                    .and_then(|file| file.take(MOST_BYTES).read_to_end(&mut bytes))
                    .map_err(|source| Error::Checkpoint { path: name.to_owned(), source })?;
                if bytes.is_empty() { Ok(()) } else { self.restore(&bytes, &mut deepening) }
            }
        };
        outcome.map(|()| deepening).map_err(|cause| {
            Error::Unsupported(format!("{name:?} {cause}; name another file for the checkpoint"))
        })
    }

    /// Or else says what is wrong with the file.
    fn restore(&self, bytes: &[u8], deepening: &mut Deepening) -> Result<(), &'static str> {
        const DAMAGED: &str = "is a damaged checkpoint";
        let text = String::from_utf8_lossy(bytes);
        let text = text.strip_prefix(MAGIC).ok_or("is not a checkpoint, or is damaged")?;
        let (version, rest) = text.split_once(' ').ok_or(DAMAGED)?;
        if version.parse() != Ok(VERSION) {
            return Err("is a checkpoint of another version of xxgame, or is damaged");
        }
        let (stated, body) = rest.split_once('\n').ok_or(DAMAGED)?;
        let saved = serde_json::from_str(body).ok().filter(|_| stated == checksum(body.as_bytes()));
        let Saved { puzzle, lower_bound, best, rest } = saved.ok_or(DAMAGED)?;
        if puzzle != fingerprint(self.puzzle) {
            return Err("is the checkpoint of another puzzle: the board, goal or metric differs");
        }
        let best = best.as_deref().map(moves_of);
        if best.as_ref().is_some_and(|moves| !self.puzzle.is_solved_by(moves)) {
            return Err(DAMAGED);
        }
        deepening.rest = rest.map(|unit| unit.subtrees(self.puzzle)).transpose()?;
        (deepening.lower_bound, deepening.best) = (lower_bound, best);
        Ok(())
    }

    /// Whenever the process or the machine stops, the file is the old one or the new one, whole.
    fn write(&self, Deepening { lower_bound, rest, best, .. }: &Deepening) -> io::Result<()> {
        let saved = Saved {
            puzzle: fingerprint(self.puzzle),
            lower_bound: *lower_bound,
            best: best.as_deref().map(letters_of),
            rest: rest.as_ref().map(|rest| WorkUnit::new(self.puzzle, *lower_bound, rest)),
        };
        let body = serde_json::to_string(&saved)? + "\n";
        let folder = self.path.parent().filter(|folder| *folder != Path::new(""));
        let mut file = tempfile::NamedTempFile::new_in(folder.unwrap_or(Path::new(".")))?;
        file.write_all(
            format!("{MAGIC}{VERSION} {}\n{body}", checksum(body.as_bytes())).as_bytes(),
        )?;
        file.as_file().sync_all()?;
        Ok(file.persist(&self.path).map(drop)?)
    }
}
