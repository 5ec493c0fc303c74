//! A board cut into quarters, and its blocks spelt out for the kernels that visit every
//! half-solution.

use super::kernel::halves::{Colour, Piece, Widths};
use super::plan::{Block, Blocks, Plan, Set};
use super::quarter::Parity::{self, Even, Odd};
use super::quarter::Quarter;

pub struct Split {
    pub blocks: Box<dyn Blocks>,
    pub even_even: Quarter,
    pub odd_odd: Quarter,
    pub odd_even: Quarter,
    pub even_odd: Quarter,
}

impl Split {
    /// A board with every square open.
    pub fn open(n: usize, plan: Plan) -> Self {
        Self::new(plan.blocks(n), &vec![u32::MAX; n])
    }

    pub fn new(blocks: Box<dyn Blocks>, open_by_row: &[u32]) -> Self {
        Self {
            blocks,
            even_even: Quarter::new(open_by_row, Even, Even),
            odd_odd: Quarter::new(open_by_row, Odd, Odd),
            odd_even: Quarter::new(open_by_row, Odd, Even),
            even_odd: Quarter::new(open_by_row, Even, Odd),
        }
    }

    pub fn widths(&self) -> Widths {
        let n = self.blocks.n();
        // Below n = 2, a column that is never open stands in for the missing odd ones.
        Widths { even: Even.width(n) as u32, odd: Odd.width(n).max(1) as u32 }
    }

    /// For a processor, `block` must be within the sizes that [`Widths`] gives.
    pub fn piece(&self, block: Block) -> Piece {
        let (n, widths) = (self.blocks.n(), self.widths());
        let rows = |quarter: &Quarter, sets: &[Set], flip: u32| {
            sets.iter().map(|set| quarter.rows(set.lines ^ flip)).collect()
        };
        let columns = |flip: u32| block.even_columns.iter().map(|set| set.lines ^ flip).collect();
        let dark = Colour {
            first: rows(&self.even_even, block.even_rows, 0),
            second: rows(&self.odd_odd, block.odd_rows, 0),
            columns: columns(0),
        };
        let light = Colour {
            first: rows(&self.odd_even, block.odd_rows, Odd.all(n)),
            second: rows(&self.even_odd, block.even_rows, Even.all(n)),
            columns: columns(Even.all(n)),
        };

        // Reading a table costs less than writing it, so the colour with fewer leaves writes.
        let tally_dark = dark_is_scarcer(n, block);
        let (tallied, summed) = if tally_dark { (dark, light) } else { (light, dark) };
        let mut weights = self.blocks.weights(block);
        if !tally_dark {
            // Light's first quarters go by the odd rows.
            let (units, odd_sets) = (block.even_columns.len(), block.odd_rows.len());
            let by_even_rows = std::mem::replace(&mut weights, Vec::with_capacity(block.units()));
            for odd in 0..odd_sets {
                for row in by_even_rows.chunks_exact(odd_sets * units) {
                    weights.extend_from_slice(&row[odd * units..][..units]);
                }
            }
        }

        let mut ranks = vec![0; widths.entries_per_unit()];
        let ranked = self.blocks.ranked_odd_columns(block.layer());
        for dark in ranked.unwrap_or_default() {
            let summed = if tally_dark { dark.lines ^ Odd.all(n) } else { dark.lines };
            ranks[summed as usize >> 1] = dark.rank as i16;
        }
        let limits = block.even_columns.iter().map(|set| set.limit(ranked)).collect();
        Piece { tallied, summed, widths, weights, ranks, limits }
    }
}

/// Guesses whether dark has the fewer half-solutions, by the middle unit of `block`.
fn dark_is_scarcer(n: usize, block: Block) -> bool {
    let middle = |sets: &[Set]| sets[sets.len() / 2];
    scarcity_of_rows(n, Even, middle(block.even_rows))
        + scarcity_of_rows(n, Odd, middle(block.odd_rows))
        + scarcity_of_lines(n, Even, middle(block.even_columns))
        > 0
}

/// A colour has few half-solutions if its queens lie near the centre, where diagonals are long.
/// This is how much nearer the lines of dark lie than those of light, in squared distances.
pub fn scarcity_of_lines(n: usize, parity: Parity, dark: Set) -> i64 {
    let squared = |line: usize| 10 * (2 * line + 1).abs_diff(n).pow(2) as i64;
    let signed = |line: usize| {
        if dark.lines >> (line / 2) & 1 == 1 { -squared(line) } else { squared(line) }
    };
    (parity as usize..n).step_by(2).map(signed).sum()
}

/// It also has few if it holds more than half of the queens. The rate between the two is fitted to
/// samples at n = 20 to 28.
pub fn scarcity_of_rows(n: usize, parity: Parity, dark: Set) -> i64 {
    let excess = 2 * i64::from(dark.lines.count_ones()) - parity.width(n) as i64;
    9 * (n * n) as i64 * excess + scarcity_of_lines(n, parity, dark)
}
