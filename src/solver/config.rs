//! The choices that hold for a solver's whole life.

use std::path::PathBuf;

use crate::choice::named_choice;
use crate::store::StoreOptions;
use crate::table::TableSet;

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
    /// The instruction set of the vector kernels.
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

/// How a [`Solver`](super::Solver) works. The default is the fastest way that writes no file.
#[derive(Clone, Debug, Default)]
pub struct Config {
    pub(super) store: StoreOptions,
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
        Config { store: StoreOptions { directory: Some(directory.into()), ..self.store }, ..self }
    }

    /// Where tables are kept in place of files. This allows solving to build them.
    #[cfg(target_family = "wasm")]
    pub fn shelf(self, shelf: std::sync::Arc<dyn crate::TableShelf>) -> Config {
        Config { store: StoreOptions { shelf: Some(shelf), may_write: true, ..self.store }, ..self }
    }

    /// Whether solving may build, unpack and repair tables on disk. If not, small tables are built
    /// in memory, and a puzzle that needs large ones that are missing is an error.
    pub fn write_tables(self, allowed: bool) -> Config {
        Config { store: StoreOptions { may_write: allowed, ..self.store }, ..self }
    }

    /// Builds and proves tables on at most this many threads. The limit of one call's
    /// [`Control`](crate::Control) does not slow a build that a solve starts, since other calls
    /// may be waiting for the same table.
    pub fn build_threads(self, threads: usize) -> Config {
        Config { store: StoreOptions { build_threads: Some(threads.max(1)), ..self.store }, ..self }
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
