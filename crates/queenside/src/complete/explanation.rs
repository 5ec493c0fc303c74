//! Why an instance is impossible, in words.

use std::fmt;

use serde::ser::SerializeMap;

use super::exact::{self, Geometry, Miss, RISING, ROWS, Starved, Wanted};
use super::{Clue, Instance};
use crate::Result;
use crate::board::{Base, Naming, Square};
use crate::numbers::counted;

/// Some clues of an instance that are already impossible. It displays as a few lines of English.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    clues: Instance,
    out_of: usize,
    is_minimal: bool,
    argument: Argument,
    naming: Naming,
}

/// A row or a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RankOrFile {
    Row(u32),
    Column(u32),
}

impl RankOrFile {
    pub fn of(geometry: &Geometry, line: usize) -> Self {
        let position = geometry.positions[line] as u32;
        if geometry.family(ROWS).contains(&line) {
            Self::Row(position)
        } else {
            Self::Column(position)
        }
    }

    pub fn squares(self, n: usize) -> Vec<Square> {
        (0..n as u32).map(|index| self.square(index)).collect()
    }

    fn square(self, index: u32) -> Square {
        match self {
            Self::Row(row) => Square::at(row, index),
            Self::Column(column) => Square::at(index, column),
        }
    }

    /// A line is named by its ends, as a diagonal is.
    pub fn name(self, naming: Naming) -> String {
        let kind = if matches!(self, Self::Row(_)) { "row" } else { "column" };
        let [first, last] = [0, naming.n as u32 - 1].map(|index| naming.of(self.square(index)));
        format!("the {kind} {first}-{last}")
    }

    pub fn forces(self, queen: Square, naming: Naming) -> String {
        format!("{} has only {} left, so a queen goes there", self.name(naming), naming.of(queen))
    }

    /// Writes how the forced queens leave this line no room.
    pub fn write_chain(
        self,
        forced: &[(Self, Square)],
        naming: Naming,
        f: &mut fmt::Formatter<'_>,
    ) -> fmt::Result {
        forced
            .iter()
            .try_for_each(|&(line, queen)| writeln!(f, "  {}", line.forces(queen, naming)))?;
        write!(f, "  {} has no square left", self.name(naming))
    }
}

/// The simplest argument that refutes some clues.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Argument {
    Clash([Clue; 2]),
    /// Each step's line has one square left, and after them `starved` has none.
    Forced {
        steps: Vec<(RankOrFile, Square)>,
        starved: RankOrFile,
    },
    Totals(Wanted, Miss),
    Search,
}

impl Argument {
    /// A chain of forced queens that refutes clues with no clash, if there is one.
    pub fn by_forcing(clues: &Instance) -> Result<Option<Self>> {
        let mut remainder = clues.remainder()?;
        let geometry = remainder.geometry.clone();
        let line = |line| RankOrFile::of(&geometry, line);
        let mut forced = Vec::new();
        let Err(Starved(starved)) =
            remainder.settle_telling(|line, cell| forced.push((line, cell)))
        else {
            return Ok(None);
        };

        // Working backwards, a step matters if it is the first to close a square of one that does.
        let mut matters = vec![false; forced.len()];
        let lines = forced.iter().map(|&(line, _)| line).chain([starved]);
        for (step, line) in lines.enumerate().collect::<Vec<_>>().into_iter().rev() {
            if matters.get(step) == Some(&false) {
                continue;
            }
            for cell in geometry.cells.iter().filter(|cell| cell.contains(&(line as u32))) {
                let closes = |&(_, queen): &(usize, u32)| {
                    geometry.cells[queen as usize].iter().zip(cell).any(|(a, b)| a == b)
                };
                if let Some(first) = forced[..step].iter().position(closes) {
                    matters[first] = true;
                }
            }
        }
        let steps = forced.iter().zip(matters).filter(|(_, matters)| *matters);
        let steps = steps.map(|(&(at, cell), _)| (line(at), geometry.square(cell))).collect();
        Ok(Some(Self::Forced { steps, starved: line(starved) }))
    }
}

impl Explanation {
    pub(super) fn new(clues: Instance, out_of: usize, is_minimal: bool) -> Result<Self> {
        let argument = if let Some(clash) = clues.clash() {
            Argument::Clash(clash)
        } else if let Some(argument) = Argument::by_forcing(&clues)? {
            argument
        } else if let Some((wanted, miss)) = exact::misses_the_totals(clues.remainder()?) {
            Argument::Totals(wanted, miss)
        } else {
            Argument::Search
        };
        Ok(Self { naming: Naming::chess(clues.n()), clues, out_of, is_minimal, argument })
    }

    pub(crate) fn in_base(self, base: Option<Base>) -> Self {
        Self { naming: Naming { base, ..self.naming }, ..self }
    }

    /// The clues to blame, as an instance of their own.
    pub fn clues(&self) -> &Instance {
        &self.clues
    }

    /// Whether it was shown that dropping any one of them leaves a board that can be completed. A
    /// different and smaller set may still exist.
    pub fn is_minimal(&self) -> bool {
        self.is_minimal
    }

    /// The squares of the row or column that the clues leave no room in, if the argument has one.
    pub fn starved_line(&self) -> Vec<Square> {
        match self.argument {
            Argument::Forced { starved, .. } => starved.squares(self.clues.n()),
            _ => Vec::new(),
        }
    }

    /// The queens that the argument is forced to add before it starves that line, in order.
    pub fn forced_queens(&self) -> Vec<Square> {
        match &self.argument {
            Argument::Forced { steps, .. } => steps.iter().map(|&(_, square)| square).collect(),
            _ => Vec::new(),
        }
    }

    fn write_clues(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (naming @ Naming { n, .. }, out_of) = (self.naming, self.out_of);
        match self.clues.clues().count() {
            0 => return writeln!(f, "no {n} x {n} board has a solution, whatever the clues"),
            1 if out_of == 1 => write!(f, "the only clue leaves no solution")?,
            1 => write!(f, "1 of the {out_of} clues already leaves no solution")?,
            all if all == out_of => write!(f, "the {all} clues together leave no solution")?,
            some => write!(f, "{some} of the {out_of} clues already leave no solution")?,
        }
        match self.is_minimal {
            false => writeln!(f, "; time ran out before each was shown to be needed")?,
            true if self.clues.clues().nth(1).is_some() => writeln!(f, ", and each is needed")?,
            true => writeln!(f)?,
        }
        let clues: Vec<_> = self.clues.clues().collect();
        for kind in clues.chunk_by(|a, b| std::mem::discriminant(a) == std::mem::discriminant(b)) {
            let heading = match kind[0] {
                Clue::Queen(_) => "queens",
                Clue::Blocked(_) => "blocked squares",
                Clue::Excluded(_) => "excluded diagonals",
            };
            let names: Vec<_> = kind.iter().map(|clue| clue.name(naming)).collect();
            writeln!(f, "  {heading}: {}", names.join(" "))?;
        }
        Ok(())
    }
}

impl serde::Serialize for Explanation {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut fields = to.serialize_map(None)?;
        fields.serialize_entry("queens", self.clues.queens())?;
        fields.serialize_entry("blocked", self.clues.blocked())?;
        fields.serialize_entry("diagonals", self.clues.excluded())?;
        fields.serialize_entry("minimal", &self.is_minimal)?;
        fields.serialize_entry("text", &self.to_string())?;
        fields.end()
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let naming = self.naming;
        if !matches!(self.argument, Argument::Clash(_)) {
            self.write_clues(f)?;
        }
        match &self.argument {
            &Argument::Clash([Clue::Queen(first), Clue::Queen(second)]) => {
                write!(
                    f,
                    "the queens on {} and {} attack each other",
                    naming.of(first),
                    naming.of(second)
                )
            }
            Argument::Clash([queen, other]) => {
                write!(f, "{} stands on {}", queen.words(naming), other.words(naming))
            }
            Argument::Forced { steps, starved } => {
                writeln!(f, "because")?;
                starved.write_chain(steps, naming, f)
            }
            &Argument::Totals(wanted, miss) => write_totals(wanted, miss, f),
            Argument::Search => {
                write!(f, "because every way to go on was tried, and each one fails")
            }
        }
    }
}

fn write_totals(wanted: Wanted, miss: Miss, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let Wanted { queens, sums: [a, b], squares } = wanted;
    writeln!(f, "because the diagonals left open cannot reach the totals that every solution has")?;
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
