use std::path::PathBuf;

use anyhow::{Result, ensure};
use queenside::board::Base;
use queenside::notation::Reader;
use queenside::request::{Finder, Moving, Watch};
use queenside::study::Cell;
use queenside_draw::trace;

use crate::exit::Answer;
use crate::input::board_or_file;
use crate::job::Limits;
use crate::output::{Output, note, write_bytes};

const HELP: &str = "\
The page needs no network and no other file. In backtracking a step places a queen, passes over a \
square, takes a queen back or reports a solution, and the whole search takes 17,868 steps at n = 8. \
The other methods make the same moves as in `queenside solve`.

Exits 0 once the file is written, however the search ended.

Limits: N from 1 to 32, and up to 1,000,000 steps.

Examples:
  queenside trace 6 -o six.html
  queenside trace 8 --order fewest --forward-check --first -o tree.svg
  queenside trace 8 --method hill-climbing --seed 1 -o climb.html";

/// Record a search as a web page that replays it step by step, or draw its tree
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Verb {
    /// The page to write, or a picture of the search tree
    #[arg(short, long, value_name = "FILE.html|svg|png")]
    output: Output,
    #[command(flatten)]
    watch: Watch,
    /// Start from this board, with a queen in each row: a file, or the board itself
    #[arg(long, value_name = "BOARD", help_heading = Moving::HEADING)]
    start: Option<PathBuf>,
    /// The number of its first column [default: told from the board]
    #[arg(long, value_name = "0|1", requires = "start", help_heading = Moving::HEADING)]
    base: Option<Base>,
}

impl Verb {
    pub fn run(mut self) -> Result<Answer> {
        let kind = self.output.kind(&["html", "htm", "svg", "png"])?;
        let has_tree = !self.watch.method.is_some_and(Finder::is_moving);
        ensure!(
            has_tree || !matches!(kind, Some("svg" | "png")),
            "only backtracking has a tree to draw; use -o FILE.html, or chart the conflicts with `queenside solve --plot`"
        );
        let mut reader = Reader::new().n(self.watch.search.n);
        reader.base = self.base;
        self.watch.moving.start = board_or_file("--start", self.start.as_deref(), &reader)?;
        let recording = Limits::default().run(|control| self.watch.run(control))?;
        match kind {
            Some("svg" | "png") => self.output.draw(trace::tree(&recording)?),
            _ => write_bytes(Some(&self.output), trace::page(&recording)),
        }?;
        if let (steps, true, _) = recording.summary() {
            let steps = Cell::Size(steps);
            note(format_args!(
                "warning: the trace is cut short after {steps} steps; --max-steps sets that cap"
            ));
        }
        Ok(Answer::Yes)
    }
}
