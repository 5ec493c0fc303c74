//! Layer 2: which diagonals could be the occupied ones.
//!
//! Write a = row + column and b = row - column. However the free rows are matched with the free
//! columns, Σa, Σb and Σa² + Σb² come out the same, because the products row x column cancel. And a
//! is even exactly when b is. A set of diagonals that misses any of these four totals cannot be
//! the occupied one, and on a crowded board few sets meet them all.
//!
//! For given Σx, neighbouring diagonals have the least Σx². So each family starts from a window of
//! neighbours, from L up to but not including R. Adding a diagonal x to the window, or dropping one
//! from it, then costs |(x - L)(x - R)|, and the costs of both families must use up exactly the
//! slack between the windows' Σx² and the total.

use super::remainder::{COLUMNS, FALLING, Need, RISING, ROWS, Remainder};
use super::sets::{LeastCosts, Set, Totals};
use super::team::Spent;

/// The optional diagonals that get a queen, in one way of meeting the totals.
pub type Cover = Vec<u32>;

/// Roughly the work of listing a set for each family.
pub const WORK_A_SET: u64 = 400;
/// A table entry takes about this many times less work than a listed set.
const ENTRIES_A_SET: usize = 256;
const MAX_ENTRIES: usize = 1 << 25;

/// How a board misses the totals.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Miss {
    /// The family has this many diagonals to offer, or to be filled, which is not one for each row.
    Count { family: usize, diagonals: usize },
    /// The sum that is wanted is past this one, the nearest that the family can reach.
    Sum { family: usize, nearest: i64 },
    /// Diagonals with the right sums have at least this sum of squares.
    Squares { least: i128 },
    /// Each family has this many sets with the right sum and small enough squares. No two agree.
    NoPair { sets: [usize; 2] },
}

/// What the free rows and columns fix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wanted {
    pub queens: usize,
    /// Σa and Σb.
    pub sums: [i64; 2],
    pub squares: i128,
}

impl Wanted {
    pub fn of(remainder: &Remainder) -> Self {
        let [(rows, row_squares), (columns, column_squares)] = [ROWS, COLUMNS].map(|family| {
            let free = lines(remainder, family, Need::Must);
            free.fold((0, 0), |(sum, squares), (_, x)| (sum + x, squares + square(x)))
        });
        let (sums, squares) =
            ([rows + columns, rows - columns], 2 * (row_squares + column_squares));
        Self { queens: remainder.rows_left(), sums, squares }
    }

    fn families(self, remainder: &Remainder) -> Result<[Family; 2], Miss> {
        let [rising, falling] = self.sums;
        Ok([Family::new(remainder, RISING, rising)?, Family::new(remainder, FALLING, falling)?])
    }
}

/// The neighbouring diagonals of one family that come nearest to its sum from below.
#[derive(Clone, Copy, Default)]
pub struct Window {
    /// L and R.
    pub ends: [i64; 2],
    /// What their sum still lacks.
    pub short: i64,
}

/// Those of the rising and the falling diagonals, if both can have the right size and sum.
pub fn windows(remainder: &Remainder) -> Option<[Window; 2]> {
    let families = Wanted::of(remainder).families(remainder).ok()?;
    Some(families.map(|family| Window { ends: family.ends, short: -family.window.sum }))
}

/// Marks the diagonals that every solution fills, or that none does.
///
/// Returns all the ways to meet the totals, if neither family has more than `max_sets` to list.
pub fn narrow(
    remainder: &mut Remainder,
    max_sets: usize,
    effort: &mut Spent,
) -> Result<Option<Covers>, Miss> {
    let wanted = Wanted::of(remainder);
    let [mut rising, mut falling] = wanted.families(remainder)?;
    let least = rising.least + falling.least;
    if least > wanted.squares {
        return Err(Miss::Squares { least });
    }
    let Ok(slack) = i64::try_from(wanted.squares - least) else { return Ok(None) };

    let cheapest = list(&mut rising, &mut falling, slack, max_sets, effort);
    if let Some(cheapest) = cheapest.filter(|&cheapest| cheapest > slack) {
        return Err(Miss::Squares { least: least + i128::from(cheapest) });
    }
    let listed = cheapest.is_some();
    if listed {
        let sets = [rising.sets.len(), falling.sets.len()];
        rising.keep_partners_of(&falling, slack);
        falling.keep_partners_of(&rising, slack);
        if rising.sets.is_empty() {
            return Err(Miss::NoPair { sets });
        }
    }
    for family in [&rising, &falling] {
        family.decide_lines(remainder, slack, listed);
    }
    Ok(listed.then_some(Covers { rising, falling, slack }))
}

/// Lists the sets of both families that leave enough of the slack for the other. Returns at
/// most what the cheapest pair costs.
fn list(
    rising: &mut Family,
    falling: &mut Family,
    slack: i64,
    max_sets: usize,
    effort: &mut Spent,
) -> Option<i64> {
    let mut table = |family: &Family| {
        let changes: Vec<_> = family.changes.iter().map(|change| change.by).collect();
        let entries = MAX_ENTRIES.min(max_sets * ENTRIES_A_SET);
        let table = LeastCosts::new(&changes, family.window, slack, entries)?;
        effort.work += table.entries() as u64 / 4;
        Some(table)
    };
    let tables = [table(rising)?, table(falling)?];
    let mut sets = |own: usize| {
        let sets = tables[own].sets(slack - tables[1 - own].cheapest(), max_sets);
        effort.work += WORK_A_SET / 2 * sets.as_ref().map_or(max_sets, Vec::len) as u64;
        sets
    };
    (rising.sets, falling.sets) = (sets(0)?, sets(1)?);
    Some(tables.iter().map(|table| table.cheapest().min(slack + 1)).sum())
}

/// The number and position of each line of a family that has the given need.
fn lines(remainder: &Remainder, family: usize, need: Need) -> impl Iterator<Item = (usize, i64)> {
    let lines =
        remainder.geometry.family(family).filter(move |&line| remainder.needs[line] == need);
    lines.map(|line| (line, remainder.geometry.positions[line]))
}

fn square(x: i64) -> i128 {
    i128::from(x) * i128::from(x)
}

fn is_even(x: i64) -> i64 {
    !x & 1
}

/// Both families' sets, each of which has a partner in the other family.
pub struct Covers {
    rising: Family,
    falling: Family,
    slack: i64,
}

impl Covers {
    /// Every pair of partners, if there are at most `limit`.
    pub fn list(&self, limit: usize) -> Option<Vec<Cover>> {
        let pairs = self.rising.sets.iter().flat_map(|rising| {
            self.falling.partners(rising, self.slack).iter().map(move |falling| (rising, falling))
        });
        let cover = |(rising, falling)| {
            self.rising.occupied(rising).chain(self.falling.occupied(falling)).collect()
        };
        pairs.clone().nth(limit).is_none().then(|| pairs.map(cover).collect())
    }
}

/// An optional diagonal, and what adding it to the window or dropping it would change.
#[derive(Clone, Copy)]
struct Change {
    line: usize,
    in_window: bool,
    by: Totals,
}

struct Family {
    /// L and R.
    ends: [i64; 2],
    /// Cheapest first.
    changes: Vec<Change>,
    /// The window's totals, less the size and sum that are wanted.
    window: Totals,
    /// Σx² of any set of the right size and sum, less its cost.
    least: i128,
    /// Sorted by cost, then by even diagonals.
    sets: Vec<Set>,
}

impl Family {
    fn new(remainder: &Remainder, family: usize, sum: i64) -> Result<Self, Miss> {
        let (mut needed, mut short, mut least, mut even) = (0, sum, 0, 0);
        for (_, x) in lines(remainder, family, Need::Must) {
            (needed, short) = (needed + 1, short - x);
            (least, even) = (least + square(x), even + is_even(x));
        }
        let optional: Vec<_> = lines(remainder, family, Need::May).collect();
        let diagonals = remainder.rows_left().clamp(needed, needed + optional.len());
        if diagonals != remainder.rows_left() {
            return Err(Miss::Count { family, diagonals });
        }

        let (size, x) = (diagonals - needed, |index: usize| optional[index].1);
        short -= (0..size).map(x).sum::<i64>();
        let (mut first, mut end) = (0, size);
        while short > 0 && end < optional.len() && x(end) - x(first) <= short {
            short -= x(end) - x(first);
            (first, end) = (first + 1, end + 1);
        }
        if short < 0 || (short > 0 && end == optional.len()) {
            return Err(Miss::Sum { family, nearest: sum - short });
        }
        let past_all = optional.last().map_or(0, |last| last.1 + 1);
        let [left, right] = [first, end].map(|index| optional.get(index).map_or(past_all, |d| d.1));
        for &(_, x) in &optional[first..end] {
            (least, even) = (least + square(x), even + is_even(x));
        }
        least += i128::from(left + right) * i128::from(short);

        // Changes that keep the size move the sum alike from any origin, and least from this one.
        let middle = left.midpoint(right);
        let changes = optional.iter().enumerate().map(|(index, &(line, x))| {
            let in_window = (first..end).contains(&index);
            let sign = if in_window { -1 } else { 1 };
            let cost = ((x - left) * (x - right)).abs();
            let by =
                Totals { cost, count: sign, sum: sign * (x - middle), even: sign * is_even(x) };
            Change { line, in_window, by }
        });
        let mut changes: Vec<_> = changes.collect();
        changes.sort_unstable_by_key(|change| (change.by.cost, change.line));
        let window = Totals { cost: 0, count: 0, sum: -short, even };
        Ok(Self { ends: [left, right], changes, window, least, sets: Vec::new() })
    }

    /// The sets of this family that meet the totals together with `other`.
    fn partners(&self, other: &Set, slack: i64) -> &[Set] {
        let wanted = (slack - other.cost, other.even);
        let from = &self.sets[self.sets.partition_point(|set| (set.cost, set.even) < wanted)..];
        &from[..from.partition_point(|set| (set.cost, set.even) == wanted)]
    }

    fn keep_partners_of(&mut self, other: &Self, slack: i64) {
        self.sets.retain(|set| !other.partners(set, slack).is_empty());
    }

    fn decide_lines(&self, remainder: &mut Remainder, slack: i64, listed: bool) {
        let mut made = vec![0; self.changes.len()];
        self.sets.iter().flat_map(Set::changes).for_each(|change| made[change] += 1);
        for (change, made) in self.changes.iter().zip(made) {
            let never = if listed { made == 0 } else { change.by.cost > slack };
            let always = listed && made == self.sets.len();
            if never || always {
                let occupied = change.in_window != always;
                remainder.needs[change.line] = if occupied { Need::Must } else { Need::Done };
            }
        }
    }

    fn occupied(&self, set: &Set) -> impl Iterator<Item = u32> {
        let changes = self.changes.iter().enumerate();
        let occupied = changes.filter(|(at, change)| change.in_window != set.makes(*at));
        occupied.map(|(_, change)| change.line as u32)
    }
}
