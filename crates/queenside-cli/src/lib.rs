//! The `queenside` command line: arguments in, a library call, output.
//!
//! **This library is internal.** It lets the Python package carry the same program, and any release
//! may change it.

mod arguments;
mod exit;
mod help;
mod input;
mod job;
mod manual;
mod output;
mod stop;
mod verbs;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::{CommandFactory, FromArgMatches, Parser};
#[doc(hidden)]
pub use output::names_picture;

/// Count, find, check and complete solutions of the N-Queens problem.
#[derive(Parser)]
#[command(name = "queenside", bin_name = "queenside", version, after_help = exit::HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    #[command(flatten)]
    Verb(Box<verbs::Verb>),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    fn run(self, program: Option<PathBuf>) -> anyhow::Result<exit::Answer> {
        match self {
            Self::Verb(verb) => verb.run(program),
            Self::Completions(completions) => completions.run(Cli::command()),
            Self::Man(man) => man.run(Cli::command()),
        }
    }
}

/// Runs the program, once in a process, and returns its exit code. `program` is what a cluster's
/// jobs are to start, if that is not this executable.
#[doc(hidden)]
pub fn run(arguments: impl IntoIterator<Item = OsString>, program: Option<PathBuf>) -> u8 {
    if let Err(error) = stop::start_watching() {
        return exit::code(Err(error.into()));
    }
    let matches = help::grouped(Cli::command()).try_get_matches_from(arguments);
    let code = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => exit::code(cli.command.run(program)),
        Err(error) => exit::usage(error),
    };
    // A host's own exit would not do this. Each result has already been flushed, and checked.
    let _ = io::stdout().flush();
    code
}
