//! Forsyth-Edwards notation, for queens alone and any size.

use super::Shape;
use super::grid::uneven;
use crate::board::{Placement, Rules, Size, Square};
use crate::notation::Format;
use crate::notation::read::Reader;
use crate::notation::read::fault::{Fault, Parsed};

pub fn parse(text: &str, reader: &Reader) -> Parsed<Shape> {
    let text = text.trim().trim_matches(['"', '\'']);
    let (fen, fields) = text.split_once(' ').unwrap_or((text, ""));
    let (fen, mut fields) = (fen.trim_end_matches('/'), fields.split_whitespace());
    let n = fen.split('/').count();
    let size = Size { rows: n, ..reader.shown_by(n) };
    let has_fields = fields.next().is_none_or(|side| matches!(side, "w" | "b" | "W" | "B"));
    if !has_fields || fields.count() > 5 || n < 2 && reader.format != Some(Format::Fen) {
        return Err(Fault::expected("a FEN", text));
    }
    let (mut queens, mut blocked) = (Vec::new(), Vec::new());
    for (row, rank) in (0..).zip(fen.split('/')) {
        let (mut column, mut empty) = (0_u32, 0_u32);
        for letter in rank.matches(|_| true) {
            let squares = match letter.as_bytes()[0] {
                digit @ b'0'..=b'9' => {
                    empty = empty.saturating_mul(10).saturating_add(u32::from(digit - b'0'));
                    continue;
                }
                b'Q' | b'q' => &mut queens,
                b'!' => &mut blocked,
                _ => return Err(Fault::expected("Q or a number", letter)),
            };
            column = column.saturating_add(std::mem::take(&mut empty));
            squares.push(Square::at(row, column));
            column = column.saturating_add(1);
        }
        let width = column.saturating_add(empty);
        if width as usize != size.columns {
            let message = format!("this rank has {width} squares, and there are {n} ranks");
            return Err(uneven(rank, message, row, size));
        }
    }
    let board =
        Placement::new(Rules::new(size), queens).and_then(|board| board.with_blocked(blocked));
    board.map(Shape::Board).map_err(|error| Fault::new(fen, error))
}
