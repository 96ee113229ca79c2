//! What the flood knows of one station: which orders it has reached, and which at each recent cost.
//!
//! Each order has a three-bit mark, kept as three bitmaps: 0 if it is unseen, a tag for its cost
//! while that is recent, and then all ones.

use crate::table::pattern::Pattern;

pub(super) const PLANES: usize = 3;
/// Costs of one parity take turns with the tags, so twice as many costs count as recent.
const TAGS: usize = (1 << PLANES) - 2;

pub(super) struct Marks<'a> {
    planes: [&'a mut [u64]; PLANES],
    pub unseen_count: usize,
    /// For each tag, the cost that has it and how many orders do.
    frontiers: [(u16, u16); TAGS],
}

fn slot(cost: usize) -> usize {
    cost / 2 % TAGS
}

/// For each plane, all ones if the tag of `cost` has that bit.
#[inline(always)]
fn tag_masks(cost: usize) -> [u64; PLANES] {
    [0, 1, 2].map(|bit| (((slot(cost) + 1) >> bit & 1) as u64).wrapping_neg())
}

impl<'a> Marks<'a> {
    /// `zeros` has room for the three bitmaps.
    pub fn new(pattern: Pattern, zeros: &'a mut [u64]) -> Marks<'a> {
        let mut planes = zeros.chunks_mut(pattern.orders().div_ceil(64));
        Marks {
            planes: std::array::from_fn(|_| planes.next().unwrap_or_default()),
            unseen_count: pattern.orders(),
            frontiers: [(0, 0); TAGS],
        }
    }

    #[inline(always)]
    pub fn count_at(&self, cost: usize) -> usize {
        let (tagged, count) = self.frontiers[slot(cost)];
        if usize::from(tagged) == cost { count.into() } else { 0 }
    }

    #[inline(always)]
    fn words(&self) -> impl Iterator<Item = [u64; PLANES]> {
        let [first, second, third] = &self.planes;
        first
            .iter()
            .zip(&**second)
            .zip(&**third)
            .map(|((&first, &second), &third)| [first, second, third])
    }

    /// The words of the bitmap of the orders seen.
    #[inline(always)]
    pub fn seen(&self) -> impl Iterator<Item = u64> {
        self.words().map(|[first, second, third]| first | second | third)
    }

    /// The words of the bitmap of the orders that have a recent `cost`, if there are any.
    #[inline(always)]
    pub fn at(&self, cost: usize) -> Option<impl Iterator<Item = u64>> {
        let tag = tag_masks(cost);
        let is_tagged = move |[first, second, third]: [u64; PLANES]| {
            !((first ^ tag[0]) | (second ^ tag[1]) | (third ^ tag[2]))
        };
        (self.count_at(cost) > 0).then(|| self.words().map(is_tagged))
    }

    /// Gives `cost` to the unseen orders among `reached`, and says whether there were any.
    #[inline(always)]
    pub fn add(&mut self, reached: &[u64], cost: usize) -> bool {
        let ([first, second, third], tag, mut count) = (&mut self.planes, tag_masks(cost), 0);
        for (((first, second), third), reached) in
            first.iter_mut().zip(&mut **second).zip(&mut **third).zip(reached)
        {
            let expired = !((*first ^ tag[0]) | (*second ^ tag[1]) | (*third ^ tag[2]));
            let fresh = reached & !(*first | *second | *third);
            *first |= expired | fresh & tag[0];
            *second |= expired | fresh & tag[1];
            *third |= expired | fresh & tag[2];
            count += u64::from(fresh.count_ones());
        }
        self.unseen_count -= count as usize;
        self.frontiers[slot(cost)] = (cost as u16, count as u16);
        count > 0
    }
}
