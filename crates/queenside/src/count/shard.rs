//! Deals the blocks of a count to machines.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::plan::{Blocks, to_and_fro};
use crate::error::within_limit;
use crate::numbers::scattered;
use crate::{Control, Error, Result};

/// One of several disjoint parts of a count, of about equal cost. It is written `I/K`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shard {
    index: usize,
    of: usize,
}

impl Shard {
    /// The most shards that a count can be cut into.
    pub const MAX: usize = 1_000_000;

    pub(crate) const WHOLE: Self = Self { index: 0, of: 1 };

    /// Shard `index`, from 0, of `of`.
    pub fn new(index: usize, of: usize) -> Result<Self> {
        within_limit("the number of shards", of, Self::MAX)?;
        if index >= of {
            return Err(Error::Invalid(format!(
                "there is no shard {index}/{of}: I runs from 0 to K - 1"
            )));
        }
        Ok(Self { index, of })
    }

    /// Which shard this is, from 0.
    pub fn index(self) -> usize {
        self.index
    }

    /// How many shards there are.
    pub fn of(self) -> usize {
        self.of
    }

    /// Its blocks, in runs within one bundle, in the order to count them.
    pub(crate) fn bundles<'a>(
        self,
        blocks: &'a dyn Blocks,
        control: &Control,
    ) -> Result<impl Iterator<Item = Range<u64>> + Clone + use<'a>> {
        // The whole count needs no list, which for n = 32 would be long.
        let mut own: Option<Vec<Range<u64>>> = None;
        if self != Self::WHOLE {
            let dealt = deal(blocks, self.of, control)?;
            own = Some(dealt.filter(|(_, shard)| *shard == self).map(|(run, _)| run).collect());
        }
        let count = own.as_ref().map_or(blocks.bundles(), |own| own.len() as u64);
        Ok(scattered(count).map(move |at| match &own {
            Some(own) => own[at as usize].clone(),
            None => blocks.bundle(at),
        }))
    }
}

/// Runs of blocks, each with its shard. The plan lines up those that should cost about the same.
pub(crate) fn deal(
    blocks: &dyn Blocks,
    of: usize,
    control: &Control,
) -> Result<impl Iterator<Item = (Range<u64>, Shard)> + use<>> {
    let dealt = blocks.dealing_order(of, control)?.zip(to_and_fro(of));
    Ok(dealt.map(move |(run, index)| (run, Shard { index, of })))
}

crate::names::spelt!(Shard: String);

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.split_once('/').map(|(index, of)| (index.parse(), of.parse())) {
            Some((Ok(index), Ok(of))) => Self::new(index, of),
            _ => Err(Error::Invalid("a shard is written I/K, such as 0/4".into())),
        }
    }
}
