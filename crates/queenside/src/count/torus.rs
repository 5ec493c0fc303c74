//! Counts on the torus, where the colour split fails but there is far more symmetry.
//!
//! A solution's *steps* are the distances, round the torus, between the queens of neighbouring
//! rows. Shifting the board brings any shortest step to the first two rows and its first queen to
//! column 0, and a mirror turns it to the right. Only those boards are searched: one with `m`
//! shortest steps stands for `2 * n * n / m` solutions.

use super::backtrack::Board;
use super::run::gcd;
use super::tree::{self, Node, each_bit};
use crate::{Control, Result};

/// The least common multiple of 1 to 32, which keeps every `1 / m` whole.
const SCALE: u64 = 144_403_552_893_600;

#[derive(Clone, Copy)]
struct Path {
    board: Board,
    n: u32,
    last_column: u32,
    shortest_step: u32,
    shortest_steps: u32,
}

impl Path {
    fn step_to(&self, column: u32) -> u32 {
        let distance = self.last_column.abs_diff(column);
        distance.min(self.n - distance)
    }

    fn with(&self, queen: u64) -> Self {
        let last_column = queen.trailing_zeros();
        let shortest_steps =
            self.shortest_steps + u32::from(self.step_to(last_column) == self.shortest_step);
        Self { board: self.board.with(queen), last_column, shortest_steps, ..*self }
    }
}

impl Node for Path {
    fn steps_left(&self) -> u32 {
        self.board.steps_left()
    }

    fn for_each_child(&self, visit: impl FnMut(Self)) {
        let window = (1_u64 << (2 * self.shortest_step - 1)) - 1;
        let too_near = window << ((self.last_column + self.n + 1 - self.shortest_step) % self.n);
        let squares = self.board.safe_squares() & !(too_near | too_near >> self.n);
        each_bit(squares).map(|queen| self.with(queen)).for_each(visit);
    }

    fn weight(&self) -> u128 {
        match self.step_to(0) {
            closing if closing < self.shortest_step => 0,
            closing => (SCALE
                / u64::from(self.shortest_steps + u32::from(closing == self.shortest_step)))
            .into(),
        }
    }
}

pub fn count(n: usize, control: &Control) -> Result<u128> {
    if n < 2 {
        return super::backtrack::count(n, true, control);
    }
    // Pólya's theorem: summing the diagonals, and their squares, leaves no other size a solution.
    if gcd(n as u64, 6) != 1 {
        return Ok(0);
    }
    let (board, size) = (Board::empty(n, true).with(1), n as u32);
    let start =
        |shortest_step| Path { board, n: size, last_column: 0, shortest_step, shortest_steps: 0 };
    let roots = (2..=size / 2).map(|step| start(step).with(1 << step)).collect();
    Ok(tree::count(roots, control)? * (2 * n * n) as u128 / u128::from(SCALE))
}
