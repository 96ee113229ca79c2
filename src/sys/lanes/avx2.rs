//! Eight lanes with AVX2.

use std::arch::x86_64::*;

use bytemuck::{cast, pod_read_unaligned};

use super::{Address, Lanes, MEMBERS, TablePair, Vectorised, operators, register_methods};

pub(super) fn is_supported() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("popcnt")
}

#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
pub(super) fn run<W: Vectorised>(work: W) -> W::Output {
    work.run::<Avx2>()
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

operators!(Avx2:
    Add add _mm256_add_epi32, Sub sub _mm256_sub_epi32, Mul mul _mm256_mullo_epi32,
    BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256
);

impl Lanes for Avx2 {
    const COUNT: usize = 8;
    type Mask = __m256;
    type Packing = __m256i;

    #[inline(always)]
    fn load(from: &[u32]) -> Self {
        Self(pod_read_unaligned(bytemuck::cast_slice(&from[..8])))
    }
    #[inline(always)]
    fn store(self, to: &mut [u32]) {
        to[..8].copy_from_slice(&cast::<_, [u32; 8]>(self.0));
    }
    #[inline(always)]
    fn store_packed(self, packing: __m256i, to: &mut [u32]) {
        self.permute(packing).store(to);
    }
    #[inline(always)]
    fn look_up(self, table: &[u32; 16]) -> Self {
        let [low, high] = [Self::load(table), Self::load(&table[8..])];
        Self::select(cast(self.shl(28).0), high.permute(self.0), low.permute(self.0))
    }
    #[inline(always)]
    fn store_addresses<'a>(
        self,
        is_second: __m256,
        tables: &TablePair<'a>,
        to: &mut [Address<'a>],
    ) {
        let last =
            Self::select(is_second, Self::splat(tables.lasts[1]), Self::splat(tables.lasts[0]));
        // SAFETY: the processor was checked. No offset passes the end of its table, so each sum is
        // an `Address`, and four of those fill a register.
        unsafe {
            let offsets: [__m128i; 2] = cast(_mm256_min_epu32(self.0, last.0));
            let first = _mm256_set1_epi64x(tables.starts[0].0 as i64);
            let gap = _mm256_sub_epi64(_mm256_set1_epi64x(tables.starts[1].0 as i64), first);
            let masks: [__m128i; 2] = cast(is_second);
            for (half, to) in to[..8].chunks_exact_mut(4).enumerate() {
                let gap = _mm256_and_si256(gap, _mm256_cvtepi32_epi64(masks[half]));
                let offsets = _mm256_add_epi64(gap, _mm256_cvtepu32_epi64(offsets[half]));
                _mm256_storeu_si256(to.as_mut_ptr().cast(), _mm256_add_epi64(first, offsets));
            }
        }
    }

    register_methods! {
        fn splat(value: u32) -> Self { Self(_mm256_set1_epi32(value as i32)) }
        fn shl(self, bits: u32) -> Self { Self(_mm256_sll_epi32(self.0, _mm_cvtsi32_si128(bits as i32))) }
        fn shr(self, bits: u32) -> Self { Self(_mm256_srl_epi32(self.0, _mm_cvtsi32_si128(bits as i32))) }
        fn shl_each(self, bits: Self) -> Self { Self(_mm256_sllv_epi32(self.0, bits.0)) }
        fn shr_each(self, bits: Self) -> Self { Self(_mm256_srlv_epi32(self.0, bits.0)) }
        fn greater(self, other: Self) -> __m256 { cast(_mm256_cmpgt_epi32(self.0, other.0)) }
        fn equal(self, other: Self) -> __m256 { cast(_mm256_cmpeq_epi32(self.0, other.0)) }
        fn select(mask: __m256, if_true: Self, if_false: Self) -> Self {
            Self(cast(_mm256_blendv_ps(cast(if_false.0), cast(if_true.0), mask)))
        }
        fn bits(mask: __m256) -> u32 { _mm256_movemask_ps(mask) as u32 }
        fn packing(lanes: u32) -> __m256i {
            _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(cast(MEMBERS[lanes as usize % 256])))
        }
    }
}

impl Avx2 {
    register_methods! {
        fn permute(self, sources: __m256i) -> Self { Self(_mm256_permutevar8x32_epi32(self.0, sources)) }
    }
}
