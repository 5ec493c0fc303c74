//! Writing results, for every verb that gives one.

mod boards;
pub mod figures;
mod proof;
pub mod report;
mod sink;
pub mod table;

pub use boards::{BoardOutput, LARGEST_DEFAULT_GRID, OutputFormat};
pub use proof::write_proof;
pub use sink::{
    check_writable, extension, is_closed_pipe, names_picture, note, print, writable, write_to,
};

/// A user's text, which must not steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
