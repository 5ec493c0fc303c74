//! What each shader would do for some work, counted on the host. **These are models, not timings.**
//!
//! The lists and trees are the real ones. Lanes are taken to run in warps of 32, each of which runs
//! every branch that any of its lanes takes. The operations of each loop were counted in its source.

mod halves;
mod pairs;

use std::ops::{AddAssign, Mul};

pub use halves::halves;
pub use pairs::pairs;

const WARP: usize = 32;

/// Work and traffic.
#[derive(Clone, Copy, Debug, Default)]
pub struct Costs {
    /// Instructions, for every lane of the warps that run them.
    pub operations: f64,
    /// Those of the lanes that had work.
    pub useful_operations: f64,
    /// Those that count bits, which most devices run at a quarter of the rate or less.
    pub popcounts: f64,
    /// Read and written in workgroup memory.
    pub workgroup_bytes: f64,
    /// Read and written in device memory, whether or not a cache serves them.
    pub device_bytes: f64,
}

impl Costs {
    /// `warps` runs of some code, in which `lanes` had work in all.
    fn run(&mut self, warps: usize, lanes: usize, [operations, popcounts]: [usize; 2]) {
        self.operations += (WARP * warps * operations) as f64;
        self.useful_operations += (lanes * operations) as f64;
        self.popcounts += (WARP * warps * popcounts) as f64;
    }

    fn traffic(&mut self, workgroup_bytes: usize, device_bytes: usize) {
        self.workgroup_bytes += workgroup_bytes as f64;
        self.device_bytes += device_bytes as f64;
    }

    /// One colour's half of the product, over `entries` that each cost `bytes` to read.
    fn product(&mut self, entries: usize, bytes: usize) {
        self.run(entries.div_ceil(WARP), entries, [50, 0]);
        self.traffic(0, entries * (4 + bytes));
    }
}

impl AddAssign for Costs {
    fn add_assign(&mut self, other: Self) {
        self.operations += other.operations;
        self.useful_operations += other.useful_operations;
        self.popcounts += other.popcounts;
        self.workgroup_bytes += other.workgroup_bytes;
        self.device_bytes += other.device_bytes;
    }
}

impl Mul<f64> for Costs {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        Self {
            operations: self.operations * factor,
            useful_operations: self.useful_operations * factor,
            popcounts: self.popcounts * factor,
            workgroup_bytes: self.workgroup_bytes * factor,
            device_bytes: self.device_bytes * factor,
        }
    }
}
