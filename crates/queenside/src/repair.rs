//! Swap repair, after Sosič and Gu: a greedy random start, then swaps for the few queens left.
//!
//! The board is always a permutation. A queen is *settled* if it is marked on its two diagonals,
//! and no settled queen attacks another, so a diagonal needs one bit and not a counter. The rest
//! are *loose*.
//!
//! The usual greedy start tries random columns for a row until one is safe, about three tries a
//! row, and each try misses the cache. This one takes a random column and looks for a row. In one
//! column, neighbouring rows lie on neighbouring diagonals, so one read from each family tests 64
//! rows, and it is known well ahead which words will be read.

use std::collections::HashMap;
use std::hint::black_box;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::bits::Bits;
use crate::board::Square;
use crate::error::within_memory;
use crate::lines::diagonals;
use crate::{Control, Error, Outcome, Reason, Result, Solution};

/// Rows or swaps between looks at the `Control`.
const BATCH: usize = 1 << 14;

/// The columns that one row may turn down before it is left loose.
const MOST_REDRAWS: u32 = 64;

/// A board to fill by swap repair.
pub struct Repair<'a, F> {
    pub n: usize,
    /// Queens that stay put, from the top row down. They must not attack each other.
    pub pinned: &'a [Square],
    /// Whether a queen may be added at (row, column).
    pub is_open: F,
    pub seed: u64,
    /// The swaps to try before giving up, over all restarts. An open board needs some tens of
    /// thousands, and about one for every 100 rows.
    pub max_swaps: u64,
}

impl<F: Fn(usize, usize) -> bool> Repair<'_, F> {
    /// Returns the outcome, which is never `Impossible`, and the number of swaps tried.
    pub fn run(&self, control: &Control) -> Result<(Outcome, u64)> {
        within_memory(self.n, 5)?;
        let mut random = Random::seed_from_u64(self.seed);
        let (mut swaps, mut fewest_conflicts) = (0, None);
        let mut attempts = || loop {
            let mut board = Attempt::new(self);
            board.shuffle(&mut random, control)?;
            board.settle_greedily(&mut random, control)?;
            let ended = board.repair(&mut swaps, &mut random, control);
            if board.loose.is_empty() {
                return Solution::checked(board.into_columns(), control).map(Some);
            }
            let conflicts = board.attacking_pairs();
            fewest_conflicts = Some(conflicts.min(fewest_conflicts.unwrap_or(u64::MAX)));
            if ended.is_err() || swaps >= self.max_swaps {
                return ended.map(|()| None);
            }
        };
        let outcome = match attempts() {
            Ok(Some(solution)) => Outcome::Solved(solution),
            Ok(None) => Outcome::gave_up(Reason::Stalled, fewest_conflicts),
            Err(Error::TimedOut) => Outcome::gave_up(Reason::TimeLimit, fewest_conflicts),
            Err(error) => return Err(error),
        };
        Ok((outcome, swaps))
    }
}

struct Attempt<'a, F> {
    task: &'a Repair<'a, F>,
    columns: Vec<u32>,
    /// The rows whose queen is settled, and 64 more past the edge.
    settled: Bits,
    rising: Bits,
    falling: Bits,
    loose: Vec<u32>,
}

impl<'a, F: Fn(usize, usize) -> bool> Attempt<'a, F> {
    fn new(task: &'a Repair<'a, F>) -> Self {
        let n = task.n;
        let mut board = Self {
            task,
            columns: Vec::with_capacity(n),
            settled: Bits::new(n + 64),
            rising: Bits::new(2 * n),
            falling: Bits::new(2 * n),
            loose: Vec::new(),
        };
        (n..n + 64).for_each(|row| board.settled.flip(row));
        task.pinned.iter().for_each(|pin| board.flip(pin.row(), pin.column()));
        board
    }

    /// Deals the free columns to the free rows at random.
    fn shuffle(&mut self, random: &mut Random, control: &Control) -> Result<()> {
        let n = self.task.n;
        let mut taken = Bits::new(n);
        self.task.pinned.iter().for_each(|pin| taken.flip(pin.column()));
        for start in (0..n).step_by(BATCH) {
            control.check()?;
            control.report(start as u64 / 2, Some(n as u64), "rows");
            let dealt = self.columns.len();
            let free = (start..n.min(start + BATCH)).filter(|&column| !taken.get(column));
            self.columns.extend(free.map(|column| column as u32));
            // Drawing first leaves a loop so short that many of its cache misses overlap.
            let fresh = dealt as u32..self.columns.len() as u32;
            let places: Vec<_> = fresh.map(|last| random.random_range(0..=last)).collect();
            let columns = self.columns.as_mut_slice();
            for (last, place) in (dealt..).zip(places) {
                columns.swap(last, place as usize);
            }
        }

        // Opens a gap for each pinned row, from the bottom up so that nothing moves twice.
        let mut end = self.columns.len();
        self.columns.resize(n, 0);
        for (pins_above, &Square { row, column }) in self.task.pinned.iter().enumerate().rev() {
            let start = row as usize - pins_above;
            self.columns.copy_within(start..end, row as usize + 1);
            self.columns[row as usize] = column;
            end = start;
        }
        Ok(())
    }

    /// Gives each column, in its shuffled order, the first waiting row where it is safe.
    ///
    /// A column with no such row is put off until later. Without that the long diagonals fill up,
    /// and the repair has a hundred times as much to do.
    fn settle_greedily(&mut self, random: &mut Random, control: &Control) -> Result<()> {
        let n = self.task.n;
        for row in 0..n {
            if row % BATCH == 0 {
                control.check()?;
                control.report((n + row) as u64 / 2, Some(n as u64), "rows");
            }
            if row % 64 == 0 {
                self.warm_cache(row + 64);
            }
            let mut redraws = 0;
            while !self.settled.get(row) {
                let column = self.columns[row] as usize;
                if let Some(home) = self.first_safe_row(row, column) {
                    self.columns.swap(row, home);
                    self.flip(home, column);
                } else if redraws < MOST_REDRAWS {
                    redraws += 1;
                    let later = random.random_range(row as u32..n as u32) as usize;
                    if !self.settled.get(later) {
                        self.columns.swap(row, later);
                    }
                } else {
                    self.loose.push(row as u32);
                    break;
                }
            }
        }
        Ok(())
    }

    /// Reads the diagonals of 64 rows. These reads depend on nothing, so their misses overlap.
    fn warm_cache(&self, start: usize) {
        let rows = self.columns.iter().enumerate().skip(start).take(64);
        black_box(rows.fold(0, |sum, (row, &column)| sum ^ self.attacked(row, column as usize)));
    }

    /// Which of the 64 squares from (row, column) downwards a settled queen attacks diagonally.
    fn attacked(&self, row: usize, column: usize) -> u64 {
        let [rising, falling] = diagonals(self.task.n, row, column);
        self.rising.window(rising) | self.falling.window(falling)
    }

    fn first_safe_row(&self, start: usize, column: usize) -> Option<usize> {
        let mut safe = !(self.settled.window(start) | self.attacked(start, column));
        while safe != 0 {
            let row = start + safe.trailing_zeros() as usize;
            if (self.task.is_open)(row, column) {
                return Some(row);
            }
            safe &= safe - 1;
        }
        None
    }

    /// Swaps loose queens with random partners, until none is left or a restart looks better.
    fn repair(&mut self, swaps: &mut u64, random: &mut Random, control: &Control) -> Result<()> {
        let free_rows = self.task.n - self.task.pinned.len();
        let patience = free_rows.saturating_mul(free_rows).min(1 << 20);
        let mut fruitless = 0;
        while !self.loose.is_empty() && fruitless < patience && *swaps < self.task.max_swaps {
            *swaps += 1;
            if swaps.is_multiple_of(BATCH as u64) {
                control.check()?;
            }
            let before = self.loose.len();
            let row = self.loose.swap_remove(random.random_range(0..before as u32) as usize);
            let partner = self.free_row(random.random_range(0..free_rows as u32));
            self.try_swap(row as usize, partner);
            fruitless = if self.loose.len() < before { 0 } else { fruitless + 1 };
        }
        Ok(())
    }

    /// Swaps the columns of a loose row and a partner, unless that leaves more queens loose.
    /// Swaps that gain nothing are kept, since they walk the search off a plateau.
    fn try_swap(&mut self, row: usize, partner: usize) {
        let partner_was_settled = self.settled.get(partner);
        if partner_was_settled {
            self.flip(partner, self.columns[partner] as usize);
        }
        self.columns.swap(row, partner);
        let row_settles = self.try_settle(row);
        let partner_settles = partner != row && self.try_settle(partner);
        if !row_settles {
            self.loose.push(row as u32);
        }
        match (partner_was_settled, partner_settles) {
            (true, false) if row_settles => self.loose.push(partner as u32),
            (true, false) => {
                self.columns.swap(row, partner);
                self.flip(partner, self.columns[partner] as usize);
            }
            (false, true) => self.loose.retain(|&loose| loose as usize != partner),
            (true, true) | (false, false) => {}
        }
    }

    fn try_settle(&mut self, row: usize) -> bool {
        let column = self.columns[row] as usize;
        let fits = self.attacked(row, column) & 1 == 0 && (self.task.is_open)(row, column);
        if fits {
            self.flip(row, column);
        }
        fits
    }

    /// Settles a queen, or lifts a settled one.
    fn flip(&mut self, row: usize, column: usize) {
        let [rising, falling] = diagonals(self.task.n, row, column);
        self.settled.flip(row);
        self.rising.flip(rising);
        self.falling.flip(falling);
    }

    /// The row that has `index` free rows above it, and is free.
    fn free_row(&self, index: u32) -> usize {
        let (mut low, mut high) = (0, self.task.pinned.len());
        while low < high {
            let middle = low.midpoint(high);
            if self.task.pinned[middle].row - middle as u32 <= index {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        index as usize + low
    }

    /// Every attacking pair includes a loose queen, so only their diagonals need counters.
    fn attacking_pairs(&self) -> u64 {
        let mut queens_on_line = HashMap::<_, u64>::new();
        let mut pairs = 0;
        for &row in &self.loose {
            let (row, column) = (row as usize, self.columns[row as usize] as usize);
            let [rising, falling] = diagonals(self.task.n, row, column);
            let lines = [(&self.rising, rising), (&self.falling, falling)];
            for (family, (marks, line)) in lines.into_iter().enumerate() {
                let queens = queens_on_line.entry((family, line)).or_insert(marks.get(line).into());
                pairs += *queens;
                *queens += 1;
            }
        }
        pairs
    }

    /// Frees the bit sets before the check allocates its own.
    fn into_columns(self) -> Vec<u32> {
        self.columns
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn task(n: usize, seed: u64) -> Repair<'static, fn(usize, usize) -> bool> {
        Repair { n, pinned: &[], is_open: |_, _| true, seed, max_swaps: 1 << 20 }
    }

    #[test]
    fn pins_stay_and_closed_squares_stay_empty() {
        let is_open = |row: usize, column: usize| !(row * 7 + column * 3).is_multiple_of(5);
        for (n, seed) in [(40, 1), (64, 2), (65, 3), (1000, 4), (50_000, 5)] {
            let board = task(n, seed).run(&Control::new()).unwrap().0.solution().unwrap();
            let pin = |row: usize| Square::at(row as u32, board.columns()[row]);
            let pinned: Vec<_> = (0..n).rev().step_by(9).rev().map(pin).collect();
            let repair = Repair { n, pinned: &pinned, is_open, seed: 9, max_swaps: 1 << 22 };
            let filled = repair.run(&Control::new()).unwrap().0.solution().unwrap();
            assert!(pinned.iter().all(|pin| filled.columns()[pin.row()] == pin.column));
            for (row, &column) in filled.columns().iter().enumerate() {
                assert!(
                    is_open(row, column as usize)
                        || pinned.contains(&Square::at(row as u32, column))
                );
            }
        }
    }

    #[test]
    fn a_board_with_no_completion_stalls() {
        let pinned = &[Square::at(0, 0)];
        let repair = Repair { pinned, max_swaps: 1000, ..task(4, 1) };
        let stalled = Outcome::gave_up(Reason::Stalled, Some(1));
        assert_eq!(repair.run(&Control::new()).unwrap(), (stalled, 1000));
    }

    #[test]
    fn pairs_counted_from_loose_queens_match_a_count_of_all_pairs() {
        for seed in 0..200 {
            let (task, control) = (task(12, seed), Control::new());
            let mut board = Attempt::new(&task);
            let mut random = Random::seed_from_u64(seed);
            board.shuffle(&mut random, &control).unwrap();
            board.settle_greedily(&mut random, &control).unwrap();
            let attack = |&(a, b): &(usize, usize)| {
                board.columns[a].abs_diff(board.columns[b]) as usize == a - b
            };
            let pairs = (0..12).flat_map(|a| (0..a).map(move |b| (a, b))).filter(attack).count();
            assert_eq!(board.attacking_pairs(), pairs as u64);
        }
    }
}
