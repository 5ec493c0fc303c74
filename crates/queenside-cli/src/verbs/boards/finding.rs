//! What `verify` says of one board, in words or as JSON.

use std::io::{self, Write};

use queenside::batch::Finding;
use queenside::board::{Attack, Square};
use queenside::notation::Base;
use serde_json::{Value, json};

use crate::output::figures::counted;

/// With a `base`, squares are named by their numbers.
pub fn describe(finding: &Finding, base: Option<Base>, out: &mut dyn Write) -> io::Result<()> {
    let Finding { board, status, report, broken_clues, .. } = finding;
    let (n, queens) = (board.n(), board.queens().len() as u64);
    let (pairs, broken) =
        (report.attacking_pairs, broken_clues.as_ref().map_or(0, Vec::len) as u64);
    write!(out, "{status}: {} on {n} x {n}, ", counted(queens, "queen"))?;
    match report.class_size.filter(|_| broken == 0) {
        Some(2) => write!(out, "symmetry class of 2 (unchanged by a quarter turn)"),
        Some(4) => write!(out, "symmetry class of 4 (unchanged by a half turn)"),
        Some(size) => write!(out, "symmetry class of {size}"),
        None if pairs == 0 => write!(out, "no attacks"),
        None => write!(out, "{}", counted(pairs, "attacking pair")),
    }?;
    match broken_clues {
        None => writeln!(out),
        Some(_) if broken == 0 => writeln!(out, "; respects the instance"),
        Some(_) => writeln!(out, "; breaks {} of the instance", counted(broken, "clue")),
    }?;
    name_some(finding.attacks(base), pairs, out)?;
    name_some(finding.broken(), broken, out)
}

pub fn to_json(finding: &Finding) -> Value {
    let Finding { board, status, report, .. } = finding;
    let pair = |square: Square| [square.row, square.column];
    let attacks = report.attacks.iter().map(|&Attack { first, second, line, .. }| {
        json!({"first": pair(first), "second": pair(second), "line": line.to_string()})
    });
    let mut object = json!({
        "status": status.name(),
        "n": board.n(),
        "queens": board.queens().len(),
        "attacking_pairs": report.attacking_pairs,
        "attacks": attacks.collect::<Value>(),
        "class_size": report.class_size,
        "toroidal": report.toroidal,
    });
    if let Some(broken) = &finding.broken_clues {
        object["broken_clues"] = broken.len().into();
        object["faults"] = finding.broken().collect();
    }
    object
}

/// Prints the first few of `total` faults.
fn name_some(
    named: impl Iterator<Item = String>,
    total: u64,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut more = total;
    for fault in named {
        writeln!(out, "  {fault}")?;
        more -= 1;
    }
    if more > 0 { writeln!(out, "  and {more} more") } else { Ok(()) }
}
