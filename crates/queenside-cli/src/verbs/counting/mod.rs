//! Verbs that count solutions.

mod count;

use anyhow::Result;

use crate::exit::Answer;

#[derive(clap::Subcommand)]
pub enum Verb {
    Count(count::Count),
}

impl Verb {
    pub fn run(self) -> Result<Answer> {
        match self {
            Self::Count(verb) => verb.run(),
        }
    }
}
