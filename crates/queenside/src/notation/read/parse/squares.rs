//! Squares as chess names them: `b4 d3`, `Qb4, Qd3` or `b4d3`.

use super::Shape;
pub(crate) use crate::board::rank_and_file as first;
use crate::notation::read::Reader;
use crate::notation::read::fault::{Fault, Parsed, fail};
use crate::notation::read::words::{inside, is_gap, words};

pub fn parse(text: &str, reader: &Reader) -> Parsed<Shape> {
    let (text, mut squares) = (text.trim_matches(is_gap), Vec::new());
    let mut widest = ("", 0);
    for word in words(inside(text).unwrap_or(text)) {
        let mut rest = word.text;
        while !rest.is_empty() {
            if rest.starts_with(['-', '–', ':']) && !squares.is_empty() {
                let message = "this may be a range of squares; name each, with spaces between";
                return fail(rest, message);
            }
            let square;
            (square, rest) = first(rest).ok_or_else(|| Fault::expected("a square", word.text))?;
            widest = if square[1] > widest.1 { (word.text, square[1]) } else { widest };
            squares.push(square);
        }
    }
    // A word such as `Sheet1` names a square only of a board that is as wide.
    let is_word = widest.1 as usize > reader.n.map_or(squares.len(), |size| size.columns).max(26);
    match squares.is_empty() || is_word {
        true => Err(Fault::expected("a square", if is_word { widest.0 } else { text })),
        false => Ok(Shape::Squares(squares)),
    }
}

/// Whether a word is one square of a board of up to 26 files.
pub fn is_square(word: &str) -> bool {
    matches!(first(word), Some(([1..=26, ..=26], "")))
}
