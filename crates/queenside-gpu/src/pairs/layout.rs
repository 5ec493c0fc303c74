//! Gives each search its tables, and each unit its place in them.

use super::chain::Search;
use super::piece::{FAN, Piece, Pieces};
use crate::product::Unit;

#[derive(Default)]
pub struct Layout<'a> {
    /// For each colour.
    pub searches: [Vec<Search<'a>>; 2],
    /// The shader's `fans`.
    pub fans: Vec<u32>,
    pub units: Vec<Unit>,
    /// The size of all tables.
    pub words: usize,
}

impl<'a> Layout<'a> {
    pub fn of(work: &'a Pieces) -> Self {
        let (mut layout, table) = (Self::default(), FAN * work.ranks.len());
        for Piece { sides, weights, limit } in &work.pieces {
            let mut starts = [0; 2];
            for (colour, side) in sides.iter().enumerate() {
                starts[colour] = layout.words;
                for first in &side.firsts {
                    let search =
                        Search::new(side, first, work.width, layout.words, layout.fans.len() / FAN);
                    layout.searches[colour].push(search);
                    layout.words += side.fans.len() * table;
                }
                for fan in &side.fans {
                    let lines = fan.lanes.iter().map(|[a, b]| {
                        a.diagonal | a.antidiagonal << 8 | b.diagonal << 16 | b.antidiagonal << 24
                    });
                    layout.fans.extend(lines.chain([u32::MAX; FAN]).take(FAN));
                }
            }
            let place = |colour: usize, first: usize, [fan, lane]: [usize; 2]| {
                (starts[colour] + (first * sides[colour].fans.len() + fan) * table + lane) as u32
            };
            let lanes = sides[1].lanes().enumerate().flat_map(|(i, light)| {
                sides[0]
                    .lanes()
                    .enumerate()
                    .map(move |(j, dark)| [place(0, i, dark), place(1, j, light)])
            });
            let units =
                lanes.zip(weights).map(|(tables, &weight)| Unit { weight, limit: *limit, tables });
            layout.units.extend(units);
        }
        layout
    }
}
