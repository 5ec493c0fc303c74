//! A line or a block of plain text: its label, and its board.

use crate::notation::read::fault::{Parsed, offset};
use crate::notation::read::parse::{Shape, grid, list, pairs, regions, squares};
use crate::notation::read::words::{
    CLOSERS, OPENERS, brackets, first_line, is_digits, is_gap, number,
};
use crate::notation::read::{Purpose, Reader};

pub struct Labelled<'a> {
    pub label: &'a str,
    /// What ends the label, if a mark does.
    pub mark: Option<char>,
    pub body: &'a str,
    pub shape: Parsed<Shape>,
}

/// Splits a text at the first place that leaves a board.
pub fn labelled<'a>(text: &'a str, reader: &Reader) -> Labelled<'a> {
    let split = |label: &'a str, mark, body: &'a str| {
        let label = label.trim_matches(|c| is_gap(c) || "*|".contains(c));
        Labelled { label, mark, body, shape: reader.parse(body) }
    };
    if let Some(shape) = by_lines(text, reader) {
        return Labelled { label: "", mark: None, body: text, shape: Ok(shape) };
    }
    let serial = serial(text).map(|(label, body)| split(label, Some(':'), body));
    let serial = match serial {
        Some(read) if read.shape.is_ok() || read.body.trim().is_empty() => return read,
        unread => unread,
    };
    let bare = split("", None, text);
    // The first row of faulty regions is no label for the rest.
    let are_regions = || text.contains('\n') && regions::block(text, reader).is_some();
    if bare.shape.is_ok() || text.trim_start().starts_with('{') || are_regions() {
        return bare;
    }
    // A label that held a board would hide it.
    let head = text[..text.floor_char_boundary(500)].lines().next().unwrap_or_default();
    let is_label = |end: usize| longest_run(&head[..end]) < 4;
    let mut first_marked = None;
    let marks = head.match_indices([':', '：', '=']).take(12);
    for (at, mark) in marks.take_while(|&(at, _)| is_label(at)) {
        let body = text[at + mark.len()..].strip_prefix("** ").unwrap_or(&text[at + mark.len()..]);
        let read = split(&text[..at], Some(if mark == "=" { '=' } else { ':' }), body);
        if read.shape.is_ok() || body.trim().is_empty() && !text.starts_with(OPENERS) {
            return read;
        }
        // A mark within a bracket ends no label.
        let is_within = brackets(&head[..at]).map(|(_, step)| step).sum::<i32>() > 0;
        first_marked = first_marked.or(Some(read).filter(|_| !is_within));
    }
    // With no mark, only a whole board shows where its label ends.
    let is_name = |word: &&str| !word.is_empty() && (list::entry(word).is_none() || word.len() > 3);
    let ends = head.split(is_gap).filter(is_name).map(|word| offset(text, word) + word.len());
    let ends = ends.take(12).take_while(|&end| end < head.trim_end().len() && is_label(end));
    let mut unmarked = ends.map(|end| text.split_at(end)).map(|(label, body)| {
        split(label.trim_end_matches(['-', '–']), None, body.trim_start_matches(is_gap))
    });
    let is_certain = |read: &Labelled| match &read.shape {
        _ if read.label.starts_with(OPENERS) && !read.label.contains(CLOSERS) => false,
        Ok(Shape::Digits(digits)) => reader.rows() == Some(digits.len()),
        shape => shape.as_ref().is_ok_and(|shape| shape.is_unmistakable(reader)),
    };
    // What follows a colon is all answer, so a remark there is not taken into the label.
    let is_time = |read: &Labelled| {
        read.body.starts_with(char::is_numeric) && read.label.ends_with(char::is_numeric)
    };
    let unmarked =
        first_marked.as_ref().is_none_or(is_time).then(|| unmarked.find(is_certain)).flatten();
    unmarked.or(first_marked).or(serial).unwrap_or(bare)
}

/// The number or the bullet of an entry in a list, and the rest.
fn serial(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(' ');
    let end = text.bytes().take(24).position(|byte| b" \t".contains(&byte));
    let (word, rest) = text.split_at(end.or(Some(text.len()).filter(|&len| len < 24))?);
    let next = rest.split_whitespace().next().unwrap_or_default();
    let is_one_line = || !rest.contains('\n');
    match word.strip_suffix(['.', ')']) {
        // Floats end in full stops too.
        Some(count) => {
            (is_digits(count) && !next.ends_with('.') && is_one_line()).then_some((count, rest))
        }
        None if matches!(word, "-" | "*" | "•") => {
            (next.len() > 1 || is_digits(next)).then_some(("", rest)).filter(|_| is_one_line())
        }
        None => {
            let is_cell =
                rest.starts_with('\t') && !rest[1..].contains(['\t', '\n']) && rest.contains(' ');
            (is_digits(word) && is_cell).then_some((word, &rest[rest.len().min(1)..]))
        }
    }
}

/// Whether a line is labelled as the rows, 0, or as the columns, 1.
pub fn axis(line: &str) -> Option<usize> {
    let name = line[..line.floor_char_boundary(12)].split_once(':')?.0.trim();
    pairs::axis(name).filter(|_| name.len() > 1)
}

/// A board under its size, or a line of rows and a line of columns.
fn by_lines(text: &str, reader: &Reader) -> Option<Shape> {
    let first = first_line(text);
    let rest = text.get(first.len() + 1..)?;
    if let Some(size) = number(first.trim()) {
        let is_column = rest.lines().next().is_some_and(|next| {
            next.trim().len() < 4 || !next.contains([' ', ',']) && !grid::is_grid(rest, reader)
        });
        let board = (!is_column).then(|| reader.parse(rest))?.ok();
        return board.filter(|board| board.len() == size as usize);
    }
    let numbers = |line: &str| list::plain(line.split_once(':')?.1.trim());
    let mut lists = [numbers(first)?, numbers(rest)?];
    lists.rotate_left(axis(first).filter(|&first| axis(rest) == Some(1 - first))?);
    let [rows, columns] = lists;
    let is_even = rows.len() == columns.len();
    is_even.then(|| Shape::Pairs(rows.into_iter().zip(columns).map(Into::into).collect()))
}

fn pieces(text: &str) -> impl Iterator<Item = &str> + Clone {
    let pieces = text.split(|c| is_gap(c) || OPENERS.contains(&c) || CLOSERS.contains(&c));
    pieces.filter(|piece| !piece.is_empty())
}

/// The most numbers or squares that stand in a row. A square counts as two numbers.
pub fn longest_run(text: &str) -> usize {
    let runs = pieces(text).scan(0, |run, piece| {
        let is_square = || piece.starts_with(char::is_lowercase) && squares::is_square(piece);
        *run = match number(piece) {
            Some(_) => *run + 1,
            None if is_square() => *run + 2,
            None => 0,
        };
        Some(*run)
    });
    runs.max().unwrap_or(0)
}

/// Whether a text is words, as a title or a name is, and not a try at a board.
pub fn is_words(text: &str) -> bool {
    let is_word = |piece: &str| {
        let letters = piece.chars().filter(|letter| letter.is_alphabetic()).count();
        // `Q1` is the name of a question, but `a8` is a square.
        let is_square = matches!(squares::first(piece), Some(([_, ..=16], "")));
        letters > 0 && 3 * letters >= piece.chars().count() && !is_square
    };
    let numbers = pieces(text).filter(|piece| number(piece).is_some()).count();
    let is_marks = || grid::width(text, &Reader::new()).is_some_and(|width| width > 3);
    pieces(text).any(is_word)
        && longest_run(text) < 3
        && (numbers < 3 || 2 * numbers <= pieces(text).count())
        && !is_marks()
        && (text.matches('/').count() < 3 || text.contains(':'))
}

/// Whether a line is a comment, which it is only if it could not be an item.
pub fn is_comment(line: &str, reader: &Reader) -> bool {
    let line = line.trim();
    let is_board = |piece| list::parse(piece).is_ok_and(|digits| digits.is_whole(&Reader::new()));
    let fewest = if reader.purpose == Purpose::Clues { 2 } else { 4 };
    let first_word = line.split_once(' ').map_or(line, |(first, _)| first);
    let is_wall = |mark| line.starts_with(mark) && grid::width(line, reader).is_some();
    (line.starts_with("%%") || matches!(first_word, "#" | "%" | "//"))
        && !line.ends_with(':')
        && !reader.wall_mark.is_some_and(is_wall)
        && longest_run(line) < fewest
        && !pieces(line).any(is_board)
}
