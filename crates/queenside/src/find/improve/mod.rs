//! The textbook's local searches: one loop that moves a queen within her row, and three rules for
//! choosing the move.

mod annealing;
mod climbing;
mod min_conflicts;

use rand::{RngExt, SeedableRng};

pub use annealing::Schedule;

use super::conflicts::{Board, full_rows};
use super::trace::{Event, Origin, Watcher};
use super::{CoursePoint, Random, Run};
use crate::error::{within_limit, within_memory};
use crate::numbers::counted;
use crate::{Control, Error, Outcome, Placement, Reason, Result, Solution};

/// The most samples in a run's course.
const MAX_SAMPLES: usize = 10_000;

/// How a [`LocalSearch`] chooses its moves. Min-conflicts takes n up to 10^8, and the others 1,000.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Strategy {
    /// From a random board, makes the move that leaves the fewest attacking pairs, with ties at
    /// random. It is stuck when no move helps.
    HillClimbing {
        /// How many moves in a row may leave the number of pairs as it is.
        sideways: u64,
    },
    /// From a greedy start, takes an attacked queen at random and gives her the least attacked
    /// square of her row, with ties at random. It is stuck when 100 + n steps bring no gain.
    MinConflicts,
    /// From a random board, offers random moves. One that adds d pairs at temperature T is made with
    /// chance e^(-d/T), and any other always. It is stuck when the schedule ends.
    Annealing(Schedule),
}

/// The settings of [`Method::LocalSearch`](super::Method::LocalSearch), whose work is its steps.
#[derive(Clone, Debug, PartialEq, derive_setters::Setters)]
#[setters(strip_option)]
#[must_use]
pub struct LocalSearch {
    /// How it chooses its moves.
    pub strategy: Strategy,
    /// Makes it repeatable.
    pub seed: u64,
    /// The board to start from, which has one queen in each row. A restart does not return to it.
    pub start: Option<Placement>,
    /// It gives up when it is stuck after this many fresh starts. Default: 10,000 for hill climbing,
    /// which seldom succeeds at once, and 100 for the others.
    pub restarts: u64,
    /// It gives up after this many steps in all.
    pub max_steps: u64,
}

/// What sets one local search apart. Each attempt has a new one.
trait Rule {
    /// Steps between looks at the clock.
    const BATCH: u64 = 1;

    /// The board to start from, unless one is given.
    fn start(n: usize, random: &mut Random, _control: &Control) -> Result<(Board, Origin)> {
        let mut board = Board::empty(n);
        (0..n).for_each(|_| board.push(below(n, random)));
        Ok((board, Origin::Random))
    }

    /// Takes a step on a board that has conflicts and says which, or is stuck.
    fn step(&mut self, board: &mut Board, random: &mut Random) -> Option<Event>;
}

impl LocalSearch {
    /// The largest board that every strategy takes.
    pub(crate) const MAX_N: usize = 1000;

    /// A search from a start of its own choosing, which starts afresh when it is stuck.
    pub fn new(strategy: Strategy, seed: u64) -> Self {
        let restarts = if matches!(strategy, Strategy::HillClimbing { .. }) { 10_000 } else { 100 };
        Self { strategy, seed, start: None, restarts, max_steps: u64::MAX }
    }

    pub(super) fn validate(&self, n: usize) -> Result<()> {
        let limit = if self.strategy == Strategy::MinConflicts { 100_000_000 } else { Self::MAX_N };
        within_limit("n for this local search", n, limit)?;
        if let Some(size) = self.start.as_ref().map(Placement::n).filter(|&size| size != n) {
            let rows = counted(size as u64, "row");
            return Err(Error::Invalid(format!("the start board has {rows}, not {n}")));
        }
        self.start_columns()?;
        match self.strategy {
            Strategy::Annealing(schedule) => schedule.validate(),
            _ => Ok(()),
        }
    }

    /// Its name, and its settings in words.
    pub(super) fn description(&self, n: usize) -> (&'static str, Vec<String>) {
        let (name, setting) = match self.strategy {
            Strategy::HillClimbing { sideways: 0 } => ("hill climbing", "no sideways moves".into()),
            Strategy::HillClimbing { sideways } => {
                ("hill climbing", format!("up to {} in a row", counted(sideways, "sideways move")))
            }
            Strategy::MinConflicts => ("min-conflicts", "ties broken at random".into()),
            Strategy::Annealing(schedule) => ("simulated annealing", schedule.description(n)),
        };
        let restarts = match self.restarts {
            0 => "no restarts".into(),
            restarts => format!("up to {}", counted(restarts, "restart")),
        };
        (name, vec![setting, restarts, format!("seed {}", self.seed)])
    }

    /// For settings that are valid.
    pub(super) fn run(
        &self,
        n: usize,
        control: &Control,
        watcher: &mut impl Watcher,
    ) -> Result<Run> {
        within_memory(n, Board::BYTES_A_ROW + 8)?;
        let mut tally = Tally { run: Run::new(Outcome::Impossible, 0), fewest: None, stride: 1 };
        let ended = match self.strategy {
            Strategy::HillClimbing { sideways } => {
                self.improve(n, |_| climbing::Climbing::new(sideways), &mut tally, control, watcher)
            }
            Strategy::MinConflicts => {
                self.improve(n, min_conflicts::MinConflicts::new, &mut tally, control, watcher)
            }
            Strategy::Annealing(schedule) => {
                self.improve(n, |_| schedule.begin(n), &mut tally, control, watcher)
            }
        };
        let Tally { run, fewest, .. } = tally;
        let outcome = match ended {
            Ok(Some(solution)) => Outcome::Solved(solution),
            Ok(None) if run.work == self.max_steps => Outcome::gave_up(Reason::StepLimit, fewest),
            Ok(None) => Outcome::gave_up(Reason::Stalled, fewest),
            Err(Error::TimedOut) => Outcome::gave_up(Reason::TimeLimit, fewest),
            Err(error) => return Err(error),
        };
        Ok(Run { outcome, ..run })
    }

    fn improve<R: Rule>(
        &self,
        n: usize,
        new_rule: impl Fn(&Board) -> R,
        tally: &mut Tally,
        control: &Control,
        watcher: &mut impl Watcher,
    ) -> Result<Option<Solution>> {
        let mut random = Random::seed_from_u64(self.seed);
        let mut given = self.start_columns()?;
        loop {
            let (mut board, origin) = match given.take() {
                Some(columns) => (Board::of(columns), Origin::Given),
                None => R::start(n, &mut random, control)?,
            };
            let start = || Event::Start { board: board.columns().into(), origin };
            watcher.see(board.conflicts(), start)?;
            let mut rule = new_rule(&board);
            let is_stuck = loop {
                let steps = tally.run.work;
                tally.note(board.conflicts());
                if board.conflicts() == 0 || steps == self.max_steps {
                    break false;
                } else if steps.is_multiple_of(R::BATCH) {
                    control.check()?;
                    control.report(steps, None, "steps");
                }
                let Some(event) = rule.step(&mut board, &mut random) else { break true };
                tally.run.work += 1;
                watcher.see(board.conflicts(), || event)?;
            };
            if is_stuck {
                watcher.see(board.conflicts(), || Event::Stuck)?;
            }
            if !is_stuck || tally.run.restarts == self.restarts {
                tally.sample(board.conflicts());
                let solved = (board.conflicts() == 0).then(|| board.into_columns());
                return solved.map(|columns| Solution::checked(columns, control)).transpose();
            }
            tally.run.restarts += 1;
        }
    }

    fn start_columns(&self) -> Result<Option<&[u32]>> {
        self.start.as_ref().map(|board| full_rows(board, "the start board")).transpose()
    }
}

/// The figures of a run so far.
struct Tally {
    run: Run,
    fewest: Option<u64>,
    /// The steps between samples, a power of two.
    stride: u64,
}

impl Tally {
    fn note(&mut self, conflicts: u64) {
        self.fewest = Some(self.fewest.map_or(conflicts, |fewest| fewest.min(conflicts)));
        if self.run.work & (self.stride - 1) == 0 {
            self.sample(conflicts);
        }
        if self.run.course.len() >= MAX_SAMPLES {
            self.stride *= 2;
            self.run.course.retain(|sample| sample.step.is_multiple_of(self.stride));
        }
    }

    /// A restart takes no step, and its board replaces the one that was stuck.
    fn sample(&mut self, conflicts: u64) {
        let step = self.run.work;
        self.run.course.pop_if(|last| last.step == step);
        self.run.course.push(CoursePoint { step, conflicts });
    }
}

/// The same draw on every platform, whatever the width of its `usize`.
fn below(bound: usize, random: &mut Random) -> usize {
    random.random_range(0..bound as u32) as usize
}

/// One of the cheapest items at random, its cost, and how many are as cheap.
fn cheapest<T, C: Ord + Copy>(
    items: impl Iterator<Item = (T, C)>,
    random: &mut Random,
) -> Option<(T, C, usize)> {
    let (mut least, mut tied) = (None, Vec::new());
    items.for_each(|(item, cost)| {
        if least.is_none_or(|least| cost < least) {
            least = Some(cost);
            tied.clear();
        }
        if least == Some(cost) {
            tied.push(item);
        }
    });
    let (least, ties) = (least?, tied.len());
    Some((tied.swap_remove(below(ties, random)), least, ties))
}
