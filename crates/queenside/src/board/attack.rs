//! Which queens attack each other, in linear time.
//!
//! The four directions are taken one at a time, so that only one table is in the cache at once.

use std::collections::HashMap;

use super::{Placement, Square};
use crate::Result;
use crate::bits::Bits;

/// A direction in which a queen moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Line {
    /// Left to right.
    Row,
    /// Top to bottom.
    Column,
    /// Down and to the right: row - column is constant.
    Diagonal,
    /// Down and to the left: row + column is constant.
    AntiDiagonal,
}

crate::names::named!(Line: "line");

impl Line {
    const ALL: [Self; 4] = [Self::Row, Self::Column, Self::Diagonal, Self::AntiDiagonal];

    /// Which of the lines in this direction passes through `square`: a number below 2n.
    pub(super) fn through(self, square: Square, n: usize) -> usize {
        let (row, column) = (square.row as usize, square.column as usize);
        match self {
            Self::Row => row,
            Self::Column => column,
            Self::Diagonal => n + row - column,
            Self::AntiDiagonal => row + column,
        }
    }
}

/// Two queens on one line, whether or not a third stands between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[non_exhaustive]
pub struct Attack {
    /// The queen that comes first in reading order.
    pub first: Square,
    /// The other queen.
    pub second: Square,
    /// The line they share.
    pub line: Line,
}

impl Placement {
    /// The number of pairs of queens that share a line: k queens on one line are k(k - 1) / 2.
    pub fn attacking_pairs(&self) -> u64 {
        self.crowded_directions().map(|line| self.pairs_along(line)).sum()
    }

    /// The attacking pairs, in reading order of the first queen and then of the second.
    ///
    /// Each first queen costs a pass over the board, so `take` a few from a large one.
    ///
    /// ```
    /// let board = queenside::board::Placement::from_columns(vec![1, 3, 0, 4, 2])?;
    /// let rows: Vec<_> = board.attacks().map(|pair| (pair.first.row(), pair.second.row())).collect();
    /// assert_eq!(rows, [(0, 3), (2, 4)]);
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn attacks(&self) -> impl Iterator<Item = Attack> {
        let (n, queens) = (self.n(), self.queens().len());
        let mut attacks_later_queen = Bits::new(queens);
        for line in self.crowded_directions() {
            let mut taken = Bits::new(2 * n);
            for (index, queen) in self.queens().enumerate().rev() {
                if !taken.insert(line.through(queen, n)) {
                    attacks_later_queen.insert(index);
                }
            }
        }
        (0..queens).filter(move |&index| attacks_later_queen.get(index)).flat_map(move |index| {
            let first = self.queen(index);
            (index + 1..queens).filter_map(move |later| {
                let second = self.queen(later);
                let shared = |line: &Line| line.through(first, n) == line.through(second, n);
                Line::ALL.into_iter().find(shared).map(|line| Attack { first, second, line })
            })
        })
    }

    /// The directions in which some line holds two queens.
    fn crowded_directions(&self) -> impl Iterator<Item = Line> {
        Line::ALL.into_iter().filter(|&line| match line {
            Line::Row => self.crowded_row().is_some(),
            _ => !self.all_differ(|queen| line.through(queen, self.n())),
        })
    }

    /// Whether `key`, a number below 2n, differs for every queen.
    pub(super) fn all_differ(&self, key: impl Fn(Square) -> usize) -> bool {
        self.all_differ_while(key, || Ok(())).is_ok_and(|differ| differ)
    }

    /// The same, unless `go_on` fails. It is asked after each million queens or so.
    pub(super) fn all_differ_while(
        &self,
        key: impl Fn(Square) -> usize,
        go_on: impl Fn() -> Result<()>,
    ) -> Result<bool> {
        let mut taken = Bits::new(2 * self.n());
        for (index, queen) in self.queens().enumerate() {
            if !taken.insert(key(queen)) {
                return Ok(false);
            } else if (index + 1).is_multiple_of(1 << 20) {
                go_on()?;
            }
        }
        Ok(true)
    }

    fn pairs_along(&self, line: Line) -> u64 {
        // A byte a line keeps the table small, and few lines can outgrow theirs.
        let mut queens_on = vec![0_u8; 2 * self.n()];
        let mut overflow: HashMap<usize, u64> = HashMap::new();
        let mut pairs = 0;
        for queen in self.queens() {
            let index = line.through(queen, self.n());
            pairs += u64::from(queens_on[index]);
            if queens_on[index] < u8::MAX {
                queens_on[index] += 1;
            } else {
                let further = overflow.entry(index).or_default();
                pairs += *further;
                *further += 1;
            }
        }
        pairs
    }
}
