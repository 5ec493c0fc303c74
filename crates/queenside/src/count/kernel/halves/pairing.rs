//! Counts a piece: tallies one colour into tables, weighs them, and sums them over the other.
//!
//! The rows that one colour's first quarter fills fix those left for the other's second. So with
//! `i` numbering the tallied colour's first quarters and `j` the summed colour's, one search makes
//! the tables of an `i` for every `j`, and one search reads those of a `j` for every `i`.

use std::marker::PhantomData;

use super::nodes::Nodes;
use super::search::{Descent, Levels, RowSet};
use super::table::{Count, Counts, Summing, TABLE_LEN, Tallying};
use super::tail::Tail;
use super::vector::Vector;
use super::{Colour, Piece, Tally, Workspace};
use crate::count::quarter::Row;
use crate::{Control, Error, Result};

/// Up to this many even columns, counts nearly always fit 16 bits, and take half the cache, for
/// which the table competes with the stacks. Only where 16-bit increments are slow, as on Zen 3, is
/// that a small loss.
const NARROW_UP_TO: u32 = 14;

pub fn count<V: Vector>(piece: &Piece, space: &mut Workspace, control: &Control) -> Result<Tally> {
    count_exactly::<V>(piece, piece.widths.even <= NARROW_UP_TO, space, control)
}

fn count_exactly<V: Vector>(
    piece: &Piece,
    try_narrow: bool,
    space: &mut Workspace,
    control: &Control,
) -> Result<Tally> {
    let Workspace { levels, tail, narrow_tables, wide_tables } = space;
    if try_narrow
        && let Some(tally) = count_in::<V, _>(piece, levels, tail, narrow_tables, control)?
    {
        return Ok(tally);
    }
    count_in::<V, _>(piece, levels, tail, wide_tables, control)?
        .ok_or_else(|| Error::SelfCheck("a 32-bit count overflowed".into()))
}

/// Returns nothing if a count did not fit `C`.
fn count_in<V: Vector, C: Count>(
    piece: &Piece,
    levels: &mut Levels,
    tail: &mut Tail,
    tables: &mut Vec<C>,
    control: &Control,
) -> Result<Option<Tally>> {
    let (rows, columns) = (piece.tallied.first.len(), piece.summed.first.len());
    let size = piece.units() * piece.widths.entries_per_unit();
    tables.resize(tables.len().max(rows * columns * size + TABLE_LEN), C::default());

    // Each table is cleared, and later weighed, just before its first use, which loads the cache.
    let mut tallied = vec![0; rows * columns];
    let colour = Sorted::new(&piece.tallied);
    for i in 0..rows {
        let weights = |j: usize| Some(piece.weights(i, j));
        search::<V>(piece, &colour, i, weights, levels, control, |nodes, rows, j| {
            let table = table(tables, (i * columns + j) * size);
            let half_solutions = &mut tallied[i * columns + j];
            if *half_solutions == 0 {
                table[..size].fill(C::default());
            }
            tail.finish::<V>(nodes, rows, &mut Tallying { table, half_solutions });
        })?;
    }

    let mut tally = Tally { solutions: 0, half_solutions: tallied.iter().sum() };
    let mut fits = true;
    let all_columns = (1 << piece.widths.odd) - 1;
    let colour = Sorted::new(&piece.summed);
    for j in 0..columns {
        let mut weighed = vec![false; rows];
        // Where the first colour has no half-solution, the second is skipped.
        let weights = |i: usize| (tallied[i * columns + j] > 0).then(|| piece.weights(i, j));
        search::<V>(piece, &colour, j, weights, levels, control, |nodes, rows, i| {
            let table = table(tables, (i * columns + j) * size);
            if !std::mem::replace(&mut weighed[i], true) {
                let half_solutions = tallied[i * columns + j];
                fits &=
                    weigh::<V, C>(piece, piece.weights(i, j), &mut table[..size], half_solutions);
            }
            tail.finish::<V>(nodes, rows, &mut Summing { table, all_columns, tally: &mut tally });
        })?;
    }
    Ok(fits.then_some(tally))
}

fn table<C>(tables: &mut [C], start: usize) -> &mut Counts<C> {
    tables[start..].first_chunk_mut().expect("a whole table of padding follows the last")
}

/// A colour, and its second quarters in the order that every search takes them.
struct Sorted<'a>(&'a Colour, Vec<RowSet<'a>>);

impl<'a> Sorted<'a> {
    fn new(colour: &'a Colour) -> Self {
        let mut sets: Vec<RowSet> = colour.second.iter().map(Vec::as_slice).zip(0..).collect();
        sets.sort_unstable();
        Self(colour, sets)
    }
}

/// Searches from one first quarter of `colour`, over the second quarters and units that count.
fn search<'a, V: Vector>(
    piece: &Piece,
    Sorted(colour, sets): &Sorted,
    first: usize,
    weights: impl Fn(usize) -> Option<&'a [u8]>,
    levels: &mut Levels,
    control: &Control,
    finish: impl FnMut(&Nodes, &[Row], usize),
) -> Result<()> {
    let counts = |set: usize, unit: usize| weights(set).is_some_and(|weights| weights[unit] > 0);
    let mut sets = sets.clone();
    sets.retain(|&(_, set)| (0..piece.units()).any(|unit| counts(set, unit)));
    let units = colour.columns.iter().copied().enumerate();
    let units = units.filter(|&(unit, _)| sets.iter().any(|&(_, set)| counts(set, unit)));
    let vector = PhantomData::<V>;
    let mut descent = Descent { sets: &sets, widths: piece.widths, control, finish, vector };
    descent.run(units, &colour.first[first], levels)
}

/// Multiplies each count by its weight for symmetry. Returns whether no count has wrapped, while
/// `half_solutions` were tallied or now.
fn weigh<V: Vector, C: Count>(
    piece: &Piece,
    weights: &[u8],
    table: &mut [C],
    half_solutions: u64,
) -> bool {
    V::compiled(
        #[inline(always)]
        move || {
            let mut fits = half_solutions <= C::MAX
                || half_solutions == table.iter().map(|&count| count.into()).sum::<u64>();
            let units = table.chunks_exact_mut(piece.widths.entries_per_unit());
            for ((counts, &weight), &limit) in units.zip(weights).zip(&piece.limits) {
                let mut largest = C::default();
                for (count, &rank) in counts.iter_mut().zip(&piece.ranks) {
                    largest = largest.max(*count);
                    let factor =
                        u16::from(weight) * (u16::from(rank < limit) + u16::from(rank <= limit));
                    *count = count.times(factor.into());
                }
                fits &= largest.into() * 2 * u64::from(weight) <= C::MAX;
            }
            fits
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::count::Plan;
    use crate::count::split::Split;

    fn piece(weight: u8) -> Piece {
        let split = Split::open(24, Plan::One);
        let mut piece = split.piece(split.blocks.block(12_345).cut(2, 1).next().unwrap());
        piece.weights.fill(weight);
        piece
    }

    #[test]
    fn counts_too_large_for_narrow_tables_are_made_again_in_wide_ones() {
        let (mut space, control) = (Workspace::default(), Control::new());
        let light = count_exactly::<u32>(&piece(1), true, &mut space, &control).unwrap();
        assert!(light.solutions > 0 && space.wide_tables.is_empty());
        let heavy = count_exactly::<u32>(&piece(255), true, &mut space, &control).unwrap();
        assert!(heavy.solutions == 255 * light.solutions && !space.wide_tables.is_empty());
    }

    #[test]
    fn a_count_that_wrapped_while_tallying_is_noticed() {
        let fits = |half_solutions| {
            weigh::<u32, u16>(&piece(1), &[1], &mut [20_000; 2048], half_solutions)
        };
        assert!(fits(2048 * 20_000));
        assert!(!fits(2048 * 20_000 + (1 << 16)));
    }
}
