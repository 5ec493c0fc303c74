//! Lists the ways to change a window of diagonals that leave it with the right size and sum.
//!
//! A table holds the cheapest way to finish from every point, so the listing meets no dead end and
//! its time follows the number of sets.

/// What some changes add up to.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub cost: i64,
    pub count: i64,
    pub sum: i64,
    /// The number of diagonals at even positions.
    pub even: i64,
}

/// The window after some changes.
#[derive(Clone, Copy)]
pub struct Set {
    pub cost: i64,
    pub even: i64,
    changes: u128,
}

impl Set {
    pub fn makes(&self, change: usize) -> bool {
        change < 128 && self.changes >> change & 1 == 1
    }

    pub fn changes(&self) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(self.changes), |rest| Some(rest & rest.wrapping_sub(1)))
            .take_while(|&rest| rest != 0)
            .map(|rest| rest.trailing_zeros() as usize)
    }
}

const UNREACHABLE: u16 = u16::MAX;

/// For each change, count and sum: the least that the changes from there on cost to cancel both.
pub struct LeastCosts {
    changes: Vec<Totals>,
    start: Totals,
    /// Counts and sums run this far to either side of 0.
    reach: [i64; 2],
    least: Vec<u16>,
}

impl LeastCosts {
    /// `changes` come cheapest first, with sums measured from the middle of the window.
    ///
    /// Returns `None` if the table would have more than `max_entries`.
    pub fn new(changes: &[Totals], start: Totals, slack: i64, max_entries: usize) -> Option<Self> {
        let changes = &changes[..changes.partition_point(|change| change.cost <= slack)];
        let mut spare = slack;
        let affordable = changes.iter().take_while(|change| {
            spare -= change.cost;
            spare >= 0
        });
        // What half of the changes move, the other half must move back.
        let most = affordable.count() as i64;
        let furthest = changes.iter().map(|change| change.sum.abs()).max().unwrap_or(0);
        let reach = [most / 2, start.sum.abs() + most * furthest / 2];
        let [height, width] = reach.map(|reach| 2 * reach as usize + 1);
        let layer = height.checked_mul(width)?;
        let entries = layer.checked_mul(changes.len() + 1)?;
        if entries > max_entries || changes.len() > 128 || slack >= UNREACHABLE.into() {
            return None;
        }

        let mut least = vec![UNREACHABLE; entries];
        least[entries - layer + layer / 2] = 0;
        for (index, change) in changes.iter().enumerate().rev() {
            let (this, next) = least[index * layer..][..2 * layer].split_at_mut(layer);
            this.copy_from_slice(next);
            let [this_skip, next_skip] = [-change.sum, change.sum].map(|by| by.max(0) as usize);
            for (count, row) in this.chunks_exact_mut(width).enumerate() {
                let after = count.checked_add_signed(change.count as isize);
                let Some(after) = after.and_then(|after| next.chunks_exact(width).nth(after))
                else {
                    continue;
                };
                for (least, after) in
                    row.iter_mut().skip(this_skip).zip(after.iter().skip(next_skip))
                {
                    *least = after.saturating_add(change.cost as u16).min(*least);
                }
            }
        }
        Some(Self { changes: changes.to_vec(), start, reach, least })
    }

    pub fn entries(&self) -> usize {
        self.least.len()
    }

    /// The cost of the cheapest set. If that is past the slack, any cost past the slack.
    pub fn cheapest(&self) -> i64 {
        self.least_from(0, self.start)
    }

    fn least_from(&self, change: usize, at: Totals) -> i64 {
        let [counts, sums] = self.reach;
        if at.count.abs() > counts || at.sum.abs() > sums {
            return UNREACHABLE.into();
        }
        let row = change as i64 * (2 * counts + 1) + at.count + counts;
        self.least[(row * (2 * sums + 1) + at.sum + sums) as usize].into()
    }

    /// The sets that cost at most `budget`, by cost and then by even diagonals, if at most `limit`.
    pub fn sets(&self, budget: i64, limit: usize) -> Option<Vec<Set>> {
        let mut sets = Vec::new();
        let mut stack = vec![(0, self.start, 0)];
        while let Some((first, at, made)) = stack.pop() {
            if at.count == 0 && at.sum == 0 {
                sets.push(Set { cost: at.cost, even: at.even, changes: made });
                if sets.len() > limit {
                    return None;
                }
            }
            for (next, by) in self.changes.iter().enumerate().skip(first) {
                if at.cost + by.cost.max(self.least_from(next, at)) > budget {
                    break;
                }
                let (cost, count) = (at.cost + by.cost, at.count + by.count);
                let after = Totals { cost, count, sum: at.sum + by.sum, even: at.even + by.even };
                if cost + self.least_from(next + 1, after) <= budget {
                    stack.push((next + 1, after, made | 1 << next));
                }
            }
        }
        sets.sort_unstable_by_key(|set| (set.cost, set.even, set.changes));
        Some(sets)
    }
}
