//! Lanes in a plain array, for any processor. The compiler vectorises what it can.

use std::array::from_fn;

use super::{Address, Lanes, MEMBERS, TablePair};

const COUNT: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Portable([u32; COUNT]);

impl Portable {
    #[inline(always)]
    fn combine(self, other: Portable, operation: impl Fn(u32, u32) -> u32) -> Portable {
        Portable(from_fn(|lane| operation(self.0[lane], other.0[lane])))
    }
}

macro_rules! operators {
    ($($name:ident $method:ident $operation:path),*) => {$(
        impl std::ops::$name for Portable {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.combine(other, $operation)
            }
        }
    )*};
}

operators!(
    Add add u32::wrapping_add, Sub sub u32::wrapping_sub, Mul mul u32::wrapping_mul,
    BitAnd bitand u32::bitand, BitOr bitor u32::bitor, BitXor bitxor u32::bitxor
);

impl Lanes for Portable {
    const COUNT: usize = COUNT;
    /// All ones or all zeros in each lane.
    type Mask = Portable;
    type Packing = [usize; COUNT];

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Portable([value; COUNT])
    }
    #[inline(always)]
    fn load(from: &[u32]) -> Self {
        let from = &from[..COUNT];
        Portable(from_fn(|lane| from[lane]))
    }
    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        to[..COUNT].copy_from_slice(&self.0);
    }
    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self.combine(Self::splat(bits), u32::wrapping_shl)
    }
    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self.combine(Self::splat(bits), u32::wrapping_shr)
    }
    #[inline(always)]
    fn shl_each(self, bits: Self) -> Self {
        self.combine(bits, u32::unbounded_shl)
    }
    #[inline(always)]
    fn shr_each(self, bits: Self) -> Self {
        self.combine(bits, u32::unbounded_shr)
    }
    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        self.combine(other, |own, other| u32::from(own as i32 > other as i32).wrapping_neg())
    }
    #[inline(always)]
    fn equal(self, other: Self) -> Self {
        self.combine(other, |own, other| u32::from(own == other).wrapping_neg())
    }
    #[inline(always)]
    fn select(mask: Self, if_true: Self, if_false: Self) -> Self {
        (if_true ^ if_false) & mask ^ if_false
    }
    #[inline(always)]
    fn bits(mask: Self) -> u32 {
        (mask & Portable(from_fn(|lane| 1 << lane))).0.iter().fold(0, |bits, bit| bits | bit)
    }
    #[inline(always)]
    fn look_up(self, table: &[u32; 16]) -> Self {
        Portable(from_fn(|lane| table[self.0[lane] as usize % 16]))
    }
    #[inline(always)]
    fn store_addresses<'a>(self, is_second: Self, tables: &TablePair<'a>, to: &mut [Address<'a>]) {
        for (lane, to) in to[..COUNT].iter_mut().enumerate() {
            *to = tables.address(is_second.0[lane] != 0, self.0[lane]);
        }
    }
    #[inline(always)]
    fn packing(lanes: u32) -> Self::Packing {
        from_fn(|place| usize::from(MEMBERS[lanes as usize % 256][place]) % COUNT)
    }
    #[inline(always)]
    fn store_packed(self, packing: Self::Packing, to: &mut [u32]) {
        to[..COUNT].iter_mut().zip(packing).for_each(|(to, lane)| *to = self.0[lane % COUNT]);
    }
}
