//! Counts on the torus, where the colour split fails but there is far more symmetry.
//!
//! A solution's *steps* are the distances, round the torus, between the queens of neighbouring
//! rows. Shifting the board brings any shortest step to the first two rows and its first queen to
//! column 0, and a mirror turns it to the right. Only those boards are searched: one with `m`
//! shortest steps stands for `2 * n * n / m` solutions.

use super::tree::{self, Node};
use crate::bits::each_bit;
use crate::numbers::torus_is_solvable;
use crate::{Control, Result};

/// The least common multiple of 1 to 32, which keeps every `1 / m` whole.
const SCALE: u64 = 144_403_552_893_600;

#[derive(Clone, Copy)]
struct Path {
    n: u32,
    free_columns: u64,
    /// The squares of the next row on a taken diagonal, of each family.
    attacked: [u64; 2],
    last_column: u32,
    shortest_step: u32,
    shortest_steps: u32,
}

impl Path {
    fn step_to(&self, column: u32) -> u32 {
        let distance = self.last_column.abs_diff(column);
        distance.min(self.n - distance)
    }

    /// Moves `squares` to the right, round the edge. What spills past the board does no harm.
    fn rotated(&self, squares: u64, columns: u32) -> u64 {
        let moved = (squares & ((1 << self.n) - 1)) << columns;
        moved | moved >> self.n
    }

    fn with(&self, queen: u64) -> Self {
        let last_column = queen.trailing_zeros();
        let shortest_steps =
            self.shortest_steps + u32::from(self.step_to(last_column) == self.shortest_step);
        let [rising, falling] = self.attacked.map(|squares| squares | queen);
        let attacked = [self.rotated(rising, self.n - 1), self.rotated(falling, 1)];
        let free_columns = self.free_columns ^ queen;
        Self { free_columns, attacked, last_column, shortest_steps, ..*self }
    }
}

impl Node for Path {
    fn steps_left(&self) -> u32 {
        self.free_columns.count_ones()
    }

    fn for_each_child(&self, visit: impl FnMut(Self)) {
        let window = (1_u64 << (2 * self.shortest_step - 1)) - 1;
        let first = (self.last_column + self.n + 1 - self.shortest_step) % self.n;
        let too_near = self.rotated(window, first);
        let squares = self.free_columns & !(self.attacked[0] | self.attacked[1] | too_near);
        each_bit(squares).map(|queen| self.with(queen)).for_each(visit);
    }

    fn weight(&self) -> u128 {
        let closing = self.step_to(0);
        let steps = self.shortest_steps + u32::from(closing == self.shortest_step);
        if closing < self.shortest_step { 0 } else { (SCALE / u64::from(steps)).into() }
    }
}

pub fn count(n: usize, control: &Control) -> Result<u128> {
    // No other size has a solution, and a board of under two rows has no step to take.
    if n < 2 || !torus_is_solvable(n) {
        return Ok(torus_is_solvable(n).into());
    }
    let root = |step: u32| {
        let empty = Path {
            n: n as u32,
            free_columns: (1 << n) - 1,
            attacked: [0; 2],
            last_column: 0,
            shortest_step: step,
            shortest_steps: 0,
        };
        empty.with(1).with(1 << step)
    };
    let roots = (2..=n as u32 / 2).map(root).collect();
    Ok(tree::count(roots, control)? * (2 * n * n) as u128 / u128::from(SCALE))
}
