//! A shape's costs in a little over a byte each.
//!
//! The blank can walk between a shape's stations, so for each order their costs lie close
//! together. One *coarse* row holds the lowest of them in steps of 32, and a *fine* row for each
//! station holds what that station adds.

/// Signed, because every x86-64 can take the least of those in vectors.
pub(super) type Cost = i16;
const COARSE_BITS: u32 = 5;
/// Above any true cost. It is the most that a coarse byte can tell.
pub(super) const UNREACHED: Cost = (u8::MAX as Cost) << COARSE_BITS;

/// The coarse row, then the fine ones. A shape that is not reached or not kept has none.
#[derive(Default)]
pub(super) struct Rows<'a>(pub Vec<&'a mut [u8]>);

impl Rows<'_> {
    pub fn are_kept(&self) -> bool {
        !self.0.is_empty()
    }

    /// The costs of the station in this `place`, order by order.
    #[inline(always)]
    pub fn costs(&self, place: usize) -> impl Iterator<Item = Cost> {
        self.0[0].iter().zip(&*self.0[1 + place]).map(|(&coarse, &fine)| join(coarse, fine))
    }

    #[cfg(feature = "tuning")]
    pub fn cost(&self, place: usize, order: usize) -> Cost {
        join(self.0[0][order], self.0[1 + place][order])
    }

    /// Each order's lowest cost over the stations.
    pub fn lowest(&self) -> Vec<u16> {
        let mut fine = self.0[1].to_vec();
        for row in &self.0[2..] {
            fine.iter_mut().zip(&**row).for_each(|(least, &own)| *least = own.min(*least));
        }
        self.0[0].iter().zip(fine).map(|(&coarse, fine)| join(coarse, fine) as u16).collect()
    }

    /// Stores a row of `costs` for each station, and returns their sum. `floors` is a spare row.
    #[inline(always)]
    pub fn store(&mut self, costs: &[Cost], floors: &mut [Cost]) -> u64 {
        let (coarse, fine) = self.0.split_at_mut(1);
        let rows = costs.chunks_exact(floors.len());
        floors.fill(UNREACHED);
        for row in rows.clone() {
            floors.iter_mut().zip(row).for_each(|(floor, &cost)| *floor = cost.min(*floor));
        }
        for (coarse, floor) in coarse[0].iter_mut().zip(&mut *floors) {
            *coarse = (*floor >> COARSE_BITS) as u8;
            *floor &= !0 << COARSE_BITS;
        }
        let mut total = 0;
        for (fine, row) in fine.iter_mut().zip(rows) {
            let mut sum = 0u32;
            for ((fine, &cost), &floor) in fine.iter_mut().zip(row).zip(&*floors) {
                let cost = cost.min(UNREACHED);
                // Only a tariff whose steps overflow the stored bits too can overflow this byte.
                *fine = cost.wrapping_sub(floor).min(u8::MAX.into()) as u8;
                sum = sum.wrapping_add(cost as u16 as u32);
            }
            total += u64::from(sum);
        }
        total
    }
}

#[inline(always)]
fn join(coarse: u8, fine: u8) -> Cost {
    (Cost::from(coarse) << COARSE_BITS).wrapping_add(fine.into())
}
