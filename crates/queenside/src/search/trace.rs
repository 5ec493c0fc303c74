//! Recording each move of a search.

use super::walk::{Halt, Observer, Walk};
use super::{Cut, Order, Search};
use crate::board::Square;
use crate::error::within_limit;
use crate::numbers::counted;
use crate::{Error, Result};

/// Past its record, a search goes on for about this many times as long, to learn how it ends.
pub(crate) const RUNS_ON: usize = 100;

/// The moves of a search, in order. It takes n up to 32, and holds up to 1,000,000 steps.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trace {
    /// The size of the board, and the techniques.
    pub search: Search,
    /// The switches of the search in words, such as "pruning" and "forward checking".
    pub techniques: Vec<&'static str>,
    /// What the search did, starting from the empty board.
    pub steps: Vec<Step>,
    /// Whether the cap on steps ended the record before the search had ended.
    pub cut_short: bool,
    /// The nodes of the whole search, unless it went on far past the record.
    pub nodes: Option<u64>,
    /// The squares that are forbidden whatever else is on the board, and by which rule.
    pub barred: Vec<(Square, Cut)>,
    /// What the search found, and what that does and does not show, in a sentence or two.
    pub result: String,
}

/// One move of the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// A queen goes on a square, which makes a node.
    Place {
        /// The square's row.
        row: usize,
        /// The square's column.
        column: usize,
    },
    /// A square is passed over.
    Skip {
        /// The square's row.
        row: usize,
        /// The square's column.
        column: usize,
        /// Why.
        cut: Cut,
    },
    /// The queens on the board are a solution.
    Solution,
    /// The latest queen is taken back.
    Backtrack,
}

impl Trace {
    const MAX_N: usize = 32;
    const MAX_STEPS: usize = 1_000_000;

    pub(crate) fn check_limits(n: usize, max_steps: usize) -> Result<()> {
        if n == 0 {
            return Err(Error::Invalid("a trace needs a board: n must be at least 1".into()));
        }
        within_limit("n for a trace", n, Self::MAX_N)?;
        within_limit("the number of steps", max_steps, Self::MAX_STEPS)
    }
}

/// The first moves of a search.
struct Recorder {
    steps: Vec<Step>,
    room: usize,
}

impl Recorder {
    fn note(&mut self, step: Step) {
        if self.steps.len() < self.room {
            self.steps.push(step);
        }
    }
}

impl Observer for Recorder {
    const WATCHES_CUTS: bool = true;

    fn place(&mut self, _depth: usize, row: usize, column: usize) {
        self.note(Step::Place { row, column });
    }

    fn cut(&mut self, row: usize, column: usize, cut: Cut) {
        self.note(Step::Skip { row, column, cut });
    }

    fn lift(&mut self) {
        self.note(Step::Backtrack);
    }
}

impl Search {
    /// Runs the search and records up to `max_steps` of its moves. It then runs on without recording,
    /// for up to 100 times that many nodes, so that its result is that of the whole search.
    pub fn trace(self, max_steps: usize) -> Result<Trace> {
        Trace::check_limits(self.n, max_steps)?;
        let mut walk = Walk::new(self, 0..self.n);
        let mut record = Recorder { steps: Vec::new(), room: max_steps + 1 };
        let (mut found, mut in_middle) = (0, 0);
        let has_ended = loop {
            let halt = walk.advance(1, &mut record);
            if halt == Halt::Solution {
                record.note(Step::Solution);
                found += 1;
                in_middle += u64::from(2 * walk.queens()[0] as usize + 1 == self.n);
            }
            let has_ended = halt == Halt::Finished || (self.first && found > 0);
            if has_ended || walk.nodes() > (RUNS_ON * record.room) as u64 {
                break has_ended;
            }
        };
        let Recorder { mut steps, .. } = record;
        let (n, cut_short) = (self.n, steps.len() > max_steps);
        steps.truncate(max_steps);
        let barred = (0..n * n).filter_map(|at| {
            Some((Square::at((at / n) as u32, (at % n) as u32), self.bars(at / n, at % n)?))
        });
        let nodes = has_ended.then(|| walk.nodes());
        let goes_on = || {
            format!("The search goes on past {}.", counted((RUNS_ON * max_steps) as u64, "node"))
        };
        Ok(Trace {
            search: self,
            techniques: self.techniques(),
            steps,
            cut_short,
            nodes,
            barred: barred.collect(),
            result: nodes.map_or_else(goes_on, |nodes| self.result(nodes, found, in_middle)),
        })
    }

    fn result(self, nodes: u64, found: u64, in_middle: u64) -> String {
        let (nodes, solutions) = (counted(nodes, "node"), counted(found, "solution"));
        let board = format!("{0} x {0} {1}", self.n, if self.wraps() { "torus" } else { "board" });
        let start = if self.n % 2 == 1 { "left half or the middle" } else { "left half" };
        match found {
            0 if self.parity => format!(
                "No solution turned up in {nodes}. That proves nothing, since the parity rule \
                 discards boards."
            ),
            0 => format!("The {board} has no solution: {nodes} ruled out every board."),
            _ if self.first => format!("The first solution took {nodes}."),
            _ if self.parity => format!(
                "The search found {solutions} in {nodes}. The parity rule discards boards, so \
                 that need not be all."
            ),
            _ if self.half => format!(
                "The search found {solutions} with the first queen in the {start}, in {nodes}. \
                 With their mirror images, the {board} has {}.",
                counted(2 * found - in_middle, "solution")
            ),
            _ => format!("The {board} has {solutions}, found in {nodes}."),
        }
    }

    fn techniques(self) -> Vec<&'static str> {
        let switches = [
            (true, if self.pruning { "pruning" } else { "no pruning" }),
            (self.half, "half the first row"),
            (self.forward_check, "forward checking"),
            (self.order == Order::Fewest, "the most constrained row first"),
            (self.middle_out, "columns from the middle out"),
            (self.parity, "the parity rule"),
            (self.first, "stopping at the first solution"),
            (self.wraps(), "wrapped diagonals"),
        ];
        switches.into_iter().filter_map(|(on, name)| on.then_some(name)).collect()
    }
}
