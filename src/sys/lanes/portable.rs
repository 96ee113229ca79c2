//! One lane, in plain Rust for any processor.

use std::num::Wrapping;

use super::Lanes;

pub(super) type Single = Wrapping<u32>;

impl Lanes for Single {
    const COUNT: usize = 1;
    type Mask = bool;
    type Packing = ();

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Wrapping(value)
    }
    #[inline(always)]
    fn load(from: &[u32]) -> Self {
        Wrapping(from[0])
    }
    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        to[0] = self.0;
    }
    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Wrapping(self.0 << bits)
    }
    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Wrapping(self.0 >> bits)
    }
    #[inline(always)]
    fn shl_each(self, bits: Self) -> Self {
        Wrapping(self.0.unbounded_shl(bits.0))
    }
    #[inline(always)]
    fn shr_each(self, bits: Self) -> Self {
        Wrapping(self.0.unbounded_shr(bits.0))
    }
    #[inline(always)]
    fn greater(self, other: Self) -> bool {
        self.0 as i32 > other.0 as i32
    }
    #[inline(always)]
    fn equal(self, other: Self) -> bool {
        self == other
    }
    #[inline(always)]
    fn select(mask: bool, if_true: Self, if_false: Self) -> Self {
        std::hint::select_unpredictable(mask, if_true, if_false)
    }
    #[inline(always)]
    fn bits(mask: bool) -> u32 {
        mask.into()
    }
    #[inline(always)]
    fn look_up(self, table: &[u32; 16]) -> Self {
        Wrapping(table[self.0 as usize % 16])
    }
    #[inline(always)]
    fn packing(_: u32) {}
    #[inline(always)]
    fn store_packed(self, (): (), to: &mut [u32]) {
        self.store(to);
    }
}
