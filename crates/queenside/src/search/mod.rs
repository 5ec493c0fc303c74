//! The row-by-row search: by default rows from the top, and in each row columns from the left.
//!
//! It is written once. Listing, backtracking to one board, measuring and tracing all run it.
//! [`DancingLinks`] is the textbook's alternative to it.

mod links;
mod measure;
mod rows;
mod solutions;
mod trace;
mod walk;

pub use links::DancingLinks;
pub use measure::Effort;
pub use solutions::Solutions;
pub(crate) use trace::RUNS_ON;
pub use trace::{Step, Trace};

use crate::Result;
use crate::board::Surface;
use crate::error::within_limit;

/// A board size and the techniques to search it with. Every switch is independent of the others.
///
/// ```
/// use queenside::{board::Surface, search::Search};
///
/// assert_eq!(Search::new(8).half(true).solutions()?.count(), 46);
/// assert_eq!(Search::new(7).surface(Surface::Torus).solutions()?.count(), 28);
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, derive_setters::Setters)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[must_use]
pub struct Search {
    /// The size of the board.
    #[cfg_attr(feature = "clap", arg(help_heading = None))]
    pub n: usize,
    /// Skip attacked squares. Without that, queens go anywhere and only full boards are tested.
    #[cfg_attr(feature = "clap", arg(long = "no-pruning", action = clap::ArgAction::SetFalse, help = NO_PRUNING))]
    pub pruning: bool,
    /// Keep the first queen in the left half of its row; the other boards are mirror images.
    #[cfg_attr(feature = "clap", arg(long))]
    pub half: bool,
    /// Do not enter a board that leaves an empty row no square.
    #[cfg_attr(feature = "clap", arg(long))]
    pub forward_check: bool,
    /// The parity rule: the top half of the rows take every second column, and the rest the others.
    ///
    /// It discards most solutions, and for some n all of them.
    #[cfg_attr(feature = "clap", arg(long))]
    pub parity: bool,
    /// Stop at the first solution.
    #[cfg_attr(feature = "clap", arg(long))]
    pub first: bool,
    /// Let diagonals wrap round the edges.
    #[cfg_attr(feature = "clap", arg(id = "torus", long, action = clap::ArgAction::SetTrue))]
    #[serde(rename = "torus")]
    pub surface: Surface,
    /// Which row to fill next.
    #[cfg_attr(feature = "clap", arg(long, default_value_t))]
    pub order: Order,
    /// Try a row's columns from the middle outwards, the left one of each pair first.
    #[cfg_attr(feature = "clap", arg(long))]
    pub middle_out: bool,
}

#[cfg(feature = "clap")]
const NO_PRUNING: &str = "Place queens on attacked squares too, and test only full boards";

impl Default for Search {
    fn default() -> Self {
        let (n, half, forward_check, parity, first, surface, order, middle_out) =
            Default::default();
        Self { n, pruning: true, half, forward_check, parity, first, surface, order, middle_out }
    }
}

/// Which row the search fills next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Order {
    /// The topmost empty row.
    #[default]
    Rows,
    /// The row with the fewest squares that are safe and allowed, and the topmost of equals.
    ///
    /// Textbooks call this the most constrained variable, or minimum remaining values.
    Fewest,
}

crate::names::named!(Order: "order");

/// Why the search passed over a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cut {
    /// A queen attacks it.
    Attacked,
    /// It is in the right half of the first row, whose boards mirror those of the left half.
    Mirrored,
    /// The parity rule keeps this row out of this column.
    Parity,
    /// A queen there would leave an empty row with no square.
    Starves {
        /// The first such row.
        row: usize,
    },
}

impl Search {
    /// The largest board the search takes.
    pub const MAX_N: usize = 1024;

    /// Plain backtracking through all of an n x n board: pruning on, every other switch off.
    pub fn new(n: usize) -> Self {
        Self { n, ..Self::default() }
    }

    /// The solutions that this search reaches, lazily. Their order is lexicographic, unless that of
    /// the rows or the columns has been changed.
    pub fn solutions(self) -> Result<Solutions> {
        self.check_size()?;
        Ok(Solutions::new(self))
    }

    fn wraps(&self) -> bool {
        self.surface == Surface::Torus
    }

    fn check_size(&self) -> Result<()> {
        within_limit("n for the row-by-row search", self.n, Self::MAX_N)
    }

    /// Nodes between looks at the [`Control`](crate::Control). One may cost a pass over the board.
    fn batch(&self) -> u64 {
        (1 << 16) / (self.n as u64 / 16 + 1)
    }

    /// The column that a row tries at this turn, from 0.
    fn column_at(&self, turn: usize) -> usize {
        if self.middle_out { from_middle(self.n, turn) } else { turn }
    }

    fn turn_of(&self, column: usize) -> usize {
        let (doubled, middle) = (2 * column, self.n - 1);
        match self.middle_out {
            true => doubled.abs_diff(middle) - usize::from(doubled < middle),
            false => column,
        }
    }

    /// The rule, if any, that forbids a square whatever else is on the board.
    fn bars(&self, row: usize, column: usize) -> Option<Cut> {
        if self.half && row == 0 && column >= self.n.div_ceil(2) {
            Some(Cut::Mirrored)
        } else if self.parity && (row < self.n / 2) != (column % 2 == 1) {
            Some(Cut::Parity)
        } else {
            None
        }
    }
}

/// Each of `0..n` in turn, from the middle outwards and the lower of each pair first.
fn from_middle(n: usize, turn: usize) -> usize {
    if (n + turn) % 2 == 1 { (n - 1 + turn) / 2 } else { (n - 2 - turn) / 2 }
}
