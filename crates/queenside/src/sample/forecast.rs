//! Forecasts the time of an exact count, from a sample of its units.
//!
//! A unit drawn from a block drawn at random, divided by the chance of drawing it, has the whole
//! count's half-solutions as its mean. But a lone unit shares no work with its
//! neighbours, so the time for a half-solution is measured on the parts of blocks that hold some.

use std::collections::HashSet;
use std::time::Duration;

use parking_lot::Mutex;
use rand::RngExt;
use rand::distr::weighted::WeightedIndex;
use rayon::prelude::*;
use web_time::Instant;

use super::sampler::{Sampler, Sampling};
use super::stream::random;
use super::weights::Approximation;
use crate::count::counter::Share;
use crate::count::engine::Engine;
use crate::count::plan::{Block, Set};
use crate::count::split::Split;
use crate::count::{Algorithm, Counter, Kernel, Plan, Shard};
use crate::numbers::scattered;
use crate::{Control, Error, Result};

/// More would not sharpen a forecast, since the machine's speed varies too.
const MOST_UNITS: u64 = 1 << 14;
/// Fewer units make it unreliable.
const FEWEST_UNITS: u64 = 32;
/// How long past its time a sample may run, to have anything to show.
const OVERTIME: Duration = Duration::from_millis(400);
const WARM_UP: Duration = Duration::from_secs(1);
/// With a fixed sample, a part is timed for this many units.
const UNITS_PER_PART: u64 = 1024;
const MOST_PARTS: u64 = 256;

/// What a count would cost. By default, where none was made, its figures are NaN.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Forecast {
    /// The half-solutions that an exact count would count. By halves it is a little low on small
    /// boards, since a unit alone skips its second colour more often than among its neighbours.
    pub half_solutions: f64,
    /// The time that it would take here, added over threads.
    pub core_seconds: f64,
    /// The time that it would take here, on the threads that made this estimate.
    pub seconds: f64,
    /// The plan that it would follow.
    pub plan: Option<Plan>,
}

impl Default for Forecast {
    fn default() -> Self {
        Self { half_solutions: f64::NAN, core_seconds: f64::NAN, seconds: f64::NAN, plan: None }
    }
}

struct Drawer<'a> {
    split: &'a Split,
    /// Plan 2's blocks differ widely, so they are drawn by their size. Those of plan 1 are alike.
    sizes: Option<WeightedIndex<u64>>,
    engine: Engine,
    seed: u64,
    /// For the first two units, for the rest of the fewest, and for any more.
    controls: [Control; 3],
}

/// One unit, scaled up to the whole count.
struct Sample<'a> {
    block: Block<'a>,
    unit: Block<'a>,
    half_solutions: f64,
    seconds: f64,
}

impl Counter {
    /// Estimates the total, and the time that [`total`](Self::total) would take from the start.
    ///
    /// A time is kept to within half a second. If it is too short to count two units of the colour
    /// split, the error is [`Error::TimedOut`]. Past n = 32, use a [`Sampler`].
    pub fn estimate(
        &self,
        sampling: Sampling,
        seed: u64,
        control: &Control,
    ) -> Result<(Approximation, Forecast)> {
        let (share, engine) = self.by_blocks(Shard::WHOLE, "an estimate")?;
        let (for_total, units, time) = match sampling {
            Sampling::Units(samples) => (sampling, samples.min(MOST_UNITS), Duration::MAX),
            Sampling::Time(time) => (Sampling::Time(time / 3), MOST_UNITS, time / 3 * 2),
        };
        control.in_pool(|| {
            let total =
                Sampler::new(share.n)?.seed(seed).estimate_in_current_pool(for_total, control)?;
            let (half_solutions, core_seconds) = cost(share, &engine, units, time, seed, control)?;
            let seconds = core_seconds / rayon::current_num_threads() as f64;
            Ok((total, Forecast { half_solutions, core_seconds, seconds, plan: Some(share.plan) }))
        })
    }
}

/// The half-solutions and the core-seconds of a count.
fn cost(
    Share { n, plan, .. }: Share,
    timed: &Engine,
    units: u64,
    time: Duration,
    seed: u64,
    control: &Control,
) -> Result<(f64, f64)> {
    let parts = if time == Duration::MAX { units.div_ceil(UNITS_PER_PART) } else { MOST_PARTS };
    let start = Instant::now();
    let limits = [time.saturating_add(OVERTIME), time / 4 * 3 + OVERTIME / 2, time / 2];
    let controls = limits.map(|limit| control.clone().time_limit(limit));

    let split = Split::open(n, plan);
    let sizes = (0..split.blocks.len()).map(|index| split.blocks.block(index).entries(n));
    let sizes = if plan == Plan::One { None } else { WeightedIndex::new(sizes).ok() };
    let engine = Engine::new(timed.method(), Kernel::Auto)?;
    let drawer = Drawer { split: &split, sizes, engine, seed, controls };
    let samples = drawer.draw(units)?;
    control.check()?;
    if samples.len() < 2 {
        return Err(Error::TimedOut);
    }
    let mean = |of: fn(&Sample) -> f64| samples.iter().map(of).sum::<f64>() / samples.len() as f64;
    let half_solutions = mean(|sample| sample.half_solutions);

    let each = drawer
        .seconds_per_half_solution(timed, &by_work(&samples, parts), || start.elapsed() < time)?;
    control.check()?;
    let core_seconds = match each {
        Some(each) => each * half_solutions,
        None if half_solutions == 0.0 || timed.kernel() == drawer.engine.kernel() => {
            mean(|sample| sample.seconds) / slowness_alone(timed.method())
        }
        None => return Err(Error::TimedOut),
    };
    Ok((half_solutions, core_seconds))
}

/// How many times as long a unit takes alone as among its neighbours, measured at n = 28 and 30. It
/// serves where there was no time to measure a part.
fn slowness_alone(method: Algorithm) -> f64 {
    if method == Algorithm::Pairs { 12.0 } else { 1.5 }
}

/// `None` for what the clock has cut short.
fn if_in_time<T>(result: Result<T>) -> Option<Result<T>> {
    Some(result).filter(|result| !matches!(result, Err(Error::TimedOut)))
}

impl<'a> Drawer<'a> {
    /// Draws `units`, or as many as there is time for.
    ///
    /// A unit that the clock cuts short is left out. Those before it could have come in any order,
    /// so their mean is still fair, though slow units are the likelier to be cut.
    fn draw(&self, units: u64) -> Result<Vec<Sample<'a>>> {
        // They are started in order, so that the first get their longer time.
        let numbered = |number| if_in_time(self.sample(number).map(|sample| (number, sample)));
        let mut samples: Vec<_> =
            (0..units).par_bridge().filter_map(numbered).collect::<Result<_>>()?;
        samples.sort_unstable_by_key(|&(number, _)| number);
        Ok(samples.into_iter().map(|(_, sample)| sample).collect())
    }

    fn sample(&self, number: u64) -> Result<Sample<'a>> {
        let control =
            &self.controls[usize::from(number >= 2) + usize::from(number >= FEWEST_UNITS)];
        control.check()?;
        let (mut random, blocks) = (random(self.seed, number), &self.split.blocks);
        let (index, mut scale) = match &self.sizes {
            None => (random.random_range(0..blocks.len()), blocks.len() as f64),
            Some(sizes) => {
                let index = random.sample(sizes);
                let size = blocks.block(index as u64).entries(blocks.n());
                (index as u64, sizes.total_weight() as f64 / size as f64)
            }
        };
        let block = blocks.block(index);
        let mut one = |sets: &'a [Set]| {
            scale *= sets.len() as f64;
            &sets[random.random_range(0..sets.len())..][..1]
        };
        let unit = Block {
            even_rows: one(block.even_rows),
            odd_rows: one(block.odd_rows),
            even_columns: one(block.even_columns),
        };
        let start = Instant::now();
        let tally = self.engine.count_block(self.split, unit, control)?;
        Ok(Sample {
            block,
            unit,
            half_solutions: scale * tally.half_solutions as f64,
            seconds: scale * start.elapsed().as_secs_f64(),
        })
    }

    /// The mean, over the parts that hold `samples`, if there was time for any.
    fn seconds_per_half_solution(
        &self,
        engine: &Engine,
        samples: &[&Sample],
        in_time: impl Fn() -> bool + Send,
    ) -> Result<Option<f64>> {
        let (n, control) = (self.split.blocks.n(), &self.controls[0]);
        // A GPU compiles shaders for each layer that it meets, and learns its pace as it goes.
        let warm = Mutex::new(HashSet::new());
        let time = |number: usize, sample: &Sample| {
            control.check()?;
            let parts = engine.parts(self.split, sample.block);
            let Some(part) = parts.iter().find(|part| part.holds(n, sample.unit)) else {
                return Ok(None);
            };
            let (probe, slowness) =
                engine.probe(n, part, sample.unit, &mut random(self.seed, number as u64));
            if engine.kernel() == Kernel::Gpu && warm.lock().insert(sample.block.layer()) {
                let brief = control.clone().time_limit(WARM_UP);
                if_in_time(engine.count(self.split, &probe, &brief)).transpose()?;
            }
            let start = Instant::now();
            let work = engine.count(self.split, &probe, control)?.half_solutions;
            Ok((work > 0).then(|| start.elapsed().as_secs_f64() / slowness / work as f64))
        };
        let threads = rayon::current_num_threads();
        let started =
            samples.iter().enumerate().take_while(move |&(at, _)| at < threads || in_time());
        let times: Vec<f64> = started
            .par_bridge()
            .filter_map(|(number, sample)| if_in_time(time(number, sample))?.transpose())
            .collect::<Result<_>>()?;
        Ok((!times.is_empty()).then(|| times.iter().sum::<f64>() / times.len() as f64))
    }
}

/// Draws `count` samples in proportion to their work, spread evenly from the lightest to the
/// heaviest, in an order that may be cut short.
fn by_work<'a, 'b>(samples: &'b [Sample<'a>], count: u64) -> Vec<&'b Sample<'a>> {
    let mut samples: Vec<&Sample> = samples.iter().collect();
    samples.sort_by(|a, b| a.half_solutions.total_cmp(&b.half_solutions));
    let mut work = 0.0;
    let running: Vec<f64> =
        samples.iter().map(|sample| (work += sample.half_solutions, work).1).collect();
    let draw = |step: u64| {
        let target = work * (((step + count / 2) % count) as f64 + 0.5) / count as f64;
        samples.get(running.partition_point(|&so_far| so_far <= target)).copied()
    };
    scattered(count).filter_map(draw).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_forecast_of_the_work_is_that_of_all_the_units() {
        let control = Control::new();
        for (plan, method) in [(Plan::One, Algorithm::Halves), (Plan::Two, Algorithm::Pairs)] {
            let counter = Counter::new(14).plan(plan).method(method);
            let (split, engine) =
                (Split::open(14, plan), counter.by_blocks(Shard::WHOLE, "").unwrap().1);
            let units =
                (0..split.blocks.len()).flat_map(|index| split.blocks.block(index).cut(1, 1));
            let work = units
                .map(|unit| engine.count_block(&split, unit, &control).unwrap().half_solutions);
            let forecast = counter.estimate(Sampling::Units(4000), 1, &control).unwrap().1;
            let ratio = forecast.half_solutions / work.sum::<u64>() as f64;
            assert!((0.9..1.1).contains(&ratio), "{method}: {ratio}");
        }
    }
}
