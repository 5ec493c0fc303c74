//! The items of a text, and the rules that hold in every container.

use std::iter::Peekable;

use super::fault::quoted;
use super::item::{Entry, Form, Found, Item};
use super::source::Source;
use super::words::is_among;
use super::{Purpose, Reader, split};
use crate::board::{Placement, Rules, Variant};
use crate::{Error, Instance, Remedy, Result};

/// The items of a text, of which there is at least one.
struct Entries<'a> {
    entries: Peekable<split::Entries<'a>>,
    variant: Variant,
    /// Those that stand above the boards which are being read.
    regions: Option<Rules>,
    is_first: bool,
    /// Whether the items are clues whose labels the caller has not vouched for.
    is_wary: bool,
}

impl<'a> Entries<'a> {
    fn new(reader: Reader, source: Source<'a>) -> Self {
        let is_wary = reader.purpose == Purpose::Clues && reader.label.or(reader.answer).is_none();
        let failure = source.failure.clone();
        let failure = std::iter::once_with(move || failure.take()).flatten().map(|error| {
            let line = if let Error::Parse { line, .. } = error { line } else { 1 };
            Item { line, value: Err(error), ..Item::empty() }
        });
        // Nothing is read until an item is asked for.
        let entries = std::iter::once_with(move || split::split(reader, source)).flatten();
        let entries = (Box::new(entries.chain(failure)) as split::Entries).peekable();
        Self { entries, variant: reader.variant, regions: None, is_first: true, is_wary }
    }
}

impl Iterator for Entries<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let is_first = std::mem::take(&mut self.is_first);
        let mut entry = self.entries.next().or_else(|| is_first.then(Item::empty))?;
        // An empty board of regions, above boards that have none, gives those their rules.
        let rules = |entry: &Entry| Some(entry.value.as_ref().ok()?.rules().clone());
        if let Some(own) = rules(&entry).filter(|rules| rules.regions().is_some()) {
            let is_below = |next: &Entry| rules(next).is_some_and(|next| next.regions().is_none());
            let below =
                (entry.form == Form::Regions).then(|| self.entries.next_if(is_below)).flatten();
            self.regions = below.is_some().then_some(own);
            if let Some(below) = below {
                entry =
                    Item { skipped: entry.skipped, label: below.label.or(entry.label), ..below };
            }
        }
        entry = entry.and_then(|found| self.regions.iter().try_fold(found, Found::under));
        let titles = entry.skipped.iter().map(|title| &title.text);
        let mut names = entry.label.iter().chain(titles);
        let doubt = match entry.form {
            Form::Short(len)
                if !is_first || names.next().is_some() || self.entries.peek().is_some() =>
            {
                let (doubt, remedy) = match (len, &entry.value) {
                    (1, Err(_)) => ("is no board", Remedy::Extract),
                    (2, Err(_)) => ("may be cut short, or be a square", Remedy::Extract),
                    _ => ("may be cut short", Remedy::GiveSize),
                };
                Some(entry.fault(format!("a list of {len} {doubt}"), Some(remedy)))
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
        Some(entry.and_then(|found| {
            let rules = self.variant.on(found.rules().size());
            found.under(&rules)
        }))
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
            let (line, column, remedy) = (entry.line, entry.column, Some(Remedy::ReadAsInstance));
            entry.and_then(|found| match found {
                Found::Board(board) => Ok(board),
                Found::Instance(instance) if self.takes_instances => instance.to_placement(),
                Found::Instance(_) => {
                    let message = "this is an instance, and not a board".into();
                    Err(Error::Parse { line, column, message, remedy })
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
    let reader = Reader { purpose: Purpose::Clues, ..*reader };
    let instance = move |found| {
        let instance = match found {
            Found::Board(board) => Instance::try_from(&board)?,
            Found::Instance(instance) => instance,
        };
        let listed = instance.excluded().len();
        instance.first_diagonals(reader.first_diagonals.unwrap_or(listed))
    };
    Entries::new(reader, source).map(move |entry| entry.and_then(instance))
}
