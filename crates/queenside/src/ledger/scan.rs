//! Reads one ledger, and tells sound lines from torn and damaged ones.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Arc;

use super::format::{BadHeader, LONGEST_LINE, MAGIC, Record};
use super::torn::is_torn;
use super::{at, fault, mendable, two_plans};
use crate::count::Plan;
use crate::count::counter::Share;
use crate::{Error, Remedy, Result};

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
    /// Skips the lines of other plans too, which are otherwise an error.
    SkipAndKeep(Plan),
}

/// The count that a ledger's lines belong to.
#[derive(Clone, Copy, Debug)]
pub struct Subject {
    pub n: usize,
    pub plan: Plan,
    pub blocks: u64,
}

#[derive(Default)]
pub struct Scan {
    /// None if the writer was killed before finishing one, and several if ledgers were joined.
    pub headers: Vec<Share>,
    /// From the header or, failing that, from the first sound line.
    pub subject: Option<Subject>,
    pub entries: Vec<Entry>,
    pub damaged_lines: u64,
    pub other_plans_lines: u64,
    /// The length of the file without its torn last line.
    pub sound_bytes: u64,
    /// The last line is sound, but for its line end.
    pub unterminated: bool,
}

impl Scan {
    pub fn of(file: impl Read, path: &Path, on_damage: OnDamage) -> Result<Self> {
        let (mut scan, mut file, path) = (Self::default(), BufReader::new(file), Arc::from(path));
        let mut is_first = true;
        for number in 1.. {
            // Some other file may have no line end at all, and is refused by its start.
            let read_on = !is_first || on_damage != OnDamage::Fail;
            let RawLine { text, length, is_terminated } =
                RawLine::read(&mut file, read_on).map_err(at(&path))?;
            if length == 0 {
                break;
            }
            let line = text.trim_start_matches('\u{feff}').trim();
            // A line must not vouch for itself: one with no header above it may be of any count.
            let earlier = scan.subject.map(|of| (of.n, of.plan));
            match scan.accept(line, is_first, number, &path, on_damage)? {
                None => {
                    scan.sound_bytes += length;
                    scan.unterminated = !is_terminated;
                }
                Some(_) if !is_terminated && is_torn(line, earlier) => break,
                Some(_) if on_damage != OnDamage::Fail => scan.damaged_lines += 1,
                Some(damage) if is_first && !line.starts_with(MAGIC) && scan.entries.is_empty() => {
                    return Err(fault(&path, damage));
                }
                Some(damage) => return Err(mendable(&path, damage, Remedy::Salvage)),
            }
            is_first &= line.is_empty();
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
        on_damage: OnDamage,
    ) -> Result<Option<String>> {
        let is_unwanted = |plan| matches!(on_damage, OnDamage::SkipAndKeep(kept) if kept != plan);
        if line.is_empty() {
            return Ok(None);
        }
        if line.starts_with(MAGIC) || is_first && Record::parse(line).is_none() {
            // Ledgers joined by `cat` have further headers.
            return match Share::from_header(line) {
                Ok(header) if is_unwanted(header.plan) => Ok(None),
                Ok(header) => {
                    self.headers.push(header);
                    Ok((self.subject_for(header.n, header.plan, number, path)?.n != header.n)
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
        if is_unwanted(record.plan) {
            self.other_plans_lines += 1;
            return Ok(None);
        }
        let Subject { n, blocks, .. } = self.subject_for(record.n, record.plan, number, path)?;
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
        Ok(is_first.then(|| "its header is missing".into()))
    }

    /// The first line to ask decides it. A later one of another plan is an error.
    fn subject_for(&mut self, n: usize, plan: Plan, number: u64, path: &Path) -> Result<Subject> {
        let subject =
            *self.subject.get_or_insert_with(|| Subject { n, plan, blocks: plan.blocks(n).len() });
        if subject.plan == plan {
            return Ok(subject);
        }
        let mixture = format!(
            "line {number} is of plan {plan}, but earlier ones are of plan {}",
            subject.plan
        );
        Err(two_plans(path, &mixture))
    }
}

struct RawLine {
    text: String,
    length: u64,
    is_terminated: bool,
}

impl RawLine {
    /// Keeps only the start of a long line, and marks it as damaged unless the rest is zeros.
    fn read(file: &mut impl BufRead, read_on: bool) -> io::Result<Self> {
        let mut line = Self { text: String::new(), length: 0, is_terminated: false };
        let mut is_overlong = false;
        while !line.is_terminated && (read_on || line.length == 0) {
            let mut bytes = Vec::new();
            if file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? == 0 {
                break;
            } else if line.length == 0 {
                line.text = String::from_utf8_lossy(&bytes).into_owned();
            } else {
                is_overlong |= bytes.iter().any(|&byte| byte != 0);
            }
            line.length += bytes.len() as u64;
            line.is_terminated = bytes.ends_with(b"\n");
        }
        if is_overlong || !read_on && line.length == LONGEST_LINE {
            line.text.push('\u{fffd}');
        }
        Ok(line)
    }
}

/// Sorts `entries` by block, and keeps one of each.
pub fn without_repeats(mut entries: Vec<Entry>) -> Result<Vec<Entry>> {
    entries.sort_by_key(|entry| entry.block);
    let mut conflicts =
        entries.array_windows().filter(|[a, b]| a.block == b.block && a.subtotal != b.subtotal);
    if let Some([a, b]) = conflicts.next() {
        return Err(conflict(a, b, conflicts.count()));
    }
    entries.dedup_by_key(|entry| entry.block);
    Ok(entries)
}

fn conflict(a: &Entry, b: &Entry, others: usize) -> Error {
    let by = |entry: &Entry| {
        format!("{} by {} {}", entry.subtotal, entry.source.kernel, entry.source.version)
    };
    let (block, other) = (a.block, b.source.path.display());
    let others =
        if others > 0 { format!(", and {others} more repeats differ") } else { String::new() };
    let message = format!("block {block} is {} here but {} in {other}{others}", by(a), by(b));
    mendable(&a.source.path, message, Remedy::Salvage)
}
