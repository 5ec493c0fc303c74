//! Settles the base, the size and the marks of a board, or says which of them must be given.

use std::collections::BTreeMap;

use super::fault::{Fault, Parsed, ask, fail, quoted};
use super::parse::grid::Grid;
use super::parse::list::EMPTY;
use super::parse::{Shape, squares};
use super::words::{number, sole, words};
use super::{Purpose, Reader};
use crate::Remedy;
use crate::board::{Base, Placement, Rules, Size, Square};

/// A board, and whether it took the fallback base.
type Resolved = Parsed<(Placement, bool)>;

impl Reader {
    /// `text` is what the shape was parsed from.
    pub(super) fn resolve(&self, shape: Shape, text: &str) -> Resolved {
        let text = text.trim_start();
        match shape {
            Shape::List(list) | Shape::Digits(list) => self.list(list, text),
            Shape::Pairs(_) | Shape::Squares(_) => self.set(shape, text),
            Shape::Grid(grid) => self.sized(grid.size, text).and_then(|()| self.grid(&grid, text)),
            Shape::Board(board) => self.sized(board.rules().size(), text).map(|()| (board, false)),
        }
    }

    pub(super) fn sized(&self, size: Size, text: &str) -> Parsed<()> {
        let words = |size: Size| size.side().map_or(size.to_string(), |n| n.to_string());
        let Some(given) = self.n.filter(|&given| given != size) else { return Ok(()) };
        fail(
            text,
            format!("this board has size {}, but n is given as {}", words(size), words(given)),
        )
    }

    fn list(&self, mut list: Vec<u32>, text: &str) -> Resolved {
        let zeros = |list: &[u32]| list.iter().filter(|&&column| column == 0).count();
        // Programs that count from 1 have 0 to spare, for an empty row or an unused first cell.
        if self.base == Some(Base::One) && zeros(&list) > 0 {
            let rows = list.len() - 1;
            let has_spare_cell = [0, rows].contains(&(list[0] as usize));
            if has_spare_cell && self.rows() == Some(rows) {
                list.remove(0);
            } else if has_spare_cell && self.n.is_none() && list[0] != 0 && zeros(&list) > 1 {
                return ask(Remedy::GiveSize, text, "the first number may be the board's size");
            }
            if zeros(&list) > 1 {
                list.iter_mut().filter(|column| **column == 0).for_each(|column| *column = EMPTY);
            }
        }
        let (n, size) = (list.len(), Size { rows: list.len(), ..self.shown_by(list.len()) });
        self.sized(size, text)?;
        if n == 0 && self.n.is_none() {
            return ask(Remedy::GiveSize, text, "an empty list is a board only of size 0");
        }
        let columns = list.iter().copied().filter(|&column| column != EMPTY);
        if self.base.is_none() && zeros(&list) > 1 {
            // If other queens share a column, the board is wrong either way.
            let others = Shape::List(columns.clone().filter(|&column| column != 0).collect());
            if !others.has_repeats() || others.numbers().all(|column| column == 1) {
                return ask(Remedy::GiveBase, text, "the zeros may be empty rows");
            }
        }
        let (base, is_assumed) =
            self.base_of(columns.map(|column| (column, size.columns)), size, text)?;
        let board = if list.contains(&EMPTY) || size.side().is_none() {
            let queens = (0..).zip(list).filter(|&(_, column)| column != EMPTY);
            Placement::new(Rules::new(size), queens.map(|(row, column)| (row, column - base)))
        } else {
            list.iter_mut().for_each(|column| *column -= base);
            Placement::from_columns(list)
        };
        Ok((board.map_err(|error| Fault::new(text, error))?, is_assumed))
    }

    fn set(&self, shape: Shape, text: &str) -> Resolved {
        let size @ Size { rows: n, columns } = self.n.unwrap_or(shape.len().into());
        if self.n.is_none() && self.variant.pieces.is_some() {
            return ask(Remedy::GiveSize, text, "the number of pieces does not show the board");
        } else if self.n.is_none() && shape.numbers().any(|number| number as usize > n) {
            let message = format!("these squares do not fit a board of {n} x {n}");
            return ask(Remedy::GiveSize, text, message);
        }
        let (mut queens, mut is_assumed) = (Vec::new(), false);
        if let Shape::Squares(squares) = &shape {
            for &[rank, file] in squares {
                if rank == 0 || rank as usize > n || file as usize > columns {
                    let is_it =
                        |word: &&str| squares::first(word).is_some_and(|x| x.0 == [rank, file]);
                    let word = words(text).map(|word| word.text).find(is_it).unwrap_or(text);
                    return fail(word, format!("{} is off the {size} board", quoted(word)));
                }
                queens.push(Square::at((n as u32).wrapping_sub(rank), file - 1));
            }
        } else if let Shape::Pairs(pairs) = &shape {
            let numbers = pairs.iter().flat_map(|&[row, column]| [(row, n), (column, columns)]);
            let base;
            (base, is_assumed) = self.base_of(numbers, size, text)?;
            queens.extend(pairs.iter().map(|[row, column]| Square::at(row - base, column - base)));
        }
        let board =
            Placement::new(Rules::new(size), queens).map_err(|error| Fault::new(text, error))?;
        if board.queens().len() < shape.len() {
            return fail(text, "a square is given twice");
        }
        Ok((board, is_assumed))
    }

    /// The base in which all the numbers are on the board, and whether it is only the fallback. Each
    /// comes with the number of lines that it may name.
    fn base_of(
        &self,
        numbers: impl Iterator<Item = (u32, usize)>,
        size: Size,
        text: &str,
    ) -> Parsed<(u32, bool)> {
        // The highest is the nearest to its edge, or the furthest past it.
        let (mut low, mut high, mut n) = (u32::MAX, 0, size.longer());
        for (number, lines) in numbers {
            low = low.min(number);
            if number as u64 + n as u64 >= high as u64 + lines as u64 {
                (high, n) = (number, lines);
            }
        }
        let off = |value: u32, why: &str| {
            let word = words(text).map(|word| word.text).find(|word| number(word) == Some(value));
            let name = word.map_or(value.to_string(), quoted);
            fail(word.unwrap_or(text), format!("{name} is off the {size} board{why}"))
        };
        match (self.base, low == 0, high as usize == n) {
            _ if low > high => Ok((0, false)),
            _ if high as usize > n => off(high, ""),
            (Some(Base::One), true, _) => off(0, ", counting from 1"),
            (Some(Base::Zero), _, true) => off(high, ", counting from 0"),
            (Some(base), ..) => Ok((base as u32, false)),
            (None, true, true) => off(high, ", since 0 is there too"),
            (None, true, false) => Ok((0, false)),
            (None, false, true) => Ok((1, false)),
            (None, false, false) => {
                self.fallback_base.map(|base| (base as u32, true)).ok_or_else(|| {
                    let message = format!("neither 0 nor {n} is here, so the base is unknown");
                    Fault::new(text, message).with(Remedy::GiveBase)
                })
            }
        }
    }

    fn grid(&self, Grid { size, marks }: &Grid, text: &str) -> Resolved {
        let (is_clues, [queen_mark, blocked_mark, wall_mark]) =
            (self.purpose == Purpose::Clues, self.marks());
        let is_wall = |mark| wall_mark == Some(mark);
        let is_blocked = |mark| {
            blocked_mark == Some(mark) || mark == '!' && queen_mark != Some(mark) && !is_wall(mark)
        };
        let is_queen = |mark| {
            !is_blocked(mark)
                && !is_wall(mark)
                && (queen_mark == Some(mark) || "q1♛♕👑".contains(mark))
        };
        // The squares of each colour that each unknown mark has, and that are free.
        let (mut unknown, mut free) =
            (BTreeMap::<_, [usize; 2]>::new(), [size.area().div_ceil(2), size.area() / 2]);
        for &(Square { row, column }, mark) in marks {
            let colour = (row + column) as usize % 2;
            match is_queen(mark) || is_blocked(mark) || is_wall(mark) {
                true => free[colour] -= 1,
                false => unknown.entry(mark).or_default()[colour] += 1,
            }
        }
        // An answer has a queen for each row. Among clues, the same marks may be blocked squares.
        let pieces = self.variant.on(*size).pieces();
        let likely = unknown.iter().filter(|(_, [dark, light])| dark + light == pieces);
        let has_queens = marks.iter().any(|&(_, mark)| is_queen(mark));
        let guess = sole(likely).filter(|_| !is_clues && !has_queens).map(|(&mark, _)| mark);
        if let Some([dark, light]) = guess.and_then(|mark| unknown.remove(&mark)) {
            free = [free[0] - dark, free[1] - light];
        }
        let filled = [0, 1].map(|colour| unknown.values().map(|own| own[colour]).sum::<usize>());
        let may_be_blocked = is_clues && filled != free && blocked_mark.is_none();
        let is_background = |own: &[usize; 2]| {
            (0..2).all(|colour| own[colour] == 0 || own[colour] == free[colour]) && !may_be_blocked
        };
        // On a board that is not chequered in full, queens may stand on either colour.
        let is_one_of_two = |mark| unknown.len() == 2 && filled == free && "⬜⬛□■".contains(mark);
        let has_no_queen = guess.is_none() && !has_queens;
        let is_stray = |mark, own| !is_background(own) && (has_no_queen || !is_one_of_two(mark));
        if let Some((&mark, _)) = unknown.iter().find(|&(&mark, own)| is_stray(mark, own)) {
            let at = text.matches(|c: char| c.to_ascii_lowercase() == mark).next().unwrap_or(text);
            let message = format!("{} may be a queen or a blocked square", quoted(at));
            return ask(Remedy::GiveMarks, at, message);
        }
        let squares = |is_it: &dyn Fn(char) -> bool| {
            Vec::from_iter(marks.iter().filter(|x| is_it(x.1)).map(|x| x.0))
        };
        let queens = squares(&|mark| is_queen(mark) || guess == Some(mark));
        let rules = Rules::new(*size).with_walls(squares(&is_wall));
        let board = rules
            .and_then(|rules| Placement::new(rules, queens)?.with_blocked(squares(&is_blocked)));
        Ok((board.map_err(|error| Fault::new(text, error))?, false))
    }
}
