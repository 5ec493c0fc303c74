//! Layer 1: a depth-first search that branches on the line that fails most.
//!
//! A line that runs out of squares gains weight, and recent failures count for more. Taking the
//! line with the most weight for its size keeps the search in the part of the board that is hard,
//! instead of meeting the same contradiction under each arrangement of the easy part.

use std::sync::Arc;

use super::diagonals::Cover;
use super::lanes::{BLOCK, Block, Layout, lane};
use super::remainder::Remainder;
use super::steps::{Assumption, Log};
use super::team::{Solver, Spent, TurnEnd};
use crate::board::Square;
use crate::vectorised::vectorised;

/// The most lines that may have a lane: a line's number shares a word with its score.
pub const MAX_LANES: usize = 1 << 13;

/// How much more a failure weighs than one a node earlier.
const GROWTH: f32 = 1.0001;

/// A search of a settled remainder: of each of `covers` in turn, or without them of the whole.
pub fn search(remainder: &Remainder, covers: Option<Vec<Cover>>) -> Box<dyn Solver> {
    let mut sizes = vec![0; remainder.needs.len()];
    remainder.cells().flatten().for_each(|&line| sizes[line as usize] += 1);
    let longest = sizes.iter().max().map_or(0, |&size| size as usize);
    match longest / 32 {
        0 => Box::new(Branching::<1>::new(remainder, &sizes, covers)),
        1 => Box::new(Branching::<2>::new(remainder, &sizes, covers)),
        2..4 => Box::new(Branching::<4>::new(remainder, &sizes, covers)),
        // Room for 543 squares, and the solver takes no line of more than 512.
        _ => Box::new(Branching::<17>::new(remainder, &sizes, covers)),
    }
}

struct Branching<const W: usize> {
    layout: Arc<Layout<W>>,
    /// Boards still to be searched, end to end. No two share a solution.
    stack: Vec<Block<W>>,
    /// Covers to start on when the stack runs out.
    covers: Vec<Cover>,
    /// The top board is a solution that was already reported.
    found: bool,
    weights: Vec<f32>,
    penalty: f32,
}

impl<const W: usize> Branching<W> {
    fn new(remainder: &Remainder, sizes: &[u32], covers: Option<Vec<Cover>>) -> Self {
        let layout = Layout::new(remainder, sizes, covers.is_some());
        Self {
            stack: if covers.is_some() { Vec::new() } else { layout.start(None) },
            covers: covers.unwrap_or_default(),
            found: false,
            weights: vec![1.0; BLOCK * layout.blocks()],
            penalty: 1.0,
            layout: Arc::new(layout),
        }
    }

    #[inline(always)]
    fn run(&mut self, effort: &mut Spent, limit: u64, log: &mut (impl Log + ?Sized)) -> TurnEnd {
        let layout = &*self.layout;
        let (blocks, placing_work) = (layout.blocks(), layout.placing_work());
        if std::mem::take(&mut self.found) {
            self.stack.truncate(self.stack.len() - blocks);
        }
        while effort.work < limit {
            if self.stack.is_empty() {
                let Some(cover) = self.covers.pop() else { return TurnEnd::Exhausted };
                self.stack.extend(layout.start(Some(&cover)));
                effort.work += 8 * placing_work;
            }
            effort.nodes += 1;
            effort.work += 12 * placing_work;
            self.penalty *= GROWTH;
            if self.penalty > 1e20 {
                // The floor keeps the weights of quiet lines clear of slow subnormal numbers.
                self.weights.iter_mut().for_each(|weight| *weight = (*weight * 1e-20).max(1e-20));
                self.penalty *= 1e-20;
            }

            let top = self.stack.len() - blocks;
            let board = &mut self.stack[top..];
            if let Err(starved) = place_forced(layout, board) {
                self.weights[starved] += self.penalty;
                self.stack.truncate(top);
                log.refuted();
                continue;
            }
            let Some(square) = choose(layout, board, &self.weights) else {
                self.found = true;
                return TurnEnd::Found;
            };
            log.assume(Assumption::Queen(layout.cell(square)));
            self.stack.extend_from_within(top..);
            let (without, with) = self.stack[top..].split_at_mut(blocks);
            layout.close(without, square);
            layout.place(with, square);
        }
        TurnEnd::Paused
    }
}

/// Fills lines that have one square left until there is none, or returns a line that has no square.
#[inline(always)]
fn place_forced<const W: usize>(layout: &Layout<W>, board: &mut [Block<W>]) -> Result<(), usize> {
    // Looking at many lines before acting on any leaves fewer branches to mispredict.
    const SPAN: usize = u128::BITS as usize / BLOCK;
    loop {
        let mut is_settled = true;
        for first in (0..board.len()).step_by(SPAN) {
            let span = &board[first..board.len().min(first + SPAN)];
            let mut tight = 0;
            for block in span.iter().rev() {
                tight = tight << BLOCK | u128::from(block.tight_lines());
            }
            while tight != 0 {
                let line = first * BLOCK + tight.trailing_zeros() as usize;
                tight &= tight - 1;
                if lane(board, line).is_wanted() {
                    let bit = lane(board, line).first().ok_or(line)?;
                    layout.place(board, layout.squares_on(line)[bit]);
                    is_settled = false;
                }
            }
        }
        if is_settled {
            return Ok(());
        }
    }
}

/// The first square of the line with the highest weight for each pair of its squares, unless the board is full.
#[inline(always)]
fn choose<const W: usize>(layout: &Layout<W>, board: &[Block<W>], weights: &[f32]) -> Option<u32> {
    const LINE_BITS: u32 = MAX_LANES as u32 - 1;
    // Positive floats order like their bits, so one integer maximum finds the score and its line.
    let mut best = [0; BLOCK];
    let blocks = board.iter().zip(weights.as_chunks::<BLOCK>().0);
    for (block, (Block(lanes), weights)) in blocks.enumerate() {
        for index in 0..BLOCK {
            let size = lanes[index].size() as f32;
            let score = (weights[index] / (size * (size - 1.0))).to_bits() & !LINE_BITS;
            let wanted = u32::from(lanes[index].is_wanted()).wrapping_neg();
            best[index] = best[index].max((score | (block * BLOCK + index) as u32) & wanted);
        }
    }
    let best = best.into_iter().max().filter(|&best| best != 0)?;
    let line = (best & LINE_BITS) as usize;
    Some(layout.squares_on(line)[lane(board, line).first()?])
}

impl<const W: usize> Solver for Branching<W> {
    fn advance_telling(&mut self, effort: &mut Spent, limit: u64, log: &mut dyn Log) -> TurnEnd {
        if log.is_kept() { self.run(effort, limit, log) } else { self.advance(effort, limit) }
    }

    fn advance(&mut self, effort: &mut Spent, limit: u64) -> TurnEnd {
        vectorised(
            #[inline(always)]
            || self.run(effort, limit, &mut ()),
        )
    }

    fn queens(&self) -> Vec<Square> {
        self.layout.queens(&self.stack[self.stack.len() - self.layout.blocks()..])
    }

    fn split(&mut self) -> Option<Box<dyn Solver>> {
        let blocks = self.layout.blocks();
        let (stack, covers) = if !self.covers.is_empty() {
            (Vec::new(), self.covers.drain(..self.covers.len().div_ceil(2)).collect())
        } else if self.stack.len() > blocks {
            (self.stack.drain(..blocks).collect(), Vec::new())
        } else {
            return None;
        };
        let (layout, weights) = (Arc::clone(&self.layout), self.weights.clone());
        Some(Box::new(Self { layout, stack, covers, found: false, weights, penalty: self.penalty }))
    }
}
