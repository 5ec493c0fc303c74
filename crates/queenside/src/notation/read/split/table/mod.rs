//! Tables, in which each row is an item and the answer's columns are chosen once.

mod layout;
mod rows;

use std::iter::once;

use layout::Layout;
use rows::{Row, Sample, rows};

use super::block::block;
use super::choice::SAMPLE_BYTES;
use super::line::{is_comment, longest_run};
use super::{Entries, extract};
use crate::Remedy;
use crate::notation::Format;
use crate::notation::read::fault::{Fault, Parsed, Span, ask, fail, offset};
use crate::notation::read::item::{Entry, Form, Item, Skipped};
use crate::notation::read::parse::{Shape, grid, list, regions};
use crate::notation::read::source::Source;
use crate::notation::read::words::number;
use crate::notation::read::{Purpose, Reader};

pub struct Table {
    separator: u8,
    /// A table whose answers cannot be found is one unreadable item.
    layout: Result<Layout, Box<Entry>>,
}

impl Table {
    /// `None` if the text is no table, or one that plain text reads as well.
    pub fn of(source: &mut Source, reader: &Reader) -> Option<Self> {
        let is_sure =
            reader.format == Some(Format::Csv) || reader.answer.is_some() || reader.label.is_some();
        let text = source.sample(if is_sure { SAMPLE_BYTES } else { SAMPLE_BYTES / 32 });
        let mut first_lines = text.lines().filter(|line| !line.is_empty()).take(8);
        let is_other = match &reader.answer {
            Some(key) => first_lines
                .any(|line| line.split_once(':').is_some_and(|x| x.0.eq_ignore_ascii_case(key))),
            None if !is_sure && (reader.extract.is_some() || text.lines().nth(1).is_none()) => true,
            // A grid within quotes is a cell.
            None => first_lines.take_while(|line| !is_open(line)).any(|line| {
                let rest = &text[offset(text, line)..];
                let block = &rest[..block(rest, reader).0];
                regions::block(block, reader).is_some()
                    || grid::is_grid(block, reader)
                        && !matches!(reader.parse(block), Ok(Shape::Pairs(_)))
            }),
        };
        let sample = Sample::of(Some(text).filter(|_| !is_other)?, reader)?;
        let top = sample.rows.iter().find(|row| row.cells.len() > 1).map_or(Span::START, Row::span);
        let layout = sample.layout(is_sure, reader).transpose()?;
        let layout = layout.map_err(|fault| Item::new(top, Err(fault)).into());
        Some(Self { separator: sample.separator, layout })
    }

    pub fn entries<'a>(self, reader: Reader, source: Source<'a>) -> Entries<'a> {
        let layout = match self.layout {
            Ok(layout) => layout,
            Err(refusal) => return Box::new(once(*refusal)),
        };
        let is_remark = move |row: &Row| row.cells.len() == 1 && is_comment(&row.text, &reader);
        let mut rows = rows(source, self.separator).filter(move |row| !is_remark(row)).peekable();
        let above = std::iter::from_fn(|| rows.next_if(|row| row.line < layout.first_line));
        let mut skipped =
            Vec::from_iter(above.map(|row| Skipped { line: row.line, text: row.text }));
        if let Some(axes) = layout.axes {
            // Clues may have this header, but no title.
            let is_bare = reader.purpose == Purpose::Clues && skipped.len() == 1;
            let entry = pairs(rows, axes, &reader);
            let form = if is_bare { Form::Other } else { entry.form };
            return Box::new(once(Item { skipped, form, ..entry }));
        } else if rows.peek().is_none() {
            let entry = Item::new(Span::START, fail("", "the table has no rows"));
            return Box::new(once(Item { skipped, ..entry }));
        }
        Box::new(rows.flat_map(move |row| {
            let label = layout.label(&row);
            let of_row = |entry: Entry| {
                let skipped = std::mem::take(&mut skipped);
                Item { line: row.line, column: 1, skipped, ..entry.labelled(&label) }
            };
            Vec::from_iter(
                layout.answers(&row, self.separator.into(), &reader).into_iter().map(of_row),
            )
        }))
    }
}

fn is_open(text: &str) -> bool {
    text.matches('"').count() % 2 == 1
}

impl Layout {
    /// The cells before the answer or, if none of them is a name, all the others.
    fn label(&self, row: &Row) -> String {
        let has_name =
            row.of(&(0..self.answer.start)).any(|cell| cell.starts_with(char::is_alphabetic));
        let others =
            0..if has_name { self.answer.start } else { self.width.unwrap_or(row.cells.len()) };
        let is_label = |column: &usize| self.label.is_some() || !self.answer.contains(column);
        let cells =
            self.label.clone().unwrap_or(others).filter(is_label).map(|column| row.cell(column));
        Vec::from_iter(cells.filter(|cell| !cell.is_empty())).join(", ")
    }

    fn answers(&self, row: &Row, separator: char, reader: &Reader) -> Vec<Entry> {
        let (first, Self { answer, .. }) = (row.written(self.answer.start), self);
        let at = row.span().from(first);
        let end = row.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        let is_open = is_open(&row.text);
        let is_row = |line: &str| line.contains(separator) && (is_open || longest_run(line) > 3);
        let others =
            row.cells.iter().enumerate().filter(|(column, _)| is_open || !answer.contains(column));
        let shape = if others.flat_map(|(_, cell)| cell.lines().skip(1)).any(is_row) {
            fail(first, "a quotation mark is left open, and takes in the rows below")
        } else if self.may_be_header && row.line == self.first_line {
            ask(Remedy::GiveLabel, first, "this row counts up, so it may be the header")
        } else if self.width.is_some_and(|width| width == answer.end && end > width) {
            // A list that was typed without its quotes, or one that is too long.
            return extract::cell(at, at.text, reader);
        } else if answer.len() == 1 {
            return extract::cell(at, first, reader);
        } else if row.of(answer).all(str::is_empty) {
            fail(first, "there is no answer")
        } else {
            let entry = |column| match row.cell(column) {
                "" => Ok(list::EMPTY),
                cell => list::entry(cell)
                    .ok_or_else(|| Fault::expected("a number", row.written(column))),
            };
            // Under a header, a blank cell is an empty row. With none, it is where the list ends.
            let end = if self.width.is_some() { answer.end } else { answer.end.min(end) };
            (answer.start..end).map(entry).collect::<Parsed<_>>().map(Shape::List)
        };
        vec![reader.entry(row.span(), at.text, shape)]
    }
}

/// The one board that a table of rows and columns is.
fn pairs(
    rows: impl Iterator<Item = Row>,
    (axes, has_more): ([usize; 2], bool),
    reader: &Reader,
) -> Entry {
    let (mut pairs, mut line) = (Vec::new(), None);
    for row in rows {
        let number = |column| {
            number(row.cell(column)).ok_or_else(|| Fault::expected("a number", row.written(column)))
        };
        line = line.or(Some(row.line));
        match number(axes[0]).and_then(|first| Ok([first, number(axes[1])?])) {
            Ok(pair) => pairs.push(pair),
            Err(fault) => return Item::new(row.span(), Err(fault)),
        }
    }
    let shape = match Shape::Pairs(pairs) {
        _ if line.is_none() => fail("", "there is no answer"),
        pairs if has_more && (reader.purpose == Purpose::Clues || !pairs.is_whole(reader)) => {
            ask(Remedy::GiveAnswer, "", "the other columns may say which squares are queens")
        }
        pairs => Ok(pairs),
    };
    reader.entry(Span::on_line(line.unwrap_or(1)), "", shape)
}
