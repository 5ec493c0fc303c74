//! The solutions in lexicographic order: any stretch of them, and the position of any one.
//!
//! ```
//! use queenside::{Control, list::Listing};
//!
//! let control = Control::new();
//! let mut boards = Listing::new(15).skip(2_000_000).boards(&control)?;
//! assert_eq!(boards.try_next(&control)?.unwrap().columns()[0], 12);
//! # Ok::<(), queenside::Error>(())
//! ```

mod index;

pub use index::Index;

use crate::error::within_limit;
use crate::search::turning::{Symmetric, Turning};
use crate::search::{Search, Solutions};
use crate::{Control, Error, Result, Solution};

/// About this many boards can be passed over one by one in the time of a few counts.
fn most_passed_over(n: usize) -> u128 {
    20_000 << (2 * (n.clamp(16, Index::MAX_N) - 16))
}

/// A turn of the board that may leave a solution unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
pub enum Turn {
    /// 180 degrees.
    Half,
    /// 90 degrees.
    Quarter,
}

crate::names::named!(Turn: "turn");

/// Which solutions to list.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, derive_setters::Setters,
)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[setters(strip_option)]
#[must_use]
pub struct Listing {
    /// The size of the board.
    pub n: usize,
    /// Only the first board of each class under the eight turns and reflections.
    #[cfg_attr(feature = "clap", arg(long))]
    pub fundamental: bool,
    /// Let diagonals wrap round the edges.
    #[cfg_attr(feature = "clap", arg(long))]
    pub torus: bool,
    /// Only the boards that this turn leaves unchanged, for n up to 32.
    #[cfg_attr(feature = "clap", arg(long, value_name = "TURN"))]
    pub symmetric: Option<Turn>,
    /// Start at position K of the list, from 0.
    #[cfg_attr(feature = "clap", arg(long, value_name = "K", default_value_t))]
    pub skip: u128,
}

impl Listing {
    /// Every solution of an n x n board, for n up to [`Search::MAX_N`].
    pub fn new(n: usize) -> Self {
        Self { n, ..Self::default() }
    }

    /// Goes to the start of the list. In the list of all solutions, a far position is found by an
    /// [`Index`], within its limit. Otherwise the boards before it are found and passed over.
    pub fn boards(self, control: &Control) -> Result<Cursor> {
        if self == Self::new(self.n).skip(self.skip) && self.skip > most_passed_over(self.n) {
            let first = Index::new(self.n)?.solution(self.skip, control)?;
            return Ok(Cursor {
                listing: self,
                source: Source::All(Solutions::starting_at(&first)),
                first: None,
            });
        }
        let mut boards = Cursor { listing: self, source: self.source()?, first: None };
        if self.skip > 0 {
            let past_the_end = |len| Error::PastTheEnd { position: self.skip, len };
            for passed in 0..self.skip {
                boards.try_next(control)?.ok_or_else(|| past_the_end(passed))?;
            }
            let first = boards.try_next(control)?;
            boards.first = Some(first.ok_or_else(|| past_the_end(self.skip))?);
        }
        Ok(boards)
    }

    fn source(self) -> Result<Source> {
        let orbit = match self.symmetric {
            // The first board of a class has its first queen in the left half.
            None => {
                return Search::new(self.n)
                    .torus(self.torus)
                    .half(self.fundamental)
                    .solutions()
                    .map(Source::All);
            }
            Some(Turn::Half) => 2,
            Some(Turn::Quarter) => 4,
        };
        within_limit("n for a list of symmetric solutions", self.n, Turning::MAX_N)?;
        Ok(Source::Symmetric(Symmetric::new(self.n, orbit)))
    }
}

/// The boards of a [`Listing`], each found when it is asked for.
#[derive(Debug)]
pub struct Cursor {
    listing: Listing,
    source: Source,
    /// Found already, to see that the list reaches its start.
    first: Option<Solution>,
}

#[derive(Debug)]
enum Source {
    All(Solutions),
    Symmetric(Symmetric),
}

impl Cursor {
    /// The next board, unless `control` stops the search first. A later call carries on.
    pub fn try_next(&mut self, control: &Control) -> Result<Option<Solution>> {
        let Listing { torus, fundamental, .. } = self.listing;
        let is_wanted = |board: &Solution| {
            (!torus || board.is_toroidal()) && (!fundamental || board.is_canonical())
        };
        loop {
            let next = match (self.first.take(), &mut self.source) {
                (Some(first), _) => Some(first),
                (None, Source::All(solutions)) => solutions.try_next(control)?,
                (None, Source::Symmetric(solutions)) => solutions.try_next(control)?,
            };
            if next.as_ref().is_none_or(is_wanted) {
                return Ok(next);
            }
        }
    }
}
