//! The next step towards a completion, or all of them, with their reasons.

use std::fmt;

use serde::ser::SerializeMap;

use super::{Clue, Explanation, Grade, Instance};
use crate::board::{Base, Solution, Square};
use crate::error::within_limit;
use crate::reasons::{self, Because, Goal, Refutation, Step, Telling};
use crate::{Control, Result};

/// What to do next on a board. It displays as a sentence or a few lines of English.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// Something can be added to the clues.
    Step(Deduction),
    /// Every queen is placed.
    Solved,
    /// The board cannot be finished.
    DeadEnd(Box<Explanation>),
}

/// A queen to place or a square to rule out, which leaves the board possible.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deduction {
    telling: Telling,
    step: Step,
}

/// A whole solution, with a reason for each step and no step that it does not need. It displays as a
/// numbered list, and in JSON is a list of [`Deduction`]s.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Steps {
    telling: Telling,
    steps: Vec<Step>,
    answer: Solution,
}

impl Instance {
    /// The simplest step that is forced. If none is, a queen from one of the completions. n may be
    /// at most [`Grade::MAX_N`].
    ///
    /// ```
    /// use queenside::complete::Instance;
    ///
    /// let hint = Instance::new(4)?.with_queens([(0, 1)])?.hint(&queenside::Control::new())?;
    /// assert_eq!(hint.to_string(), "row 3 has only d3 left, so a queen goes there");
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn hint(&self, control: &Control) -> Result<Hint> {
        within_limit("n for a hint", self.rules().size().longer(), Grade::MAX_N)?;
        let Some(answer) = self.added_by_a_completion(control)? else {
            return self.dead_end(control).map(Box::new).map(Hint::DeadEnd);
        };
        let goal = Goal { hardest: Grade::Expert, is_hint: true };
        let fallback = &mut |placed: &_, rest: &_| self.searched_step(placed, rest, control);
        let (steps, _) = reasons::about(self, control).solve(goal, &answer, fallback)?;
        Ok(steps.into_iter().next().map_or(Hint::Solved, |step| {
            Hint::Step(Deduction { telling: Telling::of(self.rules()), step })
        }))
    }

    /// The way to a completion, if there is one. n may be at most [`Grade::MAX_N`].
    ///
    /// ```
    /// use queenside::complete::{Grade, Instance};
    ///
    /// let steps = Instance::new(4)?.with_queens(["b4"])?.steps(&queenside::Control::new())?.unwrap();
    /// assert_eq!((steps.grade(), steps.score()), (Some(Grade::Easy), 3));
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn steps(&self, control: &Control) -> Result<Option<Steps>> {
        within_limit("n for steps", self.rules().size().longer(), Grade::MAX_N)?;
        let Some(answer) = self.added_by_a_completion(control)? else { return Ok(None) };
        let fallback = &mut |placed: &_, rest: &_| self.searched_step(placed, rest, control);
        self.steps_to(answer, fallback, control).map(Some)
    }

    /// The weakest reasoning that finishes the board, or `None` unless it has exactly one
    /// completion. n may be at most [`Grade::MAX_N`].
    pub fn grade(&self, control: &Control) -> Result<Option<Grade>> {
        Ok(self.graded_steps(control)?.and_then(|steps| steps.grade()))
    }

    /// Its steps, if it has exactly one completion.
    pub(crate) fn graded_steps(&self, control: &Control) -> Result<Option<Steps>> {
        within_limit("n for a grade", self.rules().size().longer(), Grade::MAX_N)?;
        let Some(answer) = self.added_by_a_completion(control)? else { return Ok(None) };
        for &queen in &answer {
            if !self.needs_queen_on(queen, control)? {
                return Ok(None);
            }
        }
        self.steps_to_the_only(answer, control).map(Some)
    }

    pub(super) fn steps_to_the_only(
        &self,
        answer: Vec<Square>,
        control: &Control,
    ) -> Result<Steps> {
        let fallback = &mut |_: &_, rest: &[_]| {
            Ok(Some(Step { squares: vec![rest[0]], because: Because::Search }))
        };
        self.steps_to(answer, fallback, control)
    }

    fn steps_to(
        &self,
        answer: Vec<Square>,
        fallback: reasons::Fallback,
        control: &Control,
    ) -> Result<Steps> {
        let goal = Goal { hardest: Grade::Expert, is_hint: false };
        let (steps, _) = reasons::about(self, control).solve(goal, &answer, fallback)?;
        // The board is made of the steps, so that its check is theirs.
        let queens = steps.iter().filter(|step| step.is_queen()).map(|step| step.squares[0]);
        let answer = self.finished_by(queens.collect())?;
        Ok(Steps { telling: Telling::of(self.rules()), steps, answer })
    }

    /// Whether reasoning no stronger than `hardest` finds the queens of `answer`, with no search.
    pub(super) fn yields_to(
        &self,
        hardest: Grade,
        answer: &[Square],
        control: &Control,
    ) -> Result<bool> {
        let goal = Goal { hardest, is_hint: false };
        Ok(reasons::about(self, control).solve(goal, answer, &mut |_, _| Ok(None))?.1)
    }

    /// One of the `rest` of a completion that all others have too, or else the first.
    fn searched_step(
        &self,
        placed: &[Square],
        rest: &[Square],
        control: &Control,
    ) -> Result<Option<Step>> {
        let (board, mut common) = (self.clone().with_queens(placed.to_vec())?, rest.to_vec());
        while let Some(&queen) = common.first() {
            match board.clone().with_blocked([queen])?.added_by_a_completion(&control.quiet())? {
                Some(other) => common.retain(|queen| other.contains(queen)),
                None => return Ok(Some(Step { squares: vec![queen], because: Because::Search })),
            }
        }
        Ok(rest.first().map(|&queen| Step { squares: vec![queen], because: Because::Choice }))
    }
}

impl Steps {
    pub(crate) fn in_base(mut self, base: Option<Base>) -> Self {
        self.telling.base = base;
        self
    }

    /// The completion that they reach.
    pub fn answer(&self) -> &Solution {
        &self.answer
    }

    /// That of the hardest step, or `None` if one is a free choice, since there are other completions.
    pub fn grade(&self) -> Option<Grade> {
        self.steps.iter().try_fold(Grade::Easy, |hardest, step| Some(hardest.max(step.grade()?)))
    }

    /// How much there is to follow: 1 for each forced queen, and more for each harder step.
    pub fn score(&self) -> u32 {
        self.steps.iter().map(Step::score).sum()
    }

    /// One for each square that is filled or ruled out, in order.
    pub fn iter(&self) -> impl Iterator<Item = Deduction> {
        self.steps.iter().flat_map(|Step { squares, because }| {
            let step = |&square| Step { squares: vec![square], because: because.clone() };
            squares.iter().map(step).map(|step| Deduction { telling: self.telling.clone(), step })
        })
    }

    pub(super) fn need_a_search(&self) -> bool {
        self.steps.iter().any(|step| step.because == Because::Search)
    }
}

impl Deduction {
    pub(crate) fn in_base(mut self, base: Option<Base>) -> Self {
        self.telling.base = base;
        self
    }

    /// The square that the step is about.
    pub fn square(&self) -> Square {
        self.step.squares[0]
    }

    /// That square, and any others that the same reason rules out. The format `{:#}` names them all.
    pub fn squares(&self) -> &[Square] {
        &self.step.squares
    }

    /// A queen on that square, or a block on it.
    pub fn clue(&self) -> Clue {
        if self.step.is_queen() { Clue::Queen(self.square()) } else { Clue::Blocked(self.square()) }
    }

    /// The reasoning that forces the step, or `None` if it is one choice among several.
    pub fn grade(&self) -> Option<Grade> {
        self.step.grade()
    }

    /// The squares of the rows, columns or regions that the reason ends on.
    pub fn line_squares(&self) -> Vec<Square> {
        self.step.groups().iter().flat_map(|group| group.squares(&self.telling.rules)).collect()
    }

    /// The queens that one on the square would force, in order, if that is the reason.
    pub fn forced_queens(&self) -> Vec<Square> {
        self.refutation().map(Refutation::queens).unwrap_or_default()
    }

    /// The squares that such a reason rules out on its way.
    pub fn ruled_out(&self) -> Vec<Square> {
        self.refutation().map(Refutation::ruled_out).unwrap_or_default()
    }

    fn refutation(&self) -> Option<&Refutation> {
        if let Because::Fails(refutation) = &self.step.because { Some(refutation) } else { None }
    }
}

impl serde::Serialize for Deduction {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut fields = to.serialize_map(None)?;
        let kind = if self.step.is_queen() { "queen" } else { "blocked" };
        fields.serialize_entry(kind, &self.square())?;
        fields.serialize_entry("grade", &self.grade())?;
        fields.serialize_entry("text", &self.to_string())?;
        fields.end()
    }
}

impl serde::Serialize for Steps {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.iter())
    }
}

impl fmt::Display for Deduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let squares = if f.alternate() { self.squares() } else { &self.squares()[..1] };
        self.telling.step(squares, &self.step.because, 0, f)
    }
}

impl fmt::Display for Steps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (step, number) in self.steps.iter().zip(1..) {
            write!(f, "{number:2}. ")?;
            self.telling.step(&step.squares, &step.because, 2, f)?;
            writeln!(f)?;
        }
        match self.grade() {
            Some(grade) => write!(f, "solved: {grade}, with a score of {}", self.score()),
            None => write!(f, "solved, in one of several ways"),
        }
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Step(step) => step.fmt(f),
            Self::Solved => f.write_str("the board is solved"),
            Self::DeadEnd(why) => why.fmt(f),
        }
    }
}
