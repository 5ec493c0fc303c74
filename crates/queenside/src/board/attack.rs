//! Which queens attack each other.
//!
//! The standard rules take linear time, and their four directions one at a time, so that only one
//! table is in the cache at once. Under any others, every pair is put to [`Rules::attacks`].

use std::collections::HashMap;

use super::{Piece, Placement, Rules, Size, Square, Surface};
use crate::Result;
use crate::bits::Bits;
use crate::error::within_limit;
use crate::numbers::gcd;

/// A direction in which a queen moves, or another way for two pieces to clash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Line {
    /// Left to right.
    Row,
    /// Top to bottom.
    Column,
    /// Down and to the right: row - column is constant.
    Diagonal,
    /// Down and to the left: row + column is constant.
    AntiDiagonal,
    /// A knight's move, for superqueens.
    Knight,
    /// One step along a diagonal, where there are regions.
    Corner,
    /// One region.
    Region,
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
            _ => row + column,
        }
    }
}

impl Rules {
    /// How pieces on two different squares of the board attack each other, if they do. This is the
    /// definition of the rules.
    pub fn attacks(&self, a: Square, b: Square) -> Option<Line> {
        let (Size { rows, columns }, wraps) = (self.size(), self.surface() == Surface::Torus);
        if a == b || [a, b].iter().any(|at| at.row() >= rows || at.column() >= columns) {
            return None;
        }
        let [down, across] =
            [(a.row, b.row), (a.column, b.column)].map(|(a, b)| i64::from(b) - i64::from(a));
        let is_nothing = |offset: i64| {
            offset == 0 || wraps && offset % gcd(rows as u64, columns as u64) as i64 == 0
        };
        let sees = |step| {
            let sees = |a, b| self.ray(a, step).any(|square| square == b);
            self.walls().is_empty() || sees(a, b) || sees(b, a)
        };
        let diagonal = |line, slope: i64| match self.regions() {
            None => (is_nothing(down - slope * across) && sees([1, slope])).then_some(line),
            Some(_) => [[1, slope], [-1, -slope]]
                .iter()
                .any(|&step| self.moved(a, step) == Some(b))
                .then_some(Line::Corner),
        };
        let is_apart = |offset: i64, by: i64, lines: usize| {
            let is_lap = |rest: i64| rest == lines as i64 || lines < 3 && rest % lines as i64 == 0;
            offset.abs() == by || wraps && (is_lap(by + offset) || is_lap(by - offset))
        };
        let is_leap = |[first, second]: [i64; 2]| {
            is_apart(down, first, rows) && is_apart(across, second, columns)
        };
        if down == 0 && sees([0, 1]) {
            return Some(Line::Row);
        } else if across == 0 && sees([1, 0]) {
            return Some(Line::Column);
        } else if self.regions().is_some_and(|regions| regions.of(a) == regions.of(b)) {
            return Some(Line::Region);
        }
        diagonal(Line::Diagonal, 1).or_else(|| match self.piece() {
            Piece::Queen => diagonal(Line::AntiDiagonal, -1),
            Piece::Superqueen => diagonal(Line::AntiDiagonal, -1)
                .or_else(|| (is_leap([1, 2]) || is_leap([2, 1])).then_some(Line::Knight)),
            Piece::Semiqueen => None,
        })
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
        match self.rules().as_standard() {
            Some(_) => self.crowded_directions().map(|line| self.pairs_along(line)).sum(),
            None => self.attacks().count() as u64,
        }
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
        let is_standard = self.rules().as_standard().is_some();
        for line in is_standard.then(|| self.crowded_directions()).into_iter().flatten() {
            let mut taken = Bits::new(2 * n);
            for (index, queen) in self.queens().enumerate().rev() {
                if !taken.insert(line.through(queen, n)) {
                    attacks_later_queen.insert(index);
                }
            }
        }
        let firsts = (0..queens).filter(move |&at| !is_standard || attacks_later_queen.get(at));
        firsts.flat_map(move |index| {
            let first = self.queen(index);
            (index + 1..queens).filter_map(move |later| {
                let second = self.queen(later);
                self.rules().attacks(first, second).map(|line| Attack { first, second, line })
            })
        })
    }

    /// The empty squares that some queen attacks, on a board of up to 256 rows and columns.
    pub fn attacked(&self) -> Result<Vec<Square>> {
        let rules = self.rules();
        within_limit("n for the attacked squares", rules.size().longer(), Rules::MAX_MAPPED_N)?;
        let queens = Vec::from_iter(self.queens());
        let is_empty =
            |square: &Square| !rules.is_wall(*square) && queens.binary_search(square).is_err();
        let is_attacked =
            |&square: &Square| queens.iter().any(|&queen| rules.attacks(queen, square).is_some());
        Ok(rules.size().squares().filter(is_empty).filter(is_attacked).collect())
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
