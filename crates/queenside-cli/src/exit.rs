//! Exit codes, and the message that goes with a failure.

use clap::error::{ContextKind, ErrorKind};
use queenside::{Error, Remedy};

use crate::output::note;
use crate::stop::{self, BAD_INPUT, GAVE_UP};

pub const HELP: &str = "Exit codes: 0 done or yes, 1 a proved no, 2 bad usage or input, 3 gave up, \
                        129, 130 or 143 interrupted.";

/// How a verb that ran to its end answered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer {
    Yes = 0,
    No = 1,
    /// Some of its items could not be read, and it has said which.
    Unreadable = BAD_INPUT as isize,
    GaveUp = GAVE_UP as isize,
}

impl Answer {
    pub fn of(is_yes: bool) -> Self {
        if is_yes { Self::Yes } else { Self::No }
    }
}

pub fn code(ended: anyhow::Result<Answer>) -> u8 {
    // Ctrl-C also ends the program that feeds this one, so an answer may be to half the input.
    let error = match (ended, stop::signal_code()) {
        (Ok(answer), None) => return answer as u8,
        (Ok(_), Some(_)) => Error::Cancelled.into(),
        (Err(error), _) => error,
    };
    let (prefix, code) = match error.downcast_ref() {
        Some(Error::Cancelled | Error::TimedOut | Error::OutOfTries(_)) => ("", GAVE_UP),
        Some(Error::NoSolution(_) | Error::NoCompletion) => ("impossible: ", Answer::No as u8),
        _ => ("error: ", BAD_INPUT),
    };
    let cause = |cause: &(dyn std::error::Error + 'static)| {
        cause.downcast_ref().map_or(cause.to_string(), explained)
    };
    note(format_args!("{prefix}{}", Vec::from_iter(error.chain().map(cause)).join(": ")));
    stop::signal_code().unwrap_or(code)
}

/// A message, and the flag that would mend it.
pub fn explained(error: &Error) -> String {
    let Error::Options(rule) = error else { return format!("{error}{}", advice(error)) };
    let flag = |name: &str| format!("--{}", name.replace('_', "-"));
    let is_name = [false, true].into_iter().cycle();
    rule.split('`')
        .zip(is_name)
        .map(|(text, is_name)| if is_name { flag(text) } else { text.into() })
        .collect()
}

pub fn advice(error: &Error) -> &'static str {
    let Some(remedy) = error.remedy() else { return "" };
    match remedy {
        Remedy::GiveBase => "; say where counting starts with --base 0 or --base 1",
        Remedy::GiveSize => "; give its size with -n",
        Remedy::GiveMarks => "; say what it means with --queen-mark or --blocked-mark",
        Remedy::GiveBlocked => "; take the words away, or give them with --queens or --blocked",
        Remedy::GiveAnswer => "; say where the answers are with --answer",
        Remedy::GiveLabel => "; if it is, name one of its columns with --label or --answer",
        Remedy::LeaveBase => "; leave out --base, or use --output-base",
        Remedy::Extract => "; --extract picks boards out of other text",
        Remedy::ReadAsInstance => "; give it to `complete` or `verify --instance`",
        Remedy::Salvage => "; `queenside merge --salvage` copies what is sound to a new ledger",
        Remedy::SalvageOnePlan => {
            "; `queenside merge --salvage --plan P` copies the lines of one plan to a new ledger, \
             and a count on that supplies the rest"
        }
        Remedy::AuditAll => "; `queenside audit --all` finds the wrong block",
        _ => "",
    }
}

pub fn usage(mut error: clap::Error) -> u8 {
    // Its tip, to pass an unknown flag as a value after `--`, is never what was meant.
    if error.kind() == ErrorKind::UnknownArgument {
        error.remove(ContextKind::Suggested);
    }
    // These need no usage text after them.
    if matches!(error.kind(), ErrorKind::ValueValidation | ErrorKind::ArgumentConflict) {
        let text = error.to_string();
        let message = text.split("\n\n").next().unwrap_or_default();
        note(message.replace("\n ", ""));
        return BAD_INPUT;
    }
    error.exit()
}
