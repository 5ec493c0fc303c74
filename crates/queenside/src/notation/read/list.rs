//! A list of columns: on a line, in brackets, wrapped, one a line, or as a string of digits.

use super::cell::{Cell, EMPTY_ROW, Extent, fits, is_count, is_permutation, placement};
use super::fault::{Parsed, fail, quoted};
use super::page::Page;
use super::prose::{could_be_digits, trimmed};
use super::rows::{Row, Shape};
use super::token::{COMMA, FIELD, Kind, SEMICOLON, SET, Token, Tokens};
use crate::Remedy;
use crate::board::{Placement, Status};
use crate::notation::Base;

impl<'a> Page<'a, '_> {
    /// `None` if the row only heads a board or a table.
    pub fn read_columns(&mut self, mut row: Row<'a>) -> Option<Parsed<Placement>> {
        if row.is_lone() && trimmed(row.label).is_empty() {
            return self.read_lone(row);
        } else if let Some(digits) = row.digits() {
            return Some(self.list(digits));
        } else if let Err(fault) = self.check_whole(&row) {
            return Some(Err(fault));
        }
        let had_corner = row.cells.first() == Some(&Cell::BLANK) || row.label.starts_with(' ');
        row.cells.retain(|&cell| cell != Cell::BLANK);
        if row.bracket.is_some() {
            return Some(self.list(row.cells));
        }
        let (len, cells) = (row.cells.len(), || row.cells.iter().copied());
        if len > 2 && !row.cells[0].is_large() && row.cells[1] > row.cells[0] && is_count(cells()) {
            let (below, is_first) = (self.below(), self.memory.items == 0);
            let is_csv = self.after(&row).starts_with([',', ';', '\t']) && !row.label.contains(':');
            if below.len() == len + 1 && (had_corner || !is_permutation(&below)) {
                self.memory.table = Some((len + 1, None));
                return None;
            } else if below.len() == len && row.cells[0] == Cell::new(0) && is_first && is_csv {
                let advice = "remove it, or put it in brackets";
                let message = format!("this may be a table's header or a board; {advice}");
                return Some(fail(self.at, message));
            }
        }
        self.drop_serial(&mut row);
        let cells = self.unwrapped(row);
        // Boards of different sizes may share a file, but a list this small is a line cut short.
        let len = cells.len();
        Some(match self.memory.n.filter(|&n| len < n.min(4)) {
            Some(n) => fail(self.at, format!("only {len} numbers, after a board of {n} rows")),
            None => self.list(cells),
        })
    }

    /// Reads a number on a line of its own, and those under it.
    fn read_lone(&mut self, first: Row<'a>) -> Option<Parsed<Placement>> {
        let (past_first, digits) = (self.rows, first.digits());
        let (mut cells, mut extent) = (Vec::from_iter(first.solid()), Extent::of(first.solid()));
        let (mut ahead, mut is_spaced) = (self.rows, None);
        let mut row = ahead.take_sure();
        let is_whole = |cells: &[Cell], extent: Extent| cells.len() > 3 && extent.fits(cells.len());
        let width = row.first.text.len() as u32;
        let heads_grid = row.is_bits() && width > 3 && cells == [Cell::new(width)];
        let is_alone = heads_grid || self.memory.was_digits && digits.is_some();
        while !is_alone && row.is_lone() && row.label.trim().is_empty() {
            let is_apart = !*is_spaced.get_or_insert(row.after_break) && row.after_break;
            if is_apart && is_whole(&cells, extent) {
                break;
            }
            let known = cells.len();
            cells.extend(row.solid());
            ahead.take_numbers::<true>(&mut cells);
            extent = extent.with(cells[known..].iter().copied());
            (self.rows, row) = (ahead, ahead.take_sure());
        }
        let is_size = cells[0].number() == Some(row.solid().count() as u32);
        if let Some(digits) = digits.filter(|_| !extent.fits(cells.len()) && !is_size) {
            (self.rows, self.memory.was_digits) = (past_first, true);
            if !self.title.starts_with(char::is_alphabetic)
                && could_be_digits(self.title, digits.len())
            {
                return Some(self.refuse_beside(self.title));
            }
            return Some(self.list(digits));
        }
        let is_last = matches!(row.shape, Shape::End | Shape::Prose);
        let is_board = self.n() == Some(1) || self.memory.items == 0 && is_last && fits(&cells);
        if let ([cell], None, false) = (&cells[..], self.number, is_board)
            && let Some(number) = cell.number()
        {
            self.number = Some((number as usize, self.at));
            return None;
        } else if cells == [Cell::of('.')] && first.first.text != "." {
            let found = quoted(first.first.text);
            return Some(fail(self.at, format!("expected a board, found {found}")));
        }
        let resumes = row.shape == Shape::Prose && ahead.peek().is_lone();
        if (resumes || row.shape == Shape::Cells) && cells.len() > 1 && !is_whole(&cells, extent) {
            return Some(fail(row.first.at, "expected a number alone, as on the lines above"));
        }
        Some(self.list(cells))
    }

    /// Fails if the list has a hole, or is only a part of the numbers on its line.
    fn check_whole(&self, row: &Row) -> Parsed<()> {
        let (tokens, next) = (self.rows.tokens, row.next);
        // Words may stand beside a list, but numbers beyond them must be set off from it.
        let is_joined = |token: &Token| token.gap & (SET | SEMICOLON) == 0;
        let beyond = tokens.iter().take(8).take_while(|token| !token.ends_line());
        let mut beyond = beyond.take_while(|token| is_joined(token) && token.kind != Kind::Open);
        let is_cut = next.kind == Kind::Word
            && next.gap & SEMICOLON == 0
            && (row.bracket.is_some() || beyond.any(|token| token.number().is_some()));
        let mut parts = row.label.trim_end().rsplit([':', '=', ')', '.', '\t', ',']);
        let tail = parts.next().unwrap_or_default().trim();
        let runs = row.cells.split(|&cell| cell == Cell::BLANK).filter(|run| !run.is_empty());
        let is_aligned = || {
            let is_tabbed = row.first.gap & COMMA == 0 && self.after(row).starts_with("\t\t");
            is_tabbed && runs.clone().all(|run| run.len() == 1)
        };
        match row.bracket {
            Some(at) if next.kind == Kind::End || is_cut && tokens.peek().ends_line() => {
                fail(at, "this bracket is never closed; is the text cut short?")
            }
            _ if is_cut => {
                fail(next.at, format!("expected a row or a column, found {}", quoted(next.text)))
            }
            None if tail.starts_with(char::is_numeric) && tail.contains(' ') => {
                fail(self.at, format!("{} runs into the list", quoted(tail)))
            }
            None if next.text == "]" && self.rows.depth == 0 => fail(next.at, "`]` closes nothing"),
            _ if runs.clone().nth(1).is_some() && !is_aligned() => {
                let mut cells = Tokens { at: row.first.end(), ..tokens }.iter();
                let at = cells.find(|cell| cell.delimiters > 1).map_or(self.at, |cell| cell.at);
                fail(at, "an empty cell comes before this; write `.` for an empty row")
            }
            _ => Ok(()),
        }
    }

    /// Serial numbers run down the left edge, and make no sense as part of the boards.
    fn drop_serial(&mut self, row: &mut Row) {
        let (cells, len) = (&row.cells, row.cells.len());
        let Some(serial) = cells.first().and_then(|cell| cell.number()) else { return };
        let is_numbered = |line: &[Cell], serial| {
            line.len() == len && line[0] == Cell::new(serial) && !is_permutation(line)
        };
        let starts_table = || {
            let below = self.below();
            let boards = || [&cells[1..], &below[1..]].into_iter();
            is_numbered(&below, serial + 1) && boards().all(fits) && boards().any(is_permutation)
        };
        let is_headed = self.memory.table == Some((len, None));
        let goes_on = is_headed || self.memory.table == Some((len, Some(serial)));
        let is_first = || serial < 2 && len > 4 && is_numbered(cells, serial) && starts_table();
        if self.n() != Some(len) && (goes_on || is_first()) {
            let (tokens, end) = (self.rows.tokens, row.first.end());
            self.memory.table = Some((len, (!is_headed).then_some(serial + 1)));
            self.at = Tokens { at: end, ..tokens }.peek().at;
            self.label = tokens.text[row.first.at - row.label.len()..end].into();
            row.cells.remove(0);
        }
    }

    /// Programs wrap a long list. Its size says so, or a comma after numbers that need more rows.
    fn unwrapped(&mut self, first: Row<'a>) -> Vec<Cell> {
        let size = self.n().or(self.number.map(|number| number.0));
        let (mut extent, mut cells, mut end) = (Extent::of(first.solid()), first.cells, first.next);
        let is_short = |len, end: Token| size.map_or(end.gap & !FIELD == COMMA, |size| len < size);
        while !extent.fits(cells.len()) && is_short(cells.len(), end) {
            let mut ahead = self.rows;
            let row = ahead.take_sure();
            let is_past = size.is_some_and(|size| cells.len() + row.solid().count() > size);
            if row.shape != Shape::Cells || row.after_break || is_past || row.label.trim() != "" {
                break;
            }
            cells.extend(row.solid());
            (self.rows, extent, end) = (ahead, extent.with(row.solid()), row.next);
        }
        cells
    }

    /// The cells of the next row, if it is a line of them.
    fn below(&self) -> Vec<Cell> {
        let row = self.rows.peek();
        row.solid().filter(|_| row.shape == Shape::Cells && row.bracket.is_none()).collect()
    }

    /// The text after the first cell of `row`.
    fn after(&self, row: &Row) -> &'a str {
        &self.rows.tokens.text[row.first.end()..]
    }

    fn list(&mut self, mut cells: Vec<Cell>) -> Parsed<Placement> {
        if let Some(&cell) = cells.iter().find(|cell| cell.number().is_none() && !cell.is_empty()) {
            return Err(self.not_a_number(cell));
        }
        self.memory.was_grid = false;
        self.settle_spare_cells(&mut cells);
        let rows = cells.len();
        if rows == 0 {
            return self.placed(Placement::new(self.n().unwrap_or(0), [(0, 0); 0]));
        } else if let Some(n) = self.n().filter(|&n| n != rows) {
            let advice = if rows < n { "; write `.` for an empty row" } else { "" };
            let rows = crate::numbers::counted(rows as u64, "row");
            let message = format!("this list has {rows}, but n is given as {n}{advice}");
            return fail(self.at, message);
        }
        let base = self.base(Extent::of(cells.iter().copied()), self.reader.base, rows)?;
        self.placed(board(cells, base))
    }

    /// Programs write 0 for an empty row, or put an unused slot, a bullet or the size first.
    fn settle_spare_cells(&mut self, cells: &mut Vec<Cell>) {
        let (rows, zero) = (cells.len(), Cell::new(0));
        let has_zeros = (3..rows).contains(&cells.iter().filter(|&&cell| cell == zero).count());
        let is_spare = |cell| [zero, Cell::of('-'), Cell::new(rows as u32 - 1)].contains(cell);
        if (5..1000).contains(&rows) && is_spare(&cells[0]) && self.n() != Some(rows) {
            if self.n() == Some(rows - 1) && !is_solution(cells) {
                cells.remove(0);
            } else if has_zeros && cells[0].is_large() {
                self.warn(
                    "the first number is read as a row, but may be the size",
                    Remedy::GiveSize,
                );
            } else if is_solution(&cells[1..]) && !is_solution(cells) {
                self.warn("without its first cell, this list is a solution", Remedy::GiveSize);
            }
        }
        if has_zeros && self.reader.base == Some(Base::One) {
            cells.iter_mut().filter(|cell| **cell == zero).for_each(|cell| *cell = Cell::BLANK);
        } else if has_zeros && self.reader.base.is_none() {
            let message = "0 is read as the first column; counting from 1, it is an empty row";
            self.warn(message, Remedy::GiveBase);
        }
    }
}

fn board(cells: Vec<Cell>, base: u32) -> crate::Result<Placement> {
    let column = |cell: Cell| cell.number().map_or(EMPTY_ROW, |number| number - base);
    placement(cells.into_iter().map(column).collect())
}

fn is_solution(cells: &[Cell]) -> bool {
    let board = || board(cells.to_vec(), (!cells.contains(&Cell::new(0))).into());
    is_permutation(cells) && board().is_ok_and(|board| board.verify().status == Status::Solution)
}
