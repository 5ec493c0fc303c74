//! Counts on a GPU and on all cores of the processor, side by side, and checks every total.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use queenside::Control;
use queenside::count::{Counter, Kernel};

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
    #[arg(long, default_value_t = 24)]
    to: usize,

    /// Each side stops after the first board that takes it this many seconds
    #[arg(long, default_value_t = 15)]
    seconds: u64,
}

/// One column of the table.
struct Side {
    kernel: Kernel,
    last: Duration,
}

impl Side {
    /// The seconds on the clock, which include opening the device and building its shaders.
    fn time(&mut self, n: usize, patience: Duration) -> Result<Option<f64>> {
        if self.last > patience {
            return Ok(None);
        }
        let (kernel, expected, start) = (self.kernel, published(n)?, Instant::now());
        let total = Counter::new(n).kernel(kernel).total(&Control::new())?;
        self.last = start.elapsed();
        ensure!(total == expected, "n = {n}: {kernel} counted {total}, not {expected}");
        Ok(Some(self.last.as_secs_f64()))
    }
}

fn published(n: usize) -> Result<u128> {
    let row = PUBLISHED.lines().find_map(|line| line.strip_prefix(&format!("{n},")));
    let total = row.and_then(|row| row.split(',').next()?.parse().ok());
    total.with_context(|| format!("no total is published for n = {n}"))
}

fn main() -> Result<()> {
    let Options { kernel, from, to, seconds } = Options::parse();
    let kernel = if kernel == Kernel::Gpu { Kernel::GpuAt(0) } else { kernel };
    let adapter = Kernel::adapters()?.into_iter().find(|adapter| adapter.kernel == kernel);
    let adapter = adapter.with_context(|| format!("{kernel} is not an adapter here"))?;
    let (processor, threads) = (Kernel::available()[0], std::thread::available_parallelism()?);
    println!("GPU: {} ({}, {}, {})", adapter.name, adapter.kind, adapter.api, adapter.driver);
    println!("Processor: {processor} on {threads} threads\n");
    println!("| n | Total, checked | GPU | Processor | Processor / GPU |\n|--:|--:|--:|--:|--:|");

    let mut sides = [kernel, processor].map(|kernel| Side { kernel, last: Duration::ZERO });
    let patience = Duration::from_secs(seconds);
    for n in from..=to {
        let (gpu, processor) = (sides[0].time(n, patience)?, sides[1].time(n, patience)?);
        if gpu.or(processor).is_none() {
            break;
        }
        let ratio = gpu.zip(processor).map(|(gpu, processor)| format!("{:.3}", processor / gpu));
        let [gpu, processor] = [gpu, processor]
            .map(|time| time.map(|time| format!("{time:.2} s")).unwrap_or_default());
        println!(
            "| {n} | {} | {gpu} | {processor} | {} |",
            published(n)?,
            ratio.unwrap_or_default()
        );
    }
    Ok(())
}
