use std::path::PathBuf;

use anyhow::{Result, bail};
use queenside::board::Placement;
use queenside::find::Costs;
use queenside::notation::Format;
use queenside_draw::picture::Picture;

use crate::exit::Answer;
use crate::input::{Reading, read_board, read_boards, refuse_typed_board};
use crate::output::{BoardOutput, Medium, OUTPUT};

const HELP: &str = "\
Limits: n up to 1,000,000,000, and 2 GiB of text a board. A picture holds up to 100 boards, and is a \
dot plot past n = 64. With --costs, one board of up to 1,000 rows, or 64 in a picture. --attacks takes 256.

Examples:
  echo '[1, 3, 0, 2]' | queenside show - --format fen
  queenside show board.txt --orbit -o orbit.png
  queenside show board.txt --costs -o costs.svg";

/// Convert a board to another notation, or draw it
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Verb {
    /// A file of one board or more, solved or not; an instance; or - for standard input
    #[arg(value_name = "FILE")]
    input: PathBuf,
    /// Show the board's different turns and mirror images
    #[arg(long)]
    orbit: bool,
    /// Show the first of those in lexicographic order, which stands for them all
    #[arg(long, conflicts_with = "orbit")]
    canonical: bool,
    /// Write on each square the attacking pairs there would be if its row's queen moved there
    #[arg(long, conflicts_with_all = ["orbit", "canonical"])]
    costs: bool,
    /// Shade the squares that are attacked; text marks them as blocked
    #[arg(long, conflicts_with_all = ["orbit", "costs"])]
    attacks: bool,
    #[command(flatten, next_help_heading = OUTPUT)]
    output: BoardOutput,
    #[command(flatten)]
    reading: Reading,
}

impl Verb {
    pub fn run(mut self) -> Result<Answer> {
        refuse_typed_board(&self.input, "show")?;
        self.output.known = Some(self.reading.variant);
        let (reader, output) =
            (&self.reading.reader(self.output.bases.base).or_instances(), &self.output);
        let walled = |board: Placement| {
            let rules = reader.walled(board.rules(), &self.reading.walls)?;
            anyhow::Ok(board.under(&rules)?)
        };
        if self.orbit {
            output.write_orbit(&walled(read_board(reader, &self.input)?)?)
        } else if self.costs {
            let costs = Costs::of(&walled(read_board(reader, &self.input)?)?)?;
            match output.chosen()? {
                None | Some(Medium::Text(Format::Grid)) => output.write_line(costs),
                Some(Medium::Text(Format::Json)) => output.write_json(&costs),
                Some(Medium::Svg | Medium::Png) => output.write_picture(&Picture::costs(&costs)?),
                _ => bail!("this format has no place for costs; use grid, json, svg or png"),
            }
        } else {
            let shown = |board: Placement| if self.canonical { board.canonical() } else { board };
            let boards =
                read_boards(reader, &self.input)?.map(|board| board.and_then(walled).map(shown));
            match (self.attacks, output.is_picture()) {
                (false, _) => output.write_all(boards),
                (true, true) => output.write_all_with(boards, |board| {
                    Ok(Picture::new(board).shaded(board.attacked()?))
                }),
                (true, false) => output.write_all(boards.map(|board| {
                    let board = board?;
                    let attacked = board.attacked()?;
                    Ok(board.with_blocked(attacked)?)
                })),
            }
        }?;
        Ok(Answer::Yes)
    }
}
