//! The `queenside` command line: arguments in, a library call, output.
//!
//! **This library is internal.** It lets the Python package carry the same program, and any release
//! may change it.

mod exit;
mod help;
mod input;
mod job;
mod manual;
mod output;
mod slurm;
mod stop;
mod tally;
mod verbs;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::{CommandFactory, FromArgMatches, Parser};

/// Count, find, check and complete solutions of the N-Queens problem.
#[derive(Parser)]
#[command(name = "queenside", bin_name = "queenside", version, after_help = exit::HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Solve(Box<verbs::solve::Verb>),
    Complete(Box<verbs::complete::Verb>),
    Generate(Box<verbs::generate::Verb>),
    Export(Box<verbs::export::Verb>),
    Verify(Box<verbs::verify::Verb>),
    Show(Box<verbs::show::Verb>),
    Count(Box<verbs::count::Verb>),
    Estimate(Box<verbs::estimate::Verb>),
    List(Box<verbs::list::Verb>),
    Rank(Box<verbs::rank::Verb>),
    Sample(Box<verbs::sample::Verb>),
    Merge(Box<verbs::merge::Verb>),
    Audit(Box<verbs::audit::Verb>),
    Slurm(Box<slurm::Verb>),
    Adapters(Box<verbs::adapters::Verb>),
    Trace(Box<verbs::trace::Verb>),
    Measure(Box<verbs::measure::Verb>),
    Study(Box<verbs::study::Verb>),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    fn run(self, program: Option<PathBuf>) -> anyhow::Result<exit::Answer> {
        match self {
            Self::Solve(verb) => verb.run(),
            Self::Complete(verb) => verb.run(),
            Self::Generate(verb) => verb.run(),
            Self::Export(verb) => verb.run(),
            Self::Verify(verb) => verb.run(),
            Self::Show(verb) => verb.run(),
            Self::Count(verb) => verb.run(),
            Self::Estimate(verb) => verb.run(),
            Self::List(verb) => verb.run(),
            Self::Rank(verb) => verb.run(),
            Self::Sample(verb) => verb.run(),
            Self::Merge(verb) => verb.run(),
            Self::Audit(verb) => verb.run(),
            Self::Slurm(verb) => verb.run(program),
            Self::Adapters(verb) => verb.run(),
            Self::Trace(verb) => verb.run(),
            Self::Measure(verb) => verb.run(),
            Self::Study(verb) => verb.run(),
            Self::Completions(completions) => completions.run(Cli::command()),
            Self::Man(man) => man.run(Cli::command()),
        }
    }
}

/// Runs the program, once in a process, and returns its exit code. `program` is what a cluster's
/// jobs are to start, if that is not this executable.
pub fn run(arguments: impl IntoIterator<Item = OsString>, program: Option<PathBuf>) -> u8 {
    if let Err(error) = stop::start_watching() {
        return exit::code(Err(error.into()));
    }
    let parsed = help::tidied(Cli::command()).try_get_matches_from(arguments);
    let code = match parsed.and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, matches))) {
        Ok((cli, matches)) => {
            exit::code(output::refuse_clashes(&matches).and_then(|()| cli.command.run(program)))
        }
        Err(error) => exit::usage(error),
    };
    // A host's own exit would not do this. Each result has already been flushed, and checked.
    let _ = io::stdout().flush();
    code
}
