//! Counting the nodes of a search.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::walk::{Halt, Observer, Walk};
use super::{Order, Search};
use crate::{Control, Result};

/// The size of a search tree.
///
/// A node is one call of the search as it is usually written, by recursion: the empty board, each
/// partial board entered, and each full board.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Effort {
    /// The size of the board.
    pub n: usize,
    /// The nodes visited.
    pub nodes: u128,
    /// The solutions reached.
    pub solutions: u128,
    /// The nodes with 0, 1, ... n queens on the board.
    pub nodes_by_depth: Vec<u128>,
}

struct NodesByDepth(Vec<u64>);

impl Observer for NodesByDepth {
    fn place(&mut self, depth: usize, _row: usize, _column: usize) {
        self.0[depth] += 1;
    }
}

impl Search {
    /// Runs the search and counts its nodes. The figures are the same at any thread count.
    pub fn measure(self, control: &Control) -> Result<Effort> {
        self.check_size()?;
        control.in_pool(|| self.measure_in_current_pool(control))
    }

    /// The largest n up to which these switches take minutes at most, on one core.
    pub(crate) fn practical_limit(self) -> usize {
        // There the knight's chains are the first thing the parity rule tries, and they succeed.
        let chains = Self::new(self.n).first(true).parity(true);
        if self.half(false).forward_check(false) == chains && !matches!(self.n % 6, 2 | 3) {
            return Self::MAX_N;
        }
        match (self.pruning, self.parity, self.first && !self.wraps()) {
            (false, false, _) => 10,
            (false, true, _) => 13,
            (true, false, false) if self.order == Order::Fewest => 17,
            (true, false, false) => 18,
            (true, _, true) if self.order == Order::Fewest && self.middle_out => 260,
            (true, _, true) if self.order == Order::Fewest => 87,
            (true, false, true) => 35,
            (true, true, false) => 24,
            (true, true, true) => 44,
        }
    }

    pub(crate) fn measure_in_current_pool(self, control: &Control) -> Result<Effort> {
        let visited = AtomicU64::new(0);
        let measure = |first_columns| self.measure_part(first_columns, &visited, control);
        let parts = if self.first || self.n == 0 {
            vec![measure(0..self.n)?]
        } else {
            let columns = (0..self.n).into_par_iter().with_max_len(1);
            columns.map(|column| measure(column..column + 1)).collect::<Result<_>>()?
        };
        let at_depth =
            |depth: usize| parts.iter().map(|(_, tally)| u128::from(tally.0[depth])).sum();
        let nodes_by_depth: Vec<u128> = [1].into_iter().chain((1..=self.n).map(at_depth)).collect();
        Ok(Effort {
            n: self.n,
            nodes: nodes_by_depth.iter().sum(),
            solutions: parts.iter().map(|&(solutions, _)| u128::from(solutions)).sum(),
            nodes_by_depth,
        })
    }

    /// The solutions and nodes below the first queens in `first_columns`.
    fn measure_part(
        self,
        first_columns: Range<usize>,
        visited: &AtomicU64,
        control: &Control,
    ) -> Result<(u64, NodesByDepth)> {
        control.check()?;
        let mut walk = Walk::new(self, first_columns);
        let (mut solutions, mut tally) = (0, NodesByDepth(vec![0; self.n + 1]));
        let mut reported = 0;
        loop {
            let halt = walk.advance(self.batch(), &mut tally);
            solutions += u64::from(halt == Halt::Solution);
            if halt == Halt::Finished || (self.first && solutions > 0) {
                return Ok((solutions, tally));
            }
            let fresh = walk.nodes() - reported;
            if fresh >= self.batch() {
                reported += fresh;
                control.check()?;
                control.report(visited.fetch_add(fresh, Ordering::Relaxed) + fresh, None, "nodes");
            }
        }
    }
}
