//! The conditions that an instance is made of.

use crate::board::{Naming, Square};

/// A whole diagonal, with rows and columns counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Diagonal {
    /// The squares with this row + column.
    Sum(i64),
    /// The squares with this row - column.
    Difference(i64),
}

impl Diagonal {
    /// Its squares on an n x n board, from the top.
    pub fn squares(self, n: usize) -> impl ExactSizeIterator<Item = Square> + DoubleEndedIterator {
        let n = i64::from(u32::try_from(n).unwrap_or(u32::MAX));
        // The first row that it would cross, were the board endless upwards.
        let top = match self {
            Self::Sum(sum) => sum.saturating_sub(n - 1),
            Self::Difference(difference) => difference,
        };
        let [first, end] = [top, top.saturating_add(n)].map(|row| row.clamp(0, n) as u32);
        (first..end).map(move |row| match self {
            Self::Sum(sum) => Square::at(row, (sum - i64::from(row)) as u32),
            Self::Difference(difference) => Square::at(row, (i64::from(row) - difference) as u32),
        })
    }

    pub(crate) fn through(square: Square) -> [Self; 2] {
        let (row, column) = (i64::from(square.row), i64::from(square.column));
        [Self::Sum(row + column), Self::Difference(row - column)]
    }

    /// The published numbering: 0 to 2n - 2 within each kind, then the kind.
    pub(crate) fn numbered(self, n: usize) -> [i64; 2] {
        match self {
            Self::Sum(sum) => [sum, 1],
            Self::Difference(difference) => [difference + n as i64 - 1, 0],
        }
    }

    pub(crate) fn from_numbered([number, kind]: [i64; 2], n: usize) -> Self {
        if kind == 1 { Self::Sum(number) } else { Self::Difference(number - (n as i64 - 1)) }
    }
}

/// One condition of an [`Instance`](super::Instance).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Clue {
    /// A queen stands here.
    Queen(Square),
    /// No queen stands here.
    Blocked(Square),
    /// No queen stands on this diagonal.
    Excluded(Diagonal),
}

impl Clue {
    /// Where it is, unless it is a diagonal.
    pub fn square(self) -> Option<Square> {
        match self {
            Self::Queen(square) | Self::Blocked(square) => Some(square),
            Self::Excluded(_) => None,
        }
    }

    /// Such as "the excluded diagonal c8-a6".
    pub(crate) fn words(self, naming: Naming) -> String {
        let kind = match self {
            Self::Queen(_) => "queen on",
            Self::Blocked(_) => "blocked square",
            Self::Excluded(_) => "excluded diagonal",
        };
        format!("the {kind} {}", self.name(naming))
    }

    /// Its square, or the two ends of its diagonal.
    pub(crate) fn name(self, naming: Naming) -> String {
        match self {
            Self::Queen(square) | Self::Blocked(square) => naming.of(square),
            Self::Excluded(diagonal) => {
                let ends =
                    [diagonal.squares(naming.n).next(), diagonal.squares(naming.n).next_back()];
                Vec::from_iter(ends.into_iter().flatten().map(|end| naming.of(end))).join("-")
            }
        }
    }

    /// Whether this clue alone leaves no room for a new queen on `square`.
    pub fn rules_out(self, square: Square) -> bool {
        match self {
            Self::Queen(queen) => {
                let (down, across) =
                    (queen.row.abs_diff(square.row), queen.column.abs_diff(square.column));
                down == 0 || across == 0 || down == across
            }
            Self::Blocked(blocked) => blocked == square,
            Self::Excluded(diagonal) => Diagonal::through(square).contains(&diagonal),
        }
    }
}
