//! Chooses the search whose proof of a board is shortest, and runs it.

use super::steps::Steps;
use super::team::{Solver, Spent, TURN, TurnEnd};
use super::{Remainder, branching, cases, pricing};
use crate::board::Square;
use crate::opb::Formula;
use crate::{Control, Error, Result};

/// A turn of the trial. Most boards are refuted by one search within a few.
const SHORT_TURN: u64 = TURN / 50;

type Start = fn(&Remainder) -> Box<dyn Solver>;

pub const SEARCHES: [Start; 4] = [
    |board| branching::search(board, None),
    cases::search,
    |board| pricing::search_upwards(board, false),
    |board| pricing::search_upwards(board, true),
];

/// The proof of one board that has no solution.
pub struct Refutation(Option<Box<dyn Solver>>);

impl Refutation {
    /// Starts on the board that `queens` leave, beside those of the formula. Returns `None` if that
    /// turns out to have a solution.
    pub fn begin(
        formula: Formula,
        queens: &[Square],
        mut board: Remainder,
        steps: &mut Steps,
        control: &Control,
    ) -> Result<Option<Self>> {
        if board.settle().is_err() {
            steps.refute_at_once(queens);
            return Ok(Some(Self(None)));
        }
        let mut trials = SEARCHES.map(|start| {
            let mut steps = Steps::new(formula);
            steps.begin(&[], &board);
            (steps.take().len() as u64, start, start(&board), steps)
        });
        let mut effort = Spent::default();
        loop {
            control.check()?;
            trials.sort_by_key(|trial| trial.0);
            let (bytes, start, search, trial) = &mut trials[0];
            let limit = effort.work + SHORT_TURN;
            match search.advance_telling(&mut effort, limit, trial) {
                TurnEnd::Paused => *bytes += trial.take().len() as u64,
                TurnEnd::Found => return Ok(None),
                TurnEnd::Exhausted => {
                    steps.begin(queens, &board);
                    return Ok(Some(Self(Some(start(&board)))));
                }
            }
        }
    }

    /// Writes some more, and returns whether that was the last.
    pub fn advance(&mut self, steps: &mut Steps) -> Result<bool> {
        let Some(search) = &mut self.0 else { return Ok(true) };
        match search.advance_telling(&mut Spent::default(), TURN, steps) {
            TurnEnd::Found => Err(Error::SelfCheck("a refuted board has a solution".into())),
            ended => Ok(ended == TurnEnd::Exhausted),
        }
    }
}
