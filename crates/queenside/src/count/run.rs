//! Counts blocks on many threads.
//!
//! Threads share the parts of a block rather than each taking its own, so few blocks are
//! unfinished at any moment, and the last one keeps no thread waiting.

use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use super::Shard;
use super::engine::Engine;
use super::ledger::{Header, Writer};
use super::split::Split;
use crate::{Control, Result};

/// Returns the subtotal of `shard`, counting the blocks that its ledger does not yet hold.
pub fn shard(
    split: &Split,
    engine: &Engine,
    shard: Shard,
    ledger: Option<&Path>,
    control: &Control,
) -> Result<u128> {
    let opened =
        ledger.map(|path| Writer::open(path, Header { n: split.plan.n(), shard })).transpose()?;
    let (mut writer, recorded) =
        opened.map_or((None, Vec::new()), |(writer, recorded)| (Some(writer), recorded));
    let recorded = |block| {
        let position = recorded.binary_search_by_key(&block, |entry| entry.block);
        position.ok().map(|position| recorded[position].subtotal)
    };

    let own = shard.blocks(&split.plan, control)?;
    let mut total: u128 = own.clone().filter_map(recorded).sum();
    let missing = own.filter(|&block| recorded(block).is_none());
    let count = missing.clone().count() as u64;
    let counted = blocks(split, engine, missing, count, control, |block, subtotal| {
        total += subtotal;
        writer.as_mut().map_or(Ok(()), |writer| writer.record(block, subtotal, engine.kernel()))
    });
    let synced = writer.as_mut().map_or(Ok(()), Writer::sync);
    counted.and(synced).map(|()| total)
}

/// Counts the `count` blocks in `indices`, and calls `finished` with each index and subtotal.
pub fn blocks(
    split: &Split,
    engine: &Engine,
    indices: impl Iterator<Item = u64> + Send,
    count: u64,
    control: &Control,
    finished: impl FnMut(u64, u128) -> Result<()> + Send,
) -> Result<()> {
    struct Unfinished {
        parts: usize,
        subtotal: u128,
    }

    let parts = indices.flat_map(|index| {
        let parts = engine.parts(split, split.plan.block(index));
        let block = Arc::new(Mutex::new(Unfinished { parts: parts.len(), subtotal: 0 }));
        parts.into_iter().map(move |part| (index, part, Arc::clone(&block)))
    });
    let shared = Mutex::new((0, finished));
    control.check()?;
    control.in_pool(|| {
        parts.par_bridge().try_for_each(|(index, part, block)| {
            let tally = engine.count(split, part, control)?;
            let (done, finished) = &mut *lock(&shared);
            let mut block = lock(&block);
            block.subtotal += tally.solutions;
            block.parts -= 1;
            if block.parts == 0 {
                finished(index, block.subtotal)?;
                *done += 1;
            }
            control.report(*done, Some(count), "blocks");
            Ok(())
        })
    })
}

/// Each of `0..count` once, in an order of which every start is a fair sample. Neighbours cost
/// about the same, so only such an order lets the time spent predict the time left.
pub fn scattered(count: u64) -> impl Iterator<Item = u64> + Clone {
    let golden = count * 618_034 / 1_000_000;
    let stride = (golden..).find(|&stride| gcd(stride, count) == 1).unwrap_or(1);
    (0..count).map(move |step| step * stride % count)
}

pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// A poisoned lock means that a panic is already on its way to the caller.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
