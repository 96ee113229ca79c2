//! The vector form of `pricing::has_room`, for the two patterns of a view.

use crate::sys::Lanes;
use crate::table::pricing::Floor;

/// A pattern's [`Floor`] as vectors. Making them costs more than using them, so loops do it first.
#[derive(Clone, Copy)]
struct Prices<V> {
    unit: V,
    /// All ones if travel has a price.
    travel: V,
    rounding: V,
    shift: u32,
}

impl<V: Lanes> Prices<V> {
    #[inline(always)]
    fn new(Floor { pricing, detour }: Floor) -> Self {
        let (travel, shift) = (u32::from(pricing.travel).wrapping_neg(), pricing.premium_shift());
        let rounding = ((1u32 << shift) - 1).wrapping_sub(travel & u32::from(detour));
        let unit = V::splat(pricing.unit.into());
        Prices { unit, travel: V::splat(travel), rounding: V::splat(rounding), shift }
    }

    /// The fewest moves of the pattern's tiles when `left` remain, before rounding up to their parity.
    #[inline(always)]
    fn own_moves(&self, count: V, left: V) -> V {
        let premium = count * self.unit + self.rounding - (left & self.travel);
        V::select(premium.greater(V::splat(0)), premium, V::splat(0)).shr(self.shift)
    }
}

pub(super) struct Room<V>([Prices<V>; 2]);

impl<V: Lanes> Room<V> {
    #[inline(always)]
    pub fn new(floors: [Floor; 2]) -> Self {
        Room([Prices::new(floors[0]), Prices::new(floors[1])])
    }

    /// The lanes in which a view's counts need more than `left` moves.
    #[inline(always)]
    pub fn too_far(&self, counts: V, left: V) -> u32 {
        let big_count = counts.shr(16) & V::splat(255);
        let big = self.0[0].own_moves(big_count, left);
        // `left` has the parity of both counts together, so rounding one floor rounds the other.
        let rounded = big + ((big ^ big_count) & V::splat(1));
        V::bits((rounded + self.0[1].own_moves(counts.shr(24), left)).greater(left))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::Size;
    use crate::sys::{InstructionSet, Vectorised};
    use crate::table::catalog::{DEFAULT_SPLITS, LARGE_SPLITS};
    use crate::table::pricing::has_room;

    struct IsTooFar([Floor; 2], [u8; 2], u32);

    impl Vectorised for IsTooFar {
        type Output = bool;

        fn run<V: Lanes>(self) -> bool {
            let IsTooFar(floors, [big, small], left) = self;
            let counts = u32::from_le_bytes([0xa5, 0x5a, big, small]);
            Room::new(floors).too_far(V::splat(counts), V::splat(left)) != 0
        }
    }

    #[test]
    fn every_view_cuts_what_the_plain_rule_does_and_all_but_the_goal_with_no_move_left() {
        let mut random = oorandom::Rand32::new(1);
        for (split, blank) in [DEFAULT_SPLITS, LARGE_SPLITS]
            .concat()
            .iter()
            .flat_map(|split| (0..16).map(move |blank| (split, blank)))
        {
            for view in split.views(blank) {
                let floors = [0, 1].map(|part| view.placement(part).floor(Size::FIFTEEN, blank));
                // One move of its own is the least that a pattern away from home can need.
                let least = floors[0].pricing.own / floors[0].pricing.unit;
                assert!(!has_room(floors.into_iter().zip([least, 0]), 0), "{view:?}");
                for _ in 0..500 {
                    let counts = floors.map(|Floor { pricing, .. }| {
                        random.rand_range(0..45 * u32::from(pricing.own / pricing.unit)) as u8
                    });
                    let left =
                        2 * random.rand_range(0..41) + u32::from((counts[0] ^ counts[1]) % 2);
                    for set in InstructionSet::supported() {
                        assert_eq!(
                            set.run(IsTooFar(floors, counts, left)),
                            !has_room(floors.into_iter().zip(counts), left),
                            "{set:?}: {floors:?}, {counts:?}, {left}"
                        );
                    }
                }
            }
        }
    }
}
