//! Completing boards that have given queens, blocked squares or excluded diagonals.
//!
//! An [`Instance`] holds the clues. It can be [completed](Instance::complete),
//! [counted](Instance::count), [listed](Instance::completions), [explained](Instance::explain),
//! and [proved impossible](Instance::proof). It gives [hints](Instance::hint), and has
//! [steps](Instance::steps) and a [grade](Instance::grade). A [`Generator`] makes random ones.
//!
//! ```
//! use queenside::Control;
//! use queenside::complete::Instance;
//!
//! let instance = Instance::new(4)?.with_blocked([(0, 0), (1, 1), (3, 2)])?;
//! let board = instance.complete(&Control::new())?.outcome.solution().unwrap();
//! assert_eq!(board.columns(), [2, 0, 3, 1]);
//! # Ok::<(), queenside::Error>(())
//! ```

mod colouring;
mod enumerate;
mod exact;
mod explain;
mod explanation;
mod first;
mod generate;
mod hint;
mod proof;
mod puzzles;
mod solve;

pub use enumerate::Completions;
pub use explanation::Explanation;
pub use first::FirstSolution;
pub use generate::{Generator, Kind};
pub use hint::{Deduction, Hint, Steps};
pub use proof::Proof;
pub use puzzles::Puzzle;
pub use solve::Completion;

pub use crate::instance::{Clue, Diagonal, Instance, Verdict};
pub use crate::reasons::Grade;
