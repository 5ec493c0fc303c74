//! A square of letters, or of numbers, that name regions.

use std::collections::BTreeSet;

use super::Shape;
use crate::board::{Placement, Regions, Rules, Square};
use crate::notation::Format;
use crate::notation::read::Reader;
use crate::notation::read::fault::{Fault, Parsed, fail, offset};
use crate::notation::read::words::is_gap;

type Rows<'a> = Vec<Vec<&'a str>>;

/// The names in a row, however they are parted.
fn names(row: &str) -> Vec<&str> {
    let cells = row.split(|c| is_gap(c) || "|[]".contains(c));
    let names = Vec::from_iter(cells.filter(|cell| !cell.is_empty()));
    if let [packed] = names[..] { packed.matches(|_| true).collect() } else { names }
}

/// The cells of a sheet's row, blank ones included.
fn cells(row: &str) -> Vec<&str> {
    row.split([',', ';', '\t']).map(|cell| cell.trim_matches(is_gap)).collect()
}

/// The rows of the regions that a text starts with, if it is meant as such.
fn rows<'a>(text: &'a str, reader: &Reader) -> Option<Rows<'a>> {
    let is_open = matches!(reader.format, None | Some(Format::Csv)) && reader.queen_mark.is_none();
    let start = text.trim_start_matches(|c| is_gap(c) || "|[".contains(c));
    if reader.format != Some(Format::Regions)
        && !(is_open && start.starts_with(char::is_alphabetic))
    {
        return None;
    }
    let lines = text.lines().take(2 * Rules::MAX_MAPPED_N).take_while(|line| line.len() < 1 << 13);
    // A sheet that is a board only with its blank cells lacks names, and is not a smaller board.
    let mut sheet = lines.clone().take_while(|line| !line.chars().all(is_gap)).map(cells);
    let holed = board(&mut sheet, reader).filter(|rows| {
        let has_width = reader.shown_by(rows[0].len()).columns == rows[0].len();
        has_width && sheet.next().is_none() && rows.iter().any(|row| row.contains(&""))
    });
    holed.or_else(|| board(lines.map(names).filter(|row| !row.is_empty()), reader))
}

/// As many rows as a board has, if they are meant as regions.
fn board<'a>(rows: impl Iterator<Item = Vec<&'a str>>, reader: &Reader) -> Option<Rows<'a>> {
    let (is_told, mut rows) = (reader.format == Some(Format::Regions), rows.peekable());
    let width = rows.peek()?.len();
    let height = reader.shown_by(width).rows;
    let is_row = |row: &Vec<&str>| {
        let mut filled = row.iter().filter(|cell| !cell.is_empty());
        let is_letter = |cell: &&str| cell.len() == 1 && cell.starts_with(char::is_alphabetic);
        row.len() == width
            && 2 * filled.clone().count() > width
            && (is_told || filled.all(is_letter))
    };
    let rows = Vec::from_iter(rows.take(height).take_while(is_row));
    let letters = rows.iter().flatten().filter_map(|cell| cell.bytes().next());
    let letters = BTreeSet::from_iter(letters.map(|letter| letter.to_ascii_lowercase()));
    let is_drawing = letters.iter().any(|letter| b"qxo".contains(letter));
    // One region too many or too few is more likely a slip than a drawing of queens.
    let is_meant = match letters.len().abs_diff(width.min(height)) {
        0 => letters.len() >= 4 || !is_drawing && letters.len() > 1,
        slip => slip == 1 && letters.len() >= if is_drawing { 6 } else { 4 },
    };
    (height > 0 && rows.len() == height && (is_told || is_meant)).then_some(rows)
}

/// The length of the regions that a text starts with.
pub fn block(text: &str, reader: &Reader) -> Option<usize> {
    let end = offset(text, rows(text, reader)?.last()?.last()?);
    Some(text[end..].find('\n').map_or(text.len(), |rest| end + rest))
}

pub fn parse(text: &str, reader: &Reader) -> Option<Parsed<Shape>> {
    let rest = &text[block(text, reader)?..];
    let rows = rows(text, reader).filter(|_| rest.chars().all(|c| is_gap(c) || c == ']'))?;
    if let Some(blank) = rows.iter().flatten().find(|cell| cell.is_empty()) {
        return Some(fail(blank, "this cell is blank, but every square needs a region"));
    }
    let named =
        |name: fn(&&str) -> String| Regions::new(rows.iter().map(|row| row.iter().map(name)));
    let regions = named(|cell| cell.to_string()).or_else(|_| named(|cell| cell.to_uppercase()));
    let rules = regions.and_then(|regions| Rules::new(regions.size()).with_regions(regions));
    let board = rules.and_then(|rules| Placement::new(rules, None::<Square>));
    Some(board.map(Shape::Board).map_err(|error| Fault::new(text, error)))
}
