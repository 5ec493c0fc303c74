use anyhow::Result;
use queenside::Error;
use queenside::request::{Estimate, Estimated};
use queenside_draw::heat;

use super::adapters::warn_of_software;
use crate::exit::Answer;
use crate::job::Limits;
use crate::output::{Output, PICTURES, figures, note, print, print_json};

const HELP: &str = "\
N is at most 20,000, or 2,000 with --by-square. Up to 32 it also forecasts the time of an exact \
count. With --samples and --seed, the estimate of the total is repeatable, and a forecast needs --forecast.

Examples:
  queenside estimate 28
  queenside estimate 1000 --seconds 60
  queenside estimate 24 --samples 10000 --seed 1 --json
  queenside estimate 200 --by-square --plot shape.png";

/// Estimate a total, and the time to count it, from a sample
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Verb {
    #[command(flatten)]
    estimate: Estimate,
    #[command(flatten, next_help_heading = None)]
    limits: Limits,
    /// Draw the shares of --by-square as a heat map, in place of printing them
    #[arg(long, value_name = "FILE.svg|png", value_parser = Output::ending_in(PICTURES), requires = "by_square")]
    plot: Option<Output>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Verb {
    pub fn run(self) -> Result<Answer> {
        warn_of_software(self.estimate.way.kernel);
        let report = self.limits.run(|control| self.estimate.run(control));
        if matches!(report, Err(Error::TimedOut)) && self.limits.time_limit.is_none() {
            note("a forecast at this size needs more --seconds");
        }
        let report @ Estimated { n, total, forecast, shares, .. } = &report?;
        let mut words = figures::estimate(total, "solutions");
        if forecast.plan.is_some() {
            let [low, high] = [forecast.seconds_low, forecast.seconds_high].map(figures::duration);
            let [here, on_one] = [forecast.seconds, forecast.core_seconds].map(figures::duration);
            words += &format!("\nan exact count would take about {here} here ({low} to {high})");
            if here != on_one {
                words += &format!(", or {on_one} on one core");
            }
        }
        let title = format!("Where queens stand for n = {n}, from {} samples", total.samples);
        let mut plotted = Ok(());
        match (shares, &self.plot) {
            (Some(shares), Some(plot)) => plotted = plot.draw(heat::svg(shares, &title)),
            (Some(shares), None) if !self.json => {
                let decimals = 3 + n.max(&1).ilog10() as usize;
                words += "\n";
                words += &figures::grid(shares, |share| format!("{share:.decimals$}"));
            }
            _ => {}
        }
        plotted.and(if self.json { print_json(report) } else { print(words) }).map(|_| Answer::Yes)
    }
}
