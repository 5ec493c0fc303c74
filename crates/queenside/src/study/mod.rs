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
mod local;
mod methods;
mod ordering;
mod products;
mod symmetry;
mod table;
mod transition;

use std::collections::BTreeSet;
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use rayon::prelude::*;

pub use local::course;
pub use methods::evolution;
pub use table::{Cell, Chart, Column, Series, Table};

use crate::complete::Kind;
use crate::error::{choose, within_limit};
use crate::search::Search;
use crate::{Control, Error, Result};

/// The question that a study answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Topic {
    /// How much of the full tree does pruning cut, and how much does the half board?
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

impl Topic {
    /// The sizes that a study takes unless told otherwise. They run in seconds.
    pub fn default_sizes(self) -> Vec<usize> {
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
    pub fn max_n(self) -> usize {
        match self {
            // The unpruned tree of n = 27 has more than 2^128 nodes.
            Self::Pruning | Self::ForwardChecking | Self::Products => 26,
            Self::Symmetry => symmetry::MAX_N,
            Self::FirstSolution | Self::Ordering => Search::MAX_N,
            Self::LocalSearch => local::max_n(),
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
    pub fn default_runs(self) -> Option<usize> {
        match self {
            Self::Methods => Some(10),
            Self::LocalSearch => Some(1000),
            Self::PhaseTransition => Some(100),
            Self::Growth => Some(300),
            _ => None,
        }
    }
}

/// Reads a topic's name in lower case with hyphens, such as "forward-checking".
impl FromStr for Topic {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let topics = [
            ("pruning", Self::Pruning),
            ("symmetry", Self::Symmetry),
            ("forward-checking", Self::ForwardChecking),
            ("first-solution", Self::FirstSolution),
            ("methods", Self::Methods),
            ("products", Self::Products),
            ("ordering", Self::Ordering),
            ("local-search", Self::LocalSearch),
            ("phase-transition", Self::PhaseTransition),
            ("growth", Self::Growth),
        ];
        choose("topic", name, &topics)
    }
}

/// A topic, and the sizes to study it at. The sizes run in parallel.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Study {
    topic: Topic,
    sizes: Vec<usize>,
    seed: u64,
    runs: usize,
    time_per_run: Duration,
    clues: Kind,
}

impl Study {
    /// The most sizes in one study.
    pub const MAX_SIZES: usize = 1000;
    /// The most runs of one random method at one size.
    pub const MAX_RUNS: usize = 10_000;

    /// A study of the topic's [default sizes](Topic::default_sizes).
    pub fn new(topic: Topic) -> Self {
        let time_per_run = Duration::from_secs(2);
        let (sizes, runs) = (topic.default_sizes(), topic.default_runs().unwrap_or(1));
        Self { topic, sizes, seed: 0, runs, time_per_run, clues: Kind::Blocked }
    }

    /// The board sizes, from 1 up. They are sorted, and repeats are dropped.
    pub fn sizes(self, sizes: impl IntoIterator<Item = usize>) -> Self {
        // Stopping one past the limit lets `run` refuse a huge range that was never stored.
        let mut distinct = BTreeSet::new();
        for size in sizes {
            if distinct.insert(size) && distinct.len() > Self::MAX_SIZES {
                break;
            }
        }
        Self { sizes: distinct.into_iter().collect(), ..self }
    }

    /// For a topic that uses chance: the first of the consecutive seeds to run. Default: 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// For a topic that uses chance: the runs behind each row. [The default](Topic::default_runs)
    /// is the topic's.
    pub fn runs(self, runs: usize) -> Self {
        Self { runs, ..self }
    }

    /// For [`Topic::Methods`] and [`Topic::PhaseTransition`]: the time after which a run gives up.
    /// Default: 2 s.
    pub fn time_per_run(self, time_per_run: Duration) -> Self {
        Self { time_per_run, ..self }
    }

    /// For [`Topic::PhaseTransition`]: what the clues are. Default: [`Kind::Blocked`].
    pub fn clues(self, clues: Kind) -> Self {
        Self { clues, ..self }
    }

    /// Why the study might run for hours, if it might. Nothing in the library enforces it.
    ///
    /// It fails on the same settings as [`run`](Self::run).
    pub fn warning(&self) -> Result<Option<String>> {
        let (n, limit) = (self.largest_valid_size()?, self.topic.practical_limit());
        Ok(match self.topic {
            Topic::Methods => methods::warning(self),
            Topic::LocalSearch => local::warning(self),
            Topic::Growth => growth::warning(self),
            Topic::PhaseTransition => transition::warning(self)?,
            _ => (n > limit).then(|| {
                format!("n = {n} could take hours, and this study is practical up to n = {limit}")
            }),
        })
    }

    /// Runs every search that the table needs.
    pub fn run(&self, control: &Control) -> Result<Table> {
        self.largest_valid_size()?;
        let sizes = self.sizes.as_slice();
        control.in_pool(|| match self.topic {
            Topic::Pruning => effort::pruning(sizes, control),
            Topic::Symmetry => symmetry::study(sizes, control),
            Topic::ForwardChecking => effort::forward_checking(sizes, control),
            Topic::FirstSolution => effort::first_solution(sizes, control),
            Topic::Methods => methods::study(self, control),
            Topic::Products => products::study(sizes, control),
            Topic::Ordering => ordering::study(sizes, control),
            Topic::LocalSearch => local::study(self, control),
            Topic::PhaseTransition => transition::study(self, control),
            Topic::Growth => growth::study(self, control),
        })
    }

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

    fn largest_valid_size(&self) -> Result<usize> {
        let invalid = |message: &str| Err(Error::Invalid(message.into()));
        let (Some(1..), Some(&largest)) = (self.sizes.first(), self.sizes.last()) else {
            return invalid("a study needs sizes of 1 or more");
        };
        if self.sizes.len() > Self::MAX_SIZES {
            return invalid(&format!("a study takes at most {} sizes", Self::MAX_SIZES));
        }
        if self.runs == 0 {
            return invalid("a study needs at least one run of each method");
        }
        if self.runs == 1 && self.topic == Topic::Growth {
            return invalid("an estimate needs at least 2 samples");
        }
        within_limit("the number of runs", self.runs, Self::MAX_RUNS)?;
        within_limit("n for this study", largest, self.topic.max_n())?;
        Ok(largest)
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
    Ok(Cell::count(search.measure_in_current_pool(control)?.nodes))
}

/// Of an even number of values, the higher middle one.
fn median<T: Ord + Copy>(mut values: Vec<T>) -> Option<T> {
    values.sort_unstable();
    values.get(values.len() / 2).copied()
}
