use std::path::PathBuf;

use anyhow::{Result, ensure};
use queenside::count::Plan;
use queenside::ledger::{Ledgers, Salvage, SalvageReport};
use queenside::request::{Classing, Merged};

use super::count::words;
use crate::exit::Answer;
use crate::job::Limits;
use crate::output::{Output, note, print, print_json};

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
pub struct Verb {
    /// Ledgers, or folders of *.ledger files, or - for standard input
    #[arg(value_name = "LEDGER", required = true)]
    ledgers: Vec<PathBuf>,
    #[command(flatten)]
    classing: Classing,
    #[command(flatten)]
    limits: Limits,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Copy the sound lines to a new ledger, which a count can resume
    #[arg(long, requires = "output", conflicts_with_all = ["fundamental", "classes"], help_heading = "Salvage")]
    salvage: bool,
    /// The new ledger, which must not exist; a total goes to standard output
    #[arg(short, long, value_name = "NEW", requires = "salvage", help_heading = "Salvage")]
    output: Option<Output>,
    #[command(flatten, next_help_heading = "Salvage")]
    options: Salvage,
}

impl Verb {
    pub fn run(self) -> Result<Answer> {
        let Some(new) = self.output.as_deref() else {
            ensure!(self.options == Salvage::default(), "the options of a salvage need --salvage");
            let ledgers = Ledgers::read(&self.ledgers)?;
            let merged = self.limits.run(|control| self.classing.merge(&ledgers, control))?;
            return tell(&merged, self.json);
        };
        let report = self.options.run(&self.ledgers, new)?;
        note("a merge of a folder reads every ledger there, so move the old ones away");
        if report.damaged > 0 && report.shard.of() == 1 && self.options.shard.is_none() {
            note(
                "the new ledger is for the whole count; if the old one was a shard's, give --shard",
            );
        }
        if self.json {
            return print_json(&report).map(|_| Answer::Yes);
        }
        let SalvageReport { n, shard, kept, damaged, dropped, conflicting, .. } = report;
        let shard = if shard.of() > 1 { format!(" --shard {shard}") } else { String::new() };
        print(format_args!(
            "blocks kept: {kept}\ndamaged lines: {damaged}\nlines dropped as asked: {dropped}\n\
             blocks whose repeats differ: {conflicting}\n\
             resume with: queenside count {n}{shard} --ledger {}",
            shlex::try_quote(&new.to_string_lossy())?
        ))?;
        Ok(Answer::Yes)
    }
}

/// Prints the total, or what it lacks.
pub fn tell(merged: &Merged, json: bool) -> Result<Answer> {
    let Merged { counted, blocks, blocks_counted, .. } = merged;
    if json {
        print_json(merged)?;
    } else if counted.total.is_some() {
        print(words(counted, ""))?;
    } else {
        let range = |&(first, last): &(u64, u64)| {
            if first == last { first.to_string() } else { format!("{first}-{last}") }
        };
        print(format_args!(
            "incomplete: {blocks_counted} of {blocks} blocks are counted\nunfinished shards: {}\nmissing blocks: {}",
            first_few(&merged.missing_shards, ToString::to_string),
            first_few(&merged.missing_blocks, range),
        ))?;
        let usual = Plan::for_size(counted.rules.size().rows);
        if let Some(plan) = counted.plan.filter(|&plan| plan != usual) {
            note(format!(
                "these ledgers follow plan {plan}, so start any new one with --plan {plan}"
            ));
        }
    }
    Ok(counted.total.map_or(Answer::GaveUp, |_| Answer::Yes))
}

fn first_few<T>(items: &[T], name: impl Fn(&T) -> String) -> String {
    let named = items.iter().take(NAMED).map(name).collect::<Vec<_>>().join(" ");
    if items.len() > NAMED { named + " ... (--json lists all)" } else { named }
}
