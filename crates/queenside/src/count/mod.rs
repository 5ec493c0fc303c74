//! Counting solutions exactly, for n up to 32.

mod backtrack;
mod classes;
pub(crate) mod counter;
pub(crate) mod engine;
mod kernel;
pub(crate) mod plan;
mod quarter;
pub(crate) mod run;
pub(crate) mod shard;
pub(crate) mod split;
pub(crate) mod squares;
#[cfg(test)]
mod tests;
mod torus;
mod tree;
mod turned;

pub use classes::Classes;
pub use counter::{Counter, Way};
pub use engine::{Adapter, Algorithm, Kernel};
pub use plan::Plan;
pub use quarter::MAX_N;
pub use shard::Shard;

use crate::error::within_limit;
use crate::{Control, Result};

/// The number of solutions that use only open squares, given as a bit for each column of each row.
pub(crate) fn on_open_squares(open_by_row: &[u32], control: &Control) -> Result<u128> {
    check_size(open_by_row.len())?;
    let split = split::Split::new(Box::new(plan::Plain::new(open_by_row.len())), open_by_row);
    let engine = engine::Engine::new(Algorithm::Halves, Kernel::Auto)?;
    let all = Shard::WHOLE.bundles(&*split.blocks, control)?;
    run::blocks(&split, &engine, all, control, |_, _| Ok(()))
}

pub(crate) fn check_size(n: usize) -> Result<()> {
    within_limit("n", n, MAX_N)
}
