//! Times whole programs, so that benchmarks can give ratios from one run.

use std::io::Read;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use wait4::Wait4;

/// One finished run of a program.
pub struct Run {
    /// How it ended.
    pub status: ExitStatus,
    /// What it printed on standard output.
    pub output: String,
    /// Time on the clock.
    pub wall: Duration,
    /// User and system time, over all its threads.
    pub processor: Duration,
    /// Its largest resident size.
    pub peak_bytes: u64,
}

/// Runs `command` to its end.
pub fn run(command: &mut Command) -> Result<Run> {
    let start = Instant::now();
    command.stdin(Stdio::null()).stdout(Stdio::piped());
    let mut child = command.spawn().with_context(|| format!("cannot run {command:?}"))?;
    let mut output = String::new();
    child.stdout.take().context("no standard output")?.read_to_string(&mut output)?;
    let usage = child.wait4()?;
    Ok(Run {
        status: usage.status,
        output,
        wall: start.elapsed(),
        processor: usage.rusage.utime + usage.rusage.stime,
        peak_bytes: usage.rusage.maxrss,
    })
}

/// Runs `command`, which must exit with 0.
pub fn succeed(command: &mut Command) -> Result<Run> {
    let run = run(command)?;
    anyhow::ensure!(run.status.success(), "{command:?} failed");
    Ok(run)
}

/// The `queenside` binary that was built beside this benchmark.
pub fn queenside() -> Result<Command> {
    let path = std::env::current_exe()?.with_file_name("queenside");
    anyhow::ensure!(path.exists(), "{} is missing: run `cargo build --release`", path.display());
    Ok(Command::new(path))
}
