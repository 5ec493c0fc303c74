//! Measuring a search, and recording it.

use serde::Deserialize;

use super::solve::{Finder, Moving};
use crate::error::require;
use crate::find::Moves;
use crate::search::{DancingLinks, Effort, Search, Trace};
use crate::{Control, Result};

const SWITCHES: &str = "switches such as `half` and `order` need `method` backtrack";

/// A count of the nodes of a search.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct Measure {
    /// The board and the techniques.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub search: Search,
    /// backtrack, or dlx for dancing links, whose only switch is first [default: backtrack].
    #[cfg_attr(feature = "clap", arg(long, hide_possible_values = true))]
    pub method: Option<Finder>,
}

impl Measure {
    /// Why it might run for hours, if it might. Nothing in the library enforces it.
    pub fn warning(&self) -> Result<Option<String>> {
        let (n, links) = (self.search.n, self.links()?);
        let limit = links.map_or(self.search.practical_limit(), DancingLinks::practical_limit);
        // Past the hard limit, the refusal is the one to show.
        Ok((limit + 1..=Search::MAX_N).contains(&n).then(|| {
            format!("n = {n} could take hours, and this search is practical up to n = {limit}")
        }))
    }

    /// Runs the search.
    pub fn run(&self, control: &Control) -> Result<Effort> {
        self.links()?.map_or_else(|| self.search.measure(control), |links| links.measure(control))
    }

    fn links(&self) -> Result<Option<DancingLinks>> {
        let Search { n, first, .. } = self.search;
        if self.method.is_none_or(|method| method == Finder::Backtrack) {
            return Ok(None);
        }
        require(self.method == Some(Finder::Dlx), "`method` must be backtrack or dlx")?;
        require(self.search == Search::new(n).first(first), SWITCHES)?;
        Ok(Some(DancingLinks::new(n).first(first)))
    }
}

/// A record of a search, step by step.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct Watch {
    /// backtrack, hill-climbing, min-conflicts, annealing or genetic [default: backtrack].
    #[cfg_attr(feature = "clap", arg(long, hide_possible_values = true))]
    pub method: Option<Finder>,
    /// Makes a search that uses chance repeatable [default: drawn, and reported].
    #[cfg_attr(feature = "clap", arg(long, value_name = "S"))]
    pub seed: Option<u64>,
    /// Stop recording after this many steps [default: 100000].
    #[cfg_attr(feature = "clap", arg(long, value_name = "STEPS"))]
    pub max_steps: Option<std::num::NonZeroUsize>,
    /// The board, and the techniques of backtracking.
    #[cfg_attr(feature = "clap", command(flatten, next_help_heading = "For --method backtrack"))]
    #[serde(flatten)]
    pub search: Search,
    /// The settings of the other methods.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub moving: Moving,
}

/// What a [`Watch`] recorded.
#[derive(Clone, Debug, PartialEq)]
pub enum Recording {
    /// Backtracking.
    Tree(Trace),
    /// A local or genetic search.
    Moves(Moves),
}

impl Watch {
    /// Runs the search.
    pub fn run(&self, control: &Control) -> Result<Recording> {
        let (n, finder) = (self.search.n, self.method.unwrap_or(Finder::Backtrack));
        let max_steps = self.max_steps.map_or(100_000, Into::into);
        self.moving.check(finder)?;
        if finder == Finder::Backtrack {
            return self.search.trace(max_steps).map(Recording::Tree);
        }
        require(finder.is_moving(), "`method` must be backtrack, or a local or genetic search")?;
        require(self.search == Search::new(n), SWITCHES)?;
        let method = self.moving.method(finder, n, self.seed, control)?;
        method.trace(n, max_steps, control).map(Recording::Moves)
    }
}

impl Recording {
    /// Its steps, whether their cap ended it before the search had ended, and the result in words.
    pub fn summary(&self) -> (usize, bool, &str) {
        match self {
            Self::Tree(tree) => (tree.steps.len(), tree.cut_short, &tree.result),
            Self::Moves(moves) => (moves.events.len() - 1, moves.cut_short, &moves.result),
        }
    }
}
