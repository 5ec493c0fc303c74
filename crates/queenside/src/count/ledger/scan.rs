//! Reads one ledger, and tells sound lines from torn and damaged ones.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use super::format::{BadHeader, Header, LONGEST_LINE, MAGIC, Record};
use super::{at, fault};
use crate::count::plan::Plan;
use crate::{Error, Result};

/// Where a subtotal came from.
#[derive(Debug)]
pub struct Source {
    pub path: Arc<Path>,
    pub kernel: String,
    pub version: String,
}

#[derive(Clone, Debug)]
pub struct Entry {
    pub block: u64,
    pub subtotal: u128,
    pub source: Arc<Source>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnDamage {
    Fail,
    Skip,
}

#[derive(Default)]
pub struct Scan {
    /// Absent if the writer was killed before finishing it, or if it was skipped as damaged.
    pub header: Option<Header>,
    /// The n of the header or, failing that, of the first sound line, with its number of blocks.
    pub size: Option<(usize, u64)>,
    pub entries: Vec<Entry>,
    pub damaged_lines: u64,
    /// The length of the file without its torn last line.
    pub sound_bytes: u64,
    /// The last line is sound, but for its line end.
    pub unterminated: bool,
}

impl Scan {
    pub fn of(file: impl Read, path: &Path, on_damage: OnDamage) -> Result<Self> {
        let (mut scan, mut file, path) = (Self::default(), BufReader::new(file), Arc::from(path));
        let mut bytes = Vec::new();
        for number in 1.. {
            bytes.clear();
            let mut length =
                (&mut file).take(LONGEST_LINE).read_until(b'\n', &mut bytes).map_err(at(&path))?;
            let is_first = scan.size.is_none() && scan.damaged_lines == 0;
            let mut is_terminated = bytes.ends_with(b"\n");
            // After a crash, a file may end in any number of zeros.
            while !is_terminated && (!is_first || on_damage == OnDamage::Skip) {
                let mut rest = Vec::new();
                match (&mut file).take(1 << 16).read_until(b'\n', &mut rest).map_err(at(&path))? {
                    0 => break,
                    more => (length, is_terminated) = (length + more, rest.ends_with(b"\n")),
                }
            }
            if length == 0 {
                break;
            }
            let text = String::from_utf8_lossy(&bytes);
            let line = text.trim_start_matches('\u{feff}').trim();
            match scan.accept(line, is_first, number, &path)? {
                None => {
                    scan.sound_bytes += length as u64;
                    scan.unterminated = !is_terminated;
                }
                Some(_) if !is_terminated && (!is_first || is_torn_header(line)) => break,
                Some(_) if on_damage == OnDamage::Skip => scan.damaged_lines += 1,
                Some(damage) if is_first && !line.starts_with(MAGIC) => {
                    return Err(fault(&path, damage));
                }
                Some(damage) => {
                    let remedy =
                        "`queenside merge --salvage` copies the sound lines to a new ledger";
                    return Err(fault(&path, format!("{damage}; {remedy}")));
                }
            }
        }
        Ok(scan)
    }

    /// Takes in a sound line, or says how it is damaged.
    fn accept(
        &mut self,
        line: &str,
        is_first: bool,
        number: u64,
        path: &Arc<Path>,
    ) -> Result<Option<String>> {
        if line.is_empty() {
            return Ok(None);
        }
        if line.starts_with(MAGIC) || is_first && Record::parse(line).is_none() {
            // Ledgers joined by `cat` have further headers.
            return match Header::parse(line) {
                Ok(header) => {
                    self.header.get_or_insert(header);
                    Ok((self.size_for(header.n).0 != header.n)
                        .then(|| format!("line {number} is for another n")))
                }
                Err(BadHeader::Unknown(why)) => Err(fault(path, why)),
                Err(BadHeader::Damaged(why)) if is_first => Ok(Some(why)),
                Err(BadHeader::Damaged(_)) => Ok(Some(format!("line {number} is damaged"))),
            };
        }
        let Some(record) = Record::parse(line) else {
            return Ok(Some(format!("line {number} is damaged")));
        };
        let (n, blocks) = self.size_for(record.n);
        if record.n != n || record.block >= blocks {
            return Ok(Some(format!("line {number} is no block of n = {n}")));
        }
        let previous = self.entries.last().map(|entry| &entry.source);
        let same = previous
            .filter(|source| source.kernel == record.kernel && source.version == record.version);
        let source = same.cloned().unwrap_or_else(|| {
            let (kernel, version) = (record.kernel.into(), record.version.into());
            Arc::new(Source { path: Arc::clone(path), kernel, version })
        });
        self.entries.push(Entry { block: record.block, subtotal: record.subtotal, source });
        Ok(is_first.then(|| "it is no ledger, or its header is missing".into()))
    }

    fn size_for(&mut self, n: usize) -> (usize, u64) {
        *self.size.get_or_insert_with(|| (n, Plan::new(n).blocks()))
    }
}

/// Any other unfinished first line belongs to some other file, which must not be overwritten.
fn is_torn_header(line: &str) -> bool {
    MAGIC.starts_with(line)
        || line.starts_with(MAGIC) && line.split(' ').nth(5).is_none_or(|sum| sum.len() < 8)
}

/// Sorts `entries` by block, and keeps one of each.
pub fn without_repeats(mut entries: Vec<Entry>) -> Result<Vec<Entry>> {
    entries.sort_by_key(|entry| entry.block);
    let mut neighbours = entries.array_windows();
    if let Some([a, b]) = neighbours.find(|[a, b]| a.block == b.block && a.subtotal != b.subtotal) {
        return Err(conflict(a, b));
    }
    entries.dedup_by_key(|entry| entry.block);
    Ok(entries)
}

fn conflict(a: &Entry, b: &Entry) -> Error {
    let by = |entry: &Entry| {
        format!("{} by {} {}", entry.subtotal, entry.source.kernel, entry.source.version)
    };
    let (block, other) = (a.block, b.source.path.display());
    let remedy = "`queenside merge --salvage` drops both, to be counted again";
    fault(
        &a.source.path,
        format!("block {block} is {} here but {} in {other}; {remedy}", by(a), by(b)),
    )
}
