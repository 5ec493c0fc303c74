//! Verbs for partly filled and blocked boards.

use anyhow::Result;

use crate::exit::Answer;

#[derive(clap::Subcommand)]
pub enum Verb {}

impl Verb {
    pub fn run(self) -> Result<Answer> {
        match self {}
    }
}
