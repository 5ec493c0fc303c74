//! Times samples of a count, each made among its neighbours as the count would make it.

use std::cell::Cell;
use std::collections::HashSet;
use std::ops::Range;
use std::time::Duration;

use parking_lot::Mutex;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rayon::prelude::*;
use web_time::Instant;

use super::stream::random;
use crate::count::Kernel;
use crate::count::engine::{Engine, Pairs, Turn};
use crate::count::plan::{Block, Blocks};
use crate::count::split::Split;
use crate::numbers::scattered;
use crate::{Control, Error, Result};

const WARM_UP: Duration = Duration::from_secs(1);
/// With a fixed sample, a part is timed whole for this many units.
const UNITS_PER_PART: u64 = 1024;
const MOST_PARTS: u64 = 256;
/// Or a few of its searches are, for this many.
const UNITS_PER_PROBE: u64 = 64;
const MOST_PROBES: u64 = 1 << 12;
/// A forecast meets many lists of rows, so it fills their fans in a 16th of the time, and 3% less.
const EFFORT_FROM: usize = 25;
/// The most bundles that a census looks at.
const MOST_LISTED: u64 = 1 << 16;

/// One unit, scaled up to the whole count.
pub struct Unit<'a> {
    pub block: Block<'a>,
    pub sets: Block<'a>,
    pub half_solutions: f64,
    pub seconds: f64,
}

/// A mean, and its standard error as a share of it.
#[derive(Clone, Copy)]
pub struct Mean {
    pub value: f64,
    pub error: f64,
}

impl Mean {
    /// Nothing, of fewer than two.
    pub fn of(samples: impl Iterator<Item = f64> + Clone) -> Option<Self> {
        let count = Some(samples.clone().count() as f64).filter(|&count| count >= 2.0)?;
        let value = samples.clone().sum::<f64>() / count;
        let squares: f64 = samples.map(|sample| (sample - value).powi(2)).sum();
        let error = (squares / (count - 1.0) / count).sqrt();
        Some(Self { value, error: if value > 0.0 { error / value } else { 0.0 } })
    }
}

/// Draws bundles in proportion to their likely cost.
pub struct Census<'a> {
    plan: &'a dyn Blocks,
    /// This many neighbours are taken to cost what the first does.
    step: u64,
    /// Their costs, added up.
    running: Vec<f64>,
}

impl<'a> Census<'a> {
    pub fn new(plan: &'a dyn Blocks) -> Self {
        let (n, step, mut sum) = (plan.n(), plan.bundles().div_ceil(MOST_LISTED), 0.0);
        let running = (0..plan.bundles()).step_by(step as usize).map(|index| {
            let blocks = plan.bundle(index);
            let (len, layer) = (blocks.end - blocks.start, plan.block(blocks.start).layer());
            let some = blocks.step_by(len.div_ceil(8) as usize).map(|at| plan.block(at).entries(n));
            let entries = some.clone().sum::<u64>() * len / some.count() as u64;
            // The more lopsided the colours, the more an entry costs.
            let excess = (4 * layer + 2 * (n % 2)).abs_diff(n) as f64;
            sum += entries as f64 * (20.0 + excess * excess);
            sum
        });
        Self { plan, step, running: running.collect() }
    }

    /// A bundle, and one over its chance. Those of any first few numbers are spread evenly.
    pub fn draw(&self, seed: u64, number: u64) -> (Range<u64>, f64) {
        const GOLDEN: f64 = 0.618_033_988_749_895;
        let whole = self.running[self.running.len() - 1];
        let share = (random(seed, u64::MAX).random::<f64>() + number as f64 * GOLDEN).fract();
        let at =
            self.running[..self.running.len() - 1].partition_point(|&sum| sum <= share * whole);
        let cost = self.running[at] - at.checked_sub(1).map_or(0.0, |at| self.running[at]);
        let first = at as u64 * self.step;
        let neighbours = self.step.min(self.plan.bundles() - first);
        let bundle = first + random(!seed, number).random_range(0..neighbours);
        (self.plan.bundle(bundle), whole / cost * neighbours as f64)
    }
}

pub struct Timer<'a> {
    pub split: &'a Split,
    pub census: &'a Census<'a>,
    pub seed: u64,
    /// Once this ends, no sample but the first few is started.
    pub starting: &'a Control,
    pub control: &'a Control,
}

impl Timer<'_> {
    /// The core-seconds of the count, if there was time to tell. `units` have that much `work`. A
    /// `fixed` number of them sets the size of this sample too.
    pub fn time(
        &self,
        engine: Engine,
        units: &[Unit],
        work: Mean,
        fixed: Option<u64>,
    ) -> Result<Option<Mean>> {
        let size = |most, each| fixed.map_or(most, |units| units.div_ceil(each).max(2));
        if let Engine::Pairs(kernel, Pairs { backend, .. }) = engine {
            let engine = &Engine::Pairs(kernel, Pairs::new(backend, EFFORT_FROM));
            let probe = |number| self.probe(engine, number).map(Some);
            return self.mean(size(MOST_PROBES, UNITS_PER_PROBE), probe);
        }
        let (units, warm) = (by_work(units, size(MOST_PARTS, UNITS_PER_PART)), Mutex::default());
        let part = |number| self.per_half_solution(&engine, units[number as usize], &warm);
        let whole = |each: Mean| Mean {
            value: each.value * work.value,
            error: each.error.hypot(work.error),
        };
        Ok(self.mean(units.len() as u64, part)?.map(whole))
    }

    fn mean(
        &self,
        count: u64,
        sample: impl Fn(u64) -> Result<Option<f64>> + Sync,
    ) -> Result<Option<Mean>> {
        let fewest = rayon::current_num_threads().max(2) as u64;
        let started = (0..count).take_while(|&at| at < fewest || self.starting.check().is_ok());
        let sample = |number| if_in_time(self.control.check().and_then(|()| sample(number)));
        let samples: Vec<f64> =
            started.par_bridge().filter_map(|at| sample(at)?.transpose()).collect::<Result<_>>()?;
        Ok(Mean::of(samples.into_iter()))
    }

    /// A part of pairs can take minutes, so only a few of its searches are made.
    fn probe(&self, engine: &Engine, number: u64) -> Result<f64> {
        let (mut random, (bundle, scale)) =
            (random(self.seed, number), self.census.draw(self.seed, number));
        let jobs = engine.jobs(self.split, bundle);
        let job = jobs.choose(&mut random).expect("a bundle has a block");
        let parts = engine.parts_of_job(self.split, job);
        let Some(part) = parts.choose(&mut random) else { return Ok(0.0) };

        // Small boards have searches to spare, and their first would be slowed by a cold cache.
        let wanted = 1 << 28_usize.saturating_sub(self.split.blocks.n()).min(8);
        let (offset, skipped) = (random.random::<f64>(), Cell::new(0.0));
        let gate = |Turn { number, of }, search: &mut dyn FnMut() -> Result<()>| {
            if (number * wanted + (offset * of as f64) as usize) % of >= wanted {
                return Ok(());
            }
            let (result, seconds) = seconds_of(search);
            skipped.set(skipped.get() + seconds * (of as f64 / wanted.min(of) as f64 - 1.0));
            result
        };
        let (result, seconds) =
            seconds_of(|| engine.count_through(self.split, part, &gate, self.control));
        result.map(|_| (seconds + skipped.get()) * scale * (jobs.len() * parts.len()) as f64)
    }

    /// The seconds for a half-solution, in the part that holds `unit`.
    fn per_half_solution(
        &self,
        engine: &Engine,
        unit: &Unit,
        warm: &Mutex<HashSet<usize>>,
    ) -> Result<Option<f64>> {
        let parts = engine.parts(self.split, unit.block);
        let Some(part) = parts.iter().find(|part| part.holds(self.split.blocks.n(), unit.sets))
        else {
            return Ok(None);
        };
        // A GPU compiles shaders for each layer that it meets, and learns its pace as it goes.
        let on_gpu = engine.kernel() == Kernel::Gpu;
        if on_gpu && warm.lock().insert(unit.block.layer()) {
            let brief = self.control.clone().time_limit(WARM_UP);
            if_in_time(engine.count(self.split, part, &brief)).transpose()?;
        }
        let start = Instant::now();
        let (tallies, own) = seconds_of(|| engine.count(self.split, part, self.control));
        let seconds = if on_gpu { start.elapsed().as_secs_f64() } else { own };
        let work = tallies?[0].half_solutions;
        Ok((work > 0).then(|| seconds / work as f64))
    }
}

/// Runs `work`, and gives the processor time that it took, which other programs do not add to.
pub fn seconds_of<T>(work: impl FnOnce() -> T) -> (T, f64) {
    // On Windows that clock ticks only 64 times a second.
    #[cfg(unix)]
    let start = cpu_time::ThreadTime::now();
    #[cfg(not(unix))]
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}

/// `None` for what the clock has cut short.
pub fn if_in_time<T>(result: Result<T>) -> Option<Result<T>> {
    Some(result).filter(|result| !matches!(result, Err(Error::TimedOut)))
}

/// Draws `count` units in proportion to their work, spread evenly from the lightest to the heaviest,
/// in an order that may be cut short.
fn by_work<'a, 'b>(units: &'b [Unit<'a>], count: u64) -> Vec<&'b Unit<'a>> {
    let mut units: Vec<&Unit> = units.iter().collect();
    units.sort_by(|a, b| a.half_solutions.total_cmp(&b.half_solutions));
    let mut work = 0.0;
    let running: Vec<f64> =
        units.iter().map(|unit| (work += unit.half_solutions, work).1).collect();
    let draw = |step: u64| {
        let target = work * (((step + count / 2) % count) as f64 + 0.5) / count as f64;
        units.get(running.partition_point(|&so_far| so_far <= target)).copied()
    };
    scattered(count).filter_map(draw).collect()
}
