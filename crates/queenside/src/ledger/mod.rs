//! Files of finished blocks, from which a count resumes and its shards merge.

mod audit;
mod format;
mod merge;
mod resume;
mod salvage;
mod scan;
mod torn;
mod writer;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

pub use audit::{Audit, AuditReport, Mismatch};
pub use merge::Ledgers;
pub use salvage::{Salvage, SalvageReport};

use crate::count::counter::Share;
use crate::{Error, Remedy, Result};

/// The extension by which the ledgers in a folder are known.
pub const EXTENSION: &str = "ledger";

fn at(path: &Path) -> impl Fn(io::Error) -> Error {
    |cause| Error::Io { path: path.into(), cause }
}

fn fault(path: &Path, message: impl Into<String>) -> Error {
    Error::Ledger { path: path.into(), message: message.into(), remedy: None }
}

fn mendable(path: &Path, message: impl Into<String>, remedy: Remedy) -> Error {
    Error::Ledger { path: path.into(), message: message.into(), remedy: Some(remedy) }
}

fn two_plans(path: &Path, mixture: &str) -> Error {
    let message = format!("{mixture}, and blocks of two plans never add up");
    mendable(path, message, Remedy::SalvageOnePlan)
}

/// No subtotal leaves a ledger but through here.
fn checked(path: &Path, share: Share, subtotal: u128) -> Result<u128> {
    share.objection(subtotal).map_or(Ok(subtotal), |why| Err(mendable(path, why, Remedy::AuditAll)))
}

/// Scans each file, and each ledger in each folder, and checks that all are for one n and one
/// plan. Returns those, or nothing if no file has a line yet. The path `-` is standard input.
fn scan_all(
    paths: impl IntoIterator<Item = impl AsRef<Path>>,
    on_damage: scan::OnDamage,
) -> Result<Option<(scan::Subject, Vec<scan::Scan>)>> {
    let (mut first, mut scans) = (None, Vec::new());
    for path in paths {
        for file in files_at(path.as_ref()).map_err(at(path.as_ref()))? {
            let scan = match file == Path::new("-") {
                true => scan::Scan::of(io::stdin(), &file, on_damage)?,
                false => scan::Scan::of(File::open(&file).map_err(at(&file))?, &file, on_damage)?,
            };
            if let Some(subject @ scan::Subject { n, plan, .. }) = scan.subject {
                let (first, other) = first.get_or_insert_with(|| (subject, file.clone()));
                let other = other.display();
                if n != first.n {
                    let mixture =
                        format!("this ledger is for n = {n}, but {other} is for n = {}", first.n);
                    return Err(fault(&file, mixture));
                } else if plan != first.plan {
                    let mixture = format!(
                        "this ledger follows plan {plan}, but {other} follows plan {}",
                        first.plan
                    );
                    return Err(two_plans(&file, &mixture));
                }
            }
            scans.push(scan);
        }
    }
    Ok(first.map(|(subject, _)| (subject, scans)))
}

fn nothing_found() -> Error {
    Error::Invalid("found no ledger with anything in it".into())
}

fn files_at(path: &Path) -> io::Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files =
        path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == EXTENSION));
    files.sort();
    Ok(files)
}
