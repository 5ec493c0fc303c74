//! Reading and writing boards as text.
//!
//! A [`Reader`] gives an item for each answer in a text, and refuses what has two meanings.
//! A [`Writer`] writes one [`Format`].
//!
//! ```
//! use queenside::notation::{Format, Reader, Writer};
//!
//! let board = Reader::new().read("[1, 3, 0, 2]")?;
//! assert_eq!(Writer::new(Format::Squares).to_text(&board)?, "b4 d3 a2 c1\n");
//! assert_eq!(board, "1Q2/3Q/Q3/2Q1".parse()?);
//! # Ok::<(), queenside::Error>(())
//! ```

pub(crate) mod export;
pub(crate) mod instance;
pub(crate) mod opb;
mod read;
mod write;

use std::fmt;
use std::str::FromStr;

pub use read::{Boards, Extract, Item, Reader, Skipped, decode};
pub use write::Writer;

use crate::Error;

/// A way to write a board as text. The examples all show one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `2 4 1 3`: the column of each row's queen, or `.` for an empty row.
    Columns,
    /// `. Q . .` and three more lines, with `!` for a blocked square.
    Grid,
    /// `b4 d3 a2 c1`: the queens' squares as chess names them.
    Squares,
    /// `(1,2) (2,4) (3,1) (4,3)`: the row and column of each queen.
    Pairs,
    /// `1Q2/3Q/Q3/2Q1`, with `!` for a blocked square.
    Fen,
    /// `{"n":4,"columns":[1,3,0,2]}`, always 0-based.
    Json,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] =
        &[Self::Columns, Self::Grid, Self::Squares, Self::Pairs, Self::Fen, Self::Json];

    /// Its name in lower case, which `parse` reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::Columns => "columns",
            Self::Grid => "grid",
            Self::Squares => "squares",
            Self::Pairs => "pairs",
            Self::Fen => "fen",
            Self::Json => "json",
        }
    }

    /// Whether it shows blocked squares. The other formats leave them out.
    pub fn shows_blocked(self) -> bool {
        matches!(self, Self::Grid | Self::Fen | Self::Json)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let formats = Vec::from_iter(Self::ALL.iter().map(|&format| (format.name(), format)));
        crate::error::choose("format", &name.to_ascii_lowercase(), &formats)
    }
}

/// The number of the top row and of the left column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Base {
    /// As programs count.
    Zero = 0,
    /// As textbooks count.
    #[default]
    One = 1,
}
