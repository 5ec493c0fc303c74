//! Reading an instance from a file and from flags.

use std::path::Path;

use anyhow::{Context, Result, bail};
use queenside::Error;
use queenside::batch::open;
use queenside::board::Square;
use queenside::complete::Instance;
use queenside::notation::{Base, Item, Reader};

use super::boards::{BoardInput, name, stray_text, value};
use crate::arguments::{self, Bases};
use crate::exit::explained;

#[derive(clap::Args)]
pub struct InstanceInput {
    #[command(flatten)]
    pub board: BoardInput,

    /// Queens that must stay, as "b4 d5" or as (row,column) pairs; adds to those of FILE
    #[arg(long, value_name = "SQUARES")]
    queens: Vec<String>,

    /// Squares that must stay empty, written the same way
    #[arg(long, value_name = "SQUARES")]
    blocked: Vec<String>,

    /// Exclude only the first M of the diagonals that FILE lists
    #[arg(long, value_name = "M", value_parser = arguments::size, allow_negative_numbers = true)]
    first_diagonals: Option<usize>,
}

impl InstanceInput {
    /// The one instance in `file`, or without one an empty board, and the clues of the flags.
    pub fn read(&self, file: Option<&Path>, bases: Bases) -> Result<Instance> {
        let instance = match (file, self.board.n) {
            (Some(file), _) => {
                self.refuse_stray_argument(file)?;
                read_instance(file, &self.board.reader(bases))?
            }
            (None, _) if self.first_diagonals.is_some() => bail!("--first-diagonals needs a FILE"),
            (None, Some(n)) => Instance::new(n)?,
            (None, None) => bail!("name a FILE (- for standard input), or give the size with -n"),
        };
        Ok(self.with_flags(instance, bases)?)
    }

    pub fn with_flags(&self, instance: Instance, bases: Bases) -> queenside::Result<Instance> {
        let instance =
            self.first_diagonals.into_iter().try_fold(instance, Instance::first_diagonals)?;
        let reader = self.in_one_base(bases.reader().n(instance.n()), bases);
        let queens = squares(&self.queens, &reader, "--queens")?;
        let blocked = squares(&self.blocked, &reader, "--blocked")?;
        instance.with_queens(queens)?.with_blocked(blocked)
    }

    /// Pairs in one flag that show their base settle it for the others.
    fn in_one_base(&self, reader: Reader, bases: Bases) -> Reader {
        let shown_by = |text: &String| {
            let fits = |&base: &Base| reader.base(base).squares(text).is_ok();
            match Vec::from_iter([Base::Zero, Base::One].into_iter().filter(fits))[..] {
                [base] => Some(base),
                _ => None,
            }
        };
        let texts = self.queens.iter().chain(&self.blocked).filter(|_| bases.input().is_none());
        let shown = texts.filter_map(shown_by).next();
        shown.into_iter().fold(reader, Reader::base)
    }

    /// Explains a size, or a square left outside the quotes, that was taken for FILE.
    pub fn refuse_stray_argument(&self, file: &Path) -> Result<()> {
        let Some(text) = stray_text(file) else { return Ok(()) };
        let has_squares = !(self.queens.is_empty() && self.blocked.is_empty());
        let hint = if text.parse::<usize>().is_ok() {
            format!("for a board of that size, use -n {text}")
        } else if has_squares && !text.contains(['.', '/']) {
            "put several squares in quotes, as in --queens \"b4 d5\"".into()
        } else {
            return Ok(());
        };
        bail!("cannot read {text}: no such file; {hint}")
    }
}

fn squares(texts: &[String], reader: &Reader, flag: &str) -> queenside::Result<Vec<Square>> {
    let named = |error: Error| Error::Invalid(format!("{flag}: {}", explained(&error)));
    let lists = texts.iter().map(|text| reader.squares(text).map_err(named));
    Ok(lists.collect::<queenside::Result<Vec<_>>>()?.concat())
}

/// An instance file or, failing that, a board.
pub fn read_instance(path: &Path, reader: &Reader) -> Result<Instance> {
    let (reader, input) = open(path, reader).with_context(|| name(path))?;
    value(path, Item::only(reader.stream_instances(input)))
}
