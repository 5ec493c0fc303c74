//! One solution, by a method that is chosen by name.

use serde::{Deserialize, Serialize};

use crate::board::{Placement, Rules, Size, Solution, Surface, Variant};
use crate::error::require;
use crate::find::{
    Construction, Genetic, Local, LocalSearch, Method, Product, Run, Schedule, Strategy,
};
use crate::instance::Instance;
use crate::numbers::torus_is_solvable;
use crate::search::Order;
use crate::{Control, Outcome, Result, general};

/// The name of a [`Method`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Finder {
    /// construct, or local if there is a seed.
    #[default]
    Auto,
    /// A formula, streamed in constant memory.
    Construct,
    /// An outer board with a toroidal inner board in place of each queen.
    Product,
    /// Row-by-row backtracking.
    Backtrack,
    /// Backtracking under the parity rule.
    Parity,
    /// The lexicographically first solution, much further than backtrack reaches.
    First,
    /// Backtracking that checks forward and fills the most constrained row first.
    Fewest,
    /// An exact cover, by dancing links.
    Dlx,
    /// A random board, by a greedy start and swaps.
    Local,
    /// From a random board, always the best move of one queen within her row.
    HillClimbing,
    /// From a greedy board, an attacked queen takes the best square of her row.
    MinConflicts,
    /// Random moves, of which ever fewer bad ones are taken.
    Annealing,
    /// A random board, by evolving a population.
    Genetic,
}

crate::names::named!(Finder: "method");

impl Finder {
    /// Whether it moves queens about a full board, and so has a history of conflicts.
    pub fn is_moving(self) -> bool {
        matches!(self, Self::HillClimbing | Self::MinConflicts | Self::Annealing | Self::Genetic)
    }
}

/// A search for one solution.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct Solve {
    /// The size of the board: N, or RxC for a rectangle.
    pub n: Size,
    /// How to find it.
    #[cfg_attr(feature = "clap", arg(long, default_value_t))]
    pub method: Finder,
    /// Makes a method that uses chance repeatable [default: drawn, and reported].
    #[cfg_attr(feature = "clap", arg(long, value_name = "S"))]
    pub seed: Option<u64>,
    /// Which row to fill next.
    #[cfg_attr(
        feature = "clap",
        arg(long, default_value_t, help_heading = "For --method backtrack")
    )]
    pub order: Order,
    /// Try a row's columns from the middle outwards.
    #[cfg_attr(feature = "clap", arg(long, help_heading = "For --method backtrack"))]
    pub middle_out: bool,
    /// Give up after trying this many swaps.
    #[cfg_attr(feature = "clap", arg(long, value_name = "K", help_heading = "For --method local"))]
    pub swaps: Option<u64>,
    /// For a product, the board whose queens are replaced.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub outer: Option<Solution>,
    /// The board that replaces them.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub inner: Option<Solution>,
    /// For the first solution, the columns of the top rows.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub resume: Vec<u32>,
    /// Other rules.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub variant: Variant,
    /// The settings of the methods that move queens.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub moving: Moving,
}

/// The settings of hill climbing, min-conflicts, annealing and genetic search.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), command(next_help_heading = Self::HEADING))]
#[serde(default)]
pub struct Moving {
    /// The board to start from.
    #[cfg_attr(feature = "clap", arg(skip))]
    pub start: Option<Placement>,
    /// Start afresh when stuck, up to K times [default: 10000 for hill-climbing, else 100].
    #[cfg_attr(feature = "clap", arg(long, value_name = "K"))]
    pub restarts: Option<u64>,
    /// Give up after this many steps in all.
    #[cfg_attr(feature = "clap", arg(long, value_name = "K"))]
    pub steps: Option<u64>,
    /// Let hill-climbing make K moves in a row that gain nothing [default: 0].
    #[cfg_attr(feature = "clap", arg(long, value_name = "K"))]
    pub sideways: Option<u64>,
    /// Those of annealing.
    #[cfg_attr(feature = "clap", command(flatten, next_help_heading = "For --method annealing"))]
    #[serde(flatten)]
    pub schedule: Schedule,
    /// Those of genetic search.
    #[cfg_attr(feature = "clap", command(flatten, next_help_heading = "For --method genetic"))]
    #[serde(flatten)]
    pub genetic: Genetic,
}

impl Solve {
    /// Searches.
    pub fn run(&self, control: &Control) -> Result<Run> {
        let (finder, rules) = (self.finder()?, self.variant.on(self.n));
        let Some(n) = rules.as_standard() else {
            return self.under(rules, control);
        };
        let ordered = |order| Method::Ordered { order, middle_out: self.middle_out };
        let method = match finder {
            Finder::Auto | Finder::Construct => Method::Construct,
            Finder::Product => {
                Method::Product(Product { outer: self.outer.clone(), inner: self.inner.clone() })
            }
            Finder::Backtrack => ordered(self.order),
            Finder::Fewest => ordered(Order::Fewest),
            Finder::Parity => Method::Parity,
            Finder::First => Method::First { resume: self.resume.clone() },
            Finder::Dlx => Method::DancingLinks,
            Finder::Local => {
                let local = Local::new(control.seed(self.seed));
                Method::Local(local.max_swaps(self.swaps.unwrap_or(u64::MAX)))
            }
            _ => self.moving.method(finder, n, self.seed, control)?,
        };
        method.run(n, control)
    }

    /// Searches under rules that are not the standard ones.
    fn under(&self, rules: Rules, control: &Control) -> Result<Run> {
        let (seed, mut work) = (self.seed.map(|seed| control.seed(Some(seed))), [0; 2]);
        let found = match rules.as_square_of(Surface::Torus) {
            // The theorem needs no board, so the limit on an instance's size does not bind it.
            Some(n) if !torus_is_solvable(n) => Ok(Outcome::Impossible),
            _ => general::find(&Instance::new(rules)?, seed, &mut work, control),
        };
        let run = Run::new(Outcome::or_out_of_time(found)?, work.iter().sum());
        Ok(Run { unit: "nodes and moves", ..run })
    }

    /// The board, if the method is the formula, which can be streamed in place of a [run](Self::run).
    pub fn construction(&self) -> Result<Option<Construction>> {
        let (finder, rules) = (self.finder()?, self.variant.on(self.n));
        // Wherever a torus has a solution, the formula gives one.
        let torus = rules.as_square_of(Surface::Torus).filter(|&n| torus_is_solvable(n));
        let n = rules.as_standard().or(torus).filter(|_| finder == Finder::Construct);
        n.map(Construction::new).transpose()
    }

    /// The method that `auto` stands for. Options that it would ignore are refused.
    fn finder(&self) -> Result<Finder> {
        let is_ordered = self.order != Order::Rows || self.middle_out;
        let finder = match self.method {
            Finder::Auto if is_ordered => Finder::Backtrack,
            Finder::Auto if self.seed.is_some() => Finder::Local,
            Finder::Auto => Finder::Construct,
            chosen => chosen,
        };
        if self.method != Finder::Auto || is_ordered || self.swaps.is_some() {
            self.variant.on(self.n).standard_for("a choice of method")?;
        }
        let has_factor = self.outer.is_some() || self.inner.is_some();
        require(
            !has_factor || finder == Finder::Product,
            "`outer` and `inner` need `method` product",
        )?;
        require(
            self.resume.is_empty() || finder == Finder::First,
            "`resume` needs `method` first",
        )?;
        require(self.swaps.is_none() || finder == Finder::Local, "`swaps` needs `method` local")?;
        require(
            !is_ordered || matches!(finder, Finder::Backtrack | Finder::Fewest),
            "`order` and `middle_out` need `method` backtrack or fewest",
        )?;
        self.moving.check(finder).map(|()| finder)
    }
}

impl Moving {
    /// That of its flags.
    #[cfg(feature = "clap")]
    pub const HEADING: &str = "For --method hill-climbing, min-conflicts or annealing";

    pub(super) fn check(&self, finder: Finder) -> Result<()> {
        let is_local = finder.is_moving() && finder != Finder::Genetic;
        require(
            is_local || self.start.is_none(),
            "`start` needs `method` hill-climbing, min-conflicts or annealing; to keep queens where they are, use complete",
        )?;
        require(
            is_local || self.restarts.or(self.steps).is_none(),
            "`restarts` and `steps` need `method` hill-climbing, min-conflicts or annealing",
        )?;
        require(
            self.sideways.is_none() || finder == Finder::HillClimbing,
            "`sideways` needs `method` hill-climbing",
        )?;
        require(
            self.schedule == Schedule::default() || finder == Finder::Annealing,
            "`temperature`, `cooling` and `final_temperature` need `method` annealing",
        )?;
        require(
            self.genetic == Genetic::default() || finder == Finder::Genetic,
            "the options of genetic search, such as `crossover`, need `method` genetic",
        )
    }

    /// For a finder that moves queens. A seed is drawn only once the settings are known to be good.
    pub(super) fn method(
        &self,
        finder: Finder,
        n: usize,
        seed: Option<u64>,
        control: &Control,
    ) -> Result<Method> {
        let with_seed = |seed| {
            let strategy = match finder {
                Finder::Genetic => return Method::Genetic(self.genetic.seed(seed)),
                Finder::Annealing => Strategy::Annealing(self.schedule),
                Finder::MinConflicts => Strategy::MinConflicts,
                _ => Strategy::HillClimbing { sideways: self.sideways.unwrap_or(0) },
            };
            let mut search = LocalSearch::new(strategy, seed);
            search.restarts = self.restarts.unwrap_or(search.restarts);
            search.start.clone_from(&self.start);
            Method::LocalSearch(search.max_steps(self.steps.unwrap_or(u64::MAX)))
        };
        with_seed(0).validate(n)?;
        Ok(with_seed(control.seed(seed)))
    }
}
