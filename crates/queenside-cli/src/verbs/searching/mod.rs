//! Verbs that find one solution, and that measure the search.

mod evolution;
mod first;
mod measure;
mod moving;
mod solve;
mod study;
mod trace;

use anyhow::Result;
use queenside::search::{self, Search};

use crate::arguments;
use crate::exit::Answer;

#[derive(clap::Subcommand)]
pub enum Verb {
    Solve(Box<solve::Solve>),
    Measure(measure::Measure),
    Study(study::Study),
    Trace(Box<trace::Trace>),
}

impl Verb {
    pub fn run(self) -> Result<Answer> {
        match self {
            Self::Solve(verb) => verb.run(),
            Self::Measure(verb) => verb.run(),
            Self::Study(verb) => verb.run(),
            Self::Trace(verb) => verb.run(),
        }
    }
}

/// The row-by-row search, as `measure` and `trace` both take it.
#[derive(clap::Args)]
struct Switches {
    /// The size of the board
    #[arg(value_parser = arguments::size, allow_negative_numbers = true)]
    n: usize,

    /// Keep the first queen in the left half of its row; the other boards are mirror images
    #[arg(long)]
    half: bool,

    /// Do not enter a board that leaves an empty row no square
    #[arg(long)]
    forward_check: bool,

    /// Stop at the first solution
    #[arg(long)]
    first: bool,

    /// The parity rule: even columns for the top half of the rows, odd columns for the rest
    #[arg(long)]
    parity: bool,

    /// Place queens on attacked squares too, and test only full boards
    #[arg(long)]
    no_pruning: bool,

    /// Let diagonals wrap round the edges
    #[arg(long)]
    torus: bool,

    #[command(flatten)]
    ordering: Ordering,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Order {
    /// The topmost empty row
    #[default]
    Rows,
    /// The row with the fewest safe squares, and the topmost of equals
    Fewest,
}

#[derive(clap::Args, Clone, Copy, Default, PartialEq)]
struct Ordering {
    /// Which row backtracking fills next
    #[arg(long, value_enum, default_value = "rows")]
    order: Order,

    /// Backtracking tries a row's columns from the middle outwards
    #[arg(long)]
    middle_out: bool,
}

impl Ordering {
    fn of_rows(self) -> search::Order {
        match self.order {
            Order::Rows => search::Order::Rows,
            Order::Fewest => search::Order::Fewest,
        }
    }
}

impl Switches {
    fn search(&self) -> Search {
        Search::new(self.n)
            .half(self.half)
            .forward_check(self.forward_check)
            .first(self.first)
            .parity(self.parity)
            .pruning(!self.no_pruning)
            .torus(self.torus)
            .order(self.ordering.of_rows())
            .middle_out(self.ordering.middle_out)
    }
}
