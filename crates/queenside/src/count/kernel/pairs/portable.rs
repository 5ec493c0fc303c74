//! The back end for any processor. A lane is a byte of eight nodes, in four plain words.

use std::array::from_fn;

use super::fan::LANES;
use super::vector::{Nodes, Vector};
use crate::count::kernel::packing::lanes_of_masks;

#[derive(Clone, Copy)]
pub struct Lanes([u32; 4]);

static ORDERS: [[u32; 4]; 16] = lanes_of_masks();

/// A word with this value in every byte.
const fn each(byte: u8) -> u32 {
    u32::from_le_bytes([byte; 4])
}

impl Lanes {
    #[inline(always)]
    fn from_bytes(bytes: [u8; 16]) -> Self {
        Self(from_fn(|word| u32::from_le_bytes(bytes.as_chunks().0[word])))
    }

    #[inline(always)]
    fn bytes(self) -> [u8; 16] {
        let words = self.0.map(u32::to_le_bytes);
        from_fn(|byte| words.as_flattened()[byte])
    }

    #[inline(always)]
    fn zip(self, other: Self, join: impl Fn(u32, u32) -> u32) -> Self {
        Self(from_fn(|word| join(self.0[word], other.0[word])))
    }
}

#[rustfmt::skip]
impl Vector for Lanes {
    const IS_FALLBACK: bool = true;
    type Slices = [[u8; 16]; 3];

    #[inline(never)]
    fn compiled<R>(pass: impl FnOnce() -> R) -> R { pass() }

    #[inline(always)] fn splat(word: u32) -> Self { Self([word; 4]) }
    #[inline(always)]
    fn keep(nodes: Nodes<Self>, queen: Nodes<Self>) -> (Nodes<Self>, usize) {
        let attacks = nodes[0].and(queen[0]).or(nodes[1].and(queen[1]));
        let safe: usize = (0..4).map(|word| usize::from(attacks.0[word] == 0) << word).sum();
        let pack = |list: usize| Self(ORDERS[safe].map(|word| nodes[list].0[word as usize % 4])).or(queen[list]);
        ([pack(0), pack(1)], safe.count_ones() as usize)
    }

    #[inline(always)]
    fn exchange<const SHIFT: i32>(self, other: Self, mask: u8) -> [Self; 2] {
        let differ = self.zip(other, |a, b| (a >> SHIFT ^ b) & each(mask));
        [self.zip(differ, |a, differ| a ^ differ << SHIFT), other.xor(differ)]
    }
    #[inline(always)] fn interleave(self, other: Self) -> [Self; 2] { [0, 2].map(|at| Self([self.0[at], other.0[at], self.0[at + 1], other.0[at + 1]])) }
    #[inline(always)] fn slices(vectors: [Self; 2]) -> Self::Slices { [vectors[0], vectors[1], vectors[0]].map(Self::bytes) }

    #[inline(always)]
    fn safe(slices: &[Self::Slices; 2], diagonal: usize, antidiagonal: usize) -> Self {
        let window = |list: usize, start: usize| Self::from_bytes(*slices[list].as_flattened()[start..].first_chunk().expect("it starts below 32"));
        window(0, diagonal).zip(window(1, antidiagonal), |a, b| !(a | b))
    }
    #[inline(always)] fn order(lanes: [u8; LANES]) -> Self { Self::from_bytes(lanes) }
    #[inline(always)]
    fn spread(self, order: Self) -> Self {
        let (lanes, order) = (self.bytes(), order.bytes());
        Self::from_bytes(from_fn(|lane| lanes[usize::from(order[lane]) % LANES]))
    }

    #[inline(always)] fn and(self, other: Self) -> Self { self.zip(other, |a, b| a & b) }
    #[inline(always)] fn or(self, other: Self) -> Self { self.zip(other, |a, b| a | b) }
    #[inline(always)] fn xor(self, other: Self) -> Self { self.zip(other, |a, b| a ^ b) }
    #[inline(always)] fn is_zero(self) -> bool { self.0 == [0; 4] }

    #[inline(always)]
    fn ones(self, weight: u8) -> Self {
        self.zip(self, |word, _| {
            let twos = word - (word >> 1 & each(0x55));
            let fours = (twos & each(0x33)) + (twos >> 2 & each(0x33));
            ((fours + (fours >> 4)) & each(0x0f)) * u32::from(weight)
        })
    }
    #[inline(always)] fn add_counts(self, other: Self) -> Self { self.zip(other, |a, b| a + b) }
    #[inline(always)] fn marks(lanes: [bool; LANES]) -> Self { Self::from_bytes(lanes.map(|lane| u8::from(lane) * 0xff)) }
    #[inline(always)] fn lane_sums(self, marks: Self) -> [u16; LANES] { self.and(marks).bytes().map(u16::from) }
}

#[test]
fn dense_lists_match_a_plain_count() {
    super::dense::check_against_a_plain_count::<Lanes>();
}
