//! Faults, which point into the text, and get a line and a column only if they are reported.

use std::fmt::Display;

use crate::{Error, Remedy};

pub type Parsed<T> = Result<T, Fault>;

pub struct Fault {
    /// The address of the text at fault, so that no parser needs to know where its slice lies.
    pub at: usize,
    message: String,
    remedy: Option<Remedy>,
}

impl Fault {
    pub fn new(at: &str, message: impl Display) -> Self {
        Self { at: at.as_ptr().addr(), message: message.to_string(), remedy: None }
    }

    pub fn expected(what: &str, found: &str) -> Self {
        let message = match found {
            "" => format!("expected {what}, but no more follows: is it cut short?"),
            _ => format!("expected {what}, found {}", quoted(found)),
        };
        Self::new(found, message)
    }

    /// Offers a way out, unless there is one already.
    pub fn with(self, remedy: Remedy) -> Self {
        Self { remedy: self.remedy.or(Some(remedy)), ..self }
    }
}

pub fn fail<T>(at: &str, message: impl Display) -> Parsed<T> {
    Err(Fault::new(at, message))
}

/// A fault that the caller's options can mend.
pub fn ask<T>(remedy: Remedy, at: &str, message: impl Display) -> Parsed<T> {
    Err(Fault::new(at, message).with(remedy))
}

/// A user's text, made short and safe to print.
pub fn quoted(text: &str) -> String {
    let shown = &text[..text.floor_char_boundary(32)];
    format!("`{}{}`", shown.replace(char::is_control, " "), if shown == text { "" } else { "..." })
}

/// Where `part` starts within `text`, of which it is a slice.
pub fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// Some text, and the line and column where it starts.
#[derive(Clone, Copy)]
pub struct Span<'a> {
    pub text: &'a str,
    pub line: usize,
    pub column: usize,
}

impl Span<'_> {
    /// The start of a text that is not at hand.
    pub const START: Self = Self { text: "", line: 1, column: 1 };

    /// The start of a line that is not at hand.
    pub fn on_line(line: usize) -> Self {
        Self { line, ..Self::START }
    }

    /// The text from `part` on.
    pub fn from(self, part: &str) -> Self {
        self.seek(part.as_ptr().addr())
    }

    /// An address outside the text, as of a string that was unescaped, stands for its start.
    fn seek(self, address: usize) -> Self {
        let offset = address.wrapping_sub(self.text.as_ptr().addr());
        let Some((before, text)) = self.text.split_at_checked(offset) else { return self };
        let (column, last) = before.rsplit_once('\n').map_or((self.column, before), |x| (1, x.1));
        let line = self.line + before.bytes().filter(|&byte| byte == b'\n').count();
        Self { text, line, column: column + last.chars().count() }
    }

    pub fn error(self, Fault { at, message, remedy }: Fault) -> Error {
        let Self { line, column, .. } = self.seek(at);
        Error::Parse { line, column, message, remedy }
    }
}
