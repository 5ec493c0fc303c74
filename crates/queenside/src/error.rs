//! The one error type of the library.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use crate::numbers::grouped;

/// A result whose error is this library's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a call gave no answer. Every message is one line, fit to show a user.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An argument, or a combination of arguments, makes no sense.
    #[error("{0}")]
    Invalid(String),
    /// Options clash, or one is of the wrong kind. The name of each stands in backticks, so that a
    /// front end can spell it in its own way.
    #[error("{0}")]
    Options(String),
    /// A list has no such position.
    #[error(
        "position {} is past the end: the list has {}, numbered from 0",
        grouped(position),
        grouped(len)
    )]
    #[non_exhaustive]
    PastTheEnd {
        /// The position asked for.
        position: u128,
        /// The length of the list.
        len: u128,
    },
    /// A size is past a stated limit.
    #[error("{what} is {given}, past the limit of {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// The quantity that is too large.
        what: &'static str,
        /// Its value.
        given: u64,
        /// The largest value allowed.
        limit: u64,
    },
    /// Text could not be read.
    #[error("line {line}, column {column}: {message}")]
    #[non_exhaustive]
    Parse {
        /// The line of the fault, from 1.
        line: usize,
        /// The character within that line, from 1.
        column: usize,
        /// What is wrong there.
        message: String,
        /// What would mend it.
        remedy: Option<Remedy>,
    },
    /// A board was required, and it is proved that none exists.
    #[error("no solution exists for n = {0}")]
    NoSolution(usize),
    /// A board was required, and it is proved that none keeps the clues.
    #[error("no solution keeps all the clues")]
    NoCompletion,
    /// This machine or build cannot do what was asked, or a device failed at it.
    #[error("{0}")]
    Unavailable(String),
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system reported.
        cause: io::Error,
    },
    /// A ledger is damaged, in use, or not the one for this count. It has not been changed.
    #[error("{}: {message}", path.display())]
    #[non_exhaustive]
    Ledger {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        message: String,
        /// What would mend it.
        remedy: Option<Remedy>,
    },
    /// A result failed its own check: a fault in this library or in the hardware.
    #[error("self-check failed: {0}")]
    SelfCheck(String),
    /// [`Control::cancel`](crate::Control::cancel) was called.
    #[error("interrupted")]
    Cancelled,
    /// The time limit passed during a job that has no partial answer.
    #[error("gave up: the time limit was reached")]
    TimedOut,
    /// A job that tries at random has used up its tries. That proves nothing.
    #[error("gave up: {0}")]
    OutOfTries(String),
    /// The system refuses the memory that a board of this size takes.
    #[error("this needs about {} MB of memory, which the system refuses", bytes / 1_000_000)]
    #[non_exhaustive]
    OutOfMemory {
        /// The memory asked for.
        bytes: u64,
    },
}

/// What would mend an [`Error`]. Each front end words it with its own flags or arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// Say whether the numbers count from 0 or from 1.
    GiveBase,
    /// Give the size of the board.
    GiveSize,
    /// Say which mark of a grid is a queen, or which is a blocked square.
    GiveMarks,
    /// Give blocked squares as such, and not in the text of a board.
    GiveBlocked,
    /// Say which column of a table, or field of a record, holds the answers.
    GiveAnswer,
    /// Name a column of a table, which shows that its first row is a header.
    GiveLabel,
    /// Leave the base of the input unsaid, since JSON has its own.
    LeaveBase,
    /// Ask for the boards to be picked out of other text.
    Extract,
    /// Read the text as an instance.
    ReadAsInstance,
    /// Salvage the ledgers, which leaves out damaged lines and repeats that differ.
    Salvage,
    /// Salvage the lines of one plan.
    SalvageOnePlan,
    /// Audit every block, to find the wrong one.
    AuditAll,
}

impl Error {
    /// What would mend it, if the message alone does not say.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::Parse { remedy, .. } | Self::Ledger { remedy, .. } => *remedy,
            _ => None,
        }
    }
}

/// Refuses a job whose tables, of this many bytes an item, the system would not grant. An
/// allocation that failed in the middle of the job would abort the process.
pub(crate) fn within_memory(items: usize, bytes_each: u64) -> Result<()> {
    const ALWAYS_GRANTED: u64 = 1 << 24;
    let (bytes, mut trial) = (items as u64 * bytes_each, Vec::<u8>::new());
    let is_granted = bytes < ALWAYS_GRANTED
        || usize::try_from(bytes).is_ok_and(|bytes| trial.try_reserve_exact(bytes).is_ok());
    // An allocation that nothing uses may be optimised away.
    std::hint::black_box(trial);
    if is_granted { Ok(()) } else { Err(Error::OutOfMemory { bytes }) }
}

/// Refuses `given` if it is past `limit`.
pub(crate) fn within_limit(what: &'static str, given: usize, limit: usize) -> Result<()> {
    if given <= limit {
        return Ok(());
    }
    Err(Error::TooLarge { what, given: given as u64, limit: limit as u64 })
}

/// Refuses options that break a rule.
pub(crate) fn require(holds: bool, rule: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::Options(rule.into())) }
}

/// An option that is a time. One too long to hold is as good as for ever.
pub(crate) fn seconds(name: &str, seconds: f64) -> Result<Duration> {
    require(seconds >= 0.0, &format!("`{name}` must be 0 or more"))?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}
