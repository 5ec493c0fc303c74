//! Which two free columns finish a list, and which entry of the table they add to.

use std::ops::Range;

use super::lattice::{MOST_COLUMNS, Small};
use super::sets::{all, members, pairs};

/// Two free columns, and the entry for the set that they complete.
#[derive(Clone, Copy)]
pub struct Pair {
    pub entry: u16,
    pub shared: Small,
    pub other: Small,
    /// A pair that only fills out a twin has none, and counts for nothing.
    pub distance: Small,
}

/// Two pairs with the same shared column.
pub type Twins = [Pair; 2];

/// What one list is finished on.
#[derive(Clone, Copy)]
pub struct Ending<'a> {
    /// Those that occur in the pairs.
    pub columns: u32,
    pub twins: &'a [Twins],
}

/// The pairs of columns that finish each list.
#[derive(Default)]
pub struct Endings {
    by_list: Vec<(u32, Range<u32>)>,
    twins: Vec<Twins>,
}

impl Endings {
    /// For `lists` that have used these of `width` columns. `entry` maps a finished set of columns.
    pub fn new(lists: &[u32], width: usize, entry: impl Fn(u32) -> Option<u16>) -> Self {
        let mut endings = Self::default();
        for &used in lists {
            endings.push(all(width) ^ used, |both| entry(used | both));
        }
        endings
    }

    /// Each pair starts with its higher column. A column that is left with an odd number hands one
    /// down to its partner, so that nearly all find a twin.
    fn push(&mut self, free: u32, entry: impl Fn(u32) -> Option<u16>) {
        let (start, mut columns) = (self.twins.len() as u32, 0);
        let (mut partners, mut entries) =
            ([0_u32; MOST_COLUMNS], [[0; MOST_COLUMNS]; MOST_COLUMNS]);
        for [low, high] in pairs(free) {
            let both = 1 << low | 1 << high;
            if let Some(entry) = entry(both) {
                columns |= both;
                partners[high] |= 1 << low;
                entries[high][low] = entry;
            }
        }
        for shared in (0..MOST_COLUMNS).rev() {
            let lower = partners[shared] % (1 << shared);
            if partners[shared].count_ones() % 2 == 1 && lower != 0 {
                partners[shared] ^= 1 << lower.ilog2();
                partners[lower.ilog2() as usize] |= 1 << shared;
            }
            let mut pairs = members(partners[shared]).map(|other| Pair {
                entry: entries[shared.max(other)][shared.min(other)],
                shared: Small::new(shared),
                other: Small::new(other),
                distance: Small::new(shared.abs_diff(other)),
            });
            while let Some(pair) = pairs.next() {
                let filler = Pair { distance: Small::N0, ..pair };
                self.twins.push([pair, pairs.next().unwrap_or(filler)]);
            }
        }
        self.by_list.push((columns, start..self.twins.len() as u32));
    }

    /// Nothing, if the quarter has fewer than two queens.
    #[inline(always)]
    pub fn of(&self, list: usize) -> Option<Ending<'_>> {
        let &(columns, Range { start, end }) = self.by_list.get(list)?;
        Some(Ending { columns, twins: &self.twins[start as usize..end as usize] })
    }
}
