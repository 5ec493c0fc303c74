//! Counts the solutions that a half or a quarter turn leaves unchanged. `docs/method.md` explains it.
//!
//! Such a board is folded onto one corner, where two colours again share only rows and columns. A
//! [`fold`] cuts the count into units, and a [`Bench`] multiplies the two colours of each.

mod fold;
mod pairing;
#[cfg(test)]
mod tests;

use super::kernel::halves::Backend;
use super::kernel::halves::folded::{Levels, Sought};
use crate::board::Turn;
use crate::error::within_limit;
use crate::{Control, Error, Result};
use fold::Fold;

pub fn check_size(n: usize, turn: Turn) -> Result<()> {
    // The column and the lines of a folded square then fill 64 bits.
    match turn {
        Turn::Half => within_limit("n for the half turn", n, 43),
        Turn::Quarter => within_limit("n for the quarter turn", n, 85),
    }
}

pub fn count(n: usize, turn: Turn, control: &Control) -> Result<u128> {
    check_size(n, turn)?;
    match (turn, n % 4) {
        _ if n < 4 => Ok(u128::from(n < 2)),
        (Turn::Quarter, 0) => pairing::count(n, control),
        (Turn::Quarter, 2 | 3) => Ok(0),
        _ => by_colours(&Fold::new(n, turn), Backend::available()[0], control),
    }
}

fn by_colours(fold: &Fold, backend: Backend, control: &Control) -> Result<u128> {
    let count = |bench: &mut Bench, &unit: &_| fold.count(unit, bench);
    control.sum(&fold.units(), "units", || Bench::new(backend, control), count)
}

/// Holds the half-solutions of one colour, by their rows and columns, while the other is searched.
struct Bench<'a> {
    backend: Backend,
    levels: Levels,
    /// One for each set of optional rows. All the sets of columns in one have the same size, so
    /// the first column needs no place in an index.
    tables: Vec<Vec<u32>>,
    control: &'a Control,
}

impl<'a> Bench<'a> {
    fn new(backend: Backend, control: &'a Control) -> Self {
        Self { backend, levels: Levels::default(), tables: Vec::new(), control }
    }

    /// Makes empty tables for each set of so many of the `optional` rows, and returns those sets.
    fn prepare(&mut self, optional: usize, size: usize, columns: usize) -> Vec<usize> {
        self.tables.resize(1 << optional, Vec::new());
        let sets = Vec::from_iter(
            (0..1_usize << optional).filter(|set| set.count_ones() as usize == size),
        );
        self.tables.iter_mut().for_each(Vec::clear);
        sets.iter().for_each(|&set| self.tables[set].resize(1 << (columns - 1), 0));
        sets
    }

    /// Tallies the first colour, in the table of the rows that it takes unless `table` names one.
    fn tally(&mut self, sought: Sought, table: Option<usize>) -> Result<u64> {
        let mut tallied = 0;
        let sink = &mut |rows: usize, nodes: &[u32]| {
            let table = &mut self.tables[table.unwrap_or(rows)][..];
            let last = table.len() - 1;
            for &node in nodes {
                let count = &mut table[node as usize >> 1 & last];
                *count = count.wrapping_add(1);
            }
            tallied += nodes.len() as u64;
        };
        self.levels.search(self.backend, sought, sink, self.control).map(|()| tallied)
    }

    /// The ways for the second colour to take the rows and columns that one of the `tallied` leaves.
    fn product(&mut self, sought: Sought, tallied: u64) -> Result<u128> {
        if self.tables.iter().flatten().map(|&count| u64::from(count)).sum::<u64>() != tallied {
            return Err(Error::SelfCheck("a 32-bit count overflowed".into()));
        }
        let mut sum = 0;
        let sink = &mut |rows: usize, nodes: &[u32]| {
            let table = &self.tables[self.tables.len() - 1 - rows][..];
            let count = |&node: &u32| u64::from(table[!node as usize >> 1 & (table.len() - 1)]);
            sum += u128::from(nodes.iter().map(count).sum::<u64>());
        };
        if tallied > 0 {
            self.levels.search(self.backend, sought, sink, self.control)?;
        }
        Ok(sum)
    }
}
