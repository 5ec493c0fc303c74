//! Hands blocks to the processor's pair kernel.

use std::ops::Range;
use std::sync::Arc;

use parking_lot::Mutex;

use super::bunches::{Bunches, Cutter, RowSets, light_rows};
use super::{Part, with_idle};
use crate::count::kernel::Tally;
use crate::count::kernel::pairs::{Backend, Bunch, Gate, Piece, SETS, Side, Worker};
use crate::count::plan::{Block, Blocks, Set};
use crate::{Control, Result};

/// The search for fuller fans then gets well under a hundredth of the time that they will take.
pub const EFFORT_FROM: usize = 21;

/// Beyond this many in a bunch, fans share little more.
const MOST_FANS: usize = 6;

pub struct Pairs {
    pub backend: Backend,
    idle: Mutex<Vec<Worker>>,
    cutter: Cutter,
}

/// How a part has units of several blocks: its rows go right round the ring, and its columns some of
/// the way.
#[derive(Clone)]
pub struct Shifts<'a> {
    blocks: Vec<Block<'a>>,
    column_cuts: Range<usize>,
}

impl Pairs {
    pub fn new(backend: Backend, effort_from: usize) -> Self {
        Self { backend, idle: Mutex::default(), cutter: Cutter::new(effort_from) }
    }

    pub fn parts<'a>(&self, plan: &dyn Blocks, block: Block<'a>) -> Vec<Part<'a>> {
        let pieces = self.cutter.cut(plan, block, MOST_FANS).into_iter();
        pieces.map(|piece| Part { block, pieces: vec![piece], shifts: None }).collect()
    }

    /// Groups some blocks of a bundle by their even rows, which make one fan for each group.
    pub fn jobs(&self, plan: &dyn Blocks, bundle: Range<u64>) -> Vec<Vec<u64>> {
        let (n, blocks) = (plan.n(), Vec::from_iter(bundle.clone().map(|at| plan.block(at))));
        let bunches = self.cutter.bunches(n, bracelets(n, &blocks), 1);
        let job = |bunch: &Arc<Bunch>| {
            let is_held = |block: &Block| bunch.sets().any(|set| has_light_rows(n, block, set));
            bundle.clone().zip(&blocks).filter(|(_, block)| is_held(block)).map(|at| at.0).collect()
        };
        bunches.iter().map(job).collect()
    }

    /// The parts of several blocks of one bundle.
    pub fn shared_parts<'a>(&self, n: usize, blocks: Vec<Block<'a>>) -> Vec<Part<'a>> {
        let sets = blocks[0].odd_rows.iter().map(|set| set.lines).collect();
        let [dark, light] = [RowSets { parity: 1, sets, turn: false }, bracelets(n, &blocks)]
            .map(|rows| self.cutter.bunches(n, rows, MOST_FANS));
        let mut parts = Vec::new();
        for (even_columns, column_cuts) in arcs(n, &blocks) {
            let shifts = Some(Shifts { blocks: blocks.clone(), column_cuts });
            for rows in dark.iter().flat_map(|dark| light.iter().map(move |light| [dark, light])) {
                let pieces = vec![Bunches { even_columns, rows: rows.map(Clone::clone) }];
                parts.push(Part { block: blocks[0], pieces, shifts: shifts.clone() });
            }
        }
        parts
    }

    /// Gives a tally for each block that `part` was cut from.
    pub fn count(
        &self,
        plan: &dyn Blocks,
        part: &Part,
        gate: Gate,
        control: &Control,
    ) -> Result<Vec<Tally>> {
        let (n, bunches) = (plan.n(), &part.pieces[0]);
        let Bunches { even_columns, rows: [dark, light] } = bunches;
        let odd_columns = &odd_columns(plan, part.block.layer(), *even_columns);
        let count = |block, row_cuts, column_cuts| {
            let (even_columns, weights) = (even_columns.lines, bunches.weights(plan, block));
            let rows = [&**dark, &**light];
            let piece =
                Piece { n, even_columns, odd_columns, rows, weights, column_cuts, row_cuts, gate };
            with_idle(&self.idle, self.backend, |worker| worker(&piece, control))
        };
        let Some(Shifts { blocks, column_cuts }) = &part.shifts else {
            return Ok(vec![count(part.block, 0..1, 0..1)?.into_iter().flatten().sum()]);
        };

        let mut even_rows: Vec<&[Set]> = blocks.iter().map(|block| block.even_rows).collect();
        even_rows.dedup();
        // No search of the dark queens goes on past a row that all their stems have.
        let start = dark.fans[0].stem.first().map_or(0, |row| 2 * row + 2);
        let together = Block { even_rows: &even_rows.concat(), ..part.block };
        let tallies = count(together, start..start + n, column_cuts.clone())?;
        let share = |block: &Block| {
            let on_board = |cut| Side { n, parity: 0 }.on_board(even_columns.lines, cut);
            let cut =
                column_cuts.clone().position(|cut| on_board(cut) == block.even_columns[0].lines)?;
            Some(tallies[light.sets().position(|set| has_light_rows(n, block, set))?][cut])
        };
        Ok(blocks.iter().map(|block| share(block).unwrap_or_default()).collect())
    }
}

/// The sets that have any weight, with that weight, in the order of the kernel's tables. For even n,
/// that skips a quarter of the entries.
fn odd_columns(plan: &dyn Blocks, layer: usize, even: Set) -> Vec<(u32, u8)> {
    let weighed = |set: &Set| (set.lines, 1 + u8::from(set.rank < even.rank));
    let mut sets: Vec<_> = match plan.ranked_odd_columns(layer) {
        Some(sets) => sets.iter().filter(|set| set.rank <= even.rank).map(weighed).collect(),
        None => SETS.of_size(layer, plan.n() / 2).iter().map(|&set| (set, 1)).collect(),
    };
    sets.sort_unstable();
    sets
}

/// One set of the light queens' even rows for each bracelet.
fn bracelets(n: usize, blocks: &[Block]) -> RowSets {
    let mut sets: Vec<u32> = blocks.iter().map(|block| light_rows(n, block.even_rows[0])).collect();
    sets.dedup();
    RowSets { parity: 0, sets, turn: true }
}

fn has_light_rows(n: usize, block: &Block, light: u32) -> bool {
    block.even_rows.iter().any(|&set| light_rows(n, set) == light)
}

/// Gives each set of even columns of `blocks` once, as one of them under a run of cuts.
fn arcs(n: usize, blocks: &[Block]) -> Vec<(Set, Range<usize>)> {
    let mut left: Vec<Set> = blocks.iter().map(|block| block.even_columns[0]).collect();
    let mut arcs = Vec::new();
    while let Some(&set) = left.first() {
        let mut takes = |&cut: &usize| {
            let lines = Side { n, parity: 0 }.on_board(set.lines, cut);
            left.extract_if(.., |set| set.lines == lines).count() > 0
        };
        // The cut n is the cut 0, with room before it.
        let first = (0..=n).rev().take_while(&mut takes).last().unwrap_or(n);
        let last = (n + 1..).take_while(&mut takes).last().unwrap_or(n);
        arcs.push((set, first..last + 1));
    }
    arcs
}
