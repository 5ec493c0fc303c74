//! Prices on the lines, which can prove that the queens do not fit.
//!
//! Let each square cost the sum of its lines' prices. A solution pays every line that must be filled
//! once and the others at most once, so, if no optional line has a negative price, it pays at most
//! the sum of all prices. It also pays at least each row's cheapest square, plus the least that
//! each column adds to that. If the second figure passes the first, there is no solution.
//!
//! That holds for any prices, and is checked here in integers. So the modules that choose prices
//! can make the solver slow, but never wrong.

use super::remainder::{COLUMNS, Need, ROWS, Remainder};

/// Also working space, kept from one board to the next.
#[derive(Default)]
pub struct Prices {
    pub lines: Vec<i64>,
    /// What a square above the main diagonal costs beside its lines.
    pub upper: i64,
    /// The most that a solution can pay, less the least.
    gap: i64,
    /// Each open square's cost, less that of the cheapest in its row.
    costs: Vec<i64>,
    cheapest: Vec<i64>,
}

/// What prices made of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Refuted,
    /// The board has to be settled again.
    Narrowed,
    Nothing,
}

impl Prices {
    /// Prices each line by its family and position.
    pub fn set(&mut self, board: &Remainder, price: impl Fn(usize, i64) -> i64) {
        let geometry = &board.geometry;
        self.upper = 0;
        self.lines.clear();
        for family in 0..4 {
            let positions = &geometry.positions[geometry.family(family)];
            self.lines.extend(positions.iter().map(|&position| price(family, position)));
        }
    }

    /// The gap on a settled board where exactly `upper` more queens go above the main diagonal.
    ///
    /// It leaves prices under which no open square costs less than 0, and whose sum is the gap.
    #[inline(always)]
    pub fn weigh(&mut self, board: &Remainder, upper: i64) -> i64 {
        for (price, &need) in self.lines.iter_mut().zip(&board.needs) {
            *price = match need {
                Need::Must => *price,
                Need::May => (*price).max(0),
                Need::Done => 0,
            };
        }
        let (geometry, needs) = (&*board.geometry, &board.needs);
        let rows_and_columns = &needs[..geometry.family(COLUMNS).end];
        self.cheapest.clear();
        self.cheapest
            .extend(rows_and_columns.iter().map(|&need| i64::from(need == Need::Must) * i64::MAX));
        self.costs.resize(board.open.len(), 0);

        let (prices, cheapest) = (&self.lines[..], &mut self.cheapest[..]);
        for (cell, cost) in board.cells().zip(&mut self.costs) {
            *cost = cell.iter().map(|&line| prices[line as usize]).sum::<i64>()
                + self.upper * i64::from(geometry.is_upper(cell));
            let row = &mut cheapest[cell[ROWS] as usize];
            *row = (*cost).min(*row);
        }
        for (cell, cost) in board.cells().zip(&mut self.costs) {
            *cost -= cheapest[cell[ROWS] as usize];
            let column = &mut cheapest[cell[COLUMNS] as usize];
            *column = (*cost).min(*column);
        }
        self.lines.iter_mut().zip(cheapest).for_each(|(price, cheapest)| *price -= *cheapest);
        self.gap = self.lines.iter().sum::<i64>() + self.upper * upper;
        self.gap
    }

    /// On the board just [weighed](Self::weigh), closes each square that alone would overspend the
    /// gap, and requires each line that would by staying empty.
    pub fn narrow(&self, board: &mut Remainder) -> Effect {
        if self.gap < 0 {
            return Effect::Refuted;
        }
        let (cells, before) = (&board.geometry.cells, board.open.len());
        let mut costs = self.costs.iter();
        board.open.retain(|&cell| {
            let column = self.cheapest[cells[cell as usize][COLUMNS] as usize];
            costs.next().is_some_and(|cost| cost - column <= self.gap)
        });
        let mut is_narrowed = board.open.len() < before;
        for (need, &price) in board.needs.iter_mut().zip(&self.lines) {
            if price > self.gap && *need == Need::May {
                (*need, is_narrowed) = (Need::Must, true);
            }
        }
        if is_narrowed { Effect::Narrowed } else { Effect::Nothing }
    }
}
