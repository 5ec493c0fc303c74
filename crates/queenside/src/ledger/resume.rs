//! Counts into a ledger, and skips what it already holds.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use super::checked;
use super::format::label;
use super::scan::{OnDamage, Scan};
use super::writer::Writer;
use crate::count::counter::{Share, Store};
use crate::count::engine::Engine;
use crate::count::split::Split;
use crate::count::{Counter, Plan, run};
use crate::numbers::runs;
use crate::{Control, Result};

impl Counter {
    /// Records each finished block in this file, and skips the blocks that it already holds.
    /// So a count that was stopped, or killed, resumes when it is run again.
    pub fn ledger(mut self, path: impl Into<PathBuf>) -> Self {
        self.ledger = Some(Arc::new(LedgerFile(path.into())));
        self
    }
}

#[derive(Debug)]
struct LedgerFile(PathBuf);

impl Store for LedgerFile {
    /// Whatever is wrong with the file, the writer will say.
    fn plan(&self) -> Option<Plan> {
        // Opening a pipe would wait for its other end.
        let start = self.0.is_file().then(|| File::open(&self.0))?.ok()?.take(1 << 16);
        Some(Scan::of(start, &self.0, OnDamage::Skip).ok()?.subject?.plan)
    }

    fn finish(&self, share: Share, engine: &Engine, control: &Control) -> Result<u128> {
        let (mut writer, entries) = Writer::open(&self.0, share)?;
        let recorded = |block| {
            let position = entries.binary_search_by_key(&block, |entry| entry.block);
            position.ok().map(|position| entries[position].subtotal)
        };
        let split = Split::open(share.n, share.plan);
        let own = share.shard.bundles(&*split.blocks, control)?;
        let earlier: u128 = own.clone().flatten().filter_map(recorded).sum();
        let missing =
            own.flat_map(|bundle| runs(bundle.filter(|&block| recorded(block).is_none())));
        let counted = run::blocks(&split, engine, missing, control, |block, subtotal| {
            let kernel = label(engine.method_for(&split, block), engine.kernel());
            writer.record(block, subtotal, &kernel)
        });
        let synced = writer.sync();
        let subtotal = earlier + counted?;
        synced.and_then(|()| checked(&self.0, share, subtotal))
    }
}
