//! Finding one solution.
//!
//! [`solve`] gives a board at once. [`Method`] offers each classic way to find one, and reports the
//! work it took.
//!
//! ```
//! use queenside::Control;
//! use queenside::find::{Local, Method};
//!
//! let run = Method::DancingLinks.run(8, &Control::new())?;
//! assert_eq!(run.unit, "nodes");
//!
//! let random = Method::Local(Local::new(42)).run(10_000, &Control::new())?;
//! assert!(random.outcome.solution().is_some());
//! # Ok::<(), queenside::Error>(())
//! ```

mod conflicts;
mod construct;
mod genetic;
mod improve;
mod local;
mod method;
mod product;
mod run;
mod trace;

pub use conflicts::Costs;
pub use construct::Construction;
pub use genetic::{Crossover, Encoding, Genetic, Selection};
pub use improve::{LocalSearch, Schedule, Strategy};
pub use local::Local;
pub use method::Method;
pub use product::Product;
pub(crate) use product::compose;
pub use run::{CoursePoint, Generation, Run};
pub use trace::{Child, Event, Moves, Origin};

use crate::error::{within_limit, within_memory};
use crate::{Control, Result, Solution};

/// The largest board that is built in memory, at about five bytes a queen.
pub const MAX_N: usize = 1_000_000_000;

/// A solution of an n x n board, always the same one. For 2 and 3 it fails with
/// [`Error::NoSolution`](crate::Error::NoSolution).
pub fn solve(n: usize) -> Result<Solution> {
    construct(n, &Control::new())
}

fn construct(n: usize, control: &Control) -> Result<Solution> {
    within_limit("n", n, MAX_N)?;
    gathered(n, Construction::new(n)?.columns(), control)
}

/// Stores and checks the `n` columns that a formula gives.
fn gathered(
    n: usize,
    mut columns: impl Iterator<Item = u32>,
    control: &Control,
) -> Result<Solution> {
    const BATCH: usize = 1 << 20;
    within_memory(n, 5)?;
    let mut stored = Vec::with_capacity(n);
    for start in (0..n).step_by(BATCH) {
        if start > 0 {
            control.check()?;
            control.report(start as u64, Some(n as u64), "rows");
        }
        stored.extend(columns.by_ref().take(BATCH));
    }
    Solution::checked(stored, control)
}

/// The constructions cover every other size.
fn is_solvable(n: usize) -> bool {
    !matches!(n, 2 | 3)
}

/// A named generator, so that a seed gives the same board on every platform.
type Random = rand_xoshiro::Xoshiro256PlusPlus;
