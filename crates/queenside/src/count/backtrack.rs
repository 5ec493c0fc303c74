//! The oracle: a row-by-row search on bitboards, with no symmetry and no look-ahead.

use super::tree::{self, Node, each_bit};
use crate::{Control, Result};

/// The free columns, and the squares of the next row that are attacked along a diagonal.
#[derive(Clone, Copy)]
pub struct Board {
    n: u32,
    torus: bool,
    free: u64,
    rightward: u64,
    leftward: u64,
}

impl Board {
    pub fn empty(n: usize, torus: bool) -> Self {
        Self { n: n as u32, torus, free: (1 << n) - 1, rightward: 0, leftward: 0 }
    }

    pub fn safe_squares(&self) -> u64 {
        self.free & !(self.rightward | self.leftward)
    }

    pub fn with(&self, queen: u64) -> Self {
        let (rightward, leftward) = (self.rightward | queen, self.leftward | queen);
        let (mut right, mut left) = (rightward << 1, leftward >> 1);
        if self.torus {
            right |= rightward >> (self.n - 1) & 1;
            left |= (leftward & 1) << (self.n - 1);
        }
        Self { free: self.free ^ queen, rightward: right, leftward: left, ..*self }
    }
}

impl Node for Board {
    fn steps_left(&self) -> u32 {
        self.free.count_ones()
    }

    fn for_each_child(&self, visit: impl FnMut(Self)) {
        each_bit(self.safe_squares()).map(|queen| self.with(queen)).for_each(visit);
    }
}

pub fn count(n: usize, torus: bool, control: &Control) -> Result<u128> {
    tree::count(vec![Board::empty(n, torus)], control)
}
