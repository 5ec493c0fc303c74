//! Counts one colour's half-solutions, for one first quarter and every row set of a bunch.
//!
//! The stems of a bunch form a trie, and each level of lists serves every fan below it.

use std::ops::Range;

use super::columns::Columns;
use super::fan::Fan;
use super::finish::{FanLanes, Finisher};
use super::lattice::MOST_COLUMNS;
use super::lists::{Level, NextRow, Store};
use super::rows::Rows;
use super::sets::WIDEST;
use super::table::{Count, Entry};
use super::vector::{Vector, bit, diagonals};
use crate::{Control, Result};

/// The nodes at which the last stored level is worked off. Each earlier one may hold half as many
/// as the next, down to a 32nd.
const LARGEST_LEVEL: usize = 1 << 22;

/// A last level of more nodes is read once for all its stems. With fewer, it is better to keep one
/// stem's tables in the cache.
const CACHED_LEVEL: usize = 1 << 18;

/// The memory of a search.
pub struct Searcher<V: Vector> {
    /// A search takes as many from the end as it needs.
    levels: Vec<Level<V>>,
    /// The list that is being finished.
    list: Store<V>,
    finisher: Box<Finisher<V>>,
}

impl<V: Vector> Searcher<V> {
    pub fn new() -> Self {
        Self::with_largest_level(LARGEST_LEVEL)
    }

    pub fn with_largest_level(nodes: usize) -> Self {
        let levels = (0..2 * WIDEST).rev().map(|later| Level::new(nodes >> later.min(5))).collect();
        Self { levels, list: Store::new(), finisher: Box::new(Finisher::new()) }
    }

    /// Adds to `tables`, one for each fan.
    pub fn search<C: Count>(
        &mut self,
        sought: &Sought<V>,
        tables: &mut [Entry<C>],
        control: &Control,
    ) -> Result<()> {
        let Self { levels, list, finisher } = self;
        let stored = sought.first_rows.len() + sought.rows.fans[0].stem.len().saturating_sub(1);
        let mut search = Search { sought, tables, list, finisher, control };
        search.first_quarter(&Level::empty_board(), 0, &mut levels[2 * WIDEST - stored..])
    }
}

/// The lines of one search.
pub struct Sought<'a, V> {
    /// Those of the first quarter, in the order that they are filled.
    pub first_rows: &'a [usize],
    pub rows: &'a Rows,
    pub columns: &'a Columns,
    /// For each fan of `rows`.
    pub lanes: &'a [FanLanes<V>],
}

struct Search<'a, V: Vector, C> {
    sought: &'a Sought<'a, V>,
    tables: &'a mut [Entry<C>],
    list: &'a mut Store<V>,
    finisher: &'a mut Finisher<V>,
    control: &'a Control,
}

impl<'a, V: Vector, C: Count> Search<'a, V, C> {
    fn first_quarter(
        &mut self,
        nodes: &Level<V>,
        placed: usize,
        levels: &mut [Level<V>],
    ) -> Result<()> {
        let Some(&row) = self.sought.first_rows.get(placed) else {
            return self.second_quarter(nodes, 0, 0..self.sought.rows.fans.len(), levels);
        };
        self.take(&self.step(0, row, placed), nodes, levels, |search, children, deeper| {
            search.first_quarter(children, placed + 1, deeper)
        })
    }

    /// The stems of `fans` all start with the same `placed` rows, which `nodes` fill.
    fn second_quarter(
        &mut self,
        nodes: &Level<V>,
        placed: usize,
        fans: Range<usize>,
        levels: &mut [Level<V>],
    ) -> Result<()> {
        if levels.is_empty() && nodes.len() > CACHED_LEVEL {
            return self.finish(nodes, fans);
        }
        let (rows, mut next) = (self.sought.rows, fans.start);
        for branch in rows.fans[fans].chunk_by(|a, b| a.stem.get(placed) == b.stem.get(placed)) {
            let fans = next..next + branch.len();
            next = fans.end;
            if levels.is_empty() {
                self.finish(nodes, fans)?;
                continue;
            }
            let step = self.step(1, rows.line(branch[0].stem[placed]), placed);
            self.take(&step, nodes, levels, |search, children, deeper| {
                search.second_quarter(children, placed + 1, fans.clone(), deeper)
            })?;
        }
        Ok(())
    }

    /// Fills `row`, in a quarter that has `placed` queens so far.
    fn step(&self, quarter: usize, row: usize, placed: usize) -> NextRow<'a> {
        let mut queens = [[0; 2]; MOST_COLUMNS];
        for (queen, &column) in queens.iter_mut().zip(&self.sought.columns.lines[quarter]) {
            *queen = diagonals(row, column).map(bit);
        }
        let parents = self.sought.columns.lattices[quarter].parents(placed + 1);
        NextRow { queens, parents, size: placed + 1 }
    }

    /// Hands `consume` all the children of `parents`, in one level or, if they are many, in several.
    fn take(
        &mut self,
        step: &NextRow,
        parents: &Level<V>,
        levels: &mut [Level<V>],
        mut consume: impl FnMut(&mut Self, &Level<V>, &mut [Level<V>]) -> Result<()>,
    ) -> Result<()> {
        let (level, deeper) = levels.split_first_mut().expect("there is a level for each step");
        let mut next = 0;
        while next < step.lists() {
            self.control.check()?;
            next = level.fill(parents, step, next);
            if level.len() > 0 {
                consume(self, level, deeper)?;
            }
        }
        Ok(())
    }

    /// Fills the last row of each stem, and finishes each list while it is in the cache. The stems
    /// take turns, so that only the first has to fetch the list's parents.
    fn finish(&mut self, nodes: &Level<V>, fans: Range<usize>) -> Result<()> {
        self.control.check()?;
        let (&Sought { rows, columns, lanes, .. }, mut next) = (self.sought, fans.start);
        let stem = |fans: &[Fan]| {
            let last = fans[0].stem.split_last();
            let step = last.map(|(&row, placed)| self.step(1, rows.line(row), placed.len()));
            next += fans.len();
            (step, &lanes[next - fans.len()..next])
        };
        let stems: Vec<_> =
            rows.fans[fans.clone()].chunk_by(|a, b| a.stem == b.stem).map(stem).collect();
        let (list, finisher, entries) = (&mut *self.list, &mut *self.finisher, columns.entries);
        let tables = &mut self.tables[fans.start * entries..];
        V::compiled(
            #[inline(always)]
            move || {
                for number in 0..stems[0].0.as_ref().map_or(1, NextRow::lists) {
                    let (ending, mut table) = (columns.endings.of(number), 0);
                    for (step, lanes) in &stems {
                        let len = match step {
                            Some(step) => list.gather(0, nodes, step, number),
                            None => list.copy(nodes),
                        };
                        let tables = &mut tables[table..];
                        match ending {
                            Some(ending) => {
                                finisher.finish(list.batches(len), ending, lanes, tables, entries)
                            }
                            None => tally(len, &mut tables[number][0]),
                        }
                        table += lanes.len() * entries;
                    }
                }
            },
        );
        Ok(())
    }
}

/// A second quarter too small to have a last pair is all stem, and each node is a half-solution.
fn tally<C: Count>(nodes: usize, count: &mut C) {
    *count = (0..nodes).fold(*count, |count, _| count.plus(1));
}
