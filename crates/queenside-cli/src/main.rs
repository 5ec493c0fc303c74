//! The `queenside` command line: arguments in, a library call, output.

mod arguments;
mod exit;
mod job;
mod output;
mod verbs;

use std::process::ExitCode;

use clap::Parser;

/// Count, find, check and complete solutions of the N-Queens problem.
#[derive(Parser)]
#[command(name = "queenside", version, after_help = exit::HELP)]
struct Cli {
    #[command(subcommand)]
    verb: verbs::Verb,
}

fn main() -> ExitCode {
    match Cli::try_parse() {
        Ok(cli) => cli.verb.run().map_or_else(|error| exit::failure(&error), ExitCode::from),
        Err(error) => exit::usage(&error),
    }
}
