//! What the reader gives for each answer.

use super::Reader;
use super::fault::{Fault, Parsed, Span};
use super::parse::Shape;
use crate::board::{Placement, Rules};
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
    /// Regions alone, which may be those of the boards below.
    Regions,
    Other,
}

pub enum Found {
    Board(Placement),
    Instance(Instance),
}

impl Found {
    pub fn rules(&self) -> &Rules {
        match self {
            Self::Board(board) => board.rules(),
            Self::Instance(instance) => instance.rules(),
        }
    }

    pub fn under(self, rules: &Rules) -> Result<Self> {
        match self {
            Self::Board(board) => board.under(rules).map(Self::Board),
            Self::Instance(instance) => instance.under(rules).map(Self::Instance),
        }
    }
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

    pub(super) fn empty() -> Self {
        Self::new(Span::START, Err(Fault::new("", "expected a board, but the text is empty")))
    }

    /// A label is one short line.
    pub(super) fn labelled(self, label: &str) -> Self {
        let label = Vec::from_iter(label[..label.floor_char_boundary(200)].split_whitespace());
        Self { label: Some(label.join(" ")).filter(|label| !label.is_empty()), ..self }
    }

    pub(super) fn fault(&self, message: impl Into<String>, remedy: Option<Remedy>) -> Error {
        Error::Parse { line: self.line, column: self.column, message: message.into(), remedy }
    }

    pub(super) fn and_then<U>(self, make: impl FnOnce(T) -> Result<U>) -> Item<U> {
        let Self { line, column, label, skipped, is_base_assumed, value, form } = self;
        Item { line, column, label, skipped, is_base_assumed, value: value.and_then(make), form }
    }
}

impl Reader {
    /// The item that starts `at`, whose `text` was parsed as `shape`.
    pub(super) fn entry(&self, at: Span, text: &str, shape: Parsed<Shape>) -> Entry {
        let form = match &shape {
            Ok(Shape::List(list)) if list.len() < 4 && self.n.is_none() => Form::Short(list.len()),
            Ok(Shape::Grid(grid)) if grid.size.area() == 1 && self.n.is_none() => Form::Short(1),
            Ok(Shape::Digits(_)) => Form::Digits,
            Ok(Shape::Board(board)) if board.rules().regions().is_some() => Form::Regions,
            Ok(shape) if shape.is_set() => Form::Set,
            _ => Form::Other,
        };
        let board = shape.and_then(|shape| self.resolve(shape, text));
        let is_base_assumed = matches!(board, Ok((_, true)));
        Item { form, is_base_assumed, ..Item::new(at, board.map(|(board, _)| Found::Board(board))) }
    }
}
