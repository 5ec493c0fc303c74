//! An instance as a problem for a general solver, so that anyone can check a verdict.
//!
//! Nothing here uses the solver's reasoning: a fault in that cannot leak into the check.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::published::list;
use crate::Result;
use crate::board::Square;
use crate::error::within_limit;
use crate::instance::{Diagonal, Instance};
use crate::opb::{Formula, Text};

/// Pairwise clauses propagate best, but their number grows as n^3.
const LARGEST_DEFAULT_PAIRWISE: usize = 64;

/// What to export to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Target {
    /// DIMACS CNF with a clause for each pair of squares on a line, for n up to 256.
    ///
    /// Variable n x row + column + 1 is true if that square holds a queen.
    DimacsPairwise,
    /// The same variables, then those of a sequential counter for each line, for n up to 2,048.
    DimacsSequential,
    /// A MiniZinc model, data included, that prints each row's column counted from 1.
    Minizinc,
    /// Pseudo-Boolean constraints with the variables of DIMACS, for n up to 2,048: one for each line
    /// and one for each clue. A proof is checked against this.
    Opb,
    /// DIMACS in the encoding that suits n: pairwise up to 64, and then sequential.
    Dimacs,
}

crate::names::named!(Target: "target");

/// An instance that is known to be small enough for its [`Target`].
#[derive(Clone, Copy, Debug)]
pub struct Export<'a> {
    instance: &'a Instance,
    target: Target,
}

impl<'a> Export<'a> {
    /// The instance as a problem for another solver. Fails only if n is past the target's limit.
    ///
    /// ```
    /// use queenside::complete::Instance;
    /// use queenside::notation::{Export, Target};
    ///
    /// let mut cnf = Vec::new();
    /// Export::new(&Instance::new(4)?, Target::DimacsPairwise)?.write(&mut cnf)?;
    /// assert!(String::from_utf8(cnf)?.contains("p cnf 16 84"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(instance: &'a Instance, target: Target) -> Result<Self> {
        let n = instance.n();
        match target {
            Target::DimacsPairwise => within_limit("n for the pairwise encoding", n, 256)?,
            Target::DimacsSequential | Target::Dimacs => within_limit("n for DIMACS", n, 2048)?,
            Target::Minizinc => {}
            Target::Opb => Formula::check(instance)?,
        }
        Ok(Self { instance, target })
    }

    /// Writes the problem. It makes many small writes, so buffer `out`.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.target {
            Target::DimacsPairwise => dimacs(self.instance, false, out),
            Target::DimacsSequential => dimacs(self.instance, true, out),
            Target::Dimacs => {
                dimacs(self.instance, self.instance.n() > LARGEST_DEFAULT_PAIRWISE, out)
            }
            Target::Minizinc => minizinc(self.instance, out),
            Target::Opb => write!(out, "{}", Text { instance: self.instance, is_first: false }),
        }
    }
}

fn dimacs(instance: &Instance, sequential: bool, out: &mut dyn Write) -> io::Result<()> {
    let n = instance.n();
    // The header comes first and holds the counts, so the clauses are made twice and never stored.
    let mut clauses = 0_u64;
    let variables = each_clause(instance, sequential, |_| {
        clauses += 1;
        Ok(())
    })?;
    writeln!(out, "c {n} queens. Variable {n} * row + column + 1 is a queen there, both from 0.")?;
    writeln!(out, "p cnf {variables} {clauses}")?;
    let mut number = itoa::Buffer::new();
    each_clause(instance, sequential, |clause| {
        for &literal in clause {
            out.write_all(number.format(literal).as_bytes())?;
            out.write_all(b" ")?;
        }
        out.write_all(b"0\n")
    })?;
    Ok(())
}

/// Passes every clause to `emit`, and returns the number of variables.
fn each_clause(
    instance: &Instance,
    sequential: bool,
    mut emit: impl FnMut(&[i32]) -> io::Result<()>,
) -> io::Result<i32> {
    let n = instance.n();
    let variable = |square: Square| n as i32 * square.row as i32 + square.column as i32 + 1;
    let is_open = instance.open_squares();
    let (mut rows, mut columns) = (vec![Vec::new(); n], vec![Vec::new(); n]);
    let mut diagonals = BTreeMap::<_, Vec<_>>::new();
    for square in (0..n as u32).flat_map(|row| (0..n as u32).map(move |at| Square::at(row, at))) {
        if !is_open(square) {
            emit(&[-variable(square)])?;
            continue;
        }
        rows[square.row as usize].push(variable(square));
        columns[square.column as usize].push(variable(square));
        for diagonal in Diagonal::through(square) {
            diagonals.entry(diagonal).or_default().push(variable(square));
        }
    }
    instance.queens().iter().try_for_each(|&queen| emit(&[variable(queen)]))?;
    rows.iter().chain(&columns).try_for_each(|line| emit(line))?;

    let mut variables = (n * n) as i32;
    for line in rows.iter().chain(&columns).chain(diagonals.values()) {
        if !sequential {
            for (index, &first) in line.iter().enumerate() {
                line[index + 1..].iter().try_for_each(|&second| emit(&[-first, -second]))?;
            }
            continue;
        }
        // `seen` is true if any square before this one holds a queen.
        let Some((&(mut seen), rest)) = line.split_first() else { continue };
        for (index, &square) in rest.iter().enumerate() {
            emit(&[-seen, -square])?;
            if index + 1 < rest.len() {
                variables += 1;
                emit(&[-seen, variables])?;
                emit(&[-square, variables])?;
                seen = variables;
            }
        }
    }
    Ok(variables)
}

fn minizinc(instance: &Instance, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "% Rows and columns count from 1.\nint: n = {};", instance.n())?;
    let mut array = |name: &str, numbers: &mut dyn Iterator<Item = i64>| {
        list(out, &format!("array[int] of int: {name} = "), numbers, ";\n")
    };
    for (name, squares) in [("queen", instance.queens()), ("blocked", instance.blocked())] {
        let from_1 = |index: u32| i64::from(index) + 1;
        array(&format!("{name}_row"), &mut squares.iter().map(|square| from_1(square.row)))?;
        array(&format!("{name}_column"), &mut squares.iter().map(|square| from_1(square.column)))?;
    }
    let (mut sums, mut differences) = (Vec::new(), Vec::new());
    for &diagonal in instance.excluded() {
        match diagonal {
            Diagonal::Sum(sum) => sums.push(sum + 2),
            Diagonal::Difference(difference) => differences.push(difference),
        }
    }
    array("excluded_sums", &mut sums.into_iter())?;
    array("excluded_differences", &mut differences.into_iter())?;
    out.write_all(MODEL.as_bytes())
}

const MODEL: &str = r#"
include "alldifferent.mzn";

array[1..n] of var 1..n: column;

constraint alldifferent(column);
constraint alldifferent([row + column[row] | row in 1..n]);
constraint alldifferent([row - column[row] | row in 1..n]);
constraint forall(i in index_set(queen_row))(column[queen_row[i]] = queen_column[i]);
constraint forall(i in index_set(blocked_row))(column[blocked_row[i]] != blocked_column[i]);
constraint forall(row in 1..n, d in excluded_sums)(row + column[row] != d);
constraint forall(row in 1..n, d in excluded_differences)(row - column[row] != d);

solve :: int_search(column, first_fail, indomain_median) satisfy;

output [show(column), "\n"];
"#;
