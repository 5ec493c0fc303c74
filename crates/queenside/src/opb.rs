//! An instance as pseudo-Boolean constraints, in the OPB format that proofs are checked against.
//!
//! A proof names constraints by their number, which counts an equation as two. So the order of the
//! lines here is a format: a proof that a user has kept must fit a later export.

use std::fmt::{self, Display, Formatter};

use crate::Result;
use crate::board::Square;
use crate::error::within_limit;
use crate::instance::{Diagonal, Instance};

/// The formula then has 4 million variables and takes 200 MB.
const MAX_N: usize = 2048;

/// A row, a column, a diagonal by row + column, or one by row - column: families 0 to 3.
#[derive(Clone, Copy)]
pub struct Line {
    pub family: usize,
    pub position: i64,
}

/// How an instance's variables and constraints are numbered.
#[derive(Clone, Copy)]
pub struct Formula {
    n: usize,
    pub constraints: u64,
}

impl Formula {
    pub fn check(instance: &Instance) -> Result<()> {
        within_limit("n for OPB and proofs", instance.rules().standard_for("a proof")?, MAX_N)
    }

    pub fn of(instance: &Instance) -> Self {
        let n = instance.n();
        let clues = instance.queens().len() + instance.blocked().len() + instance.excluded().len();
        let constraints = 4 * n + (4 * n).saturating_sub(2) + clues;
        Self { n, constraints: constraints as u64 }
    }

    pub fn variable(self, square: Square) -> impl Display {
        let number = self.n * square.row as usize + square.column as usize + 1;
        fmt::from_fn(move |f| write!(f, "x{number}"))
    }

    fn family(self, family: usize) -> impl Iterator<Item = Line> + Send {
        let n = self.n as i64;
        let positions = [0..n, 0..n, 0..2 * n - 1, 1 - n..n][family].clone();
        positions.map(move |position| Line { family, position })
    }

    pub fn diagonals(self) -> impl Iterator<Item = Line> + Send {
        self.family(2).chain(self.family(3))
    }

    /// The place of a diagonal among [`diagonals`](Self::diagonals).
    pub fn diagonal_index(self, Line { family, position }: Line) -> Option<u64> {
        let first = [None, None, Some(0), Some(3 * self.n as i64 - 2)][family]?;
        Some((first + position) as u64)
    }

    /// The constraint that a row or column has at most one queen.
    pub fn at_most_one(self, Line { family, position }: Line) -> u64 {
        2 * ((family * self.n) as u64 + position as u64) + 2
    }

    pub fn squares(self, Line { family, position }: Line) -> Vec<Square> {
        let (along, at) = (0..self.n as u32, position as u32);
        match family {
            0 => along.map(|column| Square::at(at, column)).collect(),
            1 => along.map(|row| Square::at(row, at)).collect(),
            2 => Diagonal::Sum(position).squares(self.n).collect(),
            _ => Diagonal::Difference(position).squares(self.n).collect(),
        }
    }
}

/// The text of a formula.
pub struct Text<'a> {
    pub instance: &'a Instance,
    /// Whether to ask for the lexicographically first solution.
    pub is_first: bool,
}

impl Text<'_> {
    fn constraint(
        &self,
        f: &mut Formatter<'_>,
        factor: &str,
        squares: impl IntoIterator<Item = Square>,
        bound: &str,
    ) -> fmt::Result {
        let formula = Formula::of(self.instance);
        let mut variables = squares.into_iter().map(|square| formula.variable(square));
        variables.try_for_each(|variable| write!(f, "{factor} {variable} "))?;
        writeln!(f, "{bound} ;")
    }

    fn objective(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "* The objective spells each row's column, from 1, in three digits.")?;
        let formula = Formula::of(self.instance);
        write!(f, "min:")?;
        for row in formula.family(0) {
            let zeros = "000".repeat(formula.n - 1 - row.position as usize);
            for square in formula.squares(row) {
                write!(f, " +{}{zeros} {}", square.column + 1, formula.variable(square))?;
            }
        }
        writeln!(f, " ;")
    }
}

impl Display for Text<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { instance, is_first } = *self;
        let (formula, n) = (Formula::of(instance), instance.n());
        let lines = formula.constraints - 2 * n as u64;
        // The header gives the bits in the largest sum of one line's numbers, the objective's too.
        let objective = (n * (n + 1) / 2) as f64 / 0.999;
        let objective = objective.log2() + (n as f64 - 1.0) * 1000_f64.log2();
        let bits = 1 + (n + 1).ilog2().max(if is_first { objective as u32 } else { 0 });
        let (squares, equal) = (n * n, 2 * n);
        writeln!(f, "* #variable= {squares} #constraint= {lines} #equal= {equal} intsize= {bits}")?;
        writeln!(
            f,
            "* {n} queens. Variable x({n} * row + column + 1) is a queen there, both from 0."
        )?;
        if is_first {
            self.objective(f)?;
        }
        let families = [
            ("One queen in each row", "+1", "= 1"),
            ("One queen in each column", "+1", "= 1"),
            ("At most one for each row + column", "-1", ">= -1"),
            ("At most one for each row - column", "-1", ">= -1"),
        ];
        for (family, (heading, factor, bound)) in families.into_iter().enumerate() {
            writeln!(f, "* {heading}")?;
            for line in formula.family(family) {
                self.constraint(f, factor, formula.squares(line), bound)?;
            }
        }
        writeln!(f, "* Given queens")?;
        instance.queens().iter().try_for_each(|&at| self.constraint(f, "+1", [at], ">= 1"))?;
        writeln!(f, "* Blocked squares")?;
        instance.blocked().iter().try_for_each(|&at| self.constraint(f, "-1", [at], ">= 0"))?;
        writeln!(f, "* Excluded diagonals")?;
        let mut diagonals = instance.excluded().iter();
        diagonals.try_for_each(|diagonal| self.constraint(f, "-1", diagonal.squares(n), ">= 0"))
    }
}
