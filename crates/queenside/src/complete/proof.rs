//! Proofs that a stranger can check, with VeriPB.

use std::fmt;

use super::Instance;
use super::exact::{Refutation, Steps};
use super::first::{is_safe, queens_of};
use crate::board::Square;
use crate::error::within_limit;
use crate::opb::{Formula, Text};
use crate::{Control, Error, Outcome, Result, Solution};

/// The text of a proof in the format of VeriPB 3, made piece by piece as it is asked for.
///
/// An error ends it early. VeriPB rejects a proof that lacks its last piece.
pub struct Proof {
    instance: Instance,
    is_first: bool,
    control: Control,
    opening: Box<dyn Iterator<Item = String> + Send>,
    /// Sets of queens that the instance has no completion with, the next to refute last.
    starts: Vec<Vec<Square>>,
    refutation: Option<Refutation>,
    steps: Steps,
    conclusion: Option<String>,
    bytes: u64,
}

impl Instance {
    /// A proof that there is no completion, or `None` if there is one. n may be at most 2,048,
    /// within the exact solver's [limit](Self::MAX_FREE_ROWS).
    ///
    /// ```
    /// use queenside::{Control, complete::Instance};
    ///
    /// let corner = Instance::new(4)?.with_queens([(0, 0)])?;
    /// let proof = corner.proof(&Control::new())?.unwrap();
    /// assert!(proof.formula().to_string().contains("+1 x1 >= 1 ;"));
    /// assert!(proof.collect::<Result<String, _>>()?.contains("conclusion UNSAT"));
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn proof(&self, control: &Control) -> Result<Option<Proof>> {
        Formula::check(self)?;
        match self.decide(control)?.outcome {
            Outcome::Solved(_) => return Ok(None),
            Outcome::GaveUp(_) => control.check()?,
            Outcome::Impossible => {}
        }
        if self.clash().is_none() {
            self.remainder()?;
        }
        let conclusion = "output NONE;\nconclusion UNSAT;".into();
        Ok(Some(Proof::new(self.clone(), vec![Vec::new()], conclusion, control)))
    }
}

impl Proof {
    /// A proof that `board` is the lexicographically first solution, for n from 1 to 512. If it is
    /// not, the proof ends in [`Error::Invalid`].
    ///
    /// Its [formula](Self::formula) depends on n alone. It asks for the least of a number that
    /// spells a solution's columns, from 1, in three digits each, and VeriPB prints that number.
    pub fn that_first_is(board: &Solution, control: &Control) -> Result<Self> {
        let n = board.rules().standard_for("a proof")?;
        within_limit("n for the first solution", n, Instance::MAX_FREE_ROWS)?;
        let empty = Instance::new(n)?;
        let Some((first, rest)) = board.columns().split_first() else {
            return Err(Error::Invalid("a board with no rows has nothing to prove".into()));
        };
        let mut starts = Vec::new();
        for (row, &taken) in board.columns().iter().enumerate().rev() {
            let above = &board.columns()[..row];
            let earlier = (0..taken).rev().filter(|&column| is_safe(above, column));
            starts.extend(earlier.map(|column| queens_of(&[above, &[column]].concat()).collect()));
        }

        let formula = Formula::of(&empty);
        let variables =
            queens_of(board.columns()).map(|queen| format!(" {}", formula.variable(queen)));
        let digits: String = rest.iter().map(|column| format!("{:03}", column + 1)).collect();
        let (variables, least) = (variables.collect::<String>(), format!("{}{digits}", first + 1));
        let conclusion = format!(
            "soli{variables};\nrup >= 1;\noutput NONE;\nconclusion BOUNDS {least} {least};"
        );
        Ok(Self { is_first: true, ..Self::new(empty, starts, conclusion, control) })
    }

    fn new(
        instance: Instance,
        starts: Vec<Vec<Square>>,
        conclusion: String,
        control: &Control,
    ) -> Self {
        let formula = Formula::of(&instance);
        Self {
            instance,
            is_first: false,
            control: control.clone(),
            opening: Box::new(Steps::opening(formula)),
            starts,
            refutation: None,
            steps: Steps::new(formula),
            conclusion: Some(conclusion + "\nend pseudo-Boolean proof;\n"),
            bytes: 0,
        }
    }

    /// What it is a proof about, in the OPB format. For an instance, that is its
    /// [export](crate::notation::Target::Opb).
    pub fn formula(&self) -> impl fmt::Display {
        Text { instance: &self.instance, is_first: self.is_first }
    }

    fn next_piece(&mut self) -> Result<Option<String>> {
        self.control.check()?;
        self.control.report(self.bytes / 1000, None, "kB of proof");
        if let Some(piece) = self.opening.next() {
            return Ok(Some(piece));
        }
        if let Some(refutation) = &mut self.refutation {
            if refutation.advance(&mut self.steps)? {
                self.refutation = None;
            }
        } else if let Some(queens) = self.starts.pop() {
            self.begin(&queens)?;
        } else {
            return Ok(self.conclusion.take());
        }
        Ok(Some(self.steps.take()))
    }

    fn begin(&mut self, queens: &[Square]) -> Result<()> {
        let start = self.instance.clone().with_queens(queens.iter().copied())?;
        if start.clash().is_some() {
            self.steps.refute_at_once(queens);
            return Ok(());
        }
        let (formula, board) = (Formula::of(&self.instance), start.remainder()?);
        self.refutation =
            Refutation::begin(formula, queens, board, &mut self.steps, &self.control)?;
        match (&self.refutation, queens.last()) {
            (Some(_), _) => Ok(()),
            (None, Some(Square { row, column })) => Err(Error::Invalid(format!(
                "this is not the first solution: an earlier one has column {} in row {}, both from 1",
                column + 1,
                row + 1
            ))),
            (None, None) => Err(Error::SelfCheck("a refuted board has a solution".into())),
        }
    }
}

impl Iterator for Proof {
    type Item = Result<String>;

    fn next(&mut self) -> Option<Self::Item> {
        self.conclusion.as_ref()?;
        let piece = self.next_piece().transpose()?;
        match &piece {
            Ok(text) => self.bytes += text.len() as u64,
            Err(_) => self.conclusion = None,
        }
        Some(piece)
    }
}

impl fmt::Debug for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Proof").field("instance", &self.instance).finish_non_exhaustive()
    }
}
