//! Counts blocks on many threads.
//!
//! Threads share the parts of a job rather than each taking its own, so few jobs are unfinished at
//! any moment, and the last one keeps no thread waiting.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use rayon::prelude::*;

use super::engine::{Engine, Part};
use super::split::Split;
use crate::{Control, Result};

/// Counts some blocks of each of `bundles`, and calls `finished` with each index and subtotal.
/// Returns the sum.
pub fn blocks(
    split: &Split,
    engine: &Engine,
    bundles: impl Iterator<Item = Range<u64>> + Clone + Send,
    control: &Control,
    finished: impl FnMut(u64, u128) -> Result<()> + Send,
) -> Result<u128> {
    let count = bundles.clone().map(|blocks| blocks.end - blocks.start).sum();
    let mut jobs = bundles.flat_map(|blocks| engine.jobs(split, blocks)).map(Job::new).peekable();
    let with_next = std::iter::from_fn(move || Some((jobs.next()?, jobs.peek().cloned())));
    // Cutting a job takes a while, so one thread cuts the next while the others count.
    let tasks = with_next.flat_map(|(job, next)| {
        let parts =
            (0..job.parts(split, engine).len().max(1)).map(move |at| Task::Count(job.clone(), at));
        next.map(Task::Cut).into_iter().chain(parts)
    });
    let shared = Mutex::new((0, 0, finished));
    control.check()?;
    control.in_pool(|| {
        tasks.par_bridge().try_for_each(|task| {
            let (job, at) = match task {
                Task::Cut(job) => return Ok(_ = job.parts(split, engine)),
                Task::Count(job, at) => (job, at),
            };
            let subtotals = job.count(at, split, engine, control)?;
            let (done, sum, finished) = &mut *shared.lock();
            for (&index, subtotal) in job.blocks.iter().zip(subtotals) {
                finished(index, subtotal)?;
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
    Cut(Arc<Job<'a>>),
    /// The part at this place. A job with no parts still gets one such task, to finish it.
    Count(Arc<Job<'a>>, usize),
}

/// Blocks that are counted together.
struct Job<'a> {
    blocks: Vec<u64>,
    parts: OnceLock<Vec<Part<'a>>>,
    /// The parts that are counted, and their solutions in each block.
    so_far: Mutex<(usize, Vec<u128>)>,
}

impl<'a> Job<'a> {
    fn new(blocks: Vec<u64>) -> Arc<Self> {
        let so_far = Mutex::new((0, vec![0; blocks.len()]));
        Arc::new(Self { blocks, parts: OnceLock::new(), so_far })
    }

    fn parts(&self, split: &'a Split, engine: &Engine) -> &[Part<'a>] {
        self.parts.get_or_init(|| engine.parts_of_job(split, &self.blocks))
    }

    /// Counts one part. Returns the subtotals of the blocks if it was the last, and otherwise none.
    fn count(
        &self,
        at: usize,
        split: &'a Split,
        engine: &Engine,
        control: &Control,
    ) -> Result<Vec<u128>> {
        let parts = self.parts(split, engine);
        let tallies = parts.get(at).map(|part| engine.count(split, part, control)).transpose()?;
        let (counted, subtotals) = &mut *self.so_far.lock();
        *counted += 1;
        for (subtotal, tally) in subtotals.iter_mut().zip(tallies.unwrap_or_default()) {
            *subtotal += tally.solutions;
        }
        Ok(if *counted >= parts.len() { std::mem::take(subtotals) } else { Vec::new() })
    }
}
