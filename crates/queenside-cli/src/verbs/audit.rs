use std::path::PathBuf;

use anyhow::Result;
use queenside::ledger::{Audit, Ledgers, Mismatch};

use super::adapters::warn_of_software;
use crate::exit::Answer;
use crate::job::Limits;
use crate::output::figures::counted;
use crate::output::{note, print, print_json};

const HELP: &str = "\
Unless --method and --kernel name others, each block gets the method that did not count it, on the \
fastest kernel of this processor that did not. Exits 1 if any recount differs.

Examples:
  queenside audit run.ledger --all
  queenside audit q29/ --sample 100 --seed 1";

/// Recount blocks of some ledgers by the other method
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Verb {
    /// Ledgers, or folders of *.ledger files, or - for standard input
    #[arg(value_name = "LEDGER", required = true)]
    ledgers: Vec<PathBuf>,
    #[command(flatten)]
    audit: Audit,
    #[command(flatten)]
    limits: Limits,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Verb {
    pub fn run(self) -> Result<Answer> {
        let ledgers = Ledgers::read(&self.ledgers)?;
        warn_of_software(self.audit.kernel.unwrap_or_default());
        let report = self.limits.run(|control| self.audit.run(&ledgers, control))?;
        let answer = Answer::of(report.mismatches.is_empty());
        if self.json {
            return print_json(&report).map(|_| answer);
        }
        for found in &report.mismatches {
            let Mismatch { block, ledger, recorded, recorded_by, recounted, .. } = found;
            print(format_args!(
                "{ledger}: block {block} is {recorded} by {recorded_by}, but {recounted} by {} on {}",
                found.method, found.recounted_by
            ))?;
        }
        let (audited, differed) =
            (counted(report.blocks.len() as u64, "block"), report.mismatches.len());
        let (status, held, all) = (report.status, ledgers.blocks_counted(), ledgers.blocks());
        print(format_args!(
            "{status}: recounted {audited}, and {differed} differed; the ledgers hold {held} of {all}"
        ))?;
        if answer == Answer::No {
            note(
                "`queenside merge --salvage` with --drop-block or --drop-kernel has them counted again",
            );
        }
        Ok(answer)
    }
}
