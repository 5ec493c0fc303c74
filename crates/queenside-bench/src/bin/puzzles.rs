//! Makes puzzles with their steps on one thread, and reports the rate and the memory.

use anyhow::Result;
use queenside_bench::{queenside, succeed};

fn main() -> Result<()> {
    println!("| Kind | n | Puzzles | A second | Peak MB |\n|---|--:|--:|--:|--:|");
    for (kind, n, count) in
        [("puzzle", 12, 1000), ("puzzle", 12, 10_000), ("regions", 9, 100), ("regions", 9, 1000)]
    {
        let file = std::env::temp_dir().join(format!("queenside-{}.jsonl", std::process::id()));
        let arguments = format!("generate {kind} {n} --count {count} --seed 1 --threads 1 -o");
        let run = succeed(queenside()?.args(arguments.split(' ')).arg(&file))?;
        std::fs::remove_file(file)?;
        let rate = f64::from(count) / run.processor.as_secs_f64();
        println!("| {kind} | {n} | {count} | {rate:.0} | {} |", run.peak_bytes >> 20);
    }
    Ok(())
}
