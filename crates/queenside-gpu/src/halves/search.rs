//! Drives `search.wgsl`: dispatches it until every task of a batch has its receipt.

use std::time::Instant;

use wgpu::{Buffer, ComputePipeline};

use super::seeds::Seed;
use super::tasks::{LANES, Task};
use crate::device::{Dispatch, Memory};
use crate::{Check, Error, Result, Row, Runner, table};

/// Four tables at n = 22. More would leave room for fewer workgroups on a multiprocessor.
const LEAST_TABLE_WORDS: usize = 2048;
/// The shader's other workgroup variables, with room for padding.
const FIXED_WORDS: usize = 384;
/// A row for each number of free columns, 0 to 16.
const ROW_SLOTS: usize = 17;
const SIGNATURES: usize = 3;
/// The words of a report before its books.
const HEADER: usize = 3;

/// The device memory of a search.
#[derive(Default)]
pub struct Space {
    parameters: Memory,
    seeds: Memory,
    tasks: Memory,
    geometry: Memory,
    saved: Memory,
    report: Memory,
}

/// The search of one colour's second quarters.
pub struct Sweep<'a> {
    gpu: Runner<'a>,
    space: &'a mut Space,
    pipeline: ComputePipeline,
    geometry: Buffer,
    tables: &'a Buffer,
    width: usize,
    rows: usize,
    entries: usize,
    stack_words: usize,
    table_words: usize,
}

impl<'a> Sweep<'a> {
    pub fn new(
        gpu: Runner<'a>,
        space: &'a mut Space,
        tables: &'a Buffer,
        width: u32,
        row_sets: &[Vec<Row>],
    ) -> Result<Self> {
        let rows = row_sets[0].len();
        let entries = table::entries(width, rows as u32);
        // Nothing is stacked in the last row. Sizes are rounded up, so that few shaders are built.
        let stack_words = 3 * LANES * ((rows.max(6) - 1) | 1);
        let room = gpu.tuning.workgroup_bytes / 4 - stack_words - FIXED_WORDS;
        let table_words = entries.next_multiple_of(1024).max(LEAST_TABLE_WORDS).min(room);
        let pipeline = gpu.device.pipeline(format!(
            "const LANES = {LANES}u; const STACK_WORDS = {stack_words}u;
             const TABLE_WORDS = {table_words}u; const SPILLS = {};
             const ROW_SLOTS = {ROW_SLOTS}u; {}",
            entries > table_words,
            include_str!("search.wgsl"),
        ))?;
        let geometry = gpu.device.upload(&mut space.geometry, &geometry(width, row_sets));
        let width = width as usize;
        Ok(Self {
            gpu,
            space,
            pipeline,
            geometry,
            tables,
            width,
            rows,
            entries,
            stack_words,
            table_words,
        })
    }

    pub fn units_per_task(&self) -> usize {
        (self.table_words / self.entries).max(1)
    }

    /// Adds to the tables of the tasks' units, and returns the half-solutions of each task.
    pub fn run(&mut self, seeds: &[Seed], tasks: &[Task], check: Check) -> Result<Vec<u64>> {
        let Runner { device, pace, tuning } = self.gpu;
        let groups = tasks.len().min(tuning.groups);
        let encoded: Vec<_> = tasks.iter().map(|task| self.encode(task)).collect();
        let report_words = HEADER + 3 * tasks.len();
        let parameters = device.reserve(&mut self.space.parameters, 8);
        let report = device.zeros(&mut self.space.report, report_words + 2 * groups);
        let buffers = vec![
            parameters.clone(),
            device.upload(&mut self.space.seeds, seeds.as_flattened()),
            device.upload(&mut self.space.tasks, encoded.as_flattened()),
            self.geometry.clone(),
            self.tables.clone(),
            device.reserve(&mut self.space.saved, groups * (5 * LANES + self.stack_words)),
            report.clone(),
        ];
        let dispatch = [Dispatch { pipeline: &self.pipeline, groups: [groups, 1], buffers }];

        loop {
            check()?;
            let rounds = (pace.rounds() / groups as u64) as usize;
            let rounds = rounds.max(tuning.least_rounds).min(tuning.rounds);
            let spare = self.width - self.rows;
            let words = [tasks.len(), rounds, self.entries, self.width, spare, SIGNATURES];
            device.write(&parameters, &words.map(|word| word as u32));
            device.write(&report, &[0, 0]);

            let start = Instant::now();
            device.submit(&dispatch);
            let report = device.read(&report, report_words, check)?;
            let (signatures, spent) = (report[0], report[1]);
            pace.observe(spent.into(), start.elapsed());

            if signatures as usize != groups * LANES * SIGNATURES {
                return Err(Error::Unfinished("the driver cut a loop short"));
            }
            let (receipts, _) = report[HEADER..].as_chunks::<3>();
            let finished = receipts.iter().map(|receipt| receipt[0]);
            if finished.eq(encoded.iter().map(|&[_, items, ..]| items)) {
                let join = |&[_, low, high]: &[u32; 3]| u64::from(high) << 32 | u64::from(low);
                return Ok(receipts.iter().map(join).collect());
            }
            if spent == 0 {
                return Err(Error::Unfinished("some placements were never searched"));
            }
        }
    }

    /// The shader's `Task`.
    fn encode(&self, task: &Task) -> [u32; 8] {
        let spread = task.spread(self.rows);
        let comb = 0xffff / ((1 << (1 << spread)) - 1);
        [
            task.seeds.start,
            task.seeds.len() << spread,
            spread as usize,
            comb,
            256 + task.second * ROW_SLOTS,
            task.columns,
            task.units.start * self.entries,
            task.units.len() * self.entries,
        ]
        .map(|word| word as u32)
    }
}

/// The shader's `geometry`.
fn geometry(width: u32, row_sets: &[Vec<Row>]) -> Vec<u32> {
    let mut words = table::places(width - row_sets[0].len() as u32).to_vec();
    for rows in row_sets {
        let mut slots = [0; ROW_SLOTS];
        for (slot, row) in slots[..=width as usize].iter_mut().rev().zip(rows) {
            *slot = row.open << 16 | row.antidiagonal << 8 | row.diagonal;
        }
        words.extend(slots);
    }
    words
}
