//! The record of a search for one board.

use crate::Outcome;

/// What a [`Method`](super::Method) found, and the work that took.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Run {
    /// How it ended.
    pub outcome: Outcome,
    /// The work done, in the method's [`unit`](super::Method::unit).
    pub work: u64,
    /// For genetic search, the random first generation and each one bred. Otherwise empty.
    pub generations: Vec<Generation>,
    /// For a [`LocalSearch`](super::LocalSearch), the fresh starts after the first.
    pub restarts: u64,
    /// For a [`LocalSearch`](super::LocalSearch), its conflicts after every step. A run of 10,000
    /// steps or more keeps every second, fourth or eighth step and so on, and the last.
    pub course: Vec<CoursePoint>,
}

impl Run {
    pub(super) fn new(outcome: Outcome, work: u64) -> Self {
        Self { outcome, work, generations: Vec::new(), restarts: 0, course: Vec::new() }
    }
}

/// The attacking pairs on the boards of one generation.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Generation {
    /// On the best board.
    pub best: u64,
    /// On average.
    pub mean: f64,
}

/// The state of a local search at one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CoursePoint {
    /// The steps taken.
    pub step: u64,
    /// The attacking pairs on the board.
    pub conflicts: u64,
}
