//! Recounts recorded blocks. A checksum shows that a line is as written, not that it is right.

use rand::SeedableRng;
use rand::seq::index;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Ledgers;
use super::format::unlabelled;
use super::scan::Entry;
use crate::count::engine::Engine;
use crate::count::split::Split;
use crate::count::{Algorithm, Kernel, Plan, run};
use crate::error::require;
use crate::{Control, Error, Result};

/// A recount of some or all of the blocks in [`Ledgers`].
#[derive(Clone, Copy, Debug, Default, serde::Deserialize, derive_setters::Setters)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[setters(strip_option)]
#[must_use]
pub struct Audit {
    /// Recount this many blocks, drawn at random [default: 10].
    #[cfg_attr(feature = "clap", arg(long, value_name = "B"))]
    pub sample: Option<usize>,
    /// Recount every block.
    #[cfg_attr(feature = "clap", arg(long))]
    pub all: bool,
    /// Chooses the sample [default: drawn, and reported].
    #[cfg_attr(feature = "clap", arg(long, value_name = "S"))]
    pub seed: Option<u64>,
    /// How to recount [default: halves for what pairs counted, and pairs for what halves did].
    #[cfg_attr(feature = "clap", arg(long))]
    pub method: Option<Algorithm>,
    /// Refuse ledgers of any other plan than this.
    #[cfg_attr(feature = "clap", arg(long, value_name = "P"))]
    pub plan: Option<Plan>,
    /// The kernel that recounts [default: this processor's fastest that did not count the block].
    #[cfg_attr(feature = "clap", arg(long))]
    pub kernel: Option<Kernel>,
}

/// What an [`Audit`] found.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct AuditReport {
    /// The size of the board.
    pub n: usize,
    /// `passed` or `failed`.
    pub status: &'static str,
    /// The blocks recounted, in rising order.
    pub blocks: Vec<u64>,
    /// Those whose recount differs. The audit passes if there are none.
    pub mismatches: Vec<Mismatch>,
    /// The plan that numbers them.
    pub plan: Plan,
}

/// A block whose recount differs from its record.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Mismatch {
    /// The number of the block.
    pub block: u64,
    /// The ledger that holds it.
    pub ledger: String,
    /// The subtotal there.
    pub recorded: u128,
    /// The name of the kernel that counted it, after `pairs-` if that was its method.
    pub recorded_by: String,
    /// The subtotal now.
    pub recounted: u128,
    /// The kernel that recounted it.
    pub recounted_by: Kernel,
    /// The method that recounted it.
    pub method: Algorithm,
}

impl Audit {
    /// Runs the audit.
    pub fn run(&self, ledgers: &Ledgers, control: &Control) -> Result<AuditReport> {
        let (entries, plan) = (&ledgers.entries, ledgers.plan());
        if let Some(wanted) = self.plan.filter(|&wanted| wanted != plan) {
            return Err(Error::Invalid(format!(
                "these ledgers follow plan {plan}, not plan {wanted}; choose no plan to audit them"
            )));
        }
        require(!self.all || self.sample.is_none(), "give `sample` or `all`, not both")?;
        require(self.sample != Some(0), "`sample` must be at least 1")?;
        if entries.is_empty() {
            return Err(Error::Invalid("there is no finished block to audit".into()));
        }
        let (size, seed) = match self.all {
            true => (entries.len(), 0),
            false => (self.sample.unwrap_or(10).min(entries.len()), control.seed(self.seed)),
        };
        let (n, mut random) = (ledgers.n(), Xoshiro256PlusPlus::seed_from_u64(seed));
        let (split, mut sample, mut mismatches) = (Split::open(n, plan), Vec::new(), Vec::new());
        for entry in index::sample(&mut random, entries.len(), size).iter().map(|at| &entries[at]) {
            sample.push((self.recounter_for(entry, &split, plan)?, entry.block));
        }
        let mut blocks: Vec<u64> = sample.iter().map(|&(_, block)| block).collect();
        while let Some(&((method, kernel), _)) = sample.first() {
            let own = Vec::from_iter(sample.extract_if(.., |drawn| drawn.0 == (method, kernel)));
            let engine = Engine::new(method, kernel)?;
            let own = own.iter().map(|&(_, block)| block..block + 1);
            run::blocks(&split, &engine, own, control, |block, recounted| {
                let entry = &entries[entries.partition_point(|entry| entry.block < block)];
                if recounted != entry.subtotal {
                    mismatches.push(Mismatch {
                        block,
                        ledger: entry.source.path.display().to_string(),
                        recorded: entry.subtotal,
                        recorded_by: entry.source.kernel.clone(),
                        recounted,
                        recounted_by: engine.kernel(),
                        method: engine.method_for(&split, block),
                    });
                }
                Ok(())
            })?;
        }
        blocks.sort_unstable();
        mismatches.sort_by_key(|mismatch| mismatch.block);
        let status = if mismatches.is_empty() { "passed" } else { "failed" };
        Ok(AuditReport { n, status, blocks, mismatches, plan })
    }

    fn recounter_for(
        &self,
        entry: &Entry,
        split: &Split,
        plan: Plan,
    ) -> Result<(Algorithm, Kernel)> {
        let n = split.blocks.n();
        let (mut recorded_method, recorded) = unlabelled(&entry.source.kernel);
        // Release 0.1.1 wrote `pairs-gpu` on these too.
        if recorded == "gpu" && !split.blocks.block(entry.block).has_last_pairs(n) {
            recorded_method = Algorithm::Halves;
        }
        let other = Kernel::available().into_iter().find(|kernel| kernel.to_string() != recorded);
        let kernel = self.kernel.filter(|&own| own != Kernel::Auto).or(other).unwrap_or_default();
        let method = match self.method {
            Some(method) => method.settled(n, plan, kernel),
            None if recorded_method == Algorithm::Halves && kernel.has_pairs() => Algorithm::Pairs,
            None => Algorithm::Halves,
        };
        if (method, kernel) == (recorded_method, Kernel::Auto) {
            return Err(Error::Unavailable(format!(
                "this processor has no kernel but {recorded}; name it to audit with it anyway"
            )));
        }
        Ok((method, kernel))
    }
}
