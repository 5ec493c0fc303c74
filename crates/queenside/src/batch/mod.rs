//! Judging every board or instance in some files and folders, with a row for each.
//!
//! ```no_run
//! use queenside::batch::Batch;
//!
//! for row in Batch::new(&["homework".into()], &[]).verify(&Default::default()) {
//!     println!("{:?}: {}", row.label, row.verdict());
//! }
//! ```

mod files;

use std::iter::once;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use files::open;

use crate::notation::{Item, Reader, Skipped};
use crate::request::{Attempt, Complete, Ending, Finding, Verify};
use crate::{Error, Instance, Result};

/// The files of a batch.
#[derive(Debug, Default)]
pub struct Batch {
    /// Each file, or why nothing can be read there.
    files: Vec<(PathBuf, Result<()>)>,
    /// What is hidden in a folder, or is the caller's own.
    pub passed_over: Vec<PathBuf>,
}

/// An item, a title, or a file that cannot be read.
#[derive(Debug)]
#[non_exhaustive]
pub struct Row<T> {
    /// Where it is. `-` is standard input.
    pub file: Arc<Path>,
    /// The line where it starts, from 1.
    pub line: Option<usize>,
    /// Its label, such as a student's name.
    pub label: Option<String>,
    /// Its number among the items of its file, from 1, if it is not alone there.
    pub number: Option<usize>,
    /// What became of it.
    pub fate: Fate<T>,
}

/// What became of a [`Row`].
#[derive(Debug)]
pub enum Fate<T> {
    /// It is a title or a header, which says this.
    Skipped(String),
    /// It cannot be read, or is past a limit.
    Unreadable(Error),
    /// It was read and judged.
    Judged(T),
}

/// What a batch finds for each item.
pub trait Judgement: serde::Serialize {
    /// One word, such as `solution` or `gave_up`.
    fn verdict(&self) -> String;

    /// What else there is to say.
    fn detail(&self) -> Option<String>;
}

impl Judgement for Finding {
    fn verdict(&self) -> String {
        self.status.to_string()
    }

    fn detail(&self) -> Option<String> {
        self.detail()
    }
}

impl Judgement for Attempt {
    fn verdict(&self) -> String {
        let is_counted = self.total.is_some() && self.status == Ending::Solved;
        if is_counted { "counted".into() } else { self.status.to_string() }
    }

    fn detail(&self) -> Option<String> {
        self.detail()
    }
}

impl Verify {
    /// The fields of a [`Finding`] that a table of rows shows.
    pub const COLUMNS: &[&str] = &["n", "queens", "attacking_pairs"];
}

impl Complete {
    /// The fields of an [`Attempt`] that a table of rows shows.
    pub fn columns(&self) -> &'static [&'static str] {
        match self {
            Self { count: true, .. } => &["n", "total", "seconds"],
            Self { grade: true, .. } | Self { steps: true, .. } => &["n", "grade", "score"],
            _ => &["n", "nodes", "seconds"],
        }
    }
}

impl<T> Row<T> {
    fn new(file: &Arc<Path>, line: Option<usize>, fate: Fate<T>) -> Self {
        Self { file: file.clone(), line, label: None, number: None, fate }
    }
}

impl<T: Judgement> Row<T> {
    /// That of its judgement, or else `skipped` or `unreadable`.
    pub fn verdict(&self) -> String {
        match &self.fate {
            Fate::Skipped(_) => "skipped".into(),
            Fate::Unreadable(_) => "unreadable".into(),
            Fate::Judged(judgement) => judgement.verdict(),
        }
    }

    /// That of its judgement, the text of a title, or an error as `explain` words it.
    pub fn detail(&self, explain: impl Fn(&Error) -> String) -> Option<String> {
        match &self.fate {
            Fate::Skipped(text) => Some(text.clone()),
            Fate::Unreadable(error) => Some(explain(error)),
            Fate::Judged(judgement) => judgement.detail(),
        }
    }
}

impl Batch {
    /// Checks each board.
    pub fn verify(self, verify: &Verify) -> impl Iterator<Item = Row<Finding>> {
        let read = |reader: &Reader, source| {
            let mut boards = reader.stream(source);
            std::iter::from_fn(move || boards.items().next())
        };
        self.rows(verify.settled_reader(), read, |item| verify.item(item))
    }

    /// Gives each instance to `attempt`. An error that would spoil the rest too ends the batch.
    pub fn complete(
        self,
        reader: &Reader,
        mut attempt: impl FnMut(Instance) -> Result<Attempt>,
    ) -> impl Iterator<Item = Result<Row<Attempt>>> {
        let read = |reader: &Reader, source| reader.stream_instances(source);
        let rows = self.rows(*reader, read, move |item| attempt(item.value?));
        rows.map(|row| match row.fate {
            Fate::Unreadable(error @ (Error::Cancelled | Error::SelfCheck(_))) => Err(error),
            _ => Ok(row),
        })
    }

    fn rows<B, T, I: Iterator<Item = Item<B>>>(
        self,
        reader: Reader,
        read: impl Fn(&Reader, files::Input) -> I,
        mut judge: impl FnMut(Item<B>) -> Result<T>,
    ) -> impl Iterator<Item = Row<T>> {
        let found = self.files.into_iter().flat_map(move |(path, found)| {
            let file = Arc::<Path>::from(path);

            let (items, refusal) = match found.and_then(|()| open(&file, &reader)) {
                Ok((reader, input)) => (Some(read(&reader, input)), None),
                Err(error) => (None, Some(Row::new(&file, None, Fate::Unreadable(error)))),
            };
            refusal.into_iter().chain(rows_of(file, items.into_iter().flatten()))
        });
        found.map(move |Row { file, line, label, number, fate }| {
            let fate = match fate {
                Fate::Judged(item) => judge(item).map_or_else(Fate::Unreadable, Fate::Judged),
                Fate::Skipped(text) => Fate::Skipped(text),
                Fate::Unreadable(error) => Fate::Unreadable(error),
            };
            Row { file, line, label, number, fate }
        })
    }
}

/// The rows of one file, whose items have yet to be judged.
fn rows_of<B>(
    file: Arc<Path>,
    items: impl Iterator<Item = Item<B>>,
) -> impl Iterator<Item = Row<Item<B>>> {
    let mut items = (1..).zip(items).peekable();
    let numbered = std::iter::from_fn(move || {
        let (number, item) = items.next()?;
        Some((Some(number).filter(|&number| number > 1 || items.peek().is_some()), item))
    });
    numbered.flat_map(move |(number, mut item)| {
        let (titles, label) = (std::mem::take(&mut item.skipped), item.label.clone());
        let row = Row { label, number, ..Row::new(&file, Some(item.line), Fate::Judged(item)) };
        let title = |Skipped { line, text }| Row::new(&file, Some(line), Fate::Skipped(text));
        Vec::from_iter(titles.into_iter().map(title)).into_iter().chain(once(row))
    })
}
