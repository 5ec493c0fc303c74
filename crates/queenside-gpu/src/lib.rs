//! The counting kernel of `queenside` for graphics cards.
//!
//! **This crate is internal.** Any release may change any of it. To count on a GPU, use the
//! `queenside` crate with its `gpu` feature.
//!
//! It knows nothing of boards, blocks or symmetry, only sets of rows and columns for two colours.
//! `halves` and `pairs` each fill tables of half-solutions, and `product` multiplies those.
//!
//! So that any driver will do, the shaders need no optional feature: they use no 64-bit integers,
//! and only pairs use subgroup operations, where there are any.

mod adapter;
mod allocation;
mod device;
mod gpu;
mod halves;
mod pace;
mod pairs;
mod product;
mod table;
#[cfg(test)]
mod tests;
mod tuning;

pub use adapter::{Adapter, adapters};
pub use gpu::Gpu;
pub use halves::{Colour, Work};
pub use pairs::{FAN, Fan, Piece, Pieces, Side, table_bytes};
pub use table::most_units;
pub use tuning::Tuning;

/// One row of a quarter. Its column `j` lies on the diagonal `j + diagonal` and the antidiagonal
/// `j + antidiagonal`, both below 32.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// A bit for each column that may take a queen.
    pub open: u32,
    /// The diagonal of its first column.
    pub diagonal: u32,
    /// The antidiagonal of its first column.
    pub antidiagonal: u32,
}

/// What some units hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The weighted number of solutions.
    pub solutions: u128,
    /// How many were visited.
    pub half_solutions: u64,
}

/// Why there is no count.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The machine has fewer adapters than the one asked for needs.
    #[error("the adapter is not among the {found} found")]
    NoAdapter {
        /// How many it has.
        found: usize,
    },
    /// The device could not be opened, ran out of memory or was lost.
    #[error("{0}")]
    Device(String),
    /// A dispatch ended without proof that it did its work.
    #[error("a dispatch did not finish its work ({0})")]
    Unfinished(&'static str),
    /// The environment asks for what cannot be done.
    #[error("{0}")]
    Refused(String),
    /// Even a search with one choice in each row overflows.
    #[error("the pool of nodes is too small for any search")]
    NoRoom,
    /// The caller asked to stop.
    #[error("stopped")]
    Stopped,
}

/// A device, and how to spread work over it.
#[derive(Clone, Copy)]
struct Runner<'a> {
    device: &'a device::Device,
    pace: &'a pace::Pace,
    tuning: &'a Tuning,
}

type Result<T> = std::result::Result<T, Error>;

/// Asked often, and fails with [`Error::Stopped`] once the caller wants no more.
type Check<'a> = &'a dyn Fn() -> Result<()>;
