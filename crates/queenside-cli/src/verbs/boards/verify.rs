//! `queenside verify`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use queenside::batch::Finding;
use queenside::complete::Instance;
use serde_json::json;

use super::finding::{describe, to_json};
use crate::arguments::{self, Bases};
use crate::exit::Answer;
use crate::input::{BoardInput, batch, read_instance, refuse_typed_board, stray_text};
use crate::output::figures::counted;
use crate::output::note;
use crate::output::report::Report;
use crate::verbs::batch::{Options, Tally, placed};

const HELP: &str = "\
Exits 0 only if every board is a solution, and 1 if one is incomplete or invalid. A board that breaks \
the instance is invalid. If one cannot be read, the rest are still checked, and it exits 2.

Limits: n up to 1,000,000,000, and 2 GiB of text a board. Any number of boards. Every attacking \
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
pub struct Verify {
    /// Files of one board or more, in any notation; folders of them; or - for standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Write a table with a row for each board, as .csv, .json or .md
    #[arg(long, value_name = "FILE", value_parser = Report::parser())]
    report: Option<Report>,

    /// Also require the queens and respect the blocks of this instance, in any format that
    /// `complete` reads. FILE may then be a SAT solver's answer to `export`
    #[arg(long, value_name = "FILE")]
    instance: Option<PathBuf>,

    /// Exclude only the first M of the diagonals that the instance lists
    #[arg(long, value_name = "M", requires = "instance", value_parser = arguments::size, allow_negative_numbers = true)]
    first_diagonals: Option<usize>,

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
        let words = self.files.iter().map(|file| stray_text(file)).collect::<Option<Vec<_>>>();
        let typed = words.map_or(self.files[0].clone(), |words| words.join(" ").into());
        refuse_typed_board(&typed, "verify")?;
        let report = self.report.as_ref();
        let batch = batch(&self.files, Report::path(report), self.instance.as_deref())?;
        let (reader, instance) = (self.input.reader(self.bases), self.instance()?);
        let base = self.bases.is_given().then(|| self.bases.output());
        let figures = |finding: &Finding| {
            let mut row = to_json(finding);
            row["detail"] = json!(finding.faults(base).next());
            row
        };
        let is_many = self.files.len() > 1 || self.files[0].is_dir();
        let columns = &["n", "queens", "attacking_pairs"];
        Tally::run(Options { is_many, json: self.json, noun: "board", report, columns }, |tally| {
            let mut names_assumed_squares = false;
            for row in batch.verify(&reader, instance.as_ref()) {
                let Some(finding) = tally.add(&row, figures)? else { continue };
                names_assumed_squares |=
                    finding.is_base_assumed && finding.report.attacking_pairs > 0;
                if self.json {
                    writeln!(tally.out, "{}", placed(&row, to_json(finding)))?;
                } else {
                    tally.name(&row)?;
                    describe(finding, base, &mut tally.out)?;
                }
                // With no reader and no report, only the exit code still needs the rest.
                if tally.out.has_left && report.is_none() && tally.count("solution") < tally.total()
                {
                    break;
                }
            }
            let [solutions, incomplete, invalid] =
                ["solution", "incomplete", "invalid"].map(|verdict| tally.count(verdict));
            let solved = counted(solutions, "solution");
            tally.sum_up(&format!("{solved}, {incomplete} incomplete, {invalid} invalid"))?;
            if names_assumed_squares {
                tally.out.flush()?;
                note(
                    "note: read as 1-based; --base 0 would name other squares, with the same verdict",
                );
            }
            Ok(if solutions == tally.total() { Answer::Yes } else { Answer::No })
        })
    }

    fn instance(&self) -> Result<Option<Instance>> {
        let Some(path) = &self.instance else { return Ok(None) };
        let instance = read_instance(path, &self.input.instance_reader(self.bases))?;
        Ok(Some(self.first_diagonals.into_iter().try_fold(instance, Instance::first_diagonals)?))
    }
}
