//! Completes an instance, or shrinks an impossible one until none of its clues can be spared.

use super::explanation::{Argument, Explanation};
use super::{Clue, Completion, Instance};
use crate::error::within_limit;
use crate::{Control, Error, Outcome, Result};

/// Past this n, a search for each clue of a clash would take longer than naming them is worth.
const LARGEST_CLASH_TESTED: usize = 1_000_000;

impl Instance {
    /// Finds one completion, or proves that there is none. Two clues that clash outright come with
    /// their [explanation](Completion::explanation).
    ///
    /// It gives up at the time limit, or if the board is past the exact solver's limit
    /// ([`MAX_FREE_ROWS`](Self::MAX_FREE_ROWS)) and swap repair stalls.
    ///
    /// ```
    /// use queenside::complete::Instance;
    /// use queenside::{Control, Outcome};
    ///
    /// let corner = Instance::new(4)?.with_queens([(0, 0)])?;
    /// assert_eq!(corner.complete(&Control::new())?.outcome, Outcome::Impossible);
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn complete(&self, control: &Control) -> Result<Completion> {
        let completion = self.decide(control)?;
        let is_impossible = completion.outcome == Outcome::Impossible;
        let explanation = if is_impossible { self.explain_clash(control)? } else { None };
        Ok(Completion { explanation, ..completion })
    }

    /// Why there is no completion, if two clues clash outright.
    pub fn explain_clash(&self, control: &Control) -> Result<Option<Explanation>> {
        let Some(clash) = self.clash() else { return Ok(None) };
        // A clash is the plainest reason, even where one of its clues has no completion alone.
        let (n, mut is_minimal) = (self.rules(), self.n() <= LARGEST_CLASH_TESTED);
        for clue in clash {
            let alone = Self::from_clues(n, [clue])?;
            is_minimal = is_minimal && alone.decide(&control.quiet())?.outcome.solution().is_some();
        }
        Explanation::new(Self::from_clues(n, clash)?, self.clues().count(), is_minimal).map(Some)
    }

    /// Like [`complete`](Self::complete), and if there is no board, says which clues are to blame.
    ///
    /// That takes a search for each clue. If the time limit cuts them short, the explanation is still
    /// true but may not be [minimal](Explanation::is_minimal). Unless two clues clash outright, n
    /// may be at most [`MAX_FREE_ROWS`](Self::MAX_FREE_ROWS).
    ///
    /// ```
    /// use queenside::board::Square;
    /// use queenside::complete::Instance;
    ///
    /// let instance = Instance::new(6)?.with_queens([(0, 0), (1, 3)])?;
    /// let why = instance.explain(&queenside::Control::new())?.explanation.unwrap();
    /// assert_eq!(why.clues().queens(), [Square::new(0, 0)]);
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn explain(&self, control: &Control) -> Result<Completion> {
        if self.clash().is_some() {
            return self.complete(control);
        }
        within_limit("n for an explanation", self.n(), Self::MAX_FREE_ROWS)?;
        let mut completion = self.decide(control)?;
        if completion.outcome != Outcome::Impossible {
            return Ok(completion);
        }
        let mut clues = self.clues().collect();
        let is_minimal = match shrink(&mut clues, self.n(), control) {
            Err(Error::TimedOut) => false,
            other => other.map(|()| true)?,
        };
        let clues = Self::from_clues(self.n(), clues)?;
        completion.explanation = Some(Explanation::new(clues, self.clues().count(), is_minimal)?);
        Ok(completion)
    }
}

/// `clues` is impossible throughout, so it is of use even after an error.
fn shrink(clues: &mut Vec<Clue>, n: usize, control: &Control) -> Result<()> {
    // While there is a proof that a reader can follow, drop only what that proof can spare.
    for most_steps in [0, usize::MAX] {
        drop_in_runs(clues, |rest| {
            control.check()?;
            let argument = Argument::by_forcing(&Instance::from_clues(n, rest.iter().copied())?)?;
            Ok(
                matches!(argument, Some(Argument::Forced { steps, .. }) if steps.len() <= most_steps),
            )
        })?;
    }
    let (total, mut kept) = (clues.len() as u64, 0);
    for done in 0..total {
        control.report(done, Some(total), "clues");
        // The clues together are impossible, so a board that keeps the others must break this one.
        let broken = match clues[kept] {
            Clue::Queen(square) => Some(Clue::Blocked(square)),
            Clue::Blocked(square) => Some(Clue::Queen(square)),
            Clue::Excluded(_) => None,
        };
        let others = clues[..kept].iter().chain(&clues[kept + 1..]).copied();
        if Instance::from_clues(n, others.chain(broken))?.is_possible(&control.quiet())? {
            kept += 1;
        } else {
            clues.remove(kept);
        }
    }
    Ok(())
}

/// If `holds` for the clues, drops all that it can spare, in runs that grow while they succeed.
fn drop_in_runs(clues: &mut Vec<Clue>, holds: impl Fn(&[Clue]) -> Result<bool>) -> Result<()> {
    if !holds(clues)? {
        return Ok(());
    }
    let (mut kept, mut run) = (0, 1);
    while kept < clues.len() {
        let end = clues.len().min(kept + run);
        let rest = [&clues[..kept], &clues[end..]].concat();
        if holds(&rest)? {
            (*clues, run) = (rest, 2 * (end - kept));
        } else if end - kept > 1 {
            run = (end - kept) / 2;
        } else {
            kept += 1;
        }
    }
    Ok(())
}
