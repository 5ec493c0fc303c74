//! Writing results, for every verb that gives one.

mod boards;
pub mod figures;
mod file;
mod sink;
pub mod table;

pub use boards::{Bases, BoardOutput, Medium, OUTPUT};
pub use file::{Output, PICTURES, refuse_clashes};
pub use sink::{
    is_closed_pipe, make_folder, note, print, print_json, write_bytes, write_json, write_proof,
    write_to,
};

/// A user's text, which must not steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
