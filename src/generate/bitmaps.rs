//! Sets of ranks, a bit each.

#[inline]
pub(super) fn insert(bitmap: &mut [u64], member: usize) {
    bitmap[member / 64] |= 1 << (member % 64);
}

#[inline]
pub(super) fn for_each_member(bitmap: &[u64], mut visit: impl FnMut(usize)) {
    for (index, &word) in bitmap.iter().enumerate() {
        let mut left = word;
        while left != 0 {
            visit(index * 64 + left.trailing_zeros() as usize);
            left &= left - 1;
        }
    }
}

pub(super) fn unite(target: &mut [u64], source: &[u64]) {
    target.iter_mut().zip(source).for_each(|(target, source)| *target |= source);
}

/// Drops from `frontier` what was seen before, marks the rest as seen and counts it.
pub(super) fn keep_unseen(frontier: &mut [u64], seen: &mut [u64]) -> u64 {
    let mut count = 0;
    for (fresh, seen) in frontier.iter_mut().zip(seen) {
        *fresh &= !*seen;
        *seen |= *fresh;
        count += u64::from(fresh.count_ones());
    }
    count
}

/// Swaps bit `c` of word `r` with bit `r` of word `c`.
pub(super) fn transpose(square: &mut [u64; 64]) {
    let mut low_halves = u64::from(u32::MAX);
    for width in [32, 16, 8, 4, 2, 1] {
        for block in square.chunks_mut(2 * width) {
            let (upper, lower) = block.split_at_mut(width);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> width ^ *lower) & low_halves;
                *lower ^= difference;
                *upper ^= difference << width;
            }
        }
        low_halves ^= low_halves << (width / 2);
    }
}
