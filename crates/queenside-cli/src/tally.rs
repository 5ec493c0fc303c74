//! What `verify` and `complete` share when they take many items: the report, the notes and the total.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::Result;
use queenside::batch::{Fate, Judgement, Row};
use queenside::request::to_json;
use serde::Serialize;
use serde_json::{Value, json};

use crate::exit::{Answer, advice, explained};
use crate::input::{name, note_skipped};
use crate::output::table::{AddRow, Layout};
use crate::output::{Output, is_closed_pipe, note, printable, write_json, write_to};
use crate::stop;

const UNREADABLE: &str = "unreadable";

/// How a batch is to be told.
#[derive(Clone, Copy)]
pub struct Telling<'a> {
    /// Whether files are named, since there may be several.
    pub is_many: bool,
    pub json: bool,
    /// What an item is called.
    pub noun: &'a str,
    pub report: Option<&'a Output>,
    /// Those of the report, between an item's verdict and its detail.
    pub columns: &'a [&'a str],
}

/// The output of a batch, and its counts.
pub struct Tally<'a> {
    telling: Telling<'a>,
    pub out: Listener<'a>,
    add_row: AddRow<'a>,
    verdicts: BTreeMap<String, u64>,
}

impl Telling<'_> {
    /// Runs `work`, whose answer stands if every item could be read.
    pub fn run(self, work: impl FnOnce(&mut Tally) -> Result<Answer>) -> Result<Answer> {
        let mut answer = Answer::Unreadable;
        let tell = |add_row: AddRow| {
            write_to(None, |out| {
                let (out, verdicts) = (Listener { out, has_left: false }, BTreeMap::new());
                let mut tally = Tally { telling: self, out, add_row, verdicts };
                let given = work(&mut tally)?;
                answer = if tally.count(UNREADABLE) == 0 { given } else { answer };
                Ok(())
            })
        };
        let names = [&["file", "line", "label", "verdict"], self.columns, &["detail"]].concat();
        let columns = Vec::from_iter(names.into_iter().map(|name| (name, false)));
        match self.report.zip(Layout::of(self.report)?) {
            Some((file, layout)) => write_to(Some(file), |out| layout.stream(&columns, out, tell)),
            None => tell(&mut |_| Ok(())),
        }?;
        Ok(answer)
    }
}

impl Tally<'_> {
    /// Counts a row and reports it. Returns its judgement, if that is still to be put in words.
    pub fn add<'r, T: Judgement>(&mut self, row: &'r Row<T>) -> Result<Option<&'r T>> {
        stop::end_if_due();
        let Telling { is_many, json, report, columns, .. } = self.telling;
        let judged = if let Fate::Judged(judgement) = &row.fate { Some(judgement) } else { None };
        let (file, Row { line, label, .. }) = (name(&row.file), row);
        match &row.fate {
            Fate::Judged(judgement) if json => self.write_json(row, judgement)?,
            Fate::Judged(_) => {}
            Fate::Skipped(text) => {
                self.out.flush()?;
                note_skipped(&row.file, line.unwrap_or(1), text);
            }
            Fate::Unreadable(error) => {
                self.out.flush()?;
                note(printable(&format!("error: {file}: {error}{}{}", who(row), advice(error))));
                if json && (is_many || row.number.is_some()) {
                    let report = json!({"status": UNREADABLE, "error": explained(error)});
                    self.write_json(row, &report)?;
                }
            }
        }
        if report.is_some() {
            let fields: Value = serde_json::from_str(&to_json(&judged))?;
            let mut cells = vec![json!(file), json!(line), json!(label), json!(row.verdict())];
            // A rectangle has a size in place of n.
            let cell =
                |&name: &&str| fields.get(name).or(fields.get("size").filter(|_| name == "n"));
            cells.extend(columns.iter().map(|name| json!(cell(name))));
            cells.push(json!(row.detail(explained)));
            (self.add_row)(cells)?;
        }
        if !matches!(row.fate, Fate::Skipped(_)) {
            *self.verdicts.entry(row.verdict()).or_default() += 1;
        }
        Ok(judged.filter(|_| !json))
    }

    fn write_json<T>(&mut self, row: &Row<T>, report: &impl Serialize) -> Result<()> {
        #[derive(Serialize)]
        struct Placed<R, L> {
            #[serde(flatten)]
            report: R,
            file: String,
            line: Option<usize>,
            label: L,
        }
        let placed = Placed { report, file: name(&row.file), line: row.line, label: &row.label };
        write_json(&placed, &mut self.out)
    }

    /// Starts the line of an item with what tells it from the others.
    pub fn name<T>(&mut self, row: &Row<T>) -> io::Result<()> {
        if self.telling.is_many {
            write!(self.out, "{}: ", printable(&name(&row.file)))?;
        }
        let Some(number) = row.number else { return Ok(()) };
        write!(self.out, "{} {number}{}: ", self.telling.noun, printable(&who(row)))
    }

    pub fn count(&self, verdict: &str) -> u64 {
        self.verdicts.get(verdict).copied().unwrap_or(0)
    }

    pub fn total(&self) -> u64 {
        self.verdicts.values().sum()
    }

    /// Ends text about several items with their number, and `counts`.
    pub fn sum_up(&mut self, counts: &str) -> io::Result<()> {
        let (total, noun) = (self.total(), self.telling.noun);
        match self.count(UNREADABLE) {
            _ if self.telling.json || total < 2 => Ok(()),
            0 => writeln!(self.out, "{total} {noun}s: {counts}"),
            unread => writeln!(self.out, "{total} {noun}s: {counts}, {unread} {UNREADABLE}"),
        }
    }
}

fn who<T>(row: &Row<T>) -> String {
    row.label.as_ref().map(|label| format!(" ({label})")).unwrap_or_default()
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
