//! Tables: those of studies, and the reports of batches, which are written as their rows arrive.

use std::io::Write;

use anyhow::Result;
use clap::ValueEnum;
use comfy_table::{CellAlignment, ContentLineStyle, LineStyle, TableStyle};
use queenside::request::to_json;
use queenside::study::{Cell, Table};
use serde_json::{Map, Value};

use super::file::Output;
use super::sink::{write_json, write_to};

pub const TABLES: &[&str] = &["csv", "json", "md"];

const RULED_HEADER: TableStyle = TableStyle::new()
    .header_lines(ContentLineStyle::none())
    .header_separator(LineStyle::none().fill('-'));

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Layout {
    Table,
    Csv,
    #[value(alias = "md")]
    Markdown,
    Json,
}

/// Takes the cells of a row.
pub type AddRow<'a> = &'a mut dyn FnMut(Vec<Value>) -> Result<()>;

impl Layout {
    /// The layout that a file's extension names.
    pub fn of(file: Option<&Output>) -> Result<Option<Self>> {
        let kind = file.map(|file| file.kind(TABLES)).transpose()?.flatten();
        Ok(kind.and_then(|kind| Self::from_str(kind, true).ok()))
    }

    pub fn write(self, table: &Table, file: Option<&Output>) -> Result<()> {
        let Table { title, reading, columns, rows, .. } = table;
        let is_text =
            |at: usize| rows.iter().any(|row| matches!(row[at], Cell::Text(_) | Cell::Flag(_)));
        let is_for_people = self != Self::Csv;
        let names =
            columns.iter().map(|column| if is_for_people { column.heading } else { column.key });
        let columns = Vec::from_iter(names.zip(0..).map(|(name, at)| (name, !is_text(at))));
        let cell = |cell: &Cell| match is_for_people {
            true => cell.to_string().into(),
            false => serde_json::from_str(&to_json(cell)).unwrap_or_default(),
        };
        write_to(file.map(|file| &**file), |out| match self {
            Self::Table => {
                Ok(writeln!(out, "{title}\n\n{}\n\n{reading}", for_terminal(&columns, rows))?)
            }
            Self::Json => write_json(table, out),
            _ => self.stream(&columns, out, |add| {
                rows.iter().try_for_each(|row| add(row.iter().map(cell).collect()))
            }),
        })
    }

    /// Writes the rows that `work` adds. Each column has a name, and says whether it goes to the right.
    pub fn stream(
        self,
        columns: &[(&str, bool)],
        out: &mut dyn Write,
        work: impl FnOnce(AddRow) -> Result<()>,
    ) -> Result<()> {
        let names = || columns.iter().map(|&(name, _)| String::from(name));
        match self {
            Self::Json => {
                let mut before = "[";
                work(&mut |cells| {
                    let (before, row) =
                        (std::mem::replace(&mut before, ","), Map::from_iter(names().zip(cells)));
                    Ok(write!(out, "{before}\n{}", Value::from(row))?)
                })?;
                Ok(writeln!(out, "{}\n]", before.trim_matches(','))?)
            }
            Self::Csv => {
                write_csv(names().map(Into::into).collect(), out)?;
                work(&mut |cells| write_csv(cells, out))
            }
            _ => {
                write_markdown(names().map(|name| name.replace('_', " ").into()).collect(), out)?;
                let rules =
                    columns.iter().map(|&(_, is_right)| if is_right { "|--:" } else { "|---" });
                writeln!(out, "{}|", String::from_iter(rules))?;
                work(&mut |cells| write_markdown(cells, out))
            }
        }
    }
}

/// Headings take two lines, which keeps a table narrow.
fn for_terminal(columns: &[(&str, bool)], rows: &[Vec<Cell>]) -> String {
    let folded = |heading: &str| {
        let spaces = heading.match_indices(' ').map(|(at, _)| at);
        match spaces.min_by_key(|&at| at.max(heading.len() - at - 1)) {
            Some(at) => format!("{}\n{}", &heading[..at], &heading[at + 1..]),
            None => format!("\n{heading}"),
        }
    };
    let mut table = comfy_table::Table::new();
    table.load_style(RULED_HEADER).add_rows(rows);
    table.set_header(columns.iter().map(|(heading, _)| folded(heading)));
    for (column, _) in table.column_iter_mut().zip(columns).filter(|(_, (_, is_right))| *is_right) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    table.trim_fmt()
}

fn text(cell: Value) -> String {
    match cell {
        Value::Null => String::new(),
        Value::String(text) => text,
        other => other.to_string(),
    }
}

/// Puts an apostrophe before what a spreadsheet would run as a formula, wherever it splits the line.
fn defused(text: &str) -> String {
    let piece = |piece: &str| {
        let start = piece.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let mark = if start.starts_with(['=', '+', '-', '@']) { "'" } else { "" };
        [mark, piece].concat()
    };
    text.split_inclusive([';', ',', '\t', '\n', '\r']).map(piece).collect()
}

fn write_csv(cells: Vec<Value>, out: &mut dyn Write) -> Result<()> {
    // Through a buffer, since the writer's own errors would hide a closed pipe.
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(
        cells.into_iter().map(|cell| cell.as_str().map(defused).unwrap_or_else(|| text(cell))),
    )?;
    Ok(out.write_all(&csv.into_inner()?)?)
}

fn write_markdown(cells: Vec<Value>, out: &mut dyn Write) -> Result<()> {
    for cell in cells {
        write!(out, "| ")?;
        for letter in text(cell).chars() {
            let escape = if "\\|`*_[]<>&~$".contains(letter) { "\\" } else { "" };
            write!(out, "{escape}{}", if letter.is_control() { ' ' } else { letter })?;
        }
        write!(out, " ")?;
    }
    Ok(writeln!(out, "|")?)
}
