//! What `verify` says of one board, in words or as JSON.

use std::io::{self, Write};

use queenside::board::{Attack, Line, Placement, Report, Square, Status};
use queenside::complete::{Clue, Instance};
use queenside::notation::Base;
use serde_json::{Value, json};

use crate::arguments::Bases;
use crate::output::figures::counted;

const CLUES_NAMED: usize = 10;

pub struct Finding<'a> {
    board: &'a Placement,
    pub status: Status,
    report: Report,
    /// `None` without an instance.
    broken: Option<Vec<Clue>>,
    /// The base, if squares are named by their numbers and not as in chess.
    numbered: Option<Base>,
}

impl<'a> Finding<'a> {
    pub fn new(
        board: &'a Placement,
        instance: Option<&Instance>,
        bases: Bases,
    ) -> queenside::Result<Self> {
        let (status, report, broken) =
            match instance.map(|instance| instance.verify(board)).transpose()? {
                Some(found) => (found.status, found.report, Some(found.broken_clues)),
                None => {
                    let report = board.verify();
                    (report.status, report, None)
                }
            };
        // Files of several letters help nobody, but clues are always named as in chess.
        let is_numbered = (board.n() > 26 || bases.is_given()) && instance.is_none();
        Ok(Self { board, status, report, broken, numbered: is_numbered.then(|| bases.output()) })
    }

    pub fn describe(&self, out: &mut dyn Write) -> io::Result<()> {
        let (n, queens) = (self.board.n(), self.board.queens().len() as u64);
        let (pairs, broken) = (self.report.attacking_pairs, self.broken().len() as u64);
        write!(out, "{}: {} on {n} x {n}, ", self.status, counted(queens, "queen"))?;
        match self.report.class_size.filter(|_| broken == 0) {
            Some(2) => write!(out, "symmetry class of 2 (unchanged by a quarter turn)"),
            Some(4) => write!(out, "symmetry class of 4 (unchanged by a half turn)"),
            Some(size) => write!(out, "symmetry class of {size}"),
            None if pairs == 0 => write!(out, "no attacks"),
            None => write!(out, "{}", counted(pairs, "attacking pair")),
        }?;
        match self.broken {
            None => writeln!(out),
            Some(_) if broken == 0 => writeln!(out, "; respects the instance"),
            Some(_) => writeln!(out, "; breaks {} of the instance", counted(broken, "clue")),
        }?;
        name_some(self.attacks(), pairs, out)?;
        name_some(self.broken_clues(), broken, out)
    }

    /// The first attacks and broken clues, in words.
    pub fn faults(&self) -> impl Iterator<Item = String> {
        self.attacks().chain(self.broken_clues())
    }

    pub fn to_json(&self) -> Value {
        let pair = |square: Square| [square.row, square.column];
        let attacks = self.report.attacks.iter().map(|&Attack { first, second, line, .. }| {
            json!({"first": pair(first), "second": pair(second), "line": line.to_string()})
        });
        let mut object = json!({
            "status": self.status.to_string(),
            "n": self.board.n(),
            "queens": self.board.queens().len(),
            "attacking_pairs": self.report.attacking_pairs,
            "attacks": attacks.collect::<Value>(),
            "class_size": self.report.class_size,
            "toroidal": self.report.toroidal,
        });
        if let Some(broken) = &self.broken {
            object["broken_clues"] = broken.len().into();
            object["faults"] = self.broken_clues().collect();
        }
        object
    }

    fn broken(&self) -> &[Clue] {
        self.broken.as_deref().unwrap_or_default()
    }

    fn attacks(&self) -> impl Iterator<Item = String> {
        let name = |square: Square| match self.numbered {
            Some(base) => format!("({},{})", square.row + base as u32, square.column + base as u32),
            None => square.name(self.board.n()),
        };
        self.report.attacks.iter().map(move |&Attack { first, second, line, .. }| {
            let article = if line == Line::AntiDiagonal { "an" } else { "a" };
            format!("{} and {} share {article} {line}", name(first), name(second))
        })
    }

    fn broken_clues(&self) -> impl Iterator<Item = String> {
        self.broken().iter().take(CLUES_NAMED).map(|clue| {
            match (clue, clue.describe(self.board.n())) {
                (Clue::Queen(_), queen) => format!("{queen} is missing"),
                (_, closed) => format!("{closed} holds a queen"),
            }
        })
    }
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
