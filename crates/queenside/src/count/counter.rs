//! The options of a count.

use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use super::engine::Engine;
use super::split::Split;
use super::{
    Algorithm, Classes, Kernel, Plan, Shard, backtrack, check_size, classes, run, squares, turned,
};
use crate::board::{Rules, Surface, Turn};
use crate::error::require;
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
    /// How to cut the count into blocks: 1, 2, or 3 for even n [default: that of any ledger, or else 1 up to n = 21, then 2 for odd n and 3 for even].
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
/// use queenside::board::Turn;
/// use queenside::count::{Counter, Algorithm};
///
/// let control = Control::new();
/// assert_eq!(Counter::new(10).method(Algorithm::Backtrack).total(&control)?, 724);
/// assert_eq!(Counter::new(12).symmetric(Turn::Quarter).total(&control)?, 8);
/// # Ok::<(), queenside::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Counter {
    rules: Rules,
    way: Way,
    symmetric: Option<Turn>,
    pub(crate) ledger: Option<Arc<dyn Store>>,
}

impl Counter {
    /// A count of the solutions for some n up to [`MAX_N`](super::MAX_N), or under other rules on up
    /// to 4,096 squares.
    pub fn new(rules: impl Into<Rules>) -> Self {
        Self { rules: rules.into(), way: Way::default(), symmetric: None, ledger: None }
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

    /// Counts only the solutions that a turn leaves unchanged. Under the standard rules, n may then be
    /// up to 43 for a half turn and 85 for a quarter.
    pub fn symmetric(self, turn: impl Into<Option<Turn>>) -> Self {
        Self { symmetric: turn.into(), ..self }
    }

    /// The plan that was chosen, or else the ledger's, or else [that of its size](Plan::for_size).
    /// Other rules, symmetric counts and backtracking follow none.
    pub fn settled_plan(&self) -> Option<Plan> {
        self.plan_for("a plan").ok().map(|(_, plan)| plan)
    }

    /// Counts all solutions.
    pub fn total(&self, control: &Control) -> Result<u128> {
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
        let group = self.rules.symmetries(self.symmetric)?;
        match (method, self.rules.as_standard().filter(|_| self.symmetric.is_none())) {
            (Algorithm::Backtrack, Some(n)) => {
                check_size(n).and_then(|()| backtrack::count(n, control))
            }
            (Algorithm::Backtrack, None) => classes::by_search(&self.rules, group, control),
            (_, Some(_)) => self.subtotal(Shard::WHOLE, control),
            (_, None) => classes::fixed_by(&self.rules, group, control),
        }
    }

    /// Counts all solutions, and sorts them into symmetry classes.
    pub fn classes(&self, control: &Control) -> Result<Classes> {
        require(
            self.symmetric.is_none(),
            "`classes` are of all solutions, and take no `symmetric`",
        )?;
        Classes::from_total(&self.rules, self.total(control)?, control)
    }

    /// For each square, by row, the solutions with a queen on it. It takes n up to 24, and none of
    /// the options.
    pub fn by_square(&self, control: &Control) -> Result<Vec<Vec<u128>>> {
        let n = self.rules.standard_for("a count by square")?;
        if self.way != Way::default() || self.symmetric.is_some() || self.ledger.is_some() {
            let fault =
                "a count by square has no turn, ledger, or choice of method, kernel or plan";
            return Err(Error::Invalid(fault.into()));
        }
        squares::check_size(n)?;
        squares::map(n, control)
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

    /// Refuses a board that is past the limit of its fastest engine, or of a count by square.
    pub(crate) fn check_size(&self, by_square: bool) -> Result<()> {
        let (standard, torus) = (self.rules.as_standard(), self.rules.as_square_of(Surface::Torus));
        match (standard, torus, self.symmetric) {
            _ if by_square => standard.map_or(Ok(()), squares::check_size),
            (Some(n), _, Some(turn)) => turned::check_size(n, turn),
            (Some(n), _, None) | (_, Some(n), None) => check_size(n),
            _ => classes::check_size_for_search(&self.rules),
        }
    }

    /// What a count by blocks would take, for `what`, which needs them.
    pub(crate) fn by_blocks(&self, shard: Shard, what: &str) -> Result<(Share, Engine)> {
        let ((n, plan), Way { method, kernel, .. }) = (self.plan_for(what)?, self.way);
        check_size(n)?;
        plan.check(n)?;
        Ok((Share { n, plan, shard }, Engine::new(method.settled(n, plan, kernel), kernel)?))
    }

    fn plan_for(&self, what: &str) -> Result<(usize, Plan)> {
        let (n, recorded) = (self.rules.standard_for(what)?, || self.ledger.as_ref()?.plan());
        let other = match (self.way.method, self.symmetric) {
            (_, Some(_)) => "a symmetric count",
            (Algorithm::Backtrack, None) => "backtracking",
            _ => return Ok((n, self.way.plan.or_else(recorded).unwrap_or(Plan::for_size(n)))),
        };
        Err(Error::Invalid(format!(
            "{what} belongs to a count by blocks, and makes no sense with {other}"
        )))
    }
}
