//! One question put to one instance, and what came of it.

use web_time::Instant;

use super::Judgement;
use crate::complete::{Completion, Explanation};
use crate::{Control, Error, Instance, Outcome, Result};

/// What to ask of an instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// One completion.
    Complete,
    /// One completion, or else the clues to blame.
    Explain,
    /// The number of completions.
    Count,
}

/// The answer to a [`Question`], and its effort.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// What was asked about.
    pub instance: Instance,
    /// `None` for a count, unless two clues clash.
    pub completion: Option<Completion>,
    /// For a count that was not given up.
    pub total: Option<u128>,
    /// The time taken.
    pub seconds: f64,
}

impl Attempt {
    /// Asks the question. To run out of time is an answer, and no error.
    pub fn new(instance: Instance, question: Question, control: &Control) -> Result<Self> {
        let start = Instant::now();
        let (completion, total) = match question {
            Question::Complete => (Some(instance.complete(control)?), None),
            Question::Explain => (Some(instance.explain(control)?), None),
            Question::Count => match instance.count(control) {
                Err(Error::TimedOut) => (None, None),
                total => (
                    instance.clash().map(|_| instance.complete(&Control::new())).transpose()?,
                    Some(total?),
                ),
            },
        };
        let seconds = start.elapsed().as_micros() as f64 / 1e6;
        Ok(Self { instance, completion, total, seconds })
    }

    /// Why there is no completion, if that is known.
    pub fn explanation(&self) -> Option<&Explanation> {
        self.completion.as_ref()?.explanation.as_ref()
    }

    /// The explanation, or why it was given up, in words.
    pub fn detail(&self) -> Option<String> {
        match self.completion.as_ref().map(|completion| &completion.outcome) {
            Some(Outcome::GaveUp(gave_up)) => Some(format!("gave up: {gave_up}")),
            None if self.total.is_none() => Some(Error::TimedOut.to_string()),
            _ => self.explanation().map(ToString::to_string),
        }
    }
}

impl Judgement for Attempt {
    /// `solved`, `counted`, `impossible` or `gave_up`. A count is impossible only if clues clash.
    fn verdict(&self) -> &'static str {
        match (self.completion.as_ref().map(|completion| &completion.outcome), self.total) {
            (Some(Outcome::Solved(_)), _) => "solved",
            (Some(Outcome::Impossible), _) => "impossible",
            (None, Some(_)) => "counted",
            _ => "gave_up",
        }
    }
}
