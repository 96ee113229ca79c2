//! Maps table files into memory.

use std::fs::File;
use std::io;

use memmap2::Mmap;

pub(crate) fn map_file(file: &File) -> io::Result<Mmap> {
    // SAFETY: the file must not change while mapped. Tables are published by rename and never
    // written again; we assume that no other program edits one in place during a solve.
    let map = unsafe { Mmap::map(file) }?;
    // Must precede the first touch. Where the kernel declines, small pages work too.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}
