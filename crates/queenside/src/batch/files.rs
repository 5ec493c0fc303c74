//! Finding and opening the files of a batch.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::Batch;
use crate::notation::{Format, Reader};
use crate::{Error, Result};

pub type Input = Box<dyn BufRead>;

/// A file, or standard input for `-`, and a reader that knows what its name says: that a `.csv` or
/// a `.tsv` is a table. The error does not repeat the name.
pub fn open(path: &Path, reader: &Reader) -> Result<(Reader, Input)> {
    let is_table = path
        .extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("csv") || end.eq_ignore_ascii_case("tsv"));
    let reader =
        if is_table && reader.format.is_none() { reader.format(Format::Csv) } else { *reader };
    if path == Path::new("-") {
        return Ok((reader, Box::new(io::stdin().lock())));
    }
    Ok((reader, Box::new(BufReader::new(File::open(path).map_err(unreadable)?))))
}

fn unreadable(error: io::Error) -> Error {
    Error::Invalid(format!("cannot read: {error}"))
}

impl Batch {
    /// Each path that is no folder, and the files at any depth in each that is, in order of name.
    /// Hidden files are left out of folders, and so are the caller's `own`, such as its report.
    pub fn new(paths: &[PathBuf], own: &[&Path]) -> Self {
        let own = Vec::from_iter(own.iter().flat_map(fs::canonicalize));
        let mut batch = Self::default();
        paths.iter().for_each(|path| batch.add(path, &own));
        batch
    }

    /// The files that it will read.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|(path, _)| &**path)
    }

    fn add(&mut self, path: &Path, own: &[PathBuf]) {
        let refuse = |why: &str| Err(Error::Invalid(why.into()));
        if !path.is_dir() {
            return self.files.push((path.into(), Ok(())));
        }
        let mut entries = match fs::read_dir(path).and_then(Iterator::collect::<io::Result<Vec<_>>>)
        {
            Ok(entries) => entries,
            Err(error) => return self.files.push((path.into(), Err(unreadable(error)))),
        };
        entries.sort_by_key(fs::DirEntry::file_name);
        let before = self.files.len();
        for entry in entries {
            let path = entry.path();
            let is_own = || fs::canonicalize(&path).is_ok_and(|real| own.contains(&real));
            if entry.file_name().as_encoded_bytes().starts_with(b".") || is_own() {
                self.passed_over.push(path);
            } else if path.is_file() || entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                self.add(&path, own);
            } else {
                // A pipe would never end, and a link to a folder may lead in a circle.
                self.files.push((path, refuse("this is not a plain file")));
            }
        }
        if self.files.len() == before {
            self.files.push((path.into(), refuse("this folder has no file")));
        }
    }
}
