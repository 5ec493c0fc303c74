//! The back end for x86-64 with AVX-512: sixteen lanes.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::Task;
use super::vector::Vector;
use crate::Result;

/// Proof that this processor has AVX-512F and POPCNT.
#[derive(Clone, Copy, Debug)]
pub struct Avx512(());

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("popcnt");
        found.then_some(Self(()))
    }

    pub fn run<T: Task>(self, task: T) -> Result<T::Output> {
        task.run::<Lanes>()
    }
}

#[derive(Clone, Copy)]
struct Lanes(__m512i);

/// Runs code that needs those instructions and nothing else.
macro_rules! avx512 {
    ($call:expr) => {
        // SAFETY: `Lanes` is private, and named only in `Avx512::run`, which takes the proof.
        unsafe { $call }
    };
}

#[rustfmt::skip]
impl Vector for Lanes {
    const LANES: usize = 16;

    fn compiled<R>(pass: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,popcnt")]
        fn with_features<R>(pass: impl FnOnce() -> R) -> R { pass() }
        avx512!(with_features(pass))
    }

    #[inline(always)] fn splat(word: u32) -> Self { Self(avx512!(_mm512_set1_epi32(word as i32))) }
    #[inline(always)] fn load(words: &[u32]) -> Self {
        // SAFETY: AVX-512F is present as in `avx512!`, and the slice is as long as the vector.
        Self(unsafe { _mm512_loadu_si512(words[..16].as_ptr().cast()) })
    }
    #[inline(always)] fn store(self, words: &mut [u32]) {
        // SAFETY: as in `load`.
        unsafe { _mm512_storeu_si512(words[..16].as_mut_ptr().cast(), self.0) }
    }
    // The form that zeroes the other lanes waits for its destination register on AMD processors.
    #[inline(always)] fn compress(self, mask: u32) -> Self {
        Self(avx512!(_mm512_mask_compress_epi32(self.0, mask as u16, self.0)))
    }
    #[inline(always)] fn positive(self) -> u32 { avx512!(_mm512_test_epi32_mask(self.0, self.0)).into() }

    #[inline(always)] fn look_up(self, table: &[u32; 32]) -> Self {
        // As a float, bit i has the exponent 127 + i.
        let place = Self(avx512!(_mm512_castps_si512(_mm512_cvtepi32_ps(self.0)))).shr(23).sub(Self::splat(127));
        Self(avx512!(_mm512_permutex2var_epi32(Self::load(table).0, place.0, Self::load(&table[16..]).0)))
    }

    #[inline(always)] fn and(self, other: Self) -> Self { Self(avx512!(_mm512_and_si512(self.0, other.0))) }
    #[inline(always)] fn or(self, other: Self) -> Self { Self(avx512!(_mm512_or_si512(self.0, other.0))) }
    #[inline(always)] fn xor(self, other: Self) -> Self { Self(avx512!(_mm512_xor_si512(self.0, other.0))) }
    #[inline(always)] fn without(self, other: Self) -> Self { Self(avx512!(_mm512_andnot_si512(other.0, self.0))) }
    #[inline(always)] fn sub(self, other: Self) -> Self { Self(avx512!(_mm512_sub_epi32(self.0, other.0))) }
    #[inline(always)] fn min(self, other: Self) -> Self { Self(avx512!(_mm512_min_epu32(self.0, other.0))) }
    // The remainder spares the compiler a guard against longer shifts.
    #[inline(always)] fn shl(self, by: u32) -> Self { Self(avx512!(_mm512_sllv_epi32(self.0, Self::splat(by % 32).0))) }
    #[inline(always)] fn shr(self, by: u32) -> Self { Self(avx512!(_mm512_srlv_epi32(self.0, Self::splat(by % 32).0))) }
}
