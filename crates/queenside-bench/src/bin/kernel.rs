//! Times the kernel on a fixed sample of boards too large to finish, so that tuning serves them.

use std::num::NonZeroUsize;

use anyhow::Result;
use clap::Parser;
use queenside::Control;
use queenside::count::{Counter, Kernel, Sampling};

/// Projects the cost of exact counts on one thread
#[derive(Parser)]
struct Arguments {
    /// The sizes of board
    #[arg(default_values_t = [24, 27, 28])]
    sizes: Vec<usize>,

    /// Units sampled. A part of a block is timed for every 1,024
    #[arg(long, default_value_t = 16_384)]
    units: u64,

    #[arg(long, default_value = "auto")]
    kernel: Kernel,
}

fn main() -> Result<()> {
    let Arguments { sizes, units, kernel } = Arguments::parse();
    let control = Control::new().threads(NonZeroUsize::MIN);
    println!(" n   half-solutions   ns each   core-days");
    for n in sizes {
        let estimate =
            Counter::new(n).kernel(kernel).estimate(Sampling::Units(units), 1, &control)?;
        let (work, seconds) = (estimate.half_solutions, estimate.core_seconds);
        println!("{n:2} {work:16.3e} {:9.3} {:11.3}", 1e9 * seconds / work, seconds / 86_400.0);
    }
    Ok(())
}
