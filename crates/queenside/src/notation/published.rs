//! Writes the published instance formats.

use std::io::{self, Write};

use crate::board::Square;
use crate::error::within_limit;
use crate::instance::Instance;

/// As many as the largest grid has. They take over a gigabyte.
const MOST_BLOCKS: usize = 100_000_000;

/// A format in which instances are published.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Language {
    /// Essence parameters: `init` counts from 0, `blocks` from 1, and `diags` lists diagonals.
    Essence,
    /// ASP facts. Queens and diagonals are written as the squares that they block.
    Asp,
    /// MiniZinc data. Queens and diagonals are written as the squares that they block.
    Minizinc,
    /// PyCSP3's JSON, with `init` and `diags` beside `blocks` where needed. All count from 0.
    Pycsp3,
}

crate::names::named!(Language: "format");

impl Language {
    /// That of its files.
    pub fn extension(self) -> &'static str {
        ["param", "lp", "dzn", "json"][self as usize]
    }

    /// Writes an instance. It makes many small writes, so buffer `out`.
    ///
    /// Where queens and diagonals are spelt out as blocked squares, more than 100,000,000 of those
    /// are refused with [`io::ErrorKind::InvalidInput`], before anything is written.
    pub fn write(self, instance: &Instance, out: &mut dyn Write) -> io::Result<()> {
        let n = instance.rules().standard_for(&format!("the format {self}"));
        let n = n.map_err(|error| io::Error::new(io::ErrorKind::InvalidInput, error))?;
        let from = |base: i64| {
            move |square: &Square| [square.row, square.column].map(|x| base + i64::from(x))
        };
        let (queens, blocked) = (instance.queens().iter(), instance.blocked().iter());
        let diagonals = instance.excluded().iter().map(|diagonal| diagonal.numbered(n));
        // An instance with no clues still needs one list, or it would look cut short.
        let has_blocks = blocked.len() > 0 || queens.len() + diagonals.len() == 0;
        match self {
            Self::Essence => {
                writeln!(out, "letting n = {n}")?;
                if queens.len() > 0 {
                    list(out, "letting init = ", queens.map(from(0)), "\n")?;
                }
                if has_blocks {
                    list(out, "letting blocks = ", blocked.map(from(1)), "\n")?;
                }
                if diagonals.len() > 0 {
                    writeln!(out, "letting numdiags = {}", diagonals.len())?;
                    list(out, "letting diags = ", diagonals, "\n")?;
                }
                Ok(())
            }
            Self::Pycsp3 => {
                write!(out, "{{\"n\": {n}")?;
                if queens.len() > 0 {
                    list(out, ", \"init\": ", queens.map(from(0)), "")?;
                }
                if has_blocks {
                    list(out, ", \"blocks\": ", blocked.map(from(0)), "")?;
                }
                if diagonals.len() > 0 {
                    list(out, ", \"diags\": ", diagonals, "")?;
                }
                writeln!(out, "}}")
            }
            Self::Asp => {
                count_blocks(instance)?;
                writeln!(out, "board({n}).")?;
                (1..=n).try_for_each(|line| writeln!(out, "num({line})."))?;
                only_blocks(instance)
                    .try_for_each(|[row, column]| writeln!(out, "block({row},{column})."))
            }
            Self::Minizinc => {
                writeln!(out, "n = {n};\nm = {};", count_blocks(instance)?)?;
                for (name, part) in [("row", 0), ("col", 1)] {
                    let numbers = only_blocks(instance).map(|square| square[part]);
                    list(out, &format!("{name} = "), numbers, ";\n")?;
                }
                Ok(())
            }
        }
    }
}

/// How many [`only_blocks`] gives, unless they are too many to write.
fn count_blocks(instance: &Instance) -> io::Result<usize> {
    let n = instance.n();
    let beside = instance.queens().len().saturating_mul(n.saturating_sub(1));
    let along = instance.excluded().iter().map(|diagonal| diagonal.squares(n).len());
    let blocks = along.chain([beside]).fold(instance.blocked().len(), usize::saturating_add);
    within_limit("the number of blocked squares that this format needs", blocks, MOST_BLOCKS)
        .map_err(|error| io::Error::new(io::ErrorKind::InvalidInput, error))?;
    Ok(blocks)
}

/// Blocked squares, from 1, that say what all the clues say. A queen blocks the rest of her row.
fn only_blocks(instance: &Instance) -> impl Iterator<Item = [u32; 2]> {
    let n = instance.n();
    let beside = instance.queens().iter().flat_map(move |&Square { row, column }| {
        (0..n as u32).filter(move |&other| other != column).map(move |other| Square::at(row, other))
    });
    instance.closed_squares().chain(beside).map(|square| [square.row + 1, square.column + 1])
}

/// Writes `[a, b, c]` between two texts. Numbers and arrays of them debug-print as these formats want.
pub fn list(
    out: &mut dyn Write,
    before: &str,
    items: impl Iterator<Item: std::fmt::Debug>,
    after: &str,
) -> io::Result<()> {
    write!(out, "{before}[")?;
    for (index, item) in items.enumerate() {
        write!(out, "{}{item:?}", if index == 0 { "" } else { ", " })?;
    }
    write!(out, "]{after}")
}
