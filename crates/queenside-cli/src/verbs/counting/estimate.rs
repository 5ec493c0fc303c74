//! `queenside estimate`

use anyhow::{Result, ensure};
use queenside::Error;
use queenside::count::{self, Counter, Kernel, Plan};
use queenside::sample::Sampler;
use serde_json::json;

use super::{Hardware, MethodName};
use crate::arguments::{self, SampleSize};
use crate::exit::Answer;
use crate::job::seed_or_drawn;
use crate::output::table::Plot;
use crate::output::{figures, print};

const HELP: &str = "\
N is at most 20,000, or 2,000 with --by-square. Up to 32 it also forecasts the time of an exact \
count. With --samples and --seed, the estimate of the total is repeatable.

Examples:
  queenside estimate 28
  queenside estimate 1000 --seconds 60
  queenside estimate 24 --samples 10000 --seed 1 --json
  queenside estimate 200 --by-square --plot shape.png";

/// Estimate a total, and the time to count it, from a sample
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Estimate {
    /// The size of the board
    #[arg(value_parser = arguments::size, allow_negative_numbers = true)]
    n: usize,

    #[command(flatten)]
    sample: SampleSize,

    /// Estimate the share of solutions with a queen on each square, and forecast no time
    #[arg(long)]
    by_square: bool,

    /// Draw those shares as a heat map, in place of printing them
    #[arg(long, value_name = "FILE.svg|png", value_parser = Plot::parser(), requires = "by_square")]
    plot: Option<Plot>,

    /// The method to time
    #[arg(long, value_parser = super::block_method(), default_value = "colour")]
    method: MethodName,

    /// The plan to sample and time: 1 or 2 [default: the faster]
    #[arg(long, value_name = "P")]
    plan: Option<Plan>,

    #[command(flatten)]
    hardware: Hardware,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Estimate {
    pub fn run(self) -> Result<Answer> {
        let (n, sampling, sampler) = (self.n, self.sample.sampling(), Sampler::new(self.n)?);
        let forecasts = n <= count::MAX_N && !self.by_square;
        let is_plain = matches!(
            (self.method, self.plan, self.hardware.kernel),
            (MethodName::Colour, None, Kernel::Auto)
        );
        ensure!(
            forecasts || is_plain,
            "--method, --plan and --kernel are for the forecast, which is made up to n = 32 and without --by-square"
        );
        let counter = Counter::new(n).method(self.method.into()).kernel(self.hardware.kernel);
        let counter = self.plan.into_iter().fold(counter, Counter::plan);

        let (job, seed) = (self.hardware.start(), seed_or_drawn(self.sample.seed));
        let (total, forecast, shares) = if forecasts {
            let forecast = counter.estimate(sampling, seed, job.control());
            let forecast = forecast.inspect_err(|error| {
                if matches!(error, Error::TimedOut) {
                    job.note("a forecast at this size needs more --seconds".into());
                }
            })?;
            (forecast.total, Some(forecast), None)
        } else if self.by_square {
            let (total, shares) = sampler.seed(seed).by_square(sampling, job.control())?;
            (total, None, Some(shares))
        } else {
            (sampler.seed(seed).estimate(sampling, job.control())?, None, None)
        };
        drop(job);

        let (mut words, mut object) = figures::estimate(n, &total, "solutions");
        object["half_solutions"] = json!(forecast.map(|forecast| forecast.half_solutions));
        object["core_seconds"] = json!(forecast.map(|forecast| forecast.core_seconds));
        object["seconds"] = json!(forecast.map(|forecast| forecast.seconds));
        object["plan"] = json!(forecast.and(counter.plan_for(None)).map(Plan::number));
        if let Some(forecast) = forecast {
            let [here, on_one] = [forecast.seconds, forecast.core_seconds].map(duration);
            words += &format!("\nan exact count would take about {here} here");
            if here != on_one {
                words += &format!(", or {on_one} on one core");
            }
        }
        match &shares {
            Some(shares) if self.json => object["shares"] = json!(shares),
            Some(shares) if self.plot.is_none() => {
                let decimals = 3 + n.max(1).ilog10() as usize;
                words += &format!(
                    "\n{}",
                    figures::grid(&figures::each(shares, |share| format!("{share:.decimals$}")))
                );
            }
            _ => {}
        }
        let title = format!("Where queens stand for n = {n}, from {} samples", total.samples);
        let plotted = self
            .plot
            .zip(shares)
            .map_or(Ok(()), |(plot, shares)| plot.write_heat_map(&shares, &title));
        plotted.and(print(if self.json { object.to_string() } else { words }))?;
        Ok(Answer::Yes)
    }
}

/// A forecast, in the largest unit of which it is at least two.
pub fn duration(seconds: f64) -> String {
    let units =
        [(365.25 * 86_400.0, "years"), (86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes")];
    let (size, name) =
        units.into_iter().find(|&(size, _)| seconds >= 2.0 * size).unwrap_or((1.0, "seconds"));
    let decimals = usize::from(seconds < 10.0 * size);
    format!("{:.decimals$} {name}", seconds / size)
}
