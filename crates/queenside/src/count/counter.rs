//! The options of a count.

use super::engine::Engine;
use super::split::Split;
use super::{Classes, Kernel, backtrack, check_size, run, torus};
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
}

impl Counter {
    /// A count of the solutions on an `n` x `n` board, for `n` up to [`MAX_N`](super::MAX_N).
    pub fn new(n: usize) -> Self {
        Self { n, method: Method::default(), kernel: Kernel::default(), torus: false }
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

    /// Counts all solutions.
    pub fn total(&self, control: &Control) -> Result<u128> {
        check_size(self.n)?;
        if self.kernel != Kernel::Auto {
            self.require_colour_split("a choice of kernel")?;
        }
        match (self.method, self.torus) {
            (Method::Colour, false) => {
                run::all_blocks(&Split::open(self.n), &Engine::new(self.kernel)?, control)
            }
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
