//! A board that has been checked.

use crate::{Error, Result};

/// n queens on an n x n board, no two of them on one line.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution {
    columns: Vec<u32>,
}

impl Solution {
    /// Checks the column of each row's queen.
    pub fn new(columns: Vec<u32>) -> Result<Self> {
        let n = columns.len();
        let mut taken = vec![false; 5 * n];
        for (row, &column) in columns.iter().enumerate() {
            let column = column as usize;
            let mut take = |line: usize| !std::mem::replace(&mut taken[line], true);
            if !(column < n && take(column) && take(n + row + column) && take(4 * n + row - column))
            {
                return Err(Error::Invalid(format!("the queen in row {row} is not safe")));
            }
        }
        Ok(Self { columns })
    }

    /// The number of rows.
    pub fn n(&self) -> usize {
        self.columns.len()
    }

    /// The column of each row's queen.
    pub fn columns(&self) -> &[u32] {
        &self.columns
    }
}
