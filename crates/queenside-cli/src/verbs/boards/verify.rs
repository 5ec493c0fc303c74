//! `queenside verify`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use queenside::board::{Attack, Line, Placement, Report, Square, Status};
use queenside::notation::Base;
use serde_json::{Value, json};

use super::input::{name, open};
use super::{Bases, BoardInput};
use crate::exit::Answer;
use crate::output::{note, write_to};

const HELP: &str = "\
Exits 0 only if every board is a solution, and 1 if one is incomplete or invalid.

Limits: n up to 1,000,000,000, and 2 GiB of text a board. Any number of boards. Every attacking \
pair is counted, and the first 10 are named.

Examples:
  echo 2 4 1 3 | queenside verify -
  queenside list 8 | queenside verify - --json";

/// Check boards, and name the queens that attack each other
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Verify {
    /// A file of one board or more, in any notation, or - for standard input
    file: PathBuf,

    /// Print an object a line for each board, counting rows and columns from 0
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: BoardInput,

    #[command(flatten)]
    bases: Bases,
}

impl Verify {
    pub fn run(self) -> Result<Answer> {
        let mut tally = Tally::default();
        match write_to(None, |out| self.check_all(&mut tally, out)) {
            // A closed pipe ends the program quietly, but must not turn a no into a yes.
            Err(error) if tally.all_solutions() || !is_closed_pipe(&error) => Err(error),
            _ => Ok(if tally.all_solutions() { Answer::Yes } else { Answer::No }),
        }
    }

    fn check_all(&self, tally: &mut Tally, out: &mut dyn Write) -> Result<()> {
        let reader = self.input.reader(self.bases).fallback_base(Base::One);
        let mut boards = reader.stream(open(&self.file)?);
        let mut next = boards.next();
        while let Some(board) = next {
            let board = board.with_context(|| name(&self.file))?;
            let report = board.verify();
            tally.add(report.status);
            next = boards.next();
            if self.json {
                writeln!(out, "{}", to_json(&board, &report))?;
                continue;
            }
            if next.is_some() || tally.boards() > 1 {
                write!(out, "board {}: ", tally.boards())?;
            }
            describe(&board, &report, self.bases.output(), out)?;
        }
        if !self.json && tally.boards() > 1 {
            let Tally { solutions, incomplete, invalid } = *tally;
            let (boards, solutions) = (tally.boards(), counted(solutions, "solution"));
            writeln!(
                out,
                "{boards} boards: {solutions}, {incomplete} incomplete, {invalid} invalid"
            )?;
        }
        if boards.used_fallback_base() && tally.invalid > 0 {
            out.flush()?;
            note("note: read as 1-based; --base 0 would name other squares, with the same verdict");
        }
        Ok(())
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

#[derive(Clone, Copy, Default)]
struct Tally {
    solutions: u64,
    incomplete: u64,
    invalid: u64,
}

impl Tally {
    fn add(&mut self, status: Status) {
        match status {
            Status::Solution => self.solutions += 1,
            Status::Incomplete => self.incomplete += 1,
            Status::Invalid => self.invalid += 1,
        }
    }

    fn boards(self) -> u64 {
        self.solutions + self.incomplete + self.invalid
    }

    fn all_solutions(self) -> bool {
        self.solutions == self.boards()
    }
}

fn describe(board: &Placement, report: &Report, base: Base, out: &mut dyn Write) -> io::Result<()> {
    let (n, queens) = (board.n(), board.queens().len() as u64);
    write!(out, "{}: {} on {n} x {n}, ", report.status, counted(queens, "queen"))?;
    if let (Some(size), Some(toroidal)) = (report.class_size, report.toroidal) {
        let symmetry = match size {
            2 => " (unchanged by a quarter turn)",
            4 => " (unchanged by a half turn)",
            _ => "",
        };
        let torus = if toroidal { "also solves" } else { "does not solve" };
        return writeln!(out, "symmetry class of {size}{symmetry}, {torus} the torus");
    }
    if report.attacks.is_empty() {
        return writeln!(out, "no attacks");
    }
    writeln!(out, "{}", counted(report.attacking_pairs, "attacking pair"))?;
    for attack in &report.attacks {
        writeln!(out, "  {}", in_words(attack, n, base))?;
    }
    match report.attacking_pairs - report.attacks.len() as u64 {
        0 => Ok(()),
        more => writeln!(out, "  and {more} more"),
    }
}

fn in_words(&Attack { first, second, line, .. }: &Attack, n: usize, base: Base) -> String {
    let [row, column, other_row, other_column] =
        [first.row, first.column, second.row, second.column].map(|index| index + base as u32);
    // Files of several letters help nobody.
    let squares = if n <= 26 {
        format!("{} and {}", first.name(n), second.name(n))
    } else {
        format!("({row},{column}) and ({other_row},{other_column})")
    };
    match line {
        Line::Row => format!("columns {column} and {other_column} share row {row}: {squares}"),
        Line::Column => format!("rows {row} and {other_row} share column {column}: {squares}"),
        Line::Diagonal => format!("rows {row} and {other_row} share a diagonal: {squares}"),
        Line::AntiDiagonal => {
            format!("rows {row} and {other_row} share an anti-diagonal: {squares}")
        }
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

fn to_json(board: &Placement, report: &Report) -> Value {
    let pair = |square: Square| [square.row, square.column];
    let attacks = report.attacks.iter().map(|attack| {
        json!({"first": pair(attack.first), "second": pair(attack.second), "line": attack.line.to_string()})
    });
    json!({
        "status": report.status.to_string(),
        "n": board.n(),
        "queens": board.queens().len(),
        "attacking_pairs": report.attacking_pairs,
        "attacks": attacks.collect::<Value>(),
        "class_size": report.class_size,
        "toroidal": report.toroidal,
    })
}
