//! Shows that `queenside verify` takes linear time and memory: ten times the queens, side by side.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::iter::successors;
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Parser;
use queenside::notation::{Format, Writer};
use queenside_bench::{queenside, run};

#[derive(Parser)]
struct Options {
    /// Queens on the smaller board
    #[arg(long, default_value_t = 1_000_000, value_parser = clap::value_parser!(u32).range(4..=20_000_000))]
    n: u32,

    /// Runs of each size, taken in turn; the median counts
    #[arg(long, default_value_t = 7, value_parser = clap::value_parser!(u8).range(1..))]
    rounds: u8,
}

#[derive(Clone, Copy, PartialEq)]
enum Case {
    Solution,
    OneALine,
    Json,
    Invalid,
}

impl Case {
    const ALL: [(Self, &str); 4] = [
        (Self::Solution, "random solution"),
        (Self::OneALine, "the same, one number a line"),
        (Self::Json, "the same, as JSON"),
        (Self::Invalid, "random permutation"),
    ];

    /// Another process makes the board: a child's peak memory is never less than its parent's.
    fn write(self, n: u32, path: &Path) -> Result<()> {
        if self == Self::Invalid {
            let file = BufWriter::new(File::create(path)?);
            return Ok(Writer::new(Format::Columns).write_columns(
                n as usize,
                shuffled(n),
                file,
            )?);
        }
        let format = if self == Self::Json { "json" } else { "columns" };
        let mut solve = queenside()?;
        solve.args([
            "solve",
            &n.to_string(),
            "--method",
            "local",
            "--seed",
            "1",
            "--format",
            format,
        ]);
        ensure!(run(solve.arg("-o").arg(path))?.status.success(), "no board for n = {n}");
        if self == Self::OneALine {
            let (words, lines) = (BufReader::new(File::open(path)?), path.with_extension("lines"));
            let mut file = BufWriter::new(File::create(&lines)?);
            for word in words.split(b' ') {
                file.write_all(&word?)?;
                file.write_all(b"\n")?;
            }
            file.flush()?;
            std::fs::rename(lines, path)?;
        }
        Ok(())
    }
}

/// A permutation in constant memory: a bijection of whole bits, repeated until it lands below `n`.
fn shuffled(n: u32) -> impl Iterator<Item = u32> {
    let (mask, shift) = (n.next_power_of_two() - 1, n.ilog2() / 2);
    let mix = move |value: u32| {
        (0..3).fold(value, |value, _| (value ^ value >> shift).wrapping_mul(0x9e37_79b1) & mask)
    };
    (0..n).flat_map(move |row| successors(Some(mix(row)), |&c| Some(mix(c))).find(|&c| c < n))
}

fn main() -> Result<()> {
    let Options { n, rounds } = Options::parse();
    let (folder, sizes) = (tempfile::tempdir()?, [n, 10 * n]);
    let paths = sizes.map(|n| folder.path().join(n.to_string()));
    println!("| Board | n = {n} | n = {} | Ratio | Bytes a queen |\n|---|--:|--:|--:|--:|", 10 * n);
    for (case, name) in Case::ALL {
        sizes.iter().zip(&paths).try_for_each(|(&n, path)| case.write(n, path))?;
        let (mut times, mut peak_bytes) = ([Vec::new(), Vec::new()], 0);
        for _ in 0..rounds {
            for (times, path) in times.iter_mut().zip(&paths) {
                let run = run(queenside()?.arg("verify").arg(path))?;
                let verdict = if case == Case::Invalid { "invalid" } else { "solution" };
                ensure!(run.output.starts_with(verdict), "{name}: {}", run.output);
                times.push(run.processor);
                peak_bytes = peak_bytes.max(run.peak_bytes);
            }
        }
        let [small, large] = times.map(median_milliseconds);
        let (ratio, bytes) = (large / small, peak_bytes as f64 / f64::from(10 * n));
        println!("| {name} | {small:.0} ms | {large:.0} ms | {ratio:.1} | {bytes:.1} |");
    }
    Ok(())
}

fn median_milliseconds(mut times: Vec<Duration>) -> f64 {
    times.sort_unstable();
    times[times.len() / 2].as_secs_f64() * 1e3
}
