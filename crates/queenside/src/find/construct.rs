//! Boards written down by formula, with no search.

use crate::error::within_limit;
use crate::{Error, Result};

/// A solution given by a formula, so any row's column takes constant time and no memory.
///
/// Where n mod 6 is 0, 1, 4 or 5 it is two chains of knight's moves. Where n mod 6 is 2 it is
/// Beasley's construction, and where it is 3, that of n - 1 with a queen in the last corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Construction {
    n: u32,
}

impl Construction {
    /// The largest board.
    pub const MAX_N: usize = 4_000_000_000;

    /// The board of size n. For 2 and 3 it fails with [`Error::NoSolution`].
    pub fn new(n: usize) -> Result<Self> {
        within_limit("n", n, Self::MAX_N)?;
        if !super::is_solvable(n) {
            return Err(Error::NoSolution(n));
        }
        Ok(Self { n: n as u32 })
    }

    /// The number of rows.
    pub fn n(self) -> usize {
        self.n as usize
    }

    /// The column of the queen in `row`, if the board has that row.
    pub fn column(self, row: usize) -> Option<u32> {
        (row < self.n()).then(|| self.formula(row as u32))
    }

    /// The column of each row's queen, from the top.
    pub fn columns(self) -> impl ExactSizeIterator<Item = u32> + Clone {
        (0..self.n).map(move |row| self.formula(row))
    }

    fn formula(self, row: u32) -> u32 {
        let n = self.n;
        match n % 6 {
            2 => beasley(n, row),
            3 if row == n - 1 => row,
            3 => beasley(n - 1, row),
            _ => knights_chains(n, row),
        }
    }
}

fn knights_chains(n: u32, row: u32) -> u32 {
    if row < n / 2 { 2 * row + 1 } else { 2 * (row - n / 2) }
}

/// One chain with two queens exchanged fills the top half, and a half turn gives the bottom half.
fn beasley(n: u32, row: u32) -> u32 {
    let exchanged = n / 2 - 2;
    let top = |row| match row {
        0 => 2 * exchanged,
        _ if row == exchanged => 0,
        _ => 2 * row,
    };
    if row < n / 2 { top(row) } else { n - 1 - top(n - 1 - row) }
}
