//! A square, and its names.

use std::fmt;
use std::str::FromStr;

use super::Size;
use crate::{Error, Result};

/// A square, counted from 0 at the top left corner. Squares sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(into = "(usize, usize)")]
pub struct Square {
    // Narrow, since an instance may have 10^8 of them.
    pub(crate) row: u32,
    pub(crate) column: u32,
}

impl Square {
    /// The square at `row` and `column`.
    pub fn new(row: usize, column: usize) -> Self {
        let [row, column] = [row, column].map(|line| u32::try_from(line).unwrap_or(u32::MAX));
        Self { row, column }
    }

    pub(crate) const fn at(row: u32, column: u32) -> Self {
        Self { row, column }
    }

    /// The row, from the top.
    pub fn row(self) -> usize {
        self.row as usize
    }

    /// The column, from the left.
    pub fn column(self) -> usize {
        self.column as usize
    }

    /// Its chess name on a board of `n` rows. Past `z`, files go on `aa`, `ab` and so on.
    ///
    /// ```
    /// use queenside::board::{Locate, Square};
    ///
    /// assert_eq!(Square::new(29, 27).name(30), "ab1");
    /// assert_eq!("a8".locate(8)?, Square::new(0, 0));
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn name(self, n: usize) -> String {
        self.file() + itoa::Buffer::new().format(n.saturating_sub(self.row()))
    }

    /// The letters of its name.
    pub fn file(self) -> String {
        let mut letters = String::with_capacity(16);
        let mut rest = Some(self.column);
        while let Some(column) = rest {
            letters.insert(0, char::from(b'a' + (column % 26) as u8));
            rest = (column / 26).checked_sub(1);
        }
        letters
    }
}

impl Size {
    /// Every square, in reading order.
    pub fn squares(self) -> impl Iterator<Item = Square> + Clone {
        let row = move |row| (0..self.columns).map(move |column| Square::new(row, column));
        (0..self.rows).flat_map(row)
    }

    /// The place of a square in that order.
    pub fn index(self, square: Square) -> usize {
        square.row() * self.columns + square.column()
    }
}

impl From<Square> for (usize, usize) {
    fn from(square: Square) -> Self {
        (square.row(), square.column())
    }
}

/// A way to give a square: a [`Square`], a row and a column of any integer types, or a chess name.
pub trait Locate {
    /// The square on a board of this size. It is an error if it is off that board.
    fn locate(self, size: impl Into<Size>) -> Result<Square>;
}

impl Locate for Square {
    fn locate(self, size: impl Into<Size>) -> Result<Square> {
        (self.row, self.column).locate(size)
    }
}

impl<R, C> Locate for (R, C)
where
    R: TryInto<usize> + Copy + fmt::Display,
    C: TryInto<usize> + Copy + fmt::Display,
{
    #[inline]
    fn locate(self, size: impl Into<Size>) -> Result<Square> {
        let size = size.into();
        match (self.0.try_into(), self.1.try_into(), self) {
            (Ok(row), Ok(column), _) if row < size.rows && column < size.columns => {
                Ok(Square::new(row, column))
            }
            (.., (row, column)) => Err(Error::Invalid(format!(
                "row {row}, column {column} (counted from 0) is off the {size} board"
            ))),
        }
    }
}

impl Locate for &str {
    fn locate(self, size: impl Into<Size>) -> Result<Square> {
        let size @ Size { rows, columns } = size.into();
        match rank_and_file(self) {
            Some(([rank, file], ""))
                if (1..=rows).contains(&(rank as usize)) && file as usize <= columns =>
            {
                Ok(Square::new(rows - rank as usize, file as usize - 1))
            }
            _ => Err(Error::Invalid(format!("`{self}` is no square of the {size} board"))),
        }
    }
}

/// Adds to some squares of a board, which stay in reading order and have no repeats.
pub(crate) fn add_squares(
    list: &mut Vec<Square>,
    squares: impl IntoIterator<Item: Locate>,
    size: Size,
) -> Result<()> {
    for square in squares {
        list.push(square.locate(size)?);
    }
    list.sort_unstable();
    list.dedup();
    Ok(())
}

/// Those of the square that a word starts with, both from 1, and the rest of the word.
pub(crate) fn rank_and_file(word: &str) -> Option<([u32; 2], &str)> {
    let moved =
        word.strip_prefix(['Q', '♛', '♕']).filter(|rest| rest.starts_with(char::is_lowercase));
    let word = moved.unwrap_or(word);
    let (file, rest) = word.split_at(word.find(|c: char| !c.is_ascii_alphabetic())?);
    let (rank, rest) =
        rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
    let value = |digits: &str, radix: u32, mask: u8| {
        let add =
            |sum: u32, digit| sum.saturating_mul(radix).saturating_add(u32::from(digit & mask));
        (!digits.is_empty()).then(|| digits.bytes().fold(0, add).min(u32::MAX - 1))
    };
    Some(([value(rank, 10, 15)?, value(file, 26, 31)?], rest))
}

/// The number of the top row and of the left column. It is written `0` or `1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Base {
    /// As programs count.
    Zero = 0,
    /// As textbooks count.
    #[default]
    One = 1,
}

crate::names::spelt!(Base: u8);

impl fmt::Display for Base {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (*self as u8).fmt(f)
    }
}

impl FromStr for Base {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found = [Self::Zero, Self::One].into_iter().find(|base| base.to_string() == text);
        found.ok_or_else(|| Error::Invalid("expected 0 or 1".into()))
    }
}

/// How words name squares: as chess does or, given a base, as `(row,column)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Naming {
    pub n: usize,
    pub base: Option<Base>,
}

impl Naming {
    pub fn chess(n: usize) -> Self {
        Self { n, base: None }
    }

    pub fn of(self, square: Square) -> String {
        match self.base.map(|base| base as usize) {
            Some(base) => format!("({},{})", square.row() + base, square.column() + base),
            None => square.name(self.n),
        }
    }
}
