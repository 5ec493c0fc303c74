//! The record of a local or genetic search, move by move.

use serde::Serialize;

use crate::search::RUNS_ON;
use crate::{Error, Result};

/// What a local or genetic search did, from [`Method::trace`](super::Method::trace).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moves {
    /// The size of the board.
    pub n: usize,
    /// The method in words, such as "hill climbing".
    pub method: &'static str,
    /// Its settings in words.
    pub settings: Vec<String>,
    /// Each event, and the attacking pairs on the board after it. The first gives a whole board.
    pub events: Vec<(Event, u64)>,
    /// Whether the cap on events ended the record before the search had ended.
    pub cut_short: bool,
    /// The steps or generations of the whole search, unless it went on far past the record.
    pub work: Option<u64>,
    /// How the search ended, in a sentence or two.
    pub result: String,
}

/// One thing that a local or genetic search did.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Event {
    /// It starts, or starts again.
    #[non_exhaustive]
    Start {
        /// The columns of the board.
        board: Box<[u32]>,
        /// Where that came from.
        origin: Origin,
    },
    /// Hill climbing moves a queen.
    #[non_exhaustive]
    Climb {
        /// Her row.
        row: usize,
        /// Her new column.
        column: usize,
        /// The number of moves on the board that were as good, this one included.
        ties: usize,
    },
    /// Min-conflicts gives an attacked queen her best square, which may be the one she has.
    #[non_exhaustive]
    Repair {
        /// Her row.
        row: usize,
        /// That square's column.
        column: usize,
        /// The number of squares in the row that were as good, this one included.
        ties: usize,
    },
    /// Annealing offers a move.
    #[non_exhaustive]
    Offer {
        /// The queen's row.
        row: usize,
        /// The column offered.
        column: usize,
        /// The temperature.
        temperature: f64,
        /// Whether she moves.
        is_taken: bool,
    },
    /// The search can do no more from this start.
    Stuck,
    /// Genetic search has made a generation.
    #[non_exhaustive]
    Generation {
        /// The columns of its best board.
        best: Box<[u32]>,
        /// How that board came about.
        origin: Origin,
        /// The best of the boards that were bred for it, which the first generation lacks.
        child: Option<Box<Child>>,
        /// The mean number of attacking pairs on its boards.
        mean: f64,
    },
}

/// Where a board came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Origin {
    /// The caller gave it.
    Given,
    /// It was drawn at random.
    Random,
    /// Each row in turn took one of its least attacked squares.
    Greedy,
    /// It passed unchanged from the generation before.
    Survivor,
    /// It was bred.
    Child,
}

/// How a board was bred. Each board is the column of each row's queen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Child {
    /// Its two parents, or the one that it was copied from.
    pub parents: Vec<Vec<u32>>,
    /// The board that crossover made of them.
    pub crossed: Vec<u32>,
    /// That board after any mutation.
    pub columns: Vec<u32>,
    /// Its attacking pairs.
    pub conflicts: u64,
}

/// Watches a search. `()` does not, and costs nothing.
pub(super) trait Watcher {
    /// An error ends the search.
    fn see(&mut self, _conflicts: u64, _event: impl FnOnce() -> Event) -> Result<()> {
        Ok(())
    }
}

impl Watcher for () {}

pub(super) struct Recorder {
    pub events: Vec<(Event, u64)>,
    /// The events to keep after the first.
    pub max_steps: usize,
    /// Those that have happened, kept or not.
    pub seen: usize,
}

impl Watcher for Recorder {
    fn see(&mut self, conflicts: u64, event: impl FnOnce() -> Event) -> Result<()> {
        if self.seen <= self.max_steps {
            self.events.push((event(), conflicts));
        }
        self.seen += 1;
        if self.seen > RUNS_ON * (self.max_steps + 1) { Err(Error::Cancelled) } else { Ok(()) }
    }
}
