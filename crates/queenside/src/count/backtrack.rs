//! The oracle: a row-by-row search on bitboards, with no symmetry and no look-ahead. It shares no
//! code with any other counter.

use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use crate::{Control, Result};

/// Threads share out the ways to fill this many rows.
const SHARED_ROWS: usize = 3;
/// A search with this few rows to go ends too soon to be worth interrupting.
const SHALLOW: u32 = 8;

/// The free columns, and the squares of the next row that are attacked along a diagonal.
#[derive(Clone, Copy)]
struct Frontier {
    free: u64,
    rightward: u64,
    leftward: u64,
}

impl Frontier {
    fn with(self, queen: u64) -> Self {
        let (rightward, leftward) = ((self.rightward | queen) << 1, (self.leftward | queen) >> 1);
        Self { free: self.free ^ queen, rightward, leftward }
    }

    fn children(self) -> impl Iterator<Item = Self> {
        let mut safe = self.free & !(self.rightward | self.leftward);
        std::iter::from_fn(move || {
            let queen = safe & safe.wrapping_neg();
            safe ^= queen;
            (queen != 0).then(|| self.with(queen))
        })
    }

    /// Too few, once `control` has stopped it.
    fn solutions(self, control: &Control) -> u128 {
        match self.free.count_ones() {
            0 => 1,
            rows if rows > SHALLOW && control.check().is_err() => 0,
            _ => self.children().map(|child| child.solutions(control)).sum(),
        }
    }
}

pub fn count(n: usize, control: &Control) -> Result<u128> {
    let empty = Frontier { free: (1 << n) - 1, rightward: 0, leftward: 0 };
    let mut starts = vec![empty];
    for _ in 0..n.min(SHARED_ROWS) {
        starts = starts.into_iter().flat_map(Frontier::children).collect();
    }
    let done = AtomicU64::new(0);
    let subtree = |start: &Frontier| {
        let solutions = start.solutions(control);
        control.check()?;
        let done = done.fetch_add(1, Ordering::Relaxed) + 1;
        control.report(done, Some(starts.len() as u64), "subtrees");
        Ok(solutions)
    };
    control.in_pool(|| starts.par_iter().with_max_len(1).map(subtree).sum())
}
