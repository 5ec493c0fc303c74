//! Why an instance is impossible, in words.

use std::fmt;
use std::mem::discriminant;

use serde::ser::SerializeMap;

use super::exact::{Miss, RISING, Wanted};
use super::{Clue, Instance};
use crate::board::{Base, Square};
use crate::numbers::counted;
use crate::reasons::{Refutation, Telling, listed};

/// Algebra is kept from a smaller board unless it is asked for.
const LARGEST_WITHOUT_ALGEBRA: usize = 12;

/// Why a board cannot be finished, and what to take back. It displays as a few lines of English.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub(super) telling: Telling,
    /// What the argument is about.
    pub(super) board: Instance,
    pub(super) argument: Argument,
    pub(super) take_back: Vec<Clue>,
    pub(super) clues: Instance,
    /// Those of `clues` that are not the puzzle's own, if they have been narrowed down.
    pub(super) blamed: Option<Vec<Clue>>,
    pub(super) is_minimal: bool,
    /// Whether a stalled search, and not the clock, cut the narrowing short.
    pub(super) has_stalled: bool,
    /// How `clues` miss the totals of the diagonals, if they do.
    pub(super) totals: Option<(Wanted, Miss)>,
    pub(super) wants_algebra: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Argument {
    Clash([Clue; 2]),
    /// More pieces are given than the rules allow.
    TooMany,
    Reasons(Refutation),
    Search,
    /// The clock ended the look for a reason.
    Unsought,
}

impl Explanation {
    pub(super) fn new(board: &Instance, argument: Argument) -> Self {
        Self {
            telling: Telling::of(board.rules()),
            board: board.clone(),
            argument,
            take_back: Vec::new(),
            clues: board.clone(),
            blamed: None,
            is_minimal: false,
            has_stalled: false,
            totals: None,
            wants_algebra: false,
        }
    }

    pub(crate) fn told(mut self, base: Option<Base>, wants_algebra: bool) -> Self {
        (self.telling.base, self.wants_algebra) = (base, wants_algebra);
        self
    }

    /// The clues to blame, with the puzzle's own if it has been [played](Instance::played), as an instance of their own.
    pub fn clues(&self) -> &Instance {
        &self.clues
    }

    /// The board that the argument is about.
    pub fn board(&self) -> &Instance {
        &self.board
    }

    /// Whether it was shown that dropping any one of the clues to blame leaves a board that can be
    /// completed. A different and smaller set may still exist.
    pub fn is_minimal(&self) -> bool {
        self.is_minimal
    }

    /// Some of the player's clues, without which the board can be finished.
    pub fn take_back(&self) -> &[Clue] {
        &self.take_back
    }

    /// The squares of the rows, columns or regions that the argument ends on.
    pub fn starved_line(&self) -> Vec<Square> {
        let groups = self.refutation().into_iter().flat_map(Refutation::groups);
        groups.flat_map(|group| group.squares(&self.telling.rules)).collect()
    }

    /// The queens that the argument is forced to add before that, in order.
    pub fn forced_queens(&self) -> Vec<Square> {
        self.refutation().map(Refutation::queens).unwrap_or_default()
    }

    /// The squares that it rules out on its way.
    pub fn ruled_out(&self) -> Vec<Square> {
        self.refutation().map(Refutation::ruled_out).unwrap_or_default()
    }

    fn refutation(&self) -> Option<&Refutation> {
        if let Argument::Reasons(refutation) = &self.argument { Some(refutation) } else { None }
    }

    /// Such as "the queens on a8 and c7, and the blocked square d4".
    fn words(&self, clues: &[Clue]) -> String {
        let naming = self.telling.naming();
        let kind = |clues: &[Clue]| {
            let plural = match clues {
                [clue] => return clue.words(naming),
                [Clue::Queen(_), ..] => "queens on",
                [Clue::Blocked(_), ..] => "blocked squares",
                _ => "excluded diagonals",
            };
            format!("the {plural} {}", listed(clues.iter().map(|clue| clue.name(naming))))
        };
        let kinds = clues.chunk_by(|a, b| discriminant(a) == discriminant(b));
        Vec::from_iter(kinds.map(kind)).join(", and ")
    }
}

impl serde::Serialize for Explanation {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let take_back = self.take_back.iter().filter_map(|clue| clue.square());
        let mut fields = to.serialize_map(None)?;
        fields.serialize_entry("queens", self.clues.queens())?;
        fields.serialize_entry("blocked", self.clues.blocked())?;
        fields.serialize_entry("diagonals", self.clues.excluded())?;
        fields.serialize_entry("minimal", &self.is_minimal)?;
        fields.serialize_entry("take_back", &Vec::from_iter(take_back))?;
        fields.serialize_entry("text", &self.to_string())?;
        fields.end()
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (naming, size) = (self.telling.naming(), self.telling.rules.size());
        let needs_algebra = matches!(self.argument, Argument::Search | Argument::Unsought)
            && size.rows > LARGEST_WITHOUT_ALGEBRA;
        match &self.argument {
            Argument::Clash(queens @ [Clue::Queen(_), Clue::Queen(_)]) => {
                write!(f, "{} attack each other", self.words(queens))
            }
            Argument::Clash([queen, other]) => {
                write!(f, "{} stands on {}", queen.words(naming), other.words(naming))
            }
            Argument::TooMany => {
                let (given, most) = (self.board.queens().len(), self.telling.rules.pieces());
                write!(f, "the queens are too many: there are {given}, and the board takes {most}")
            }
            Argument::Reasons(refutation) => self.telling.refutation(refutation, 0, f),
            Argument::Search => write!(f, "there is no short reason, but every way to go on fails"),
            Argument::Unsought => {
                write!(f, "every way to go on fails; time ran out before a short reason was found")
            }
        }?;
        if !self.take_back.is_empty() {
            let clues = self.words(&self.take_back);
            write!(f, "\ntake back {clues}, and the board can be finished")?;
        }
        let stopped = if self.has_stalled { "a search stalled" } else { "time ran out" };
        match self.blamed.as_deref() {
            Some([]) => write!(f, "\nthis {size} board has no solution, whatever the clues")?,
            Some(blamed)
                if blamed.len() < self.board.clues().count() && blamed != self.take_back =>
            {
                write!(f, "\n{} would be enough to spoil the board", self.words(blamed))?;
                if !self.is_minimal {
                    write!(f, "; {stopped} before each was shown to be needed")?;
                }
            }
            Some(_) if !self.is_minimal => {
                write!(f, "\n{stopped} before any clue was shown to be spare")?
            }
            _ => {}
        }
        if let Some((wanted, miss)) = self.totals.filter(|_| needs_algebra || self.wants_algebra) {
            writeln!(f)?;
            write_totals(wanted, miss, f)?;
        }
        Ok(())
    }
}

fn write_totals(wanted: Wanted, miss: Miss, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let Wanted { queens, sums: [a, b], squares } = wanted;
    writeln!(f, "the diagonals left open cannot reach the totals that every solution has")?;
    writeln!(f, "  let a = row + column and b = row - column, from 0 at the top left")?;
    writeln!(f, "  the {queens} queens to be added all differ in a, and all differ in b")?;
    writeln!(
        f,
        "  their rows and columns make sum(a) = {a}, sum(b) = {b} and sum(a^2 + b^2) = {squares}"
    )?;
    let name = |family| if family == RISING { "a" } else { "b" };
    match miss {
        Miss::Count { family, diagonals } => {
            write!(f, "  but the open squares have only {diagonals} values of {}", name(family))
        }
        Miss::Sum { family, nearest } => {
            let bound = if nearest > wanted.sums[family - RISING] { "least" } else { "most" };
            write!(f, "  but on the open squares sum({}) is at {bound} {nearest}", name(family))
        }
        Miss::Squares { least } => write!(
            f,
            "  but on the open squares, with those two sums, sum(a^2 + b^2) is at least {least}"
        ),
        Miss::NoPair { sets: [a, b] } => {
            let [a, b] = [a, b].map(|sets| counted(sets as u64, "set"));
            writeln!(
                f,
                "  {a} of open a and {b} of open b have those sums, and do not pass that of a^2 + b^2"
            )?;
            write!(f, "  but no pair of them has exactly {squares}, and as many even a as even b")
        }
    }
}
