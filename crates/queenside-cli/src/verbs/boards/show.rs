//! `queenside show`

use std::path::PathBuf;

use anyhow::Result;
use queenside::board::Placement;
use queenside::find::Costs;

use crate::exit::Answer;
use crate::input::{BoardInput, read_board, read_boards, refuse_typed_board};
use crate::output::BoardOutput;

const HELP: &str = "\
Limits: n up to 1,000,000,000, and 2 GiB of text a board. A picture holds up to 100 boards, and is a \
dot plot past n = 64. With --costs, one board of up to 1,000 rows, or 64 in a picture.

Examples:
  echo '[1, 3, 0, 2]' | queenside show - --format fen
  queenside show board.txt --orbit -o orbit.png
  queenside show board.txt --costs -o costs.svg";

/// Convert a board to another notation, or draw it
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Show {
    /// A file of one board or more, solved or not; an instance; or - for standard input
    file: PathBuf,

    /// Show the board's different turns and mirror images
    #[arg(long)]
    orbit: bool,

    /// Show the first of those in lexicographic order, which stands for them all
    #[arg(long, conflicts_with = "orbit")]
    canonical: bool,

    /// Write on each square the attacking pairs there would be if its row's queen moved there
    #[arg(long, conflicts_with_all = ["orbit", "canonical"])]
    costs: bool,

    #[command(flatten)]
    input: BoardInput,

    #[command(flatten)]
    output: BoardOutput,
}

impl Show {
    pub fn run(self) -> Result<Answer> {
        refuse_typed_board(&self.file, "show")?;
        let reader = &self.input.reader(self.output.bases).or_instances();
        if self.orbit {
            self.output.write_orbit(&read_board(reader, &self.file)?)?;
        } else if self.costs {
            self.output.write_costs(&Costs::of(&read_board(reader, &self.file)?)?)?;
        } else {
            let shown = |board: Placement| if self.canonical { board.canonical() } else { board };
            self.output
                .write_all(read_boards(reader, &self.file)?.map(|board| board.map(shown)))?;
        }
        Ok(Answer::Yes)
    }
}
