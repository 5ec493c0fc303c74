//! Counts a piece: tallies one colour into tables, weighs them, and sums them over the other.
//!
//! The rows that one colour's first quarter fills fix those left for the other's second. So with
//! `i` numbering the tallied colour's first quarters and `j` the summed colour's, one search makes
//! the tables of an `i` for every `j`, and one search reads those of a `j` for every `i`.

use std::marker::PhantomData;

use super::nodes::Nodes;
use super::search::{Levels, RowSet, Search};
use super::table::{Summing, Table, Tallying};
use super::vector::Vector;
use super::{Colour, Piece, Tally, Workspace};
use crate::count::quarter::Row;
use crate::{Control, Error, Result};

/// No weight is larger.
const MAX_WEIGHT: u32 = 8;

pub fn count<V: Vector>(piece: &Piece, space: &mut Workspace, control: &Control) -> Result<Tally> {
    let Workspace { levels, tail, tables } = space;
    let (rows, columns) = (piece.tallied.first.len(), piece.summed.first.len());
    let size = piece.units() * piece.widths.entries_per_unit();
    tables.resize(tables.len().max(rows * columns * size + size_of::<Table>() / 4), 0);

    // Each table is cleared, and later weighed, just before its first use, which loads the cache.
    let mut tallied = vec![0; rows * columns];
    for i in 0..rows {
        let weights = |j: usize| Some(piece.weights(i, j));
        search::<V>(piece, &piece.tallied, i, weights, levels, control, |nodes, rows, j| {
            let table = table(tables, (i * columns + j) * size);
            let half_solutions = &mut tallied[i * columns + j];
            if *half_solutions == 0 {
                table[..size].fill(0);
            }
            tail.finish::<V>(nodes, rows, &mut Tallying { table, half_solutions });
        })?;
    }

    let mut tally = Tally { solutions: 0, half_solutions: tallied.iter().sum() };
    let mut fits = tallied.iter().all(|&half_solutions| half_solutions <= u32::MAX.into());
    let all_columns = (1 << piece.widths.odd) - 1;
    for j in 0..columns {
        let mut weighed = vec![false; rows];
        let weights = |i: usize| (tallied[i * columns + j] > 0).then(|| piece.weights(i, j));
        search::<V>(piece, &piece.summed, j, weights, levels, control, |nodes, rows, i| {
            let table = table(tables, (i * columns + j) * size);
            if !std::mem::replace(&mut weighed[i], true) {
                fits &= weigh::<V>(piece, piece.weights(i, j), &mut table[..size]);
            }
            tail.finish::<V>(nodes, rows, &mut Summing { table, all_columns, tally: &mut tally });
        })?;
    }
    if fits { Ok(tally) } else { Err(Error::SelfCheck("a 32-bit count overflowed".into())) }
}

fn table(tables: &mut [u32], start: usize) -> &mut Table {
    tables[start..].first_chunk_mut().expect("a whole table of padding follows the last")
}

/// Searches from one first quarter of `colour`, over the second quarters and units that count.
fn search<'a, V: Vector>(
    piece: &Piece,
    colour: &Colour,
    first: usize,
    weights: impl Fn(usize) -> Option<&'a [u8]>,
    levels: &mut Levels,
    control: &Control,
    finish: impl FnMut(&Nodes, &[Row], usize),
) -> Result<()> {
    let counts = |set: usize, unit: usize| weights(set).is_some_and(|weights| weights[unit] > 0);
    let mut sets: Vec<RowSet> = colour.second.iter().map(Vec::as_slice).zip(0..).collect();
    sets.retain(|&(_, set)| (0..piece.units()).any(|unit| counts(set, unit)));
    sets.sort_unstable();
    let units = colour.columns.iter().copied().enumerate();
    let units = units.filter(|&(unit, _)| sets.iter().any(|&(_, set)| counts(set, unit)));
    let vector = PhantomData::<V>;
    Search { sets: &sets, widths: piece.widths, control, finish, vector }.run(
        units,
        &colour.first[first],
        levels,
    )
}

/// Multiplies each count by its weight for symmetry. Returns whether every product fits.
fn weigh<V: Vector>(piece: &Piece, weights: &[u8], table: &mut [u32]) -> bool {
    V::compiled(
        #[inline(always)]
        move || {
            let mut bits = 0;
            let units = table.chunks_exact_mut(piece.widths.entries_per_unit());
            for ((counts, &weight), &limit) in units.zip(weights).zip(&piece.limits) {
                for (count, &rank) in counts.iter_mut().zip(&piece.ranks) {
                    bits |= *count;
                    let once = if rank <= limit { count.wrapping_mul(weight.into()) } else { 0 };
                    *count = once.wrapping_add(if rank < limit { once } else { 0 });
                }
            }
            bits <= u32::MAX / MAX_WEIGHT
        },
    )
}
