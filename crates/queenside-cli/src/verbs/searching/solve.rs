//! `queenside solve`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::ValueEnum;
use queenside::find::{Construction, Local, Method, Product, Run};
use queenside::study::{self, Cell};
use queenside::{Error, Outcome, Solution};

use super::first::First;
use super::moving::{Mover, Moving};
use super::{Order, Ordering};
use crate::arguments;
use crate::exit::Answer;
use crate::input::board_or_file;
use crate::job::{Job, seed_or_drawn};
use crate::output::table::{Format, Plot};
use crate::output::{BoardOutput, note, writable};

const HELP: &str = "\
Limits on N: construct 4,000,000,000; product and local 1,000,000,000, at about 5 bytes a queen; \
min-conflicts 100,000,000; backtrack, parity, fewest and dlx 1,024, though backtrack can take hours \
past 35, dlx past 55 and fewest past 87; hill-climbing, annealing and genetic 1,000; first \
512, though past 80 it can take minutes or far longer.

Exits 1 for N = 2 and 3, which have no solution, and 3 if the search gives up.

Examples:
  queenside solve 8
  queenside solve 1000000 --seed 7 -o million.txt
  queenside solve 20 --method first --proof proofs
  queenside solve 8 --method hill-climbing --sideways 100 --restarts 0 --stats
  queenside solve 30 --method genetic --stats --plot evolution.svg
  queenside solve 20 --method product --outer '2 4 1 3'";

const COURSE: &str = "For --method hill-climbing, min-conflicts, annealing or genetic";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Name {
    /// construct, or local if there is a --seed
    Auto,
    /// A formula, streamed in constant memory
    Construct,
    /// An outer board with a toroidal inner board in place of each queen
    Product,
    /// Row-by-row backtracking
    Backtrack,
    /// Backtracking under the parity rule
    Parity,
    /// A random board, by a greedy start and swaps
    Local,
    /// A random board, by evolving a population
    Genetic,
    /// The lexicographically first solution, much further than backtrack reaches
    First,
    /// Backtracking that checks forward and fills the most constrained row first
    Fewest,
    /// An exact cover, by dancing links
    Dlx,
    /// From a random board, always the best move of one queen within her row
    HillClimbing,
    /// From a greedy board, an attacked queen takes the best square of her row
    MinConflicts,
    /// Random moves, of which ever fewer bad ones are taken
    Annealing,
}

impl Name {
    fn mover(self) -> Option<Mover> {
        match self {
            Self::HillClimbing => Some(Mover::HillClimbing),
            Self::MinConflicts => Some(Mover::MinConflicts),
            Self::Annealing => Some(Mover::Annealing),
            Self::Genetic => Some(Mover::Genetic),
            _ => None,
        }
    }
}

/// Find one solution, at once or by a method of your choice
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Solve {
    /// The size of the board
    #[arg(value_parser = arguments::size, allow_negative_numbers = true)]
    n: usize,

    /// How to find it
    #[arg(long, value_enum, default_value = "auto")]
    method: Name,

    /// Makes a method that uses chance repeatable [default: drawn, and reported]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = arguments::seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,

    /// Report the work and the time on standard error
    #[arg(long)]
    stats: bool,

    #[command(flatten)]
    ordering: Ordering,

    #[command(flatten)]
    output: BoardOutput,

    /// The board whose queens are replaced: a file, or the board itself
    #[arg(long, value_name = "BOARD", help_heading = "For --method product")]
    outer: Option<PathBuf>,

    /// The board that replaces them, which must also solve the torus
    #[arg(long, value_name = "BOARD", help_heading = "For --method product")]
    inner: Option<PathBuf>,

    /// Give up after trying this many swaps [default: no limit]
    #[arg(long, value_name = "K", value_parser = arguments::size, help_heading = "For --method local")]
    swaps: Option<usize>,

    /// Threads to use [default: all]
    #[arg(long, value_name = "T", value_parser = arguments::positive, help_heading = "For --method first")]
    threads: Option<NonZeroUsize>,

    /// Write the conflicts at each step or generation, as CSV unless the name ends in .json or .md
    #[arg(long, value_name = "FILE", value_parser = writable(), help_heading = COURSE)]
    history: Option<PathBuf>,

    /// Draw the same figures
    #[arg(long, value_name = "FILE.svg|png", value_parser = Plot::parser(), help_heading = COURSE)]
    plot: Option<Plot>,

    #[command(flatten)]
    first: First,

    #[command(flatten)]
    moving: Moving,
}

impl Solve {
    pub fn run(self) -> Result<Answer> {
        self.output.check(self.n)?;
        let method = self.chosen_method()?;
        let (job, start) = (Job::start(self.threads, self.time_limit), Instant::now());
        if method == Method::Construct {
            self.output.write_columns(self.n, Construction::new(self.n)?.columns())?;
            self.report(&method, self.n as u64, 0, start);
            return Ok(Answer::Yes);
        }

        if method == Method::First {
            let (outcome, nodes) = self.first.search(self.n, self.output.bases.output(), &job)?;
            job.clear_bar();
            self.report(&method, nodes, 0, start);
            let answer = self.answer(outcome.clone())?;
            let board = outcome.solution();
            board.iter().try_for_each(|board| self.first.prove(board, &self.output, &job))?;
            return Ok(answer);
        }

        let run = method.run(self.n, job.control())?;
        job.clear_bar();
        self.report(&method, run.work, run.restarts, start);
        let course = self.course(&run);
        let answer = self.answer(run.outcome);
        // The history of a search that ran out of time is still wanted.
        drop(job);
        course.map_or(Ok(()), |table| self.record(&table)).and(answer)
    }

    fn answer(&self, outcome: Outcome) -> Result<Answer> {
        match outcome {
            Outcome::Solved(board) => {
                self.output.write_columns(self.n, board.into_columns()).map(|()| Answer::Yes)
            }
            Outcome::Impossible => Err(Error::NoSolution(self.n).into()),
            Outcome::GaveUp(why) => {
                note(format_args!("gave up: {why}"));
                Ok(Answer::GaveUp)
            }
        }
    }

    fn chosen_method(&self) -> Result<Method> {
        let is_ordered = self.ordering != Ordering::default();
        let name = match self.method {
            Name::Auto if is_ordered => Name::Backtrack,
            Name::Auto if self.seed.is_some() => Name::Local,
            name => name,
        };
        let has_factor = self.outer.is_some() || self.inner.is_some();
        ensure!(name == Name::Product || !has_factor, "--outer and --inner need --method product");
        ensure!(
            name == Name::First || !self.first.is_given(),
            "--proof and --resume need --method first"
        );
        ensure!(name == Name::Local || self.swaps.is_none(), "--swaps needs --method local");
        ensure!(
            matches!(name, Name::Backtrack | Name::Fewest) || !is_ordered,
            "--order and --middle-out need --method backtrack or fewest"
        );
        self.moving.check(name.mover())?;
        if let Some(mover) = name.mover() {
            return self.moving.method(mover, self.n, self.seed, self.output.bases.reader());
        }
        ensure!(
            self.history.is_none() && self.plot.is_none(),
            "--history and --plot need --method genetic, hill-climbing, min-conflicts or annealing"
        );
        let ordered = |ordering: Ordering| Method::Ordered {
            order: ordering.of_rows(),
            middle_out: ordering.middle_out,
        };
        Ok(match name {
            Name::Product => {
                let outer = self.factor(self.outer.as_deref()).context("--outer")?;
                let inner = self.factor(self.inner.as_deref()).context("--inner")?;
                let product = outer.into_iter().fold(Product::new(), Product::outer);
                Method::Product(inner.into_iter().fold(product, Product::inner))
            }
            Name::Backtrack if is_ordered => ordered(self.ordering),
            Name::Backtrack => Method::Backtrack,
            Name::Fewest => ordered(Ordering { order: Order::Fewest, ..self.ordering }),
            Name::Dlx => Method::DancingLinks,
            Name::Parity => Method::Parity,
            Name::First => Method::First,
            Name::Local => {
                let local = Local::new(seed_or_drawn(self.seed));
                Method::Local(self.swaps.map_or(local, |swaps| local.max_swaps(swaps as u64)))
            }
            _ => Method::Construct,
        })
    }

    fn factor(&self, argument: Option<&Path>) -> Result<Option<Solution>> {
        let Some(argument) = argument else { return Ok(None) };
        let board = board_or_file(&self.output.bases.reader(), argument)?;
        Ok(Some(board.try_into().context("the board is not a solution")?))
    }

    fn report(&self, method: &Method, work: u64, restarts: u64, start: Instant) {
        if self.stats {
            note(format_args!("{}: {work}", method.unit()));
            if matches!(method, Method::LocalSearch(_)) {
                note(format_args!("restarts: {restarts}"));
            }
            note(format_args!("time: {}", Cell::Seconds(start.elapsed().as_secs_f64())));
        }
    }

    /// The conflicts over time, if they were asked for.
    fn course(&self, run: &Run) -> Option<study::Table> {
        (self.history.is_some() || self.plot.is_some()).then(|| match self.method {
            Name::Genetic => study::evolution(&run.generations),
            _ => study::course(&run.course),
        })
    }

    fn record(&self, course: &study::Table) -> Result<()> {
        if let Some(path) = &self.history {
            Format::of(path).unwrap_or(Format::Csv).write(course, Some(path))?;
        }
        self.plot.as_ref().map_or(Ok(()), |plot| plot.write(course))
    }
}
