//! Which column of a table, or field of some records, holds the answers.

use super::extract;
use crate::notation::read::Reader;
use crate::notation::read::parse::{Shape, grid};

/// How much of a table or of JSON Lines the choice rests on.
pub const SAMPLE_BYTES: usize = 1 << 20;
pub const SAMPLE_ROWS: usize = 1000;

/// How much a cell looks like an answer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    None,
    Part,
    Whole,
    OfTheSize,
}

pub fn likeness(cell: &str, reader: &Reader) -> Likeness {
    let whole = if reader.n.is_some() { Likeness::OfTheSize } else { Likeness::Whole };
    match reader.parse(cell) {
        Ok(shape) if shape.is_whole(reader) && shape.len() > 1 => whole,
        Ok(shape) if shape.is_whole(&Reader::new()) => Likeness::Whole,
        Ok(Shape::Digits(_)) => Likeness::None,
        Ok(shape) if shape.len() > 1 => Likeness::Part,
        _ if reader.extract.is_some() && extract::has_board(cell, reader) => whole,
        _ => Likeness::None,
    }
}

/// The columns that hold the best cells, and how good those are. A column with a stray one loses.
pub fn likeliest<K>(columns: Vec<(K, Vec<Likeness>)>) -> (Vec<K>, Likeness) {
    let best = columns.iter().flat_map(|(_, cells)| cells).copied().max().unwrap_or(Likeness::None);
    let count = |cells: &[Likeness]| {
        cells.iter().filter(|&&cell| cell == best && cell != Likeness::None).count()
    };
    let most = columns.iter().map(|(_, cells)| count(cells)).max().unwrap_or(0);
    let likely = columns.into_iter().filter(|(_, cells)| 4 * count(cells) > most);
    (likely.map(|(key, _)| key).collect(), best)
}

/// Whether the parts of a bracket that is no board are boards, and not its rows or its squares.
pub fn are_boards(whole: &str, parts: &[&str], reader: &Reader) -> bool {
    let is_matrix = grid::is_grid(whole, reader);
    parts.iter().take(SAMPLE_ROWS).any(|part| match reader.parse(part) {
        Ok(Shape::List(_) | Shape::Digits(_)) if is_matrix => false,
        Ok(shape) => {
            shape.is_whole(&Reader::new())
                || shape.len() > 2 && shape.is_whole(reader)
                || shape.is_set() && shape.len() > 1
        }
        Err(_) => false,
    })
}
