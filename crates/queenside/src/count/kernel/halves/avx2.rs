//! The back end for x86-64 with AVX2: eight lanes.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::Task;
use super::vector::Vector;
use crate::Result;
use crate::count::kernel::packing::lanes_of_masks;

/// Proof that this processor has AVX2 and POPCNT.
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")).then_some(Self(()))
    }

    pub fn run<T: Task>(self, task: T) -> Result<T::Output> {
        task.run::<Lanes>()
    }
}

#[derive(Clone, Copy)]
struct Lanes(__m256i);

/// Runs code that needs those instructions and nothing else.
macro_rules! avx2 {
    ($call:expr) => {
        // SAFETY: `Lanes` is private, and named only in `Avx2::run`, which takes the proof.
        unsafe { $call }
    };
}

#[repr(align(32))]
struct Orders([[u32; 8]; 256]);

static ORDERS: Orders = Orders(lanes_of_masks());

#[rustfmt::skip]
impl Vector for Lanes {
    const LANES: usize = 8;

    fn compiled<R>(pass: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,popcnt")]
        fn with_features<R>(pass: impl FnOnce() -> R) -> R { pass() }
        avx2!(with_features(pass))
    }

    #[inline(always)] fn splat(word: u32) -> Self { Self(avx2!(_mm256_set1_epi32(word as i32))) }
    #[inline(always)] fn load(words: &[u32]) -> Self {
        // SAFETY: AVX2 is present as in `avx2!`, and the slice is as long as the vector.
        Self(unsafe { _mm256_loadu_si256(words[..8].as_ptr().cast()) })
    }
    #[inline(always)] fn store(self, words: &mut [u32]) {
        // SAFETY: as in `load`.
        unsafe { _mm256_storeu_si256(words[..8].as_mut_ptr().cast(), self.0) }
    }
    #[inline(always)] fn compress(self, mask: u32) -> Self {
        let order = Self::load(&ORDERS.0[mask as usize % 256]);
        Self(avx2!(_mm256_permutevar8x32_epi32(self.0, order.0)))
    }
    #[inline(always)] fn positive(self) -> u32 {
        avx2!(_mm256_movemask_ps(_mm256_castsi256_ps(Self::splat(0).sub(self).0))) as u32
    }

    #[inline(always)] fn and(self, other: Self) -> Self { Self(avx2!(_mm256_and_si256(self.0, other.0))) }
    #[inline(always)] fn or(self, other: Self) -> Self { Self(avx2!(_mm256_or_si256(self.0, other.0))) }
    #[inline(always)] fn xor(self, other: Self) -> Self { Self(avx2!(_mm256_xor_si256(self.0, other.0))) }
    #[inline(always)] fn without(self, other: Self) -> Self { Self(avx2!(_mm256_andnot_si256(other.0, self.0))) }
    #[inline(always)] fn sub(self, other: Self) -> Self { Self(avx2!(_mm256_sub_epi32(self.0, other.0))) }
    #[inline(always)] fn min(self, other: Self) -> Self { Self(avx2!(_mm256_min_epu32(self.0, other.0))) }
    // The remainder spares the compiler a guard against longer shifts.
    #[inline(always)] fn shl(self, by: u32) -> Self { Self(avx2!(_mm256_sllv_epi32(self.0, Self::splat(by % 32).0))) }
    #[inline(always)] fn shr(self, by: u32) -> Self { Self(avx2!(_mm256_srlv_epi32(self.0, Self::splat(by % 32).0))) }
}
