//! Sixteen lanes with AVX-512F.

use std::arch::x86_64::*;

use bytemuck::{cast, pod_read_unaligned};

use super::{Address, Lanes, TablePair, Vectorised, avx2, operators, register_methods};

pub(super) fn is_supported() -> bool {
    is_x86_feature_detected!("avx512f") && avx2::is_supported()
}

#[target_feature(enable = "avx512f,bmi1,bmi2,popcnt")]
pub(super) fn run<W: Vectorised>(work: W) -> W::Output {
    work.run::<Avx512>()
}

#[derive(Clone, Copy)]
struct Avx512(__m512i);

operators!(Avx512:
    Add add _mm512_add_epi32, Sub sub _mm512_sub_epi32, Mul mul _mm512_mullo_epi32,
    BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512
);

impl Lanes for Avx512 {
    const COUNT: usize = 16;
    type Mask = __mmask16;
    type Packing = __mmask16;

    #[inline(always)]
    fn load(from: &[u32]) -> Self {
        Self(pod_read_unaligned(bytemuck::cast_slice(&from[..16])))
    }
    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        to[..16].copy_from_slice(&cast::<_, [u32; 16]>(self.0));
    }
    #[inline(always)]
    fn bits(mask: __mmask16) -> u32 {
        mask.into()
    }
    #[inline(always)]
    fn packing(lanes: u32) -> __mmask16 {
        lanes as u16
    }
    /// Packs in a register: packing straight to memory is microcoded on Zen 4.
    #[inline(always)]
    fn store_packed(self, packing: __mmask16, to: &mut [u32]) {
        self.pack(packing).store(to);
    }
    #[inline(always)]
    fn store_addresses<'a>(
        self,
        is_second: __mmask16,
        tables: &TablePair<'a>,
        to: &mut [Address<'a>],
    ) {
        let last =
            Self::select(is_second, Self::splat(tables.lasts[1]), Self::splat(tables.lasts[0]));
        // SAFETY: the processor was checked. No offset passes the end of its table, so each sum is
        // an `Address`, and eight of those fill a register.
        unsafe {
            let offsets: [__m256i; 2] = cast(_mm512_min_epu32(self.0, last.0));
            let first = _mm512_set1_epi64(tables.starts[0].0 as i64);
            let second = _mm512_set1_epi64(tables.starts[1].0 as i64);
            for (half, to) in to[..16].chunks_exact_mut(8).enumerate() {
                let starts = _mm512_mask_blend_epi64(is_second.to_le_bytes()[half], first, second);
                let addresses = _mm512_add_epi64(starts, _mm512_cvtepu32_epi64(offsets[half]));
                _mm512_storeu_si512(to.as_mut_ptr().cast(), addresses);
            }
        }
    }

    register_methods! {
        fn splat(value: u32) -> Self { Self(_mm512_set1_epi32(value as i32)) }
        fn shl(self, bits: u32) -> Self { Self(_mm512_sll_epi32(self.0, _mm_cvtsi32_si128(bits as i32))) }
        fn shr(self, bits: u32) -> Self { Self(_mm512_srl_epi32(self.0, _mm_cvtsi32_si128(bits as i32))) }
        fn shl_each(self, bits: Self) -> Self { Self(_mm512_sllv_epi32(self.0, bits.0)) }
        fn shr_each(self, bits: Self) -> Self { Self(_mm512_srlv_epi32(self.0, bits.0)) }
        fn greater(self, other: Self) -> __mmask16 { _mm512_cmpgt_epi32_mask(self.0, other.0) }
        fn equal(self, other: Self) -> __mmask16 { _mm512_cmpeq_epi32_mask(self.0, other.0) }
        fn select(mask: __mmask16, if_true: Self, if_false: Self) -> Self {
            Self(_mm512_mask_blend_epi32(mask, if_false.0, if_true.0))
        }
        fn look_up(self, table: &[u32; 16]) -> Self { Self(_mm512_permutexvar_epi32(self.0, cast(*table))) }
    }
}

impl Avx512 {
    register_methods! {
        fn pack(self, lanes: __mmask16) -> Self { Self(_mm512_mask_compress_epi32(self.0, lanes, self.0)) }
    }
}
