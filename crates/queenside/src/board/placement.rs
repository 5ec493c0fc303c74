//! A board that has not been checked.

use std::cmp::Ordering;

use super::{Locate, Rules, Square, add_squares};
use crate::error::within_limit;
use crate::{Error, Result};

/// Any queens, and any blocked squares, on a board with some [`Rules`]. Any piece is called a queen.
///
/// It takes 4 bytes a queen if every row has exactly one and 8 otherwise, whatever n is.
///
/// ```
/// use queenside::board::{Placement, Status};
///
/// let board = Placement::new(8, [(4, 1), (3, 3)])?.with_blocked([(0, 0)])?;
/// assert_eq!(board.verify().status, Status::Incomplete);
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    rules: Rules,
    /// The column of each queen, in reading order.
    columns: Vec<u32>,
    /// The row of each queen, or `None` if every row has exactly one.
    rows: Option<Vec<u32>>,
    blocked: Vec<Square>,
}

impl Placement {
    /// The most rows that a board may have under the standard rules.
    pub const MAX_N: usize = 1_000_000_000;

    /// Queens on the given squares. A square given twice holds one queen.
    pub fn new(rules: impl Into<Rules>, queens: impl IntoIterator<Item: Locate>) -> Result<Self> {
        let rules = rules.into();
        rules.check_size(Self::MAX_N)?;
        let queens =
            queens.into_iter().map(|queen| queen.locate(rules.size())).collect::<Result<_>>()?;
        Self::from_squares(rules, queens, Vec::new()).allowed()
    }

    /// The same board, under its own rules [joined](Rules::joined) with these.
    pub fn under(self, rules: &Rules) -> Result<Self> {
        Self { rules: self.rules.joined(rules)?, ..self }.allowed()
    }

    fn allowed(self) -> Result<Self> {
        self.rules.check_pieces(self.queens()).map(|()| self)
    }

    /// One queen in each row, in the given column.
    pub fn from_columns(columns: Vec<u32>) -> Result<Self> {
        let n = columns.len();
        within_limit("n", n, Self::MAX_N)?;
        let board = Self::one_a_row(columns);
        board.queens().try_for_each(|queen| queen.locate(n).map(drop))?;
        Ok(board)
    }

    /// The same board with these squares blocked as well. None of them may hold a queen.
    pub fn with_blocked(mut self, squares: impl IntoIterator<Item: Locate>) -> Result<Self> {
        add_squares(&mut self.blocked, squares, self.rules.size())?;
        let clash = self.queens().find(|queen| self.blocked.binary_search(queen).is_ok());
        match clash.map(|square| square.name(self.n())) {
            None => Ok(self),
            Some(name) => Err(Error::Invalid(format!("{name} holds a queen and is blocked"))),
        }
    }

    pub(super) fn without_blocked(self) -> Self {
        Self { blocked: Vec::new(), ..self }
    }

    /// For columns known to be on the board.
    pub(super) fn one_a_row(columns: Vec<u32>) -> Self {
        Self { rules: columns.len().into(), columns, rows: None, blocked: Vec::new() }
    }

    /// For squares known to be on the board.
    pub(super) fn from_squares(rules: Rules, queens: Vec<Square>, blocked: Vec<Square>) -> Self {
        let queens = in_reading_order(queens);
        let rows = queens.iter().map(|queen| queen.row);
        let rows = rows.clone().ne(0..rules.size().rows as u32).then(|| rows.collect());
        let columns = queens.into_iter().map(|queen| queen.column).collect();
        Self { rules, columns, rows, blocked: in_reading_order(blocked) }
    }

    /// Its rules.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The number of rows.
    pub fn n(&self) -> usize {
        self.rules.size().rows
    }

    /// The queens, in reading order.
    pub fn queens(&self) -> impl ExactSizeIterator<Item = Square> + DoubleEndedIterator + Clone {
        (0..self.columns.len()).map(|index| self.queen(index))
    }

    /// The blocked squares, in reading order.
    pub fn blocked(&self) -> &[Square] {
        &self.blocked
    }

    /// The column of each row's queen, if every row has exactly one.
    pub fn columns(&self) -> Option<&[u32]> {
        self.rows.is_none().then_some(&self.columns)
    }

    /// The first row that holds more than one queen, which no list of columns can describe.
    pub fn crowded_row(&self) -> Option<u32> {
        self.rows.as_ref()?.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0])
    }

    pub(super) fn queen(&self, index: usize) -> Square {
        let row = self.rows.as_ref().map_or(index as u32, |rows| rows[index]);
        Square::at(row, self.columns[index])
    }

    pub(super) fn queen_columns(&self) -> &[u32] {
        &self.columns
    }

    pub(super) fn into_queen_columns(self) -> Vec<u32> {
        self.columns
    }
}

/// Boards under the same rules sort by their queens, in reading order.
impl Ord for Placement {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.rules.cmp(&other.rules))
            .then_with(|| self.queens().cmp(other.queens()))
            .then_with(|| self.blocked.cmp(&other.blocked))
    }
}

impl PartialOrd for Placement {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

fn in_reading_order(mut squares: Vec<Square>) -> Vec<Square> {
    squares.sort_unstable();
    squares.dedup();
    squares
}
