//! Every thread that the library starts. WebAssembly has none to give, and rayon then runs its
//! parallel loops on the caller's.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{panic, thread};

use rayon::prelude::*;

use crate::control::Control;
use crate::error::{Error, Result, within_limit};
use crate::numbers::scattered;

const HAS_THREADS: bool = !cfg!(target_family = "wasm");

impl Control {
    /// Adds up the counts of some `parts`, each made in `memory` that no other thread is using.
    pub(crate) fn sum<P: Sync, M>(
        &self,
        parts: &[P],
        unit: &'static str,
        memory: impl Fn() -> M + Sync + Send,
        count: impl Fn(&mut M, &P) -> Result<u128> + Sync,
    ) -> Result<u128> {
        let (all, done) = (parts.len() as u64, AtomicU64::new(0));
        let part = |memory: &mut M, index: u64| {
            self.check()?;
            let found = count(memory, &parts[index as usize])?;
            self.report(done.fetch_add(1, Ordering::Relaxed) + 1, Some(all), unit);
            Ok(found)
        };
        self.in_pool(|| scattered(all).par_bridge().map_init(memory, part).sum())
    }

    /// Runs `job` in a rayon pool of its own, which leaves the caller's global pool alone.
    pub(crate) fn in_pool<T: Send>(&self, job: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        let threads = self.threads.map_or(0, NonZeroUsize::get);
        within_limit("the number of threads", threads, Self::MAX_THREADS)?;
        if !HAS_THREADS {
            return job();
        }
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().map_err(refused)?.install(job)
    }
}

/// Runs `job` while this thread only waits. One of a pool would take other work whenever `job`
/// waited for a pool of its own.
pub fn undisturbed<T: Send>(job: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    if !HAS_THREADS {
        return job();
    }
    thread::scope(|scope| {
        let worker = thread::Builder::new().spawn_scoped(scope, job).map_err(refused)?;
        worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}

fn refused(cause: impl std::fmt::Display) -> Error {
    Error::Unavailable(format!("cannot start threads: {cause}"))
}
