//! Count, find, check and complete solutions of the N-Queens problem.
//!
//! Rows and columns are numbered from 0, starting at the top left corner.

pub mod board;
pub mod complete;
mod control;
pub mod count;
mod error;
pub mod find;
pub mod notation;
mod outcome;
pub mod search;
pub mod study;

pub use board::{Placement, Solution};
pub use control::{Control, Progress};
pub use count::count;
pub use error::{Error, Result};
pub use find::solve;
pub use outcome::{GaveUp, Outcome, Reason};
