//! Belief propagation: how many solutions a board is likely to have, and where their queens stand.
//!
//! Each line tells each of its squares how much room its other squares leave. That is exact if
//! lines never close a loop, and close on a sparse board, where the loops are long.

use super::remainder::{Need, Remainder};

/// A settled board that still has rows to fill.
#[derive(Clone)]
pub struct Beliefs {
    pub board: Remainder,
    /// For each open square, the factor that each of its lines puts on its odds.
    messages: Vec<[f32; 4]>,
}

/// What the beliefs come to.
pub struct Outlook {
    /// The logarithm of the number of solutions, in Bethe's approximation.
    pub entropy: f32,
    /// The squares of the line that is least in doubt, each with its chance.
    pub choices: Vec<(u32, f32)>,
}

impl Beliefs {
    pub fn new(board: Remainder) -> Self {
        Self { messages: vec![[0.5; 4]; board.open.len()], board }
    }

    /// The beliefs to start from once `cell` has a queen, unless that starves a line.
    pub fn with_queen(&self, cell: u32) -> Option<Self> {
        let mut board = self.board.clone();
        board.place(cell);
        board.settle().ok()?;
        let mut kept = board.open.iter().peekable();
        let pairs = self.board.open.iter().zip(&self.messages);
        let pairs = pairs.filter(|(cell, _)| kept.next_if_eq(cell).is_some());
        Some(Self { messages: pairs.map(|(_, &messages)| messages).collect(), board })
    }

    /// Passes the messages round `sweeps` times.
    pub fn propagate(&mut self, sweeps: u32) -> Outlook {
        let (board, messages) = (&self.board, &mut self.messages[..]);
        let cells: Vec<_> = board.cells().copied().collect();
        let mut odds = vec![0.0; cells.len()];
        // The odds of a line's squares as its other lines see them, and 1 if it may stay empty.
        let mut totals = vec![0.0_f32; board.needs.len()];
        for sweep in 0..=sweeps {
            for family in 0..4 {
                for line in board.geometry.family(family) {
                    totals[line] = if board.needs[line] == Need::Must { 1e-9 } else { 1.0 };
                }
                for ((cell, odds), told) in cells.iter().zip(&mut odds).zip(&*messages) {
                    *odds =
                        told[(family + 1) % 4] * told[(family + 2) % 4] * told[(family + 3) % 4];
                    totals[cell[family] as usize] += *odds;
                }
                if sweep == sweeps {
                    continue;
                }
                for ((cell, odds), told) in cells.iter().zip(&odds).zip(&mut *messages) {
                    let total = totals[cell[family] as usize];
                    // The bounds keep rounding from making a square certain.
                    told[family] = (total - odds).max(1e-4 * total).recip().clamp(1e-8, 1e8);
                }
            }
        }

        let mut entropy: f32 = totals.iter().map(|total| total.ln()).sum();
        let (mut certainty, mut chances) = (vec![0.0_f32; totals.len()], odds);
        for ((cell, chance), told) in cells.iter().zip(&mut chances).zip(&*messages) {
            let odds: f32 = told.iter().product();
            entropy -= 3.0 * (1.0 + odds).ln();
            *chance = odds / (1.0 + odds);
            cell.iter().for_each(|&line| certainty[line as usize] += *chance * *chance);
        }
        let wanted = (0..totals.len()).filter(|&line| board.needs[line] == Need::Must);
        let line = wanted.max_by(|&a, &b| certainty[a].total_cmp(&certainty[b])).unwrap_or(0);
        let on_line = (0..cells.len()).filter(|&index| cells[index].contains(&(line as u32)));
        let choices = on_line.map(|index| (board.open[index], chances[index])).collect();
        Outlook { entropy, choices }
    }
}
