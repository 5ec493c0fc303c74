//! Simulated annealing.

use rand::RngExt;

use super::{Board, Event, Random, Rule, below};
use crate::{Error, Result};

/// How [annealing](super::Strategy::Annealing) cools: by a constant factor after each step.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, derive_setters::Setters)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[setters(strip_option)]
#[must_use]
pub struct Schedule {
    /// The temperature of the first step.
    #[cfg_attr(feature = "clap", arg(long, value_name = "T", default_value_t = Self::default().temperature))]
    pub temperature: f64,
    /// The temperature is multiplied by this after each step [default: 1 - 1 / (20 n^2)].
    #[cfg_attr(feature = "clap", arg(long, value_name = "FACTOR"))]
    pub cooling: Option<f64>,
    /// It is stuck below this temperature.
    #[cfg_attr(feature = "clap", arg(long, value_name = "T", default_value_t = Self::default().final_temperature))]
    pub final_temperature: f64,
}

impl Default for Schedule {
    fn default() -> Self {
        Self { temperature: 1.0, final_temperature: 0.05, cooling: None }
    }
}

impl Schedule {
    pub(super) fn validate(self) -> Result<()> {
        let Self { temperature, final_temperature: last, cooling } = self;
        let is_warm = |temperature: f64| temperature.is_normal() && temperature > 0.0;
        let fault = if !is_warm(temperature) {
            format!("the temperature must be a number above 0, not {temperature:?}")
        } else if !is_warm(last) {
            format!("the final temperature must be a number above 0, not {last:?}")
        } else if last > temperature {
            format!(
                "the temperature starts at {temperature:?}, below the final temperature of {last:?}"
            )
        } else if let Some(cooling) = cooling.filter(|&cooling| !(0.0 < cooling && cooling < 1.0)) {
            format!("the cooling factor must be above 0 and below 1, not {cooling:?}")
        } else {
            return Ok(());
        };
        Err(Error::Invalid(fault))
    }

    pub(super) fn begin(self, n: usize) -> Annealing {
        let Self { temperature, final_temperature, cooling } = self;
        let cooling = cooling.unwrap_or(1.0 - 1.0 / (20 * n * n).max(20) as f64);
        Annealing { temperature, final_temperature, cooling }
    }

    pub(super) fn description(self, n: usize) -> String {
        let Annealing { temperature, final_temperature, cooling } = self.begin(n);
        let cooling = cooling as f32;
        format!("a temperature from {temperature} to {final_temperature}, times {cooling} a step")
    }
}

pub struct Annealing {
    temperature: f64,
    final_temperature: f64,
    cooling: f64,
}

impl Rule for Annealing {
    const BATCH: u64 = 1 << 14;

    fn step(&mut self, board: &mut Board, random: &mut Random) -> Option<Event> {
        let (n, temperature) = (board.n(), self.temperature);
        if temperature < self.final_temperature {
            return None;
        }
        self.temperature *= self.cooling;
        let (row, other) = (below(n, random), below(n - 1, random));
        let column = other + usize::from(other >= board.columns()[row] as usize);
        let rise = board.conflicts_after(row, column) as f64 - board.conflicts() as f64;
        let is_taken = rise <= 0.0 || random.random::<f64>() < (-rise / temperature).exp();
        if is_taken {
            board.shift(row, column);
        }
        Some(Event::Offer { row, column, temperature, is_taken })
    }
}
