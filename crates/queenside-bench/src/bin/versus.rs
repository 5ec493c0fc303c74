//! Races `queenside count` against any other counter, and checks both totals.

use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use queenside_bench::{Run, queenside, succeed};

/// Runs both counters in turn, and compares their best times
#[derive(Parser)]
#[command(after_help = "Example: versus 17 18 19 -- ./other-counter --size {}")]
struct Arguments {
    /// The sizes of board
    #[arg(required = true)]
    sizes: Vec<usize>,

    /// Runs of each program
    #[arg(long, default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,

    /// Threads for queenside
    #[arg(long, default_value_t = 1)]
    threads: usize,

    /// The other counter, with {} for n. It must print the total somewhere
    #[arg(last = true, required = true, value_name = "COMMAND")]
    other: Vec<String>,
}

fn main() -> Result<()> {
    let Arguments { sizes, runs, threads, other } = Arguments::parse();
    println!(" n             total   queenside       other   ratio   in processor time");
    for n in sizes {
        let words: Vec<String> =
            other.iter().map(|word| word.replace("{}", &n.to_string())).collect();
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        for _ in 0..runs {
            ours.push(succeed(queenside()?.args([
                "count",
                &n.to_string(),
                "--threads",
                &threads.to_string(),
            ]))?);
            theirs.push(succeed(Command::new(&words[0]).args(&words[1..]))?);
        }
        let total = ours[0].output.trim();
        for run in ours.iter().chain(&theirs) {
            ensure!(
                prints(run, total),
                "the totals differ at n = {n}: {total}, and {:?}",
                run.output
            );
        }
        let [wall, other_wall] = [&ours, &theirs].map(|runs| best(runs, |run| run.wall));
        let [work, other_work] = [&ours, &theirs].map(|runs| best(runs, |run| run.processor));
        let (wall, other_wall) = (wall?, other_wall?);
        println!(
            "{n:2} {total:>17} {wall:9.3} s {other_wall:9.3} s {:7.2} {:19.2}",
            other_wall / wall,
            other_work? / work?
        );
    }
    Ok(())
}

/// Whether `total` is one of the numbers in the output, with or without separators of thousands.
fn prints(run: &Run, total: &str) -> bool {
    let has = |text: &str| text.split(|c: char| !c.is_ascii_digit()).any(|number| number == total);
    has(&run.output) || has(&run.output.replace([',', '_', '\''], ""))
}

fn best(runs: &[Run], time: impl Fn(&Run) -> Duration) -> Result<f64> {
    runs.iter().map(time).min().map(|time| time.as_secs_f64()).context("no runs")
}
