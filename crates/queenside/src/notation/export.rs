//! An instance as a problem for a general solver, so that anyone can check a verdict.
//!
//! Nothing here uses a solver's reasoning, so a fault in that cannot leak into the check. Each
//! target is told only which groups of squares hold at most one piece, and how many there are in all.

use std::io::{self, Write};

use super::published::list;
use crate::Result;
use crate::board::Square;
use crate::error::within_limit;
use crate::general::groups::Groups;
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
    /// Variable n x row + column + 1 is true if that square holds a queen, where n is the number of columns.
    DimacsPairwise,
    /// The same variables, then those of a sequential counter for each line, for n up to 2,048.
    DimacsSequential,
    /// A MiniZinc model, data included, that prints each row's column counted from 1. Under other
    /// rules it prints the pieces as JSON, and takes n up to 256.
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
        let (rules, n) = (instance.rules(), instance.rules().size().longer());
        let is_dimacs = !matches!(target, Target::Minizinc | Target::Opb);
        if is_dimacs && rules.as_standard().is_none() && !is_full(&Groups::new(rules)) {
            let cells = rules.size().area().saturating_mul(rules.pieces());
            within_limit("squares times pieces, for DIMACS", cells, 1 << 24)?;
        }
        match target {
            Target::Minizinc | Target::Opb if rules.as_standard().is_none() => {
                within_limit("n for this export under other rules", n, 256)?
            }
            Target::DimacsPairwise => within_limit("n for the pairwise encoding", n, 256)?,
            Target::DimacsSequential | Target::Dimacs => within_limit("n for DIMACS", n, 2048)?,
            Target::Minizinc => {}
            Target::Opb => Formula::check(instance)?,
        }
        Ok(Self { instance, target })
    }

    /// Writes the problem. It makes many small writes, so buffer `out`.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (instance, rules) = (self.instance, self.instance.rules());
        let is_standard = rules.as_standard().is_some();
        match self.target {
            Target::Minizinc if is_standard => minizinc(instance, out),
            Target::Minizinc => minizinc_of_sums(instance, out),
            Target::Opb if is_standard => write!(out, "{}", Text { instance, is_first: false }),
            Target::Opb => opb_of_sums(instance, out),
            Target::DimacsPairwise => dimacs(instance, false, out),
            Target::DimacsSequential => dimacs(instance, true, out),
            Target::Dimacs => {
                dimacs(instance, rules.size().longer() > LARGEST_DEFAULT_PAIRWISE, out)
            }
        }
    }
}

/// Whether the groups of some family must all be filled, which then sets the number of pieces.
fn is_full(groups: &Groups) -> bool {
    groups.families().iter().any(|family| family.len == groups.rules.pieces())
}

/// Each group's open squares as variables, and whether it must be filled.
fn groups_of(instance: &Instance, groups: &Groups) -> Vec<(Vec<i32>, bool)> {
    let (rules, is_open) = (instance.rules(), instance.open_squares());
    let variables =
        |squares: &[Square]| squares.iter().map(|&square| variable(instance, square)).collect();
    let mut all = Vec::new();
    for family in groups.families() {
        let must = family.len == rules.pieces();
        all.extend(groups.members(family, &is_open).iter().map(|group| (variables(group), must)));
    }
    all.extend(groups.pairs().map(|pair| (variables(&pair), false)));
    all
}

fn variable(instance: &Instance, square: Square) -> i32 {
    instance.rules().size().index(square) as i32 + 1
}

/// Every condition as some variables, and the least and the most of them that may be true.
fn sums(instance: &Instance) -> Vec<(Vec<i32>, [usize; 2])> {
    let (rules, is_open) = (instance.rules(), instance.open_squares());
    let alone = |square, value| (vec![variable(instance, square)], [value; 2]);
    let groups =
        groups_of(instance, &Groups::new(rules)).into_iter().filter(|(group, _)| group.len() > 1);
    let closed = rules.size().squares().filter(|&square| !is_open(square));
    (groups.map(|(group, must)| (group, [must.into(), 1])))
        .chain(closed.map(|square| alone(square, 0)))
        .chain(instance.queens().iter().map(|&queen| alone(queen, 1)))
        .chain([((1..=rules.size().area() as i32).collect(), [rules.pieces(); 2])])
        .collect()
}

fn opb_of_sums(instance: &Instance, out: &mut dyn Write) -> io::Result<()> {
    let (sums, rules) = (sums(instance), instance.rules());
    let (squares, equations) =
        (rules.size().area(), sums.iter().filter(|(_, [least, most])| least == most).count());
    let bits = 1 + (squares + rules.pieces() + 1).ilog2();
    let counts = format!("#variable= {squares} #constraint= {} #equal= {equations}", sums.len());
    writeln!(out, "* {counts} intsize= {bits}")?;
    for (variables, [least, most]) in sums {
        let (factor, bound) =
            if least == most { ("+1", format!("= {most}")) } else { ("-1", format!(">= -{most}")) };
        variables.iter().try_for_each(|variable| write!(out, "{factor} x{variable} "))?;
        writeln!(out, "{bound} ;")?;
    }
    Ok(())
}

fn minizinc_of_sums(instance: &Instance, out: &mut dyn Write) -> io::Result<()> {
    let size = instance.rules().size();
    writeln!(out, "% Squares count from 1, in reading order.\nint: columns = {};", size.columns)?;
    writeln!(out, "array[1..{}] of var 0..1: piece;", size.area())?;
    for (variables, [least, most]) in sums(instance) {
        let bounds = format!(")(piece[square]) in {least}..{most};\n");
        list(out, "constraint sum(square in ", variables.into_iter(), &bounds)?;
    }
    out.write_all(PIECES.as_bytes())
}

const PIECES: &str = r#"
solve satisfy;

output ["{\"queens\":[", join(",", ["[\((square - 1) div columns),\((square - 1) mod columns)]" | square in index_set(piece) where fix(piece[square]) = 1]), "]}\n"];
"#;

fn dimacs(instance: &Instance, sequential: bool, out: &mut dyn Write) -> io::Result<()> {
    let (pieces, n) = (instance.rules().pieces(), instance.rules().size().columns);
    // The header comes first and holds the counts, so the clauses are made twice and never stored.
    let mut clauses = 0_u64;
    let variables = each_clause(instance, sequential, |_| {
        clauses += 1;
        Ok(())
    })?;
    let legend = format!("Variable {n} * row + column + 1 is a queen there, both from 0.");
    writeln!(out, "c {pieces} queens. {legend}\np cnf {variables} {clauses}")?;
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
    let (rules, is_open) = (instance.rules(), instance.open_squares());
    let (open, closed): (Vec<_>, Vec<_>) =
        rules.size().squares().partition(|&square| is_open(square));
    closed.into_iter().try_for_each(|square| emit(&[-variable(instance, square)]))?;
    instance.queens().iter().try_for_each(|&queen| emit(&[variable(instance, queen)]))?;
    let (groups, mut variables) = (Groups::new(rules), rules.size().area() as i32);
    let lines = groups_of(instance, &groups);
    lines.iter().filter(|(_, must)| *must).try_for_each(|(line, _)| emit(line))?;
    for (line, _) in &lines {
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
    if !is_full(&groups) {
        // A counter: `reached[k]` is true just if at least k of the squares so far hold a piece.
        variables += 1;
        emit(&[variables])?;
        let mut reached = vec![-variables; rules.pieces() + 2];
        reached[0] = variables;
        for square in open.into_iter().map(|square| variable(instance, square)) {
            for count in (1..reached.len()).rev() {
                variables += 1;
                let (now, before, fewer) = (variables, reached[count], reached[count - 1]);
                emit(&[-before, now])?;
                emit(&[-square, -fewer, now])?;
                emit(&[-now, before, square])?;
                emit(&[-now, fewer])?;
                reached[count] = now;
            }
        }
        emit(&[reached[rules.pieces()]])?;
        emit(&[-reached[rules.pieces() + 1]])?;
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
