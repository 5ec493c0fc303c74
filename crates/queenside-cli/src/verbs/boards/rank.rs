//! `queenside rank`

use std::collections::hash_map::{Entry, HashMap};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result};
use queenside::Solution;
use queenside::list::Index;
use queenside::notation::Base;
use serde_json::json;

use crate::arguments;
use crate::exit::Answer;
use crate::input::{BoardInput, name, read_boards, refuse_typed_board};
use crate::job::Job;
use crate::output::print;

const HELP: &str = "\
Limits: n up to 24. The first board of a size takes the time of a few counts, and later ones less. \
A board that is no solution stops it, and exits 2.

Examples:
  echo '5 7 1 4 2 8 6 3' | queenside rank -
  queenside sample 16 --count 10 --seed 1 | queenside rank - --json";

/// Give each solution's position in lexicographic order, from 0
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Rank {
    /// A file of one solution or more, or - for standard input
    file: PathBuf,

    #[command(flatten)]
    input: BoardInput,

    /// The number of the first row and column [default: told from the input]
    #[arg(long, value_name = "0|1", value_parser = arguments::base)]
    base: Option<Base>,

    /// Threads to use [default: all]
    #[arg(long, value_name = "T", value_parser = arguments::positive, allow_negative_numbers = true)]
    threads: Option<NonZeroUsize>,

    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
}

impl Rank {
    pub fn run(self) -> Result<Answer> {
        refuse_typed_board(&self.file, "rank")?;
        let mut indexes = HashMap::new();
        for (board, number) in
            read_boards(&self.input.reader(self.base.into()), &self.file)?.zip(1..)
        {
            let place = || format!("{}: board {number}", name(&self.file));
            let solution =
                Solution::try_from(board?).with_context(|| place() + " is no solution")?;
            let index = match indexes.entry(solution.n()) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(Index::new(solution.n()).with_context(place)?),
            };
            let rank = index.rank(&solution, Job::start(self.threads, None).control())?.to_string();
            print(if self.json {
                json!({"n": solution.n(), "rank": rank}).to_string()
            } else {
                rank
            })?;
        }
        Ok(Answer::Yes)
    }
}
