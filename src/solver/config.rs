//! The choices that hold for a solver's whole life.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use super::Error;

/// An enum whose variants have the names that the command line uses. The first is the default.
macro_rules! named_choice {
    ($(#[$doc:meta])* $choice:ident, $what:literal { $($(#[$variant_doc:meta])* $variant:ident = $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $choice {
            #[default]
            $($(#[$variant_doc])* $variant,)*
        }

        impl $choice {
            /// The names that parse, in the variants' order.
            pub const NAMES: &[&str] = &[$($name),*];
        }

        impl fmt::Display for $choice {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.pad(Self::NAMES[*self as usize])
            }
        }

        impl FromStr for $choice {
            type Err = Error;

            fn from_str(name: &str) -> Result<Self, Error> {
                match name {
                    $($name => Ok(Self::$variant),)*
                    _ => Err(Error::Unsupported(format!(
                        "no {} is named `{name}`; the names are {}", $what, Self::NAMES.join(", ")
                    ))),
                }
            }
        }
    };
}

named_choice! {
    /// The lower bound that guides a search.
    Heuristic, "heuristic" {
        /// Pattern databases: by far the strongest.
        Pattern = "pattern",
        /// The moves needed when only rows matter, plus those when only columns do.
        WalkingDistance = "walking-distance",
        /// Manhattan distance, plus two for each tile that must leave its line to let others pass.
        LinearConflict = "linear-conflict",
        /// The sum of the tiles' steps home.
        Manhattan = "manhattan",
        /// The number of tiles away from home.
        Misplaced = "misplaced",
    }
}

named_choice! {
    /// The way to search. All give a shortest solution.
    Algorithm, "algorithm" {
        /// Iterative-deepening A*: the fastest, and needs almost no memory.
        Ida = "ida",
        /// A*, which remembers every board.
        AStar = "astar",
        /// Breadth-first search, which remembers every board and uses no heuristic.
        Bfs = "bfs",
        /// The textbook's IDA*, for node counts that compare with a paper's: one thread, and only
        /// the move that undoes the last is refused.
        PlainIda = "plain-ida",
    }
}

named_choice! {
    /// The instruction set of the 4x4 kernel.
    Kernel, "kernel" {
        /// The best that the processor has.
        Auto = "auto",
        /// Plain code for any processor.
        Portable = "portable",
        /// AVX2.
        Avx2 = "avx2",
        /// AVX-512.
        Avx512 = "avx512",
        /// NEON, on aarch64.
        Neon = "neon",
    }
}

named_choice! {
    /// Tables that are built together. Those for other sizes and for labels are in no set.
    TableSet, "table set" {
        /// 4x4: walking distance and 7-8 pattern databases.
        Default = "default",
        /// 4x4: the default set and stronger pattern databases, for hard boards.
        Large = "large",
        /// 4x4 in the multi-tile metric.
        MultiTile = "mtm",
        /// 5x5: 6-6-6-6 pattern databases.
        FiveByFive = "5x5",
        /// 4x4: walking distance and 7-8 pattern databases. What a solve builds by itself.
        Basic = "basic",
    }
}

/// How a [`Solver`](super::Solver) works. The default is the fastest way that writes no file.
#[derive(Clone, Debug, Default)]
pub struct Config {
    pub(super) tables: Option<PathBuf>,
    pub(super) write_tables: bool,
    pub(super) build_threads: Option<usize>,
    pub(super) set: Option<TableSet>,
    pub(super) heuristic: Option<Heuristic>,
    pub(super) algorithm: Algorithm,
    pub(super) kernel: Kernel,
}

impl Config {
    /// The defaults.
    pub fn new() -> Config {
        Config::default()
    }

    /// Where the tables are. By default the first of `$XXGAME_TABLES`, `tables/` of the xxgame
    /// checkout that the program runs from or in, and the user's cache directory.
    pub fn tables(self, directory: impl Into<PathBuf>) -> Config {
        Config { tables: Some(directory.into()), ..self }
    }

    /// Whether solving may build, unpack and repair tables on disk. If not, small tables are built
    /// in memory, and a puzzle that needs large ones that are missing is an error.
    pub fn write_tables(self, allowed: bool) -> Config {
        Config { write_tables: allowed, ..self }
    }

    /// Builds and proves tables on at most this many threads. The limit of one call's
    /// [`Control`](super::Control) does not slow a build that a solve starts, since other calls
    /// may be waiting for the same table.
    pub fn build_threads(self, threads: usize) -> Config {
        Config { build_threads: Some(threads.max(1)), ..self }
    }

    /// Uses this set only, and not the best that is built.
    pub fn set(self, set: TableSet) -> Config {
        Config { set: Some(set), ..self }
    }

    /// Uses this heuristic from the first node on.
    pub fn heuristic(self, heuristic: Heuristic) -> Config {
        Config { heuristic: Some(heuristic), ..self }
    }

    /// Uses this algorithm.
    pub fn algorithm(self, algorithm: Algorithm) -> Config {
        Config { algorithm, ..self }
    }

    /// Uses this instruction set.
    pub fn kernel(self, kernel: Kernel) -> Config {
        Config { kernel, ..self }
    }
}
