//! Counting by halves: a depth-first search tallies every half-solution of each colour.

mod search;
mod seeds;
mod tasks;
mod work;

use search::Sweep;
use seeds::Batch;
use tasks::Task;
pub use work::{Colour, Work};

use crate::device::Memory;
use crate::product::{self, Unit};
use crate::{Check, Result, Runner, Tally, table};

/// The device memory that one thread counts in: up to about 150 MB.
#[derive(Default)]
pub struct Space {
    tables: [Memory; 2],
    search: search::Space,
    product: product::Space,
}

pub(crate) fn count(on: Runner, space: &mut Space, work: &Work, check: Check) -> Result<Tally> {
    check()?;
    let weighted: Vec<bool> = work.weights.iter().map(|&weight| weight > 0).collect();
    if !weighted.contains(&true) {
        return Ok(Tally::default());
    }
    let entries = table::entries(work.width, work.leading.second[0].len() as u32);
    let tables =
        space.tables.each_mut().map(|memory| on.device.zeros(memory, weighted.len() * entries));
    let (sets, columns) = (work.trailing.first.len(), work.limits.len());
    let unit = |i: usize, j: usize, c: usize| (i * sets + j) * columns + c;

    let Work { leading, trailing, width, .. } = work;
    let mut occupied = vec![false; weighted.len()];
    let mut half_solutions = 0;
    let search = Sweep::new(on, &mut space.search, &tables[0], *width, &leading.second)?;
    let wanted = |i, j, c| Some(unit(i, j, c)).filter(|&unit| weighted[unit]);
    tally(on, search, leading, wanted, check, |task, found| {
        half_solutions += found;
        task.units.clone().for_each(|unit| occupied[unit] |= found > 0 && weighted[unit]);
    })?;
    if half_solutions == 0 {
        return Ok(Tally::default());
    }

    let search = Sweep::new(on, &mut space.search, &tables[1], *width, &trailing.second)?;
    let wanted = |j, i, c| Some(unit(i, j, c)).filter(|&unit| occupied[unit]);
    tally(on, search, trailing, wanted, check, |_, found| half_solutions += found)?;

    let limits = work.weights.iter().zip(work.limits.iter().cycle()).enumerate();
    let units = limits.map(|(unit, (&weight, &limit))| Unit {
        weight,
        limit,
        tables: [(unit * entries) as u32; 2],
    });
    // What the leading colour leaves free, the trailing one takes.
    let taken = table::sets(*width, width - leading.second[0].len() as u32);
    let ranks = &Vec::from_iter(taken.map(|set| work.ranks[set as usize >> 1]));
    let tables = product::Tables { buffers: tables.each_ref(), stride: 1, ranks, half_solutions };
    let tally =
        product::tally(on.device, &mut space.product, &Vec::from_iter(units), &tables, check)?;
    Ok(Tally { half_solutions, ..tally })
}

/// Searches the `wanted` units of one colour, and reports the half-solutions of each task.
fn tally(
    on: Runner,
    mut search: Sweep,
    colour: &Colour,
    wanted: impl Fn(usize, usize, usize) -> Option<usize>,
    check: Check,
    mut finished: impl FnMut(&Task, u64),
) -> Result<()> {
    let seconds = colour.second.len();
    let mut run = |batch: &mut Batch| {
        let tasks = tasks::gather(&batch.lists, seconds, search.units_per_task(), &wanted);
        let tasks = tasks::balance(&tasks, on.tuning.groups);
        let found = search.run(&batch.seeds, &tasks, check)?;
        tasks.iter().zip(found).for_each(|(task, found)| finished(task, found));
        batch.clear();
        Ok(())
    };
    let mut batch = Batch::default();
    for (first, rows) in colour.first.iter().enumerate() {
        for (c, &columns) in colour.columns.iter().enumerate() {
            if (0..seconds).all(|second| wanted(first, second, c).is_none()) {
                continue;
            }
            seeds::place(rows, [columns, 0, 0], check, &mut |diagonals, antidiagonals| {
                batch.push(first, c, diagonals, antidiagonals);
                if batch.seeds.len() < on.tuning.seeds { Ok(()) } else { run(&mut batch) }
            })?;
        }
    }
    if batch.seeds.is_empty() { Ok(()) } else { run(&mut batch) }
}
