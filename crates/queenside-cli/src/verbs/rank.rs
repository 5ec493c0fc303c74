use std::collections::hash_map::{Entry, HashMap};
use std::path::PathBuf;

use anyhow::{Context, Result};
use queenside::board::{Base, Solution};
use queenside::list::Index;
use queenside::notation::Reader;
use serde_json::json;

use crate::exit::Answer;
use crate::input::{INPUT, name, read_boards, refuse_typed_board};
use crate::job::Limits;
use crate::output::print;

const HELP: &str = "\
Limits: n up to 24. A position is found by counting, which later boards of the same size reuse. \
A board that is no solution stops it, and exits 2.

Examples:
  echo '5 7 1 4 2 8 6 3' | queenside rank -
  queenside sample 16 --count 10 --seed 1 | queenside rank - --json";

/// Give each solution's position in lexicographic order, from 0
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Verb {
    /// A file of one solution or more, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    limits: Limits,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten, next_help_heading = INPUT)]
    reader: Reader,
    /// The number of the first row and column [default: told from the input]
    #[arg(long, value_name = "0|1")]
    base: Option<Base>,
}

impl Verb {
    pub fn run(mut self) -> Result<Answer> {
        refuse_typed_board(&self.file, "rank")?;
        self.reader.base = self.base;
        let (mut indexes, mut job) = (HashMap::new(), None);
        for (board, number) in read_boards(&self.reader, &self.file)?.zip(1..) {
            let place = || format!("{}: board {number}", name(&self.file));
            let solution =
                Solution::try_from(board?).with_context(|| place() + " is no solution")?;
            let index = match indexes.entry(solution.n()) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(Index::new(solution.n()).with_context(place)?),
            };
            // One time limit covers every board.
            let job = job.get_or_insert_with(|| self.limits.start());
            let rank = index.rank(&solution, job.control())?.to_string();
            job.clear_bar();
            let report = json!({"n": solution.n(), "rank": rank});
            let is_read = if self.json { print(report) } else { print(rank) }?;
            if !is_read {
                break;
            }
        }
        Ok(Answer::Yes)
    }
}
