//! Verbs that read, check, draw and list boards, and the reading and writing that all verbs share.

mod input;
mod list;
mod output;
mod show;
mod verdict;
mod verify;

use anyhow::Result;

pub(crate) use input::{
    Bases, BoardInput, name, read_board, read_boards, read_text, refuse_typed_board, stray_text,
};
pub(crate) use output::{BoardOutput, LARGEST_DEFAULT_GRID, OutputFormat};

use crate::exit::Answer;

#[derive(clap::Subcommand)]
pub enum Verb {
    List(list::List),
    Verify(verify::Verify),
    Show(show::Show),
}

impl Verb {
    pub fn run(self) -> Result<Answer> {
        match self {
            Self::List(verb) => verb.run(),
            Self::Verify(verb) => verb.run(),
            Self::Show(verb) => verb.run(),
        }
    }
}
