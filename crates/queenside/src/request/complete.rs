//! One question put to one instance, and what came of it.

use serde::{Deserialize, Serialize};
use web_time::Instant;

use crate::board::{Base, Rules, Solution};
use crate::complete::{Completion, Deduction, Explanation, Grade, Hint, Steps};
use crate::error::require;
use crate::instance::Instance;
use crate::{Control, Error, GaveUp, Outcome, Reason, Result};

/// What to ask of an instance. By default it is one completion.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct Complete {
    /// Give the number of completions: 1 means that the answer is unique.
    #[cfg_attr(feature = "clap", arg(long))]
    pub count: bool,
    /// If there is no completion, say why, what to take back, and which clues are to blame.
    #[cfg_attr(feature = "clap", arg(long))]
    pub explain: bool,
    /// Give the simplest step that is forced, with its reason.
    #[cfg_attr(feature = "clap", arg(long))]
    pub hint: bool,
    /// Say how hard a puzzle with one answer is: easy, medium, hard or expert.
    #[cfg_attr(feature = "clap", arg(long))]
    pub grade: bool,
    /// Give the whole solution, with a reason for each step.
    #[cfg_attr(feature = "clap", arg(long))]
    pub steps: bool,
    /// In an explanation, give the sums of the diagonals too, where those refute the board.
    #[cfg_attr(feature = "clap", arg(long))]
    pub algebra: bool,
    /// Words name squares by their numbers in this base, and not as chess does.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub output_base: Option<Base>,
}

/// How an [`Attempt`] ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// There is a completion.
    #[default]
    Solved,
    /// It is proved that there is none.
    Impossible,
    /// Nothing is known.
    GaveUp,
    /// There is a next step.
    Step,
    /// It has no grade, since it has not exactly one completion.
    Ungraded,
}

crate::names::named!(Ending: "status");

/// The answer to a [`Complete`], and its effort. What does not apply is `None`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Attempt {
    /// How it ended.
    pub status: Ending,
    /// The size of the board, and any other rules.
    #[serde(flatten)]
    pub rules: Rules,
    /// A completion.
    #[serde(flatten)]
    pub columns: Option<Solution>,
    /// The number of completions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<u128>,
    /// Why there is none, if that was asked or two clues clash outright.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    /// A hint.
    #[serde(flatten)]
    pub step: Option<Deduction>,
    /// The grade, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grade: Option<Option<Grade>>,
    /// The score that goes with it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u32>,
    /// The steps of the solution.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Steps>,
    /// Why it was given up.
    #[serde(flatten)]
    pub gave_up: Option<GaveUp>,
    /// The exact solver's nodes, in a search for one board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodes: Option<u128>,
    /// The swaps that repair tried in it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub swaps: Option<u128>,
    /// The time of a search or a count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<f64>,
}

impl Complete {
    /// Refuses two questions at once.
    pub fn check(&self) -> Result<()> {
        require(self.explain || !self.algebra, "`algebra` needs `explain`")?;
        let asked = [self.count, self.explain, self.hint, self.grade, self.steps].map(u8::from);
        require(
            asked.iter().sum::<u8>() < 2,
            "give only one of `count`, `explain`, `hint`, `grade` and `steps`",
        )
    }

    /// Asks. To run out of time is an answer, and no error.
    pub fn ask(&self, instance: &Instance, control: &Control) -> Result<Attempt> {
        self.check()?;
        let start = Instant::now();
        let attempt = match self.answer(instance, control) {
            Err(Error::TimedOut) => Attempt::of(Outcome::gave_up(Reason::TimeLimit, None)),
            attempt => attempt?,
        };
        let seconds = start.elapsed().as_micros() as f64 / 1e6;
        Ok(Attempt {
            rules: instance.rules().clone(),
            explanation: attempt.explanation.map(|why| why.told(self.output_base, self.algebra)),
            steps: attempt.steps.map(|steps| steps.in_base(self.output_base)),
            step: attempt.step.map(|step| step.in_base(self.output_base)),
            seconds: Some(seconds).filter(|_| !(self.hint || self.grade || self.steps)),
            ..attempt
        })
    }

    fn answer(&self, instance: &Instance, control: &Control) -> Result<Attempt> {
        let ended = |status| Attempt { status, ..Attempt::default() };
        Ok(if self.count {
            let total = instance.count(control)?;
            let status = if total == 0 { Ending::Impossible } else { Ending::Solved };
            Attempt {
                total: Some(total),
                explanation: instance.explain_clash(control)?,
                ..ended(status)
            }
        } else if self.grade {
            let steps = instance.graded_steps(control)?;
            let grade = steps.as_ref().and_then(Steps::grade);
            Attempt {
                score: steps.as_ref().map(Steps::score),
                grade: Some(grade),
                ..ended(grade.map_or(Ending::Ungraded, |_| Ending::Solved))
            }
        } else if self.steps {
            match instance.steps(control)? {
                Some(steps) => Attempt {
                    grade: Some(steps.grade()),
                    score: steps.grade().map(|_| steps.score()),
                    columns: Some(steps.answer().clone()),
                    steps: Some(steps),
                    ..ended(Ending::Solved)
                },
                None => Attempt {
                    explanation: Some(instance.dead_end(control)?),
                    ..ended(Ending::Impossible)
                },
            }
        } else if self.hint {
            match instance.hint(control)? {
                Hint::Step(step) => Attempt { step: Some(step), ..ended(Ending::Step) },
                Hint::Solved => ended(Ending::Solved),
                Hint::DeadEnd(why) => {
                    Attempt { explanation: Some(*why), ..ended(Ending::Impossible) }
                }
            }
        } else {
            let ask = if self.explain { Instance::explain } else { Instance::complete };
            let Completion { outcome, nodes, swaps, explanation } = ask(instance, control)?;
            let (nodes, swaps) = (Some(nodes.into()), Some(swaps.into()));
            Attempt { explanation, nodes, swaps, ..Attempt::of(outcome) }
        })
    }
}

impl Attempt {
    fn of(outcome: Outcome) -> Self {
        let (status, columns, gave_up) = match outcome {
            Outcome::Solved(board) => (Ending::Solved, Some(board), None),
            Outcome::Impossible => (Ending::Impossible, None, None),
            Outcome::GaveUp(why) => (Ending::GaveUp, None, Some(why)),
        };
        Self { status, columns, gave_up, ..Self::default() }
    }

    /// The explanation, the hint, or why it was given up, in words.
    pub fn detail(&self) -> Option<String> {
        let gave_up = self.gave_up.map(|why| match why.reason {
            Reason::Stalled => {
                "gave up: repair stalled, and too much of the board is free for an exact search"
                    .into()
            }
            _ => format!("gave up: {why}"),
        });
        let explanation = self.explanation.as_ref().map(ToString::to_string);
        gave_up.or(explanation).or(self.step.as_ref().map(ToString::to_string))
    }
}
