//! The files that a batch reads.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};

use crate::output::note;

/// A file to read, or why nothing can be read there.
pub type File = (PathBuf, Result<()>);

/// Each path that is no folder, and the files in each that is, by name. `own` files, such as the
/// report, are left out of folders.
pub fn files(paths: &[PathBuf], own: &[Option<&Path>]) -> Result<Vec<File>> {
    let is_input = |path: &&Path| *path == Path::new("-");
    let inputs = paths.iter().map(PathBuf::as_path).chain(own.iter().skip(1).flatten().copied());
    ensure!(inputs.filter(is_input).count() < 2, "only one file can be standard input");
    let real = |path: &Path| fs::canonicalize(path).ok();
    let own: Vec<_> = own.iter().map(|path| path.and_then(real)).collect();
    let mut found = Found::default();
    for path in paths {
        let is_report = own[0].is_some() && own[0] == real(path);
        ensure!(!is_report, "the report would replace {}, which it is about", path.display());
        found.add(path, &|path| own.contains(&real(path).or(Some(path.into()))));
    }
    for path in found.passed_over {
        note(format_args!("note: passed over {}", path.display()));
    }
    Ok(found.files)
}

/// What some paths hold.
#[derive(Default)]
pub struct Found {
    /// In order of name, within each folder.
    pub files: Vec<File>,
    /// What is hidden in a folder, or is the caller's own.
    pub passed_over: Vec<PathBuf>,
}

impl Found {
    /// Takes in `path` or, if it is a folder, what it holds at any depth.
    pub fn add(&mut self, path: &Path, is_own: &dyn Fn(&Path) -> bool) {
        if !path.is_dir() {
            return self.files.push((path.into(), Ok(())));
        }
        let entries = fs::read_dir(path).and_then(Iterator::collect::<std::io::Result<Vec<_>>>);
        let mut entries = match entries {
            Ok(entries) => entries,
            Err(error) => return self.files.push((path.into(), Err(error.into()))),
        };
        entries.sort_by_key(fs::DirEntry::file_name);
        let before = self.files.len();
        for entry in entries {
            let path = entry.path();
            if entry.file_name().as_encoded_bytes().starts_with(b".") || is_own(&path) {
                self.passed_over.push(path);
            } else if path.is_file() || entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                self.add(&path, is_own);
            } else {
                // A pipe would never end, and a link to a folder may lead in a circle.
                self.files.push((path, Err(anyhow!("this is not a plain file"))));
            }
        }
        if self.files.len() == before {
            self.files.push((path.into(), Err(anyhow!("this folder has no file"))));
        }
    }
}
