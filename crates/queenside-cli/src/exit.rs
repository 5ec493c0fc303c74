//! Exit codes, and the message that goes with a failure.

use std::io;
use std::process::ExitCode;

use clap::error::ErrorKind;
use queenside::Error;

use crate::job;
use crate::output::note;

pub const HELP: &str = "Exit codes: 0 done or yes, 1 a proved no, 2 bad usage or input, 3 gave up, \
                        130 or 143 interrupted.";

const BAD_INPUT: u8 = 2;

/// How a verb that ran to its end answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Yes = 0,
    No = 1,
    GaveUp = 3,
}

impl From<Answer> for ExitCode {
    fn from(answer: Answer) -> Self {
        Self::from(answer as u8)
    }
}

pub fn failure(error: &anyhow::Error) -> ExitCode {
    let mut io_errors = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    if io_errors.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let (prefix, code) = match error.downcast_ref() {
        Some(Error::Cancelled) => ("", job::signal_exit_code().into()),
        Some(Error::TimedOut) => ("", Answer::GaveUp.into()),
        Some(Error::NoSolution(_)) => ("impossible: ", Answer::No.into()),
        _ => ("error: ", BAD_INPUT.into()),
    };
    note(format_args!("{prefix}{error:#}"));
    code
}

pub fn usage(error: &clap::Error) -> ExitCode {
    // These need no usage text after them.
    if matches!(error.kind(), ErrorKind::ValueValidation | ErrorKind::ArgumentConflict) {
        let text = error.to_string();
        let message = text.split("\n\n").next().unwrap_or_default();
        note(message.replace("\n ", ""));
        return BAD_INPUT.into();
    }
    error.exit()
}
