//! The kernel that visits every half-solution: one algorithm, and a thin file for each
//! instruction set.
//!
//! Read it from the top down: [`pairing`], [`search`], [`tail`], [`table`]. They rest on [`nodes`]
//! and [`stack`], which rest on [`vector`]. [`folded`] is the search for symmetric solutions.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
pub mod folded;
#[cfg(target_arch = "aarch64")]
mod neon;
mod nodes;
mod pairing;
mod portable;
mod search;
#[cfg(target_feature = "simd128")]
mod simd128;
mod stack;
mod table;
mod tail;
mod vector;

use super::Tally;
use crate::count::quarter::Row;
use crate::{Control, Result};
use vector::Vector;

/// The numbers of even and of odd columns.
#[derive(Clone, Copy, Debug)]
pub struct Widths {
    pub even: u32,
    /// At least 1.
    pub odd: u32,
}

impl Widths {
    pub fn entries_per_unit(self) -> usize {
        1 << (self.odd - 1)
    }

    /// The most sets of even columns in a piece. Small boards need several for vectors to run
    /// full, and 2,048 entries a table measured best.
    pub fn column_sets(self) -> usize {
        (2048 / self.entries_per_unit()).clamp(1, 8)
    }

    /// The most sets of even rows in a piece, and of odd rows: its tables then take at most 32 MB.
    pub fn row_sets(self) -> usize {
        if self.odd <= 14 { 32 } else { 16 }
    }
}

/// The work of one colour in a piece.
pub struct Colour {
    /// The sets of rows for its quarter with even columns.
    pub first: Vec<Vec<Row>>,
    /// The sets of rows for its quarter with odd columns: one for each `first` of the other colour.
    pub second: Vec<Vec<Row>>,
    /// The even columns that it takes in each unit.
    pub columns: Vec<u32>,
}

/// The part of a block that the kernel counts in one call.
pub struct Piece {
    pub tallied: Colour,
    pub summed: Colour,
    pub widths: Widths,
    /// By the tallied colour's first rows, then the summed colour's, then the unit.
    pub weights: Vec<u8>,
    /// The rank of each set of odd columns that the summed colour may take, at `set >> 1`.
    pub ranks: Vec<i16>,
    /// For each unit. A solution counts twice, once or not at all, as its rank is below, at or
    /// above the limit.
    pub limits: Vec<i16>,
}

impl Piece {
    fn units(&self) -> usize {
        self.limits.len()
    }

    fn weights(&self, tallied: usize, summed: usize) -> &[u8] {
        &self.weights[(tallied * self.summed.first.len() + summed) * self.units()..][..self.units()]
    }
}

/// The memory that one thread counts in.
#[derive(Default)]
pub struct Workspace {
    levels: search::Levels,
    tail: Box<tail::Tail>,
    narrow_tables: Vec<u16>,
    wide_tables: Vec<u32>,
}

/// Work that is written once for every instruction set.
pub trait Task {
    type Output;

    fn run<V: Vector>(self) -> Result<Self::Output>;
}

impl Task for (&Piece, &mut Workspace, &Control) {
    type Output = Tally;

    fn run<V: Vector>(self) -> Result<Tally> {
        pairing::count::<V>(self.0, self.1, self.2)
    }
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub enum Backend {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(neon::Neon),
    #[cfg(target_feature = "simd128")]
    Simd128,
}

impl Backend {
    /// Fastest first.
    pub fn available() -> Vec<Self> {
        let found = [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "aarch64")]
            neon::Neon::detect().map(Self::Neon),
            #[cfg(target_feature = "simd128")]
            Some(Self::Simd128),
            Some(Self::Portable),
        ];
        found.into_iter().flatten().collect()
    }

    pub fn count(self, piece: &Piece, space: &mut Workspace, control: &Control) -> Result<Tally> {
        self.run((piece, space, control))
    }

    fn run<T: Task>(self, task: T) -> Result<T::Output> {
        match self {
            Self::Portable => task.run::<u32>(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.run(task),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(avx512) => avx512.run(task),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(neon) => neon.run(task),
            #[cfg(target_feature = "simd128")]
            Self::Simd128 => task.run::<simd128::Lanes>(),
        }
    }
}
