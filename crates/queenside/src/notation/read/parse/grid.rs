//! A square of marks, however its cells are parted and its edges drawn.

use super::Shape;
use crate::Remedy;
use crate::board::{Size, Square};
use crate::notation::read::Reader;
use crate::notation::read::fault::{Fault, Parsed};
use crate::notation::read::words::{
    groups, inside, is_among, is_digits, is_gap, is_series, number,
};

const BARS: [char; 4] = ['|', '│', '┃', '║'];

pub struct Grid {
    pub size: Size,
    /// Every square that is not plainly empty, with its mark in lower case.
    pub marks: Vec<(Square, char)>,
}

/// The mark that a cell is. A blank one is `.`.
fn mark(cell: &str, reader: &Reader) -> Option<char> {
    let mut letters = cell.chars();
    let mark = match (letters.next(), letters.next()) {
        (None, _) => '.',
        (Some(mark), None) => mark.to_ascii_lowercase(),
        _ if is_among(cell, &["false"]) => '0',
        _ if is_among(cell, &["true"]) => '1',
        _ => char::from_digit(number(cell).filter(|_| cell.contains('.'))?, 2)?,
    };
    let is_given = reader.marks().contains(&Some(mark));
    (is_given || !matches!(mark, '2'..='9')).then_some(mark)
}

fn cells(row: &str) -> Vec<&str> {
    fn bare(cell: &str) -> &str {
        cell.trim_matches(is_gap)
    }
    let row = row.trim_matches(' ');
    let listed = row.strip_suffix(',').unwrap_or(row);
    if let Some(boxes) = groups(listed).filter(|boxes| boxes.len() > 1) {
        return boxes.into_iter().map(|cell| bare(&cell[1..cell.len() - 1])).collect();
    }
    let row = inside(listed).unwrap_or(row);
    if row.contains(BARS) {
        let row = row.strip_prefix(BARS).unwrap_or(row);
        let parts = row.strip_suffix(BARS).unwrap_or(row).split(BARS).map(str::trim);
        let spread = |part| {
            str::split(part, ' ').filter(move |cell| !cell.is_empty() || str::is_empty(part))
        };
        return parts.flat_map(spread).collect();
    }
    if let Some(separator) = [',', ';', '\t'].into_iter().find(|&mark| row.contains(mark)) {
        return row.split(separator).map(bare).collect();
    }
    let cells = Vec::from_iter(row.split(is_gap).filter(|cell| !cell.is_empty()));
    match cells[..] {
        [marks] => marks.matches(|_| true).collect(),
        [label, marks] if is_digits(label) && marks.len() > 2 && !is_digits(marks) => {
            [label].into_iter().chain(marks.matches(|_| true)).collect()
        }
        _ => cells,
    }
}

/// A line that parts rows, or items: `-----`, `+---+---+`, or a code fence.
pub fn is_rule(line: &str) -> bool {
    let is_stroke = |c| matches!(c, '-' | '=' | '─'..='╿');
    let line = line.trim();
    let is_drawn = line.chars().all(|c| is_stroke(c) || " +|:".contains(c))
        && ["--", "==", "──", "━━", "══", "+-+"].iter().any(|stroke| line.contains(stroke));
    is_drawn || line.strip_prefix("```").is_some_and(|rest| rest.chars().all(char::is_alphanumeric))
}

/// A line that names the columns.
pub fn is_ruler(line: &str) -> bool {
    let names = line.split(|c| is_gap(c) || BARS.contains(&c)).filter(|name| !name.is_empty());
    // Past `z` the names of files run together.
    let names = names.take(if line.trim_start().starts_with("a ") { 26 } else { usize::MAX });
    let is_packed = || line.trim().len() > 2 && is_series(line.trim().matches(|_| true));
    is_series(names.clone()) && names.clone().nth(2).is_some() || line.len() < 32 && is_packed()
}

/// The squares in a line, if it looks like a row.
pub fn width(line: &str, reader: &Reader) -> Option<usize> {
    // The head of a long list shows that it is none.
    let head = line[..line.floor_char_boundary(48)].split(is_gap).filter(|word| !word.is_empty());
    let is_column =
        |word: &&str| word.ends_with(|c| matches!(c, '2'..='9')) && mark(word, reader).is_none();
    if head.skip(1).filter(is_column).nth(1).is_some() {
        return None;
    }
    let cells = cells(line);
    let is_numbered =
        cells.first().is_some_and(|&first| is_digits(first) && mark(first, reader).is_none());
    let is_framed = is_numbered && cells.len() > 2 && cells.first() == cells.last();
    let cells = cells.get(usize::from(is_numbered)..cells.len() - usize::from(is_framed))?;
    let marks = cells.iter().map(|cell| mark(cell, reader)).collect::<Option<Vec<_>>>()?;
    // Letters are mostly a word, unless they are capitals that come in runs.
    let is_plain = |&&mark: &&char| {
        !mark.is_alphabetic() || "qxo".contains(mark) || reader.marks()[0] == Some(mark)
    };
    let runs = marks.chunk_by(|a, b| a == b).count();
    let is_lettered = 3 * runs <= 2 * marks.len() && !line.contains(char::is_lowercase);
    let is_marks = 2 * marks.iter().filter(is_plain).count() > marks.len() || is_lettered;
    // Two numbers are a pair.
    (is_marks && marks.len() > 1 + usize::from(is_numbered)).then_some(marks.len())
}

/// The text of each row, and of the rules and rulers among them.
fn lines(text: &str) -> Vec<&str> {
    let Some(inner) = inside(text.trim()) else { return text.lines().collect() };
    let rows = groups(inner).unwrap_or_else(|| match inner.find(['"', '\'']) {
        Some(_) => inner.split(['"', '\'']).skip(1).step_by(2).collect(),
        None => inner.split([';', '\n']).map(|row| row.trim_end_matches([',', ' '])).collect(),
    });
    rows.into_iter().filter(|row| !row.trim().is_empty()).collect()
}

/// Whether a text is meant as a grid: it has a row beside a rule or another row, or is a lone mark.
pub fn is_grid(text: &str, reader: &Reader) -> bool {
    let head = text.trim_start();
    let rows = match head.starts_with(['[', '(', '{']) {
        _ if matches!(head.trim_matches(['[', ']', '"']), "Q" | "q" | "!") => return true,
        true if head[1..].trim_start().starts_with(|c| matches!(c, '2'..='9')) => return false,
        true => lines(text),
        false => text.lines().filter(|line| !line.is_empty()).take(32).collect(),
    };
    let (rules, rows): (Vec<_>, Vec<_>) = rows.into_iter().take(32).partition(|row| is_rule(row));
    let is_strip = |size: Size| size.rows == 1 && width(text, reader) == Some(size.columns);
    let is_several = rules.len() + rows.len() > 1;
    let mut rows = rows.into_iter().filter(|row| width(row, reader).is_some());
    reader.n.is_some_and(is_strip) || is_several && rows.nth(usize::from(rules.len() < 2)).is_some()
}

/// The lines that are rows, and the cells of the first.
fn rows<'a>(text: &'a str, reader: &Reader) -> (Vec<&'a str>, usize) {
    let mut rows = lines(text);
    rows.retain(|row| !row.trim_matches(' ').is_empty() && !is_ruler(row));
    let drawn = Vec::from_iter(rows.iter().copied().filter(|row| !is_rule(row)));
    let width = drawn.first().map_or(0, |row| cells(row).len());
    let height = reader.shown_by(width).rows;
    // Dashes are a row and not a rule, and blank cells a row and not a margin, if rows are lacking.
    let is_dashes =
        |row: &str| row.trim().len() == width && row.trim().bytes().all(|byte| byte == b'-');
    rows.retain(|row| !is_rule(row) || drawn.len() < height && is_dashes(row));
    let filled =
        Vec::from_iter(drawn.into_iter().filter(|row| !row.trim_matches(is_gap).is_empty()));
    (if rows.len() > height && filled.len() == height { filled } else { rows }, width)
}

/// The fault of a row that does not fit. If it is the first, a rectangle may be meant.
pub fn uneven(at: &str, as_square: String, row: u32, size: Size) -> Fault {
    match size.side() {
        None => Fault::new(at, format!("this row does not have {} squares", size.columns)),
        Some(_) if row == 0 => {
            Fault::new(at, as_square + ", as only a rectangle may").with(Remedy::GiveSize)
        }
        Some(_) => Fault::new(at, as_square),
    }
}

pub fn parse(text: &str, reader: &Reader) -> Parsed<Shape> {
    let (rows, width) = rows(text, reader);
    if rows.is_empty() {
        return Err(Fault::expected("a grid", text));
    }
    let (n, size) = (rows.len(), Size { rows: rows.len(), ..reader.shown_by(rows.len()) });
    let label =
        |row: usize| rows.get(row).and_then(|row| number(cells(row).first()?)).map(i64::from);
    let numbering = label(0).zip(label(1)).map(|(first, second)| (first, second - first));
    let numbering = numbering.filter(|&(first, step)| {
        width > size.columns
            && step.abs() == 1
            && label(n - 1) == Some(first + step * (n as i64 - 1))
            && (n > 2 || first + step == 2 || first == 2)
    });
    // A spreadsheet may pad a whole board with blank cells. One that has lost blank rows is not whole.
    let is_padded = n >= 4 && rows.iter().all(|row| !row.trim_matches(is_gap).is_empty());
    let mut marks = Vec::new();
    for (row, line) in (0..).zip(&rows) {
        let cells = cells(line);
        let mut cells = &cells[..];
        if let (Some((first, step)), [label, rest @ ..]) = (numbering, cells) {
            if number(label).map(i64::from) != Some(first + step * i64::from(row)) {
                return Err(Fault::expected("the number of the next row", label));
            }
            cells =
                rest.strip_suffix(&[*label]).filter(|_| rest.len() > size.columns).unwrap_or(rest);
        }
        while let [rest @ .., ""] = cells
            && cells.len() > size.columns
            && is_padded
        {
            cells = rest;
        }
        if cells.len() != size.columns {
            let message =
                format!("this row has {} squares, and the grid has {n} rows", cells.len());
            return Err(uneven(line.trim_start_matches(' '), message, row, size));
        }
        for (column, cell) in (0..).zip(cells) {
            let mark = mark(cell, reader).ok_or_else(|| Fault::expected("a mark", cell))?;
            let is_given = reader.marks().contains(&Some(mark));
            if is_given || !matches!(mark, '.' | '_' | '0' | '-' | '·') {
                marks.push((Square::at(row, column), mark));
            }
        }
    }
    Ok(Shape::Grid(Grid { size, marks }))
}
