//! What a pattern database charges for each move, and how finely it stores the total.
//!
//! A *count* is a cost in whole units, rounded to the parity of the pattern's own moves. The counts
//! of a split's two patterns, weighed as in [`Floor`], add up to at most five for each move left.

use std::fmt;

use super::tariff::{Tariff, WHOLE};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum CostModel {
    /// 1 for a move of the pattern's own tiles, and nothing for others. The count is the cost.
    Plain,
    /// 5 for its own move and 1 for any other, which leaves 4 to a plain partner. The count is the
    /// cost over 3, rounded down.
    Travel,
    /// Its part under a tariff, which its partner must have too. See [`tariff_count`].
    Tariff(&'static Tariff),
}

/// The costs of a pattern's own move and of any other. Under a tariff they are only upper limits.
#[derive(Clone, Copy)]
pub(crate) struct MoveCosts {
    pub own: usize,
    pub travel: usize,
    /// The cost of one count.
    pub unit: usize,
}

/// Counts are weighed in fifths of a move.
pub(crate) const FIFTHS: u32 = 5;
pub(crate) const TARIFF_UNIT: u16 = WHOLE / FIFTHS as u16;

/// The lowest count of this `parity` that covers `cost` less `rebate`, which is under two units.
/// Rounding up loses less than rounding down, once [`Floor::allowance`] has made up for it.
#[inline(always)]
pub(crate) fn tariff_count(cost: u16, rebate: u16, parity: u16) -> u16 {
    const TWO_UNITS: u16 = 2 * TARIFF_UNIT;
    (cost + (TWO_UNITS - 1 - rebate)).saturating_sub(parity * TARIFF_UNIT) / TWO_UNITS * 2 + parity
}

impl CostModel {
    pub fn move_costs(self) -> MoveCosts {
        match self {
            CostModel::Plain => MoveCosts { own: 1, travel: 0, unit: 1 },
            CostModel::Travel => MoveCosts { own: 5, travel: 1, unit: 3 },
            CostModel::Tariff(_) => MoveCosts {
                own: WHOLE.into(),
                travel: Tariff::MOST_TRAVEL_COST.into(),
                unit: TARIFF_UNIT.into(),
            },
        }
    }

    /// How many bits of a count are stored, from bit 1 up.
    #[inline(always)]
    pub fn bits(self) -> u8 {
        match self {
            CostModel::Plain => 1,
            CostModel::Travel => 2,
            CostModel::Tariff(_) => 4,
        }
    }

    /// The most that one move may change a count, if the stored bits are to tell by how much.
    #[inline(always)]
    pub fn largest_step(self) -> u8 {
        (1 << self.bits()) - 1
    }

    /// The count that has these `stored` bits and is one move from `before`.
    #[inline]
    pub fn count_after(self, before: u8, stored: u8) -> u8 {
        let lowest = before.wrapping_sub(self.largest_step());
        lowest.wrapping_add(2 * (stored.wrapping_sub(lowest >> 1) & self.largest_step()))
    }
}

/// As it appears in a table's name.
impl fmt::Display for CostModel {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            CostModel::Plain => out.write_str("pattern"),
            CostModel::Travel => out.write_str("travel-own5-unit3-bits2"),
            CostModel::Tariff(tariff) => write!(out, "tariff{:08x}", tariff.digest),
        }
    }
}

/// Reads a table's counts for one goal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Floor {
    pub cost_model: CostModel,
    /// Fifths to take off: for rounding up, and for the blank's way from its cell in this goal to
    /// its cell in the table's.
    pub allowance: u8,
}

impl Floor {
    /// The fifths that one count stands for.
    #[inline(always)]
    pub fn weight(self) -> u32 {
        match self.cost_model {
            CostModel::Plain => 4,
            CostModel::Travel => 3,
            CostModel::Tariff(_) => 1,
        }
    }
}

/// The fewest moves that a split's two counts allow.
#[inline]
pub(crate) fn fewest_moves(counts: impl Iterator<Item = (Floor, u8)>) -> u32 {
    let (mut fifths, mut allowance, mut plain, mut parity) = (0u32, 0, 0, 0);
    for (floor, count) in counts {
        let count = u32::from(count);
        fifths += floor.weight() * count;
        allowance += u32::from(floor.allowance);
        plain += if matches!(floor.cost_model, CostModel::Plain) { count } else { 0 };
        parity ^= count;
    }
    let moves = fifths.saturating_sub(allowance).div_ceil(FIFTHS).max(plain);
    moves + (moves ^ parity) % 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_bits_tell_every_allowed_step() {
        let tariff = Tariff::random("3x3".parse().unwrap(), 0b11_111, 1);
        for cost_model in [CostModel::Plain, CostModel::Travel, CostModel::Tariff(tariff)] {
            let step = i16::from(cost_model.largest_step());
            for before in 0..=255 {
                for after in (before - step..=before + step).step_by(2).map(|after| after as u8) {
                    let stored = after >> 1 & cost_model.largest_step();
                    assert_eq!(cost_model.count_after(before as u8, stored), after, "{cost_model}");
                }
            }
        }
    }

    #[test]
    fn a_tariff_count_is_the_lowest_of_its_parity_that_covers_the_cost() {
        for (cost, rebate) in (48..400).flat_map(|cost| (0..32).map(move |rebate| (cost, rebate))) {
            for parity in [0, 1] {
                let lowest =
                    (parity..).step_by(2).find(|count| count * TARIFF_UNIT + rebate >= cost);
                assert_eq!(Some(tariff_count(cost, rebate, parity)), lowest);
            }
            assert_eq!(tariff_count(0, rebate, 0), 0);
        }
    }
}
