//! Forecasts the work and the time of an exact count.
//!
//! A unit drawn at random, divided by the chance of drawing it, has the whole count's half-solutions
//! as its mean. But a lone unit shares no work with its neighbours, so the time is left to
//! [`timing`](super::timing).

use std::time::Duration;

use rand::RngExt;
use rayon::prelude::*;

use super::sampler::{Sampler, Sampling};
use super::stream::random;
use super::timing::{Census, Mean, Timer, Unit, if_in_time, seconds_of};
use super::weights::Approximation;
use crate::count::engine::Engine;
use crate::count::plan::{Block, Set};
use crate::count::split::Split;
use crate::count::{Algorithm, Counter, Kernel, Plan, Shard};
use crate::{Control, Error, Result};

/// More would not sharpen a forecast, since the machine's speed varies too.
const MOST_UNITS: u64 = 1 << 14;
/// Fewer units make it unreliable.
const FEWEST_UNITS: u64 = 32;
/// How long past its time a sample may run, to have anything to show.
const OVERTIME: Duration = Duration::from_millis(400);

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
    /// Two standard errors below `seconds`.
    pub seconds_low: f64,
    /// Two standard errors above it.
    pub seconds_high: f64,
    /// The plan that it would follow.
    pub plan: Option<Plan>,
}

impl Default for Forecast {
    fn default() -> Self {
        let [half_solutions, core_seconds, seconds, seconds_low, seconds_high] = [f64::NAN; 5];
        Self { half_solutions, core_seconds, seconds, seconds_low, seconds_high, plan: None }
    }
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
        let (for_total, for_cost) = match sampling {
            Sampling::Units(samples) => (sampling, Sampling::Units(samples.min(MOST_UNITS))),
            Sampling::Time(time) => (Sampling::Time(time / 4), Sampling::Time(time / 4 * 3)),
        };
        control.in_pool(|| {
            let total =
                Sampler::new(share.n)?.seed(seed).estimate_in_current_pool(for_total, control)?;
            let split = Split::open(share.n, share.plan);
            let (half_solutions, time) = cost(&split, engine, for_cost, seed, control)?;
            let [seconds_low, seconds, seconds_high] = [-2.0, 0.0, 2.0].map(|errors| {
                time.value * (errors * time.error).exp() / rayon::current_num_threads() as f64
            });
            let (core_seconds, plan) = (time.value, Some(share.plan));
            let forecast =
                Forecast { half_solutions, core_seconds, seconds, seconds_low, seconds_high, plan };
            Ok((total, forecast))
        })
    }
}

/// The half-solutions and the core-seconds of a count.
fn cost(
    split: &Split,
    timed: Engine,
    sampling: Sampling,
    seed: u64,
    control: &Control,
) -> Result<(f64, Mean)> {
    let (units, time) = match sampling {
        Sampling::Units(units) => (units, Duration::MAX),
        Sampling::Time(time) => (MOST_UNITS, time),
    };
    let within = |time: Duration| control.clone().time_limit(time);
    // Pairs are timed with no help from the units.
    let for_units = if let Engine::Pairs(..) = timed { time / 8 } else { time / 2 };
    let limits = [time.saturating_add(OVERTIME), for_units.saturating_add(OVERTIME / 2), for_units];
    let (controls, starting) = (limits.map(within), within(time));

    let (census, alone) = (Census::new(&*split.blocks), Engine::new(timed.method(), Kernel::Auto)?);
    // A unit that the clock cuts short is left out. Those before it could have come in any order,
    // so their mean is still fair, though slow units are the likelier to be cut.
    let draw = |number| {
        let control = &controls[usize::from(number >= 2) + usize::from(number >= FEWEST_UNITS)];
        if_in_time(unit(split, &census, &alone, seed, number, control).map(|unit| (number, unit)))
    };
    let mut drawn: Vec<_> = (0..units).par_bridge().filter_map(draw).collect::<Result<_>>()?;
    drawn.sort_unstable_by_key(|&(number, _)| number);
    let drawn: Vec<Unit> = drawn.into_iter().map(|(_, unit)| unit).collect();
    control.check()?;
    let work = Mean::of(drawn.iter().map(|unit| unit.half_solutions)).ok_or(Error::TimedOut)?;

    let (method, is_alike) = (timed.method(), timed.kernel() == alone.kernel());
    let timer = Timer { split, census: &census, seed, starting: &starting, control: &controls[0] };
    let timed = timer.time(timed, &drawn, work, (time == Duration::MAX).then_some(units))?;
    control.check()?;
    let rough = || {
        let slowness = slowness_alone(method, split);
        let time = Mean::of(drawn.iter().map(|unit| unit.seconds / slowness))?;
        (work.value == 0.0 || is_alike).then_some(Mean { error: time.error.hypot(0.5), ..time })
    };
    Ok((work.value, timed.or_else(rough).ok_or(Error::TimedOut)?))
}

/// How many times as long a unit takes alone as among its neighbours. It serves where there was no
/// time to measure, so it is that of n = 29 or 30. On smaller boards, pairs gain up to three times more.
fn slowness_alone(method: Algorithm, split: &Split) -> f64 {
    match (method, split.blocks.bundles() < split.blocks.len()) {
        (Algorithm::Pairs, true) => 26.0,
        (Algorithm::Pairs, false) => 16.0,
        _ => 1.5,
    }
}

fn unit<'a>(
    split: &'a Split,
    census: &Census,
    engine: &Engine,
    seed: u64,
    number: u64,
    control: &Control,
) -> Result<Unit<'a>> {
    control.check()?;
    let (mut random, (bundle, mut scale)) = (random(seed, number), census.draw(seed, number));
    scale *= (bundle.end - bundle.start) as f64;
    let block = split.blocks.block(random.random_range(bundle));
    let mut one = |sets: &'a [Set]| {
        scale *= sets.len() as f64;
        &sets[random.random_range(0..sets.len())..][..1]
    };
    let sets = Block {
        even_rows: one(block.even_rows),
        odd_rows: one(block.odd_rows),
        even_columns: one(block.even_columns),
    };
    let (tally, seconds) = seconds_of(|| engine.count_block(split, sets, control));
    let half_solutions = scale * tally?.half_solutions as f64;
    Ok(Unit { block, sets, half_solutions, seconds: scale * seconds })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_forecast_of_the_work_is_that_of_all_the_units() {
        let control = Control::new();
        for (plan, method) in
            Plan::ALL.into_iter().zip([Algorithm::Halves, Algorithm::Pairs, Algorithm::Pairs])
        {
            let counter = Counter::new(14).plan(plan).method(method);
            let (split, engine) =
                (Split::open(14, plan), counter.by_blocks(Shard::WHOLE, "").unwrap().1);
            let units =
                (0..split.blocks.len()).flat_map(|index| split.blocks.block(index).cut(1, 1));
            let work = units
                .map(|unit| engine.count_block(&split, unit, &control).unwrap().half_solutions);
            let forecast = counter.estimate(Sampling::Units(4000), 1, &control).unwrap().1;
            let ratio = forecast.half_solutions / work.sum::<u64>() as f64;
            assert!((0.9..1.1).contains(&ratio), "{method}, plan {plan}: {ratio}");
        }
    }
}
