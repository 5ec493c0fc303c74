//! The last two queens, counted for a whole list and a whole fan at once.
//!
//! With a bit for each node, the ways to finish on two squares are the bits that both have. So
//! the table gets one addition for each pair of free columns, and not one for each half-solution.

use super::common::{MOST_BATCHES, Safe, common_bits, common_bits_of_twins};
use super::endings::{Ending, Pair};
use super::fan::{Fan, LANES};
use super::lattice::MOST_COLUMNS;
use super::sets::members;
use super::table::{Count, Entry};
use super::vector::{Counted, Vector, diagonals};

/// A fan, in the form that the vectors need.
pub struct FanLanes<V> {
    /// Counted from the highest of them.
    rows: [V; 2],
    /// By the distance of two columns, the lanes in which their queens share no line.
    apart: [V; MOST_COLUMNS],
    /// The diagonal and the antidiagonal of each column's square in that highest row.
    windows: [[u8; 2]; MOST_COLUMNS],
}

impl<V: Vector> FanLanes<V> {
    /// The fan's rows are every other line from `first`.
    #[inline(always)]
    pub fn new(fan: &Fan, first: usize, columns: &[usize]) -> Self {
        let [upper, lower] = fan.last_rows();
        let top = upper[..fan.sets.len()].iter().copied().min().unwrap_or(0);
        let from_top = |rows: [u8; LANES]| rows.map(|row| row.saturating_sub(top));
        let rows = [V::order(from_top(upper)), V::order(from_top(lower))];
        let mut apart = [rows[0]; MOST_COLUMNS];
        for (distance, apart) in (0..).zip(&mut apart) {
            *apart = V::marks(std::array::from_fn(|lane| {
                lane < fan.sets.len() && distance > 0 && lower[lane] - upper[lane] != distance
            }));
        }
        let mut windows = [[0; 2]; MOST_COLUMNS];
        for (window, &column) in windows.iter_mut().zip(columns) {
            *window = diagonals(first + 2 * usize::from(top), column).map(|line| line as u8);
        }
        Self { rows, apart, windows }
    }
}

pub struct Finisher<V: Vector> {
    slices: [[V::Slices; 2]; MOST_BATCHES],
    safe: [Safe<V>; MOST_COLUMNS * MOST_BATCHES],
}

impl<V: Vector> Finisher<V> {
    #[inline(always)]
    pub fn new() -> Self {
        let none = [V::splat(0); 2];
        Self { slices: [[V::slices(none); 2]; _], safe: [none; _] }
    }

    /// Each length is code of its own, so what is seldom run gets few, and compiles quickly.
    const fn most_batches<C>() -> usize {
        if V::IS_FALLBACK || size_of::<C>() > 2 { 3 } else { MOST_BATCHES }
    }

    /// Adds to each fan's table of `entries` the ways to finish `nodes`, which are whole batches, on each pair of
    /// `ending`.
    #[inline(always)]
    pub fn finish<C: Count>(
        &mut self,
        nodes: [&[V]; 2],
        ending: Ending,
        fans: &[FanLanes<V>],
        tables: &mut [Entry<C>],
        entries: usize,
    ) {
        let [mut diagonals, mut antidiagonals] = [nodes[0].as_chunks().0, nodes[1].as_chunks().0];
        while !diagonals.is_empty() {
            let batches = diagonals.len().min(Self::most_batches::<C>());
            for ((slices, &[a, b]), &[c, d]) in
                self.slices.iter_mut().zip(diagonals).zip(antidiagonals)
            {
                *slices = [a.transpose(b), c.transpose(d)];
            }
            (diagonals, antidiagonals) = (&diagonals[batches..], &antidiagonals[batches..]);
            // With the length fixed, the loops over batches unroll, and all pairs take one path.
            macro_rules! by_length {
                ($lanes:ident, $table:ident: $($batches:literal)*) => {
                    match batches {
                        $($batches => if const { $batches <= Self::most_batches::<C>() } {
                            self.batches::<C, $batches>($lanes, ending, $table)
                        } else {
                            unreachable!("no more batches were taken")
                        })*
                        _ => unreachable!("there are 1 to MOST_BATCHES"),
                    }
                };
            }
            for (fan, lanes) in fans.iter().enumerate() {
                let table = &mut tables[fan * entries..];
                by_length!(lanes, table: 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
            }
        }
    }

    #[inline(always)]
    fn batches<C: Count, const BATCHES: usize>(
        &mut self,
        lanes: &FanLanes<V>,
        ending: Ending,
        table: &mut [Entry<C>],
    ) {
        let safe = &mut self.safe.as_chunks_mut::<BATCHES>().0[..MOST_COLUMNS];
        let [upper, lower] = lanes.rows;
        for column in members(ending.columns) {
            let [diagonal, antidiagonal] = lanes.windows[column];
            // Neither changes, but the compiler can then drop its bounds checks.
            let [diagonal, antidiagonal] =
                [usize::from(diagonal) % 32, usize::from(antidiagonal) % 32];
            for (safe, slices) in safe[column].iter_mut().zip(&self.slices) {
                let squares = V::safe(slices, diagonal, antidiagonal);
                *safe = [squares.spread(upper), squares.spread(lower)];
            }
        }
        // Through references, each operand has a plain address, which Intel's decoders prefer.
        let safe: [&[Safe<V>; BATCHES]; MOST_COLUMNS] = std::array::from_fn(|column| &safe[column]);
        let apart = |pair: &Pair| lanes.apart[pair.distance as usize];
        if V::COUNTED == Counted::Carries {
            for [a, b] in ending.twins {
                let others = [&safe[a.other as usize][..], &safe[b.other as usize][..]];
                let [of_a, of_b] = common_bits_of_twins(safe[a.shared as usize], others);
                add(&mut table[usize::from(a.entry)], of_a.lane_sums(apart(a)));
                add(&mut table[usize::from(b.entry)], of_b.lane_sums(apart(b)));
            }
        } else {
            for pair in ending.twins.as_flattened() {
                let common = common_bits(safe[pair.shared as usize], safe[pair.other as usize]);
                add(&mut table[usize::from(pair.entry)], common.lane_sums(apart(pair)));
            }
        }
    }
}

#[inline(always)]
fn add<C: Count>(entry: &mut Entry<C>, counts: [u16; LANES]) {
    for (count, more) in entry.iter_mut().zip(counts) {
        *count = count.plus(more);
    }
}
