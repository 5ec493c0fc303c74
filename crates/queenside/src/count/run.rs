//! Counts blocks on many threads.
//!
//! Threads share the parts of a block rather than each taking its own, so few blocks are
//! unfinished at any moment, and the last one keeps no thread waiting.

use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use rayon::prelude::*;

use super::engine::{Engine, Part};
use super::split::Split;
use crate::{Control, Result};

/// Counts the blocks in `indices`, and calls `finished` with each index and subtotal. Returns
/// the sum.
pub fn blocks(
    split: &Split,
    engine: &Engine,
    indices: impl Iterator<Item = u64> + Clone + Send,
    control: &Control,
    finished: impl FnMut(u64, u128) -> Result<()> + Send,
) -> Result<u128> {
    let count = indices.clone().count() as u64;
    let mut blocks = indices.map(|index| Arc::new(Unfinished::new(index))).peekable();
    let with_next = std::iter::from_fn(move || Some((blocks.next()?, blocks.peek().cloned())));
    // Cutting a block takes a while, so one thread cuts the next while the others count.
    let tasks = with_next.flat_map(|(block, next)| {
        let parts = (0..block.parts(split, engine).len().max(1))
            .map(move |at| Task::Count(block.clone(), at));
        next.map(Task::Cut).into_iter().chain(parts)
    });
    let shared = Mutex::new((0, 0, finished));
    control.check()?;
    control.in_pool(|| {
        tasks.par_bridge().try_for_each(|task| {
            let (block, at) = match task {
                Task::Cut(block) => return Ok(_ = block.parts(split, engine)),
                Task::Count(block, at) => (block, at),
            };
            let subtotal = block.count(at, split, engine, control)?;
            let (done, sum, finished) = &mut *shared.lock();
            if let Some(subtotal) = subtotal {
                finished(block.index, subtotal)?;
                *done += 1;
                *sum += subtotal;
            }
            control.report(*done, Some(count), "blocks");
            Ok(())
        })
    })?;
    Ok(shared.lock().1)
}

enum Task<'a> {
    Cut(Arc<Unfinished<'a>>),
    /// The part at this place. A block with no parts still gets one such task, to finish it.
    Count(Arc<Unfinished<'a>>, usize),
}

struct Unfinished<'a> {
    index: u64,
    parts: OnceLock<Vec<Part<'a>>>,
    /// The parts that are counted, and their solutions.
    so_far: Mutex<(usize, u128)>,
}

impl<'a> Unfinished<'a> {
    fn new(index: u64) -> Self {
        Self { index, parts: OnceLock::new(), so_far: Mutex::default() }
    }

    fn parts(&self, split: &'a Split, engine: &Engine) -> &[Part<'a>] {
        self.parts.get_or_init(|| engine.parts(split, split.blocks.block(self.index)))
    }

    /// Counts one part. If it was the last, returns the block's subtotal.
    fn count(
        &self,
        at: usize,
        split: &'a Split,
        engine: &Engine,
        control: &Control,
    ) -> Result<Option<u128>> {
        let parts = self.parts(split, engine);
        let tally = parts.get(at).map(|part| engine.count(split, part, control)).transpose()?;
        let (counted, subtotal) = &mut *self.so_far.lock();
        *counted += 1;
        *subtotal += tally.unwrap_or_default().solutions;
        Ok((*counted >= parts.len()).then_some(*subtotal))
    }
}
