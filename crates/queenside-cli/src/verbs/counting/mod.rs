//! Verbs that count solutions.

use anyhow::Result;

use crate::exit::Answer;

#[derive(clap::Subcommand)]
pub enum Verb {}

impl Verb {
    pub fn run(self) -> Result<Answer> {
        match self {}
    }
}
