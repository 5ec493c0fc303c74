//! [Prices](super::prices) from a total that is linear in the positions of the lines.
//!
//! A queen above the main diagonal stands on the diagonal column - row places from it. So k such
//! queens need the k nearest diagonals to add up to no more than the k last columns less the k
//! first rows. Scaling would find these prices too, but where the total is missed by little it
//! takes millions of sweeps.

use super::prices::Prices;
use super::remainder::{Need, Remainder};

/// The squares that a total is taken over.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Upper,
    /// The main diagonal and below.
    Lower,
    Whole,
}

/// For each family, the sign under which the positions of any square's lines add up to 0.
pub type Signs = [i64; 4];
pub const OF_RISING: Signs = [-1, -1, 1, 0];
pub const OF_FALLING: Signs = [-1, 1, 0, 1];

pub fn reversed(signs: Signs) -> Signs {
    signs.map(|sign| -sign)
}

/// For each line, whether it has open squares in the lower part and in the upper.
pub struct Reach(Vec<[bool; 2]>);

impl Reach {
    pub fn of(board: &Remainder) -> Self {
        let mut reach = vec![[false; 2]; board.needs.len()];
        for cell in board.cells() {
            let side = usize::from(board.geometry.is_upper(cell));
            cell.iter().for_each(|&line| reach[line as usize][side] = true);
        }
        Self(reach)
    }

    /// Sets prices whose gap is at most the highest signed total that `queens` lines of each family
    /// in `part` can have. Each line is worth what it has over the best one that is not needed.
    pub fn price(&self, board: &Remainder, part: Part, signs: Signs, queens: i64, to: &mut Prices) {
        let geometry = &*board.geometry;
        let inside_and_outside = |line: usize| match (part, self.0[line]) {
            (Part::Upper, [lower, upper]) => (upper, lower),
            (Part::Lower, [lower, upper]) => (lower, upper),
            (Part::Whole, [lower, upper]) => (lower || upper, false),
        };
        let is_inside = |&line: &usize| inside_and_outside(line).0;
        let is_needed =
            |line| board.needs[line] == Need::Must && inside_and_outside(line) == (true, false);
        // Too few lines, or too many that are needed, must outweigh any total.
        let furthest = geometry.positions.iter().map(|position| position.abs()).max().unwrap_or(0);
        let overwhelming = 6 * (furthest + 1) * (board.rows_left() as i64 + 1);

        to.set(board, |_, _| 0);
        for (family, sign) in signs.into_iter().enumerate().filter(|&(_, sign)| sign != 0) {
            let lines = geometry.family(family).filter(is_inside);
            let value = |line: usize| sign * geometry.positions[line];
            let wanted = queens - lines.clone().filter(|&line| is_needed(line)).count() as i64;
            let mut optional = lines.clone().filter(|&line| !is_needed(line));
            let threshold = match wanted {
                ..=0 => Some(overwhelming),
                _ if sign > 0 => optional.nth_back(wanted as usize).map(value),
                _ => optional.nth(wanted as usize).map(value),
            };
            let threshold = threshold.unwrap_or(-overwhelming);
            for line in lines {
                let worth = value(line) - threshold;
                to.lines[line] = if is_needed(line) { worth } else { worth.max(0) };
            }
            to.upper += match part {
                Part::Upper => threshold,
                Part::Lower => -threshold,
                Part::Whole => 0,
            };
        }
    }
}
