//! Reading and writing boards as text.
//!
//! A [`Reader`] gives an item for each answer in a text, and refuses what has two meanings.
//! A [`Writer`] writes one [`Format`]. An instance is written in a [`Language`], or as an [`Export`].
//!
//! ```
//! use queenside::notation::{Format, Reader, Writer};
//!
//! let board = Reader::new().read("[1, 3, 0, 2]")?;
//! assert_eq!(Writer::new(Format::Squares).to_text(&board)?, "b4 d3 a2 c1\n");
//! assert_eq!(board, "1Q2/3Q/Q3/2Q1".parse()?);
//! # Ok::<(), queenside::Error>(())
//! ```

mod export;
mod published;
mod read;
mod write;

pub use export::{Export, Target};
pub use published::Language;
pub use read::{Boards, Extract, Item, Reader, Skipped, decode};
pub use write::Writer;

use crate::board::Base;

/// A way to write a board as text. The examples all show one board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Format {
    /// `2 4 1 3`: the column of each row's queen, or `.` for an empty row.
    Columns,
    /// `. Q . .` and three more lines, with `!` for a blocked square and `#` for a wall.
    Grid,
    /// `b4 d3 a2 c1`: the queens' squares as chess names them.
    Squares,
    /// `(1,2) (2,4) (3,1) (4,3)`: the row and column of each queen.
    Pairs,
    /// `1Q2/3Q/Q3/2Q1`, with `!` for a blocked square.
    Fen,
    /// `{"n":4,"columns":[1,3,0,2]}`, always 0-based.
    Json,
    /// `2,4,1,3`. To a reader it says that the text is a table, even if it has no header.
    Csv,
    /// `AABB` and three more lines: the region of each square, and no queens.
    Regions,
}

crate::names::named!(Format: "format");
