//! Copies what can be trusted of some ledgers to a new one.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use super::format::{Record, unlabelled};
use super::scan::{Entry, OnDamage, Subject};
use super::{at, nothing_found, scan_all};
use crate::count::counter::Share;
use crate::count::{Plan, Shard};
use crate::{Error, Result};

/// A rescue of damaged or suspect ledgers. The originals are only read.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Salvage {
    kernel: Option<String>,
    version: Option<String>,
    blocks: Vec<u64>,
    shard: Option<Shard>,
    plan: Option<Plan>,
}

/// What a [`Salvage`] kept and dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SalvageReport {
    /// The size of the board.
    pub n: usize,
    /// The plan of the new ledger.
    pub plan: Plan,
    /// The shard that resumes the new ledger.
    pub shard: Shard,
    /// Blocks in the new ledger.
    pub kept: u64,
    /// Lines that could not be read.
    pub damaged: u64,
    /// Lines dropped for their kernel, version, block or plan.
    pub dropped: u64,
    /// Blocks dropped because their repeats differ.
    pub conflicting: u64,
}

impl Salvage {
    /// Keeps every sound line.
    pub fn new() -> Self {
        Self::default()
    }

    /// Drops the lines of this kernel (`avx2`), this method (`pairs`) or both (`pairs-avx2`).
    /// With [`drop_version`](Self::drop_version), only lines of both.
    pub fn drop_kernel(self, name: impl Into<String>) -> Self {
        Self { kernel: Some(name.into()), ..self }
    }

    /// Drops the lines written by this version of the program.
    pub fn drop_version(self, version: impl Into<String>) -> Self {
        Self { version: Some(version.into()), ..self }
    }

    /// Drops this block, as after a failed audit. It can be called for several.
    pub fn drop_block(mut self, block: u64) -> Self {
        self.blocks.push(block);
        self
    }

    /// Names the new ledger's shard. Otherwise it is the one that all the headers name, or `0/1`.
    pub fn shard(self, shard: Shard) -> Self {
        Self { shard: Some(shard), ..self }
    }

    /// Keeps only the lines of this plan. Otherwise lines of two plans are an error.
    pub fn plan(self, plan: Plan) -> Self {
        Self { plan: Some(plan), ..self }
    }

    /// Reads `ledgers`, which are files or folders, and writes `new`, which must not exist.
    ///
    /// It fails if any one thing that was to be dropped matches no line, since that may be a
    /// misspelling.
    pub fn run(
        &self,
        ledgers: impl IntoIterator<Item = impl AsRef<Path>>,
        new: impl AsRef<Path>,
    ) -> Result<SalvageReport> {
        self.copy(ledgers, None, new.as_ref())
    }

    /// Like [`run`](Self::run), where the path `-` among `ledgers` stands for `stream`.
    #[doc(hidden)]
    pub fn run_with(
        &self,
        ledgers: impl IntoIterator<Item = impl AsRef<Path>>,
        mut stream: impl Read,
        new: impl AsRef<Path>,
    ) -> Result<SalvageReport> {
        self.copy(ledgers, Some(&mut stream), new.as_ref())
    }

    fn copy(
        &self,
        ledgers: impl IntoIterator<Item = impl AsRef<Path>>,
        stream: Option<&mut dyn Read>,
        new: &Path,
    ) -> Result<SalvageReport> {
        let on_damage = self.plan.map_or(OnDamage::Skip, OnDamage::SkipAndKeep);
        let found = scan_all(ledgers, stream, on_damage)?;
        let (Subject { n, plan, .. }, scans) = found.ok_or_else(|| match self.plan {
            Some(plan) => Error::Invalid(format!("found no line of plan {plan}")),
            None => nothing_found(),
        })?;
        let mut shards = scans.iter().flat_map(|scan| &scan.headers).map(|header| header.shard);
        let common = shards.next().filter(|&first| shards.all(|shard| shard == first));
        let shard = self.shard.or(common).unwrap_or(Shard::WHOLE);
        let damaged = scans.iter().map(|scan| scan.damaged_lines).sum();
        let of_other_plans: u64 = scans.iter().map(|scan| scan.other_plans_lines).sum();

        let entries = scans.into_iter().flat_map(|scan| scan.entries);
        let (dropped, mut entries): (Vec<_>, Vec<_>) =
            entries.partition(|entry| self.blocks.contains(&entry.block) || self.is_suspect(entry));
        self.check_all_matched(&dropped, &entries)?;
        entries.sort_by_key(|entry| entry.block);
        let agree =
            |repeats: &&[Entry]| repeats.iter().all(|entry| entry.subtotal == repeats[0].subtotal);
        let (kept, conflicting): (Vec<_>, Vec<_>) =
            entries.chunk_by(|a, b| a.block == b.block).partition(agree);

        let file = File::create_new(new).map_err(at(new))?;
        write(file, Share { n, plan, shard }, kept.iter().map(|repeats| &repeats[0]))
            .inspect_err(|_| drop(fs::remove_file(new)))
            .map_err(at(new))?;
        let [kept, dropped, conflicting] =
            [kept.len(), dropped.len(), conflicting.len()].map(|len| len as u64);
        Ok(SalvageReport {
            n,
            plan,
            shard,
            kept,
            damaged,
            dropped: dropped + of_other_plans,
            conflicting,
        })
    }

    fn check_all_matched(&self, dropped: &[Entry], rest: &[Entry]) -> Result<()> {
        if self.names_a_source() && !dropped.iter().any(|entry| self.is_suspect(entry)) {
            let sources = dropped.iter().chain(rest).map(|entry| &entry.source);
            let sources = sources.map(|source| format!("{} {}", source.kernel, source.version));
            return Err(Error::Invalid(format!(
                "no line matches what was to be dropped; the lines are by: {}",
                Vec::from_iter(BTreeSet::from_iter(sources)).join(", ")
            )));
        }
        let found = BTreeSet::from_iter(dropped.iter().map(|entry| entry.block));
        match self.blocks.iter().find(|block| !found.contains(block)) {
            Some(block) => Err(Error::Invalid(format!(
                "no line matches what was to be dropped: these ledgers have no block {block}"
            ))),
            None => Ok(()),
        }
    }

    fn names_a_source(&self) -> bool {
        self.kernel.is_some() || self.version.is_some()
    }

    fn is_suspect(&self, entry: &Entry) -> bool {
        let (method, kernel) = unlabelled(&entry.source.kernel);
        let is_named = |name: &String| {
            name == kernel || *name == entry.source.kernel || *name == method.to_string()
        };
        self.names_a_source()
            && self.kernel.as_ref().is_none_or(is_named)
            && self.version.as_ref().is_none_or(|version| *version == entry.source.version)
    }
}

fn write<'a>(file: File, share: Share, entries: impl Iterator<Item = &'a Entry>) -> io::Result<()> {
    let mut file = BufWriter::new(file);
    file.write_all(share.header().as_bytes())?;
    for &Entry { block, subtotal, ref source } in entries {
        let record = Record {
            n: share.n,
            plan: share.plan,
            block,
            subtotal,
            kernel: &source.kernel,
            version: &source.version,
        };
        file.write_all(record.line().as_bytes())?;
    }
    file.into_inner()?.sync_all()
}
