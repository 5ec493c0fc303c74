//! A board that has been checked.

use super::{Line, Placement, Rules, Square, Surface, Symmetry};
use crate::{Control, Error, Result};

/// As many queens as its [`Rules`] ask for, of which no two attack each other.
///
/// Solutions of one size sort in lexicographic order of their columns.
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

    /// Its rules.
    pub fn rules(&self) -> &Rules {
        self.0.rules()
    }

    /// The column of each queen, in reading order. Under the standard rules, that is each row's.
    pub fn columns(&self) -> &[u32] {
        self.0.queen_columns()
    }

    /// The same, without a copy.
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

    /// The board turned or mirrored, as a [`Placement`] is.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        if self.rules().as_standard().is_none() {
            return Self(self.0.transformed(symmetry));
        }
        let mut columns = vec![0; self.n()];
        for queen in self.0.queens() {
            let image = symmetry.apply(queen, self.rules().size());
            columns[image.row as usize] = image.column;
        }
        Self(Placement::one_a_row(columns))
    }

    /// The number of boards in its [orbit](Self::orbit): 1, 2, 4 or 8.
    pub fn class_size(&self) -> usize {
        class_size(&self.0)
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
        let (&[first, .., last], Some(_)) = (columns, self.rules().as_standard()) else {
            return *self == self.canonical();
        };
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

/// Its field of a JSON object: `columns`, or `queens` unless each row has one.
impl serde::Serialize for Solution {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.0.columns() {
            Some(columns) => to.collect_map([("columns", columns)]),
            None => to.collect_map([("queens", Vec::from_iter(self.0.queens()))]),
        }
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
        if board.rules().as_standard().is_none() {
            let (found, wanted) = (board.queens().len(), board.rules().pieces());
            let attack = board.attacks().next();
            return match attack {
                Some(pair) => {
                    let [first, second] = [pair.first, pair.second].map(|at| at.name(board.n()));
                    Err(Error::Invalid(format!("{first} and {second} attack each other")))
                }
                None if found == wanted => Ok(Self(board.without_blocked())),
                None => {
                    Err(Error::Invalid(format!("a solution has {wanted} pieces, and not {found}")))
                }
            };
        } else if board.columns().is_none() {
            return Err(Error::Invalid("a solution has exactly one queen in each row".into()));
        }
        Self::new(board.into_queen_columns())
    }
}

pub(super) fn class_size(solution: &Placement) -> usize {
    let Some(n) = solution.rules().as_standard() else {
        return solution.clone().without_blocked().orbit().len();
    };
    // Two queens that mirror each other share a line, so only a turn can fix a solution.
    let columns = solution.queen_columns();
    let fixed_by = |turn: Symmetry| {
        let mut images =
            (0..).zip(columns).map(|(row, &column)| turn.apply(Square::at(row, column), n.into()));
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
    let Some(n) = solution.rules().as_standard() else {
        let torus = Rules::new(solution.rules().size()).with_surface(Surface::Torus);
        return solution.clone().under(&torus).is_ok_and(|board| board.attacks().next().is_none());
    };
    let wrapped = |index: usize| index.checked_sub(n).unwrap_or(index);
    [Line::Diagonal, Line::AntiDiagonal]
        .into_iter()
        .all(|line| solution.all_differ(|queen| wrapped(line.through(queen, n))))
}
