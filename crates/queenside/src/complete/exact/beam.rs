//! Layer 4: a beam search that follows the boards which are believed to have the most solutions.
//!
//! It drops boards without refuting them, so it can find a solution but never rule one out.

use super::beliefs::{Beliefs, Outlook};
use super::branching;
use super::remainder::Remainder;
use super::team::{Spent, TURN, TurnEnd};
use crate::board::Square;

const SWEEPS_AT_ROOT: u32 = 30;
const SWEEPS_AT_NODE: u32 = 3;

/// With this few rows left, layer 1 searches a sparse board sooner than the beliefs settle.
const PLAIN_ROWS: usize = 30;

/// Each beam that dies out is followed by one this many times wider.
const WIDENING: usize = 3;
/// The widest beam holds this many squares, at 20 bytes each, and as many again in the next layer.
const MAX_SQUARES: usize = 1 << 23;

/// Why a beam came back. None of these says that there is no solution.
pub enum Glimpse {
    Found(Vec<Square>),
    Paused,
    TooWide,
}

pub struct Beam {
    root: Remainder,
    width: usize,
    parents: Vec<(Beliefs, Outlook)>,
    /// The queens still to try on them, as an expected entropy, a parent and a cell. Best last.
    moves: Vec<(f32, usize, u32)>,
    children: Vec<(Beliefs, Outlook)>,
    found: Option<Vec<Square>>,
}

impl Beam {
    /// `remainder` must be settled.
    pub fn new(remainder: &Remainder) -> Self {
        let (parents, moves, children) = Default::default();
        Self { root: remainder.clone(), width: 1, parents, moves, children, found: None }
    }

    fn visit(&mut self, mut beliefs: Beliefs, sweeps: u32, effort: &mut Spent) {
        let squares = beliefs.board.open.len() as u64;
        effort.nodes += 1;
        if beliefs.board.rows_left() <= PLAIN_ROWS {
            effort.work += 100 * squares;
            let mut search = branching::search(&beliefs.board, None);
            if search.advance(effort, effort.work + TURN) == TurnEnd::Found {
                self.found = Some(search.queens());
            }
            return;
        }
        effort.work += squares * (30 + 10 * u64::from(sweeps));
        let outlook = beliefs.propagate(sweeps);
        if outlook.entropy.is_finite() {
            self.children.push((beliefs, outlook));
        }
    }

    fn descend(&mut self) {
        self.parents = std::mem::take(&mut self.children);
        for (parent, (_, Outlook { entropy, choices })) in self.parents.iter().enumerate() {
            let moves = choices.iter().map(|&(cell, chance)| (entropy + chance.ln(), parent, cell));
            self.moves.extend(moves);
        }
        self.moves.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.moves.drain(..self.moves.len().saturating_sub(self.width));
    }

    pub fn advance(&mut self, effort: &mut Spent, limit: u64) -> Glimpse {
        while effort.work < limit && self.found.is_none() {
            if let Some((_, parent, cell)) = self.moves.pop() {
                effort.work += 10 * self.parents[parent].0.board.open.len() as u64;
                if let Some(child) = self.parents[parent].0.with_queen(cell) {
                    self.visit(child, SWEEPS_AT_NODE, effort);
                }
            } else if !self.children.is_empty() {
                self.descend();
            } else if WIDENING * self.width * self.root.open.len().max(1) <= MAX_SQUARES {
                self.width *= WIDENING;
                self.visit(Beliefs::new(self.root.clone()), SWEEPS_AT_ROOT, effort);
            } else {
                return Glimpse::TooWide;
            }
        }
        self.found.take().map_or(Glimpse::Paused, Glimpse::Found)
    }
}
