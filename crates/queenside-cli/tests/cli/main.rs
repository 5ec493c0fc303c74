//! The command line, run as a user runs it.

mod batches;
mod boards;
mod completing;
mod counting;
#[cfg(unix)]
mod docs;
mod files;
mod ledgers;
mod loud;
mod manual;
mod proving;
mod puzzles;
mod reading;
mod released;
mod rules;
mod sampling;
mod searching;
#[cfg(unix)]
mod slurm;
#[cfg(unix)]
mod slurm_faults;
#[cfg(unix)]
mod stopping;

use std::path::Path;

use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_queenside");

/// The exit code, standard output and standard error.
type Ran = (i32, String, String);

/// `arguments` are split as a shell would.
fn command(folder: &Path, program: &str, arguments: &str) -> std::process::Command {
    let mut command = std::process::Command::new(program);
    command.args(shlex::split(arguments).unwrap()).current_dir(folder);
    command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command
}

fn finish(command: std::process::Command, input: impl Into<Vec<u8>>) -> Ran {
    // A refusal that is not made could otherwise run for years.
    let (mut command, patience) =
        (assert_cmd::Command::from_std(command), std::time::Duration::from_secs(240));
    let output = command.timeout(patience).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn run_in(folder: &Path, arguments: &str) -> Ran {
    finish(command(folder, PROGRAM, arguments), "")
}

fn run(arguments: &str, input: impl Into<Vec<u8>>) -> Ran {
    finish(command(tempfile::tempdir().unwrap().path(), PROGRAM, arguments), input)
}

/// The output of a run that succeeds without a word on standard error.
fn printed(arguments: &str, input: &str) -> String {
    let (code, output, errors) = run(arguments, input);
    assert_eq!((code, errors.as_str()), (0, ""), "{arguments}");
    output
}

fn object((code, output, _): Ran) -> (i32, Value) {
    (code, serde_json::from_str(&output).unwrap())
}
