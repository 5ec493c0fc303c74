//! `queenside verify`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use queenside::board::{Placement, Status};
use queenside::complete::Instance;
use queenside::notation::Base;
use serde_json::json;

use super::finding::Finding;
use crate::arguments::{self, Bases};
use crate::exit::Answer;
use crate::input::{BoardInput, files, open, read_instance, refuse_typed_board, stray_text};
use crate::output::figures::counted;
use crate::output::note;
use crate::output::report::Report;
use crate::verbs::batch::{Batch, Options, Place};

const HELP: &str = "\
Exits 0 only if every board is a solution, and 1 if one is incomplete or invalid. A board that breaks \
the instance is invalid. If one cannot be read, the rest are still checked, and it exits 2.

Limits: n up to 1,000,000,000, and 2 GiB of text a board. Any number of boards. Every attacking \
pair is counted, and the first 10 are named.

Examples:
  echo 2 4 1 3 | queenside verify -
  queenside list 8 | queenside verify - --json
  queenside verify homework/ -n 20 --report marks.csv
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
        let files = files(&self.files, &[Report::path(report), self.instance.as_deref()])?;
        let instance = self.instance()?;
        let reader = self.input.reader(self.bases);
        // Attacks are the same in either base, but the squares of an instance are not.
        let reader = instance
            .as_ref()
            .map_or(reader.fallback_base(Base::One), |instance| reader.n(instance.n()));
        let is_many = self.files.len() > 1 || self.files[0].is_dir();
        let columns = &["n", "queens", "attacking_pairs"];
        Batch::run(Options { is_many, json: self.json, noun: "board", report, columns }, |batch| {
            let mut used_fallback_base = false;
            for (file, found) in files {
                match found.and_then(|()| open(&file)).map(|source| reader.stream(source)) {
                    Err(error) => batch.refuse(&Place::of_file(&file), error)?,
                    Ok(mut boards) => {
                        batch.each(&file, boards.items(), |batch, place, board| {
                            self.check(batch, place, &board, instance.as_ref())
                        })?;
                        used_fallback_base |= boards.used_fallback_base();
                    }
                }
            }
            let [solutions, incomplete, invalid] =
                ["solution", "incomplete", "invalid"].map(|verdict| batch.count(verdict));
            let counts = format!(
                "{}, {incomplete} incomplete, {invalid} invalid",
                counted(solutions, "solution")
            );
            batch.sum_up(&counts)?;
            if used_fallback_base && invalid > 0 {
                batch.out.flush()?;
                note(
                    "note: read as 1-based; --base 0 would name other squares, with the same verdict",
                );
            }
            Ok(if solutions == batch.total() { Answer::Yes } else { Answer::No })
        })
    }

    fn instance(&self) -> Result<Option<Instance>> {
        let Some(path) = &self.instance else { return Ok(None) };
        let instance =
            read_instance(path, BoardInput { from: None, ..self.input }.reader(self.bases))?;
        Ok(Some(self.first_diagonals.into_iter().try_fold(instance, Instance::first_diagonals)?))
    }

    /// Returns whether anyone still needs the boards after this one.
    fn check(
        &self,
        batch: &mut Batch,
        place: &Place,
        board: &Placement,
        instance: Option<&Instance>,
    ) -> Result<bool> {
        let finding = Finding::new(board, instance, self.bases)?;
        let verdict = match finding.status {
            Status::Solution => "solution",
            Status::Incomplete => "incomplete",
            Status::Invalid => "invalid",
        };
        batch.add(place, verdict, &|| {
            let mut row = finding.to_json();
            row["detail"] = json!(finding.faults().next());
            row
        })?;
        if self.json {
            writeln!(batch.out, "{}", place.on(finding.to_json()))?;
        } else {
            batch.name(place)?;
            finding.describe(&mut batch.out)?;
        }
        Ok(!batch.out.has_left || self.report.is_some() || batch.count("solution") == batch.total())
    }
}
