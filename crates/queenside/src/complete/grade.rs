//! How hard a puzzle is: the strongest reasoning that it needs.

use super::Instance;
use super::exact::Remainder;
use crate::error::within_limit;
use crate::{Control, Result};

/// A kind of reasoning. Each includes those before it.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Grade {
    /// A row or column has one square left.
    Easy,
    /// A queen on some square would leave a row or column no room.
    Medium,
    /// A queen on some square would force others, and they would leave a line no room.
    Hard,
    /// Only a search decides.
    Expert,
}

crate::names::named!(Grade: "grade");

impl Grade {
    /// The largest board that is graded, or given a hint.
    pub const MAX_N: usize = 64;
}

impl Instance {
    /// The weakest reasoning that finishes the board, or `None` unless it has exactly one
    /// completion. n may be at most [`Grade::MAX_N`].
    ///
    /// ```
    /// use queenside::complete::{Grade, Instance};
    ///
    /// let puzzle = Instance::new(4)?.with_queens([(0, 1)])?;
    /// assert_eq!(puzzle.grade(&queenside::Control::new())?, Some(Grade::Easy));
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn grade(&self, control: &Control) -> Result<Option<Grade>> {
        if let Some(grade) = self.grade_up_to(Grade::Hard, control)? {
            return Ok(Some(grade));
        }
        let Some(added) = self.added_by_a_completion(control)? else { return Ok(None) };
        for queen in added {
            if !self.needs_queen_on(queen, control)? {
                return Ok(None);
            }
        }
        Ok(Some(Grade::Expert))
    }

    /// The grade, if reasoning no stronger than `strongest` finishes the board without a search.
    ///
    /// Closing a square never undoes a deduction, so the order in which they are made is free.
    pub(super) fn grade_up_to(&self, strongest: Grade, control: &Control) -> Result<Option<Grade>> {
        within_limit("n for a grade", self.n(), Grade::MAX_N)?;
        if self.clash().is_some() {
            return Ok(None);
        }
        let (mut remainder, mut needed) = (self.remainder()?, Grade::Easy);
        while remainder.settle().is_ok() {
            if remainder.rows_left() == 0 {
                return Ok(Some(needed));
            }
            let weakest = weakest_refutations(&remainder, control)?;
            let Some((grade, cells)) = weakest.filter(|&(grade, _)| grade <= strongest) else {
                break;
            };
            needed = needed.max(grade);
            cells.into_iter().for_each(|cell| remainder.close(cell));
        }
        Ok(None)
    }
}

/// The weakest reasoning short of a search that rules out any cell, and the cells that it rules out.
pub(super) fn weakest_refutations(
    settled: &Remainder,
    control: &Control,
) -> Result<Option<(Grade, Vec<u32>)>> {
    let (mut at_once, mut by_a_chain) = (Vec::new(), Vec::new());
    for &cell in &settled.open {
        control.check()?;
        let (mut trial, mut refuted) = (settled.clone(), &mut at_once);
        trial.place(cell);
        if trial.settle().is_err() {
            if trial.placed.len() > settled.placed.len() + 1 {
                refuted = &mut by_a_chain;
            }
            refuted.push(cell);
        }
    }
    let by_grade = [(Grade::Medium, at_once), (Grade::Hard, by_a_chain)];
    Ok(by_grade.into_iter().find(|(_, cells)| !cells.is_empty()))
}
