//! The back end for 64-bit Arm. A lane is a byte of eight nodes.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::mem::transmute;

use super::fan::LANES;
use super::vector::{Counted, Nodes, Vector};
use super::{Backend, piece};
use crate::count::kernel::packing::BYTES_OF_MASKS;

pub fn detect() -> Option<Backend> {
    std::arch::is_aarch64_feature_detected!("neon").then_some(piece::worker::<Lanes>)
}

#[derive(Clone, Copy)]
struct Lanes(uint8x16_t);

/// Runs code that needs NEON, and at most views plain integers as others.
macro_rules! neon {
    ($call:expr) => {
        // SAFETY: `Lanes` is private, and is used only once `detect` has found NEON.
        unsafe { $call }
    };
}

impl Lanes {
    #[inline(always)]
    fn words(words: [u32; 4]) -> Self {
        neon!(transmute::<[u32; 4], Self>(words))
    }

    #[inline(always)]
    fn bytes(bytes: &[u8]) -> Self {
        // SAFETY: NEON is present as in `neon!`, and the slice is as long as the vector.
        Self(unsafe { vld1q_u8(bytes[..16].as_ptr()) })
    }
}

#[rustfmt::skip]
impl Vector for Lanes {
    const COUNTED: Counted = Counted::Products;
    type Slices = [u8; 48];

    fn compiled<R>(pass: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "neon")]
        fn with_features<R>(pass: impl FnOnce() -> R) -> R { pass() }
        neon!(with_features(pass))
    }

    #[inline(always)] fn splat(word: u32) -> Self { Self::words([word; 4]) }
    #[inline(always)]
    fn keep(nodes: Nodes<Self>, queen: Nodes<Self>) -> (Nodes<Self>, usize) {
        let attacks = nodes[0].and(queen[0]).or(nodes[1].and(queen[1]));
        let safe = neon!(vceqzq_u32(vreinterpretq_u32_u8(attacks.0)));
        // Each safe node adds its bit to a mask, and one to a count above the mask.
        let sum = neon!(vaddvq_u32(vandq_u32(safe, vreinterpretq_u32_u8(Self::words([17, 18, 20, 24]).0)))) as usize;
        let order = Self::words(BYTES_OF_MASKS[sum % 16]);
        ([nodes[0].spread(order).or(queen[0]), nodes[1].spread(order).or(queen[1])], sum / 16)
    }

    #[inline(always)]
    fn exchange<const SHIFT: i32>(self, other: Self, mask: u8) -> [Self; 2] {
        let mask = Self::bytes(&[mask; 16]).0;
        [
            Self(neon!(vbslq_u8(mask, self.0, vshlq_n_u8::<SHIFT>(other.0)))),
            Self(neon!(vbslq_u8(mask, vshrq_n_u8::<SHIFT>(self.0), other.0))),
        ]
    }
    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        let (a, b) = neon!((vreinterpretq_u32_u8(self.0), vreinterpretq_u32_u8(other.0)));
        [Self(neon!(vreinterpretq_u8_u32(vzip1q_u32(a, b)))), Self(neon!(vreinterpretq_u8_u32(vzip2q_u32(a, b))))]
    }
    #[inline(always)] fn slices(vectors: [Self; 2]) -> [u8; 48] { neon!(transmute::<[Self; 3], [u8; 48]>([vectors[0], vectors[1], vectors[0]])) }

    #[inline(always)]
    fn safe(slices: &[[u8; 48]; 2], diagonal: usize, antidiagonal: usize) -> Self {
        Self(neon!(vmvnq_u8(Self::bytes(&slices[0][diagonal..]).or(Self::bytes(&slices[1][antidiagonal..])).0)))
    }
    #[inline(always)] fn order(lanes: [u8; LANES]) -> Self { Self::bytes(&lanes) }
    #[inline(always)] fn spread(self, order: Self) -> Self { Self(neon!(vqtbl1q_u8(self.0, order.0))) }

    #[inline(always)] fn and(self, other: Self) -> Self { Self(neon!(vandq_u8(self.0, other.0))) }
    #[inline(always)] fn or(self, other: Self) -> Self { Self(neon!(vorrq_u8(self.0, other.0))) }
    #[inline(always)] fn xor(self, other: Self) -> Self { Self(neon!(veorq_u8(self.0, other.0))) }
    #[inline(always)] fn is_zero(self) -> bool { neon!(vmaxvq_u8(self.0)) == 0 }

    #[inline(always)] fn ones(self, weight: u8) -> Self { Self(neon!(vmulq_u8(vcntq_u8(self.0), vdupq_n_u8(weight)))) }
    #[inline(always)] fn add_counts(self, other: Self) -> Self { Self(neon!(vaddq_u8(self.0, other.0))) }
    #[inline(always)] fn marks(lanes: [bool; LANES]) -> Self { Self::bytes(&lanes.map(|lane| u8::from(lane) * 0xff)) }
    #[inline(always)]
    fn lane_sums(self, marks: Self) -> [u16; LANES] {
        let sums = self.and(marks).0;
        neon!(transmute::<[uint16x8_t; 2], [u16; LANES]>([vmovl_u8(vget_low_u8(sums)), vmovl_high_u8(sums)]))
    }
}

#[test]
fn dense_lists_match_a_plain_count() {
    if detect().is_some() {
        super::dense::check_against_a_plain_count::<Lanes>();
    }
}
