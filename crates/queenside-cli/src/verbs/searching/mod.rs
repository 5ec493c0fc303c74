//! Verbs that find one solution, and that measure the search.

use anyhow::Result;

use crate::exit::Answer;

#[derive(clap::Subcommand)]
pub enum Verb {}

impl Verb {
    pub fn run(self) -> Result<Answer> {
        match self {}
    }
}
