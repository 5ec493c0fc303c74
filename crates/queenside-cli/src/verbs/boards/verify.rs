//! `queenside verify`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use queenside::board::Status;
use queenside::complete::Instance;
use queenside::notation::Base;

use super::input::{name, open, read_text};
use super::verdict::{Verdict, counted};
use super::{Bases, BoardInput};
use crate::arguments;
use crate::exit::Answer;
use crate::output::{note, write_to};

const HELP: &str = "\
Exits 0 only if every board is a solution, and 1 if one is incomplete or invalid. A board that breaks \
the instance is invalid.

Limits: n up to 1,000,000,000, and 2 GiB of text a board. Any number of boards. Every attacking \
pair is counted, and the first 10 are named.

Examples:
  echo 2 4 1 3 | queenside verify -
  queenside list 8 | queenside verify - --json
  queenside verify answer.txt --instance puzzle.param";

/// Check boards, and name the queens that attack each other
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Verify {
    /// A file of one board or more, in any notation, or - for standard input
    file: PathBuf,

    /// Also require the queens and respect the blocks of this instance, in any format that `complete` reads
    #[arg(long, value_name = "FILE")]
    instance: Option<PathBuf>,

    /// Exclude only the first M of the diagonals that the instance lists
    #[arg(long, value_name = "M", requires = "instance", value_parser = arguments::size, allow_negative_numbers = true)]
    first_diagonals: Option<usize>,

    /// Print an object a line for each board, counting rows and columns from 0
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: BoardInput,

    #[command(flatten)]
    bases: Bases,
}

impl Verify {
    pub fn run(self) -> Result<Answer> {
        let mut tally = Tally::default();
        match write_to(None, |out| self.check_all(&mut tally, out)) {
            // A closed pipe ends the program quietly, but must not turn a no into a yes.
            Err(error) if tally.all_solutions() || !is_closed_pipe(&error) => Err(error),
            _ => Ok(if tally.all_solutions() { Answer::Yes } else { Answer::No }),
        }
    }

    fn read_instance(&self, path: &Path) -> Result<Instance> {
        ensure!(path != self.file || path != Path::new("-"), "only one file can be standard input");
        let text = read_text(path)?;
        let parse = || {
            let as_board = || {
                Instance::try_from(
                    &BoardInput { from: None, ..self.input }.reader(self.bases).read(&text)?,
                )
            };
            let instance = Instance::parse(&text)?.map_or_else(as_board, Ok)?;
            self.first_diagonals.into_iter().try_fold(instance, Instance::first_diagonals)
        };
        let instance = parse().with_context(|| name(path))?;
        let n = instance.n();
        ensure!(
            self.input.n.is_none_or(|given| given == n),
            "-n differs from the instance's {n} rows"
        );
        Ok(instance)
    }

    fn check_all(&self, tally: &mut Tally, out: &mut dyn Write) -> Result<()> {
        let instance = self.instance.as_deref().map(|path| self.read_instance(path)).transpose()?;
        let reader = self.input.reader(self.bases);
        // Attacks are the same in either base, but the squares of an instance are not.
        let reader = instance
            .as_ref()
            .map_or(reader.fallback_base(Base::One), |instance| reader.n(instance.n()));
        let mut boards = reader.stream(open(&self.file)?);
        let mut next = boards.next();
        while let Some(board) = next {
            let board = board.with_context(|| name(&self.file))?;
            let verdict = Verdict::new(&board, instance.as_ref())?;
            tally.add(verdict.status());
            next = boards.next();
            if self.json {
                writeln!(out, "{}", verdict.to_json())?;
                continue;
            }
            if next.is_some() || tally.boards() > 1 {
                write!(out, "board {}: ", tally.boards())?;
            }
            verdict.describe(self.bases.output(), out)?;
        }
        if !self.json && tally.boards() > 1 {
            let Tally { solutions, incomplete, invalid } = *tally;
            let (boards, solutions) = (tally.boards(), counted(solutions, "solution"));
            writeln!(
                out,
                "{boards} boards: {solutions}, {incomplete} incomplete, {invalid} invalid"
            )?;
        }
        if boards.used_fallback_base() && tally.invalid > 0 {
            out.flush()?;
            note("note: read as 1-based; --base 0 would name other squares, with the same verdict");
        }
        Ok(())
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

#[derive(Clone, Copy, Default)]
struct Tally {
    solutions: u64,
    incomplete: u64,
    invalid: u64,
}

impl Tally {
    fn add(&mut self, status: Status) {
        match status {
            Status::Solution => self.solutions += 1,
            Status::Incomplete => self.incomplete += 1,
            Status::Invalid => self.invalid += 1,
        }
    }

    fn boards(self) -> u64 {
        self.solutions + self.incomplete + self.invalid
    }

    fn all_solutions(self) -> bool {
        self.solutions == self.boards()
    }
}
