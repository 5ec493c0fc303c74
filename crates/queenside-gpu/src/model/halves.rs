//! The model of `search.wgsl`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Costs, WARP};
use crate::halves::{LANES, Task, place};
use crate::{Row, table};

/// The operations and popcounts of `advance`, of the rest of a round, and of flushing an entry.
const STEP: [usize; 2] = [60, 1];
const ROUND: [usize; 2] = [36, 0];
const FLUSH: [usize; 2] = [10, 0];
const STEPS_A_ROUND: usize = 8;

#[derive(Default)]
struct Tree {
    steps: usize,
    pushes: usize,
    leaves: usize,
}

impl Tree {
    fn walk(&mut self, rows: &[Row], share: u32, [free, diagonals, antidiagonals]: [u32; 3]) {
        let Some((row, later)) = rows.split_first() else { return self.leaves += 1 };
        let mut safe =
            share & free & !(diagonals >> row.diagonal | antidiagonals >> row.antidiagonal);
        while safe != 0 {
            let queen = safe & safe.wrapping_neg();
            safe ^= queen;
            self.steps += 1;
            let (d, a) = (queen << row.diagonal, queen << row.antidiagonal);
            let steps = self.steps;
            self.walk(later, u32::MAX, [free ^ queen, diagonals | d, antidiagonals | a]);
            self.pushes += usize::from(safe != 0 && self.steps > steps);
        }
    }
}

/// One colour of one unit, as a task of its own. Its first quarter is left to the host.
pub fn halves(first: &[Row], columns: u32, second: &[Row], width: u32) -> Costs {
    let mut seeds = Vec::new();
    _ = place(first, [columns, 0, 0], &|| Ok(()), &mut |diagonals, antidiagonals| {
        seeds.push([(1 << width) - 1, diagonals, antidiagonals]);
        Ok(())
    });
    let task = Task { seeds: 0..seeds.len().max(1), second: 0, columns: 0, units: 0..1 };
    let (items, mut tree) = (1 << task.spread(second.len()), Tree::default());
    let comb = 0xffff / ((1 << items) - 1);

    // Each item goes to the lane that is free the soonest.
    let mut lanes: BinaryHeap<_> = (0..LANES).map(|lane| Reverse((0, lane))).collect();
    for (&seed, item) in seeds.iter().flat_map(|seed| (0..items).map(move |item| (seed, item))) {
        let before = tree.steps;
        tree.walk(second, comb << item, seed);
        if let Some(mut soonest) = lanes.peek_mut() {
            soonest.0.0 += (tree.steps - before).div_ceil(STEPS_A_ROUND).max(1);
        }
    }
    let mut warps = [0; LANES / WARP];
    for Reverse((rounds, lane)) in lanes {
        warps[lane / WARP] = warps[lane / WARP].max(rounds);
    }

    let (rounds, entries) =
        (warps.iter().sum::<usize>(), table::entries(width, second.len() as u32));
    let mut costs = Costs::default();
    costs.run(STEPS_A_ROUND * rounds, tree.steps, STEP);
    costs.run(rounds, tree.steps / STEPS_A_ROUND, ROUND);
    costs.run(entries.div_ceil(WARP), entries, FLUSH);
    let in_workgroup = 8 * tree.steps + 24 * tree.pushes + 12 * tree.leaves + 4 * entries;
    costs.traffic(in_workgroup, 12 * seeds.len() * items + 4 * entries);
    costs.product(entries, 4);
    costs
}
