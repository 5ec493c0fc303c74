//! Projects the cost of boards too large to finish, so that tuning serves them.

use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::Result;
use clap::Parser;
use queenside::Control;
use queenside::count::{Algorithm, Counter, Kernel, Plan};
use queenside::sample::Sampling;

/// Projects exact counts on one thread, in core-days: by halves on plan 1, by pairs on plans 2 and 3
/// with each kernel, all in turn. It prints the means of several rounds
#[derive(Parser)]
#[command(after_help = "Example: kernel 26 28 --kernels avx512,avx2")]
struct Arguments {
    /// The sizes of board
    #[arg(default_values_t = [26, 27, 28, 29])]
    sizes: Vec<usize>,

    /// Rounds, each with a sample of its own
    #[arg(long, default_value_t = 4, value_parser = clap::value_parser!(u64).range(1..))]
    rounds: u64,

    /// The time for each of our samples
    #[arg(long, default_value_t = 10)]
    seconds: u64,

    /// The kernels for pairs. Halves take the first
    #[arg(long, default_value = "auto", value_delimiter = ',')]
    kernels: Vec<Kernel>,
}

fn main() -> Result<()> {
    let Arguments { sizes, rounds, seconds, kernels } = Arguments::parse();
    let (sampling, control) =
        (Sampling::Time(Duration::from_secs(seconds)), Control::new().threads(NonZeroUsize::MIN));
    for n in sizes {
        let mut ours = vec![(Algorithm::Halves, Plan::One, kernels[0])];
        for plan in [Plan::Two, Plan::Three].into_iter().filter(|plan| plan.check(n).is_ok()) {
            ours.extend(kernels.iter().map(|&kernel| (Algorithm::Pairs, plan, kernel)));
        }
        let name = |(method, plan, kernel): &_| format!("{method}, plan {plan}, {kernel}");
        let names: Vec<_> = ours.iter().map(name).collect();
        let mut days = vec![Vec::new(); names.len()];
        for seed in 0..rounds {
            for (days, &(method, plan, kernel)) in days.iter_mut().zip(&ours) {
                let counter = Counter::new(n).method(method).kernel(kernel).plan(plan);
                days.push(counter.estimate(sampling, seed, &control)?.1.core_seconds / 86_400.0);
            }
        }
        for (name, days) in names.iter().zip(days) {
            let mean = days.iter().sum::<f64>() / days.len() as f64;
            println!("{n:2} {name:>24} {mean:10.3} {days:.3?}");
        }
    }
    Ok(())
}
