//! Keeps dispatches short on any device, by learning how much it does in a given time.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

/// From submitting a dispatch to reading its report, behind those of other threads. A desktop's
/// watchdog allows 2 seconds.
const TARGET: Duration = Duration::from_millis(100);

/// About a million steps: short even in software. A fast device outgrows it within ten dispatches.
const START: u64 = 1 << 10;

/// The rounds that the workgroups of a dispatch may spend between them.
pub struct Pace(AtomicU64);

impl Default for Pace {
    fn default() -> Self {
        Self(AtomicU64::new(START))
    }
}

impl Pace {
    pub fn rounds(&self) -> u64 {
        self.0.load(Relaxed)
    }

    /// Rises only as far as the rounds really spent justify, so that a run of light dispatches
    /// cannot earn a budget that a heavy one would overrun. A lost update does no harm.
    pub fn observe(&self, spent: u64, elapsed: Duration) {
        let rounds = self.rounds();
        let affordable = (spent as f64 * TARGET.div_duration_f64(elapsed)) as u64;
        let (least, most) =
            if elapsed > TARGET { (rounds / 8, rounds / 2) } else { (rounds, 4 * rounds) };
        let next = affordable.clamp(least, most);
        self.0.store(next.clamp(1, 1 << 40), Relaxed);
    }
}
