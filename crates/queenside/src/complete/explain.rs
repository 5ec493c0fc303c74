//! Completes an instance, or shrinks an impossible one until none of its clues can be spared.

use super::exact;
use super::explanation::{Argument, Explanation};
use super::{Clue, Completion, Instance};
use crate::error::within_limit;
use crate::reasons;
use crate::{Control, Error, Outcome, Result};

/// Past this n, a search for each clue of a clash would take longer than naming them is worth.
const LARGEST_CLASH_TESTED: usize = 1_000_000;

impl Instance {
    /// Finds one completion, or proves that there is none. Two clues that clash outright come with
    /// their [explanation](Completion::explanation).
    ///
    /// It gives up at the time limit, or if the board is past the exact solver's limit
    /// ([`MAX_FREE_ROWS`](Self::MAX_FREE_ROWS)) and swap repair stalls.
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
        let (rules, mut is_minimal) = (self.rules(), self.n() <= LARGEST_CLASH_TESTED);
        for clue in clash {
            let alone = Self::from_clues(rules, [clue])?;
            is_minimal = is_minimal && alone.decide(&control.quiet())?.outcome.solution().is_some();
        }
        let why = Explanation::new(&Self::from_clues(rules, clash)?, Argument::Clash(clash));
        Ok(Some(Explanation { is_minimal, ..why }))
    }

    /// The argument and what to take back, for a board that is known to be impossible.
    pub(crate) fn dead_end(&self, control: &Control) -> Result<Explanation> {
        let argument = match self.clash() {
            Some(clash) => Argument::Clash(clash),
            None if self.queens().len() > self.rules().pieces() => Argument::TooMany,
            None => match reasons::about(self, control).refute() {
                Err(Error::TimedOut) => Argument::Unsought,
                found => found?.map_or(Argument::Search, Argument::Reasons),
            },
        };
        let take_back = match self.to_take_back(&control.quiet()) {
            Err(Error::TimedOut | Error::OutOfTries(_)) => Vec::new(),
            take_back => take_back?,
        };
        Ok(Explanation { take_back, ..Explanation::new(self, argument) })
    }

    /// One of the player's clues if that is enough, and otherwise some of which none can be kept.
    fn to_take_back(&self, control: &Control) -> Result<Vec<Clue>> {
        let is_fixed =
            |clue: &Clue| self.is_fixed(*clue).unwrap_or(!matches!(clue, Clue::Queen(_)));
        let (mut kept, mut played): (Vec<_>, Vec<_>) = self.clues().partition(is_fixed);
        let is_possible = |clues: &[Clue]| {
            Self::from_clues(self.rules(), clues.iter().copied())?.is_possible(control)
        };
        if played.is_empty() || !is_possible(&kept)? {
            return Ok(Vec::new());
        }
        for spared in (0..played.len()).rev() {
            if is_possible(&[&kept, &played[..spared], &played[spared + 1..]].concat())? {
                return Ok(vec![played[spared]]);
            }
        }
        // Boards that are nearly full are the quickest to decide, so most clues are kept at once.
        let (mut doubtful, mut wrong) = (2, Vec::new());
        while doubtful < played.len() && !is_possible(&[&kept, &played[doubtful..]].concat())? {
            doubtful *= 2;
        }
        kept.extend(played.drain(doubtful.min(played.len())..));
        for clue in played {
            kept.push(clue);
            if !is_possible(&kept)? {
                wrong.extend(kept.pop());
            }
        }
        Ok(wrong)
    }

    /// Like [`complete`](Self::complete), and if there is no board, says why, what to take back, and
    /// which clues are to blame.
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
        within_limit("n for an explanation", self.rules().size().longer(), Self::MAX_FREE_ROWS)?;
        let mut completion = self.decide(control)?;
        if completion.outcome != Outcome::Impossible {
            return Ok(completion);
        }
        let why = self.dead_end(control)?;
        // With nothing to take back, the puzzle's own clues are at fault.
        let is_own = |clue: &Clue| self.is_fixed(*clue) == Some(true) && !why.take_back.is_empty();
        let (own, mut blamed): (Vec<_>, Vec<_>) = self.clues().partition(is_own);
        // A wall is closed whether or not it is blocked too.
        blamed.retain(|&clue| !matches!(clue, Clue::Blocked(at) if self.rules().is_wall(at)));
        let with =
            |clues: &[Clue]| Self::from_clues(self.rules(), own.iter().chain(clues).copied());
        // The verdict is still worth telling if the searches for the clues give up.
        let (is_minimal, has_stalled) = match shrink(&mut blamed, with, control) {
            Ok(()) => (true, false),
            Err(Error::TimedOut) => (false, false),
            Err(Error::OutOfTries(_)) => (false, true),
            Err(error) => return Err(error),
        };
        let clues = with(&blamed)?;
        let totals = clues.remainder().ok().and_then(exact::misses_the_totals);
        completion.explanation = Some(Explanation {
            clues,
            blamed: Some(blamed),
            is_minimal,
            has_stalled,
            totals,
            ..why
        });
        Ok(completion)
    }
}

/// The board `with` the clues is impossible throughout, so they are of use even after an error.
fn shrink(
    clues: &mut Vec<Clue>,
    with: impl Fn(&[Clue]) -> Result<Instance>,
    control: &Control,
) -> Result<()> {
    // Most can be dropped with no search, where forced queens refute the rest.
    drop_in_runs(clues, |rest| {
        control.check()?;
        Ok(with(rest)?.remainder().is_ok_and(|mut remainder| remainder.settle().is_err()))
    })?;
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
        if with(&Vec::from_iter(others.chain(broken)))?.is_possible(&control.quiet())? {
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
