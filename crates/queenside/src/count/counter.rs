//! The options of a count.

use std::path::PathBuf;

use super::engine::Engine;
use super::split::Split;
use super::{
    Classes, Estimate, Kernel, Sampling, Shard, backtrack, check_size, estimate, run, torus,
};
use crate::{Control, Error, Result};

/// How to count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// The fast way: dark and light squares apart or, on the torus, a search cut down by symmetry.
    #[default]
    Colour,
    /// A plain search that visits every solution, to check the fast way against.
    Backtrack,
}

/// A count and its options.
///
/// ```
/// use queenside::Control;
/// use queenside::count::{Counter, Method};
///
/// let control = Control::new();
/// assert_eq!(Counter::new(10).method(Method::Backtrack).total(&control)?, 724);
/// assert_eq!(Counter::new(7).torus(true).total(&control)?, 28);
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Counter {
    n: usize,
    method: Method,
    kernel: Kernel,
    torus: bool,
    ledger: Option<PathBuf>,
}

impl Counter {
    /// A count of the solutions on an `n` x `n` board, for `n` up to [`MAX_N`](super::MAX_N).
    pub fn new(n: usize) -> Self {
        Self { n, method: Method::default(), kernel: Kernel::default(), torus: false, ledger: None }
    }

    /// Chooses the method.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Chooses the kernel of the colour split.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Counts on the torus, where diagonals wrap round the edges.
    pub fn torus(self, torus: bool) -> Self {
        Self { torus, ..self }
    }

    /// Records each finished block in this file, and skips the blocks that it already holds.
    /// So a count that was stopped, or killed, resumes when it is run again.
    pub fn ledger(self, path: impl Into<PathBuf>) -> Self {
        Self { ledger: Some(path.into()), ..self }
    }

    /// Counts all solutions.
    pub fn total(&self, control: &Control) -> Result<u128> {
        check_size(self.n)?;
        if self.kernel != Kernel::Auto {
            self.require_colour_split("a choice of kernel")?;
        }
        if self.ledger.is_some() {
            self.require_colour_split("a ledger")?;
        }
        match (self.method, self.torus) {
            (Method::Colour, false) => self.subtotal(Shard::WHOLE, control),
            (Method::Colour, true) => torus::count(self.n, control),
            (Method::Backtrack, torus) => backtrack::count(self.n, torus, control),
        }
    }

    /// Counts all solutions, and sorts them into symmetry classes.
    pub fn classes(&self, control: &Control) -> Result<Classes> {
        if self.torus {
            return Err(Error::Invalid(
                "classes are counted on the plain board, not on the torus".into(),
            ));
        }
        Classes::from_total(self.n, self.total(control)?, control)
    }

    /// Counts one shard. The subtotals of all the shards of one cut add up to the total.
    pub fn subtotal(&self, shard: Shard, control: &Control) -> Result<u128> {
        check_size(self.n)?;
        self.require_colour_split("a shard")?;
        let engine = Engine::new(self.kernel)?;
        run::shard(&Split::open(self.n), &engine, shard, self.ledger.as_deref(), control)
    }

    /// Estimates the total, and the time that [`total`](Self::total) would take from the start.
    pub fn estimate(&self, sampling: Sampling, seed: u64, control: &Control) -> Result<Estimate> {
        check_size(self.n)?;
        self.require_colour_split("an estimate")?;
        estimate::estimate(self.n, self.kernel, sampling, seed, control)
    }

    fn require_colour_split(&self, what: &str) -> Result<()> {
        let other = match (self.method, self.torus) {
            (Method::Colour, false) => return Ok(()),
            (_, true) => "the torus",
            (Method::Backtrack, false) => "backtracking",
        };
        Err(Error::Invalid(format!(
            "{what} belongs to the colour split, and makes no sense with {other}"
        )))
    }
}
