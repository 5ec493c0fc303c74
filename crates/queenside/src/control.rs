//! Cancelling, time limits, threads and progress, for every long job.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use web_time::Instant;

use crate::error::{Error, Result};

/// How far a job has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// Steps finished.
    pub done: u64,
    /// Steps in all, where that is known.
    pub total: Option<u64>,
    /// What a step is, in the plural: "blocks", "nodes", "generations".
    pub unit: &'static str,
}

/// What a job has to say beside its result.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Notice {
    /// It uses chance, and this seed repeats it.
    Seed {
        /// The seed.
        seed: u64,
        /// Whether the caller gave none.
        is_drawn: bool,
    },
    /// Something to tell the user.
    Warning(String),
    /// A long search for the first solution can be resumed from these columns of its top rows.
    Fixed(Vec<u32>),
}

/// The caller's hold on a long job. Clones share one cancel flag.
///
/// ```
/// use std::time::Duration;
///
/// let control = queenside::Control::new()
///     .time_limit(Duration::from_secs(60))
///     .on_progress(|progress| eprintln!("{} {}", progress.done, progress.unit));
/// let handle = control.clone();
/// std::thread::spawn(move || handle.cancel());
/// ```
#[derive(Clone, Default)]
pub struct Control {
    cancelled: Arc<AtomicBool>,
    deadline: Option<Instant>,
    pub(crate) threads: Option<NonZeroUsize>,
    on_progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    on_notice: Option<Arc<dyn Fn(Notice) + Send + Sync>>,
}

impl Control {
    /// The most threads a job may be given.
    pub const MAX_THREADS: usize = 4096;

    /// No time limit, no progress reports, and as many threads as the process may use.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops the job once `limit` has passed, counted from this call. An earlier limit still holds.
    #[must_use]
    pub fn time_limit(mut self, limit: Duration) -> Self {
        self.deadline = self.deadline.into_iter().chain(Instant::now().checked_add(limit)).min();
        self
    }

    /// Runs the job on at most this many threads.
    #[must_use]
    pub fn threads(mut self, threads: NonZeroUsize) -> Self {
        self.threads = Some(threads);
        self
    }

    /// Calls `callback` as the job advances. It is called often and from any thread, so keep it cheap.
    #[must_use]
    pub fn on_progress(mut self, callback: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.on_progress = Some(Arc::new(callback));
        self
    }

    /// Calls `callback` with each notice, from any thread.
    #[must_use]
    pub fn on_notice(mut self, callback: impl Fn(Notice) + Send + Sync + 'static) -> Self {
        self.on_notice = Some(Arc::new(callback));
        self
    }

    /// The seed given, or a new one that is short enough to copy. Either way it is a [`Notice`].
    pub fn seed(&self, given: Option<u64>) -> u64 {
        let seed = given.unwrap_or_else(|| RandomState::new().hash_one(()) >> 32);
        self.notify(Notice::Seed { seed, is_drawn: given.is_none() });
        seed
    }

    pub(crate) fn notify(&self, notice: Notice) {
        if let Some(callback) = &self.on_notice {
            callback(notice);
        }
    }

    pub(crate) fn warn(&self, warning: impl Into<String>) {
        self.notify(Notice::Warning(warning.into()));
    }

    /// Makes every job that holds this control, or a clone of it, return [`Error::Cancelled`] soon.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    /// Fails with [`Error::Cancelled`] or [`Error::TimedOut`] once the job should stop.
    pub fn check(&self) -> Result<()> {
        if self.cancelled.load(Ordering::Relaxed) {
            Err(Error::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Error::TimedOut)
        } else {
            Ok(())
        }
    }

    /// For a search that has an outcome to report at its time limit, and none when cancelled.
    pub(crate) fn out_of_time(&self) -> Result<bool> {
        match self.check() {
            Err(Error::TimedOut) => Ok(true),
            other => other.map(|()| false),
        }
    }

    pub(crate) fn report(&self, done: u64, total: Option<u64>, unit: &'static str) {
        if let Some(callback) = &self.on_progress {
            callback(Progress { done, total, unit });
        }
    }

    /// The same hold, for a step of a larger job that reports its own progress.
    pub(crate) fn quiet(&self) -> Self {
        Self { on_progress: None, on_notice: None, ..self.clone() }
    }
}

impl fmt::Debug for Control {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Control")
            .field("cancelled", &self.cancelled)
            .field("deadline", &self.deadline)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
