//! The three folded boards that have a colour split, and their units.
//!
//! Rows and columns are numbered outwards from the centre, from 0. Inner rows have the fewest safe
//! squares, so they are filled first, and the outer ones are those in which a unit's sets differ.

use super::Bench;
use crate::Result;
use crate::board::Turn;
use crate::count::kernel::halves::folded::{Row, Sought};

/// More would share more of a search, but their tables would leave the cache.
const OPTIONAL_ROWS: usize = 4;

#[derive(Clone, Copy)]
pub enum Fold {
    /// n = 2m. A queen takes an odd diagonal and an even one, and her colour is which of them rises.
    EvenHalf(usize),
    /// n = 2m + 1. Her diagonals have one parity, which is her colour, and either may be the rising one.
    OddHalf(usize),
    /// n = 4m + 1. The numbers 1 to 2m are paired off, with all sums and differences distinct. Call
    /// the odd ones rows and the even ones columns: the first colour pairs each kind among itself.
    Quarter(usize),
}

/// Some lines of the first colour.
#[derive(Clone, Copy, Debug)]
pub struct Unit {
    /// Those of its rows that are not optional. On an odd half, the rows of odd number are.
    pub rows: u32,
    /// How many optional rows it has.
    pub optional: usize,
    /// On an odd half, its columns of even number.
    pub columns: u32,
}

impl Fold {
    /// n is 4 or more.
    pub fn new(n: usize, turn: Turn) -> Self {
        match turn {
            Turn::Half if n % 2 == 1 => Self::OddHalf(n / 2),
            Turn::Half => Self::EvenHalf(n / 2),
            Turn::Quarter => Self::Quarter(n / 4),
        }
    }

    pub fn units(self) -> Vec<Unit> {
        let sized = |m: usize| {
            let fixed = fixed_rows(m);
            let unit = move |rows| {
                (0..=m - fixed).map(move |optional| Unit { rows, optional, columns: 0 })
            };
            (0..1 << fixed).flat_map(unit)
        };
        match self {
            // A mirror swaps the colours, so the first keeps the first row.
            Self::EvenHalf(m) => sized(m).filter(|unit| unit.rows & 1 == 1).collect(),
            Self::Quarter(m) => sized(m).filter(|unit| unit.queens() % 2 == 0).collect(),
            // Transposing swaps the rows and the columns, so the columns keep to the lesser set.
            Self::OddHalf(m) => {
                let pairs = (0..1_u32 << m.div_ceil(2))
                    .flat_map(|rows| (0..=rows).map(move |columns| (rows, columns)));
                let unit = |(rows, columns): (u32, u32)| {
                    let optional = (rows.count_ones() as usize).checked_sub(m % 2)?;
                    let is_square = rows.count_ones() == columns.count_ones();
                    is_square.then_some(Unit { rows, optional, columns })
                };
                pairs.filter_map(unit).collect()
            }
        }
    }

    /// The solutions of a unit, and of its images.
    pub fn count(self, unit: Unit, bench: &mut Bench) -> Result<u128> {
        match self {
            Self::EvenHalf(m) => even_half(m, unit, bench),
            Self::OddHalf(m) => odd_half(m, unit, bench),
            Self::Quarter(m) => quarter(m, unit, bench),
        }
    }
}

impl Unit {
    fn queens(self) -> usize {
        self.rows.count_ones() as usize + self.optional
    }
}

pub fn fixed_rows(m: usize) -> usize {
    m.saturating_sub(OPTIONAL_ROWS).max(1)
}

/// Those of `0..count` that are in `set`.
fn members(set: u32, count: usize) -> impl Iterator<Item = usize> + Clone {
    (0..count).filter(move |at| set >> at & 1 == 1)
}

/// Runs `search` on the placements of so many `queens` in `rows`: in the fixed ones that are in
/// `set`, and in any of the others.
fn filling<T>(rows: &[Row], set: u32, queens: usize, search: impl FnOnce(Sought) -> T) -> T {
    let (fixed, optional) = rows.split_at(fixed_rows(rows.len()));
    let fixed = &Vec::from_iter(members(set, fixed.len()).map(|row| &fixed[row]));
    search(Sought { seeds: &[0], fixed, optional: &Vec::from_iter(optional), queens })
}

fn even_half(m: usize, unit: Unit, bench: &mut Bench) -> Result<u128> {
    let square = |i: usize, j: usize| 1 << j | (1 << i.abs_diff(j) | 1 << (i + j + 1)) << m;
    let row = |i| (0..m).filter(|&j| j != i).map(|j| square(i, j)).collect();
    let rows = &Vec::from_iter((0..m).map(row));
    bench.prepare(m - fixed_rows(m), unit.optional, m);
    let tallied = filling(rows, unit.rows, unit.queens(), |first| bench.tally(first, None))?;
    Ok(2 * filling(rows, !unit.rows, m - unit.queens(), |second| bench.product(second, tallied))?)
}

/// The first colour joins rows and columns of one parity, and the second those that differ. Each
/// starts in the rows of even number. Only the columns of odd number are in a table's index.
fn odd_half(m: usize, unit: Unit, bench: &mut Bench) -> Result<u128> {
    let (even, odd) = (m.div_ceil(2), m / 2);
    let squares = |i: usize, parity: usize, columns: u32| {
        let columns = members(columns, [even, odd][parity]).map(move |at| 2 * at + parity);
        let ways = columns.filter(move |&j| j != i).flat_map(move |j| {
            let [near, far] = [i.abs_diff(j) - 1, i + j + 1].map(|line| m + line / 2);
            let column = 1_u64 << (j / 2 + odd * (1 - parity));
            [column | 1 << near | 1 << (far + m), column | 1 << far | 1 << (near + m)]
        });
        Vec::from_iter(ways)
    };
    let mut weight = if unit.rows == unit.columns { 1 } else { 2 };
    let mut seeds = |rows: u32, parity, columns| {
        let mut rows =
            Vec::from_iter(members(rows, even).map(|at| squares(2 * at, parity, columns)));
        // Either colour may be mirrored alone, so its first queen keeps to one of her two ways.
        if let Some(first) = rows.first_mut() {
            *first = first.iter().copied().step_by(2).collect();
            weight *= 2;
        }
        rows.iter().fold(vec![0], |nodes, row| children(&nodes, row))
    };
    let seeds = [seeds(unit.rows, 0, unit.columns), seeds(!unit.rows, 1, u32::MAX)];
    let [first, second] = [(1, u32::MAX), (0, !unit.columns)].map(|(parity, columns)| {
        Vec::from_iter((0..odd).map(|at| Row::from_iter(squares(2 * at + 1, parity, columns))))
    });
    let [first, second] = [&first, &second].map(Vec::from_iter);

    bench.prepare(odd, unit.optional, odd);
    let first = Sought { seeds: &seeds[0], fixed: &[], optional: &first, queens: unit.optional };
    let tallied = bench.tally(first, None)?;
    let second =
        Sought { seeds: &seeds[1], optional: &second, queens: odd - unit.optional, ..first };
    Ok(weight * bench.product(second, tallied)?)
}

fn children(nodes: &[u64], squares: &[u64]) -> Vec<u64> {
    let safe = |node: u64| {
        squares.iter().filter(move |&&square| node & square == 0).map(move |square| node | square)
    };
    nodes.iter().copied().flat_map(safe).collect()
}

fn quarter(m: usize, unit: Unit, bench: &mut Bench) -> Result<u128> {
    let lines = |a: usize, b: usize| (1_u64 << ((a + b) / 2) | 1 << (a.abs_diff(b) / 2)) << m;
    // Two columns are a square in the row of the lesser.
    let pairs = |a| (a + 1..m).map(|b| 1_u64 << a | 1 << b | lines(2 * a + 2, 2 * b + 2)).collect();
    let (pairs, fixed) = (Vec::<Row>::from_iter((0..m).map(pairs)), fixed_rows(m));
    let (optional, queens, mut tallied) = (&Vec::from_iter(&pairs), unit.queens() / 2, 0);
    for set in bench.prepare(m - fixed, unit.optional, m) {
        let mut seeds = Vec::new();
        let rows = members(unit.rows | (set as u32) << fixed, m).map(|row| 2 * row + 1);
        pair_off(&mut Vec::from_iter(rows), 0, &lines, &mut seeds);
        tallied +=
            bench.tally(Sought { seeds: &seeds, fixed: &[], optional, queens }, Some(set))?;
    }
    let row = |i| (0..m).map(|j| 1 << j | lines(2 * i + 1, 2 * j + 2)).collect();
    let rows = &Vec::from_iter((0..m).map(row));
    // Each pair stands for four queens, which may be mirrored alone.
    Ok(filling(rows, !unit.rows, m - unit.queens(), |second| bench.product(second, tallied))? << m)
}

/// Lists the lines that each way to pair off `numbers` takes.
fn pair_off(
    numbers: &mut [usize],
    taken: u64,
    lines: &impl Fn(usize, usize) -> u64,
    all: &mut Vec<u64>,
) {
    let [first, rest @ ..] = numbers else { return all.push(taken) };
    for other in 0..rest.len() {
        rest.swap(0, other);
        let pair = lines(*first, rest[0]);
        if pair & taken == 0 {
            pair_off(&mut rest[1..], taken | pair, lines, all);
        }
        rest.swap(0, other);
    }
}
