//! Boards drawn square by square.

use super::fault::{Fault, Parsed, fail, line_start, quoted};
use super::prose::is_rule;
use super::rows::{Row, Rows};
use super::token::{Kind, Mark, Token, Tokens};
use crate::board::{Placement, Square};

/// Whether a grid starts at `first`. `n` is the size that the caller expects.
pub fn starts(first: &Row, rest: Rows, under_header: bool, n: Option<usize>) -> bool {
    let mut ahead = rest.ahead();
    if is_labelled(first, rest, under_header) || first.grid_only > first.off_grid {
        true
    } else if first.len == 1 && first.first.text.len() > 1 {
        // A list with one number a line may start with 10 or 101, but does not go on that way.
        let mut next = ahead.take(3).peekable();
        is_digit_row(first) && next.peek().is_some() && next.all(|row| is_digit_row(&row))
    } else if first.off_grid > 0 {
        false
    } else if first.len == 1 {
        sheet_delimiter(first, rest.text).is_some()
            && first.leading_number() == Some(1)
            && ahead.next().is_some_and(|next| next.leading_number() == Some(1))
    } else {
        // One stray cell in a wide row is a slip. Two columns are a grid only if they are square.
        ahead.next().is_some_and(|next| next.off_grid <= usize::from(first.len > 3))
            && (first.len > 2 || n.is_none_or(|n| n == 2) && ahead.next().is_none())
    }
}

/// A row such as `0100`.
fn is_digit_row(row: &Row) -> bool {
    row.len == 1 && row.first.is_binary()
}

/// Whether `row` counts up from 0 or 1, as the heading of a printed table does.
pub fn is_column_numbers(row: &Row) -> bool {
    let start = row.leading_number().filter(|&start| start <= 1 && row.len > 2);
    start
        .is_some_and(|start| row.cells().zip(start..).all(|(cell, k)| cell.kind == Kind::Number(k)))
}

/// Whether each row of the grid starts with its number.
fn is_labelled(first: &Row, rest: Rows, under_header: bool) -> bool {
    let label = |row: &Row| {
        let label = row.leading_number()?;
        let marked = || row.cells().any(|cell| matches!(cell.kind, Kind::Mark(_) | Kind::Marks));
        let fits = row.off_grid == usize::from(label > 1) && (row.len > 2 || row.grid_only > 0);
        (fits && (under_header || marked())).then_some(label)
    };
    label(first).is_some_and(|own| {
        // The first two rows of a plain grid may start with 0 and 1, but the third cannot with 2.
        let labels: Vec<_> = rest.ahead().take(2).map_while(|row| label(&row)).collect();
        match labels[..] {
            [second] => own.abs_diff(second) == 1 && own.max(second) == 2,
            [second, third] => own.abs_diff(second) == 1 && own.abs_diff(third) == 2,
            _ => false,
        }
    })
}

/// The number of squares in a row without a label.
pub fn width(row: &Row) -> usize {
    squares(row, false).count()
}

/// The offset of each square of `row`, and its mark or the text that is none.
fn squares<'a>(
    row: &Row<'a>,
    labelled: bool,
) -> impl Iterator<Item = (usize, Result<Mark, &'a str>)> {
    let digits = is_digit_row(row);
    row.cells().skip(labelled.into()).flat_map(move |cell| {
        let letters = digits || cell.kind == Kind::Marks || is_mistyped_row(cell);
        let whole = (!letters).then(|| (cell.at, mark(cell)));
        let parts = if letters { cell.text } else { "" }.char_indices().map(move |(at, letter)| {
            (cell.at + at, Mark::of(letter).ok_or(&cell.text[at..at + letter.len_utf8()]))
        });
        whole.into_iter().chain(parts)
    })
}

fn is_mistyped_row(cell: Token) -> bool {
    cell.kind == Kind::Mistake && cell.text.parse::<f64>().is_err()
}

fn mark(cell: Token<'_>) -> Result<Mark, &str> {
    match cell.kind {
        Kind::Mark(mark) => Ok(mark),
        Kind::Number(0) => Ok(Mark::Empty),
        Kind::Number(1) => Ok(Mark::Queen),
        _ => Err(cell.text),
    }
}

/// Reads the grid whose first row with a cell is `first`. The board before it ended at `start`.
pub fn read<'a>(
    first: Row<'a>,
    rows: &mut Rows<'a>,
    start: usize,
    under_header: bool,
) -> Parsed<Placement> {
    if let Some(delimiter) = sheet_delimiter(&first, rows.text) {
        return read_sheet(&first, rows, start, delimiter);
    }
    let labelled = is_labelled(&first, *rows, under_header);
    let n = squares(&first, labelled).count();
    let (mut drawing, mut row) = (Drawing::default(), first);
    for index in 0..n {
        if index > 0 {
            row = rows.next_row()?.ok_or_else(|| not_square(row.at(), index, n))?;
        }
        drawing.add_row(row.at(), n, squares(&row, labelled))?;
    }
    let mut ahead = *rows;
    match ahead.next_row()? {
        Some(next) if labelled && is_column_numbers(&next) => *rows = ahead,
        Some(next) if !next.after_break => {
            let advice = "put a blank line between boards";
            return fail(next.at(), format_args!("a grid {n} wide ends after {n} rows; {advice}"));
        }
        _ => {}
    }
    drawing.finish(first.at())
}

fn not_square(at: usize, rows: usize, n: usize) -> Fault {
    Fault::new(at, format_args!("the grid is {n} squares wide and {rows} high; it must be square"))
}

/// What parts the cells of a grid that leaves its empty squares blank, as a spreadsheet does.
fn sheet_delimiter(first: &Row, text: &str) -> Option<char> {
    if first.cells().any(|cell| matches!(mark(cell), Ok(Mark::Empty) | Err(_))) {
        return None;
    }
    let line = text[line_start(&text[..first.at()])..].split(['\n', '\r']).next()?;
    let delimiter = line.chars().find(|letter| ",;\t|│".contains(*letter))?;
    (unframed(line, delimiter).1.split(delimiter).count() > first.len).then_some(delimiter)
}

/// What stands between the outer bars of a line, and its offset.
fn unframed(line: &str, delimiter: char) -> (usize, &str) {
    match (line.find(delimiter), line.rfind(delimiter)) {
        (Some(left), Some(right)) if "|│".contains(delimiter) && left < right => {
            let left = left + delimiter.len_utf8();
            (left, &line[left..right])
        }
        _ => (0, line),
    }
}

fn read_sheet(first: &Row, rows: &mut Rows, start: usize, delimiter: char) -> Parsed<Placement> {
    let text = rows.text;
    let mut lines: Vec<(usize, Vec<_>)> = Vec::new();
    let (mut at, mut filled) = (start, 0);
    for line in text[start..].split_inclusive(['\n', '\r']) {
        let (offset, inner) = unframed(line, delimiter);
        let mut field_at = at + offset;
        let fields = inner.split(delimiter).map(|field| {
            let mut cells = Tokens { text: &text[..field_at + field.len()], at: field_at };
            field_at += field.len() + delimiter.len_utf8();
            cells.find(Token::is_cell).map_or((at, Ok(Mark::Empty)), |cell| (cell.at, mark(cell)))
        });
        let fields: Vec<_> = fields.collect();
        let is_title =
            fields.iter().any(|(_, mark)| mark.is_err()) && at + line.len() <= first.at();
        let is_comment = line.trim_start().starts_with(['#', '%']);
        if is_title {
            lines.clear();
        } else if fields.len() > 1 && !is_comment && !is_rule(line.trim_end()) {
            filled += usize::from(!is_blank(&fields));
            lines.push((at, fields));
        }
        at += line.len();
        if lines.first().is_some_and(|(_, fields)| fields.len() == filled) {
            // Every row has a mark, so the blank ones lie outside the board.
            lines.retain(|(_, fields)| !is_blank(fields));
            break;
        }
    }
    rows.ran_out.set(rows.ran_out.get() || at == text.len());
    rows.jump_to(text[..at].trim_end_matches(['\n', '\r']).len());
    let n = lines.first().map_or(0, |(_, fields)| fields.len());
    if lines.len() != n || n == 0 {
        return Err(not_square(first.at(), lines.len(), n));
    }
    let mut drawing = Drawing::default();
    lines.into_iter().try_for_each(|(at, fields)| drawing.add_row(at, n, fields.into_iter()))?;
    drawing.finish(first.at())
}

fn is_blank(fields: &[(usize, Result<Mark, &str>)]) -> bool {
    fields.iter().all(|(_, mark)| *mark == Ok(Mark::Empty))
}

/// The marks of a grid so far.
#[derive(Default)]
struct Drawing {
    rows: u32,
    queens: Vec<Square>,
    crosses: Vec<Square>,
    blocked: Vec<Square>,
    first_cross_at: Option<usize>,
}

impl Drawing {
    fn add_row<'a>(
        &mut self,
        at: usize,
        n: usize,
        squares: impl Iterator<Item = (usize, Result<Mark, &'a str>)>,
    ) -> Parsed<()> {
        let mut width = 0;
        for (at, mark) in squares {
            let square = Square::new(self.rows, width as u32);
            match mark {
                Ok(Mark::Empty) => {}
                Ok(Mark::Queen) => self.queens.push(square),
                Ok(Mark::Blocked) => self.blocked.push(square),
                Ok(Mark::Cross) => {
                    self.first_cross_at.get_or_insert(at);
                    self.crosses.push(square);
                }
                Err(text) => {
                    let expected = "expected a queen (Q, 1), an empty square (., _, 0) or `!`";
                    return fail(at, format_args!("{expected}, found {}", quoted(text)));
                }
            }
            width += 1;
        }
        if width != n {
            return fail(at, format_args!("this row has {width} squares, and the first has {n}"));
        }
        self.rows += 1;
        Ok(())
    }

    fn finish(self, at: usize) -> Parsed<Placement> {
        let queens = match self.first_cross_at {
            None => self.queens,
            Some(_) if self.queens.is_empty() => self.crosses,
            Some(at) => {
                let advice = "write Q for a queen, `.` for an empty square, `!` for a blocked one";
                return fail(at, format_args!("`x` is ambiguous beside other queens; {advice}"));
            }
        };
        Placement::new(self.rows as usize, queens)
            .and_then(|board| board.with_blocked(self.blocked))
            .map_err(|error| Fault::new(at, error))
    }
}
