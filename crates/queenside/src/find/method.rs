//! Every method behind one call.

use super::trace::{Moves, Recorder};
use super::{Genetic, Local, LocalSearch, Product, Run, construct, is_solvable};
use crate::complete::FirstSolution;
use crate::numbers::counted;
use crate::search::{self, DancingLinks, Order, Search};
use crate::{Control, Error, Outcome, Reason, Result, Solution};

/// A way to find one solution.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Method {
    /// A formula. [`Construction`](super::Construction) gives the same board without storing it.
    Construct,
    /// One board nested in another.
    Product(Product),
    /// Backtracking under [the parity rule](Search::parity), which may miss every solution.
    Parity,
    /// A greedy random start, repaired by swaps.
    Local(Local),
    /// A population of boards that evolves.
    Genetic(Genetic),
    /// The lexicographically first solution, by asking the completion solver about one row at a time.
    First {
        /// The columns of the top rows, to [go on from](FirstSolution::resume).
        resume: Vec<u32>,
    },
    /// Row-by-row backtracking. With [`Order::Fewest`] it also checks forward, which is free.
    Ordered {
        /// Which row to fill next.
        order: Order,
        /// Whether to try columns [from the middle](Search::middle_out).
        middle_out: bool,
    },
    /// An exact cover, by [`DancingLinks`].
    DancingLinks,
    /// Hill climbing, min-conflicts or simulated annealing.
    LocalSearch(LocalSearch),
}

impl Method {
    /// Looks for a solution of an n x n board.
    ///
    /// When the time limit of `control` passes, the outcome is [`Outcome::GaveUp`].
    pub fn run(&self, n: usize, control: &Control) -> Result<Run> {
        Ok(Run { unit: self.unit(), ..self.search(n, control)? })
    }

    pub(crate) fn unit(&self) -> &'static str {
        match self {
            Self::Construct | Self::Product(_) => "rows",
            Self::Local(_) => "swaps",
            Self::LocalSearch(_) => "steps",
            Self::Genetic(_) => "generations",
            _ => "nodes",
        }
    }

    fn search(&self, n: usize, control: &Control) -> Result<Run> {
        let built = |board: Result<Solution>| {
            let rows = board.as_ref().map_or(0, Solution::n);
            Ok(Run::new(Outcome::or_out_of_time(board.map(Outcome::Solved))?, rows as u64))
        };
        self.validate(n)?;
        match self {
            &Self::Ordered { order, middle_out } => {
                let search = Search::new(n).order(order).middle_out(middle_out);
                let search = search.forward_check(order == Order::Fewest);
                backtrack(search, Outcome::Impossible, control)
            }
            Self::DancingLinks => {
                let (effort, found) = DancingLinks::new(n).first(true).run(control);
                let found = found.map(|found| found.map_or(Outcome::Impossible, Outcome::Solved));
                Ok(Run::new(Outcome::or_out_of_time(found)?, effort.nodes as u64))
            }
            _ if !is_solvable(n) => Ok(Run::new(Outcome::Impossible, 0)),
            Self::Construct => built(construct(n, control)),
            Self::Product(product) => built(product.build(n, control)),
            Self::Parity => {
                let exhausted = Outcome::gave_up(Reason::Exhausted, None);
                backtrack(Search::new(n).parity(true), exhausted, control)
            }
            Self::Local(local) => local.run(n, control),
            Self::Genetic(genetic) => genetic.run(n, control, &mut ()),
            Self::LocalSearch(search) => search.run(n, control, &mut ()),
            Self::First { resume } => {
                let mut search = FirstSolution::new(n)?.resume(resume.clone())?;
                let run = Run::new(search.run(control)?, search.nodes());
                Ok(Run { fixed: search.fixed().into(), ..run })
            }
        }
    }

    /// Runs a local or genetic search, and records its start and up to `max_steps` events more.
    ///
    /// It makes the same moves as [`run`](Self::run), within the limits of a [`search::Trace`]. It
    /// also runs on a board that has no solution, where it can only give up.
    pub fn trace(&self, n: usize, max_steps: usize, control: &Control) -> Result<Moves> {
        search::Trace::check_limits(n, max_steps)?;
        self.validate(n)?;
        let mut recorder = Recorder { events: Vec::new(), max_steps, seen: 0 };
        let ((method, settings), run, unit) = match self {
            Self::LocalSearch(search) => {
                (search.description(n), search.run(n, control, &mut recorder), "step")
            }
            Self::Genetic(genetic) => {
                (genetic.description(), genetic.run(n, control, &mut recorder), "generation")
            }
            _ => return Err(Error::Invalid("only a local or genetic search moves queens".into())),
        };
        // The recorder ends a search that goes on too long, as a cancelled control would.
        control.check()?;
        let Recorder { events, seen, .. } = recorder;
        let (work, result) = match run {
            Err(Error::Cancelled) => (None, "The search goes on far past this record.".into()),
            run => run.map(|run| (Some(run.work), in_words(&run, unit)))?,
        };
        Ok(Moves { n, method, settings, cut_short: seen > events.len(), events, work, result })
    }

    /// Refuses the settings of a local or genetic search that do not suit an n x n board, as
    /// [`run`](Self::run) would.
    pub(crate) fn validate(&self, n: usize) -> Result<()> {
        match self {
            Self::LocalSearch(search) => search.validate(n),
            Self::Genetic(genetic) => genetic.validate(n),
            _ => Ok(()),
        }
    }
}

fn backtrack(search: Search, if_exhausted: Outcome, control: &Control) -> Result<Run> {
    let mut solutions = search.solutions()?;
    let found =
        solutions.try_next(control).map(|found| found.map_or(if_exhausted, Outcome::Solved));
    let outcome = Outcome::or_out_of_time(found)?;
    Ok(Run::new(outcome, solutions.nodes()))
}

fn in_words(run: &Run, unit: &str) -> String {
    let mut work = counted(run.work, unit);
    if run.restarts > 0 {
        work += &format!(" and {}", counted(run.restarts, "restart"));
    }
    match run.outcome {
        Outcome::GaveUp(why) => {
            format!("Gave up after {work}: {why}. That does not show that there is no solution.")
        }
        _ => format!("Solved in {work}."),
    }
}
