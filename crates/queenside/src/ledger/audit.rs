//! Recounts recorded blocks. A checksum shows that a line is as written, not that it is right.

use std::path::PathBuf;

use rand::SeedableRng;
use rand::seq::index;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Ledgers;
use super::format::unlabelled;
use super::scan::Entry;
use crate::count::engine::Engine;
use crate::count::split::Split;
use crate::count::{Kernel, Method, Plan, run};
use crate::{Control, Error, Result};

/// A recount of some or all of the blocks in [`Ledgers`].
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Audit {
    blocks: usize,
    seed: u64,
    kernel: Kernel,
    method: Option<Method>,
    plan: Option<Plan>,
}

/// What an [`Audit`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AuditReport {
    /// The blocks recounted, in rising order.
    pub blocks: Vec<u64>,
    /// Those whose recount differs. The audit passes if there are none.
    pub mismatches: Vec<Mismatch>,
}

/// A block whose recount differs from its record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// The number of the block.
    pub block: u64,
    /// The ledger that holds it.
    pub ledger: PathBuf,
    /// The subtotal there.
    pub recorded: u128,
    /// The name of the kernel that counted it, after `pairs-` if that was its method.
    pub recorded_by: String,
    /// The subtotal now.
    pub recounted: u128,
    /// The kernel that recounted it.
    pub recounted_by: Kernel,
    /// The method that recounted it.
    pub method: Method,
}

impl Audit {
    /// Recounts this many blocks, drawn at random, or all if there are fewer.
    pub fn sample(blocks: usize, seed: u64) -> Self {
        Self { blocks, seed, kernel: Kernel::Auto, method: None, plan: None }
    }

    /// Recounts every block.
    pub fn all() -> Self {
        Self::sample(usize::MAX, 0)
    }

    /// Recounts with this kernel. Otherwise each block gets the fastest that did not count it, if
    /// there is one.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Recounts by this method. Otherwise each block gets the one that did not count it, or halves
    /// on a kernel that has no other.
    pub fn method(self, method: Method) -> Self {
        Self { method: Some(method), ..self }
    }

    /// Refuses ledgers of any other plan.
    pub fn plan(self, plan: Plan) -> Self {
        Self { plan: Some(plan), ..self }
    }

    /// Runs the audit.
    pub fn run(&self, ledgers: &Ledgers, control: &Control) -> Result<AuditReport> {
        let (entries, plan) = (&ledgers.entries, ledgers.plan());
        if let Some(wanted) = self.plan.filter(|&wanted| wanted != plan) {
            return Err(Error::Invalid(format!(
                "these ledgers follow plan {plan}, not plan {wanted}; choose no plan to audit them"
            )));
        }
        if entries.is_empty() || self.blocks == 0 {
            return Err(Error::Invalid("there is no finished block to audit".into()));
        }
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let drawn = index::sample(&mut random, entries.len(), self.blocks.min(entries.len()));
        let mut sample = Vec::new();
        for entry in drawn.into_iter().map(|index| &entries[index]) {
            sample.push((self.recounter_for(entry, ledgers)?, entry.block));
        }

        let (split, mut mismatches) = (Split::open(ledgers.n(), plan), Vec::new());
        let mut blocks: Vec<u64> = sample.iter().map(|&(_, block)| block).collect();
        while let Some(&((method, kernel), _)) = sample.first() {
            let own: Vec<u64> = sample
                .extract_if(.., |drawn| drawn.0 == (method, kernel))
                .map(|drawn| drawn.1)
                .collect();
            let engine = Engine::new(method, kernel)?;
            run::blocks(&split, &engine, own.into_iter(), control, |block, recounted| {
                let Entry { subtotal, source, .. } =
                    &entries[entries.partition_point(|entry| entry.block < block)];
                if recounted != *subtotal {
                    mismatches.push(Mismatch {
                        block,
                        ledger: source.path.to_path_buf(),
                        recorded: *subtotal,
                        recorded_by: source.kernel.clone(),
                        recounted,
                        recounted_by: engine.kernel(),
                        method,
                    });
                }
                Ok(())
            })?;
        }
        blocks.sort_unstable();
        mismatches.sort_by_key(|mismatch| mismatch.block);
        Ok(AuditReport { blocks, mismatches })
    }

    fn recounter_for(&self, entry: &Entry, ledgers: &Ledgers) -> Result<(Method, Kernel)> {
        let (recorded_method, recorded) = unlabelled(&entry.source.kernel);
        let other = Kernel::available().into_iter().find(|kernel| kernel.to_string() != recorded);
        let kernel =
            if self.kernel == Kernel::Auto { other.unwrap_or_default() } else { self.kernel };
        let method = match self.method {
            Some(method) => method.settled(ledgers.n(), ledgers.plan(), kernel),
            None if recorded_method == Method::Halves && kernel.has_pairs() => Method::Pairs,
            None => Method::Halves,
        };
        if (method, kernel) == (recorded_method, Kernel::Auto) {
            return Err(Error::Unavailable(format!(
                "this processor has no kernel but {recorded}; name it to audit with it anyway"
            )));
        }
        Ok((method, kernel))
    }
}
