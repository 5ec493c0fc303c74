//! `queenside audit`

use std::io;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use queenside::count::{self, Ledgers, Mismatch, Plan};
use serde_json::json;

use super::{Hardware, MethodName};
use crate::arguments;
use crate::exit::Answer;
use crate::job::seed_or_drawn;
use crate::output::{figures, note, print};

const HELP: &str = "\
Unless --method and --kernel name others, each block gets the method that did not count it, on the \
fastest kernel of this processor that did not. Exits 1 if any recount differs.

Examples:
  queenside audit run.ledger --all
  queenside audit q29/ --sample 100 --seed 1";

/// Recount blocks of some ledgers by the other method
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Audit {
    /// Ledgers, or folders of *.ledger files, or - for standard input
    #[arg(value_name = "LEDGER", required = true)]
    ledgers: Vec<PathBuf>,

    /// Recount this many blocks, drawn at random
    #[arg(long, value_name = "B", default_value = "10", value_parser = arguments::positive)]
    sample: NonZeroUsize,

    /// Recount every block
    #[arg(long, conflicts_with = "sample")]
    all: bool,

    /// Chooses the sample [default: drawn, and reported]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// How to recount [default: halves for what pairs counted, and pairs for what halves did]
    #[arg(long, value_parser = super::block_method())]
    method: Option<MethodName>,

    /// Refuse ledgers of any other plan than this: 1 or 2
    #[arg(long, value_name = "P")]
    plan: Option<Plan>,

    #[command(flatten)]
    hardware: Hardware,

    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Audit {
    pub fn run(self) -> Result<Answer> {
        let ledgers = Ledgers::read_with(&self.ledgers, io::stdin())?;
        let audit = if self.all {
            count::Audit::all()
        } else {
            count::Audit::sample(self.sample.get(), seed_or_drawn(self.seed))
        };
        let audit = self.method.map(Into::into).into_iter().fold(audit, count::Audit::method);
        let audit = self.plan.into_iter().fold(audit, count::Audit::plan);
        let job = self.hardware.start();
        let report = audit.kernel(self.hardware.kernel).run(&ledgers, job.control())?;
        drop(job);

        let passed = report.mismatches.is_empty();
        let verdict = if passed { "passed" } else { "failed" };
        if self.json {
            let mismatches: Vec<_> = report.mismatches.iter().map(mismatch_object).collect();
            print(
                json!({"n": ledgers.n(), "status": verdict, "blocks": report.blocks, "mismatches": mismatches, "plan": ledgers.plan().number()}),
            )?;
        } else {
            for Mismatch {
                block,
                ledger,
                recorded,
                recorded_by,
                recounted,
                recounted_by,
                method,
                ..
            } in &report.mismatches
            {
                let ledger = ledger.display();
                print(format_args!(
                    "{ledger}: block {block} is {recorded} by {recorded_by}, but {recounted} by {method} on {recounted_by}"
                ))?;
            }
            let (audited, differed) =
                (figures::counted(report.blocks.len() as u64, "block"), report.mismatches.len());
            print(format_args!(
                "{verdict}: recounted {audited}, and {differed} differed; the ledgers hold {} of {}",
                ledgers.blocks_counted(),
                ledgers.blocks()
            ))?;
            if !passed {
                note(
                    "`queenside merge --salvage` with --drop-block or --drop-kernel has them counted again",
                );
            }
        }
        Ok(if passed { Answer::Yes } else { Answer::No })
    }
}

fn mismatch_object(mismatch: &Mismatch) -> serde_json::Value {
    json!({
        "block": mismatch.block,
        "ledger": mismatch.ledger.display().to_string(),
        "recorded": mismatch.recorded.to_string(),
        "recorded_by": mismatch.recorded_by,
        "recounted": mismatch.recounted.to_string(),
        "recounted_by": mismatch.recounted_by.to_string(),
        "method": mismatch.method.to_string(),
    })
}
