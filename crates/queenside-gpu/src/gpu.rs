//! An open adapter, and the memory that its threads count in.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use parking_lot::{Mutex, MutexGuard};

use crate::device::Device;
use crate::pace::Pace;
use crate::{
    Adapter, Error, Pieces, Result, Runner, Tally, Tuning, Work, adapter, allocation, halves, pairs,
};

/// An open adapter. Threads that share it overlap their own work with the device's.
pub struct Gpu {
    /// Which it is.
    pub adapter: Adapter,
    /// Set to suit it.
    pub tuning: Tuning,
    pub(crate) device: Device,
    halves: Spaces<halves::Space>,
    pairs: Spaces<pairs::Space>,
    has_unsound_subgroups: AtomicBool,
}

impl Gpu {
    /// Opens one of [`adapters`](crate::adapters): by default the best, or the one that Slurm gave.
    pub fn open(index: Option<usize>) -> Result<Self> {
        let adapters = adapter::usable();
        let infos: Vec<_> = adapters.iter().map(wgpu::Adapter::get_info).collect();
        let variable = |name: &str| std::env::var(name).ok();
        let index = index.map_or_else(|| allocation::choose(&infos, variable), Ok)?;
        let adapter = adapters.get(index).ok_or(Error::NoAdapter { found: adapters.len() })?;
        let tuning = Tuning::suiting(adapter, &variable(Tuning::VARIABLE).unwrap_or_default())?;
        Ok(Self {
            adapter: adapter::describe(adapter),
            device: Device::open(adapter)?,
            halves: Spaces::new(tuning.halves_threads),
            pairs: Spaces::new(tuning.pairs_threads),
            has_unsound_subgroups: AtomicBool::default(),
            tuning,
        })
    }

    /// Counts all of `work` by halves, or fails. It stops soon after `proceed` first returns false.
    pub fn count_halves(&self, work: &Work, proceed: impl Fn() -> bool) -> Result<Tally> {
        let check = &|| proceed().then_some(()).ok_or(Error::Stopped);
        let runner = Runner { device: &self.device, pace: &self.halves.pace, tuning: &self.tuning };
        halves::count(runner, &mut self.halves.take(), work, check)
    }

    /// The same by pairs. If the check on subgroups fails, it goes on without them, and warns once.
    pub fn count_pairs(
        &self,
        work: &Pieces,
        proceed: impl Fn() -> bool,
        warn: impl Fn(String),
    ) -> Result<Tally> {
        let check = &|| proceed().then_some(()).ok_or(Error::Stopped);
        let count = |subgroups| {
            let tuning = &Tuning { subgroups, ..self.tuning.clone() };
            let runner = Runner { device: &self.device, pace: &self.pairs.pace, tuning };
            pairs::count(runner, &mut self.pairs.take(), work, check)
        };
        if self.tuning.subgroups > 0 && !self.has_unsound_subgroups.load(Relaxed) {
            match count(self.tuning.subgroups) {
                Err(Error::Unfinished(_)) if self.has_unsound_subgroups.swap(true, Relaxed) => {}
                Err(Error::Unfinished(_)) => warn(format!(
                    "the subgroups of {} failed their check, so the count goes on without them",
                    self.adapter.name
                )),
                counted => return counted,
            }
        }
        count(0)
    }
}

/// What the threads of one method count in, and how fast it goes.
struct Spaces<T> {
    all: Vec<Mutex<T>>,
    next: AtomicUsize,
    pace: Pace,
}

impl<T: Default> Spaces<T> {
    fn new(count: usize) -> Self {
        let all = std::iter::repeat_with(Mutex::default).take(count).collect();
        Self { all, next: AtomicUsize::new(0), pace: Pace::default() }
    }

    /// A free space if there is one; otherwise waits for each in turn.
    fn take(&self) -> MutexGuard<'_, T> {
        let wait = || self.all[self.next.fetch_add(1, Relaxed) % self.all.len()].lock();
        self.all.iter().find_map(Mutex::try_lock).unwrap_or_else(wait)
    }
}
