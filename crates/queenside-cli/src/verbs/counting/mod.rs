//! Verbs that count solutions.

mod audit;
mod count;
mod estimate;
mod merge;
mod slurm;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use queenside::count::{Kernel, Method};

use crate::arguments;
use crate::exit::Answer;
use crate::job::Job;
use crate::output::writable;
use crate::verbs::adapters::warn_of_software;

#[derive(clap::Subcommand)]
pub enum Verb {
    Count(count::Count),
    Estimate(estimate::Estimate),
    Merge(merge::Merge),
    Audit(audit::Audit),
    Slurm(slurm::Slurm),
}

impl Verb {
    pub fn run(self, program: Option<PathBuf>) -> Result<Answer> {
        match self {
            Self::Count(verb) => verb.run(),
            Self::Estimate(verb) => verb.run(),
            Self::Merge(verb) => verb.run(),
            Self::Audit(verb) => verb.run(),
            Self::Slurm(verb) => verb.run(program),
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
enum MethodName {
    /// Count dark and light squares apart, by the faster of halves and pairs
    #[value(alias = "color")]
    Colour,
    /// Visit every placement of each colour; the faster on small boards
    Halves,
    /// Count the last two queens of each colour in bulk; the faster on large boards
    Pairs,
    /// Visit every solution, to check the others against
    Backtrack,
}

/// For the verbs that work on blocks, which backtracking has none of.
fn block_method() -> impl TypedValueParser<Value = MethodName> {
    let names = MethodName::value_variants().iter().filter_map(ValueEnum::to_possible_value);
    let names = names.map(|name| name.clone().hide(name.matches("backtrack", false)));
    PossibleValuesParser::new(names).try_map(|name| MethodName::from_str(&name, false))
}

impl From<MethodName> for Method {
    fn from(name: MethodName) -> Self {
        match name {
            MethodName::Colour => Self::Colour,
            MethodName::Halves => Self::Halves,
            MethodName::Pairs => Self::Pairs,
            MethodName::Backtrack => Self::Backtrack,
        }
    }
}

/// What does the counting.
#[derive(clap::Args)]
struct Hardware {
    /// auto, portable, avx2, avx512, neon, gpu, or gpu:I for adapter I of `queenside adapters`
    #[arg(long, default_value = "auto")]
    kernel: Kernel,

    /// Threads to use [default: all]
    #[arg(long, value_name = "T", value_parser = arguments::positive, allow_negative_numbers = true)]
    threads: Option<NonZeroUsize>,
}

impl Hardware {
    fn start(&self) -> Job {
        warn_of_software(self.kernel);
        Job::start(self.threads, None)
    }
}

fn not_standard_output(path: PathBuf) -> Result<PathBuf, &'static str> {
    if path == Path::new("-") { Err("a ledger must be a file") } else { Ok(path) }
}

/// A ledger that may exist, in a folder that need not be writable.
fn ledger_to_resume() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(not_standard_output)
}

fn new_ledger() -> impl TypedValueParser<Value = PathBuf> {
    let is_new = |path: PathBuf| match path.exists() {
        true => Err("it exists, and a salvage overwrites nothing"),
        false => not_standard_output(path),
    };
    writable().try_map(is_new)
}
