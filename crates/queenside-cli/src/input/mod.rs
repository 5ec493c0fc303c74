//! Reading boards and instances, for every verb that takes one.

mod boards;
mod instance;

pub use boards::{
    BoardInput, batch, board_or_file, name, note_skipped, read_board, read_boards,
    refuse_typed_board, stray_text,
};
pub use instance::{InstanceInput, read_instance};
