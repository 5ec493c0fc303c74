//! Places one colour's queens, breadth first, for many sets of rows at once. Every node of a list
//! takes the same steps, so no branch depends on one.
//!
//! The row sets of a tile differ mostly in their outer rows, which are placed last. So they form a
//! trie, and each list of partial placements serves every set below it.

use std::marker::PhantomData;

use super::Widths;
use super::nodes::{Nodes, Stretch};
use super::stack::Stack;
use super::vector::Vector;
use crate::count::quarter::{MAX_N, Row};
use crate::{Control, Result};

/// A list this long is worked off before it grows further, so that it stays in the cache.
const LONGEST_LIST: usize = 1 << 13;

/// The rows of a second quarter, and the caller's number for them.
pub type RowSet<'a> = (&'a [Row], usize);

/// The memory for one depth of the search.
#[derive(Default)]
struct Level {
    nodes: Nodes,
    pending: Stack<3>,
}

pub struct Levels(Vec<Level>);

impl Default for Levels {
    fn default() -> Self {
        Self(std::iter::repeat_with(Level::default).take(MAX_N + 1).collect())
    }
}

pub struct Descent<'a, V, F> {
    /// Sorted, so that sets with a common start are neighbours.
    pub sets: &'a [RowSet<'a>],
    pub widths: Widths,
    pub control: &'a Control,
    /// Takes nodes, the last two rows of a set (or none, if it has fewer) and the set's number.
    pub finish: F,
    pub vector: PhantomData<V>,
}

impl<V: Vector, F: FnMut(&Nodes, &[Row], usize)> Descent<'_, V, F> {
    /// Fills `rows` of the first quarter for each unit, given with its columns, and goes on.
    pub fn run(
        &mut self,
        units: impl Iterator<Item = (usize, u32)>,
        rows: &[Row],
        Levels(levels): &mut Levels,
    ) -> Result<()> {
        let (root, deeper) = split(levels);
        root.nodes.clear();
        for (unit, columns) in units {
            root.nodes.push_empty_board((unit as u32) << self.widths.even | columns);
        }
        if root.nodes.len() == 0 {
            return Ok(());
        }
        self.first_quarter(&mut root.nodes, rows, deeper)
    }

    fn first_quarter(
        &mut self,
        nodes: &mut Nodes,
        rows: &[Row],
        levels: &mut [Level],
    ) -> Result<()> {
        let Some((&row, later)) = rows.split_first() else {
            let Widths { even, odd } = self.widths;
            nodes
                .keys_mut()
                .iter_mut()
                .for_each(|key| *key = *key >> even << odd | ((1 << odd) - 1));
            return self.second_quarter(nodes, self.sets, 0, levels);
        };
        let (level, deeper) = split(levels);
        level.grow::<V>(nodes, row, self.control, |children| {
            self.first_quarter(children, later, deeper)
        })
    }

    /// All of `sets` start with the same `placed` rows, which `nodes` fill.
    fn second_quarter(
        &mut self,
        nodes: &Nodes,
        sets: &[RowSet],
        placed: usize,
        levels: &mut [Level],
    ) -> Result<()> {
        if matches!(sets[0].0.len() - placed, 0 | 2) {
            sets.iter().for_each(|&(rows, number)| (self.finish)(nodes, &rows[placed..], number));
            return Ok(());
        }
        let (level, deeper) = split(levels);
        for branch in sets.chunk_by(|a, b| a.0[placed] == b.0[placed]) {
            level.grow::<V>(nodes, branch[0].0[placed], self.control, |children| {
                self.second_quarter(children, branch, placed + 1, deeper)
            })?;
        }
        Ok(())
    }
}

fn split(levels: &mut [Level]) -> (&mut Level, &mut [Level]) {
    levels.split_first_mut().expect("there is a level for the empty board and for each row")
}

impl Level {
    /// Hands `consume` all the children of `parents`, in lists of bounded length.
    fn grow<V: Vector>(
        &mut self,
        parents: &Nodes,
        row: Row,
        control: &Control,
        mut consume: impl FnMut(&mut Nodes) -> Result<()>,
    ) -> Result<()> {
        control.check()?;
        self.nodes.clear();
        self.pending.clear();
        for step in parents.steps() {
            self.nodes.add_children::<V>(parents, step, row, &mut self.pending);
            if self.nodes.len() >= if step == Stretch::Drain { 1 } else { LONGEST_LIST } {
                consume(&mut self.nodes)?;
                self.nodes.clear();
            }
        }
        Ok(())
    }
}
