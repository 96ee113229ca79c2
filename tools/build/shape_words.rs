//! Makes the words of `src/table/fifteen_shapes.rs`, where a test sets them beside the general numbering.

const ORDERS_OF_EIGHT: u64 = 40_320;
/// Reading a digit drops the fraction's lowest bits, so it must lie a little above its digits.
const MARGIN: u32 = 256;

/// The free regions, in the order of their lowest cells.
fn regions(occupied: u16) -> Vec<u16> {
    let (mut free, mut regions) = (!occupied, Vec::new());
    while free != 0 {
        let grown = |&it: &u16| {
            let next = (it | it << 4 | it >> 4 | (it & 0x7777) << 1 | (it & 0xeeee) >> 1) & free;
            (next != it).then_some(next)
        };
        let region = std::iter::successors(Some(1 << free.trailing_zeros()), grown).last();
        regions.extend(region);
        free &= !region.unwrap_or(free);
    }
    regions
}

pub fn shape_words() -> Vec<u8> {
    let mut words = vec![0; 1 << 16];
    for tiles in [7, 8] {
        let mut sets: Vec<_> = (0..=u16::MAX).filter(|set| set.count_ones() == tiles).collect();
        sets.sort_by_cached_key(|set| [0, 4, 8, 12].map(|row| (set >> row & 15).count_ones()));
        let mut first = 0u32;
        for set in sets {
            let regions = regions(set);
            let place = |pair| regions.iter().position(|it| it >> (2 * pair) & 3 != 0).unwrap_or(0);
            let digits = (0..8).fold(0, |digits, pair| digits * (pair + 1) + place(pair)) as u64;
            let least = ((digits << 32) / ORDERS_OF_EIGHT) as u32 + MARGIN;
            words[usize::from(set)] = least + first.wrapping_sub(least) % (1 << 16);
            first += regions.len() as u32;
        }
    }
    words.into_iter().flat_map(u32::to_le_bytes).collect()
}
