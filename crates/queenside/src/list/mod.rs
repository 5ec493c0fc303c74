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

use crate::board::{Size, Turn, Variant};
use crate::general::Boards;
use crate::instance::Instance;
use crate::search::{Search, Solutions};
use crate::{Control, Error, Result, Solution};

/// About this many boards can be passed over one by one in the time of a few counts.
fn most_passed_over(n: usize) -> u128 {
    20_000 << (2 * (n.clamp(16, Index::MAX_N) - 16))
}

/// Which solutions to list.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, derive_setters::Setters,
)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[setters(strip_option)]
#[must_use]
pub struct Listing {
    /// The size of the board: N, or RxC for a rectangle.
    #[setters(skip)]
    pub n: Size,
    /// Only the first board of each class under the turns and reflections that the rules have.
    #[cfg_attr(feature = "clap", arg(long))]
    pub fundamental: bool,
    /// Only the boards that this turn leaves unchanged.
    #[cfg_attr(feature = "clap", arg(long, value_name = "TURN"))]
    pub symmetric: Option<Turn>,
    /// Start at position K of the list, from 0.
    #[cfg_attr(feature = "clap", arg(long, value_name = "K", default_value_t))]
    pub skip: u128,
    /// Other rules.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub variant: Variant,
}

impl Listing {
    /// Every solution, for n up to [`Search::MAX_N`]. Symmetric ones, and other rules, take up to
    /// 4,096 squares.
    pub fn new(size: impl Into<Size>) -> Self {
        Self { n: size.into(), ..Self::default() }
    }

    /// Goes to the start of the list. In the list of all solutions, a far position is found by an
    /// [`Index`], within its limit. Otherwise the boards before it are found and passed over.
    pub fn boards(self, control: &Control) -> Result<Cursor> {
        let n = self.n.rows;
        if self == Self::new(n).skip(self.skip) && self.skip > most_passed_over(n) {
            let first = Index::new(n)?.solution(self.skip, control)?;
            let source = Source::All(Solutions::starting_at(&first));
            return Ok(Cursor { listing: self, source, first: None });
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
        let rules = self.variant.on(self.n);
        match (rules.as_standard(), self.symmetric) {
            // The first board of a class has its first queen in the left half.
            (Some(n), None) => Search::new(n).half(self.fundamental).solutions().map(Source::All),
            (_, turn) => Boards::new(&Instance::new(&rules)?, rules.symmetries(turn)?, true)
                .map(Source::General),
        }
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
    General(Boards),
}

impl Cursor {
    /// The next board, unless `control` stops the search first. A later call carries on.
    pub fn try_next(&mut self, control: &Control) -> Result<Option<Solution>> {
        let is_wanted = |board: &Solution| !self.listing.fundamental || board.is_canonical();
        loop {
            let next = match (self.first.take(), &mut self.source) {
                (Some(first), _) => Some(first),
                (None, Source::All(solutions)) => solutions.try_next(control)?,
                (None, Source::General(solutions)) => solutions.try_next(control)?,
            };
            if next.as_ref().is_none_or(is_wanted) {
                return Ok(next);
            }
        }
    }
}
