//! The options of a count.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::engine::Engine;
use super::split::Split;
use super::{Classes, Kernel, Method, Plan, Shard, backtrack, check_size, run, squares, torus};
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

/// A count and its options.
///
/// ```
/// use queenside::Control;
/// use queenside::count::{Counter, Method};
///
/// let control = Control::new();
/// assert_eq!(Counter::new(10).method(Method::Backtrack).total(&control)?, 724);
/// assert_eq!(Counter::new(7).torus(true).total(&control)?, 28);
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Counter {
    n: usize,
    method: Method,
    kernel: Kernel,
    plan: Option<Plan>,
    torus: bool,
    pub(crate) ledger: Option<Arc<dyn Store>>,
}

impl Counter {
    /// A count of the solutions on an `n` x `n` board, for `n` up to [`MAX_N`](super::MAX_N).
    pub fn new(n: usize) -> Self {
        Self {
            n,
            method: Method::default(),
            kernel: Kernel::default(),
            plan: None,
            torus: false,
            ledger: None,
        }
    }

    /// Chooses the method.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Chooses the kernel of the colour split.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Chooses the plan of the colour split. Otherwise it is as [`plan_for`](Self::plan_for) says.
    pub fn plan(self, plan: Plan) -> Self {
        Self { plan: Some(plan), ..self }
    }

    /// Counts on the torus, where diagonals wrap round the edges.
    pub fn torus(self, torus: bool) -> Self {
        Self { torus, ..self }
    }

    /// The plan that a count of `shard`, or of the total, follows. The torus and backtracking
    /// follow none.
    ///
    /// Unless one was chosen, it is the one in the ledger, or else the faster. But a shard with no
    /// ledger follows [`Plan::One`], so that bare subtotals never come from two plans by accident.
    pub fn plan_for(&self, shard: Option<Shard>) -> Option<Plan> {
        self.require_colour_split("a plan").ok().map(|()| self.settled_plan(shard))
    }

    /// Counts all solutions.
    pub fn total(&self, control: &Control) -> Result<u128> {
        check_size(self.n)?;
        for (is_chosen, what) in [
            (self.kernel != Kernel::Auto, "a choice of kernel"),
            (self.ledger.is_some(), "a ledger"),
            (self.plan.is_some(), "a plan"),
            (matches!(self.method, Method::Halves | Method::Pairs), "counting by halves or pairs"),
        ] {
            if is_chosen {
                self.require_colour_split(what)?;
            }
        }
        match (self.method, self.torus) {
            (Method::Backtrack, torus) => backtrack::count(self.n, torus, control),
            (_, true) => torus::count(self.n, control),
            (_, false) => self.count_blocks(None, control),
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
        let is_plain =
            (self.method, self.kernel, self.plan) == (Method::Colour, Kernel::Auto, None);
        if !is_plain || self.torus || self.ledger.is_some() {
            let fault =
                "a count by square has no torus, ledger, or choice of method, kernel or plan";
            return Err(Error::Invalid(fault.into()));
        }
        within_limit("n for an exact count by square", self.n, squares::MAX_N)?;
        squares::map(self.n, control)
    }

    /// Counts one shard. The subtotals of all the shards of one cut and one plan add up to the total.
    ///
    /// From n = 23, shards with and without a ledger follow [different plans](Self::plan_for). So
    /// choose the [plan](Self::plan) if you add subtotals up yourself.
    pub fn subtotal(&self, shard: Shard, control: &Control) -> Result<u128> {
        self.count_blocks(Some(shard), control)
    }

    /// What a count by blocks would take, for `what`, which needs them.
    pub(crate) fn by_blocks(&self, shard: Option<Shard>, what: &str) -> Result<(Share, Engine)> {
        check_size(self.n)?;
        self.require_colour_split(what)?;
        let (n, plan) = (self.n, self.settled_plan(shard));
        let engine = Engine::new(self.method.settled(n, plan, self.kernel), self.kernel)?;
        Ok((Share { n, plan, shard: shard.unwrap_or(Shard::WHOLE) }, engine))
    }

    fn count_blocks(&self, shard: Option<Shard>, control: &Control) -> Result<u128> {
        let (share, engine) = self.by_blocks(shard, "a shard")?;
        if let Some(ledger) = &self.ledger {
            return ledger.finish(share, &engine, control);
        }
        let split = Split::open(share.n, share.plan);
        let own = share.shard.blocks(&*split.blocks, control)?;
        let subtotal = run::blocks(&split, &engine, own, control, |_, _| Ok(()))?;
        share.objection(subtotal).map_or(Ok(subtotal), |why| Err(Error::SelfCheck(why)))
    }

    fn settled_plan(&self, shard: Option<Shard>) -> Plan {
        self.plan.unwrap_or_else(|| match (&self.ledger, shard) {
            (Some(ledger), _) => ledger.plan().unwrap_or(Plan::for_new_ledger(self.n)),
            (None, Some(_)) => Plan::One,
            (None, None) => self.method.faster_plan(self.n, self.kernel),
        })
    }

    fn require_colour_split(&self, what: &str) -> Result<()> {
        let other = match (self.method, self.torus) {
            (_, true) => "the torus",
            (Method::Backtrack, false) => "backtracking",
            (_, false) => return Ok(()),
        };
        Err(Error::Invalid(format!(
            "{what} belongs to the colour split, and makes no sense with {other}"
        )))
    }
}
