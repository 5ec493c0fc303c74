//! A file for each verb, in a folder for each kind of work.

mod adapters;
mod batch;
mod boards;
mod completing;
mod counting;
mod searching;

use std::path::PathBuf;

use anyhow::Result;

use crate::exit::Answer;

#[derive(clap::Subcommand)]
pub enum Verb {
    #[command(flatten)]
    Counting(counting::Verb),
    Adapters(adapters::Adapters),
    #[command(flatten)]
    Boards(boards::Verb),
    #[command(flatten)]
    Completing(completing::Verb),
    #[command(flatten)]
    Searching(searching::Verb),
}

impl Verb {
    pub fn run(self, program: Option<PathBuf>) -> Result<Answer> {
        match self {
            Self::Counting(verb) => verb.run(program),
            Self::Adapters(verb) => verb.run(),
            Self::Boards(verb) => verb.run(),
            Self::Completing(verb) => verb.run(),
            Self::Searching(verb) => verb.run(),
        }
    }
}
