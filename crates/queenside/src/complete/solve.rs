//! From an instance to a checked answer: by the exact solver, or for a large board by swap repair.

use super::exact::{self, Remainder, Spent};
use super::{Explanation, Instance};
use crate::board::Square;
use crate::error::within_memory;
use crate::repair::Repair;
use crate::{Control, Error, GaveUp, Outcome, Reason, Result, Solution, general, lines};

/// The most free rows that the exact solver takes if no line has over [`SPARSE_LINE`] open squares.
const MAX_SPARSE_ROWS: usize = 2048;
const SPARSE_LINE: usize = 127;

/// Past this many free rows, swap repair gets a short try before the exact solver.
const REPAIR_FIRST: usize = 64;

/// The answer for an instance, and the effort that it took.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub struct Completion {
    /// The board, the verdict that there is none, or neither.
    pub outcome: Outcome,
    /// Nodes of the exact solver. On a hard board they depend on the number of threads.
    pub nodes: u64,
    /// Swaps tried by swap repair.
    pub swaps: u64,
    /// Why there is no board, if that was [asked](Instance::explain) or two clues clash outright.
    pub explanation: Option<Explanation>,
}

impl Instance {
    /// The exact solver takes any instance with at most this many rows that have no given queen.
    ///
    /// It takes up to 2,048 of them if no line has more than 127 open squares.
    pub const MAX_FREE_ROWS: usize = 512;

    /// [`complete`](Self::complete), with no explanation.
    pub(super) fn decide(&self, control: &Control) -> Result<Completion> {
        let (mut effort, mut swaps) = (Spent::default(), 0);
        let outcome = Outcome::or_out_of_time(self.find(control, &mut effort, &mut swaps))?;
        Ok(Completion { outcome, nodes: effort.nodes, swaps, explanation: None })
    }

    /// To give up is an error here: [`Error::TimedOut`], or [`Error::OutOfTries`] if repair stalls.
    pub(super) fn is_possible(&self, control: &Control) -> Result<bool> {
        Ok(self.added_by_a_completion(control)?.is_some())
    }

    /// Whether every completion has a queen on `square`.
    pub(super) fn needs_queen_on(&self, square: Square, control: &Control) -> Result<bool> {
        Ok(!self.clone().with_blocked([square])?.is_possible(&control.quiet())?)
    }

    /// Like [`Self::is_possible`], with the queens that one completion has beside those given.
    pub(super) fn added_by_a_completion(&self, control: &Control) -> Result<Option<Vec<Square>>> {
        let is_added = |queen: &Square| self.queens().binary_search(queen).is_err();
        match self.decide(control)?.outcome {
            Outcome::Solved(board) => {
                Ok(Some(board.placement().queens().filter(is_added).collect()))
            }
            Outcome::Impossible => Ok(None),
            Outcome::GaveUp(GaveUp { reason: Reason::TimeLimit, .. }) => Err(Error::TimedOut),
            Outcome::GaveUp(why) => Err(Error::OutOfTries(why.to_string())),
        }
    }

    /// For queens that do not clash.
    pub(super) fn free_rows(&self) -> usize {
        self.n() - self.queens().len()
    }

    fn find(&self, control: &Control, effort: &mut Spent, swaps: &mut u64) -> Result<Outcome> {
        if self.rules().as_standard().is_none() {
            let mut work = [0; 2];
            let outcome = general::find(self, None, &mut work, control);
            [effort.nodes, *swaps] = work;
            return outcome;
        } else if self.clash().is_some() {
            return Ok(Outcome::Impossible);
        }
        let free_rows = self.free_rows();
        if (REPAIR_FIRST..=MAX_SPARSE_ROWS).contains(&free_rows) {
            match self.repair(200 * free_rows as u64, control, swaps)? {
                Outcome::GaveUp(GaveUp { reason: Reason::Stalled, .. }) => {}
                outcome => return Ok(outcome),
            }
        }
        match self.remainder() {
            Ok(remainder) => match exact::decide(remainder, control, effort)? {
                Some(added) => self.checked(added, control).map(Outcome::Solved),
                None => Ok(Outcome::Impossible),
            },
            Err(Error::TooLarge { .. }) => {
                self.repair(30_000_000 + self.n() as u64, control, swaps)
            }
            Err(error) => Err(error),
        }
    }

    fn repair(&self, max_swaps: u64, control: &Control, swaps: &mut u64) -> Result<Outcome> {
        let open_squares = self.open_squares();
        let is_open = |row, column| open_squares(Square::at(row as u32, column as u32));
        let repair = Repair { n: self.n(), pinned: self.queens(), is_open, seed: 0, max_swaps };
        let (outcome, tried) = repair.run(control)?;
        *swaps += tried;
        match outcome {
            Outcome::Solved(solution) => self.kept_by(solution).map(Outcome::Solved),
            // Repair counts only attacks, so its best board may still stand on blocked squares.
            Outcome::GaveUp(gave_up) => Ok(Outcome::gave_up(gave_up.reason, None)),
            Outcome::Impossible => Ok(outcome),
        }
    }

    /// What the given queens, which must not clash, leave for the exact solver.
    pub(super) fn remainder(&self) -> Result<Remainder> {
        let n = self.rules().standard_for("the exact solver")?;
        let free_rows = self.free_rows();
        let too_large = Error::TooLarge {
            what: "the number of rows without a queen",
            given: free_rows as u64,
            limit: Self::MAX_FREE_ROWS as u64,
        };
        if free_rows > MAX_SPARSE_ROWS {
            return Err(too_large);
        }
        let lines =
            |Square { row, column }: Square| lines::through(n, row as usize, column as usize);
        // Counts open squares, except on the lines that are taken.
        const TAKEN: u8 = u8::MAX;
        within_memory(n, 6)?;
        let mut sizes = vec![0; 6 * n];
        self.queens().iter().flat_map(|&queen| lines(queen)).for_each(|line| sizes[line] = TAKEN);
        let [rows, columns] = [0, n].map(|first| {
            (0..n as u32).filter(|&line| sizes[first + line as usize] != TAKEN).collect::<Vec<_>>()
        });

        let is_open = self.open_squares();
        let mut squares = Vec::new();
        for &row in &rows {
            for square in columns.iter().map(|&column| Square::at(row, column)) {
                if lines(square).iter().any(|&line| sizes[line] == TAKEN) || !is_open(square) {
                    continue;
                }
                squares.push(square);
                for line in lines(square).into_iter().filter(|_| free_rows > Self::MAX_FREE_ROWS) {
                    sizes[line] += 1;
                    if usize::from(sizes[line]) > SPARSE_LINE {
                        return Err(too_large);
                    }
                }
            }
        }
        Ok(Remainder::new(n, &rows, &columns, &squares))
    }

    /// [`Self::finished_by`] for the standard rules, where a board may be too large to sort, or to
    /// check with no look at the clock.
    pub(super) fn checked(&self, added: Vec<Square>, control: &Control) -> Result<Solution> {
        within_memory(self.n(), 5)?;
        let mut columns = vec![u32::MAX; self.n()];
        for queen in self.queens().iter().chain(&added) {
            columns[queen.row as usize] = queen.column;
        }
        self.kept_by(Solution::checked(columns, control)?)
    }
}
