//! Times `measure` against plain Python, and the local and genetic searches.

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use clap::Parser;
use queenside::find::{Crossover, Genetic, LocalSearch, Method, Strategy};
use queenside::{Control, Outcome};
use queenside_bench::{queenside, succeed};

#[derive(Parser)]
enum Benchmark {
    /// `measure` against the same search in plain Python
    Measure {
        #[arg(default_value_t = 14)]
        n: u64,
    },
    /// Min-conflicts, on 25 seeds
    MinConflicts {
        #[arg(default_values_t = [100, 10_000, 1_000_000])]
        sizes: Vec<usize>,
    },
    /// Both crossovers, on 100 seeds of 2 s each
    Genetic {
        #[arg(default_values_t = [8, 30, 100])]
        sizes: Vec<usize>,
    },
}

fn main() -> Result<()> {
    match Benchmark::parse() {
        Benchmark::Measure { n } => measure(n),
        Benchmark::MinConflicts { sizes } => sizes.into_iter().try_for_each(min_conflicts),
        Benchmark::Genetic { sizes } => sizes.into_iter().try_for_each(genetic),
    }
}

fn measure(n: u64) -> Result<()> {
    let n = n.to_string();
    let ours = succeed(queenside()?.args(["measure", &n, "--threads", "1"]))?;
    let theirs = succeed(Command::new("python3").args(["-c", include_str!("measure.py"), &n]))?;
    ensure!(ours.output.starts_with(&format!("nodes: {}", theirs.output)), "the counts differ");
    let (ours, theirs) = (ours.processor, theirs.processor);
    println!("queenside: {ours:.2?}\npython3: {theirs:.2?}");
    println!("{:.0} times as fast, in processor time", theirs.div_duration_f64(ours));
    Ok(())
}

fn min_conflicts(n: usize) -> Result<()> {
    let (mut steps, mut times) = (Vec::new(), Vec::new());
    for seed in 0..25 {
        let (start, search) = (Instant::now(), LocalSearch::new(Strategy::MinConflicts, seed));
        let run = Method::LocalSearch(search).run(n, &Control::new())?;
        times.push(start.elapsed());
        ensure!(matches!(run.outcome, Outcome::Solved(_)), "seed {seed} gave up");
        steps.push(run.work);
    }
    steps.sort_unstable();
    times.sort_unstable();
    let (fewest, median, most, time) = (steps[0], steps[12], steps[24], times[12]);
    println!("n = {n}: median {median} steps ({fewest} to {most}) in {time:.2?}");
    Ok(())
}

fn genetic(n: usize) -> Result<()> {
    for crossover in [Crossover::Penalty, Crossover::Inherit] {
        let (mut generations, mut times) = (Vec::new(), Vec::new());
        for seed in 0..100 {
            let (start, control) =
                (Instant::now(), Control::new().time_limit(Duration::from_secs(2)));
            let run = Method::Genetic(Genetic::new(seed).crossover(crossover)).run(n, &control)?;
            if matches!(run.outcome, Outcome::Solved(_)) {
                generations.push(run.work);
                times.push(start.elapsed());
            }
        }
        generations.sort_unstable();
        times.sort_unstable();
        print!("n = {n}, {crossover:?}: {} of 100 solved", times.len());
        if let Some(slowest) = times.last() {
            let (generations, time) = (generations[times.len() / 2], times[times.len() / 2]);
            print!("; median {generations} generations in {time:.2?}; slowest {slowest:.2?}");
        }
        println!();
    }
    Ok(())
}
