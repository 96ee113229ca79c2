//! How many threads this process can afford.

use std::sync::OnceLock;

use super::memory::address_space_left;

const MOST_THREADS: usize = 1024;

/// A stack, and the 64 MB that glibc reserves for each thread's heap.
const ADDRESS_SPACE_A_THREAD: u64 = 68 << 20;

/// `wanted` threads or one for each core, but at least one. Under `ulimit -v` or `-d` they get at
/// most half of what the work's own `bytes` leave, since running out would abort the process.
pub(crate) fn usable_threads(wanted: Option<usize>, bytes: u64) -> usize {
    // Asking the system takes longer than an easy board.
    static CORES: OnceLock<usize> = OnceLock::new();
    let cores =
        || *CORES.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from));
    let wanted = wanted.unwrap_or_else(cores).clamp(1, MOST_THREADS);
    let left = if wanted > 1 { address_space_left() } else { None };
    left.map_or(wanted, |left| {
        let affordable = left.saturating_sub(bytes) / 2 / ADDRESS_SPACE_A_THREAD;
        affordable.clamp(1, wanted as u64) as usize
    })
}
