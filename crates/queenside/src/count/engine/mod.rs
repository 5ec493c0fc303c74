//! Chooses what counts the blocks.

mod adapter;
#[cfg_attr(not(feature = "gpu"), path = "no_gpu.rs")]
mod gpu;

use std::fmt;
use std::str::FromStr;
use std::sync::Mutex;

pub use adapter::Adapter;
use gpu::Gpu;

use super::kernel::{Backend, Tally, Workspace};
use super::plan::Block;
use super::run::lock;
use super::split::Split;
use crate::{Control, Error, Result};

/// The code that does the counting. All give the same subtotal for every block.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// The fastest that this processor can run.
    #[default]
    Auto,
    /// Plain Rust, for any processor.
    Portable,
    /// x86-64 with AVX2.
    Avx2,
    /// x86-64 with AVX-512.
    Avx512,
    /// 64-bit Arm.
    Neon,
    /// The first of [`Self::adapters`], which is the best. It needs the `gpu` feature.
    Gpu,
    /// The one of [`Self::adapters`] at this index, written `gpu:1`.
    GpuAt(usize),
}

impl Kernel {
    /// The kernels that this processor can run, fastest first.
    pub fn available() -> Vec<Self> {
        Backend::available().into_iter().map(Self::of).collect()
    }

    /// The graphics adapters that can count, best first. It is an error if there is none, or if
    /// the library was built without its `gpu` feature.
    ///
    /// ```no_run
    /// use queenside::Control;
    /// use queenside::count::{Counter, Kernel};
    ///
    /// for adapter in Kernel::adapters()? {
    ///     let total = Counter::new(16).kernel(adapter.kernel).total(&Control::new())?;
    ///     println!("{}: {total}", adapter.name);
    /// }
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn adapters() -> Result<Vec<Adapter>> {
        gpu::adapters()
    }

    fn of(backend: Backend) -> Self {
        match backend {
            Backend::Portable => Self::Portable,
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(_) => Self::Avx2,
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(_) => Self::Avx512,
            #[cfg(target_arch = "aarch64")]
            Backend::Neon(_) => Self::Neon,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
            Self::Gpu | Self::GpuAt(_) => "gpu",
        }
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::GpuAt(index) => f.pad(&format!("gpu:{index}")),
            _ => f.pad(self.name()),
        }
    }
}

impl FromStr for Kernel {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        if let Some(index) = name.strip_prefix("gpu:") {
            return index.parse().map(Self::GpuAt).map_err(|_| {
                Error::Invalid("an adapter is chosen by its number, as in gpu:1".into())
            });
        }
        let all = [Self::Auto, Self::Portable, Self::Avx2, Self::Avx512, Self::Neon, Self::Gpu];
        let found = all.into_iter().find(|kernel| kernel.name() == name);
        found.ok_or_else(|| Error::Invalid(lacking(name)))
    }
}

fn lacking(name: &str) -> String {
    let here: Vec<_> = Kernel::available().into_iter().map(Kernel::name).collect();
    format!("there is no {name} kernel here; this processor runs {}", here.join(", "))
}

/// A kernel, ready to count from any number of threads.
pub enum Engine {
    Processor { backend: Backend, idle: Mutex<Vec<Workspace>> },
    Gpu(Box<Gpu>),
}

impl Engine {
    pub fn new(kernel: Kernel) -> Result<Self> {
        let on_gpu = |index| Gpu::open(index).map(Box::new).map(Self::Gpu);
        match kernel {
            Kernel::Gpu => on_gpu(0),
            Kernel::GpuAt(index) => on_gpu(index),
            _ => Backend::available()
                .into_iter()
                .find(|&backend| [Kernel::Auto, Kernel::of(backend)].contains(&kernel))
                .map(|backend| Self::Processor { backend, idle: Mutex::default() })
                .ok_or_else(|| Error::Unavailable(lacking(kernel.name()))),
        }
    }

    /// What a ledger records. Adapters are numbered anew on each machine, so it names none.
    pub fn kernel(&self) -> Kernel {
        match self {
            Self::Processor { backend, .. } => Kernel::of(*backend),
            Self::Gpu(_) => Kernel::Gpu,
        }
    }

    /// Cuts a block into the parts that this engine counts best, one to a call.
    pub fn parts<'a>(&self, split: &Split, block: Block<'a>) -> Vec<Block<'a>> {
        match self {
            Self::Processor { .. } => {
                block.cut(split.widths().row_sets(), split.widths().column_sets()).collect()
            }
            Self::Gpu(gpu) => gpu.parts(split, block),
        }
    }

    /// Counts one of [`Self::parts`], or less.
    pub fn count(&self, split: &Split, part: Block, control: &Control) -> Result<Tally> {
        match self {
            Self::Processor { backend, idle } => {
                let space = lock(idle).pop();
                let mut space = space.unwrap_or_default();
                let tally = backend.count(&split.piece(part), &mut space, control);
                lock(idle).push(space);
                tally
            }
            Self::Gpu(gpu) => gpu.count(split, part, control),
        }
    }
}
