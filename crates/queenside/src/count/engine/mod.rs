//! What counts the blocks: a method on a kernel, and the parts that it cuts a block into.

mod adapter;
mod bunches;
mod choice;
#[cfg_attr(not(feature = "gpu"), path = "no_gpu.rs")]
mod gpu;
mod pairs;

use std::ops::Range;

pub use adapter::Adapter;
use bunches::Bunches;
pub use choice::{Algorithm, Kernel};
use gpu::Gpu;
pub use pairs::Pairs;
use pairs::{EFFORT_FROM, Shifts};
use parking_lot::Mutex;

pub use super::kernel::pairs::Turn;
use super::kernel::pairs::{Gate, OPEN};
use super::kernel::{Tally, halves};
use super::plan::Block;
use super::split::Split;
use crate::{Control, Error, Result};

/// Ready to count from any number of threads.
pub enum Engine {
    Halves {
        kernel: Kernel,
        backend: halves::Backend,
        idle: Mutex<Vec<halves::Workspace>>,
    },
    /// It takes every square to be open.
    Pairs(Kernel, Pairs),
    Gpu(Box<Gpu>),
}

/// What an engine counts in one call.
#[derive(Clone)]
pub struct Part<'a> {
    pub block: Block<'a>,
    /// Pairs take only the units of `block` that are in these. Halves have none.
    pieces: Vec<Bunches>,
    /// If it is of several blocks, of which `block` is the first.
    shifts: Option<Shifts<'a>>,
}

impl Engine {
    /// `method` is settled.
    pub fn new(method: Algorithm, kernel: Kernel) -> Result<Self> {
        let on_gpu = |index| Gpu::open(index, method).map(Box::new).map(Self::Gpu);
        let engine = match (method, kernel) {
            (Algorithm::Backtrack, _) => {
                return Err(Error::Invalid(
                    "blocks are counted by halves or by pairs, not by backtracking".into(),
                ));
            }
            (_, Kernel::Gpu) => return on_gpu(None),
            (_, Kernel::GpuAt(index)) => return on_gpu(Some(index)),
            (Algorithm::Pairs, _) => kernel
                .for_pairs()
                .map(|(kernel, backend)| Self::Pairs(kernel, Pairs::new(backend, EFFORT_FROM))),
            _ => kernel.for_halves().map(|(kernel, backend)| Self::Halves {
                kernel,
                backend,
                idle: Mutex::default(),
            }),
        };
        engine.ok_or_else(|| kernel.lacking())
    }

    pub fn method(&self) -> Algorithm {
        match self {
            Self::Halves { .. } => Algorithm::Halves,
            Self::Pairs(..) => Algorithm::Pairs,
            Self::Gpu(gpu) => gpu.method(),
        }
    }

    /// What really counts `block`. The shader for pairs takes no block that lacks last pairs, and
    /// a ledger must say so, for an audit to recount it by the other method.
    #[cfg(feature = "ledger")]
    pub fn method_for(&self, split: &Split, block: u64) -> Algorithm {
        let has_pairs = || split.blocks.block(block).has_last_pairs(split.blocks.n());
        if self.kernel() != Kernel::Gpu || has_pairs() { self.method() } else { Algorithm::Halves }
    }

    /// Adapters are numbered anew on each machine, so it names none.
    pub fn kernel(&self) -> Kernel {
        match self {
            Self::Halves { kernel, .. } | Self::Pairs(kernel, _) => *kernel,
            Self::Gpu(_) => Kernel::Gpu,
        }
    }

    /// Cuts a block into the parts that this engine counts best. Units of weight 0 may be in none.
    pub fn parts<'a>(&self, split: &Split, block: Block<'a>) -> Vec<Part<'a>> {
        match self {
            Self::Halves { .. } => block
                .cut(split.widths().row_sets(), split.widths().column_sets())
                .map(Part::whole)
                .collect(),
            Self::Pairs(_, pairs) => pairs.parts(&*split.blocks, block),
            Self::Gpu(gpu) => gpu.parts(split, block),
        }
    }

    /// Groups some blocks of a bundle into those that this engine counts together.
    pub fn jobs(&self, split: &Split, bundle: Range<u64>) -> Vec<Vec<u64>> {
        match self {
            Self::Pairs(_, pairs) if bundle.start + 1 < bundle.end => {
                pairs.jobs(&*split.blocks, bundle)
            }
            _ => bundle.map(|index| vec![index]).collect(),
        }
    }

    /// The parts of one of its own [`Self::jobs`].
    pub fn parts_of_job<'a>(&self, split: &'a Split, job: &[u64]) -> Vec<Part<'a>> {
        let blocks: Vec<Block> = job.iter().map(|&index| split.blocks.block(index)).collect();
        match self {
            Self::Pairs(_, pairs) if job.len() > 1 => pairs.shared_parts(split.blocks.n(), blocks),
            _ => self.parts(split, blocks[0]),
        }
    }

    /// Counts one of its own parts. Gives a tally for each block that it was cut from.
    pub fn count(&self, split: &Split, part: &Part, control: &Control) -> Result<Vec<Tally>> {
        self.count_through(split, part, OPEN, control)
    }

    /// The same, but pairs make only the searches that `gate` lets through.
    pub fn count_through(
        &self,
        split: &Split,
        part: &Part,
        gate: Gate,
        control: &Control,
    ) -> Result<Vec<Tally>> {
        let tally = match self {
            Self::Halves { backend, idle, .. } => {
                let piece = split.piece(part.block);
                with_idle(idle, Default::default, |space| backend.count(&piece, space, control))
            }
            Self::Pairs(_, pairs) => return pairs.count(&*split.blocks, part, gate, control),
            Self::Gpu(gpu) => gpu.count(split, part, control),
        };
        Ok(vec![tally?])
    }

    /// Counts some units on this thread.
    pub fn count_block(&self, split: &Split, block: Block, control: &Control) -> Result<Tally> {
        let mut tally = Tally::default();
        for part in self.parts(split, block) {
            tally += self.count(split, &part, control)?[0];
        }
        Ok(tally)
    }
}

impl Kernel {
    /// The graphics adapters that can count, best first. It is an error if there is none, or if
    /// the library was built without its `gpu` feature.
    pub fn adapters() -> Result<Vec<Adapter>> {
        gpu::adapters()
    }
}

impl<'a> Part<'a> {
    fn whole(block: Block<'a>) -> Self {
        Self { block, pieces: Vec::new(), shifts: None }
    }

    /// Whether it holds the first unit of `units`, which are of the block that it was cut from.
    pub fn holds(&self, n: usize, units: Block) -> bool {
        self.block.even_columns.contains(&units.even_columns[0])
            && self.block.even_rows.contains(&units.even_rows[0])
            && self.block.odd_rows.contains(&units.odd_rows[0])
            && (self.pieces.is_empty() || self.pieces.iter().any(|piece| piece.hold(n, units)))
    }
}

/// Runs `work` in memory that no other thread is using, and keeps it for the next call.
fn with_idle<M, R>(
    idle: &Mutex<Vec<M>>,
    new: impl FnOnce() -> M,
    work: impl FnOnce(&mut M) -> R,
) -> R {
    let memory = idle.lock().pop();
    let mut memory = memory.unwrap_or_else(new);
    let result = work(&mut memory);
    idle.lock().push(memory);
    result
}
