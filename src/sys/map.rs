//! Maps table files into memory, and unmaps them quickly.

use std::fs::File;
use std::io;

use memmap2::Mmap;

pub(crate) struct Mapping {
    map: Mmap,
    #[cfg(target_os = "linux")]
    faults_before: u64,
}

pub(crate) fn map_file(file: &File) -> io::Result<Mapping> {
    // SAFETY: the file must not change while mapped. Tables are published by rename and never
    // written again; we assume that no other program edits one in place during a solve.
    let map = unsafe { Mmap::map(file) }?;
    // Must precede the first touch. Where the kernel declines, small pages work too. Where it
    // agrees, a fault reads a huge page from disk, and the second advice spares it the next one.
    #[cfg(target_os = "linux")]
    let _ =
        map.advise(memmap2::Advice::HugePage).and_then(|()| map.advise(memmap2::Advice::Random));
    Ok(Mapping {
        map,
        #[cfg(target_os = "linux")]
        faults_before: page_faults(),
    })
}

impl AsRef<[u8]> for Mapping {
    fn as_ref(&self) -> &[u8] {
        &self.map
    }
}

/// In small pages, unmapping takes a third of a hard board's time, so threads share that work.
#[cfg(target_os = "linux")]
impl Drop for Mapping {
    fn drop(&mut self) {
        use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
        use std::thread;

        /// A solve in huge pages stays below this many faults.
        const MANY_FAULTS: u64 = 1500;
        const SHARE_BYTES: usize = 8 << 20;
        const MOST_THREADS: usize = 8;
        // Pages count as recently used only under the usual advice.
        let _ = self.map.advise(memmap2::Advice::Normal);
        let (map, next) = (&self.map, AtomicUsize::new(0));
        if map.len() < 4 * SHARE_BYTES
            || page_faults().saturating_sub(self.faults_before) < MANY_FAULTS
        {
            return;
        }
        let release = || {
            while let start = next.fetch_add(SHARE_BYTES, Relaxed)
                && start < map.len()
            {
                let (advice, bytes) =
                    (memmap2::UncheckedAdvice::DontNeed, SHARE_BYTES.min(map.len() - start));
                // SAFETY: the mapping is shared and read-only, so its pages would read the same
                // afterwards, and nothing borrows it any more.
                let _ = unsafe { map.unchecked_advise_range(advice, start, bytes) };
            }
        };
        thread::scope(|scope| {
            for _ in 1..super::usable_threads(None, 0).min(MOST_THREADS) {
                // If the system refuses a thread, the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, release);
            }
            release();
        });
    }
}

/// Of the whole process so far, but for those that waited for the disk.
#[cfg(target_os = "linux")]
fn page_faults() -> u64 {
    // SAFETY: all zeros are a valid `rusage`, and the call writes to nothing else.
    let usage = unsafe {
        let mut usage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage
    };
    usage.ru_minflt as u64
}
