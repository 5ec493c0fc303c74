//! The options of a count.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::engine::Engine;
use super::split::Split;
use super::{Algorithm, Classes, Kernel, Plan, Shard, backtrack, check_size, run, squares, torus};
use crate::error::within_limit;
use crate::{Control, Error, Result};

/// Where a count keeps the blocks that it has finished.
pub trait Store: Debug + Send + Sync + RefUnwindSafe {
    /// The plan of what it already holds.
    fn plan(&self) -> Option<Plan>;

    /// Counts the blocks of `share` that it lacks, and returns the subtotal of them all.
    fn finish(&self, share: Share, engine: &Engine, control: &Control) -> Result<u128>;
}

/// Which blocks are to be counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    pub n: usize,
    pub plan: Plan,
    pub shard: Shard,
}

impl Share {
    /// Why `subtotal` cannot be right, if that shows. Only the total of a whole count does.
    pub fn objection(self, subtotal: u128) -> Option<String> {
        let is_odd = self.shard == Shard::WHOLE && self.n >= 2 && subtotal % 2 == 1;
        is_odd.then(|| {
            format!("the blocks add up to {subtotal}, but solutions come in mirrored pairs")
        })
    }
}

/// How a count goes about it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct Way {
    /// The method of counting.
    #[cfg_attr(feature = "clap", arg(long, default_value_t))]
    pub method: Algorithm,
    /// How to cut the count into blocks: 1, 2, or 3 for even n [default: the ledger's, or the fastest].
    #[cfg_attr(feature = "clap", arg(long, value_name = "P"))]
    pub plan: Option<Plan>,
    /// auto, portable, avx2, avx512, neon, gpu, or gpu:I for the adapter of that number.
    #[cfg_attr(feature = "clap", arg(long, default_value_t))]
    pub kernel: Kernel,
}

/// A count and its options.
///
/// ```
/// use queenside::Control;
/// use queenside::count::{Counter, Algorithm};
///
/// let control = Control::new();
/// assert_eq!(Counter::new(10).method(Algorithm::Backtrack).total(&control)?, 724);
/// assert_eq!(Counter::new(7).torus(true).total(&control)?, 28);
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Counter {
    n: usize,
    way: Way,
    torus: bool,
    pub(crate) ledger: Option<Arc<dyn Store>>,
}

impl Counter {
    /// A count of the solutions on an `n` x `n` board, for `n` up to [`MAX_N`](super::MAX_N).
    pub fn new(n: usize) -> Self {
        Self { n, way: Way::default(), torus: false, ledger: None }
    }

    /// Chooses the method, the plan and the kernel.
    pub fn way(self, way: Way) -> Self {
        Self { way, ..self }
    }

    /// Chooses the method.
    pub fn method(self, method: Algorithm) -> Self {
        Self { way: Way { method, ..self.way }, ..self }
    }

    /// Chooses the kernel of the colour split.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { way: Way { kernel, ..self.way }, ..self }
    }

    /// Chooses the plan of the colour split.
    pub fn plan(self, plan: Plan) -> Self {
        Self { way: Way { plan: Some(plan), ..self.way }, ..self }
    }

    /// Counts on the torus, where diagonals wrap round the edges.
    pub fn torus(self, torus: bool) -> Self {
        Self { torus, ..self }
    }

    /// The plan that was chosen, or else the ledger's, or else [that of its size](Plan::for_size).
    /// The torus and backtracking follow none.
    pub fn settled_plan(&self) -> Option<Plan> {
        self.plan_for("a plan").ok()
    }

    /// Counts all solutions.
    pub fn total(&self, control: &Control) -> Result<u128> {
        check_size(self.n)?;
        let Way { method, plan, kernel } = self.way;
        for (is_chosen, what) in [
            (kernel != Kernel::Auto, "a choice of kernel"),
            (self.ledger.is_some(), "a ledger"),
            (plan.is_some(), "a plan"),
            (matches!(method, Algorithm::Halves | Algorithm::Pairs), "counting by halves or pairs"),
        ] {
            if is_chosen {
                self.plan_for(what)?;
            }
        }
        match (method, self.torus) {
            (Algorithm::Backtrack, torus) => backtrack::count(self.n, torus, control),
            (_, true) => torus::count(self.n, control),
            (_, false) => self.subtotal(Shard::WHOLE, control),
        }
    }

    /// Counts all solutions, and sorts them into symmetry classes.
    pub fn classes(&self, control: &Control) -> Result<Classes> {
        if self.torus {
            return Err(Error::Invalid(
                "classes are counted on the plain board, not on the torus".into(),
            ));
        }
        Classes::from_total(self.n, self.total(control)?, control)
    }

    /// For each square, by row, the solutions with a queen on it. It takes n up to 24, and none of
    /// the options.
    ///
    /// ```
    /// let map = queenside::count::Counter::new(8).by_square(&queenside::Control::new())?;
    /// assert_eq!(map[0], [4, 8, 16, 18, 18, 16, 8, 4]);
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn by_square(&self, control: &Control) -> Result<Vec<Vec<u128>>> {
        if self.way != Way::default() || self.torus || self.ledger.is_some() {
            let fault =
                "a count by square has no torus, ledger, or choice of method, kernel or plan";
            return Err(Error::Invalid(fault.into()));
        }
        within_limit("n for an exact count by square", self.n, squares::MAX_N)?;
        squares::map(self.n, control)
    }

    /// Counts one shard. The subtotals of all the shards of one cut and one plan add up to the total.
    pub fn subtotal(&self, shard: Shard, control: &Control) -> Result<u128> {
        let (share, engine) = self.by_blocks(shard, "a shard")?;
        if share.plan == Plan::Three && engine.kernel() == Kernel::Gpu {
            control.warn("a GPU shares no work on plan 3, and is better given plan 1 or 2");
        }
        if let Some(ledger) = &self.ledger {
            return ledger.finish(share, &engine, control);
        }
        let split = Split::open(share.n, share.plan);
        let own = share.shard.bundles(&*split.blocks, control)?;
        let subtotal = run::blocks(&split, &engine, own, control, |_, _| Ok(()))?;
        share.objection(subtotal).map_or(Ok(subtotal), |why| Err(Error::SelfCheck(why)))
    }

    /// What a count by blocks would take, for `what`, which needs them.
    pub(crate) fn by_blocks(&self, shard: Shard, what: &str) -> Result<(Share, Engine)> {
        check_size(self.n)?;
        let (n, plan, Way { method, kernel, .. }) = (self.n, self.plan_for(what)?, self.way);
        plan.check(n)?;
        Ok((Share { n, plan, shard }, Engine::new(method.settled(n, plan, kernel), kernel)?))
    }

    fn plan_for(&self, what: &str) -> Result<Plan> {
        let recorded = || self.ledger.as_ref()?.plan();
        let other = match (self.way.method, self.torus) {
            (_, true) => "the torus",
            (Algorithm::Backtrack, false) => "backtracking",
            _ => return Ok(self.way.plan.or_else(recorded).unwrap_or(Plan::for_size(self.n))),
        };
        Err(Error::Invalid(format!(
            "{what} belongs to the colour split, and makes no sense with {other}"
        )))
    }
}
