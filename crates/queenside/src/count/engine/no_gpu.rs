//! Stands in for `gpu` in a build without the `gpu` feature.

use super::{Adapter, Algorithm, Part};
use crate::count::kernel::Tally;
use crate::count::plan::Block;
use crate::count::split::Split;
use crate::{Control, Error, Result};

/// None can be opened.
pub enum Gpu {}

pub fn adapters() -> Result<Vec<Adapter>> {
    Err(not_built())
}

impl Gpu {
    pub fn open(_: Option<usize>, _: Algorithm) -> Result<Self> {
        Err(not_built())
    }

    pub fn method(&self) -> Algorithm {
        match *self {}
    }

    pub fn parts<'a>(&self, _: &Split, _: Block<'a>) -> Vec<Part<'a>> {
        match *self {}
    }

    pub fn count(&self, _: &Split, _: &Part, _: &Control) -> Result<Tally> {
        match *self {}
    }
}

fn not_built() -> Error {
    Error::Unavailable(
        "this build has no GPU kernel; build it with cargo's `--features gpu`".into(),
    )
}
