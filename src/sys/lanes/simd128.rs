//! Four lanes with WebAssembly's SIMD. A module that uses it loads only where it is supported.

use std::arch::wasm32::*;

use super::shuffles::{FIRST_LANE, LANE_STRIDE, PACKINGS};
use super::{Address, Lanes, TablePair};

#[derive(Clone, Copy)]
pub(super) struct Simd128(v128);

macro_rules! operators {
    ($($name:ident $method:ident $intrinsic:ident),*) => {$(
        impl std::ops::$name for Simd128 {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self($intrinsic(self.0, other.0))
            }
        }
    )*};
}

operators!(
    Add add u32x4_add, Sub sub u32x4_sub, Mul mul u32x4_mul,
    BitAnd bitand v128_and, BitOr bitor v128_or, BitXor bitxor v128_xor
);

impl Simd128 {
    /// Two to the power of each lane, or 0 from 32 on. No instruction shifts each lane by a count
    /// of its own, so multiplying by this does.
    #[inline(always)]
    fn powers_of_two(self) -> v128 {
        let counts = u32x4_min(self.0, u32x4_splat(32));
        let in_every_byte =
            u8x16_shuffle::<0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12>(counts, counts);
        let within_byte = u8x16_sub(in_every_byte, u32x4_splat(0x1810_0800));
        u8x16_swizzle(u64x2(0x8040_2010_0804_0201, 0), within_byte)
    }
}

impl Lanes for Simd128 {
    const COUNT: usize = 4;
    /// All ones or all zeros in each lane.
    type Mask = v128;
    type Packing = Simd128;

    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(u32x4_splat(value))
    }
    #[inline(always)]
    fn load(from: &[u32]) -> Self {
        // SAFETY: the slice has four values, and the load needs no alignment.
        Self(unsafe { v128_load(from[..4].as_ptr().cast()) })
    }
    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        // SAFETY: the slice has four values, and the store needs no alignment.
        unsafe { v128_store(to[..4].as_mut_ptr().cast(), self.0) }
    }
    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(u32x4_shl(self.0, bits))
    }
    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(u32x4_shr(self.0, bits))
    }
    #[inline(always)]
    fn shl_each(self, bits: Self) -> Self {
        Self(u32x4_mul(self.0, bits.powers_of_two()))
    }
    #[inline(always)]
    fn shr_each(self, bits: Self) -> Self {
        let factors = (Self::splat(31) - bits).powers_of_two();
        let low = u64x2_shr(u64x2_extmul_low_u32x4(self.0, factors), 31);
        let high = u64x2_shr(u64x2_extmul_high_u32x4(self.0, factors), 31);
        Self(u32x4_shuffle::<0, 2, 4, 6>(low, high))
    }
    #[inline(always)]
    fn greater(self, other: Self) -> v128 {
        i32x4_gt(self.0, other.0)
    }
    #[inline(always)]
    fn equal(self, other: Self) -> v128 {
        u32x4_eq(self.0, other.0)
    }
    #[inline(always)]
    fn select(mask: v128, if_true: Self, if_false: Self) -> Self {
        Self(v128_bitselect(if_true.0, if_false.0, mask))
    }
    #[inline(always)]
    fn bits(mask: v128) -> u32 {
        u32x4_bitmask(mask).into()
    }
    #[inline(always)]
    fn look_up(self, table: &[u32; 16]) -> Self {
        let bytes = (self & Self::splat(15)) * Self::splat(LANE_STRIDE) + Self::splat(FIRST_LANE);
        // A swizzle gives 0 for the bytes of the other quarters.
        let quarter = |number: usize| {
            let own = u8x16_sub(bytes.0, u8x16_splat(16 * number as u8));
            Self(u8x16_swizzle(Self::load(&table[4 * number..]).0, own))
        };
        quarter(0) | quarter(1) | quarter(2) | quarter(3)
    }
    #[inline(always)]
    fn store_addresses<'a>(self, is_second: v128, tables: &TablePair<'a>, to: &mut [Address<'a>]) {
        let of = |[first, second]: [u32; 2]| {
            Self::select(is_second, Self::splat(second), Self::splat(first))
        };
        let starts = of(tables.starts.map(|start| start.0 as u32));
        let addresses = starts + Self(u32x4_min(self.0, of(tables.lasts).0));
        // SAFETY: no offset passes the end of its table, so each sum is an `Address`, and four of
        // those fill a register.
        unsafe { v128_store(to[..4].as_mut_ptr().cast(), addresses.0) }
    }
    #[inline(always)]
    fn packing(lanes: u32) -> Self {
        Self::load(&PACKINGS[lanes as usize % 16])
    }
    #[inline(always)]
    fn store_packed(self, packing: Self, to: &mut [u32]) {
        Self(u8x16_swizzle(self.0, packing.0)).store(to);
    }
}
