//! Picks whole boards out of other text, when the caller asks for that.

use super::Entries;
use super::block::{Blocks, Unit, unit};
use crate::notation::read::fault::{Fault, Span, fail, offset};
use crate::notation::read::item::{Entry, Item};
use crate::notation::read::parse::{Shape, list, squares};
use crate::notation::read::source::Source;
use crate::notation::read::words::{
    CLOSERS, OPENERS, Word, group, is_digits, is_gap, is_series, sole, words,
};
use crate::notation::read::{Extract, Reader};
use crate::{Error, Remedy};

/// What Markdown and LaTeX put around and between the parts of a board.
const DECORATIONS: [char; 4] = ['*', '$', '\\', '|'];

/// The items of a cell or a JSON string, whose `text` lies `at`.
pub fn cell(at: Span, text: &str, reader: &Reader) -> Vec<Entry> {
    if reader.extract.is_none() || text.trim().is_empty() {
        let is_prose =
            text.contains(char::is_alphabetic) && text.contains(|c: char| c.is_ascii_digit());
        let advised = |fault: Fault| if is_prose { fault.with(Remedy::Extract) } else { fault };
        return vec![reader.entry(at, text, reader.parse(text).map_err(advised))];
    }
    let placed = |mut entry: Entry| {
        if let Err(Error::Parse { line, column, .. }) = &mut entry.value {
            (*line, *column) = (at.line, at.column);
        }
        Item { line: at.line, column: at.column, ..entry }
    };
    entries(*reader, Source::of_text(text)).map(placed).collect()
}

pub fn has_board(text: &str, reader: &Reader) -> bool {
    boards(*reader, Source::of_text(text)).next().is_some()
}

/// The boards that were asked for, or else an item that says that there is none.
pub fn entries<'a>(reader: Reader, source: Source<'a>) -> Entries<'a> {
    let (n, which) = (reader.rows(), reader.extract);
    let mut boards = boards(reader, source);
    let first = if which == Some(Extract::Last) { boards.by_ref().last() } else { boards.next() };
    let size = n.map_or(String::new(), |n| format!(" of size {n}"));
    let none =
        || Item::new(Span::START, fail("", format!("there is no whole board{size} in this text")));
    Box::new([first.unwrap_or_else(none)].into_iter().chain(boards))
}

fn boards(reader: Reader, source: Source) -> impl Iterator<Item = Entry> {
    // The queens of the lines above, if each had one, and the first of those lines.
    let (mut queens, mut start, mut blocks) = (Vec::<String>::new(), 0, Blocks::new(source));
    let found = std::iter::from_fn(move || {
        let read = blocks.take(&reader, |mut at, _| {
            let text = at.text;
            let boards = match whole(text, &reader) {
                Some(shape) => vec![(text, shape)],
                None if text.contains('\n') && !text.contains(OPENERS) => return None,
                None => within(text, &reader),
            };
            if boards.is_empty() && text.contains('\n') {
                return None;
            }
            let queen =
                lone_queen(text).filter(|_| boards.is_empty()).map(|queen| (queen.into(), at.line));
            let entry = |(text, shape)| {
                at = at.from(text);
                reader.entry(at, text, Ok(shape))
            };
            Some((queen, Vec::from_iter(boards.into_iter().map(entry))))
        });
        let (queen, mut entries) = read.or_else(|| (!queens.is_empty()).then(Default::default))?;
        if let Some((queen, line)) = queen {
            start = if queens.is_empty() { line } else { start };
            queens.push(queen);
        } else if !queens.is_empty() {
            let set = std::mem::take(&mut queens).join(" ");
            let entry = |shape| reader.entry(Span::on_line(start), &set, Ok(shape));
            entries.splice(..0, whole(&set, &reader).map(entry));
        }
        Some(entries)
    });
    found.flatten().fuse()
}

/// The whole board that a text is. Bare numbers that count up are a ruler, or prose.
fn whole(text: &str, reader: &Reader) -> Option<Shape> {
    let counts = || is_series(words(text).map(|word| word.text));
    reader.parse(text).ok().filter(|shape| shape.is_whole(reader) && !counts())
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Number,
    Square,
    Pair,
    Other,
}

/// The words, the pairs and the signs of a text, less those that only set it in bold or in maths.
fn atoms(mut rest: &str) -> impl Iterator<Item = (Kind, &str)> {
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c| is_gap(c) || DECORATIONS.contains(&c));
        let is_number = |word: Word| list::entry(word.text).is_some();
        let near = &rest[..rest.floor_char_boundary(32)];
        let pair =
            group(near).filter(|pair| words(pair).map(is_number).eq([false, true, true, false]));
        let word =
            rest.find(|c: char| !c.is_alphanumeric() && !"/!-_.".contains(c)).unwrap_or(rest.len());
        let len = pair.map_or(rest[..word].trim_end_matches(['.', '!']).len(), str::len);
        let atom;
        (atom, rest) = rest.split_at(len.max(rest.chars().next()?.len_utf8()));
        let kind = match atom {
            _ if pair.is_some() => Kind::Pair,
            _ if is_digits(atom) => Kind::Number,
            _ if squares::is_square(atom) => Kind::Square,
            _ => Kind::Other,
        };
        Some((kind, atom))
    })
}

/// The one square or pair of a line such as `3. Put Q3 on c5`.
fn lone_queen(line: &str) -> Option<&str> {
    let is_name = |atom: &str| atom.strip_prefix('Q').is_some_and(is_digits);
    let queens = atoms(line)
        .filter(|&(kind, atom)| kind == Kind::Pair || kind == Kind::Square && !is_name(atom));
    let bare = || Some(line.rsplit_once(':')?.1).filter(|rest| unit(rest) == Some(Unit::Pair));
    sole(queens).map(|(_, atom)| atom).or_else(bare)
}

/// The whole boards within a line or a bracket, in order: brackets, and runs of like words.
fn within<'a>(text: &'a str, reader: &Reader) -> Vec<(&'a str, Shape)> {
    const DEEPEST: usize = 8;
    let (mut open, mut spans) = (Vec::new(), Vec::new());
    for (at, bracket) in text.match_indices(|c| OPENERS.contains(&c) || CLOSERS.contains(&c)) {
        if bracket.starts_with(OPENERS) {
            open.push(at);
        } else {
            spans.extend(open.pop().filter(|_| open.len() < DEEPEST).map(|start| start..at + 1));
        }
    }
    let atoms = Vec::from_iter(atoms(text));
    let runs = atoms.chunk_by(|a, b| a.0 == b.0 && a.0 != Kind::Other);
    let runs = runs.map(|run| {
        offset(text, run[0].1)..run.last().map_or(0, |(_, last)| offset(text, last) + last.len())
    });
    spans.extend(runs.filter(|span| span.len() > 3));
    spans.sort_by_key(|span| (span.start, usize::MAX - span.end));
    let mut taken = 0;
    let board = |span: std::ops::Range<usize>| {
        let part = text.get(span.clone()).filter(|_| span.start >= taken)?;
        let shape = whole(&part.replace(DECORATIONS, " "), reader)?;
        taken = span.end;
        Some((part, shape))
    };
    spans.into_iter().filter_map(board).collect()
}
