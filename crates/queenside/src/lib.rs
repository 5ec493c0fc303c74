//! Count, find, check and complete solutions of the N-Queens problem.
//!
//! ```
//! assert_eq!(queenside::count(8)?, 92);
//! let board = queenside::solve(1_000)?;
//! assert_eq!(queenside::complete(4, ["b4"])?.to_string(), "2 4 1 3");
//! # Ok::<(), queenside::Error>(())
//! ```
//!
//! Rows and columns are numbered from 0, starting at the top left corner. Text counts from 1.
//!
//! # Listing, checking and completing
//!
//! A [`Placement`] is any arrangement of queens. A [`Solution`] is one that has been checked.
//!
//! ```
//! use queenside::{Control, board::Placement, complete::Instance};
//!
//! let first = queenside::solutions(4)?.next().unwrap();
//! assert_eq!((first[0], first.iter().max()), (1, Some(&3)));
//!
//! let board: Placement = "2 4 1 5 3".parse()?;
//! assert_eq!(board.verify().attacking_pairs, 2);
//!
//! let puzzle = Instance::new(8)?.with_queens(["b4", "d5"])?.with_blocked([(1, 0)])?;
//! assert_eq!(puzzle.count(&Control::new())?, 1);
//! # Ok::<(), queenside::Error>(())
//! ```
//!
//! # Long jobs
//!
//! A [`Control`] sets a job's threads and time limit, hears its progress, and cancels it. A search
//! for one board ends in an [`Outcome`], which keeps "impossible" apart from "gave up".
//!
//! ```
//! use std::time::Duration;
//! use queenside::{Control, Outcome, find::Method};
//!
//! let control = Control::new().time_limit(Duration::from_millis(10));
//! assert_eq!(Method::DancingLinks.run(3, &control)?.outcome, Outcome::Impossible);
//! assert!(matches!(Method::Parity.run(998, &control)?.outcome, Outcome::GaveUp(_)));
//! # Ok::<(), queenside::Error>(())
//! ```
//!
//! # Where to look
//!
//! | To | Start at |
//! |---|---|
//! | Count by symmetry class, in shards, or with a ledger to resume from | [`count::Counter`] |
//! | Find one board by formula, backtracking, local search or evolution | [`find::Method`] |
//! | Estimate a total that is too large to count, or draw solutions uniformly | [`sample::Sampler`] |
//! | List solutions from any position, or find a solution's position | [`list`] |
//! | Measure and trace the search for solutions | [`search::Search`] |
//! | Finish a board that has given queens or blocked squares | [`mod@complete`] |
//! | Play on a rectangle or a torus, with other pieces, walls or regions | [`board::Rules`] |
//! | Name the attacks on a board, or turn and reflect it | [`board`] |
//! | Read and write boards as text | [`notation`] |
//! | Merge, audit and salvage the ledgers of a long count | [`ledger`] |
//! | Run a job from its options, as the command line does | [`request`] |
//! | Judge every board or instance in some files | [`batch`] |
//! | Tabulate what each search technique gains | [`study`] |
//!
//! The crate `queenside-draw` makes pictures and charts.
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `batch` | On | Verdicts on all the boards or instances in some files and folders |
//! | `ledger` | On | Files from which a count resumes, and their merging, audit and salvage |
//! | `clap` | Off | Options as the flags of a command line |
//! | `gpu` | Off | A counting kernel for graphics cards |
//!
//! Without them the library touches no file and starts no process. It then builds for
//! `wasm32-unknown-unknown`, where every job runs on the caller's thread.

#[cfg(feature = "batch")]
pub mod batch;
mod bits;
pub mod board;
pub mod complete;
mod control;
pub mod count;
mod error;
pub mod find;
mod general;
mod instance;
#[cfg(feature = "ledger")]
pub mod ledger;
mod lines;
pub mod list;
mod mask;
mod names;
pub mod notation;
mod numbers;
mod opb;
mod outcome;
mod reasons;
mod repair;
pub mod request;
pub mod sample;
pub mod search;
pub mod study;
mod threads;
mod vectorised;

use board::{Locate, Placement, Solution};
pub use control::{Control, Notice, Progress};
pub use error::{Error, Remedy, Result};
pub use find::solve;
use instance::Instance;
pub use outcome::{GaveUp, Outcome, Reason};

/// The number of solutions on an n x n board, counted on all cores. [`count::Counter`] has options.
pub fn count(n: usize) -> Result<u128> {
    count::Counter::new(n).total(&Control::new())
}

/// Every solution of an n x n board, lazily and in lexicographic order.
pub fn solutions(n: usize) -> Result<search::Solutions> {
    search::Search::new(n).solutions()
}

/// A solution that has these queens, or else [`Error::NoCompletion`]. An
/// [`Instance`] takes other clues, and other questions.
pub fn complete(n: usize, queens: impl IntoIterator<Item: Locate>) -> Result<Solution> {
    match Instance::new(n)?.with_queens(queens)?.complete(&Control::new())?.outcome {
        Outcome::Solved(solution) => Ok(solution),
        Outcome::Impossible => Err(Error::NoCompletion),
        Outcome::GaveUp(why) => Err(Error::OutOfTries(why.to_string())),
    }
}
