//! What the reader gives for each answer, and the rules that hold in every container.

use std::iter::Peekable;

use super::fault::{Fault, Parsed, Span, quoted};
use super::parse::Shape;
use super::source::Source;
use super::words::is_among;
use super::{Purpose, Reader, split};
use crate::board::Placement;
use crate::{Error, Instance, Remedy, Result};

/// A board or an instance as it was found in a text, or what stands in the place of one.
#[derive(Debug)]
#[non_exhaustive]
pub struct Item<T = Placement> {
    /// The line where it starts, from 1.
    pub line: usize,
    /// The character within that line, from 1.
    pub column: usize,
    /// What stands before it or above it, such as a student's name.
    pub label: Option<String>,
    /// The titles and the header above it. Only the first item of a text has any.
    pub skipped: Vec<Skipped>,
    /// Whether its numbers took the [fallback base](Reader::fallback_base).
    pub is_base_assumed: bool,
    /// What was read, or why nothing could be.
    pub value: Result<T>,
    pub(super) form: Form,
}

/// A title or a header.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// Its line, from 1.
    pub line: usize,
    /// What it says.
    pub text: String,
}

/// The notations whose meaning depends on what is around them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    /// Squares or pairs, which a label could call blocked.
    Set,
    /// So many numbers, which are more likely a total or a stump than a tiny board.
    Short(usize),
    Digits,
    Other,
}

pub enum Found {
    Board(Placement),
    Instance(Instance),
}

pub type Entry = Item<Found>;

impl<T> Item<T> {
    /// The one item of a text. If there is a second, its value is an error.
    pub fn only(mut items: impl Iterator<Item = Self>) -> Self {
        let first = items.next().unwrap_or_else(Self::empty);
        let Some(second) = first.value.is_ok().then(|| items.next()).flatten() else {
            return first;
        };
        let second_board = second.fault("a second board starts here; expected one", None);
        second.and_then(|_| Err(second_board))
    }

    pub(super) fn new(at: Span, value: Parsed<T>) -> Self {
        let (Span { line, column, .. }, value) = (at, value.map_err(|fault| at.error(fault)));
        let (label, skipped) = Default::default();
        Self { line, column, label, skipped, is_base_assumed: false, value, form: Form::Other }
    }

    fn empty() -> Self {
        Self::new(Span::START, Err(Fault::new("", "expected a board, but the text is empty")))
    }

    /// A label is one short line.
    pub(super) fn labelled(self, label: &str) -> Self {
        let label = Vec::from_iter(label[..label.floor_char_boundary(200)].split_whitespace());
        Self { label: Some(label.join(" ")).filter(|label| !label.is_empty()), ..self }
    }

    fn fault(&self, message: impl Into<String>, remedy: Option<Remedy>) -> Error {
        Error::Parse { line: self.line, column: self.column, message: message.into(), remedy }
    }

    fn and_then<U>(self, make: impl FnOnce(T) -> Result<U>) -> Item<U> {
        let Self { line, column, label, skipped, is_base_assumed, value, form } = self;
        Item { line, column, label, skipped, is_base_assumed, value: value.and_then(make), form }
    }
}

impl Reader {
    /// The item that starts `at`, whose `text` was parsed as `shape`.
    pub(super) fn entry(&self, at: Span, text: &str, shape: Parsed<Shape>) -> Entry {
        let form = match &shape {
            Ok(Shape::List(list)) if list.len() < 4 && self.n.is_none() => Form::Short(list.len()),
            Ok(Shape::Grid(grid)) if grid.n == 1 && self.n.is_none() => Form::Short(1),
            Ok(Shape::Digits(_)) => Form::Digits,
            Ok(shape) if shape.is_set() => Form::Set,
            _ => Form::Other,
        };
        let board = shape.and_then(|shape| self.resolve(shape, text));
        let is_base_assumed = matches!(board, Ok((_, true)));
        Item { form, is_base_assumed, ..Item::new(at, board.map(|(board, _)| Found::Board(board))) }
    }
}

/// The items of a text, of which there is at least one.
struct Entries<'a> {
    entries: Peekable<split::Entries<'a>>,
    is_first: bool,
    /// Whether the items are clues whose labels the caller has not vouched for.
    is_wary: bool,
}

impl<'a> Entries<'a> {
    fn new(reader: Reader, source: Source<'a>) -> Self {
        let (failure, is_wary) = (
            source.failure.clone(),
            reader.purpose == Purpose::Clues && reader.label.is_none() && reader.answer.is_none(),
        );
        let failure = std::iter::once_with(move || failure.take()).flatten().map(|error| {
            let line = if let Error::Parse { line, .. } = error { line } else { 1 };
            Item { line, value: Err(error), ..Item::empty() }
        });
        // Nothing is read until an item is asked for.
        let entries = std::iter::once_with(move || split::split(reader, source)).flatten();
        let entries: split::Entries = Box::new(entries.chain(failure));
        Self { entries: entries.peekable(), is_first: true, is_wary }
    }
}

impl Iterator for Entries<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let is_first = std::mem::take(&mut self.is_first);
        let mut entry = self.entries.next().or_else(|| is_first.then(Item::empty))?;
        let titles = entry.skipped.iter().map(|title| &title.text);
        let mut names = entry.label.iter().chain(titles);
        let doubt = match entry.form {
            Form::Short(len)
                if !is_first || names.next().is_some() || self.entries.peek().is_some() =>
            {
                Some(match len {
                    1 if entry.value.is_err() => {
                        entry.fault("a lone number is no board", Some(Remedy::Extract))
                    }
                    _ => entry
                        .fault(format!("a list of {len} may be cut short"), Some(Remedy::GiveSize)),
                })
            }
            Form::Set if self.is_wary => {
                names.find(|name| !is_among(name, &["queens"])).map(|name| {
                    let message = format!("squares called {} may not be queens", quoted(name));
                    entry.fault(message, Some(Remedy::GiveBlocked))
                })
            }
            _ => None,
        };
        if let Some(error) = doubt {
            entry.value = Err(error);
        }
        Some(entry)
    }
}

/// The boards of a text, in order. It goes on past one that cannot be read.
pub struct Boards<'a> {
    entries: Entries<'a>,
    takes_instances: bool,
}

impl<'a> Boards<'a> {
    pub(super) fn new(reader: &Reader, source: Source<'a>) -> Self {
        let takes_instances = reader.purpose == Purpose::Drawings;
        Self { entries: Entries::new(*reader, source), takes_instances }
    }

    /// The boards that are left, each with its place and its label.
    ///
    /// ```
    /// let mut boards = queenside::notation::Reader::new().read_all("Ann: 2 4 1 3\nBob:\n");
    /// let found = boards.items().map(|item| (item.label.unwrap(), item.value.is_ok()));
    /// assert_eq!(Vec::from_iter(found), [("Ann".into(), true), ("Bob".into(), false)]);
    /// ```
    pub fn items(&mut self) -> impl Iterator<Item = Item> {
        self.entries.by_ref().map(|entry| {
            let (line, column) = (entry.line, entry.column);
            entry.and_then(|found| match found {
                Found::Board(board) => Ok(board),
                Found::Instance(instance) if self.takes_instances => instance.to_placement(),
                Found::Instance(_) => {
                    let message = "this is an instance, and not a board".into();
                    Err(Error::Parse {
                        line,
                        column,
                        message,
                        remedy: Some(Remedy::ReadAsInstance),
                    })
                }
            })
        })
    }
}

impl Iterator for Boards<'_> {
    type Item = Result<Placement>;

    fn next(&mut self) -> Option<Self::Item> {
        self.items().next().map(|item| item.value)
    }
}

pub(super) fn instances<'a>(
    reader: &Reader,
    source: Source<'a>,
) -> impl Iterator<Item = Item<Instance>> + use<'a> {
    Entries::new(Reader { purpose: Purpose::Clues, ..*reader }, source).map(|entry| {
        entry.and_then(|found| match found {
            Found::Board(board) => Instance::try_from(&board),
            Found::Instance(instance) => Ok(instance),
        })
    })
}
