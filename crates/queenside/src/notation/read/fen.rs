//! Forsyth-Edwards notation, for queens alone and any size.

use super::fault::{Fault, Parsed, fail, quoted};
use super::rows::Row;
use crate::board::{Placement, Square};

pub fn read(row: &Row) -> Parsed<Placement> {
    if row.len > 1 {
        return fail(row.at(), "expected a FEN such as 1Q2/3Q/Q3/2Q1");
    }
    let (fen, mut at) = (row.first.text.trim_end_matches('/'), row.at());
    let n = fen.split('/').count();
    let (mut queens, mut blocked) = (Vec::new(), Vec::new());
    for (row, rank) in (0..).zip(fen.split('/')) {
        let (mut column, mut empty) = (0_u32, 0_u32);
        for (offset, letter) in rank.char_indices() {
            let squares = match letter {
                '0'..='9' => {
                    empty = empty.saturating_mul(10).saturating_add(letter as u32 - '0' as u32);
                    continue;
                }
                'Q' | 'q' => &mut queens,
                '!' => &mut blocked,
                _ => {
                    let found = quoted(&letter.to_string());
                    return fail(
                        at + offset,
                        format_args!("expected Q or a number, found {found}"),
                    );
                }
            };
            column = column.saturating_add(std::mem::take(&mut empty));
            squares.push(Square { row, column });
            column = column.saturating_add(1);
        }
        let width = column.saturating_add(empty) as usize;
        if width != n {
            return fail(
                at,
                format_args!("this rank has {width} squares, and there are {n} ranks"),
            );
        }
        at += rank.len() + 1;
    }
    Placement::new(n, queens)
        .and_then(|board| board.with_blocked(blocked))
        .map_err(|error| Fault::new(row.at(), error))
}
