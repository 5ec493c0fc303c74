//! Copies what can be trusted of some ledgers to a new one.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::format::unlabelled;
use super::scan::{Entry, OnDamage, Subject};
use super::{at, nothing_found, scan_all};
use crate::count::counter::Share;
use crate::count::{Plan, Shard};
use crate::error::require;
use crate::{Error, Result};

/// A rescue of damaged or suspect ledgers. The originals are only read.
#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize, derive_setters::Setters)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[setters(strip_option, into)]
#[must_use]
pub struct Salvage {
    /// Leave out the lines of this kernel (avx2), method (pairs) or both (pairs-avx2).
    #[cfg_attr(feature = "clap", arg(long, value_name = "KERNEL"))]
    pub drop_kernel: Option<String>,
    /// Leave out the lines of this version; with a kernel too, only the lines of both.
    #[cfg_attr(feature = "clap", arg(long, value_name = "VERSION"))]
    pub drop_version: Option<String>,
    /// Leave out these blocks, such as 7,12, after a failed audit.
    #[cfg_attr(
        feature = "clap",
        arg(long = "drop-block", value_name = "BLOCKS", value_delimiter = ',')
    )]
    pub drop_blocks: Vec<u64>,
    /// Keep only the lines of this plan.
    #[cfg_attr(feature = "clap", arg(long, value_name = "P"))]
    pub plan: Option<Plan>,
    /// The new ledger's shard, if the old header is lost [default: as before, or 0/1].
    #[cfg_attr(feature = "clap", arg(long, value_name = "I/K"))]
    pub shard: Option<Shard>,
}

/// What a [`Salvage`] kept and dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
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
    /// Reads `ledgers`, which are files or folders, and writes `new`, which must not exist.
    ///
    /// It fails if any one thing that was to be dropped matches no line, since that may be a
    /// misspelling.
    pub fn run(
        &self,
        ledgers: impl IntoIterator<Item = impl AsRef<Path>>,
        new: impl AsRef<Path>,
    ) -> Result<SalvageReport> {
        let new = new.as_ref();
        require(new != "-", "a ledger must be a file")?;
        let exists = format!("{} exists, and a salvage overwrites nothing", new.display());
        require(!new.exists(), &exists)?;
        let on_damage = self.plan.map_or(OnDamage::Skip, OnDamage::SkipAndKeep);
        let found = scan_all(ledgers, on_damage)?;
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
        let (dropped, mut entries): (Vec<_>, Vec<_>) = entries
            .partition(|entry| self.drop_blocks.contains(&entry.block) || self.is_suspect(entry));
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
        let (kept, conflicting) = (kept.len() as u64, conflicting.len() as u64);
        let dropped = dropped.len() as u64 + of_other_plans;
        Ok(SalvageReport { n, plan, shard, kept, damaged, dropped, conflicting })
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
        match self.drop_blocks.iter().find(|block| !found.contains(block)) {
            Some(block) => Err(Error::Invalid(format!(
                "no line matches what was to be dropped: these ledgers have no block {block}"
            ))),
            None => Ok(()),
        }
    }

    fn names_a_source(&self) -> bool {
        self.drop_kernel.is_some() || self.drop_version.is_some()
    }

    fn is_suspect(&self, entry: &Entry) -> bool {
        let (method, kernel) = unlabelled(&entry.source.kernel);
        let is_named = |name: &String| {
            name == kernel || *name == entry.source.kernel || *name == method.to_string()
        };
        self.names_a_source()
            && self.drop_kernel.as_ref().is_none_or(is_named)
            && self.drop_version.as_ref().is_none_or(|version| *version == entry.source.version)
    }
}

fn write<'a>(file: File, share: Share, entries: impl Iterator<Item = &'a Entry>) -> io::Result<()> {
    let mut file = BufWriter::new(file);
    file.write_all(share.header().as_bytes())?;
    for &Entry { block, subtotal, ref source } in entries {
        file.write_all(share.line(block, subtotal, &source.kernel, &source.version).as_bytes())?;
    }
    file.into_inner()?.sync_all()
}
