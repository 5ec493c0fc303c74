//! The back ends for x86-64 with AVX-512. A lane is a word of 32 nodes.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::fan::LANES;
use super::vector::{Counted, Nodes, Vector, nibble_ones, transpose_by_exchanges};
use super::{Backend, piece};

pub fn detect() -> Option<Backend> {
    detect_later().or_else(detect_first)
}

/// For the instructions of Skylake.
pub fn detect_first() -> Option<Backend> {
    let found = is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("popcnt");
    found.then_some(piece::worker::<Lanes<false>>)
}

/// For those that Ice Lake and Zen 4 add.
fn detect_later() -> Option<Backend> {
    let found = is_x86_feature_detected!("avx512vpopcntdq")
        && is_x86_feature_detected!("avx512vbmi")
        && is_x86_feature_detected!("gfni");
    detect_first().and(found.then_some(piece::worker::<Lanes<true>>))
}

#[derive(Clone, Copy)]
struct Lanes<const LATER: bool>(__m512i);

/// Runs code that needs those instructions, and at most views plain integers as others.
macro_rules! avx512 {
    ($call:expr) => {
        // SAFETY: `Lanes` is private, and is used only once they have been detected. The later
        // instructions run only where `LATER` is true.
        unsafe { $call }
    };
}

// Truth tables for ternary logic are written as formulas in these.
const A: i32 = 0xf0;
const B: i32 = 0xcc;
const C: i32 = 0xaa;

impl<const LATER: bool> Lanes<LATER> {
    #[inline(always)]
    fn logic<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        Self(avx512!(_mm512_ternarylogic_epi32::<TABLE>(a.0, b.0, c.0)))
    }

    #[inline(always)]
    fn words(words: [u32; 16]) -> Self {
        Self(avx512!(transmute::<[u32; 16], __m512i>(words)))
    }

    /// The form that zeroes the other words waits for its destination register on AMD processors.
    #[inline(always)]
    fn compress(self, mask: u16) -> Self {
        Self(avx512!(_mm512_mask_compress_epi32(self.0, mask, self.0)))
    }

    /// The same 16 bytes in each quarter.
    #[inline(always)]
    fn bytes(bytes: [u8; 16]) -> Self {
        Self(avx512!(transmute::<[[u8; 16]; 4], __m512i>([bytes; 4])))
    }

    /// Picks from the 128 bytes of two vectors. It is a later instruction.
    #[inline(always)]
    fn pick([a, b]: [Self; 2], order: [u8; 64]) -> Self {
        Self(avx512!(_mm512_permutex2var_epi8(a.0, transmute::<[u8; 64], __m512i>(order), b.0)))
    }

    /// Transposes every eight bytes, as a matrix of bits. It is a later instruction.
    #[inline(always)]
    fn turn(self) -> Self {
        let identity = Self::bytes([1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128]);
        Self(avx512!(_mm512_gf2p8affine_epi64_epi8::<0>(identity.0, self.0)))
    }
}

/// The first byte of every node of a batch, then the second, and so on.
const BY_BYTE: [[u8; 64]; 2] = byte_order([2, 3, 4, 5, 6, 0, 1]);
/// Once those are turned: the four bytes of the first diagonal, then of the second, and so on.
const BY_DIAGONAL: [[u8; 64]; 2] = byte_order([3, 4, 5, 6, 0, 1, 2]);

/// An order of 128 bytes, in which bit `i` of a byte's new place is bit `from[i]` of its old one.
const fn byte_order(from: [u8; 7]) -> [[u8; 64]; 2] {
    let (mut order, mut step) = ([[0; 64]; 2], 0);
    while step < 128 * 7 {
        let (place, bit) = (step / 7, step % 7);
        order[place / 64][place % 64] |= (place as u8 >> bit & 1) << from[bit];
        step += 1;
    }
    order
}

#[rustfmt::skip]
impl<const LATER: bool> Vector for Lanes<LATER> {
    const COUNTED: Counted = if LATER { Counted::Carries } else { Counted::Digits };
    type Slices = [Self; 3];

    fn compiled<R>(pass: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512bw,bmi1,popcnt")]
        fn first<R>(pass: impl FnOnce() -> R) -> R { pass() }
        #[target_feature(enable = "avx512bw,bmi1,popcnt,avx512vpopcntdq,avx512vbmi,gfni")]
        fn later<R>(pass: impl FnOnce() -> R) -> R { pass() }
        avx512!(if LATER { later(pass) } else { first(pass) })
    }

    #[inline(always)] fn splat(word: u32) -> Self { Self::words([word; 16]) }
    #[inline(always)] fn prefetch(words: *const Self) { avx512!(_mm_prefetch::<_MM_HINT_T0>(words.cast())) }
    #[inline(always)]
    fn keep(nodes: Nodes<Self>, queen: Nodes<Self>) -> (Nodes<Self>, usize) {
        let safe = avx512!(_mm512_testn_epi32_mask(nodes[0].0, queen[0].0));
        let safe = avx512!(_mm512_mask_testn_epi32_mask(safe, nodes[1].0, queen[1].0));
        ([nodes[0].or(queen[0]).compress(safe), nodes[1].or(queen[1]).compress(safe)], safe.count_ones() as usize)
    }

    #[inline(always)]
    fn transpose(self, other: Self) -> [Self; 3] {
        if !LATER { return transpose_by_exchanges(self, other) }
        let turned = [Self::pick([self, other], BY_BYTE[0]).turn(), Self::pick([self, other], BY_BYTE[1]).turn()];
        let first = Self::pick(turned, BY_DIAGONAL[0]);
        [first, Self::pick(turned, BY_DIAGONAL[1]), first]
    }
    #[inline(always)]
    fn exchange<const SHIFT: i32>(self, other: Self, mask: u8) -> [Self; 2] {
        let (mask, shift) = (Self::bytes([mask; 16]), Self::words([SHIFT as u32; 16]));
        let raised = Self(avx512!(_mm512_sllv_epi32(other.0, shift.0)));
        let lowered = Self(avx512!(_mm512_srlv_epi32(self.0, shift.0)));
        let choose = Self::logic::<{ A & C | B & !C }>;
        [choose(self, raised, mask), choose(lowered, other, mask)]
    }
    #[inline(always)]
    fn interleave(self, other: Self) -> [Self; 2] {
        const LOW: [u32; 16] = [0, 1, 2, 3, 16, 17, 18, 19, 4, 5, 6, 7, 20, 21, 22, 23];
        const HIGH: [u32; 16] = [8, 9, 10, 11, 24, 25, 26, 27, 12, 13, 14, 15, 28, 29, 30, 31];
        [
            Self(avx512!(_mm512_permutex2var_epi32(self.0, Self::words(LOW).0, other.0))),
            Self(avx512!(_mm512_permutex2var_epi32(self.0, Self::words(HIGH).0, other.0))),
        ]
    }
    #[inline(always)]
    fn slices(mut vectors: [Self; 2]) -> [Self; 3] {
        let order = Self::bytes([0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15]);
        for vector in &mut vectors {
            vector.0 = avx512!(_mm512_shuffle_epi8(vector.0, order.0));
        }
        [vectors[0], vectors[1], vectors[0]]
    }

    #[inline(always)]
    fn safe(slices: &[[Self; 3]; 2], diagonal: usize, antidiagonal: usize) -> Self {
        let words = avx512!(transmute::<&[[Self; 3]; 2], &[[u32; 48]; 2]>(slices));
        let window = |words: &[u32]| Self::words(*words.first_chunk().expect("it starts below 32"));
        let (a, b) = (window(&words[0][diagonal..]), window(&words[1][antidiagonal..]));
        Self::logic::<{ !(A | C) & 0xff }>(a, a, b)
    }
    #[inline(always)] fn order(lanes: [u8; LANES]) -> Self { Self::words(lanes.map(u32::from)) }
    #[inline(always)] fn spread(self, order: Self) -> Self { Self(avx512!(_mm512_permutexvar_epi32(order.0, self.0))) }

    #[inline(always)] fn and(self, other: Self) -> Self { Self(avx512!(_mm512_and_si512(self.0, other.0))) }
    #[inline(always)] fn or(self, other: Self) -> Self { Self(avx512!(_mm512_or_si512(self.0, other.0))) }
    #[inline(always)] fn xor(self, other: Self) -> Self { Self(avx512!(_mm512_xor_si512(self.0, other.0))) }
    #[inline(always)] fn is_zero(self) -> bool { avx512!(_mm512_test_epi32_mask(self.0, self.0)) == 0 }

    #[inline(always)]
    fn add_bits(self, a: Self, b: Self) -> [Self; 2] {
        let sum = Self::logic::<{ A ^ B ^ C }>(self, a, b);
        [sum, Self::logic::<{ A & B | (A | B) & !C }>(a, b, sum)]
    }
    /// Three instructions: a carry shows as a bit that either step has cleared.
    #[inline(always)]
    fn add_products(self, a: [Self; 2], b: [Self; 2]) -> [Self; 2] {
        let half = Self::logic::<{ A & B ^ C }>(a[0], a[1], self);
        let sum = Self::logic::<{ A & B ^ C }>(b[0], b[1], half);
        [sum, Self::logic::<{ A & !B | B & !C }>(self, half, sum)]
    }

    /// The later instructions count whole lanes.
    #[inline(always)]
    fn ones(self, weight: u8) -> Self {
        if LATER { return Self(avx512!(_mm512_mullo_epi32(_mm512_popcnt_epi32(self.0), Self::splat(weight.into()).0))) }
        let (table, nibble) = (Self::bytes(nibble_ones(weight)), Self::bytes([15; 16]));
        let high = Self(avx512!(_mm512_srli_epi16::<4>(self.0)));
        let low = Self(avx512!(_mm512_shuffle_epi8(table.0, self.and(nibble).0)));
        low.add_counts(Self(avx512!(_mm512_shuffle_epi8(table.0, high.and(nibble).0))))
    }
    /// No byte's count overflows, so words add them too.
    #[inline(always)] fn add_counts(self, other: Self) -> Self { Self(avx512!(_mm512_add_epi32(self.0, other.0))) }
    #[inline(always)]
    fn marks(lanes: [bool; LANES]) -> Self {
        if !LATER { return Self::words(lanes.map(|lane| u32::from(lane) * 0x0101_0101)) }
        // The places of a count's two low bytes, or of its highest, which is zero.
        let places: [[u8; 2]; LANES] = std::array::from_fn(|lane| if lanes[lane] { [4 * lane as u8, 4 * lane as u8 + 1] } else { [3, 3] });
        avx512!(transmute::<[[[u8; 2]; LANES]; 2], Self>([places; 2]))
    }
    #[inline(always)]
    fn lane_sums(self, marks: Self) -> [u16; LANES] {
        let sums = avx512!(if LATER {
            _mm512_castsi512_si256(_mm512_permutexvar_epi8(marks.0, self.0))
        } else {
            _mm512_cvtepi32_epi16(_mm512_madd_epi16(_mm512_maddubs_epi16(self.0, marks.0), _mm512_set1_epi16(1)))
        });
        avx512!(transmute::<__m256i, [u16; LANES]>(sums))
    }
}

#[test]
fn dense_lists_match_a_plain_count() {
    if detect_first().is_some() {
        super::dense::check_against_a_plain_count::<Lanes<false>>();
    }
    if detect_later().is_some() {
        super::dense::check_against_a_plain_count::<Lanes<true>>();
    }
}
