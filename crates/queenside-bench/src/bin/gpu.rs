//! Checks a GPU against published totals, times both of its shaders beside the processor, and
//! forecasts the records.

use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use queenside::count::{Algorithm, Counter, Kernel, Plan};
use queenside::sample::Sampling;
use queenside::{Control, Error};

const PUBLISHED: &str = include_str!("../../../queenside/tests/counting/published.csv");

#[derive(Parser)]
struct Options {
    /// gpu, or gpu:I for adapter I
    #[arg(long, default_value = "gpu")]
    kernel: Kernel,

    /// The smallest board
    #[arg(long, default_value_t = 16)]
    from: usize,

    /// The largest board
    #[arg(long, default_value_t = 25)]
    to: usize,

    /// The time for each of three columns of totals. Each of four forecasts gets half as much
    #[arg(long, default_value_t = 50)]
    seconds: u64,
}

/// One column of the table.
struct Side {
    kernel: Kernel,
    method: Algorithm,
    time_left: Duration,
}

impl Side {
    /// Pairs on a GPU get one host thread, which is to be enough.
    fn control(&self) -> Control {
        let threads = (self.method == Algorithm::Pairs).then_some(NonZeroUsize::MIN);
        threads.into_iter().fold(Control::new(), Control::threads)
    }

    fn counter(&self, n: usize) -> Counter {
        let counter = Counter::new(n).kernel(self.kernel).method(self.method);
        match self.method {
            Algorithm::Halves => counter.plan(Plan::One),
            Algorithm::Pairs => counter.plan(Plan::Two),
            _ => counter,
        }
    }

    /// The seconds on the clock, which include opening the device and building its shaders.
    fn time(&mut self, n: usize) -> Result<Option<f64>> {
        let (Self { kernel, method, .. }, expected, start) =
            (&*self, published(n)?, Instant::now());
        let total = in_time(self.counter(n).total(&self.control().time_limit(self.time_left)))?;
        let wrong = total.filter(|&total| total != expected);
        ensure!(wrong.is_none(), "n = {n}: {method} on {kernel} counted {wrong:?}, not {expected}");
        self.time_left = self.time_left.saturating_sub(start.elapsed());
        Ok(total.map(|_| start.elapsed().as_secs_f64()))
    }

    fn forecast_hours(&self, n: usize, time: Duration) -> Result<Option<f64>> {
        let estimate = self.counter(n).estimate(Sampling::Time(time), 0, &self.control());
        Ok(in_time(estimate)?.map(|(_, forecast)| forecast.seconds / 3600.0))
    }
}

fn in_time<T>(result: queenside::Result<T>) -> Result<Option<T>> {
    match result {
        Err(Error::TimedOut) => Ok(None),
        result => Ok(Some(result?)),
    }
}

fn published(n: usize) -> Result<u128> {
    let row = PUBLISHED.lines().find_map(|line| line.strip_prefix(&format!("{n},")));
    let total = row.and_then(|row| row.split(',').next()?.parse().ok());
    total.with_context(|| format!("no total is published for n = {n}"))
}

fn cell(figure: Option<f64>, unit: &str) -> String {
    figure.map(|figure| format!("{figure:.2}{unit}")).unwrap_or_default()
}

fn ratio(halves: Option<f64>, pairs: Option<f64>) -> String {
    cell(halves.zip(pairs).map(|(halves, pairs)| halves / pairs), "")
}

fn main() -> Result<()> {
    let Options { kernel, from, to, seconds } = Options::parse();
    let index = if let Kernel::GpuAt(index) = kernel { index } else { 0 };
    let adapter = Kernel::adapters()?.into_iter().nth(index).context("there is no such adapter")?;
    let (processor, threads) = (Kernel::available()[0], std::thread::available_parallelism()?);
    println!("GPU: {} ({}, {}, {})", adapter.name, adapter.kind, adapter.api, adapter.driver);
    println!("Processor: {processor} on {threads} threads\n");
    println!("| n | Total, checked | Halves | Pairs | Halves / pairs | Processor |");
    println!("|--:|--:|--:|--:|--:|--:|");

    let time_left = Duration::from_secs(seconds);
    let sides =
        [(kernel, Algorithm::Halves), (kernel, Algorithm::Pairs), (processor, Algorithm::Colour)];
    let mut sides = sides.map(|(kernel, method)| Side { kernel, method, time_left });
    for n in from..=to {
        let [halves, pairs, cores] = [sides[0].time(n)?, sides[1].time(n)?, sides[2].time(n)?];
        if halves.or(pairs).is_none() {
            break;
        }
        let (total, ratio) = (published(n)?, ratio(halves, pairs));
        let [halves, pairs, cores] = [halves, pairs, cores].map(|time| cell(time, " s"));
        println!("| {n} | {total} | {halves} | {pairs} | {ratio} | {cores} |");
    }
    for n in [28, 30] {
        let forecast = |side: &Side| side.forecast_hours(n, time_left / 2);
        let (halves, pairs) = (forecast(&sides[0])?, forecast(&sides[1])?);
        let ratio = ratio(halves, pairs);
        println!("| {n} | forecast | {} | {} | {ratio} | |", cell(halves, " h"), cell(pairs, " h"));
    }
    println!("\nAn empty cell ran out of time.");
    Ok(())
}
