//! Tells the notation of the next board from its first rows.

use super::fault::{Fault, Parsed, fail, quoted};
use super::queens::Fields;
use super::rows::{Next, Row, Rows};
use super::token::{Kind, Token};
use super::{Reader, fen, grid, json, numbers, queens};
use crate::board::Placement;
use crate::notation::Format;

/// The next board and its offset. `previous_n` is the size of the board before it.
pub fn next_board(
    reader: &Reader,
    rows: &mut Rows,
    previous_n: Option<usize>,
) -> Parsed<Option<(Placement, usize)>> {
    let start = rows.place.at;
    let (board, at) = match rows.advance()? {
        Next::End => return Ok(None),
        Next::Object(at) if reader.format.is_none_or(|format| format == Format::Json) => {
            (json::read(reader, at, rows)?, at)
        }
        Next::Object(at) => return fail(at, "this is JSON, and another format was asked for"),
        Next::EmptyList(at) => {
            let board = Placement::new(reader.n.unwrap_or(0), [(0, 0); 0]);
            (board.map_err(|error| Fault::new(at, error))?, at)
        }
        Next::Row(row) => {
            let board = read_rows(reader, row, rows, start, previous_n);
            (board.map_err(|fault| mention_title(fault, &row))?, row.at())
        }
    };
    match reader.n {
        Some(n) if n != board.n() => {
            fail(at, format_args!("this board has {} rows, but n is given as {n}", board.n()))
        }
        _ => Ok(Some((board, at))),
    }
}

/// A first line with a slip in it can pass for a title, and leave the rest in the wrong.
fn mention_title(mut fault: Fault, first: &Row) -> Fault {
    if let Some(word) = first.title.and_then(|mut title| title.find(Token::is_cell)) {
        fault.message +=
            &format!(" (the line that starts with {} was taken for a title)", quoted(word.text));
    }
    fault
}

fn read_rows<'a>(
    reader: &Reader,
    mut first: Row<'a>,
    rows: &mut Rows<'a>,
    start: usize,
    previous_n: Option<usize>,
) -> Parsed<Placement> {
    let mut under_header = false;
    if is_header(reader, &first, *rows) {
        (first, under_header) = (rows.next_row()?.unwrap_or(first), true);
    }
    let format = reader.format.unwrap_or_else(|| recognise(reader, &first, *rows, under_header));
    // Boards of different sizes may share a file, but a list this small is a line cut short.
    if let Some(n) = previous_n.filter(|&n| format == Format::Columns && first.len < n.min(4)) {
        let (len, plural) = (first.len, if first.len == 1 { "" } else { "s" });
        return fail(
            first.at(),
            format_args!("only {len} number{plural}, after a board of {n} rows"),
        );
    }
    match format {
        Format::Columns if first.len == 1 => numbers::read_one_a_line(reader, first, rows),

        Format::Columns => numbers::read_list(reader, &first),
        Format::Grid => grid::read(first, rows, start, under_header),
        Format::Squares => queens::read_squares(reader, first, rows),
        Format::Pairs => queens::read_pairs(reader, first, rows),
        Format::Fen => fen::read(&first),
        Format::Json => fail(first.at(), r#"expected an object such as {"columns":[1,3,0,2]}"#),
    }
}

fn recognise(reader: &Reader, first: &Row, rest: Rows, under_header: bool) -> Format {
    let is_pair = || match reader.n {
        Some(n) if n != 2 => true,
        // Two numbers alone are the rows of a 2 x 2 board, unless written as the pair of a 1 x 1.
        _ => {
            first.nested
                || matches!(
                    rest.text.get(first.at().saturating_sub(1)..rest.place.at),
                    Some("(0,0)" | "(1,1)")
                )
                || rest.ahead().next().is_some()
        }
    };
    match first.first.kind {
        Kind::Fen => Format::Fen,
        Kind::Square { .. } => Format::Squares,
        _ if Fields::named_above(first).is_some() => Format::Pairs,
        _ if grid::starts(first, rest, under_header, reader.n) => Format::Grid,
        _ if first.len == 2 && is_pair() => Format::Pairs,
        _ => Format::Columns,
    }
}

/// Whether `row` looks like data but only heads a board: column numbers, names such as `q1,q2`,
/// or the size on a line of its own.
fn is_header(reader: &Reader, row: &Row, mut rest: Rows) -> bool {
    if let Kind::Square { file: stem, .. } = row.first.kind {
        let in_series = |kind| matches!(kind, Kind::Square { file, .. } if file == stem);
        return row.cells().all(|cell| in_series(cell.kind))
            && rest
                .ahead()
                .next()
                .is_some_and(|next| !matches!(next.first.kind, Kind::Square { .. }));
    }
    let size = row.leading_number().filter(|&n| row.len == 1 && n >= 4);
    if size.is_none() && !grid::is_column_numbers(row) {
        return false;
    }
    let Ok(Some(next)) = rest.next_row() else { return false };
    let above_grid = grid::starts(&next, rest, size.is_none(), reader.n);
    match size {
        Some(n) => n as usize == if above_grid { grid::width(&next) } else { next.len },
        None => above_grid && next.len != 2,
    }
}
