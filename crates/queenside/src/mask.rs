//! A set of columns, or of squares, one bit each.

use std::array;
use std::ops::{BitAnd, BitOr, Not};

/// Up to `64 * W` columns. With one word, every operation compiles to an instruction or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mask<const W: usize>([u64; W]);

impl<const W: usize> Mask<W> {
    pub const EMPTY: Self = Self([0; W]);

    pub fn of(columns: impl Iterator<Item = usize>) -> Self {
        let mut mask = Self::EMPTY;
        columns.for_each(|column| mask.insert(column));
        mask
    }

    pub fn only(column: usize) -> Self {
        Self(array::from_fn(|word| u64::from(word == column / 64) << (column % 64)))
    }

    pub fn insert(&mut self, column: usize) {
        self.0[column / 64] |= 1 << (column % 64);
    }

    /// Its members, lowest first.
    pub fn places(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || Some(self.pop_lowest()?.0))
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn contains(self, column: usize) -> bool {
        self.0[column / 64] >> (column % 64) & 1 == 1
    }

    /// Removes the lowest column, and returns it as a number and as a set.
    #[inline(always)]
    pub fn pop_lowest(&mut self) -> Option<(usize, Self)> {
        let index = self.0.iter().position(|&word| word != 0)?;
        let word = self.0[index];
        let mut lowest = Self::EMPTY;
        lowest.0[index] = word & word.wrapping_neg();
        self.0[index] = word & (word - 1);
        Some((64 * index + word.trailing_zeros() as usize, lowest))
    }

    /// Removes the first of `columns` that it holds, and returns the same.
    pub fn pop_first(&mut self, mut columns: impl Iterator<Item = usize>) -> Option<(usize, Self)> {
        if self.is_empty() {
            return None;
        }
        let column = columns.find(|&column| self.contains(column))?;
        *self = *self & !Self::only(column);
        Some((column, Self::only(column)))
    }

    /// Every column plus one.
    pub fn shifted_right(self) -> Self {
        let carry = |word: usize| if word > 0 { self.0[word - 1] >> 63 } else { 0 };
        Self(array::from_fn(|word| self.0[word] << 1 | carry(word)))
    }

    /// Every column minus one.
    pub fn shifted_left(self) -> Self {
        let carry = |word: usize| if word + 1 < W { self.0[word + 1] << 63 } else { 0 };
        Self(array::from_fn(|word| self.0[word] >> 1 | carry(word)))
    }
}

impl<const W: usize> BitOr for Mask<W> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const W: usize> BitAnd for Mask<W> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const W: usize> Not for Mask<W> {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}
