//! Pair counting: lists of nodes are filtered a row at a time, and the last two queens are counted
//! in bulk. The host only names rows, and never sees a node.
//!
//! Searches go to the device in chains. Nobody knows beforehand how long their lists will be, so a
//! chain may overflow. It then adds nothing to the tables, and is sent again in smaller parts.

mod chain;
mod layout;
mod piece;
mod source;

use std::time::Instant;

use chain::{Chain, Search};
use layout::Layout;
pub use piece::{FAN, Fan, Piece, Pieces, Side, table_bytes};
use source::SLOTS;
use wgpu::{Buffer, ComputePipeline};

use crate::device::{Dispatch, Memory};
use crate::{Check, Error, Result, Runner, Tally, product, table};

/// The words of the shader's `Report`.
const REPORT: usize = 5;
/// The most chains between two looks at their reports.
const CHAINS: usize = 64;
/// A dispatch has a row of workgroups for each job.
const MOST_JOBS: usize = 65_535;
/// A round of the pace, and the time that an empty list takes, in nodes.
const NODES_A_ROUND: u64 = 1 << 10;
const NODES_A_LIST: usize = 16;

/// The device memory of pair counting, and what it has learnt of the searches' sizes.
#[derive(Default)]
pub struct Space {
    levels: Vec<Memory>,
    jobs: Memory,
    sets: Option<Buffer>,
    lists: Memory,
    pool: Memory,
    reports: Memory,
    fans: Memory,
    tables: Memory,
    product: product::Space,
    /// The nodes to allow for a search of each colour.
    allowances: [usize; 2],
}

/// A chain that is on its way.
struct Sent<'a> {
    colour: usize,
    searches: Vec<Search<'a>>,
    workgroups: usize,
    lists: usize,
}

struct Run<'a> {
    gpu: Runner<'a>,
    space: &'a mut Space,
    width: u32,
    extend: ComputePipeline,
    /// For each colour.
    finish: Vec<ComputePipeline>,
    pending: [Vec<Search<'a>>; 2],
    /// The sets, the fans and the tables.
    buffers: [Buffer; 3],
    half_solutions: u64,
}

pub(crate) fn count(gpu: Runner, space: &mut Space, work: &Pieces, check: Check) -> Result<Tally> {
    let Layout { searches, fans, units, words } = Layout::of(work);
    let Runner { device, tuning, .. } = gpu;
    check()?;
    let finish = work.pieces[0]
        .sides
        .iter()
        .map(|side| device.pipeline(source::finish(tuning, work.width - side.stem_rows() as u32)));
    let sets = space.sets.get_or_insert_with(|| device.upload(&mut Memory::default(), &sets()));
    let tables = device.zeros(&mut space.tables, words);
    let mut run = Run {
        buffers: [sets.clone(), device.upload(&mut space.fans, &fans), tables.clone()],
        gpu,
        space,
        width: work.width,
        extend: device.pipeline(source::extend(tuning))?,
        finish: finish.collect::<Result<_>>()?,
        pending: searches,
        half_solutions: 0,
    };
    while run.pending.iter().any(|searches| !searches.is_empty()) {
        run.send_and_wait(check)?;
    }
    let tables = product::Tables {
        buffers: [&tables, &tables],
        stride: FAN,
        ranks: &work.ranks,
        half_solutions: run.half_solutions,
    };
    product::tally(device, &mut run.space.product, &units, &tables, check)
}

impl<'a> Run<'a> {
    /// Sends as many chains as the pace allows. The device starts on each while the next is made.
    fn send_and_wait(&mut self, check: Check) -> Result<()> {
        let Runner { device, tuning, pace } = self.gpu;
        let budget = (pace.rounds() * NODES_A_ROUND).max(tuning.least_pool() as u64);
        let capacity = budget.min(tuning.pool as u64) as usize;
        let reports = device.zeros(&mut self.space.reports, REPORT * CHAINS);
        let (start, mut sent) = (Instant::now(), Vec::new());
        while sent.len() < CHAINS.min((budget / capacity as u64) as usize) {
            check()?;
            let Some(colour) = self.pending.iter().position(|rest| !rest.is_empty()) else { break };
            sent.push(self.send(colour, capacity, &reports, sent.len()));
        }
        let reports = device.read(&reports, REPORT * sent.len(), check)?;
        let (elapsed, mut spent) = (start.elapsed(), 0);

        let mut wanted = [None; 2];
        for (chain, &[taken, overflowed, signed, low, high]) in
            sent.into_iter().zip(reports.as_chunks::<REPORT>().0)
        {
            if signed as usize != chain.workgroups {
                return Err(Error::Unfinished("a loop was cut short"));
            }
            self.half_solutions += u64::from(high) << 32 | u64::from(low);
            // An overflow ends a chain early, so it tells too little of its size and its time.
            let mut nodes = taken as usize;
            if overflowed == 0 {
                spent += (nodes + NODES_A_LIST * chain.lists) as u64;
            } else {
                nodes = nodes.max(capacity);
            }
            let allowance = 2 * nodes.div_ceil(chain.searches.len());
            wanted[chain.colour] = wanted[chain.colour].max(Some(allowance));
            match &chain.searches[..] {
                _ if overflowed == 0 => {}
                [only] => self.pending[chain.colour].extend(only.halves().ok_or(Error::NoRoom)?),
                _ => self.pending[chain.colour].extend(chain.searches),
            }
        }
        for (allowance, wanted) in self.space.allowances.iter_mut().zip(wanted) {
            *allowance = wanted.unwrap_or(*allowance);
        }
        pace.observe(spent / NODES_A_ROUND, elapsed);
        Ok(())
    }

    fn send(
        &mut self,
        colour: usize,
        capacity: usize,
        reports: &Buffer,
        report: usize,
    ) -> Sent<'a> {
        let (Runner { device, tuning, .. }, space) = (self.gpu, &mut *self.space);
        let pending = &mut self.pending[colour];
        let (mut chain, mut searches) = (Chain::new(pending[0].side, self.width), Vec::new());
        while let Some(search) = pending.pop() {
            chain.push(&search);
            searches.push(search);
            let jobs = chain.levels.last().map_or(0, |level| level.jobs.len());
            if (searches.len() + 1) * space.allowances[colour] > capacity
                || NODES_A_LIST * chain.all_lists() > capacity
                || jobs + pending.last().map_or(0, |next| next.side.fans.len()) > MOST_JOBS
            {
                break;
            }
        }

        let jobs: Vec<_> = chain.levels.iter().flat_map(|level| &level.jobs).copied().collect();
        let jobs = device.upload(&mut space.jobs, jobs.as_flattened());
        let lists = device.reserve(&mut space.lists, 2 * chain.lists);
        let pool = device.reserve(&mut space.pool, 2 * capacity);
        device.write(&lists, &[0, 1]);
        device.write(&pool, &[0, 0]);
        let [sets, fans, tables] = &self.buffers;
        space.levels.resize_with(space.levels.len().max(chain.levels.len()), Memory::default);

        let (mut first_job, mut workgroups, mut dispatches) = (0, 0, Vec::new());
        for (at, (level, memory)) in chain.levels.iter().zip(&mut space.levels).enumerate() {
            let first_set =
                (1 << 16) + (0..level.size).map(|size| table::entries(16, size)).sum::<usize>();
            let words = [
                first_job,
                first_set,
                level.lists(),
                capacity,
                tuning.longest,
                self.width as usize,
                report,
                source::SIGNATURES as usize,
            ];
            let words = device.upload(memory, &words.map(|word| word as u32));
            let mut buffers = vec![words];
            buffers.extend([&jobs, sets, &lists, &pool, reports].map(Buffer::clone));
            let mut pipeline = &self.extend;
            if at + 1 == chain.levels.len() {
                buffers.extend([fans, tables].map(Buffer::clone));
                pipeline = &self.finish[colour];
            }
            let groups = [level.lists().div_ceil(SLOTS), level.jobs.len()];
            dispatches.push(Dispatch { pipeline, groups, buffers });
            first_job += level.jobs.len();
            workgroups += groups[0] * groups[1];
        }
        device.submit(&dispatches);
        Sent { colour, searches, workgroups, lists: chain.all_lists() }
    }
}

/// The shader's `sets`.
fn sets() -> Vec<u32> {
    let mut words = vec![0; 1 << 16];
    for size in 0..=16 {
        for (number, set) in (0..).zip(table::sets(16, size)) {
            words[set as usize] = number;
            words.push(set);
        }
    }
    words
}
