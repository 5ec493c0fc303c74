//! The record of a search for one board.

use crate::Outcome;

/// What a [`Method`](super::Method) found, and the work that took.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
#[must_use]
pub struct Run {
    /// How it ended.
    #[serde(flatten)]
    pub outcome: Outcome,
    /// The work done.
    pub work: u64,
    /// What that is counted in: "rows", "nodes", "swaps", "steps" or "generations", or under
    /// other rules "nodes and moves".
    pub unit: &'static str,
    /// For the first solution, the columns of the top rows that are known.
    pub fixed: Vec<u32>,
    /// For genetic search, the random first generation and each one bred. Otherwise empty.
    #[serde(skip)]
    pub generations: Vec<Generation>,
    /// For a [`LocalSearch`](super::LocalSearch), the fresh starts after the first.
    pub restarts: u64,
    /// For a [`LocalSearch`](super::LocalSearch), its conflicts after every step. A run of 10,000
    /// steps or more keeps every second, fourth or eighth step and so on, and the last.
    #[serde(skip)]
    pub course: Vec<CoursePoint>,
}

impl Run {
    pub(crate) fn new(outcome: Outcome, work: u64) -> Self {
        let (unit, fixed, generations, restarts, course) = Default::default();
        Self { outcome, work, unit, fixed, generations, restarts, course }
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
