//! The three ways a search for one board can end.

use std::fmt;

use crate::board::Solution;
use crate::numbers::counted;
use crate::{Error, Result};

/// The end of a search for one board.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(tag = "status", rename_all = "snake_case")]
#[must_use]
pub enum Outcome {
    /// A board was found, and checked.
    Solved(#[serde(skip)] Solution),
    /// It is proved that no board exists.
    Impossible,
    /// The search stopped without a board. That proves nothing.
    GaveUp(GaveUp),
}

impl Outcome {
    /// The board, if one was found.
    pub fn solution(self) -> Option<Solution> {
        match self {
            Self::Solved(solution) => Some(solution),
            Self::Impossible | Self::GaveUp(_) => None,
        }
    }

    /// A search for one board reports its time limit as an outcome.
    pub(crate) fn or_out_of_time(ended: Result<Self>) -> Result<Self> {
        match ended {
            Err(Error::TimedOut) => Ok(Self::gave_up(Reason::TimeLimit, None)),
            ended => ended,
        }
    }

    pub(crate) fn gave_up(reason: Reason, fewest_conflicts: Option<u64>) -> Self {
        Self::GaveUp(GaveUp { reason, fewest_conflicts })
    }
}

/// Why and where a search stopped without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct GaveUp {
    /// What stopped it.
    pub reason: Reason,
    /// The fewest attacking pairs on any full board it saw, for searches that repair full boards.
    pub fewest_conflicts: Option<u64>,
}

/// What stopped a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// The time limit passed.
    TimeLimit,
    /// A heuristic was stuck, and had no fresh start left.
    Stalled,
    /// A heuristic took all the steps or generations that it was allowed. In JSON it is `stalled` too.
    #[serde(rename = "stalled")]
    StepLimit,
    /// A search that skips some boards tried all of the others.
    Exhausted,
}

impl fmt::Display for GaveUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self.reason {
            Reason::TimeLimit => "the time limit was reached",
            Reason::Stalled => "the search stalled",
            Reason::StepLimit => "the search was allowed no more steps",
            Reason::Exhausted => {
                "this method skips some boards, and none of the rest is a solution"
            }
        })?;
        let Some(pairs) = self.fewest_conflicts else { return Ok(()) };
        write!(f, "; the best board had {}", counted(pairs, "attacking pair"))
    }
}
