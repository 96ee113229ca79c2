//! Large working arrays. In huge pages they take far fewer faults to fill.

use memmap2::MmapMut;

pub(crate) enum Words {
    Mapped(MmapMut),
    /// Where the system refuses a map.
    Allocated(Vec<u64>),
}

impl Words {
    pub fn zeroed(count: usize) -> Words {
        let Ok(map) = MmapMut::map_anon(count * size_of::<u64>()) else {
            return Words::Allocated(vec![0; count]);
        };
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Words::Mapped(map)
    }

    pub fn as_mut_slice(&mut self) -> &mut [u64] {
        match self {
            Words::Mapped(map) => bytemuck::cast_slice_mut(map),
            Words::Allocated(words) => words,
        }
    }
}
