//! Which lines of plain text belong together.

use super::line;
use crate::notation::Format;
use crate::notation::read::Reader;
use crate::notation::read::fault::Span;
use crate::notation::read::parse::{grid, list, pairs, regions, squares};
use crate::notation::read::source::Source;
use crate::notation::read::words::{
    CLOSERS, OPENERS, brackets, first_line, is_digits, is_gap, number,
};

/// How the first lines of a text hang together.
#[derive(Clone, Copy, PartialEq)]
pub enum Bond {
    /// They are one item, even if it cannot be read.
    Firm,
    /// They are one item only if they are a whole board together.
    Loose,
    /// Each is a list, and they are one item only if they are a grid.
    Lists,
}

pub struct Blocks<'a> {
    source: Source<'a>,
    /// The lines before this one have been found to be no block.
    blockless_until: usize,
}

impl<'a> Blocks<'a> {
    pub fn new(source: Source<'a>) -> Self {
        Self { source, blockless_until: 0 }
    }

    /// Gives the next block to `read` or, if that declines it, the block's first line as a firm one.
    pub fn take<T>(
        &mut self,
        reader: &Reader,
        mut read: impl FnMut(Span, Bond) -> Option<T>,
    ) -> Option<T> {
        let is_blockless = self.source.rest().line < self.blockless_until;
        let (mut len, bond) = self.source.measure(|text| match is_blockless {
            true => (first_line(text).len(), Bond::Firm),
            false => block(text, reader),
        });
        let rest = self.source.rest();
        let first = memchr::memchr(b'\n', rest.text.as_bytes())?;
        let mut read = |len, bond| read(Span { text: &rest.text[..len], ..rest }, bond);
        let found = (len > first).then(|| read(len, bond)).flatten().or_else(|| {
            // Trying again from each of many lines would take quadratic time.
            let spare = (len > first).then(|| rest.text[..len].lines().count().saturating_sub(64));
            self.blockless_until = self.blockless_until.max(rest.line + spare.unwrap_or(0));
            len = first;
            read(first, Bond::Firm)
        });
        self.source.consume(len + 1);
        found
    }
}

/// The length of the block that a text starts with, which is its first line at the least.
pub fn block(text: &str, reader: &Reader) -> (usize, Bond) {
    let first = first_line(text);
    let rows = || {
        [units(text, first), drawn(text, reader)].into_iter().flatten().max_by_key(|block| block.0)
    };
    let regions = || regions::block(text, reader).map(|len| (len, Bond::Firm));
    let wrapped = || wrapped(text, first, reader);
    let block = || bracketed(text, first).or_else(regions).or_else(rows).or_else(wrapped);
    (!first.trim_matches(' ').is_empty()).then(block).flatten().unwrap_or((first.len(), Bond::Firm))
}

/// Each line, and the length of the text up to its end.
fn lines(text: &str) -> impl Iterator<Item = (&str, usize)> {
    let mut start = 0;
    memchr::memchr_iter(b'\n', text.as_bytes())
        .map(move |end| (&text[std::mem::replace(&mut start, end + 1)..end], end))
}

/// A bracket runs on while its lines show that it does, so that one left open takes no neighbour.
fn bracketed(text: &str, first: &str) -> Option<(usize, Bond)> {
    const DEEPEST: i32 = 64;
    let opened = |line| brackets(line).map(|(_, step)| step).sum::<i32>();
    let (mut depth, mut last) =
        (Some(opened(first)).filter(|&depth| depth > 0)?, (first, first.len()));
    for (line, end) in lines(text).skip(1).filter(|(line, _)| !line.trim().is_empty()) {
        let goes_on = last.0.trim_end().ends_with([',', ';', '(', '[', '{'])
            || line.starts_with(|c: char| c.is_whitespace() || c.is_ascii_digit())
            || line.starts_with(CLOSERS)
            || line.starts_with(OPENERS) && (first.starts_with("[[") || first.trim() == "(");
        if !goes_on || !(1..DEEPEST).contains(&depth) {
            break;
        }
        (depth, last) = (depth + opened(line), (line, end));
    }
    let is_bracket = first.trim_start().trim_start_matches("array").starts_with(OPENERS);
    let is_firm = is_bracket && (depth == 0 || first.trim_end().ends_with(OPENERS));
    Some((last.1, if is_firm { Bond::Firm } else { Bond::Loose }))
}

/// What a line holds, if that is one queen.
#[derive(Clone, Copy, PartialEq)]
pub enum Unit {
    Number,
    Square,
    Pair,
}

pub fn unit(line: &str) -> Option<Unit> {
    let bare = Some(line).filter(|line| line.len() < 100)?.trim_matches(is_gap);
    if is_digits(bare) || list::entry(bare).is_some() {
        return Some(Unit::Number);
    }
    let runs = bare.split(|c: char| !c.is_ascii_digit() && c != '.');
    let numbers = runs.filter(|run| run.contains(|c| c != '.'));
    let is_square = || squares::is_square(bare) || !bare.contains(char::is_uppercase);
    match numbers.take(3).count() {
        1 if matches!(squares::first(bare), Some((_, ""))) && is_square() => Some(Unit::Square),
        2 => pairs::parse(bare, &Reader::new().format(Format::Pairs)).ok().map(|_| Unit::Pair),
        _ => None,
    }
}

/// Lines of one queen each. Blank lines may part all of them, or none.
fn units(text: &str, first: &str) -> Option<(usize, Bond)> {
    let kind = unit(first)?;
    let is_spaced = text.lines().nth(1)?.trim().is_empty();
    // A list may have a billion lines, and they are most likely all digits.
    let plain =
        text.bytes().position(|byte| !byte.is_ascii_digit() && byte != b'\n').unwrap_or(text.len());
    let plain = memchr::memmem::find(&text.as_bytes()[..plain], b"\n\n").unwrap_or(plain);
    let last_break = text[..plain].trim_end().rfind('\n');
    let start = last_break.and_then(|last| text[..last].rfind('\n')).map_or(0, |at| at + 1);
    let (mut last, mut end) = (first, start);
    for (line, after) in lines(&text[start..]).step_by(1 + usize::from(is_spaced)) {
        if !text[end..start + after - line.len()].trim().is_empty() || unit(line) != Some(kind) {
            break;
        }
        (last, end) = (line, start + after);
    }
    // Numbers too large for their list may be boards, as `2413` is.
    let is_long =
        end > 1 << 12 && number(last.trim()).is_none_or(|column| column as usize <= end / 4);
    let is_list =
        kind != Unit::Number || is_long || text[..end].lines().all(|line| line.trim().len() < 4);
    (end > first.len()).then_some((end, if is_list { Bond::Firm } else { Bond::Loose }))
}

/// The rows of a grid, with its rules and rulers. Blank lines are crossed only to make it square.
fn drawn(text: &str, reader: &Reader) -> Option<(usize, Bond)> {
    let (mut width, mut rows, mut edges, mut end) = (usize::MAX, 0, 0, 0);
    let height = |width| reader.shown_by(width).rows;
    let (mut paragraph, mut letters) = (None, None);
    for (line, after) in lines(text) {
        let is_square = rows >= height(width);
        if line.trim_matches(is_gap).is_empty() && (is_square || line.trim_matches(' ').is_empty())
        {
            paragraph = paragraph.or(Some((end, rows)));
            if is_square || after > end + 8 {
                break;
            }
            continue;
        } else if grid::is_rule(line) && !line.contains('`') || grid::is_ruler(line) {
            edges += 1;
            if edges > line.len() + 3 {
                break;
            }
        } else {
            // A damaged row is known by its length.
            let is_damaged =
                || !is_square && letters == Some(line.chars().count()) && !line.contains(':');
            let Some(squares) = grid::width(line, reader).or_else(|| is_damaged().then_some(width))
            else {
                break;
            };
            if is_square && edges > 0 || rows / 2 > height(width) {
                break;
            }
            // The number of the first row may have looked like a mark.
            (width, rows, letters) = (width.min(squares), rows + 1, Some(line.chars().count()));
            edges = 0;
        }
        end = after;
    }
    let (end, rows) = paragraph.filter(|_| rows != height(width)).unwrap_or((end, rows));
    let block = &text[..end];
    // Its other rows may be all dashes.
    let is_grid = rows > 1 || rows == 1 && block.lines().count() == height(width);
    // A list with empty rows, or with few different numbers, looks like a row too.
    let are_lists = || {
        let lists: Vec<_> = block.lines().map(list::parse).collect::<Result<_, _>>().ok()?;
        let past_one = lists.iter().filter(|list| list.numbers().any(|column| column > 1));
        // In a square, one such line may be a slip.
        (past_one.count() > usize::from(lists.len() == lists[0].len())).then_some(Bond::Lists)
    };
    (is_grid && !block.trim_matches(is_gap).is_empty() && reader.format != Some(Format::Columns))
        .then(|| (end, are_lists().unwrap_or(Bond::Firm)))
}

/// A list whose lines end in commas, one that has its size above it, or rows above their columns.
fn wrapped(text: &str, first: &str, reader: &Reader) -> Option<(usize, Bond)> {
    let mut rest = lines(text).skip(1);
    // In a table, a row that ends in a comma ends in a blank cell.
    let end = if first.trim_end().ends_with(',') && reader.format != Some(Format::Csv) {
        rest.take(100_000).find(|(line, _)| !line.trim_end().ends_with(','))?.1
    } else if let Some(size) = number(first.trim()) {
        let mut lacking = size as usize;
        let counted = rest.map_while(|(line, end)| {
            let numbers = list::parse(line).ok()?.len();
            let is_pair = lacking == size as usize && numbers < 3;
            lacking = lacking.checked_sub(numbers).filter(|_| !is_pair)?;
            Some((lacking, end))
        });
        counted.skip(1).find(|&(lacking, _)| lacking == 0)?.1
    } else {
        let axis = line::axis(first)?;
        rest.next().filter(|(line, _)| line::axis(line) == Some(1 - axis))?.1
    };
    Some((end, Bond::Loose))
}
