//! Four lanes with NEON.

use std::arch::aarch64::*;

use super::shuffles::{FIRST_LANE, LANE_STRIDE, PACKINGS};
use super::{Address, Lanes, TablePair, Vectorised, operators, register_methods};

/// The byte shuffles below take a lane's low byte to come first, and an address to fill 64 bits.
pub(super) fn is_supported() -> bool {
    cfg!(all(target_endian = "little", target_pointer_width = "64"))
        && std::arch::is_aarch64_feature_detected!("neon")
}

#[target_feature(enable = "neon")]
pub(super) fn run<W: Vectorised>(work: W) -> W::Output {
    work.run::<Neon>()
}

#[derive(Clone, Copy)]
struct Neon(uint32x4_t);

operators!(Neon:
    Add add vaddq_u32, Sub sub vsubq_u32, Mul mul vmulq_u32,
    BitAnd bitand vandq_u32, BitOr bitor vorrq_u32, BitXor bitxor veorq_u32
);

impl Lanes for Neon {
    const COUNT: usize = 4;
    /// All ones or all zeros in each lane.
    type Mask = Neon;
    type Packing = Neon;

    #[inline(always)]
    fn load(from: &[u32]) -> Self {
        // SAFETY: the processor was checked, and the slice has four values.
        Self(unsafe { vld1q_u32(from[..4].as_ptr()) })
    }
    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        // SAFETY: the processor was checked, and the slice has four values.
        unsafe { vst1q_u32(to[..4].as_mut_ptr(), self.0) }
    }
    #[inline(always)]
    fn packing(lanes: u32) -> Self {
        Self::load(&PACKINGS[lanes as usize % 16])
    }
    #[inline(always)]
    fn store_packed(self, packing: Self, to: &mut [u32]) {
        self.shuffle(packing).store(to);
    }
    #[inline(always)]
    fn look_up(self, table: &[u32; 16]) -> Self {
        let bytes = (self & Self::splat(15)) * Self::splat(LANE_STRIDE) + Self::splat(FIRST_LANE);
        // SAFETY: the processor was checked, and the table's 64 bytes fill four registers.
        unsafe {
            let table = vld1q_u8_x4(table.as_ptr().cast());
            Self(vreinterpretq_u32_u8(vqtbl4q_u8(table, vreinterpretq_u8_u32(bytes.0))))
        }
    }
    #[inline(always)]
    fn store_addresses<'a>(self, is_second: Self, tables: &TablePair<'a>, to: &mut [Address<'a>]) {
        let last =
            Self::select(is_second, Self::splat(tables.lasts[1]), Self::splat(tables.lasts[0]));
        // SAFETY: the processor was checked. No offset passes the end of its table, so each sum is
        // an `Address`, and two of those fill a register.
        unsafe {
            let offsets = vminq_u32(self.0, last.0);
            let offsets = [vget_low_u32(offsets), vget_high_u32(offsets)];
            let first = vdupq_n_u64(tables.starts[0].0 as u64);
            let second = vdupq_n_u64(tables.starts[1].0 as u64);
            let masks =
                [vzip1q_u32(is_second.0, is_second.0), vzip2q_u32(is_second.0, is_second.0)];
            for (half, to) in to[..4].chunks_exact_mut(2).enumerate() {
                let starts = vbslq_u64(vreinterpretq_u64_u32(masks[half]), second, first);
                vst1q_u64(to.as_mut_ptr().cast(), vaddw_u32(starts, offsets[half]));
            }
        }
    }

    register_methods! {
        fn splat(value: u32) -> Self { Self(vdupq_n_u32(value)) }
        fn shl(self, bits: u32) -> Self { Self(vshlq_u32(self.0, vdupq_n_s32(bits as i32))) }
        fn shr(self, bits: u32) -> Self { Self(vshlq_u32(self.0, vdupq_n_s32(-(bits as i32)))) }
        fn shl_each(self, bits: Self) -> Self { Self(vshlq_u32(self.0, bits.shift_counts())) }
        fn shr_each(self, bits: Self) -> Self { Self(vshlq_u32(self.0, vnegq_s32(bits.shift_counts()))) }
        fn greater(self, other: Self) -> Self {
            Self(vcgtq_s32(vreinterpretq_s32_u32(self.0), vreinterpretq_s32_u32(other.0)))
        }
        fn equal(self, other: Self) -> Self { Self(vceqq_u32(self.0, other.0)) }
        fn select(mask: Self, if_true: Self, if_false: Self) -> Self {
            Self(vbslq_u32(mask.0, if_true.0, if_false.0))
        }
        fn bits(mask: Self) -> u32 { vaddvq_u32((mask & Self::load(&[1, 2, 4, 8])).0) }
    }
}

impl Neon {
    register_methods! {
        // A shift reads only the low byte of its count, with a sign, so large counts are capped.
        fn shift_counts(self) -> int32x4_t { vreinterpretq_s32_u32(vminq_u32(self.0, vdupq_n_u32(32))) }
        fn shuffle(self, bytes: Self) -> Self {
            Self(vreinterpretq_u32_u8(vqtbl1q_u8(vreinterpretq_u8_u32(self.0), vreinterpretq_u8_u32(bytes.0))))
        }
    }
}
