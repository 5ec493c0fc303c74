use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use queenside::batch::Fate;
use queenside::request::{Finding, Verify};

use crate::exit::Answer;
use crate::input::{Reading, batch, name, read_instances, refuse_typed_board, stray_text};
use crate::output::figures::counted;
use crate::output::table::TABLES;
use crate::output::{Bases, Output, note};
use crate::tally::Telling;

const HELP: &str = "\
Exits 0 only if every board is a solution, and 1 if one is incomplete or invalid. A board that breaks \
the instance is invalid. If one cannot be read, the rest are still checked, and it exits 2.

Limits: n up to 1,000,000,000, and 2 GiB of text a board. Under other rules, 10,000 rows. Any number of boards. Every attacking \
pair is counted, and the first 10 are named.

Examples:
  echo 2 4 1 3 | queenside verify -
  queenside list 8 | queenside verify - --json
  queenside verify homework/ -n 20 --report marks.csv
  queenside verify form.csv --answer 'Your board' --label Name
  queenside verify replies.jsonl -n 8 --extract last
  queenside verify answer.txt --instance puzzle.param";

/// Check boards, and name the queens that attack each other
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Verb {
    /// Files of one board or more, in any notation; folders of them; or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write a table with a row for each board, as .csv, .json or .md
    #[arg(long, value_name = "FILE", value_parser = Output::ending_in(TABLES))]
    report: Option<Output>,
    /// Also hold the boards to this instance, or each to the puzzle that its label names; FILE may
    /// then be a solver's answer to `export`
    #[arg(long, value_name = "FILE")]
    instance: Option<PathBuf>,
    /// Exclude only the first M of the diagonals that the instance lists
    #[arg(long, value_name = "M", requires = "instance")]
    first_diagonals: Option<usize>,
    /// Print an object a line for each board, counting rows and columns from 0
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    bases: Bases,
}

impl Verb {
    pub fn run(self) -> Result<Answer> {
        let words = self.files.iter().map(|file| stray_text(file)).collect::<Option<Vec<_>>>();
        let typed = words.map_or(self.files[0].clone(), |words| words.join(" ").into());
        refuse_typed_board(&typed, "verify")?;
        let batch = batch(&self.files, self.report.as_deref(), self.instance.as_deref())?;
        let (reader, walls) = (self.reading.reader(self.bases.base), self.reading.walls);
        // What describes the files of answers does not describe their instance.
        let mut clues = reader;
        (clues.format, clues.extract, clues.answer, clues.label) = Default::default();
        clues.first_diagonals = self.first_diagonals;
        let mut verify =
            Verify { reader, walls, output_base: self.bases.output(), ..Verify::default() };
        if let Some(path) = &self.instance {
            verify.hold_to(read_instances(&clues, path)?).with_context(|| name(path))?;
        }
        let is_many = self.files.len() > 1 || self.files[0].is_dir();
        let (report, json) = (self.report.as_ref(), self.json);
        Telling { is_many, json, noun: "board", report, columns: Verify::COLUMNS }.run(|tally| {
            let mut names_assumed_squares = false;
            for row in batch.verify(&verify) {
                if let Fate::Judged(finding) = &row.fate {
                    names_assumed_squares |= finding.is_base_assumed && finding.report.attacking_pairs > 0;
                }
                if let Some(finding) = tally.add(&row)? {
                    tally.name(&row)?;
                    describe(finding, &mut tally.out)?;
                }
                // With no reader and no report, only the exit code still needs the rest.
                if tally.out.has_left && report.is_none() && tally.count("solution") < tally.total() {
                    break;
                }
            }
            let [solutions, incomplete, invalid] =
                ["solution", "incomplete", "invalid"].map(|verdict| tally.count(verdict));
            let solved = counted(solutions, "solution");
            tally.sum_up(&format!("{solved}, {incomplete} incomplete, {invalid} invalid"))?;
            if names_assumed_squares {
                tally.out.flush()?;
                note("note: read as 1-based; --base 0 would name other squares, with the same verdict");
            }
            Ok(Answer::of(solutions == tally.total()))
        })
    }
}

fn describe(finding: &Finding, out: &mut dyn Write) -> io::Result<()> {
    let Finding { status, rules, queens, report, broken_clues, faults, .. } = finding;
    let (pairs, broken) = (report.attacking_pairs, broken_clues.unwrap_or(0) as u64);
    let pieces = counted(*queens as u64, &rules.piece().to_string());
    write!(out, "{status}: {pieces} on {}, ", rules.size())?;
    let is_standard = rules.as_standard().is_some();
    match report.class_size.filter(|_| broken == 0) {
        Some(2) if is_standard => write!(out, "symmetry class of 2 (unchanged by a quarter turn)"),
        Some(4) if is_standard => write!(out, "symmetry class of 4 (unchanged by a half turn)"),
        Some(size) => write!(out, "symmetry class of {size}"),
        None if pairs == 0 => write!(out, "{}", finding.surplus().unwrap_or("no attacks".into())),
        None => write!(out, "{}", counted(pairs, "attacking pair")),
    }?;
    match broken_clues {
        None => writeln!(out),
        Some(0) => writeln!(out, "; respects the instance"),
        Some(_) => writeln!(out, "; breaks {} of the instance", counted(broken, "clue")),
    }?;
    for (named, total) in
        [(finding.attacks().collect(), pairs), (faults.clone().unwrap_or_default(), broken)]
    {
        named.iter().try_for_each(|fault| writeln!(out, "  {fault}"))?;
        if total > named.len() as u64 {
            writeln!(out, "  and {} more", total - named.len() as u64)?;
        }
    }
    Ok(())
}
