//! Verbs that read, check, draw and list boards, and the reading and writing that all verbs share.

mod input;
mod output;
mod show;

use anyhow::Result;

pub(crate) use input::{Bases, BoardInput, name, read_board, read_boards, read_text};
pub(crate) use output::BoardOutput;

use crate::exit::Answer;

#[derive(clap::Subcommand)]
pub enum Verb {
    Show(show::Show),
}

impl Verb {
    pub fn run(self) -> Result<Answer> {
        match self {
            Self::Show(verb) => verb.run(),
        }
    }
}
