//! Chooses what counts the blocks.

use std::fmt;
use std::str::FromStr;
use std::sync::Mutex;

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
    /// 64-bit Arm.
    Neon,
    /// A graphics card. It needs the `gpu` feature.
    Gpu,
}

impl Kernel {
    /// The kernels that this processor can run, fastest first.
    pub fn available() -> Vec<Self> {
        Backend::available().into_iter().map(Self::of).collect()
    }

    fn of(backend: Backend) -> Self {
        match backend {
            Backend::Portable => Self::Portable,
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(_) => Self::Avx2,
            #[cfg(target_arch = "aarch64")]
            Backend::Neon(_) => Self::Neon,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Gpu => "gpu",
        }
    }
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Kernel {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let all = [Self::Auto, Self::Portable, Self::Avx2, Self::Neon, Self::Gpu];
        all.into_iter().find(|kernel| kernel.name() == name).ok_or_else(|| unavailable(name))
    }
}

fn unavailable(name: &str) -> Error {
    let here: Vec<_> = Kernel::available().into_iter().map(Kernel::name).collect();
    Error::Unavailable(format!(
        "there is no {name} kernel here; this processor runs {}",
        here.join(" and ")
    ))
}

/// A kernel, ready to count from any number of threads.
pub struct Engine {
    backend: Backend,
    idle: Mutex<Vec<Workspace>>,
}

impl Engine {
    pub fn new(kernel: Kernel) -> Result<Self> {
        let mut backends = Backend::available().into_iter();
        let backend =
            backends.find(|&backend| [Kernel::Auto, Kernel::of(backend)].contains(&kernel));
        Ok(Self {
            backend: backend.ok_or_else(|| unavailable(kernel.name()))?,
            idle: Mutex::default(),
        })
    }

    pub fn kernel(&self) -> Kernel {
        Kernel::of(self.backend)
    }

    /// Cuts a block into the parts that this engine counts best, one to a call.
    pub fn parts<'a>(&self, split: &Split, block: Block<'a>) -> Vec<Block<'a>> {
        block.cut(split.widths().row_sets(), split.widths().column_sets()).collect()
    }

    /// Counts one of [`Self::parts`], or less.
    pub fn count(&self, split: &Split, part: Block, control: &Control) -> Result<Tally> {
        let idle = lock(&self.idle).pop();
        let mut space = idle.unwrap_or_default();
        let tally = self.backend.count(&split.piece(part), &mut space, control);
        lock(&self.idle).push(space);
        tally
    }
}
