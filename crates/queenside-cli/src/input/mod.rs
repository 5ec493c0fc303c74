//! Reading boards and instances, for every verb that takes one.

mod boards;
mod files;
mod instance;

pub use boards::{
    BoardInput, Warnings, board_or_file, name, open, read_board, read_boards, read_text,
    refuse_typed_board, stray_text,
};
pub use files::{Found, files};
pub use instance::{InstanceInput, read_instance};
