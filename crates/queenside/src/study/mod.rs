//! Experiments that show what each search technique buys, returned as tables.
//!
//! ```
//! use queenside::Control;
//! use queenside::study::{Cell, Study, Topic};
//!
//! let table = Study::new(Topic::Pruning).sizes(7..=8).run(&Control::new())?;
//! assert_eq!(table.column("pruned_nodes"), [Cell::Count(552), Cell::Count(2057)]);
//! # Ok::<(), queenside::Error>(())
//! ```

mod effort;
mod growth;
mod history;
mod local;
mod methods;
mod ordering;
mod products;
mod symmetry;
mod table;
mod transition;

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use rayon::prelude::*;

pub use history::history;
pub use table::{Cell, Chart, Column, Series, Table};

use crate::complete::Kind;
use crate::error::{require, seconds, within_limit};
use crate::find::LocalSearch;
use crate::search::Search;
use crate::{Control, Result};

/// The question that a study answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Topic {
    /// How much of the full tree does pruning cut, and how much does the half board?
    #[default]
    Pruning,
    /// Do half the first row and a mirror give every solution, and how many are really different?
    Symmetry,
    /// Do the gains of forward checking and of the half board multiply?
    ForwardChecking,
    /// What does it cost to find one solution, to find all, and to verify one?
    FirstSolution,
    /// How do the ways to find one board compare in work, time and success?
    Methods,
    /// Which inner boards give valid products?
    Products,
    /// What does the order of rows and columns buy, on the way to one solution and to all?
    Ordering,
    /// How often do hill climbing, min-conflicts and annealing succeed, and in how many steps?
    LocalSearch,
    /// As clues are added at random, when do boards stop having a completion, and where is that
    /// hardest to tell?
    PhaseTransition,
    /// How fast does the number of solutions grow, and does it follow Simkin's law?
    Growth,
}

crate::names::named!(Topic: "topic");

impl Topic {
    /// The sizes that a study takes unless told otherwise. They run in seconds.
    fn default_sizes(self) -> Vec<usize> {
        match self {
            Self::Pruning | Self::Symmetry | Self::ForwardChecking => (4..=12).collect(),
            Self::FirstSolution | Self::Ordering => (4..=30).collect(),
            Self::LocalSearch => vec![6, 8, 12, 16, 24],
            Self::PhaseTransition => vec![20, 30, 40],
            Self::Methods => vec![8, 12, 20, 30, 40, 50],
            Self::Products => (4..=13).collect(),
            Self::Growth => vec![10, 20, 30, 50, 75, 100, 150, 200, 300, 500],
        }
    }

    /// The largest size that a study takes at all.
    fn max_n(self) -> usize {
        match self {
            // The unpruned tree of n = 27 has more than 2^128 nodes.
            Self::Pruning | Self::ForwardChecking | Self::Products => 26,
            Self::Symmetry => symmetry::MAX_N,
            Self::FirstSolution | Self::Ordering => Search::MAX_N,
            Self::LocalSearch => LocalSearch::MAX_N,
            Self::PhaseTransition => crate::Instance::MAX_FREE_ROWS,
            Self::Methods => 10_000_000,
            Self::Growth => crate::sample::Sampler::MAX_N,
        }
    }

    /// The largest size that takes minutes at most, where one size can take longer.
    fn practical_limit(self) -> usize {
        match self {
            Self::Pruning | Self::ForwardChecking | Self::Products => 17,
            Self::FirstSolution | Self::Ordering => Search::new(0).first(true).practical_limit(),
            _ => self.max_n(),
        }
    }

    /// The runs that it makes of each random method or kind of instance, or its samples, unless told otherwise.
    /// `None` if it uses no chance.
    fn default_runs(self) -> Option<usize> {
        match self {
            Self::Methods => Some(10),
            Self::LocalSearch => Some(1000),
            Self::PhaseTransition => Some(100),
            Self::Growth => Some(300),
            _ => None,
        }
    }
}

/// A topic, and the sizes to study it at. The sizes run in parallel.
#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize, derive_setters::Setters)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[setters(strip_option)]
#[must_use]
pub struct Study {
    /// What to study.
    #[cfg_attr(feature = "clap", arg(help_heading = None))]
    pub topic: Topic,
    /// The board sizes, from 1. Each topic has its own, which run in seconds.
    #[cfg_attr(feature = "clap", arg(skip))]
    #[setters(skip)]
    pub sizes: Option<Vec<usize>>,
    /// The first of the consecutive seeds to run [default: drawn, and reported].
    #[cfg_attr(feature = "clap", arg(long, value_name = "S"))]
    pub seed: Option<u64>,
    /// Runs behind each row [default: 10 for methods, 1000 for local-search, 100 for
    /// phase-transition, 300 samples for growth].
    #[cfg_attr(feature = "clap", arg(long, value_name = "K"))]
    pub runs: Option<usize>,
    /// The seconds after which one run gives up, in methods and phase-transition [default: 2].
    #[cfg_attr(feature = "clap", arg(long, visible_alias = "time-limit", value_name = "S"))]
    pub time_per_run: Option<f64>,
    /// The clues of phase-transition: blocked, queens or diagonals [default: blocked].
    #[cfg_attr(feature = "clap", arg(long, hide_possible_values = true))]
    pub kind: Option<Kind>,
}

/// A [`Study`] whose options are sound, with their defaults filled in.
struct Design {
    sizes: Vec<usize>,
    seed: u64,
    runs: usize,
    time_per_run: Duration,
    clues: Kind,
}

impl Study {
    /// The most sizes in one study.
    pub const MAX_SIZES: usize = 1000;
    const MAX_RUNS: usize = 10_000;

    /// A study with the topic's defaults.
    pub fn new(topic: Topic) -> Self {
        Self { topic, ..Self::default() }
    }

    /// The board sizes, from 1 up. They are sorted, and repeats are dropped.
    pub fn sizes(self, sizes: impl IntoIterator<Item = usize>) -> Self {
        // Stopping one past the limit lets `run` refuse a huge range that was never stored.
        Self { sizes: Some(sizes.into_iter().take(Self::MAX_SIZES + 1).collect()), ..self }
    }

    /// Why the study might run for hours, if it might. Nothing in the library enforces it.
    ///
    /// It fails on the same settings as [`run`](Self::run).
    pub fn warning(&self) -> Result<Option<String>> {
        let study = &self.design()?;
        let (n, limit) = (study.sizes[study.sizes.len() - 1], self.topic.practical_limit());
        Ok(match self.topic {
            Topic::Methods => methods::warning(study),
            Topic::LocalSearch => local::warning(study),
            Topic::Growth => growth::warning(study),
            Topic::PhaseTransition => transition::warning(study)?,
            _ => (n > limit).then(|| {
                format!("n = {n} could take hours, and this study is practical up to n = {limit}")
            }),
        })
    }

    /// Runs every search that the table needs.
    pub fn run(&self, control: &Control) -> Result<Table> {
        let mut study = self.design()?;
        if self.topic.default_runs().is_some() {
            study.seed = control.seed(self.seed);
        }
        let (study, sizes) = (&study, &study.sizes[..]);
        control.in_pool(|| match self.topic {
            Topic::Pruning => effort::pruning(sizes, control),
            Topic::Symmetry => symmetry::study(sizes, control),
            Topic::ForwardChecking => effort::forward_checking(sizes, control),
            Topic::FirstSolution => effort::first_solution(sizes, control),
            Topic::Methods => methods::study(study, control),
            Topic::Products => products::study(sizes, control),
            Topic::Ordering => ordering::study(sizes, control),
            Topic::LocalSearch => local::study(study, control),
            Topic::PhaseTransition => transition::study(study, control),
            Topic::Growth => growth::study(study, control),
        })
    }

    fn design(&self) -> Result<Design> {
        let Self { topic, runs, time_per_run, kind, .. } = *self;
        let given = self.sizes.clone().unwrap_or_else(|| topic.default_sizes());
        require(given.len() <= Self::MAX_SIZES, "a study takes at most 1000 sizes")?;
        let sizes = Vec::from_iter(BTreeSet::from_iter(given));
        require(sizes.first().is_some_and(|&n| n > 0), "a study needs sizes of 1 or more")?;
        within_limit("n for this study", sizes[sizes.len() - 1], topic.max_n())?;
        require(
            runs.is_none() || topic.default_runs().is_some(),
            "`runs` is for the methods, local-search, phase-transition and growth studies",
        )?;
        require(
            time_per_run.is_none() || matches!(topic, Topic::Methods | Topic::PhaseTransition),
            "`time_per_run` is for the methods and phase-transition studies",
        )?;
        require(
            kind.is_none() || topic == Topic::PhaseTransition,
            "`kind` is for the phase-transition study",
        )?;
        let runs = runs.or(topic.default_runs()).unwrap_or(1);
        require(runs > 0, "`runs` must be at least 1")?;
        require(runs > 1 || topic != Topic::Growth, "an estimate needs at least 2 samples")?;
        within_limit("the number of runs", runs, Self::MAX_RUNS)?;
        let time_per_run = seconds("time_per_run", time_per_run.unwrap_or(2.0))?;
        Ok(Design { sizes, seed: 0, runs, time_per_run, clues: kind.unwrap_or_default() })
    }
}

impl Design {
    fn seeds(&self) -> impl Iterator<Item = u64> {
        (0..self.runs as u64).map(|offset| self.seed.wrapping_add(offset))
    }

    /// Speaks up if so many runs would take over an hour, should they all use their whole time.
    fn warning_of_hours(&self, runs: usize) -> Option<String> {
        let seconds = self.time_per_run.as_secs_f64();
        let hours = runs as f64 * seconds / 3600.0;
        (hours > 1.0)
            .then(|| format!("{runs} runs of up to {seconds} s could take {hours:.1} hours"))
    }
}

/// Makes a row of each job, in parallel, and reports them as they finish.
fn rows<J: Copy + Sync, R: Send>(
    jobs: &[J],
    control: &Control,
    row: impl Fn(J, &Control) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let (quiet, done) = (control.quiet(), AtomicU64::new(0));
    let run = |&job: &J| {
        control.check()?;
        let row = row(job, &quiet)?;
        control.report(done.fetch_add(1, Ordering::Relaxed) + 1, Some(jobs.len() as u64), "rows");
        Ok(row)
    };
    jobs.par_iter().with_max_len(1).map(run).collect()
}

fn nodes(search: Search, control: &Control) -> Result<Cell> {
    Ok(Cell::Count(search.measure_in_current_pool(control)?.nodes))
}

/// Of an even number of values, the higher middle one.
fn median<T: Ord + Copy>(mut values: Vec<T>) -> Option<T> {
    values.sort_unstable();
    values.get(values.len() / 2).copied()
}
