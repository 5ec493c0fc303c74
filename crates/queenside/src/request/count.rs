//! An exact count, or the sum of some ledgers.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::board::{Rules, Size, Turn, Variant};
use crate::count::{Classes, Counter, Plan, Shard, Way};
use crate::error::require;
use crate::{Control, Result};

/// An exact count.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct Count {
    /// The size of the board.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub n: Size,
    /// Count only the solutions that this turn leaves unchanged.
    #[cfg_attr(feature = "clap", arg(long, value_name = "TURN"))]
    pub symmetric: Option<Turn>,
    /// Count the solutions with a queen on each square.
    #[cfg_attr(feature = "clap", arg(long))]
    pub by_square: bool,
    /// Whether to count classes too.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub classing: Classing,
    /// Other rules.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub variant: Variant,
    /// How to count.
    #[cfg_attr(feature = "clap", command(flatten, next_help_heading = "For long counts"))]
    #[serde(flatten)]
    pub way: Way,
    /// Record finished blocks in this file; the same count then resumes from it.
    #[cfg(feature = "ledger")]
    #[cfg_attr(feature = "clap", arg(long, value_name = "FILE"))]
    #[serde(skip)]
    pub ledger: Option<std::path::PathBuf>,
    /// Count only part I, from 0, of K parts (at most 1,000,000).
    #[cfg_attr(feature = "clap", arg(long, value_name = "I/K"))]
    pub shard: Option<Shard>,
}

/// What to say of a total's symmetry classes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct Classing {
    /// Count solutions as one if they differ only by turning or mirroring.
    #[cfg_attr(feature = "clap", arg(long))]
    pub fundamental: bool,
    /// Count the symmetry classes of each size.
    #[cfg_attr(feature = "clap", arg(long))]
    pub classes: bool,
}

/// What a [`Count`] found. What was not asked for is `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Counted {
    /// The size of the board, and any other rules.
    #[serde(flatten)]
    pub rules: Rules,
    /// The turn that leaves them unchanged, if only such solutions were counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub symmetric: Option<Turn>,
    /// The number of solutions. A shard has none, lest its part pass for the whole.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<u128>,
    /// The number of classes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fundamental: Option<u128>,
    /// The number of classes of 1, 2, 4 and 8 boards.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub classes: Option<BTreeMap<u32, u128>>,
    /// By row and column, the solutions with a queen there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub squares: Option<Vec<Vec<u128>>>,
    /// The part that was counted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// Its solutions.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subtotal: Option<u128>,
    /// The plan, if the count went by blocks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plan: Option<Plan>,
}

impl Count {
    /// The counter for these options, unless they clash.
    pub fn counter(&self) -> Result<Counter> {
        let is_plain = self.classing == Classing::default();
        require(
            is_plain || !(self.symmetric.is_some() || self.by_square || self.shard.is_some()),
            "`fundamental` and `classes` cannot be used with `symmetric`, `by_square` or `shard`",
        )?;
        require(!self.by_square || self.shard.is_none(), "`by_square` takes no `shard`")?;
        let counter = Counter::new(self.variant.on(self.n)).way(self.way).symmetric(self.symmetric);
        #[cfg(feature = "ledger")]
        if let Some(file) = &self.ledger {
            require(file != "-", "`ledger` must be a file")?;
            return Ok(counter.ledger(file));
        }
        Ok(counter)
    }

    /// Refuses a board that is past its limit, with no more work than that.
    pub fn check_size(&self) -> Result<()> {
        Counter::new(self.variant.on(self.n)).symmetric(self.symmetric).check_size(self.by_square)
    }

    /// Counts.
    pub fn run(&self, control: &Control) -> Result<Counted> {
        let (rules, counter) = (self.variant.on(self.n), self.counter()?);
        let (plan, nothing) =
            (counter.settled_plan(), Counted { rules: rules.clone(), ..Counted::default() });
        if self.by_square {
            let squares = counter.by_square(control)?;
            let total = squares.first().map_or(1, |row| row.iter().sum());
            Ok(Counted { total: Some(total), squares: Some(squares), ..nothing })
        } else if let Some(shard) = self.shard {
            let subtotal = Some(counter.subtotal(shard, control)?);
            Ok(Counted { shard: self.shard, subtotal, plan, ..nothing })
        } else {
            Ok(Counted {
                plan,
                symmetric: self.symmetric,
                ..self.classing.sort(rules, counter.total(control)?, control)?
            })
        }
    }
}

impl Classing {
    /// The report on a total that has been counted.
    pub fn sort(self, rules: impl Into<Rules>, total: u128, control: &Control) -> Result<Counted> {
        let (rules, wanted) = (rules.into(), self.fundamental || self.classes);
        let classes = wanted.then(|| Classes::from_total(&rules, total, control)).transpose();
        // The total may have taken days.
        let classes = classes.inspect_err(|_| control.warn(format!("the total is {total}")))?;
        Ok(Counted {
            rules,
            total: Some(total),
            fundamental: classes.map(|classes| classes.fundamental()),
            classes: classes.filter(|_| self.classes).map(|classes| classes.by_size().into()),
            ..Counted::default()
        })
    }

    /// The report on some ledgers.
    #[cfg(feature = "ledger")]
    pub fn merge(self, ledgers: &crate::ledger::Ledgers, control: &Control) -> Result<Merged> {
        let (n, total) = (ledgers.n(), ledgers.total()?);
        let counted = match total {
            Some(total) => self.sort(n, total, control)?,
            None => Counted { rules: n.into(), ..Counted::default() },
        };
        Ok(Merged {
            counted: Counted { plan: Some(ledgers.plan()), ..counted },
            blocks: ledgers.blocks(),
            blocks_counted: ledgers.blocks_counted(),
            missing_shards: ledgers.missing_shards(ledgers.finest_cut()),
            missing_blocks: ledgers.missing_blocks(),
        })
    }
}

/// What some ledgers hold between them.
#[cfg(feature = "ledger")]
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Merged {
    /// It has a total only if every block is there.
    #[serde(flatten)]
    pub counted: Counted,
    /// The blocks of the whole count.
    pub blocks: u64,
    /// Those in the ledgers.
    pub blocks_counted: u64,
    /// The shards that would supply the rest, in the finest cut among the ledgers.
    pub missing_shards: Vec<Shard>,
    /// The first and the last of each run of missing blocks.
    pub missing_blocks: Vec<(u64, u64)>,
}
