//! A set of squares, such as `b4 d3`, `(1,2) (2,4)` or a table of rows and columns.

use std::collections::HashSet;

use super::cell::{Cell, Extent};
use super::fault::{Fault, Parsed, fail, quoted};
use super::page::Page;
use super::pattern::axis;
use super::prose::{calls_blocked, could_be_clue, names_a_square, trimmed, words};
use super::rows::{Row, Shape};
use super::token::{Kind, square};
use crate::Remedy;
use crate::board::{Placement, Square};
use crate::notation::Base;

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

/// Which cells of a table's line hold the row and the column of a queen.
#[derive(Clone, Copy)]
pub struct Fields {
    places: [usize; 2],
    width: usize,
}

impl Fields {
    /// Reads a header such as `column,row` or `queen,x,y`. A sentence is none.
    pub fn of(title: &str, first: &Row) -> Option<Self> {
        let is_delimited = title.contains(DELIMITERS);
        let names = title.split(if is_delimited { &DELIMITERS[..] } else { &[' '] });
        let names: Vec<_> = names.filter(|name| !name.trim().is_empty()).take(16).collect();
        let find = |wanted| {
            let is_wanted = |word| axis(word) == Some(wanted);
            names.iter().position(|name| words(name).count() < 3 && words(name).any(is_wanted))
        };
        let (places, len) = ([find(0)?, find(1)?], first.solid().count() + skipped(first));
        // pandas gives its index no name.
        let unnamed = usize::from(len == names.len() + 1);
        let (places, width) = (places.map(|place| place + unnamed), names.len() + unnamed);
        let is_header = places[0] != places[1] && len <= width && (is_delimited || names.len() < 4);
        (is_header && first.shape == Shape::Cells).then_some(Self { places, width })
    }
}

/// How many fields of a table's line come before its numbers.
fn skipped(row: &Row) -> usize {
    let fields = row.label.split(DELIMITERS).filter(|field| !trimmed(field).is_empty());
    fields.filter(|_| row.bracket.is_none()).count()
}

/// The squares so far, all written alike.
struct Set<'a> {
    shape: Shape,
    /// The word before each, such as `queen`.
    name: &'a str,
    fields: Option<Fields>,
    squares: Vec<([Cell; 2], usize)>,
    extents: [Extent; 2],
    /// The first fault. Reading goes on after it, so that the next item starts in the right place.
    fault: Option<Fault>,
}

impl Set<'_> {
    fn refuse(&mut self, at: usize, message: impl std::fmt::Display) {
        self.fault.get_or_insert_with(|| Fault::new(at, message));
    }

    fn check_label(&mut self, label: &str, at: usize) {
        if calls_blocked(label) {
            let message = "these squares are called blocked, but would be read as queens";
            self.fault.get_or_insert_with(|| Fault::new(at, message).with(Remedy::GiveBlocked));
        }
    }

    fn add(&mut self, row: &Row) {
        self.check_label(row.label, row.first.at);
        let Fields { places, width } = self.fields.unwrap_or(Fields { places: [0, 1], width: 2 });
        let skipped = self.fields.map_or(0, |_| skipped(row));
        match places.map(|place| row.solid().nth(place.checked_sub(skipped)?)) {
            [Some(a), Some(b)] if row.shape == self.shape && row.solid().count() <= width => {
                self.extents = [self.extents[0].with([a]), self.extents[1].with([b])];
                self.squares.push(([a, b], row.first.at));
            }
            _ => self.refuse(row.first.at, "expected 2 numbers, or a square like those before"),
        }
    }

    /// Whether its k squares are on a k x k board.
    fn fits(&self) -> bool {
        self.extents.iter().all(|extent| extent.fits(self.squares.len()))
    }

    /// Whether what stands before `row` on its line may be another square, damaged.
    fn is_interrupted(&self, row: &Row) -> bool {
        let is_odd = |word: &str| word != self.name && (word.len() < 3 || row.bracket.is_some());
        let is_doubled = words(row.label).filter(|&word| word == self.name).count() > 1;
        !row.starts_line && (words(row.label).next_back().is_some_and(is_odd) || is_doubled)
    }
}

impl<'a> Page<'a, '_> {
    /// Reads squares up to the end of a whole board, or of the text. `None` if they are only names
    /// such as `q1,q2,q3`, above lines of numbers.
    pub fn read_squares(
        &mut self,
        mut row: Row<'a>,
        fields: Option<Fields>,
    ) -> Option<Parsed<Placement>> {
        let (shape, name) = (row.shape, words(row.label).next_back().unwrap_or_default());
        let (squares, extents, fault) = Default::default();
        let mut set = Set { shape, name, fields, squares, extents, fault };
        set.check_label(self.title, self.at);
        let (mut on_line, mut is_one_line) = (0, true);
        let is_full = loop {
            set.add(&row);
            let (mut ahead, count) = (self.rows, set.squares.len());
            let next = ahead.tokens.iter().find(|token| !token.ends_line());
            let is_closed = count > 1 && next.is_some_and(|next| matches!(next.text, "]" | "}"));
            (row, on_line) = (ahead.take_sure(), on_line + 1);
            let is_full = self.n().map_or(count > 3 && set.fits(), |n| n == count);
            let is_stray = |label: &str| {
                let is_named =
                    words(label).next() == Some(name) && label.contains(char::is_numeric);
                is_named || could_be_clue(label) && !is_full
            };
            // A remark ends the line.
            if row.shape == Shape::Prose
                && !row.starts_line
                && (fields.is_some() || !is_stray(row.label))
            {
                (self.rows, row) = (ahead, ahead.take_sure());
            }
            if row.shape == Shape::Prose {
                let resumes = self.title.is_empty() && !is_full && ahead.peek().is_pair();
                if resumes || is_stray(row.label) && !(row.after_break && is_full) {
                    let found = quoted(row.label.trim());
                    let message = format!("expected a square like those beside it, found {found}");
                    set.refuse(row.first.at, message);
                    self.rows = ahead;
                }
            }
            let ends_line = row.starts_line && on_line > 1;
            let has_label = !self.label.is_empty() && words(row.label).any(|word| word != name);
            let is_other = row.shape != shape || fields.is_none() && !row.is_pair();
            let is_over = match is_full {
                _ if is_closed => true,
                true => is_other || row.after_break || row.starts_line && is_one_line,
                false => is_other && (row.after_break || ends_line && is_one_line),
            };
            if is_over || ends_line && has_label || matches!(row.shape, Shape::Prose | Shape::End) {
                break is_full;
            } else if set.is_interrupted(&row) {
                let found = quoted(trimmed(row.label));
                set.refuse(row.first.at, format!("{found} stands among the squares"));
            }
            (self.rows, is_one_line) = (ahead, is_one_line && !row.starts_line);
            on_line *= usize::from(!row.starts_line);
        };
        let count = set.squares.len();
        let is_series = count > 1 && set.squares.windows(2).all(|two| two[0].0[1] == two[1].0[1]);
        let is_above_cells = row.shape == Shape::Cells && row.first.kind != Kind::Close;
        if shape == Shape::Chess && is_series && is_above_cells {
            self.memory.table = Some((count + 1, None));
            let is_shuffled = !set.squares.is_sorted_by_key(|square| square.0);
            return is_shuffled.then(|| fail(self.at, "the names in this header are out of order"));
        }
        let is_mistyped = |text: &&str| {
            let is_heading = text.starts_with(char::is_uppercase) && !names_a_square(text);
            !is_full && could_be_clue(text) && !is_heading
        };
        let is_word =
            |label: &&str| label.starts_with(char::is_alphabetic) && !label.contains([':', '=']);
        let before = [Some(self.title.trim()), Some(&*self.label).filter(is_word)];
        if let Some(text) = before.into_iter().flatten().find(is_mistyped) {
            return Some(self.refuse_beside(text));
        }
        if on_line == 1 && !is_one_line {
            self.label = "".into();
        }
        Some(set.fault.take().map_or_else(|| self.place(&set), Err))
    }

    /// `a1-h1` and `a1:c3` may mean all the squares between. `b4-d3-a2-c1` is only a list.
    fn check_ranges(&mut self, set: &Set, n: usize) -> Parsed<()> {
        let text = self.rows.tokens.text;
        let joined = set.squares.iter().filter_map(|&(last, at)| {
            let before = text[..at].strip_suffix(['-', ':'])?;
            let letters = before.trim_end_matches(|c: char| c.is_ascii_digit());
            (letters.len() < before.len()).then_some(())?;
            let start = letters.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len();
            let Kind::Square(rank, file) = square(&letters[start..], &before[letters.len()..])?
            else {
                return None;
            };
            let [down, across] = [(rank, last[0]), (file, last[1])]
                .map(|(from, to)| from.abs_diff(to.number().unwrap_or(0)));
            let is_sure = down == across || down.min(across) == 0 || text[..at].ends_with(':');
            (rank.max(file) as usize <= n && file > 0).then_some((start, is_sure))
        });
        let joined = Vec::from_iter(joined);
        if joined.len() > 1 && joined.len() + 1 == set.squares.len() {
            return Ok(());
        }
        let sure = joined.iter().find(|&&(_, is_sure)| is_sure);
        if let Some(&(at, _)) = sure {
            return fail(at, "this may be a range of squares; name each, with spaces between");
        }
        let doubt =
            |&(at, _): &_| Fault::new(at, "this is read as two squares, and not as a range");
        self.warnings.extend(joined.first().map(doubt));
        Ok(())
    }

    fn place(&mut self, set: &Set) -> Parsed<Placement> {
        let (count, is_chess) = (set.squares.len(), set.shape == Shape::Chess);
        let cells = || set.squares.iter().flat_map(|square| square.0);
        if let Some(cell) = cells().find(|cell| cell.number() < Some(is_chess.into())) {
            return Err(self.not_a_number(cell));
        }
        let size = self.number.map(|number| number.0).filter(|&size| size > count);
        let Some(n) = self.n().or(size).or(set.fits().then_some(count)) else {
            let message = format!("these queens do not fit a {count} x {count} board");
            return Err(Fault::new(self.at, message).with(Remedy::GiveSize));
        };
        if is_chess {
            self.check_ranges(set, n)?;
        }
        // Chess counts from 1, and so do ASP's facts.
        let both = Extent::of(cells());
        let is_facts = set.name == "queen" && !both.has_zero && self.reader.base.is_none();
        let base = if is_chess || is_facts { Some(Base::One) } else { self.reader.base };
        // In `Q_0 = 3`, the rows of a whole board may count from 0 and the columns from 1.
        let bases = match set.shape == Shape::Named && set.fits() && count == n && !both.fits(n) {
            true => [self.base(set.extents[0], None, n)?, self.base(set.extents[1], base, n)?],
            false => [self.base(both, base, n)?; 2],
        };
        let mut queens = set.squares.iter().map(|(square, _)| {
            let [row, column] = [0, 1].map(|axis| square[axis].number().unwrap_or(0) - bases[axis]);
            Square::new(if is_chess { n as u32 - 1 - row } else { row }, column)
        });
        let (board, mut seen) = (self.placed(Placement::new(n, queens.clone()))?, HashSet::new());
        let repeat = (board.queens().len() < count).then(|| queens.position(|q| !seen.insert(q)));
        repeat
            .flatten()
            .map_or(Ok(board), |at| fail(set.squares[at].1, "this square is named twice"))
    }
}
