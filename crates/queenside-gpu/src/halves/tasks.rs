//! Cuts the search of a batch into tasks, each for one workgroup.
//!
//! A task is a run of seeds and one set of second rows. Small units share a task, so that its lanes
//! have enough to do; large ones are spread over several, so that all workgroups have.

use std::cmp::Reverse;
use std::ops::Range;

use super::seeds::List;

/// The invocations in a workgroup.
pub const LANES: usize = 128;
/// With this many items for each lane, few lanes wait long for the last.
const ITEMS_PER_LANE: usize = 6;

#[derive(Clone, Debug)]
pub struct Task {
    pub seeds: Range<usize>,
    pub second: usize,
    /// The `c` of its first unit.
    pub columns: usize,
    /// Neighbours, which differ only in `c`.
    pub units: Range<usize>,
}

impl Task {
    /// Where seeds are few, each makes `1 << spread` items, which share out its next row.
    pub fn spread(&self, rows: usize) -> u32 {
        let wanted = (ITEMS_PER_LANE * LANES).div_ceil(self.seeds.len());
        if rows == 0 { 0 } else { wanted.next_power_of_two().ilog2().min(4) }
    }
}

/// Joins up to `most_units` neighbouring lists. `unit` numbers those that need a search.
pub fn gather(
    lists: &[List],
    seconds: usize,
    most_units: usize,
    unit: impl Fn(usize, usize, usize) -> Option<usize>,
) -> Vec<Task> {
    let mut tasks: Vec<Task> = Vec::new();
    for second in 0..seconds {
        for &List { first, columns, ref seeds } in lists {
            let Some(unit) = unit(first, second, columns) else { continue };
            match tasks.last_mut() {
                Some(task)
                    if (task.second, task.seeds.end) == (second, seeds.start)
                        && unit + task.columns == task.units.start + columns
                        && unit < task.units.start + most_units =>
                {
                    task.seeds.end = seeds.end;
                    task.units.end = unit + 1;
                }
                _ => tasks.push(Task {
                    seeds: seeds.clone(),
                    second,
                    columns,
                    units: unit..unit + 1,
                }),
            }
        }
    }
    tasks
}

/// Slices tasks until there are enough for `groups`, and puts the longest first.
pub fn balance(tasks: &[Task], groups: usize) -> Vec<Task> {
    let seeds: usize = tasks.iter().map(|task| task.seeds.len()).sum();
    let longest = (seeds / groups).max(LANES);
    let mut slices = Vec::new();
    for task in tasks {
        let Range { start, end } = task.seeds;
        let count = (end - start).div_ceil(longest);
        let edge = |slice: usize| start + (end - start) * slice / count;
        let slice = |slice| Task { seeds: edge(slice)..edge(slice + 1), ..task.clone() };
        slices.extend((0..count).map(slice));
    }
    slices.sort_by_key(|task| Reverse(task.seeds.len()));
    slices
}
