//! What `verify` and `complete` share when they take many items: the report, the notes and the total.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::Result;
use queenside::batch::{Fate, Judgement, Row};
use serde_json::{Value, json};

use crate::exit::{Answer, advice, explained};
use crate::input::{name, note_skipped};
use crate::output::report::{AddRow, Report};
use crate::output::{is_closed_pipe, note, printable, write_to};
use crate::stop;

const UNREADABLE: &str = "unreadable";

/// Adds the place of a row to an object.
pub fn placed<T>(row: &Row<T>, mut object: Value) -> Value {
    object["file"] = name(&row.file).into();
    object["line"] = row.line.into();
    object["label"] = row.label.clone().into();
    object
}

/// The output of a run, and its tally.
pub struct Tally<'a> {
    /// Whether files are named, since there may be several.
    is_many: bool,
    json: bool,
    noun: &'a str,
    pub out: Listener<'a>,
    add_row: AddRow<'a>,
    verdicts: BTreeMap<&'static str, u64>,
}

pub struct Options<'a> {
    pub is_many: bool,
    pub json: bool,
    /// What an item is called.
    pub noun: &'a str,
    pub report: Option<&'a Report>,
    /// Those of the report, between an item's place and the details.
    pub columns: &'a [&'a str],
}

impl Tally<'_> {
    /// Runs `work`, whose answer stands if every item could be read.
    pub fn run(
        options: Options,
        work: impl FnOnce(&mut Tally) -> Result<Answer>,
    ) -> Result<Answer> {
        let Options { is_many, json, noun, report, columns } = options;
        let columns = [&["file", "line", "label", "verdict"], columns, &["detail"]].concat();
        let mut answer = Answer::Unreadable;
        Report::write(report, &columns, |add_row| {
            write_to(None, |out| {
                let (out, verdicts) = (Listener { out, has_left: false }, BTreeMap::new());
                let mut tally = Tally { is_many, json, noun, out, add_row, verdicts };
                let given = work(&mut tally)?;
                answer = if tally.count(UNREADABLE) == 0 { given } else { answer };
                Ok(())
            })
        })?;
        Ok(answer)
    }

    /// Counts a row and gives it to the report, with the `figures` of its judgement. Returns that
    /// for the verb to print, or else says why there is none.
    pub fn add<'r, T: Judgement>(
        &mut self,
        row: &'r Row<T>,
        figures: impl Fn(&T) -> Value,
    ) -> Result<Option<&'r T>> {
        stop::end_if_due();
        let fields: &dyn Fn() -> Value = match &row.fate {
            Fate::Judged(judgement) => &|| figures(judgement),
            Fate::Skipped(text) => {
                self.out.flush()?;
                note_skipped(&row.file, row.line.unwrap_or(1), text);
                &move || json!({"detail": text})
            }
            Fate::Unreadable(error) => {
                let who = row.label.as_ref().map(|label| format!(" ({label})")).unwrap_or_default();
                self.out.flush()?;
                note(printable(&format!(
                    "error: {}: {error}{who}{}",
                    name(&row.file),
                    advice(error)
                )));
                if self.json && (self.is_many || row.number.is_some()) {
                    writeln!(
                        self.out,
                        "{}",
                        placed(row, json!({"status": UNREADABLE, "error": explained(error)}))
                    )?;
                }
                &|| json!({"detail": explained(error)})
            }
        };
        (self.add_row)(&|| {
            let mut fields = placed(row, fields());
            fields["verdict"] = row.verdict().into();
            fields
        })?;
        if !matches!(row.fate, Fate::Skipped(_)) {
            *self.verdicts.entry(row.verdict()).or_default() += 1;
        }
        Ok(if let Fate::Judged(judgement) = &row.fate { Some(judgement) } else { None })
    }

    /// Starts the line of an item with what tells it from the others.
    pub fn name<T>(&mut self, row: &Row<T>) -> io::Result<()> {
        if self.is_many {
            write!(self.out, "{}: ", printable(&name(&row.file)))?;
        }
        match (row.number, &row.label) {
            (Some(number), Some(label)) => {
                write!(self.out, "{} {number} ({}): ", self.noun, printable(label))
            }
            (Some(number), None) => write!(self.out, "{} {number}: ", self.noun),
            (None, _) => Ok(()),
        }
    }

    pub fn count(&self, verdict: &str) -> u64 {
        self.verdicts.get(verdict).copied().unwrap_or(0)
    }

    pub fn total(&self) -> u64 {
        self.verdicts.values().sum()
    }

    /// Ends text about several items with their number, and `counts`.
    pub fn sum_up(&mut self, counts: &str) -> io::Result<()> {
        let (total, noun) = (self.total(), self.noun);
        match self.count(UNREADABLE) {
            _ if self.json || total < 2 => Ok(()),
            0 => writeln!(self.out, "{total} {noun}s: {counts}"),
            unreadable => {
                writeln!(self.out, "{total} {noun}s: {counts}, {unreadable} {UNREADABLE}")
            }
        }
    }
}

/// Output that may lose its reader. The exit code and the report still need the items after that.
pub struct Listener<'a> {
    out: &'a mut dyn Write,
    pub has_left: bool,
}

impl Listener<'_> {
    fn tell(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let told = if self.has_left { Ok(()) } else { write(self.out) };
        self.has_left |= told.as_ref().is_err_and(is_closed_pipe);
        if self.has_left { Ok(()) } else { told }
    }
}

impl Write for Listener<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.tell(|out| out.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.tell(|out| out.flush())
    }
}
