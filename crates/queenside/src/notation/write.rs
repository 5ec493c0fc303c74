//! Writing boards. Every format streams, so memory does not grow with the board.

use std::cell::Cell;
use std::fmt;
use std::io::{self, Write};
use std::iter::Peekable;

use super::{Base, Format};
use crate::board::{Placement, Rules, Size, Solution, Square};
use crate::error::within_limit;
use crate::{Error, Result};

/// Writes boards in one format, each ending in a line feed.
///
/// ```
/// use queenside::board::Base;
/// use queenside::notation::{Format, Writer};
///
/// let mut text = Vec::new();
/// Writer::new(Format::Columns).base(Base::Zero).write_columns(4, [1, 3, 0, 2], &mut text)?;
/// assert_eq!(text, b"1 3 0 2\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Writer {
    format: Format,
    base: Base,
    is_bare: bool,
}

impl Writer {
    /// The most rows of a grid, whose text grows as n squared.
    pub const MAX_GRID_N: usize = 10_000;

    /// A writer that counts rows and columns from 1, except in JSON.
    pub fn new(format: Format) -> Self {
        Self { format, base: Base::One, is_bare: false }
    }

    /// Sets the base of [`Format::Columns`] and [`Format::Pairs`].
    #[must_use]
    pub fn base(self, base: Base) -> Self {
        Self { base, ..self }
    }

    /// Lets it leave out the rules that the format has no place for, where those go without saying.
    #[must_use]
    pub fn bare(self, is_bare: bool) -> Self {
        Self { is_bare, ..self }
    }

    /// The board as a string. It fails for a grid past [`MAX_GRID_N`](Self::MAX_GRID_N), and if
    /// the format cannot hold the board: two queens in a row, blocked squares, or its rules.
    pub fn to_text(&self, board: &Placement) -> Result<String> {
        let mut text = Vec::new();
        let unwrapped = |error: io::Error| {
            error.downcast().unwrap_or_else(|error| Error::Unavailable(error.to_string()))
        };
        self.write(board, &mut text).map_err(unwrapped)?;
        Ok(String::from_utf8_lossy(&text).into_owned())
    }

    /// Writes the board. What [`to_text`](Self::to_text) refuses is refused here with
    /// [`io::ErrorKind::InvalidInput`], before anything is written.
    pub fn write(&self, board: &Placement, mut out: impl Write) -> io::Result<()> {
        let (rules, crowded_row) = (board.rules(), board.crowded_row());
        self.write_board(rules, board.queens(), board.blocked(), crowded_row, &mut out)
    }

    /// Writes a board from the column of each row's queen, which it does not check.
    ///
    /// If the columns run out early, it soon stops with [`io::ErrorKind::UnexpectedEof`].
    pub fn write_columns(
        &self,
        rules: impl Into<Rules>,
        columns: impl IntoIterator<Item = u32>,
        mut out: impl Write,
    ) -> io::Result<()> {
        let (mut columns, ran_out) = (columns.into_iter(), Cell::new(false));
        let rules = &rules.into();
        let queens = (0..rules.size().rows as u32).map_while(|row| {
            let queen = columns.next().map(|column| Square { row, column });
            ran_out.set(queen.is_none());
            queen
        });
        self.write_board(rules, queens, &[], None, &mut Unless { ran_out: &ran_out, out: &mut out })
    }

    fn check(
        &self,
        rules: &Rules,
        has_queens: bool,
        blocked: &[Square],
        crowded_row: Option<u32>,
    ) -> Result<()> {
        use Format::*;
        let (n, format) = (rules.size().longer(), self.format);
        let refusal = match (format, crowded_row) {
            (Regions, _) if has_queens || !blocked.is_empty() || rules.regions().is_none() => {
                "the format regions takes an empty board that has regions; json takes any".into()
            }
            _ if !self.is_bare && !format.holds(rules) => {
                format!("{format} has no place for {}; json keeps all the rules", rules.novelty())
            }
            (Columns | Csv | Squares | Pairs, _) if !blocked.is_empty() => {
                format!("{format} has no place for blocked squares; grid, fen and json keep them")
            }
            (Columns | Csv, Some(row)) => format!(
                "row {} has two queens, which a list of columns cannot show; choose another format",
                row + self.base as u32
            ),
            (Grid, _) => return within_limit("n for a grid", n, Self::MAX_GRID_N),
            _ => return within_limit("n", n, u32::MAX as usize),
        };
        Err(Error::Invalid(refusal))
    }

    fn write_board(
        &self,
        rules: &Rules,
        queens: impl Iterator<Item = Square>,
        blocked: &[Square],
        crowded_row: Option<u32>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut queens = queens.peekable();
        self.check(rules, queens.peek().is_some(), blocked, crowded_row)
            .map_err(|error| io::Error::new(io::ErrorKind::InvalidInput, error))?;
        let (n, base) = (rules.size().rows as u32, self.base as u32);
        let mut text = Text { pending: Vec::with_capacity(256), out };
        match self.format {
            Format::Columns => text.columns(n, queens, base, b' ', ".")?,
            Format::Csv => text.columns(n, queens, base, b',', ".")?,
            Format::Grid => text.grid(rules, marks(queens, blocked))?,
            Format::Squares => {
                text.joined(queens, b' ', |text, queen| text.push(&queen.name(n as usize)))?;
            }
            Format::Pairs => {
                text.joined(queens, b' ', |text, queen| text.pair(queen, base, b"()"))?
            }
            Format::Fen => text.fen(rules.size(), marks(queens, blocked))?,
            Format::Json => text.json(rules, queens, blocked, crowded_row.is_some())?,
            Format::Regions => {
                let is_packed =
                    |name: &String| name.len() == 1 && name.starts_with(char::is_alphabetic);
                if let Some(regions) = rules.regions() {
                    let gap = if regions.names().iter().all(is_packed) { "" } else { " " };
                    text.joined(regions.rows(), b'\n', |text, row| text.push(&row.join(gap)))?;
                }
            }
        }
        text.push("\n");
        text.out.write_all(&text.pending)
    }
}

impl Format {
    /// The largest grid that fits a terminal 80 characters wide.
    pub const LARGEST_DEFAULT_GRID: usize = 38;

    /// Columns, unless a list would lose some of the board, or it is small and a grid is wanted.
    pub fn suiting(board: &Placement, wants_grid: bool) -> Self {
        let fits_list = board.crowded_row().is_none() && board.blocked().is_empty();
        let is_empty = board.queens().len() + board.blocked().len() == 0;
        match board.rules().size().longer() <= Self::LARGEST_DEFAULT_GRID {
            _ if is_empty && board.rules().regions().is_some() => Self::Regions,
            true if wants_grid || !fits_list => Self::Grid,
            false if !fits_list => Self::Json,
            _ => Self::Columns,
        }
    }

    /// Itself, or JSON if it would lose some of these rules.
    #[must_use]
    pub fn keeping(self, rules: &Rules) -> Self {
        if self.holds(rules) { self } else { Self::Json }
    }

    fn holds(self, rules: &Rules) -> bool {
        let plain = Rules::new(rules.size());
        let held = match self {
            Self::Json => return true,
            Self::Grid => plain.with_walls(rules.walls().iter().copied()),
            Self::Regions => {
                rules.regions().cloned().into_iter().try_fold(plain, Rules::with_regions)
            }
            Self::Fen => Ok(plain),
            _ => Ok(rules.size().rows.into()),
        };
        held.is_ok_and(|held| held == *rules)
    }
}

/// Its columns, from 1, or else a notation that holds it all.
impl fmt::Display for Placement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = Writer::new(Format::suiting(self, false).keeping(self.rules())).to_text(self);
        f.pad(text.map_err(|_| fmt::Error)?.trim_end())
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.placement().fmt(f)
    }
}

/// Writes unless the columns have run out, so that a board cut short cannot pass for a partial one.
struct Unless<'a> {
    ran_out: &'a Cell<bool>,
    out: &'a mut dyn Write,
}

impl Write for Unless<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.ran_out.get() {
            return Err(io::Error::new(io::ErrorKind::UnexpectedEof, "fewer columns than rows"));
        }
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// The squares that are not empty, in reading order, each with its letter.
fn marks(
    queens: impl Iterator<Item = Square>,
    blocked: &[Square],
) -> Peekable<impl Iterator<Item = (Square, &'static str)>> {
    let (mut queens, mut blocked) = (queens.peekable(), blocked.iter().copied().peekable());
    let next = move || {
        let earlier = blocked.next_if(|square| queens.peek().is_none_or(|queen| square < queen));
        earlier.map(|square| (square, "!")).or_else(|| queens.next().map(|queen| (queen, "Q")))
    };
    std::iter::from_fn(next).peekable()
}

/// Gathers small pieces, since a call through `dyn Write` for each would cost more than the piece.
struct Text<'a> {
    pending: Vec<u8>,
    out: &'a mut dyn Write,
}

impl Text<'_> {
    const CHUNK_BYTES: usize = 1 << 16;

    #[inline]
    fn push(&mut self, piece: &str) {
        self.pending.extend_from_slice(piece.as_bytes());
    }

    #[inline]
    fn number(&mut self, number: u32) {
        self.push(itoa::Buffer::new().format(number));
    }

    fn pair(&mut self, square: Square, base: u32, [open, close]: &[u8; 2]) {
        self.pending.push(*open);
        self.number(square.row + base);
        self.push(",");
        self.number(square.column.saturating_add(base));
        self.pending.push(*close);
    }

    fn joined<T>(
        &mut self,
        items: impl Iterator<Item = T>,
        separator: u8,
        mut write: impl FnMut(&mut Self, T),
    ) -> io::Result<()> {
        for (index, item) in items.enumerate() {
            if index > 0 {
                self.pending.push(separator);
            }
            write(self, item);
            if self.pending.len() >= Self::CHUNK_BYTES {
                self.out.write_all(&self.pending)?;
                self.pending.clear();
            }
        }
        Ok(())
    }

    fn columns(
        &mut self,
        n: u32,
        queens: impl Iterator<Item = Square>,
        base: u32,
        separator: u8,
        empty_row: &str,
    ) -> io::Result<()> {
        let mut queens = queens.peekable();
        self.joined(0..n, separator, |text, row| match queens.next_if(|queen| queen.row == row) {
            Some(queen) => text.number(queen.column.saturating_add(base)),
            None => text.push(empty_row),
        })
    }

    fn grid(
        &mut self,
        rules: &Rules,
        mut marks: Peekable<impl Iterator<Item = (Square, &'static str)>>,
    ) -> io::Result<()> {
        self.joined(0..rules.size().rows as u32, b'\n', |text, row| {
            for column in 0..rules.size().columns as u32 {
                let ground = if rules.is_wall(Square { row, column }) { "#" } else { "." };
                let mark = marks.next_if(|(square, _)| *square == Square { row, column });
                text.push(if column > 0 { " " } else { "" });
                text.push(mark.map_or(ground, |(_, letter)| letter));
            }
        })
    }

    fn fen(
        &mut self,
        size: Size,
        mut marks: Peekable<impl Iterator<Item = (Square, &'static str)>>,
    ) -> io::Result<()> {
        let n = size.columns as u32;
        self.joined(0..size.rows as u32, b'/', |text, row| {
            let mut written = 0;
            while let Some((square, letter)) = marks.next_if(|(square, _)| square.row == row) {
                if square.column > written {
                    text.number(square.column - written);
                }
                text.push(letter);
                written = square.column.saturating_add(1);
            }
            if n > written {
                text.number(n - written);
            }
        })
    }

    fn json(
        &mut self,
        rules: &Rules,
        queens: impl Iterator<Item = Square>,
        blocked: &[Square],
        crowded: bool,
    ) -> io::Result<()> {
        let pair = |text: &mut Self, square| text.pair(square, 0, b"[]");
        serde_json::to_writer(&mut self.pending, rules)?;
        // The object goes on.
        self.pending.pop();
        if crowded {
            self.push(",\"queens\":[");
            self.joined(queens, b',', pair)?;
        } else {
            self.push(",\"columns\":[");
            self.columns(rules.size().rows as u32, queens, 0, b',', "null")?;
        }
        if !blocked.is_empty() {
            self.push("],\"blocked\":[");
            self.joined(blocked.iter().copied(), b',', pair)?;
        }
        self.push("]}");
        Ok(())
    }
}
