//! The back end for 64-bit Arm: four lanes.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::Task;
use super::vector::Vector;
use crate::Result;
use crate::count::kernel::packing::BYTES_OF_MASKS;

/// Proof that this processor has NEON.
#[derive(Clone, Copy, Debug)]
pub struct Neon(());

impl Neon {
    pub fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
    }

    pub fn run<T: Task>(self, task: T) -> Result<T::Output> {
        task.run::<Lanes>()
    }
}

#[derive(Clone, Copy)]
struct Lanes(uint32x4_t);

/// Runs code that needs NEON and nothing else.
macro_rules! neon {
    ($call:expr) => {
        // SAFETY: `Lanes` is private, and named only in `Neon::run`, which takes the proof.
        unsafe { $call }
    };
}

#[rustfmt::skip]
impl Vector for Lanes {
    const LANES: usize = 4;

    fn compiled<R>(pass: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "neon")]
        fn with_features<R>(pass: impl FnOnce() -> R) -> R { pass() }
        neon!(with_features(pass))
    }

    #[inline(always)] fn splat(word: u32) -> Self { Self(neon!(vdupq_n_u32(word))) }
    #[inline(always)] fn load(words: &[u32]) -> Self {
        // SAFETY: NEON is present as in `neon!`, and the slice is as long as the vector.
        Self(unsafe { vld1q_u32(words[..4].as_ptr()) })
    }
    #[inline(always)] fn store(self, words: &mut [u32]) {
        // SAFETY: as in `load`.
        unsafe { vst1q_u32(words[..4].as_mut_ptr(), self.0) }
    }
    #[inline(always)] fn compress(self, mask: u32) -> Self {
        let order = Self::load(&BYTES_OF_MASKS[mask as usize % 16]);
        Self(neon!(vreinterpretq_u32_u8(vqtbl1q_u8(vreinterpretq_u8_u32(self.0), vreinterpretq_u8_u32(order.0)))))
    }
    #[inline(always)] fn positive(self) -> u32 {
        let bits = Self::load(&[1, 2, 4, 8]);
        neon!(vaddvq_u32(vandq_u32(vtstq_u32(self.0, self.0), bits.0)))
    }

    #[inline(always)] fn and(self, other: Self) -> Self { Self(neon!(vandq_u32(self.0, other.0))) }
    #[inline(always)] fn or(self, other: Self) -> Self { Self(neon!(vorrq_u32(self.0, other.0))) }
    #[inline(always)] fn xor(self, other: Self) -> Self { Self(neon!(veorq_u32(self.0, other.0))) }
    #[inline(always)] fn without(self, other: Self) -> Self { Self(neon!(vbicq_u32(self.0, other.0))) }
    #[inline(always)] fn sub(self, other: Self) -> Self { Self(neon!(vsubq_u32(self.0, other.0))) }
    #[inline(always)] fn min(self, other: Self) -> Self { Self(neon!(vminq_u32(self.0, other.0))) }
    #[inline(always)] fn shl(self, by: u32) -> Self { Self(neon!(vshlq_u32(self.0, vdupq_n_s32(by as i32)))) }
    #[inline(always)] fn shr(self, by: u32) -> Self { Self(neon!(vshlq_u32(self.0, vdupq_n_s32(-(by as i32))))) }
}
