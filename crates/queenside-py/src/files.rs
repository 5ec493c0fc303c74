//! Files, their text, and every board or instance in it.

use std::path::PathBuf;

use pyo3::prelude::*;
use queenside::Placement;
use queenside::notation::{Base, Item};

use crate::board::{Pair, Reading, pair, reader};
use crate::complete::Instance;
use crate::error::explained;

/// Each file, and why it cannot be read if that shows; and what was passed over.
type Found = (Vec<(PathBuf, Option<String>)>, Vec<PathBuf>);

#[pyfunction]
pub fn find_files(py: Python<'_>, paths: Vec<PathBuf>) -> Found {
    let mut found = queenside_cli::Found::default();
    py.detach(|| paths.iter().for_each(|path| found.add(path, &|_| false)));
    let files =
        found.files.into_iter().map(|(path, can)| (path, can.err().map(|why| why.to_string())));
    (files.collect(), found.passed_over)
}

#[pyfunction]
pub fn names_picture(path: PathBuf) -> bool {
    queenside_cli::names_picture(Some(&path))
}

/// A byte-order mark may name another Unicode encoding than UTF-8.
#[pyfunction]
pub fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}

#[derive(IntoPyObject)]
pub enum Value<T> {
    #[pyo3(transparent)]
    Read(T),
    #[pyo3(transparent)]
    Unreadable(String),
}

/// Each item's line, label and warnings, and what it holds.
type Items<T> = Vec<(usize, Option<String>, Vec<String>, Value<T>)>;

fn listed<T, U>(items: impl Iterator<Item = Item<T>>, convert: impl Fn(T) -> U) -> Items<U> {
    let item = |Item { line, label, warnings, value, .. }| {
        let value = match value {
            Ok(value) => Value::Read(convert(value)),
            Err(error) => Value::Unreadable(explained(&error)),
        };
        (line, label, warnings.iter().map(explained).collect(), value)
    };
    items.map(item).collect()
}

/// A size, its queens and its blocked squares.
type Squares = (usize, Vec<Pair>, Vec<Pair>);

#[pyfunction]
pub fn read_boards(
    py: Python<'_>,
    text: &str,
    reading: Reading,
    instance: Option<&Instance>,
) -> Items<Squares> {
    let reader = match instance {
        Some(Instance(instance)) => reader(reading).n(reading.0.unwrap_or(instance.n())),
        None => reader(reading).fallback_base(Base::Zero),
    };
    let squares = |board: Placement| {
        let blocked = board.blocked().iter().copied().map(pair).collect();
        (board.n(), board.queens().map(pair).collect(), blocked)
    };
    py.detach(|| listed(reader.read_all(text).items(), squares))
}

#[pyfunction]
pub fn read_instances(py: Python<'_>, text: &str, reading: Reading) -> Items<Instance> {
    py.detach(|| listed(reader(reading).instances(text), |instance| Instance(instance.into())))
}
