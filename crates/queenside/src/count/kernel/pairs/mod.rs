//! The kernel that counts the last two queens in bulk: one algorithm, and a thin file for each
//! instruction set. `docs/method.md` explains it.
//!
//! Read it from the top down: [`piece`], [`colour`], [`search`], [`lists`], [`finish`], [`common`].
//! What a search needs of its lines is worked out by [`rows`] and [`columns`], from [`ring`],
//! [`lattice`] and [`endings`]. Row sets are first grouped by [`cover`] and [`fan`].

#[cfg(target_arch = "x86_64")]
pub mod avx2;
#[cfg(target_arch = "x86_64")]
pub mod avx512;
mod colour;
mod columns;
mod common;
mod cover;
#[cfg(test)]
mod dense;
mod endings;
mod fan;
mod finish;
mod lattice;
mod lists;
#[cfg(target_arch = "aarch64")]
pub mod neon;
mod piece;
mod portable;
mod ring;
mod rows;
mod search;
mod sets;
mod table;
mod vector;

pub use cover::cover;
pub use fan::Bunch;
pub use ring::Side;
pub use sets::SETS;

use std::ops::Range;

use super::Tally;
use crate::{Control, Result};

/// The units that some cuts make of one set of even columns, odd rows from one bunch and even rows
/// from another. With the cut 0 alone, which is all that odd n has, the sets lie as they are given.
pub struct Piece<'a> {
    pub n: usize,
    /// Those of the dark queens.
    pub even_columns: u32,
    /// The sets that they may take, each with a further weight.
    pub odd_columns: &'a [(u32, u8)],
    /// The odd rows of the dark queens, and the even rows of the light ones.
    pub rows: [&'a Bunch; 2],
    /// For each light set, and then each dark one.
    pub weights: Vec<Vec<u8>>,
    pub column_cuts: Range<usize>,
    pub row_cuts: Range<usize>,
    pub gate: Gate<'a>,
}

/// Is handed each search of a piece, to make or to skip. A count makes them all, and a forecast
/// times a few.
pub type Gate<'a> = &'a dyn Fn(Turn, &mut dyn FnMut() -> Result<()>) -> Result<()>;

/// Which search this is, of those that its colour makes in one round of the ring.
#[derive(Clone, Copy)]
pub struct Turn {
    pub number: usize,
    pub of: usize,
}

pub const OPEN: Gate = &|_, search| search();

/// For each light set of a piece, and then each cut of its columns.
pub type Tallies = Vec<Vec<Tally>>;

/// Counts pieces, in memory of its own.
pub type Worker = Box<dyn FnMut(&Piece, &Control) -> Result<Tallies> + Send>;

/// Makes workers for one instruction set. To hold one is proof that this processor has it.
pub type Backend = fn() -> Worker;

pub const PORTABLE: Backend = piece::worker::<portable::Lanes>;
