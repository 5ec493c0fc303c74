//! `queenside merge`

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Result;
use queenside::count::{Ledgers, Plan, Salvage, SalvageReport, Shard};
use serde_json::json;

use super::count::Report;
use crate::arguments;
use crate::exit::Answer;
use crate::job::Job;
use crate::output::{note, print};

const HELP: &str = "\
Exits 3, naming what is missing, unless every block is there.

Examples:
  queenside merge 0.ledger 1.ledger --fundamental
  queenside merge damaged.ledger --salvage -o new.ledger";

/// The most shards or ranges of blocks that are named in words. JSON has them all.
const NAMED: usize = 20;

/// Add up the ledgers of a count
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Merge {
    /// Ledgers, or folders of *.ledger files, or - for standard input
    #[arg(value_name = "LEDGER", required = true)]
    ledgers: Vec<PathBuf>,

    #[command(flatten)]
    report: Report,

    /// Threads for --fundamental and --classes [default: all]
    #[arg(long, value_name = "T", value_parser = arguments::positive)]
    threads: Option<NonZeroUsize>,

    #[command(flatten)]
    salvage: SalvageOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Salvage")]
struct SalvageOptions {
    /// Copy the sound lines to a new ledger, which a count can resume
    #[arg(long, requires = "output", conflicts_with_all = ["fundamental", "classes"])]
    salvage: bool,

    /// The new ledger, which must not exist; a total goes to standard output
    #[arg(short, long, value_name = "NEW", requires = "salvage", value_parser = super::new_ledger())]
    output: Option<PathBuf>,

    /// Leave out the lines of this kernel (avx2), method (pairs) or both (pairs-avx2)
    #[arg(long, value_name = "KERNEL", requires = "salvage")]
    drop_kernel: Option<String>,

    /// Leave out the lines of this version; with --drop-kernel, only the lines of both
    #[arg(long, value_name = "VERSION", requires = "salvage")]
    drop_version: Option<String>,

    /// Leave out these blocks, such as 7,12, after a failed audit
    #[arg(long, value_name = "BLOCKS", value_delimiter = ',', value_parser = arguments::whole::<u64>, requires = "salvage")]
    drop_block: Vec<u64>,

    /// Keep only the lines of this plan: 1 or 2
    #[arg(long, value_name = "P", requires = "salvage")]
    plan: Option<Plan>,

    /// The new ledger's shard, if the old header is lost [default: as before, or 0/1]
    #[arg(long, value_name = "I/K", requires = "salvage")]
    shard: Option<Shard>,
}

impl Merge {
    pub fn run(self) -> Result<Answer> {
        match &self.salvage.output {
            Some(new) => self.salvage(new),
            None => print_total(
                &Ledgers::read_with(&self.ledgers, io::stdin())?,
                &self.report,
                self.threads,
            ),
        }
    }

    fn salvage(&self, new: &Path) -> Result<Answer> {
        let options = &self.salvage;
        let salvage = options.drop_kernel.iter().fold(Salvage::new(), Salvage::drop_kernel);
        let salvage = options.drop_version.iter().fold(salvage, Salvage::drop_version);
        let salvage = options.drop_block.iter().copied().fold(salvage, Salvage::drop_block);
        let salvage = options.shard.into_iter().fold(salvage, Salvage::shard);
        let salvage = options.plan.into_iter().fold(salvage, Salvage::plan);
        let SalvageReport { n, plan, shard, kept, damaged, dropped, conflicting, .. } =
            salvage.run_with(&self.ledgers, io::stdin(), new)?;
        if self.report.json {
            print(json!({
                "n": n,
                "shard": shard.to_string(),
                "kept": kept,
                "damaged": damaged,
                "dropped": dropped,
                "conflicting": conflicting,
                "plan": plan.number(),
            }))?;
        } else {
            let shard = if shard.of() > 1 { format!(" --shard {shard}") } else { String::new() };
            print(format_args!(
                "blocks kept: {kept}\ndamaged lines: {damaged}\nlines dropped as asked: {dropped}\n\
                 blocks whose repeats differ: {conflicting}\n\
                 resume with: queenside count {n}{shard} --ledger {}",
                shlex::try_quote(&new.to_string_lossy())?
            ))?;
        }
        Ok(Answer::Yes)
    }
}

/// Prints the total, or what it lacks.
pub fn print_total(
    ledgers: &Ledgers,
    report: &Report,
    threads: Option<NonZeroUsize>,
) -> Result<Answer> {
    if let Some(total) = ledgers.checked_total()? {
        report.print(ledgers.n(), Some(ledgers.plan()), total, Job::start(threads, None))?;
        return Ok(Answer::Yes);
    }
    let shards: Vec<String> = ledgers.missing_shards().iter().map(Shard::to_string).collect();
    let blocks: Vec<_> =
        ledgers.missing_blocks().into_iter().map(|range| range.into_inner()).collect();
    if report.json {
        print(json!({
            "n": ledgers.n(),
            "blocks": ledgers.blocks(),
            "blocks_counted": ledgers.blocks_counted(),
            "missing_shards": shards,
            "missing_blocks": blocks,
            "plan": ledgers.plan().number(),
        }))?;
    } else {
        let range = |&(first, last): &(u64, u64)| {
            if first == last { first.to_string() } else { format!("{first}-{last}") }
        };
        print(format_args!(
            "incomplete: {} of {} blocks are counted\nunfinished shards: {}\nmissing blocks: {}",
            ledgers.blocks_counted(),
            ledgers.blocks(),
            first_few(&shards, String::clone),
            first_few(&blocks, range),
        ))?;
        let plan = ledgers.plan();
        if plan != Plan::for_new_ledger(ledgers.n()) {
            note(format_args!(
                "these ledgers follow plan {plan}, so start any new one with --plan {plan}"
            ));
        }
    }
    Ok(Answer::GaveUp)
}

fn first_few<T>(items: &[T], name: impl Fn(&T) -> String) -> String {
    let named = items.iter().take(NAMED).map(name).collect::<Vec<_>>().join(" ");
    if items.len() > NAMED { named + " ... (--json lists all)" } else { named }
}
