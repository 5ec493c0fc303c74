//! The containers, each of which splits a text into items.

mod block;
mod choice;
mod extract;
mod json;
mod line;
mod object;
mod published;
mod queue;
mod solver;
mod table;
mod text;

use std::iter::once;

use super::item::Entry;
use super::source::Source;
use super::{Purpose, Reader};

pub type Entries<'a> = Box<dyn Iterator<Item = Entry> + 'a>;

/// Tells the container by the start of the text.
pub fn split<'a>(reader: Reader, mut source: Source<'a>) -> Entries<'a> {
    if reader.purpose == Purpose::OneAnswer && reader.extract.is_some() {
        return extract::entries(reader, source);
    } else if json::starts(source.head()) {
        return Box::new(text::entries(reader, source));
    } else if reader.extract.is_none() {
        if let Some(solver) = solver::Solver::of(source.head()) {
            return Box::new(solver.models(reader, source));
        } else if let Some(language) = published::Language::of(&mut source, &reader) {
            return Box::new(once(language.read(source.whole(), &reader)));
        }
    }
    match table::Table::of(&mut source, &reader) {
        Some(table) => table.entries(reader, source),
        None if reader.extract.is_some() => extract::entries(reader, source),
        None => Box::new(text::entries(reader, source)),
    }
}
