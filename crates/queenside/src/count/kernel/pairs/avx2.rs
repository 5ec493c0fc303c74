//! The back end for x86-64 with AVX2. A lane is a byte of eight nodes in each half of a vector.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::fan::LANES;
use super::vector::{Nodes, Vector, nibble_ones};
use super::{Backend, piece};
use crate::count::kernel::packing::lanes_of_masks;

pub fn detect() -> Option<Backend> {
    let found = is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    found.then_some(piece::worker::<Lanes>)
}

#[derive(Clone, Copy)]
struct Lanes(__m256i);

/// Runs code that needs those instructions, and at most views plain integers as others.
macro_rules! avx2 {
    ($call:expr) => {
        // SAFETY: `Lanes` is private, and is used only once `detect` has found them.
        unsafe { $call }
    };
}

static ORDERS: [Lanes; 256] = avx2!(transmute::<[[u32; 8]; 256], [Lanes; 256]>(lanes_of_masks()));

impl Lanes {
    #[inline(always)]
    fn permute(self, order: Self) -> Self {
        Self(avx2!(_mm256_permutevar8x32_epi32(self.0, order.0)))
    }

    /// The same 16 bytes in each half.
    #[inline(always)]
    fn bytes(bytes: [u8; 16]) -> Self {
        Self(avx2!(transmute::<[[u8; 16]; 2], __m256i>([bytes; 2])))
    }

    #[inline(always)]
    fn window(slices: &[[u8; 48]; 2], start: usize) -> Self {
        let [low, high] = [&slices[0][start..][..16], &slices[1][start..][..16]];
        // SAFETY: AVX2 is present as in `avx2!`, and each slice is as long as half a vector.
        Self(unsafe { _mm256_loadu2_m128i(high.as_ptr().cast(), low.as_ptr().cast()) })
    }
}

#[rustfmt::skip]
impl Vector for Lanes {
    /// One for each half, and inverted.
    type Slices = [[u8; 48]; 2];

    fn compiled<R>(pass: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        fn with_features<R>(pass: impl FnOnce() -> R) -> R { pass() }
        avx2!(with_features(pass))
    }

    #[inline(always)] fn splat(word: u32) -> Self { Self(avx2!(_mm256_set1_epi32(word as i32))) }
    #[inline(always)] fn prefetch(words: *const Self) { avx2!(_mm_prefetch::<_MM_HINT_T0>(words.cast())) }
    #[inline(always)]
    fn keep(nodes: Nodes<Self>, queen: Nodes<Self>) -> (Nodes<Self>, usize) {
        let attacks = nodes[0].and(queen[0]).or(nodes[1].and(queen[1]));
        let safe = avx2!(_mm256_cmpeq_epi32(attacks.0, _mm256_setzero_si256()));
        let safe = avx2!(_mm256_movemask_ps(_mm256_castsi256_ps(safe))) as usize % 256;
        ([nodes[0].permute(ORDERS[safe]).or(queen[0]), nodes[1].permute(ORDERS[safe]).or(queen[1])], safe.count_ones() as usize)
    }

    #[inline(always)]
    fn exchange<const SHIFT: i32>(self, other: Self, mask: u8) -> [Self; 2] {
        let differ = Self(avx2!(_mm256_srli_epi64::<SHIFT>(self.0))).xor(other).and(Self::bytes([mask; 16]));
        [self.xor(Self(avx2!(_mm256_slli_epi64::<SHIFT>(differ.0)))), other.xor(differ)]
    }
    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        [Self(avx2!(_mm256_unpacklo_epi32(self.0, other.0))), Self(avx2!(_mm256_unpackhi_epi32(self.0, other.0)))]
    }
    #[inline(always)]
    fn slices(vectors: [Self; 2]) -> Self::Slices {
        let mut slices = [[0; 48]; 2];
        for (at, vector) in [vectors[0], vectors[1], vectors[0]].into_iter().enumerate() {
            let [low, high] = avx2!(transmute::<Self, [[u8; 16]; 2]>(vector.xor(Self::bytes([0xff; 16]))));
            slices[0][16 * at..][..16].copy_from_slice(&low);
            slices[1][16 * at..][..16].copy_from_slice(&high);
        }
        slices
    }

    #[inline(always)]
    fn safe(slices: &[Self::Slices; 2], diagonal: usize, antidiagonal: usize) -> Self {
        Self::window(&slices[0], diagonal).and(Self::window(&slices[1], antidiagonal))
    }
    #[inline(always)] fn order(lanes: [u8; LANES]) -> Self { Self::bytes(lanes) }
    #[inline(always)] fn spread(self, order: Self) -> Self { Self(avx2!(_mm256_shuffle_epi8(self.0, order.0))) }

    #[inline(always)] fn and(self, other: Self) -> Self { Self(avx2!(_mm256_and_si256(self.0, other.0))) }
    #[inline(always)] fn or(self, other: Self) -> Self { Self(avx2!(_mm256_or_si256(self.0, other.0))) }
    #[inline(always)] fn xor(self, other: Self) -> Self { Self(avx2!(_mm256_xor_si256(self.0, other.0))) }
    #[inline(always)] fn is_zero(self) -> bool { avx2!(_mm256_testz_si256(self.0, self.0)) == 1 }

    #[inline(always)]
    fn ones(self, weight: u8) -> Self {
        let (table, nibble) = (Self::bytes(nibble_ones(weight)), Self::bytes([15; 16]));
        let high = Self(avx2!(_mm256_srli_epi16::<4>(self.0)));
        table.spread(self.and(nibble)).add_counts(table.spread(high.and(nibble)))
    }
    #[inline(always)] fn add_counts(self, other: Self) -> Self { Self(avx2!(_mm256_add_epi8(self.0, other.0))) }
    #[inline(always)]
    fn marks(lanes: [bool; LANES]) -> Self {
        avx2!(transmute::<[u16; LANES], Self>(lanes.map(|lane| u16::from(lane) * 0x0101)))
    }
    #[inline(always)]
    fn lane_sums(self, marks: Self) -> [u16; LANES] {
        let eights = Self(avx2!(_mm256_permute4x64_epi64::<0b11_01_10_00>(self.0)));
        let twos = eights.spread(Self::bytes([0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15]));
        avx2!(transmute::<__m256i, [u16; LANES]>(_mm256_maddubs_epi16(twos.0, marks.0)))
    }
}

#[test]
fn dense_lists_match_a_plain_count() {
    if detect().is_some() {
        super::dense::check_against_a_plain_count::<Lanes>();
    }
}
