//! Strict parsers, one for each notation. Each takes the whole of a text, or fails.

mod fen;
pub mod grid;
pub mod list;
pub mod pairs;
pub mod regions;
pub mod squares;

use super::fault::{Fault, Parsed, fail};
use super::words::{CLOSERS, inside, is_digits, is_gap, unwrapped};
use super::{Purpose, Reader};
use crate::board::{Placement, Size};
use crate::notation::Format;

/// A board as it is written, before its base, its size and its marks are settled.
pub enum Shape {
    /// A number for each row, or [`list::EMPTY`].
    List(Vec<u32>),
    /// A list with nothing between its digits, which could as well be a number.
    Digits(Vec<u32>),
    /// Rows and columns.
    Pairs(Vec<[u32; 2]>),
    /// Ranks and files, both from 1.
    Squares(Vec<[u32; 2]>),
    Grid(grid::Grid),
    Board(Placement),
}

impl Shape {
    /// Its rows or, for a set, its squares.
    pub fn len(&self) -> usize {
        match self {
            Self::List(list) | Self::Digits(list) => list.len(),
            Self::Pairs(set) | Self::Squares(set) => set.len(),
            Self::Grid(grid) => grid.size.rows,
            Self::Board(board) => board.n(),
        }
    }

    pub fn is_set(&self) -> bool {
        matches!(self, Self::Pairs(_) | Self::Squares(_))
    }

    /// The numbers that it is written with.
    pub fn numbers(&self) -> impl Iterator<Item = u32> + Clone {
        let numbers = match self {
            Self::List(list) | Self::Digits(list) => list,
            Self::Pairs(set) | Self::Squares(set) => set.as_flattened(),
            _ => &[],
        };
        numbers.iter().copied().filter(|&number| number != list::EMPTY)
    }

    /// Whether it is a whole board of the reader's size or, without one, of any size from 4.
    pub fn is_whole(&self, reader: &Reader) -> bool {
        let len =
            |size: Size| if self.is_set() { reader.variant.on(size).pieces() } else { size.rows };
        let fits = || self.len() >= 4 && self.numbers().all(|x| x as usize <= self.len());
        reader.n.map_or_else(fits, |size| self.len() == len(size))
            && !(matches!(self, Self::Digits(_)) && self.has_repeats())
    }

    /// Whether it is whole, and could hardly be anything but a board.
    pub fn is_unmistakable(&self, reader: &Reader) -> bool {
        self.is_whole(reader) && (reader.n.is_some() || self.is_set() || !self.has_repeats())
    }

    pub fn has_repeats(&self) -> bool {
        let mut numbers = Vec::from_iter(self.numbers());
        numbers.sort_unstable();
        numbers.windows(2).any(|two| two[0] == two[1])
    }
}

impl Reader {
    /// The board that a text is. The fault is that of the notation which got the furthest.
    pub(super) fn parse(&self, text: &str) -> Parsed<Shape> {
        let text = unwrapped(self.trimmed(text));
        match self.format {
            _ if text.trim().is_empty() => fail(text, "there is no answer"),
            Some(Format::Columns) => list::parse(text),
            Some(Format::Grid) => grid::parse(text, self),
            Some(Format::Squares) => squares::parse(text, self),
            Some(Format::Pairs) => pairs::parse(text, self),
            Some(Format::Fen) => fen::parse(text, self),
            Some(Format::Json) => Err(Fault::expected("a JSON object", text)),
            Some(Format::Regions) => regions::parse(text, self)
                .unwrap_or_else(|| fail(text, "expected regions: as many rows as each has names")),
            None | Some(Format::Csv) => match list::plain(text) {
                Some(list) => Ok(Shape::List(list)),
                None => self.parse_any(text).or_else(|fault| {
                    // One board may stand alone in a list of boards.
                    let alone = inside(text).map(str::trim).filter(|board| inside(board).is_some());
                    alone.and_then(|board| self.parse_any(board).ok()).ok_or(fault)
                }),
            },
        }
    }

    fn parse_any(&self, text: &str) -> Parsed<Shape> {
        let list = |text: &str, _: &Self| list::parse(text);
        let mut furthest = Fault::expected("a board", text.trim_start());
        if let Some(regions) = regions::parse(text, self) {
            return regions;
        } else if grid::is_grid(text, self) {
            let grid = grid::parse(text, self);
            let fits = |grid: &Shape| grid.len() > 2 || self.rows().is_none_or(|n| n == grid.len());
            if grid.as_ref().is_ok_and(fits) {
                return grid;
            }
            // Lines of 0 and 1 may also be pairs, or a list of one number a line.
            let is_number = |line: &str| is_digits(line) && (line == "0" || !line.starts_with('0'));
            let list = || {
                let list = list::parse(text).ok().filter(|list| list.is_whole(&Self::new()));
                list.filter(|_| inside(text).unwrap_or(text).lines().all(is_number))
            };
            return pairs::parse(text, self).ok().or_else(list).map_or(grid, Ok);
        }
        for parse in [pairs::parse, list, squares::parse, fen::parse] {
            match parse(text, self) {
                Ok(shape) => return Ok(shape),
                Err(fault) if fault.at > furthest.at => furthest = fault,
                Err(_) => {}
            }
        }
        Err(furthest)
    }

    /// Without the remark and the full stop that may follow an answer. Clues take no remark.
    fn trimmed<'a>(&self, text: &'a str) -> &'a str {
        // Tabs and commas may be the empty cells of a grid.
        let mut text = text.trim_matches(|c: char| c.is_whitespace() && c != '\t');
        let tail = text.ceil_char_boundary(text.len().saturating_sub(200));
        let is_word = |word: &str| word.len() > 1 && word.contains(char::is_alphabetic);
        let is_remark = |remark: &str| {
            let bare = remark.strip_prefix('(').map_or(Some(remark), |rest| rest.strip_suffix(')'));
            !remark.contains(|c: char| c.is_ascii_digit() || c == '\n')
                && bare.is_some_and(|bare| bare.split(is_gap).any(is_word))
        };
        if self.purpose != Purpose::Clues && !text.ends_with(|c: char| c.is_ascii_digit()) {
            let starts = [" (", " #", " %", " //"].map(|mark| text[tail..].rfind(mark));
            let start = starts.into_iter().flatten().map(|at| tail + at).max();
            text = start.filter(|&at| is_remark(&text[at + 1..])).map_or(text, |at| &text[..at]);
        }
        let stopped = text.trim_end().strip_suffix(['.', ';']).filter(|rest| {
            rest.trim_end().ends_with(CLOSERS)
                || rest.ends_with(|c: char| c.is_ascii_digit()) && !grid::is_grid(text, self)
        });
        stopped.map_or(text, str::trim_end)
    }
}
