//! What the first rows of a table show: its header, and the columns of its answers.

use std::ops::Range;

use super::rows::{Row, Sample};
use crate::Remedy;
use crate::notation::read::Reader;
use crate::notation::read::fault::{Fault, Parsed, ask, fail, quoted};
use crate::notation::read::parse::{Shape, list, pairs};
use crate::notation::read::split::choice::{Likeness, likeliest, likeness};
use crate::notation::read::split::line::{is_words, longest_run};
use crate::notation::read::words::{is_digits, is_series, number, sole};

type Columns = Range<usize>;

#[derive(Default)]
pub struct Layout {
    pub answer: Columns,
    pub label: Option<Columns>,
    /// The line of the first item. Titles and the header lie above it.
    pub first_line: usize,
    /// The cells of the header, if there is one.
    pub width: Option<usize>,
    /// Whether the first item counts up, as both a header and a board may.
    pub may_be_header: bool,
    /// If the whole table is one list of pairs, the columns of their rows and of their columns,
    /// and whether it has others.
    pub axes: Option<([usize; 2], bool)>,
}

impl Sample {
    /// `None` if plain text reads it as well. Unless the caller `is_sure` that this is a table,
    /// only a column of whole boards or a telling header makes it one.
    pub fn layout(&self, is_sure: bool, reader: &Reader) -> Parsed<Option<Layout>> {
        let find = |name: Option<&str>| name.map(|name| self.find(name)).transpose();
        let (answer, label) = (find(reader.answer.as_deref())?, find(reader.label.as_deref())?);
        let named = answer.iter().chain(&label).find_map(|&(_, header)| header);
        let (given, label) = (answer.map(|found| found.0), label.map(|found| found.0));
        let is_sure = is_sure && (self.separator != b' ' || given.is_some());

        let axes = |row: &Row| axes(row, given.clone().unwrap_or(0..row.cells.len()));
        let with_axes = self.rows.iter().take(4).find_map(|row| Some((row, axes(row)?)));
        if let Some((header, axes)) = with_axes {
            let has_more = given.is_none() && header.filled() > 2;
            let (axes, first_line) = (Some((axes, has_more)), header.line + 1);
            let layout = Layout { axes, first_line, ..Layout::default() };
            return Ok(Some(layout).filter(|_| !has_more || self.separator != b' '));
        }
        let answer = if given.is_some() { given.clone() } else { self.choose(is_sure, reader)? };
        let Some(answer) = answer else { return Ok(None) };
        let header = named.or_else(|| self.header(&answer, reader));
        let is_title = |row: &&Row| row.cells.len() < 2 && is_words(&row.text);
        let first = self.rows.iter().find(|row| !is_title(row));
        let may_be_header = header.is_none()
            && self.rows.len() > 1
            && first.is_some_and(|row| is_series(row.of(&answer)));
        // A line such as `Ann: 2,4,1,3` has no cells.
        let is_labelled_list =
            |row: &Row| row.cell(0).contains([':', '[', '(']) && answer.start == 1;
        let answer = match (given, header) {
            (Some(given), _) => given,
            _ if answer.len() == 1 => answer,
            (_, Some(header)) => match series(header, &answer) {
                Some(series) => series,
                None if !is_sure => return Ok(None),
                None if reader.rows() == Some(answer.len()) || self.has_board(&answer, reader) => {
                    answer
                }
                None => return unclear("the header does not show which columns are the board"),
            },
            _ if !is_sure || first.is_some_and(is_labelled_list) => return Ok(None),
            _ if self.has_spare_column(&answer, reader) => {
                return unclear("one of the columns of numbers may be no part of the board");
            }
            _ if answer.start == 0 && !may_be_header && answer.end >= self.width => {
                return Ok(None);
            }
            _ => answer,
        };
        let first_line = header.map_or(first.map_or(0, |row| row.line), |header| header.line + 1);
        let width = header.map(|header| header.cells.len());
        Ok(Some(Layout { answer, label, first_line, width, may_be_header, axes: None }))
    }

    /// The columns that the caller names, and the header if they are named by that.
    fn find(&self, name: &str) -> Parsed<(Columns, Option<&Row>)> {
        let run = |first: Option<usize>, last: Option<usize>| {
            Some(first?..last? + 1).filter(|run| !run.is_empty())
        };
        let (first, last) = name.split_once("..").unwrap_or((name, name));
        let numbered = |name: &str| {
            let column = name.trim().parse::<usize>().ok()?.checked_sub(1)?;
            (column < self.widest()).then_some(column)
        };
        let headed = self.rows.iter().take(20).find_map(|row| {
            let column = |name: &str| {
                row.cells.iter().position(|cell| cell.to_lowercase() == name.trim().to_lowercase())
            };
            Some((run(column(name), column(name)).or(run(column(first), column(last)))?, Some(row)))
        });
        let found = run(numbered(first), numbered(last)).map(|run| (run, None)).or(headed);
        found.ok_or_else(|| Fault::new("", format!("the table has no column {}", quoted(name))))
    }

    fn widest(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).max().unwrap_or(0)
    }

    /// The one column, or the one run of columns of numbers, that holds boards.
    fn choose(&self, is_sure: bool, reader: &Reader) -> Parsed<Option<Columns>> {
        let mut cells =
            Vec::from_iter((0..self.widest()).map(|column| (column..column + 1, Vec::new())));
        // How many more of each column's cells are small numbers than are not.
        let mut votes = vec![0_isize; cells.len()];
        let rows = self.rows.iter().filter(|row| row.filled() > 1 || row.cells.len() == self.width);
        let placed = rows.flat_map(|row| row.cells.iter().enumerate());
        for (column, cell) in placed.filter(|(_, cell)| !cell.is_empty()) {
            let is_small = list::entry(cell).is_some()
                && number(cell).is_none_or(|x| x as usize <= votes.len().max(999));
            votes[column] += if is_small { 3 } else { -2 };
            cells[column].1.extend((!is_small).then(|| likeness(cell, reader)));
        }
        let numeric = Vec::from_iter((0..votes.len()).filter(|&column| votes[column] > 0));
        let runs = numeric.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[0] + run.len());
        let run = runs.max_by_key(Range::len).filter(|run| run.len() >= 4);
        let (mut columns, best) = likeliest(cells);
        if run.is_some() && best < Likeness::Whole {
            return Ok(run);
        }
        // Marks for several questions are such a run too.
        columns.extend(run.filter(|run| self.has_board(run, reader)));

        let top =
            self.rows.iter().position(|row| row.filled() > 1).filter(|_| self.separator != b' ');
        let top = top.map_or(&[][..], |top| &self.rows[top..]);
        let is_headed = top.first().is_some_and(|row| row.cells.iter().all(|cell| is_words(cell)));
        let is_labelled =
            top.iter().filter(|row| row.filled() > 1).count() > usize::from(!is_headed);
        let is_pair = |row: &Row| row.of(&(0..2)).all(is_digits);
        match &columns[..] {
            [column] if is_sure || best >= Likeness::Whole && is_labelled => {
                Ok(Some(column.clone()))
            }
            [first, second, ..] if is_sure || is_headed => {
                let [first, second] = [first.start + 1, second.start + 1];
                unclear(&format!("columns {first} and {second} could each hold the answers"))
            }
            [] if is_headed && self.width == 2 && top.get(1).is_some_and(is_pair) => {
                let rule = "the header must name these two columns `row` and `column`";
                fail("", format!("{rule}; a board is a row of a table"))
            }
            _ => Ok(None),
        }
    }

    /// Whether some row has an unmistakable board in these columns.
    fn has_board(&self, run: &Columns, reader: &Reader) -> bool {
        reader.rows().is_none_or(|n| n == run.len()) && self.boards_in(run) > 0
    }

    fn boards_in(&self, run: &Columns) -> usize {
        let list = |row: &Row| row.of(run).map(list::entry).collect::<Option<_>>().map(Shape::List);
        self.rows
            .iter()
            .filter_map(list)
            .filter(|list| list.is_unmistakable(&Reader::new()))
            .count()
    }

    /// Whether a run is a board only without its first or its last column, such as a mark.
    fn has_spare_column(&self, run: &Columns, reader: &Reader) -> bool {
        let is_full =
            |row: &Row| row.cells.len() == self.width && !row.cell(run.end - 1).is_empty();
        let shorter = [run.start + 1..run.end, run.start..run.end - 1];
        self.rows.iter().all(is_full)
            && reader.rows() != Some(run.len())
            && shorter.iter().any(|shorter| self.boards_in(shorter) > self.boards_in(run).max(1))
    }

    /// The first row that has words where the others have answers, and is not like them elsewhere.
    fn header(&self, answer: &Columns, reader: &Reader) -> Option<&Row> {
        // Dates, times and numbers are alike if they are so but for their digits.
        let pattern = |cell: &str| {
            let mut pattern =
                Vec::from_iter(cell.chars().map(|c| if c.is_ascii_digit() { '0' } else { c }));
            pattern.dedup();
            Some(pattern).filter(|pattern| pattern.contains(&'0'))
        };
        let is_name = |cell: &str| {
            let is_prose = cell.matches(char::is_alphabetic).count()
                > 3 * cell.matches(char::is_numeric).count();
            (is_words(cell) || is_prose) && likeness(cell, reader) < Likeness::Whole
        };
        for (at, row) in self.rows.iter().enumerate().take(100) {
            let below = &self.rows[at + 1..self.rows.len().min(at + 9)];
            let others = (0..row.cells.len()).filter(|column| !answer.contains(column));
            let is_like = |&column: &usize| {
                pattern(row.cell(column)).is_some_and(|own| {
                    below.iter().any(|next| pattern(next.cell(column)).as_ref() == Some(&own))
                })
            };
            let is_index = |&column: &usize| {
                !is_digits(row.cell(column))
                    && !below.is_empty()
                    && below.iter().all(|next| is_digits(next.cell(column)))
            };
            // Spaces leave no blank cells, so there a header is as wide as its rows.
            let is_full = |row: &Row| self.separator != b' ' || row.cells.len() == self.width;
            let is_short = row.filled() < 2
                || !is_full(row)
                || !below.is_empty() && !below.iter().any(is_full);
            let indexes = others.clone().filter(is_index).count();
            if !is_short && others.filter(is_like).count() >= indexes.max(1) {
                return None;
            } else if is_short || row.of(answer).all(str::is_empty) {
                // A title, if a header follows.
                let has_figures = row.of(answer).any(|cell| !cell.is_empty() && !is_words(cell));
                if longest_run(&row.text) > 2 || has_figures && self.separator != b' ' {
                    return None;
                }
            } else {
                // Numbers that count up are a header for sure only above an index.
                let counts = |from| is_series(row.of(&(from..answer.end)));
                let names = row.of(answer).filter(|cell| is_name(cell)).count();
                let is_header = 2 * names > answer.len()
                    || counts(answer.start) && (indexes > 0 || !is_digits(row.cell(answer.start)))
                    || counts(answer.start + 1) && is_index(&answer.start);
                return is_header.then_some(row);
            }
        }
        None
    }
}

fn unclear<T>(why: &str) -> Parsed<T> {
    ask(Remedy::GiveAnswer, "", why)
}

/// The longest run of columns within `columns` that a header numbers, as in `q1` to `q8`.
fn series(header: &Row, columns: &Columns) -> Option<Columns> {
    let ends = |start| (start + 4..=columns.end).rev().take(8).map(move |end| start..end);
    let runs = columns.clone().take(8).flat_map(ends);
    runs.filter(|run| is_series(header.of(run))).max_by_key(Range::len)
}

/// The columns of a header that name the row and the column, if it has one of each.
fn axes(header: &Row, among: Columns) -> Option<[usize; 2]> {
    let only = |axis| sole(among.clone().filter(|&at| pairs::axis(header.cell(at)) == Some(axis)));
    Some([only(0)?, only(1)?]).filter(|_| !header.text.contains(char::is_numeric))
}
