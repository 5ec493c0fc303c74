//! Searches that share one tree, taking turns on one thread or running side by side on several.

use std::ops::AddAssign;

use rayon::prelude::*;

use super::steps::Log;
use crate::board::Square;

/// What a search has spent. Limits are set in work, not time, so that runs repeat.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spent {
    pub nodes: u64,
    /// An estimate of the nanoseconds taken, which lets unlike searches share a core fairly.
    pub work: u64,
}

impl AddAssign for Spent {
    fn add_assign(&mut self, other: Self) {
        self.nodes += other.nodes;
        self.work += other.work;
    }
}

/// Why a search came back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TurnEnd {
    Found,
    Exhausted,
    Paused,
}

/// A search that can be paused and divided, and can say why it leaves each board behind.
pub trait Solver: Send {
    /// Goes on until it finds a solution, runs out of boards, or `effort.work` reaches `limit`.
    fn advance(&mut self, effort: &mut Spent, limit: u64) -> TurnEnd {
        self.advance_telling(effort, limit, &mut ())
    }

    /// The same, for a search that is never split if its `log` is kept. When it runs out of boards,
    /// it has refuted the case that was open at its start.
    fn advance_telling(&mut self, effort: &mut Spent, limit: u64, log: &mut dyn Log) -> TurnEnd;

    /// The queens added, straight after [`TurnEnd::Found`].
    fn queens(&self) -> Vec<Square>;

    /// Gives up a large part of what is left, if there is more than one board.
    fn split(&mut self) -> Option<Box<dyn Solver>> {
        None
    }
}

/// The work of one turn: long enough to hide the hand-over, short enough to notice a deadline.
pub const TURN: u64 = 1_000_000;

pub struct Team {
    searches: Vec<Box<dyn Solver>>,
    pub effort: Spent,
}

impl Team {
    pub fn new(search: Box<dyn Solver>) -> Self {
        Self { searches: vec![search], effort: Spent::default() }
    }

    /// Drops its searches for a better one of the same board.
    pub fn restart(&mut self, search: Box<dyn Solver>) {
        self.searches = vec![search];
    }

    /// Enough searches that a thread whose search ends early finds another, unless the board has so
    /// many rows that each stack runs to megabytes.
    pub fn size_for(threads: usize, rows: usize) -> usize {
        if threads > 1 && rows <= 128 { 4 * threads } else { threads }
    }

    pub fn is_exhausted(&self) -> bool {
        self.searches.is_empty()
    }

    /// Divides the searches until there are `size` of them, or none will divide.
    pub fn grow_to(&mut self, size: usize) {
        let mut next = 0;
        while self.searches.len() < size && next < self.searches.len() {
            match self.searches[next].split() {
                Some(part) => self.searches.push(part),
                None => next += 1,
            }
        }
    }

    /// Gives each search a turn, and returns the queens of the first one to find a solution.
    pub fn find(&mut self) -> Option<Vec<Square>> {
        let found = self.round(|search, effort| {
            let step = search.advance(effort, TURN);
            (step, (step == TurnEnd::Found).then(|| search.queens()))
        });
        found.into_iter().flatten().next()
    }

    /// Gives each search a turn, and returns the number of solutions that they passed.
    pub fn count(&mut self) -> u64 {
        let counts = self.round(|search, effort| {
            let mut count = 0;
            loop {
                match search.advance(effort, TURN) {
                    TurnEnd::Found => count += 1,
                    step => return (step, count),
                }
            }
        });
        counts.into_iter().sum()
    }

    /// A team of several must be run inside a thread pool.
    fn round<T: Send>(
        &mut self,
        turn: impl Fn(&mut dyn Solver, &mut Spent) -> (TurnEnd, T) + Sync,
    ) -> Vec<T> {
        let take_turn = |search: &mut Box<dyn Solver>| {
            let mut effort = Spent::default();
            (turn(&mut **search, &mut effort), effort)
        };
        let turns: Vec<_> = match &mut self.searches[..] {
            [] => Vec::new(),
            [only] => vec![take_turn(only)],
            several => several.par_iter_mut().with_max_len(1).map(take_turn).collect(),
        };
        let mut steps = turns.iter().map(|((step, _), _)| *step);
        self.searches.retain(|_| steps.next() != Some(TurnEnd::Exhausted));
        turns.iter().for_each(|(_, effort)| self.effort += *effort);
        turns.into_iter().map(|((_, result), _)| result).collect()
    }
}
