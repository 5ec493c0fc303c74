//! Estimates, and solutions drawn at random.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::count::{Counter, MAX_N, Way};
use crate::error::{require, seconds};
use crate::instance::Instance;
use crate::sample::{Approximation, Forecast, Sampler, Sampling, Uniform};
use crate::{Control, Result};

/// How much to sample for an estimate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct SampleSize {
    /// Sample for about this long [default: 5].
    #[cfg_attr(feature = "clap", arg(long, value_name = "S"))]
    pub seconds: Option<f64>,
    /// Draw this many samples instead.
    #[cfg_attr(feature = "clap", arg(long, value_name = "K"))]
    pub samples: Option<u64>,
    /// Chooses the samples [default: drawn, and reported].
    #[cfg_attr(feature = "clap", arg(long, value_name = "S"))]
    pub seed: Option<u64>,
}

/// An estimate of a total, and up to n = 32 a forecast of the time to count it.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct Estimate {
    /// The size of the board.
    pub n: usize,
    /// How much to sample.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub size: SampleSize,
    /// Estimate the share of solutions with a queen on each square, and forecast no time.
    #[cfg_attr(feature = "clap", arg(long))]
    pub by_square: bool,
    /// Forecast the time even with a fixed number of samples, as any of the options below does.
    #[cfg_attr(feature = "clap", arg(long, help_heading = "For the forecast"))]
    pub forecast: bool,
    /// The count to forecast.
    #[cfg_attr(feature = "clap", command(flatten, next_help_heading = "For the forecast"))]
    #[serde(flatten)]
    pub way: Way,
}

/// What an [`Estimate`] found.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimated {
    /// The size of the board.
    pub n: usize,
    /// The number of solutions.
    #[serde(flatten)]
    pub total: Approximation,
    /// The cost of an exact count.
    #[serde(flatten)]
    pub forecast: Forecast,
    /// By row and column, the share of solutions with a queen there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shares: Option<Vec<Vec<f64>>>,
}

impl SampleSize {
    /// Estimates the completions of an instance.
    pub fn estimate(self, instance: &Instance, control: &Control) -> Result<Estimated> {
        let (sampler, sampling) = (Sampler::completing(instance)?, self.sampling()?);
        let total = sampler.seed(control.seed(self.seed)).estimate(sampling, control)?;
        Ok(Estimated::new(instance.n(), total, control))
    }

    fn sampling(self) -> Result<Sampling> {
        require(self.seconds.zip(self.samples).is_none(), "give `seconds` or `samples`, not both")?;
        let time =
            self.seconds.map_or(Ok(Duration::from_secs(5)), |time| seconds("seconds", time))?;
        Ok(self.samples.map_or(Sampling::Time(time), Sampling::Units))
    }
}

impl Estimate {
    /// Samples.
    pub fn run(&self, control: &Control) -> Result<Estimated> {
        let Self { n, size, by_square, forecast, way } = *self;
        let (sampler, sampling) = (Sampler::new(n)?, size.sampling()?);
        let (is_asked, can) = (forecast || way != Way::default(), n <= MAX_N && !by_square);
        require(
            can || !is_asked,
            "`forecast`, `method`, `plan` and `kernel` are for the forecast, which is made up to n = 32 and without `by_square`",
        )?;
        if can && (is_asked || size.samples.is_none()) {
            let counter = Counter::new(n).way(way);
            let (total, forecast) = counter.estimate(sampling, control.seed(size.seed), control)?;
            Ok(Estimated { forecast, ..Estimated::new(n, total, control) })
        } else if by_square {
            let (total, shares) =
                sampler.seed(control.seed(size.seed)).by_square(sampling, control)?;
            Ok(Estimated { shares: Some(shares), ..Estimated::new(n, total, control) })
        } else {
            size.estimate(&Instance::new(n)?, control)
        }
    }
}

impl Estimated {
    fn new(n: usize, total: Approximation, control: &Control) -> Self {
        total.warning().into_iter().for_each(|warning| control.warn(warning));
        Self { n, total, forecast: Forecast::default(), shares: None }
    }
}

/// Solutions drawn at random, all with the same chance.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct Sample {
    /// The size of the board.
    pub n: usize,
    /// Chooses the boards, whatever the threads [default: drawn, and reported].
    #[cfg_attr(feature = "clap", arg(long, value_name = "S"))]
    pub seed: Option<u64>,
    /// The bound to aim for; half of it takes twice the time. 0 is exact, up to n = 24 [default: 0.01].
    #[cfg_attr(feature = "clap", arg(long, value_name = "E"))]
    pub tolerance: Option<f64>,
}

impl Sample {
    /// Prepares to draw them.
    pub fn start(&self, control: &Control) -> Result<Uniform> {
        let tolerance = self.tolerance.unwrap_or(Sampler::DEFAULT_TOLERANCE);
        Sampler::new(self.n)?.seed(control.seed(self.seed)).uniform(tolerance, control)
    }
}
