//! The disk, memory and time that a table takes, known before it is built.

use super::classes::multi_tile;
use super::{automaton, pattern};
use crate::puzzle::Metric;
use crate::table::TableId;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(target_family = "wasm", allow(dead_code, reason = "some are only for files"))]
pub(crate) struct Needs {
    /// Exact for the large kinds, and an upper estimate for the small ones.
    pub bytes: u64,
    pub build_memory: u64,
    pub proof_memory: u64,
    /// Roughly, on one slow core.
    pub core_seconds: u64,
}

/// The program itself, its threads and its small buffers.
pub(super) const WORKSPACE: u64 = 80_000_000;

pub(crate) fn needs(id: TableId) -> Needs {
    let (bytes, [building, proving], bytes_a_second) = match id {
        TableId::Pattern(pattern) | TableId::Unbanded(pattern) => return pattern::needs(pattern),
        TableId::Classes(layout) if layout.metric == Metric::MultiTile => {
            let copies = multi_tile::workspace(layout).div_ceil(layout.entries());
            (layout.entries(), [1 + copies, 1], 15_000_000)
        }
        TableId::Lines(layout) => (layout.entries(), [3, 4], 13_000_000),
        TableId::Classes(layout) => (layout.entries(), [1, 2], 1_000_000),
        TableId::LongAutomaton => (1 << 19, [1_000, 1_000], 250_000),
        TableId::Automaton(..) | TableId::Walking(_) => (1 << 19, [1, 1], 1_000_000),
    };
    Needs {
        bytes,
        build_memory: building * bytes + WORKSPACE,
        proof_memory: proving * bytes + WORKSPACE,
        core_seconds: bytes / bytes_a_second,
    }
}

/// About how many nodes a search generates while the table is built. Unlike [`needs`], this is
/// known at once.
pub(crate) fn build_effort(id: TableId) -> u64 {
    match id {
        TableId::Pattern(pattern) | TableId::Unbanded(pattern) => {
            (1..=pattern.size.cells() as u64).rev().take(pattern.tile_count()).product::<u64>() / 2
        }
        TableId::Classes(layout) if layout.metric == Metric::MultiTile => layout.entries(),
        TableId::Lines(layout) => layout.entries(),
        TableId::Classes(layout) => 5 * layout.entries(),
        TableId::Automaton(size, _) => 5 * automaton::most_strings(size) as u64,
        TableId::LongAutomaton => 5 * automaton::LONG_STRINGS as u64,
        TableId::Walking(_) => 100_000,
    }
}
