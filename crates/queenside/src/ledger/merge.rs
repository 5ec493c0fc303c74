//! Adds up ledgers, however they were cut.

use std::collections::BTreeSet;
use std::path::Path;

use super::scan::{Entry, OnDamage, Subject, without_repeats};
use super::{checked, nothing_found, scan_all};
use crate::count::Plan;
use crate::count::counter::Share;
use crate::count::shard::{Shard, deal};
use crate::{Control, Result};

/// What some ledgers of one count hold between them.
///
/// ```
/// use queenside::Control;
/// use queenside::count::{Counter, Shard};
/// use queenside::ledger::Ledgers;
///
/// let folder = tempfile::tempdir()?;
/// for index in 0..3 {
///     let counter = Counter::new(12).ledger(folder.path().join(format!("{index}.ledger")));
///     counter.subtotal(Shard::new(index, 3)?, &Control::new())?;
/// }
/// assert_eq!(Ledgers::read([folder.path()])?.total()?, Some(14_200));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Ledgers {
    subject: Subject,
    /// Sorted, and one for a block.
    pub(super) entries: Vec<Entry>,
    finest_cut: usize,
}

impl Ledgers {
    /// Reads ledger files, and the `*.ledger` files of folders, or `-` for standard input. They may still be growing.
    ///
    /// It fails on a damaged line, on ledgers of different n or plans, and on repeats of a block
    /// that differ.
    pub fn read(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self> {
        Self::read_if_any(paths)?.ok_or_else(nothing_found)
    }

    /// The same, where no file may have a line yet.
    pub fn read_if_any(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Option<Self>> {
        let Some((subject, scans)) = scan_all(paths, OnDamage::Fail)? else { return Ok(None) };
        let finest_cut =
            scans.iter().flat_map(|scan| &scan.headers).map(|header| header.shard.of()).max();
        let entries = without_repeats(scans.into_iter().flat_map(|scan| scan.entries).collect())?;
        Ok(Some(Self { subject, entries, finest_cut: finest_cut.unwrap_or(1) }))
    }

    /// The size of the board.
    pub fn n(&self) -> usize {
        self.subject.n
    }

    /// The plan that numbers the blocks. What is missing must be counted on it.
    pub fn plan(&self) -> Plan {
        self.subject.plan
    }

    /// The number of blocks in the whole count.
    pub fn blocks(&self) -> u64 {
        self.subject.blocks
    }

    /// The number of blocks that these ledgers hold.
    pub fn blocks_counted(&self) -> u64 {
        self.entries.len() as u64
    }

    /// The number of solutions, or nothing if a block is missing. It fails on a total that cannot
    /// be right: solutions come in mirrored pairs, so an odd one hides a wrong block.
    pub fn total(&self) -> Result<Option<u128>> {
        let Some(first) = self.entries.first().filter(|_| self.blocks_counted() == self.blocks())
        else {
            return Ok(None);
        };
        let share = Share { n: self.n(), plan: self.plan(), shard: Shard::WHOLE };
        let total = self.entries.iter().map(|entry| entry.subtotal).sum();
        // Of several ledgers, any may hold the wrong block.
        let path = &*first.source.path;
        let is_alone = self.entries.iter().all(|entry| *entry.source.path == *path);
        let folder = path.parent().filter(|folder| *folder != Path::new(""));
        checked(if is_alone { path } else { folder.unwrap_or(Path::new(".")) }, share, total)
            .map(Some)
    }

    /// The first and the last of each run of blocks that no ledger holds.
    pub fn missing_blocks(&self) -> Vec<(u64, u64)> {
        let mut next = 0;
        let present = self.entries.iter().map(|entry| entry.block).chain([self.blocks()]);
        let gap = |block: u64| {
            let first = std::mem::replace(&mut next, block + 1);
            (first < block).then(|| (first, block - 1))
        };
        present.filter_map(gap).collect()
    }

    /// The most shards that any of these ledgers is one of.
    pub fn finest_cut(&self) -> usize {
        self.finest_cut
    }

    /// Those among `of` shards that would supply the missing blocks.
    pub fn missing_shards(&self, of: usize) -> Vec<Shard> {
        if self.blocks_counted() == self.blocks() || Shard::new(0, of).is_err() {
            return Vec::new();
        }
        let is_missing =
            |block| self.entries.binary_search_by_key(&block, |entry| entry.block).is_err();
        // Only a stop can fail the deal, and nobody holds this control.
        let dealt = deal(&*self.plan().blocks(self.n()), of, &Control::new()).into_iter().flatten();
        let missing = dealt.filter(|(run, _)| run.clone().any(is_missing));
        missing.map(|(_, shard)| shard).collect::<BTreeSet<_>>().into_iter().collect()
    }
}
