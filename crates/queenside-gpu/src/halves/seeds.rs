//! Lists the placements of first quarters, on the host.
//!
//! Each serves every set of second rows in the work, so this is a small share of the search.

use std::ops::Range;

use crate::{Check, Result, Row};

/// A placement of a first quarter: its diagonals, its antidiagonals and its `c`.
pub type Seed = [u32; 3];

/// Seeds that share their rows and columns.
pub struct List {
    pub first: usize,
    pub columns: usize,
    pub seeds: Range<usize>,
}

/// What goes to the device in one upload. A list may go on in the next batch.
#[derive(Default)]
pub struct Batch {
    pub seeds: Vec<Seed>,
    pub lists: Vec<List>,
}

impl Batch {
    pub fn push(&mut self, first: usize, columns: usize, diagonals: u32, antidiagonals: u32) {
        let at = self.seeds.len();
        self.seeds.push([diagonals, antidiagonals, columns as u32]);
        match self.lists.last_mut() {
            Some(list) if (list.first, list.columns) == (first, columns) => list.seeds.end += 1,
            _ => self.lists.push(List { first, columns, seeds: at..at + 1 }),
        }
    }

    pub fn clear(&mut self) {
        self.seeds.clear();
        self.lists.clear();
    }
}

/// A search of fewer rows ends within a millisecond.
const ROWS_BETWEEN_CHECKS: usize = 8;

/// Visits the diagonals and antidiagonals of each way to fill `rows` from the `free` columns.
pub fn place(
    rows: &[Row],
    [free, diagonals, antidiagonals]: [u32; 3],
    check: Check,
    visit: &mut impl FnMut(u32, u32) -> Result<()>,
) -> Result<()> {
    let Some((row, later)) = rows.split_first() else { return visit(diagonals, antidiagonals) };
    if rows.len() == ROWS_BETWEEN_CHECKS {
        check()?;
    }
    let attacked = diagonals >> row.diagonal | antidiagonals >> row.antidiagonal;
    let mut safe = row.open & free & !attacked;
    while safe != 0 {
        let queen = safe & safe.wrapping_neg();
        safe ^= queen;
        let child = [
            free ^ queen,
            diagonals | queen << row.diagonal,
            antidiagonals | queen << row.antidiagonal,
        ];
        place(later, child, check, visit)?;
    }
    Ok(())
}
