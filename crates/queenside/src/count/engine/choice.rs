//! The names of what can count, and which is the fastest.

use std::fmt;
use std::str::FromStr;

use crate::count::Plan;
use crate::count::kernel::{halves, pairs};
use crate::{Error, Result};

/// From this n, pairs on plan 2 are the fastest. Below it, halves on plan 1 are: lists are short
/// there, and each has a fixed cost, mostly the popcounts of its pairs.
const PAIRS_FROM: usize = 23;
/// From this n, pairs beat halves even on plan 1, whose small blocks leave fans half empty.
const PAIRS_ON_PLAN_1_FROM: usize = 25;
/// Only from this n are the lists of pairs long enough to fill a card. It is not measured.
const PAIRS_ON_A_GPU_FROM: usize = 26;

/// How to count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Algorithm {
    /// Dark and light squares apart, by the faster of halves and pairs.
    ///
    /// Under other rules, it is the fastest search for them.
    #[default]
    #[serde(alias = "color")]
    #[cfg_attr(feature = "clap", value(alias = "color"))]
    Colour,
    /// A plain search that visits every solution, to check the others against.
    Backtrack,
    /// The colour split, visiting every half-solution. It is the faster on small boards.
    Halves,
    /// The colour split, counting the last two queens of each colour in bulk. It is the faster on
    /// large boards.
    Pairs,
}

crate::names::named!(Algorithm: "method");

impl Algorithm {
    /// Settles [`Self::Colour`] on the faster method.
    pub(crate) fn settled(self, n: usize, plan: Plan, kernel: Kernel) -> Self {
        let from = match plan {
            Plan::One | Plan::Three if kernel.is_gpu() => usize::MAX,
            Plan::Two if kernel.is_gpu() => PAIRS_ON_A_GPU_FROM,
            Plan::One => PAIRS_ON_PLAN_1_FROM,
            Plan::Two => PAIRS_FROM,
            Plan::Three => 0,
        };
        match self {
            Self::Colour if n >= from && kernel.has_pairs() => Self::Pairs,
            Self::Colour => Self::Halves,
            chosen => chosen,
        }
    }
}

/// The instruction set, or the device, that counts. All give the same subtotal for every block.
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
    /// The first of [`Self::adapters`], which is the best, or under Slurm the task's own card. It
    /// needs the `gpu` feature.
    Gpu,
    /// The one of [`Self::adapters`] at this index, written `gpu:1`.
    GpuAt(usize),
    /// WebAssembly that was compiled with `simd128`. It counts by halves only.
    Simd128,
}

impl Kernel {
    pub(crate) const NAMED: [Self; 7] = [
        Self::Auto,
        Self::Portable,
        Self::Avx2,
        Self::Avx512,
        Self::Neon,
        Self::Simd128,
        Self::Gpu,
    ];

    /// The kernels that this processor can run, fastest first.
    pub fn available() -> Vec<Self> {
        halves::Backend::available().into_iter().map(Self::of).collect()
    }

    /// The kernel that this names, with its back end for halves, if this processor runs it.
    pub(super) fn for_halves(self) -> Option<(Self, halves::Backend)> {
        let mut named =
            halves::Backend::available().into_iter().map(|found| (Self::of(found), found));
        named.find(|&(kernel, _)| [Self::Auto, kernel].contains(&self))
    }

    /// The same for pairs.
    pub(super) fn for_pairs(self) -> Option<(Self, pairs::Backend)> {
        let backend = match self {
            Self::Auto => return Self::available().into_iter().find_map(Self::for_pairs),
            Self::Portable => pairs::PORTABLE,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2 => pairs::avx2::detect()?,
            #[cfg(target_arch = "x86_64")]
            Self::Avx512 => pairs::avx512::detect()?,
            #[cfg(target_arch = "aarch64")]
            Self::Neon => pairs::neon::detect()?,
            _ => return None,
        };
        Some((self, backend))
    }

    pub(crate) fn has_pairs(self) -> bool {
        self.is_gpu() || self.for_pairs().is_some()
    }

    fn is_gpu(self) -> bool {
        matches!(self, Self::Gpu | Self::GpuAt(_))
    }

    /// Why this processor cannot count with it.
    pub(super) fn lacking(self) -> Error {
        Error::Unavailable(match self.for_halves() {
            Some(_) => format!("this processor's {self} kernel counts by halves, not by pairs"),
            None => lacking(self.name()),
        })
    }

    fn of(backend: halves::Backend) -> Self {
        use halves::Backend;
        match backend {
            Backend::Portable => Self::Portable,
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(_) => Self::Avx2,
            #[cfg(target_arch = "x86_64")]
            Backend::Avx512(_) => Self::Avx512,
            #[cfg(target_arch = "aarch64")]
            Backend::Neon(_) => Self::Neon,
            #[cfg(target_feature = "simd128")]
            Backend::Simd128 => Self::Simd128,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Portable => "portable",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
            Self::Neon => "neon",
            Self::Simd128 => "simd128",
            Self::Gpu | Self::GpuAt(_) => "gpu",
        }
    }
}

crate::names::spelt!(Kernel: String);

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
        let found = Self::NAMED.into_iter().find(|kernel| kernel.name() == name);
        found.ok_or_else(|| Error::Invalid(lacking(name)))
    }
}

fn lacking(name: &str) -> String {
    let here: Vec<_> = Kernel::available().into_iter().map(Kernel::name).collect();
    format!("there is no {name} kernel here; this processor runs {}", here.join(", "))
}
