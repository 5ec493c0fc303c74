//! Counts of half-solutions by the odd columns that they take: in the table of a fan while it is
//! searched, and then on a shelf until both colours are there to be multiplied.

use std::array::from_fn;
use std::ops::{Add, Mul};

use arrayvec::ArrayVec;

use super::fan::LANES;
use super::vector::Vector;
use crate::count::kernel::Tally;

/// The counts of a fan's row sets, for one set of odd columns.
pub type Entry<C> = [C; LANES];

/// The counts of one row set, for several sets of odd columns.
pub type Strip<C> = [C; LANES];

/// A table's counts. They stick at `MAX`, by which the caller finds out that one did not fit.
pub trait Count: Copy + Default + Ord + Into<u64> {
    /// Wide enough for a whole table of products.
    type Sum: Copy
        + Default
        + From<u64>
        + Into<u128>
        + Add<Output = Self::Sum>
        + Mul<Output = Self::Sum>;
    const MAX: Self;
    fn plus(self, other: u16) -> Self;
}

macro_rules! counts {
    ($($word:ty => $sum:ty),*) => {$(
        #[rustfmt::skip]
        impl Count for $word {
            type Sum = $sum;
            const MAX: Self = <$word>::MAX;
            #[inline(always)] fn plus(self, other: u16) -> Self { self.saturating_add(other.into()) }
        }
    )*};
}
counts!(u16 => u64, u32 => u128);

/// How many strips ahead of a store its place is fetched. Sixteen streams are too many for the
/// processor to follow by itself.
const AHEAD: usize = 6;

/// Places for the counts of a colour on some rows: by the cut of the columns, and then by the set
/// of odd columns that the dark queens take.
pub struct Shelf<'a, C> {
    strips: &'a mut [Strip<C>],
    /// The weight of each set.
    factors: &'a [u8],
    column_cuts: usize,
    free: Vec<usize>,
    largest: Strip<C>,
}

impl<'a, C: Count> Shelf<'a, C> {
    /// The size of a place.
    pub fn bytes(sets: usize, column_cuts: usize) -> usize {
        sets.div_ceil(LANES) * column_cuts * size_of::<Strip<C>>()
    }

    pub fn new(
        memory: &'a mut Vec<Strip<C>>,
        places: usize,
        factors: &'a [u8],
        column_cuts: usize,
    ) -> Self {
        let len = places * column_cuts * factors.len().div_ceil(LANES);
        if memory.len() < len {
            // The old contents are not worth a copy, nor the room for both.
            *memory = Vec::new();
            memory.resize(len, Strip::default());
        }
        let free = (0..places).rev().collect();
        Self { strips: memory, factors, column_cuts, free, largest: Strip::default() }
    }

    pub fn take(&mut self) -> usize {
        self.free.pop().expect("the places were counted beforehand")
    }

    pub fn free(&mut self, place: usize) {
        self.free.push(place);
    }

    /// Whether any count that was stored has stuck.
    pub fn has_overflowed(&self) -> bool {
        self.largest.contains(&C::MAX)
    }

    fn start(&self, place: usize, column_cut: usize) -> usize {
        (place * self.column_cuts + column_cut) * self.factors.len().div_ceil(LANES)
    }

    /// Copies some `entries` of a table, each lane to one of `places`.
    pub fn store<V: Vector>(
        &mut self,
        table: &[Entry<C>],
        entries: &[[u16; LANES]],
        places: &[usize],
        column_cut: usize,
    ) {
        let starts: ArrayVec<usize, LANES> =
            places.iter().map(|&place| self.start(place, column_cut)).collect();
        V::compiled(
            #[inline(always)]
            || {
                let mut largest = self.largest;
                let [mut square, mut spare] = [[Strip::default(); LANES]; 2];
                for (at, entries) in entries.iter().enumerate() {
                    for (row, &entry) in square.iter_mut().zip(entries) {
                        *row = table[usize::from(entry)];
                    }
                    for _ in 0..2 {
                        shuffle(&square, &mut spare);
                        shuffle(&spare, &mut square);
                    }
                    for (start, &strip) in starts.iter().zip(&square) {
                        let place = &mut self.strips[start + at];
                        V::prefetch(std::ptr::from_ref(place).wrapping_add(AHEAD).cast());
                        *place = strip;
                        largest = from_fn(|lane| largest[lane].max(strip[lane]));
                    }
                }
                self.largest = largest;
            },
        );
    }

    /// What the two colours of a unit hold together, before its weight.
    pub fn product<V: Vector>(&self, places: [usize; 2], column_cut: usize) -> Tally {
        let [dark, light] =
            places.map(|place| self.strips[self.start(place, column_cut)..].as_flattened());
        V::compiled(
            #[inline(always)]
            || {
                let (mut solutions, mut half_solutions) = (C::Sum::default(), 0);
                for ((&dark, &light), &factor) in dark.iter().zip(light).zip(self.factors) {
                    let (dark, light): (u64, u64) = (dark.into(), light.into());
                    solutions = solutions + C::Sum::from(dark * u64::from(factor)) * light.into();
                    half_solutions += dark + light;
                }
                Tally { solutions: solutions.into(), half_solutions }
            },
        )
    }
}

/// Four of these transpose a square. In this form it compiles to a few vector instructions.
#[inline(always)]
fn shuffle<C: Count>(from: &[Strip<C>; LANES], to: &mut [Strip<C>; LANES]) {
    let (upper, lower) = from.as_flattened().split_at(LANES * LANES / 2);
    for ((pair, &a), &b) in to.as_flattened_mut().chunks_exact_mut(2).zip(upper).zip(lower) {
        (pair[0], pair[1]) = (a, b);
    }
}
