//! A square of letters, or of numbers, that name regions.

use std::collections::BTreeSet;

use super::Shape;
use crate::board::{Placement, Regions, Rules, Square};
use crate::notation::Format;
use crate::notation::read::Reader;
use crate::notation::read::fault::{Fault, Parsed, offset};
use crate::notation::read::words::is_gap;

fn cells(row: &str) -> Vec<&str> {
    let cells = Vec::from_iter(
        row.split(|c| is_gap(c) || "|[]".contains(c)).filter(|cell| !cell.is_empty()),
    );
    if let [packed] = cells[..] { packed.matches(|_| true).collect() } else { cells }
}

/// The rows of the regions that a text starts with, if it is meant as such.
fn rows<'a>(text: &'a str, reader: &Reader) -> Option<Vec<Vec<&'a str>>> {
    let is_told = reader.format == Some(Format::Regions);
    let is_name = |cell: &&str| is_told || cell.len() == 1 && cell.starts_with(char::is_alphabetic);
    let is_open =
        reader.format.is_none_or(|format| format == Format::Csv) && reader.queen_mark.is_none();
    let start = text.trim_start_matches(|c| is_gap(c) || "|[".contains(c));
    if !(is_told || is_open && start.starts_with(char::is_alphabetic)) {
        return None;
    }
    let lines = text.lines().take(2 * Rules::MAX_MAPPED_N).take_while(|line| line.len() < 1 << 13);
    let mut rows = lines.map(cells).filter(|row| !row.is_empty()).peekable();
    let width = rows.peek()?.len();
    let height = reader.shown_by(width).rows;
    let rows = Vec::from_iter(
        rows.take(height).take_while(|row| row.len() == width && row.iter().all(is_name)),
    );
    let letters = BTreeSet::from_iter(
        rows.iter().flatten().map(|cell| cell.as_bytes()[0].to_ascii_lowercase()),
    );
    let is_drawing = letters.iter().any(|letter| b"qxo".contains(letter));
    // One region too many or too few is more likely a slip than a drawing of queens.
    let is_meant = match letters.len().abs_diff(width.min(height)) {
        0 => letters.len() >= 4 || !is_drawing && letters.len() > 1,
        slip => slip == 1 && letters.len() >= 4 && !is_drawing,
    };
    (rows.len() == height && (is_told || is_meant)).then_some(rows)
}

/// The length of the regions that a text starts with.
pub fn block(text: &str, reader: &Reader) -> Option<usize> {
    let end = offset(text, rows(text, reader)?.last()?.last()?);
    Some(text[end..].find('\n').map_or(text.len(), |rest| end + rest))
}

pub fn parse(text: &str, reader: &Reader) -> Option<Parsed<Shape>> {
    let rows = rows(text, reader).filter(|_| {
        block(text, reader)
            .is_some_and(|end| text[end..].trim_matches(|c| is_gap(c) || c == ']').is_empty())
    })?;
    let named =
        |name: fn(&&str) -> String| Regions::new(rows.iter().map(|row| row.iter().map(name)));
    let regions = named(|cell| cell.to_string()).or_else(|_| named(|cell| cell.to_uppercase()));
    let rules = regions.and_then(|regions| Rules::new(regions.size()).with_regions(regions));
    let board = rules.and_then(|rules| Placement::new(rules, None::<Square>));
    Some(board.map(Shape::Board).map_err(|error| Fault::new(text, error)))
}
