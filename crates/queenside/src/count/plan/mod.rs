//! Cuts a count into numbered blocks. `docs/blocks.md` defines the plans.
//!
//! Ledgers store subtotals by block, so [`one`], [`two`], [`three`] and [`lines`] are **stored
//! formats**. They are frozen, and use nothing that tuning may change. Another order, weight or deal
//! is a new plan.

mod lines;
mod one;
#[cfg(test)]
mod pinned;
mod plain;
mod three;
mod two;

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

pub use lines::to_and_fro;
pub use one::Tiles;
pub use plain::Plain;

use crate::error::require;
use crate::{Control, Error, Result};

/// A way to cut a count into blocks. It is written `1`, `2` or `3`.
///
/// All give the same total, but their blocks and shards differ. So subtotals of two plans must
/// never be added up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Plan {
    /// Small blocks, which suit [`Algorithm::Halves`](super::Algorithm::Halves).
    One,
    /// Large blocks, which suit [`Algorithm::Pairs`](super::Algorithm::Pairs).
    Two,
    /// For even n: blocks in bundles, in which pairs count each shape once, wherever it stands.
    Three,
}

impl Plan {
    pub(crate) const ALL: [Self; 3] = [Self::One, Self::Two, Self::Three];

    /// The plan of a count unless one is chosen: the fastest for this `n`. It depends on nothing else,
    /// so that shards from different machines agree.
    pub fn for_size(n: usize) -> Self {
        match n {
            22.. if Self::Three.fits(n) => Self::Three,
            23.. => Self::Two,
            _ => Self::One,
        }
    }

    pub(crate) fn fits(self, n: usize) -> bool {
        self != Self::Three || n.is_multiple_of(2)
    }

    /// Refuses a size that it has no blocks for.
    pub fn check(self, n: usize) -> Result<()> {
        require(self.fits(n), "plan 3 is for even n; odd n takes plan 1 or 2")
    }

    /// 1, 2 or 3.
    pub fn number(self) -> u32 {
        match self {
            Self::One => 1,
            Self::Two => 2,
            Self::Three => 3,
        }
    }

    /// What a ledger's header calls it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::One => one::NAME,
            Self::Two => two::NAME,
            Self::Three => three::NAME,
        }
    }

    /// It must [fit](Self::fits) `n`.
    pub(crate) fn blocks(self, n: usize) -> Box<dyn Blocks> {
        match self {
            Self::One => Box::new(one::Tiles::new(n)),
            Self::Two => Box::new(two::Central::new(n)),
            Self::Three => Box::new(three::Bracelets::new(n)),
        }
    }
}

crate::names::spelt!(Plan: u32);

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl FromStr for Plan {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_named = |plan: &Self| text == plan.to_string() || text == plan.name();
        Self::ALL
            .into_iter()
            .find(is_named)
            .ok_or_else(|| Error::Invalid("a plan is 1, 2 or 3".into()))
    }
}

/// The lines of one parity that hold dark queens. Bit `i` is line `2i`, or line `2i + 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Set {
    pub lines: u32,
    /// Equal for sets that a symmetry exchanges.
    pub rank: u32,
}

impl Set {
    /// For even columns, the rank that the [`ranked`](Blocks::ranked_odd_columns) odd ones are held
    /// against. Where those all count alike, they all tie with a limit of 0.
    pub fn limit(self, ranked: Option<&[Set]>) -> i16 {
        if ranked.is_some() { self.rank as i16 } else { 0 }
    }
}

/// The units with one set from each list.
#[derive(Clone, Copy, Debug)]
pub struct Block<'a> {
    pub even_rows: &'a [Set],
    pub odd_rows: &'a [Set],
    pub even_columns: &'a [Set],
}

impl<'a> Block<'a> {
    /// Cuts the block into smaller ones, with at most this many sets of rows and of columns.
    pub fn cut(self, rows: usize, columns: usize) -> impl Iterator<Item = Block<'a>> {
        self.even_columns.chunks(columns).flat_map(move |even_columns| {
            self.even_rows.chunks(rows).flat_map(move |even_rows| {
                self.odd_rows.chunks(rows).map(move |odd_rows| Block {
                    even_rows,
                    odd_rows,
                    even_columns,
                })
            })
        })
    }

    /// The number of dark queens on odd rows.
    pub fn layer(self) -> usize {
        self.odd_rows[0].lines.count_ones() as usize
    }

    /// Whether the second quarters of both colours have a last pair of queens, on a board of `n`.
    #[cfg(any(feature = "gpu", feature = "ledger"))]
    pub fn has_last_pairs(self, n: usize) -> bool {
        (2..=(n / 2).saturating_sub(2)).contains(&self.layer())
    }

    /// The entries in the tables of its units, on a board of `n`.
    pub fn entries(self, n: usize) -> u64 {
        let sets = (0..self.layer()).fold(1, |sets, taken| sets * (n / 2 - taken) / (taken + 1));
        self.units() as u64 * sets as u64
    }

    /// Its units, whatever their weight.
    pub fn units(self) -> usize {
        self.even_rows.len() * self.odd_rows.len() * self.even_columns.len()
    }
}

/// The blocks of one count.
pub trait Blocks: Send + Sync {
    fn n(&self) -> usize;

    fn len(&self) -> u64;

    /// `index` is below [`Self::len`].
    fn block(&self, index: u64) -> Block<'_>;

    /// How many bundles there are. The blocks of a bundle can share their work.
    fn bundles(&self) -> u64 {
        self.len()
    }

    /// The blocks of a bundle. If they are several, each has one set of even columns, every turn and
    /// flip of one set of even rows, and the same odd rows; and no turn or flip changes a weight.
    fn bundle(&self, index: u64) -> Range<u64> {
        index..index + 1
    }

    /// How many units this one stands for; 0 if another stands for it.
    fn weight(&self, even_rows: Set, odd_rows: Set, even_columns: Set) -> u8;

    /// The weights of all units: by even rows, then odd rows, then even columns. Small boards
    /// would notice a dynamic call for each.
    fn weights(&self, block: Block) -> Vec<u8> {
        let mut weights = Vec::with_capacity(block.units());
        for &even in block.even_rows {
            for &odd in block.odd_rows {
                weights.extend(block.even_columns.iter().map(|&set| self.weight(even, odd, set)));
            }
        }
        weights
    }

    /// Where odd columns bring a further weight, every set that the dark queens of `layer` may
    /// take. That weight is 2, 1 or 0, as its rank is below, at or above that of the even columns.
    fn ranked_odd_columns(&self, layer: usize) -> Option<&[Set]>;

    /// What is dealt to this many shards, in order.
    fn dealing_order(&self, shards: usize, control: &Control) -> Result<Dealing>;
}

/// Runs of blocks, each within one bundle.
pub type Dealing = Box<dyn Iterator<Item = Range<u64>>>;
