//! The two counting kernels for processors. Each is written once, over a vector trait of its own.
//!
//! [`halves`] visits every half-solution, and [`pairs`] counts their last two queens in bulk. Each
//! is the other's check, so they share no search or table: only the numbering of diagonals, and
//! the permutations that pack a vector.

pub mod halves;
mod packing;
pub mod pairs;

use std::iter::Sum;
use std::ops::AddAssign;

/// What some units hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub solutions: u128,
    /// How many were counted: a measure of the work done.
    pub half_solutions: u64,
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        let mut sum = Self::default();
        tallies.for_each(|tally| sum += tally);
        sum
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.solutions += other.solutions;
        self.half_solutions += other.half_solutions;
    }
}
