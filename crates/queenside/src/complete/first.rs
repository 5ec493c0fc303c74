//! The lexicographically first solution.
//!
//! Each row in turn takes the first column from which the board can still be completed. The last
//! completion found answers for its own column, so only the columns before it are put to the test.

use std::time::Duration;

use web_time::Instant;

use super::exact::{self, Spent};
use super::{Clue, Instance};
use crate::board::Square;
use crate::error::within_limit;
use crate::numbers::counted;
use crate::{Control, Error, Notice, Outcome, Result, Solution};

/// A search that ends sooner than this is quicker to repeat than to resume.
const WORTH_RESUMING: Duration = Duration::from_secs(5);

/// The search for the lexicographically first solution, which can be stopped and resumed.
///
/// ```
/// use queenside::complete::FirstSolution;
///
/// let mut search = FirstSolution::new(8)?.resume([0, 4])?;
/// let board = search.run(&queenside::Control::new())?.solution().unwrap();
/// assert_eq!(board.columns(), [0, 4, 7, 5, 2, 6, 1, 3]);
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct FirstSolution {
    n: usize,
    fixed: Vec<u32>,
    effort: Spent,
}

impl FirstSolution {
    /// n may be at most [`Instance::MAX_FREE_ROWS`].
    pub fn new(n: usize) -> Result<Self> {
        within_limit("n for the first solution", n, Instance::MAX_FREE_ROWS)?;
        Ok(Self { n, fixed: Vec::new(), effort: Spent::default() })
    }

    /// Goes on from the columns that an earlier search [fixed](Self::fixed). They are taken on
    /// trust: the result is the first solution that starts with them.
    pub fn resume(self, columns: impl Into<Vec<u32>>) -> Result<Self> {
        let (n, fixed) = (self.n, columns.into());
        if fixed.len() > n || fixed.iter().any(|&column| column as usize >= n) {
            return Err(Error::Invalid(format!("the rows to resume from do not fit {n} x {n}")));
        }
        Ok(Self { fixed, ..self })
    }

    /// The columns of the top rows that are known so far.
    pub fn fixed(&self) -> &[u32] {
        &self.fixed
    }

    /// The exact solver's nodes so far.
    pub fn nodes(&self) -> u64 {
        self.effort.nodes
    }

    /// Searches. Once that has taken long, and if it ends with no board, the [fixed](Self::fixed) rows
    /// are a [`Notice`].
    pub fn run(&mut self, control: &Control) -> Result<Outcome> {
        let (start, trusted, mut told) = (Instant::now(), self.fixed.len(), 0);
        let mut tell = |fixed: &[u32], is_due: bool| {
            if is_due && std::mem::replace(&mut told, fixed.len()) < fixed.len() {
                control.notify(Notice::Fixed(fixed.into()));
            }
        };
        let ended =
            self.fix_rows(control, &mut |rows| tell(rows, start.elapsed() > WORTH_RESUMING));
        tell(&self.fixed, matches!(ended, Err(Error::TimedOut | Error::Cancelled)));
        if ended.is_ok() && trusted > 0 {
            control.warn(format!(
                "the search took {} on trust, so only a proof shows that no solution comes earlier",
                counted(trusted as u64, "row")
            ));
        }
        Outcome::or_out_of_time(ended)
    }

    fn fix_rows(&mut self, control: &Control, tell: &mut dyn FnMut(&[u32])) -> Result<Outcome> {
        // The first safe column is right for about the top third of the rows. A start that goes
        // further is refuted at once, whereas a shorter one would take a search to complete.
        let (mut start, mut refuted) = (self.with_first_safe_columns(), None);
        let mut best = loop {
            match self.complete(&start, control, tell)? {
                Some(board) => break board,
                None if start.len() > self.fixed.len() => refuted = start.pop(),
                None if start.is_empty() => return Ok(Outcome::Impossible),
                None => {
                    return Err(Error::Invalid("no solution has the rows to resume from".into()));
                }
            }
        };
        self.fixed = start;
        for row in self.fixed.len()..self.n {
            for column in refuted.take().map_or(0, |column| column + 1)..best.columns()[row] {
                let start = [&self.fixed[..], &[column]].concat();
                if let Some(earlier) = self.complete(&start, control, tell)? {
                    best = earlier;
                    break;
                }
            }
            self.fixed.push(best.columns()[row]);
        }
        Ok(Outcome::Solved(best))
    }

    /// The fixed rows, and each row after them with its first safe column until one has none.
    fn with_first_safe_columns(&self) -> Vec<u32> {
        let mut columns = self.fixed.clone();
        while let Some(column) = (0..self.n as u32).find(|&column| is_safe(&columns, column)) {
            columns.push(column);
        }
        columns
    }

    fn complete(
        &mut self,
        start: &[u32],
        control: &Control,
        tell: &mut dyn FnMut(&[u32]),
    ) -> Result<Option<Solution>> {
        let instance = Instance::new(self.n)?.with_queens(queens_of(start))?;
        if instance.clash().is_some() {
            return Ok(None);
        }
        tell(&self.fixed);
        let (whole, rows) = (control.clone(), self.fixed.len() as u64);
        let control = control.clone().on_progress(move |_| whole.report(rows, None, "rows fixed"));
        let added = exact::decide(instance.remainder()?, &control, &mut self.effort)?;
        added.map(|added| instance.checked(added, &control)).transpose()
    }
}

/// The queens of some top rows.
pub(super) fn queens_of(columns: &[u32]) -> impl Iterator<Item = Square> {
    (0..).zip(columns).map(|(row, &column)| Square::at(row, column))
}

/// Whether the row below some top rows has room for a queen in `column`.
pub(super) fn is_safe(columns: &[u32], column: u32) -> bool {
    let square = Square::at(columns.len() as u32, column);
    !queens_of(columns).any(|queen| Clue::Queen(queen).rules_out(square))
}
