//! One step towards a completion, with its reason.

use std::fmt;

use serde::ser::SerializeMap;

use super::exact::Remainder;
use super::explanation::{Argument, RankOrFile};
use super::grade::weakest_refutations;
use super::{Clue, Explanation, Grade, Instance};
use crate::board::{Base, Naming, Square};
use crate::error::within_limit;
use crate::{Control, Error, Result};

/// What to do next on a board. It displays as a sentence or a few lines of English.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Hint {
    /// Something can be added to the clues.
    Step(Deduction),
    /// Every row has its queen.
    Solved,
    /// The board cannot be finished.
    DeadEnd(Explanation),
}

/// A queen to place or a square to rule out, which leaves the board possible.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deduction {
    naming: Naming,
    square: Square,
    because: Because,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Because {
    LastSquareOf(RankOrFile),
    WouldStarve { forced: Vec<(RankOrFile, Square)>, starved: RankOrFile },
    InEveryCompletion,
    InSomeCompletion,
}

impl Instance {
    /// The simplest step that is forced. If none is, a queen from one of the completions. n may be
    /// at most [`Grade::MAX_N`].
    ///
    /// ```
    /// use queenside::complete::Instance;
    ///
    /// let hint = Instance::new(4)?.with_queens([(0, 1)])?.hint(&queenside::Control::new())?;
    /// assert_eq!(hint.to_string(), "the row a3-d3 has only d3 left, so a queen goes there");
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn hint(&self, control: &Control) -> Result<Hint> {
        within_limit("n for a hint", self.n(), Grade::MAX_N)?;
        let Some(added) = self.added_by_a_completion(control)? else {
            return self.explain(control)?.explanation.map(Hint::DeadEnd).ok_or(Error::TimedOut);
        };
        let Some(&any) = added.first() else { return Ok(Hint::Solved) };
        let step = |square, because| {
            Ok(Hint::Step(Deduction { naming: Naming::chess(self.n()), square, because }))
        };

        let (mut remainder, mut first_forced) = (self.remainder()?, None);
        let _ = remainder.settle_telling(|line, cell| _ = first_forced.get_or_insert((line, cell)));
        let geometry = &remainder.geometry;
        if let Some((line, cell)) = first_forced {
            return step(
                geometry.square(cell),
                Because::LastSquareOf(RankOrFile::of(geometry, line)),
            );
        }
        if let Some((_, refuted)) = weakest_refutations(&remainder, control)? {
            let square = geometry.square(most_useful(&remainder, &refuted));
            let argument = Argument::by_forcing(&self.clone().with_queens([square])?)?;
            if let Some(Argument::Forced { steps: forced, starved }) = argument {
                return step(square, Because::WouldStarve { forced, starved });
            }
        }
        for queen in added {
            if self.needs_queen_on(queen, control)? {
                return step(queen, Because::InEveryCompletion);
            }
        }
        step(any, Because::InSomeCompletion)
    }
}

/// The refuted cell on the line that is closest to having one square left.
fn most_useful(remainder: &Remainder, refuted: &[u32]) -> u32 {
    let lines = |cell: u32| remainder.geometry.cells[cell as usize].into_iter().take(2);
    // For each line, the cells that are not refuted, and those that are.
    let mut sizes = vec![[0; 2]; remainder.needs.len()];
    for &cell in &remainder.open {
        lines(cell)
            .for_each(|line| sizes[line as usize][usize::from(refuted.contains(&cell))] += 1);
    }
    let tightest_line = |&cell: &u32| lines(cell).map(|line| sizes[line as usize]).min();
    refuted.iter().copied().min_by_key(tightest_line).unwrap_or_default()
}

impl Deduction {
    pub(crate) fn in_base(self, base: Option<Base>) -> Self {
        Self { naming: Naming { base, ..self.naming }, ..self }
    }

    /// The square that the step is about.
    pub fn square(&self) -> Square {
        self.square
    }

    /// A queen on that square, or a block on it.
    pub fn clue(&self) -> Clue {
        match self.because {
            Because::WouldStarve { .. } => Clue::Blocked(self.square),
            _ => Clue::Queen(self.square),
        }
    }

    /// The reasoning that forces the step, or `None` if it is one choice among several.
    pub fn grade(&self) -> Option<Grade> {
        match &self.because {
            Because::LastSquareOf(_) => Some(Grade::Easy),
            Because::WouldStarve { forced, .. } if forced.is_empty() => Some(Grade::Medium),
            Because::WouldStarve { .. } => Some(Grade::Hard),
            Because::InEveryCompletion => Some(Grade::Expert),
            Because::InSomeCompletion => None,
        }
    }

    /// The squares of the row or column that the reason ends on, if it has one.
    pub fn line_squares(&self) -> Vec<Square> {
        match self.because {
            Because::LastSquareOf(line) | Because::WouldStarve { starved: line, .. } => {
                line.squares(self.naming.n)
            }
            _ => Vec::new(),
        }
    }

    /// The queens that one on the square would force, in order, if that is the reason.
    pub fn forced_queens(&self) -> Vec<Square> {
        match &self.because {
            Because::WouldStarve { forced, .. } => forced.iter().map(|&(_, queen)| queen).collect(),
            _ => Vec::new(),
        }
    }
}

impl serde::Serialize for Deduction {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let kind = if matches!(self.clue(), Clue::Queen(_)) { "queen" } else { "blocked" };
        let mut fields = to.serialize_map(None)?;
        fields.serialize_entry("grade", &self.grade())?;
        fields.serialize_entry("text", &self.to_string())?;
        fields.serialize_entry(kind, &self.square)?;
        fields.end()
    }
}

impl fmt::Display for Deduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (naming, square) = (self.naming, self.naming.of(self.square));
        match &self.because {
            Because::LastSquareOf(line) => f.write_str(&line.forces(self.square, naming)),
            Because::WouldStarve { forced, starved } if forced.is_empty() => {
                let starved = starved.name(naming);
                write!(f, "rule out {square}: a queen there would leave {starved} no square")
            }
            Because::WouldStarve { forced, starved } => {
                writeln!(f, "rule out {square}: with a queen there,")?;
                starved.write_chain(forced, naming, f)
            }
            Because::InEveryCompletion => write!(
                f,
                "no short argument helps here, but a search shows that a queen must go on {square}"
            ),
            Because::InSomeCompletion => {
                write!(f, "nothing is forced yet; one way to finish has a queen on {square}")
            }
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
