//! The library's errors as Python exceptions.

use pyo3::exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use queenside::{Error, Remedy};

pyo3::import_exception!(queenside._errors, GaveUpError);
pyo3::import_exception!(queenside._instance, ImpossibleError);
pyo3::import_exception!(queenside._errors, LedgerError);

pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for queenside::Result<T> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(exception)
    }
}

pub fn explained(error: &Error) -> String {
    format!("{error}{}", error.remedy().map_or("", advice))
}

fn exception(error: Error) -> PyErr {
    let message = explained(&error);
    match error {
        Error::Options(_) if message.contains(": invalid type") => PyTypeError::new_err(message),
        Error::Invalid(_) | Error::Options(_) | Error::Parse { .. } => {
            PyValueError::new_err(message)
        }
        Error::TooLarge { .. } | Error::PastTheEnd { .. } => PyValueError::new_err(message),
        Error::NoSolution(_) | Error::NoCompletion => ImpossibleError::new_err(message),
        Error::Ledger { .. } => LedgerError::new_err(message),
        Error::TimedOut | Error::OutOfTries(_) => GaveUpError::new_err(message),
        Error::OutOfMemory { .. } => PyMemoryError::new_err(message),
        Error::Io { path, cause, .. } => match cause.raw_os_error() {
            // From the number, Python picks a subclass such as FileNotFoundError.
            Some(number) if cfg!(unix) => {
                let words = cause.to_string().replace(&format!(" (os error {number})"), "");
                PyOSError::new_err((number, words, path.into_os_string()))
            }
            _ => std::io::Error::new(cause.kind(), message).into(),
        },
        _ => PyRuntimeError::new_err(message),
    }
}

fn advice(remedy: Remedy) -> &'static str {
    match remedy {
        Remedy::GiveBase => "; give base=0 or base=1 to Board.parse, Instance.parse or a batch",
        Remedy::GiveSize => "; give its size as n= to verify, Instance.parse or a batch",
        Remedy::GiveMarks => {
            "; give queen_mark= or blocked_mark= to Board.parse, Instance.parse or a batch"
        }
        Remedy::GiveBlocked => "; take the words away, or give them as queens= or blocked=",
        Remedy::GiveAnswer => "; say where the answers are with answer= in a batch",
        Remedy::GiveLabel => "; if it is, name one of its columns with label= or answer=",
        Remedy::LeaveBase => "; leave out base=",
        Remedy::Extract => "; extract= in check or verify_all picks boards out of other text",
        Remedy::ReadAsInstance => "; give it to Instance or complete",
        Remedy::Salvage => "; salvage copies what is sound to a new ledger",
        Remedy::SalvageOnePlan => {
            "; salvage with plan= copies the lines of one plan to a new ledger"
        }
        Remedy::AuditAll => "; audit with sample=None finds the wrong block",
        _ => "",
    }
}
