//! JSON objects, which are always 0-based.

use serde::Deserialize;

use super::Reader;
use super::fault::{Fault, Parsed, fail};
use super::numbers::{self, EMPTY_ROW};
use super::rows::Rows;
use crate::board::Placement;

/// Other fields are passed over, so that any object with a board in it can be read.
#[derive(Deserialize)]
struct Object {
    n: Option<usize>,
    columns: Option<Vec<Column>>,
    queens: Option<Vec<(u32, u32)>>,
    #[serde(default)]
    blocked: Vec<(u32, u32)>,
}

/// Half the size of an `Option<u32>`.
#[derive(Deserialize)]
#[serde(try_from = "Option<u32>")]
struct Column(u32);

impl TryFrom<Option<u32>> for Column {
    type Error = &'static str;

    fn try_from(column: Option<u32>) -> Result<Self, Self::Error> {
        match column {
            Some(EMPTY_ROW) => Err("this column is off the board"),
            _ => Ok(Self(column.unwrap_or(EMPTY_ROW))),
        }
    }
}

pub fn read(reader: &Reader, at: usize, rows: &mut Rows) -> Parsed<Placement> {
    let text = &rows.text[at..];
    let mut objects = serde_json::Deserializer::from_str(text).into_iter::<Object>();
    let object = match objects.next() {
        Some(Ok(object)) => object,
        None => return fail(at, "expected a JSON object"),
        Some(Err(error)) => {
            rows.ran_out.set(rows.ran_out.get() || error.is_eof());
            let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
            let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
            let message = error.to_string();
            return fail(at + offset, message.rsplit_once(" at line").map_or("bad JSON", |m| m.0));
        }
    };
    rows.jump_to(at + objects.byte_offset());
    let board = match (object.columns, object.queens, object.n) {
        (Some(columns), None, Some(n)) if n != columns.len() => {
            return fail(at, format_args!(r#""n" is {n}, but "columns" has {}"#, columns.len()));
        }
        (Some(columns), None, _) => numbers::placement(columns.into_iter().map(|c| c.0).collect()),
        (None, Some(queens), n) => Placement::new(n.or(reader.n).unwrap_or(queens.len()), queens),
        _ => return fail(at, r#"the object needs either "columns" or "queens""#),
    };
    board
        .and_then(|board| board.with_blocked(object.blocked))
        .map_err(|error| Fault::new(at, error))
}
