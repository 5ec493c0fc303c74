//! A board that has been checked.

use super::{Line, Placement, Square, Symmetry};
use crate::{Control, Error, Result};

/// n queens on an n x n board, no two of them on one line.
///
/// Solutions of one size sort in lexicographic order of their columns.
///
/// ```
/// use queenside::board::Solution;
///
/// let solution = Solution::new(vec![1, 3, 0, 2])?;
/// assert_eq!((solution.class_size(), solution.is_toroidal()), (2, false));
/// assert!(Solution::new(vec![1, 3, 0, 4, 2]).is_err());
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution(Placement);

impl Solution {
    /// Checks the column of each row's queen, in linear time and a few bits a queen.
    pub fn new(columns: Vec<u32>) -> Result<Self> {
        Self::new_while(columns, || Ok(()))
    }

    fn new_while(columns: Vec<u32>, go_on: impl Fn() -> Result<()>) -> Result<Self> {
        let board = Placement::from_columns(columns)?;
        let safe_along =
            |line: Line| board.all_differ_while(|queen| line.through(queen, board.n()), &go_on);
        if safe_along(Line::Column)?
            && safe_along(Line::Diagonal)?
            && safe_along(Line::AntiDiagonal)?
        {
            return Ok(Self(board));
        }
        let named = board.attacks().take(1).map(|attack| {
            let (first, second, line) = (attack.first.row, attack.second.row, attack.line);
            format!("the queens in rows {first} and {second} (counted from 0) are on one {line}")
        });
        Err(Error::Invalid(named.collect()))
    }

    /// Checks a board that a solver believes in, where a clash is this library's own fault.
    pub(crate) fn checked(columns: Vec<u32>, control: &Control) -> Result<Self> {
        Self::new_while(columns, || control.check()).map_err(|error| match error {
            Error::Invalid(clash) => Error::SelfCheck(clash),
            stopped => stopped,
        })
    }

    /// The number of rows.
    pub fn n(&self) -> usize {
        self.0.n()
    }

    /// The column of each row's queen.
    pub fn columns(&self) -> &[u32] {
        self.0.queen_columns()
    }

    /// The column of each row's queen, without a copy.
    pub fn into_columns(self) -> Vec<u32> {
        self.0.into_queen_columns()
    }

    /// The same board as a placement, which is what writers and pictures take.
    pub fn placement(&self) -> &Placement {
        &self.0
    }

    /// Whether it stays a solution when the diagonals wrap round the edges.
    pub fn is_toroidal(&self) -> bool {
        is_toroidal(&self.0)
    }

    /// The board turned or mirrored.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let mut columns = vec![0; self.n()];
        for queen in self.0.queens() {
            let image = symmetry.apply(queen, self.n());
            columns[image.row as usize] = image.column;
        }
        Self(Placement::one_a_row(columns))
    }

    /// The number of boards in its [orbit](Self::orbit): 2, 4 or 8, or 1 for n below 2.
    pub fn class_size(&self) -> usize {
        class_size(self.columns())
    }

    /// Its different turns and mirror images, itself included, in lexicographic order.
    pub fn orbit(&self) -> Vec<Self> {
        let mut orbit = Vec::from(Symmetry::ALL.map(|symmetry| self.transformed(symmetry)));
        orbit.sort_unstable();
        orbit.dedup();
        orbit
    }

    /// The first board of its [orbit](Self::orbit), which stands for the whole class.
    #[must_use]
    pub fn canonical(&self) -> Self {
        let images = Symmetry::ALL.into_iter().skip(1).map(|symmetry| self.transformed(symmetry));
        images.fold(self.clone(), Self::min)
    }

    /// Whether it is its own [canonical](Self::canonical) form. This lists one board of each class:
    ///
    /// ```
    /// use queenside::{board::Solution, search::Search};
    ///
    /// // The first queen of a canonical board is in the left half.
    /// let classes = Search::new(8).half(true).solutions()?.filter(Solution::is_canonical);
    /// assert_eq!(classes.count(), 12);
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn is_canonical(&self) -> bool {
        // Each image starts with the distance from a corner to a queen on an edge. That settles
        // most boards without building one.
        let columns = self.columns();
        let [first, .., last] = *columns else { return true };
        let edge = self.n() as u32 - 1;
        let side_rows = self.0.queens().filter(|queen| queen.column == 0 || queen.column == edge);
        let mut edge_queens = side_rows.map(|queen| queen.row).chain([first, last]);
        edge_queens.all(|place| place.min(edge - place) >= first) && *self == self.canonical()
    }
}

/// A solution is the slice of its columns, to index and to iterate.
impl std::ops::Deref for Solution {
    type Target = [u32];

    fn deref(&self) -> &[u32] {
        self.columns()
    }
}

impl<'a> IntoIterator for &'a Solution {
    type Item = &'a u32;
    type IntoIter = std::slice::Iter<'a, u32>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl IntoIterator for Solution {
    type Item = u32;
    type IntoIter = std::vec::IntoIter<u32>;

    fn into_iter(self) -> Self::IntoIter {
        self.into_columns().into_iter()
    }
}

impl serde::Serialize for Solution {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.columns().serialize(to)
    }
}

impl From<Solution> for Placement {
    fn from(solution: Solution) -> Self {
        solution.0
    }
}

/// Checks the queens, and forgets any blocked squares.
impl TryFrom<Placement> for Solution {
    type Error = Error;

    fn try_from(board: Placement) -> Result<Self> {
        if board.columns().is_none() {
            return Err(Error::Invalid("a solution has exactly one queen in each row".into()));
        }
        Self::new(board.into_queen_columns())
    }
}

/// Two queens that mirror each other share a line, so only a turn can fix a solution.
pub(super) fn class_size(columns: &[u32]) -> usize {
    let n = columns.len();
    let fixed_by = |turn: Symmetry| {
        let mut images =
            (0..).zip(columns).map(|(row, &column)| turn.apply(Square::at(row, column), n));
        images.all(|image| columns[image.row as usize] == image.column)
    };
    match n {
        0 | 1 => 1,
        _ if fixed_by(Symmetry::QuarterTurn) => 2,
        _ if fixed_by(Symmetry::HalfTurn) => 4,
        _ => 8,
    }
}

pub(super) fn is_toroidal(solution: &Placement) -> bool {
    let n = solution.n();
    let wrapped = |index: usize| index.checked_sub(n).unwrap_or(index);
    [Line::Diagonal, Line::AntiDiagonal]
        .into_iter()
        .all(|line| solution.all_differ(|queen| wrapped(line.through(queen, n))))
}
