//! The searches that move queens about a full board, as `solve` and `trace` both take them.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use queenside::Placement;
use queenside::find::{LocalSearch, Method, Schedule, Strategy};
use queenside::notation::Reader;

use super::evolution::Evolution;
use crate::arguments::size;
use crate::input::board_or_file;
use crate::job::seed_or_drawn;

const LOCAL: &str = "For --method hill-climbing, min-conflicts or annealing";
const CLIMBING: &str = "For --method hill-climbing";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mover {
    HillClimbing,
    MinConflicts,
    Annealing,
    Genetic,
}

#[derive(clap::Args)]
pub struct Moving {
    /// Start from this board, with a queen in each row: a file, or the board itself
    #[arg(long, value_name = "BOARD", help_heading = LOCAL)]
    start: Option<PathBuf>,

    /// Start afresh when stuck, up to this many times [default: 10000 for hill-climbing, else 100]
    #[arg(long, value_name = "K", value_parser = size, allow_negative_numbers = true, help_heading = LOCAL)]
    restarts: Option<usize>,

    /// Give up after this many steps in all [default: no limit]
    #[arg(long, value_name = "K", value_parser = size, allow_negative_numbers = true, help_heading = LOCAL)]
    steps: Option<usize>,

    /// Allow this many moves in a row that leave the conflicts as they are [default: 0]
    #[arg(long, value_name = "K", value_parser = size, allow_negative_numbers = true, help_heading = CLIMBING)]
    sideways: Option<usize>,

    #[command(flatten)]
    cooling: Cooling,

    #[command(flatten)]
    evolution: Evolution,
}

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "For --method annealing")]
struct Cooling {
    /// The temperature of the first step [default: 1]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    temperature: Option<f64>,

    /// The temperature is multiplied by this after each step [default: 1 - 1 / (20 N^2)]
    #[arg(long, value_name = "FACTOR", allow_negative_numbers = true)]
    cooling: Option<f64>,

    /// It is stuck below this temperature [default: 0.05]
    #[arg(long, value_name = "T", allow_negative_numbers = true)]
    final_temperature: Option<f64>,
}

impl Moving {
    /// Refuses the options that the method would ignore.
    pub fn check(&self, mover: Option<Mover>) -> Result<()> {
        let is_local = mover.is_some_and(|mover| mover != Mover::Genetic);
        ensure!(
            is_local || self.start.is_none(),
            "--start needs --method hill-climbing, min-conflicts or annealing; to keep queens \
             where they are, use `queenside complete`"
        );
        ensure!(
            is_local || self.restarts.or(self.steps).is_none(),
            "--restarts and --steps need --method hill-climbing, min-conflicts or annealing"
        );
        ensure!(
            mover == Some(Mover::HillClimbing) || self.sideways.is_none(),
            "--sideways needs --method hill-climbing"
        );
        ensure!(
            mover == Some(Mover::Annealing) || self.cooling == Cooling::default(),
            "--temperature, --cooling and --final-temperature need --method annealing"
        );
        ensure!(
            mover == Some(Mover::Genetic) || self.evolution == Evolution::default(),
            "the options of genetic search, such as --crossover, need --method genetic"
        );
        Ok(())
    }

    /// A seed is drawn and reported only once the settings are known to be good.
    pub fn method(
        &self,
        mover: Mover,
        n: usize,
        seed: Option<u64>,
        reader: Reader,
    ) -> Result<Method> {
        let start = self.start.as_deref().map(|board| board_or_file(&reader.n(n), board));
        let start = start.transpose().context("--start")?;
        self.with_seed(mover, start.clone(), 0)?.validate(n)?;
        self.with_seed(mover, start, seed_or_drawn(seed))
    }

    fn with_seed(&self, mover: Mover, start: Option<Placement>, seed: u64) -> Result<Method> {
        let strategy = match mover {
            Mover::Genetic => return self.evolution.settings(seed).map(Method::Genetic),
            Mover::HillClimbing => {
                Strategy::HillClimbing { sideways: self.sideways.unwrap_or(0) as u64 }
            }
            Mover::MinConflicts => Strategy::MinConflicts,
            Mover::Annealing => Strategy::Annealing(self.cooling.schedule()),
        };
        let wide = |limit: Option<usize>| limit.map(|limit| limit as u64).into_iter();
        let mut search =
            start.into_iter().fold(LocalSearch::new(strategy, seed), LocalSearch::start);
        search = wide(self.restarts).fold(search, LocalSearch::restarts);
        Ok(Method::LocalSearch(wide(self.steps).fold(search, LocalSearch::max_steps)))
    }
}

impl Cooling {
    fn schedule(&self) -> Schedule {
        let mut schedule =
            self.temperature.into_iter().fold(Schedule::new(), Schedule::temperature);
        schedule = self.cooling.into_iter().fold(schedule, Schedule::cooling);
        self.final_temperature.into_iter().fold(schedule, Schedule::final_temperature)
    }
}
