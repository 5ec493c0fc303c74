//! Estimates, maps and random solutions of one board.

use std::time::Duration;

use web_time::Instant;

use super::guided::{Guide, Sample};
use super::stream::Stream;
use super::uniform::Uniform;
use super::weights::{Approximation, Weights};
use crate::board::{Square, Symmetry};
use crate::error::within_limit;
use crate::{Control, Error, Instance, Result};

const MAX_MAP_N: usize = 2000;

/// How much to sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sampling {
    /// For about this long. No sample is cut short, and at least two are drawn.
    Time(Duration),
    /// This many samples, at least 2. With a seed, the estimated total is then repeatable.
    Units(u64),
}

/// A board to sample, with or without clues.
#[derive(Clone, Debug)]
#[must_use]
pub struct Sampler {
    instance: Instance,
    seed: u64,
}

impl Sampler {
    /// The largest board that can be sampled. The time for a sample grows as n².
    pub const MAX_N: usize = 20_000;
    /// A tolerance that suits most uses of [`uniform`](Self::uniform).
    pub const DEFAULT_TOLERANCE: f64 = 0.01;

    /// For the solutions of an empty n x n board.
    pub fn new(n: usize) -> Result<Self> {
        within_limit("n for sampling", n, Self::MAX_N)?;
        Ok(Self { instance: Instance::new(n)?, seed: 0 })
    }

    /// For the completions of a board with clues.
    pub fn completing(instance: &Instance) -> Result<Self> {
        Self::new(instance.rules().standard_for("an estimate")?)
            .map(|empty| Self { instance: instance.clone(), ..empty })
    }

    /// Chooses the samples, whatever the threads. Default: 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Estimates the number of solutions.
    pub fn estimate(&self, sampling: Sampling, control: &Control) -> Result<Approximation> {
        control.in_pool(|| self.estimate_in_current_pool(sampling, control))
    }

    pub(crate) fn estimate_in_current_pool(
        &self,
        sampling: Sampling,
        control: &Control,
    ) -> Result<Approximation> {
        let weights = self.run(sampling, control, |_, _| {})?;
        Ok(weights.map_or(Approximation::PROVED_ZERO, |all| all.approximation()))
    }

    /// The same estimate, and for each square, by row, the share of solutions with a queen on it.
    /// It takes n up to 2,000.
    pub fn by_square(
        &self,
        sampling: Sampling,
        control: &Control,
    ) -> Result<(Approximation, Vec<Vec<f64>>)> {
        let n = self.instance.n();
        within_limit("n for a sampled map", n, MAX_MAP_N)?;
        let (mut map, mut ln_unit) = (vec![vec![0.0; n]; n], f64::MIN);
        let add = |sample: &Sample, weights: &Weights| {
            if weights.ln_unit > ln_unit {
                let shrink = (std::mem::replace(&mut ln_unit, weights.ln_unit) - ln_unit).exp();
                map.iter_mut().flatten().for_each(|weight| *weight *= shrink);
            }
            let weight = (sample.ln_weight - ln_unit).exp();
            map.iter_mut()
                .zip(&sample.columns)
                .for_each(|(row, &column)| row[column as usize] += weight);
        };
        let Some(weights) = control.in_pool(|| self.run(sampling, control, add))? else {
            return Ok((Approximation::PROVED_ZERO, map));
        };
        // On an empty board, each sample stands for its turns and mirror images too.
        let is_empty = self.instance.clues().next().is_none();
        let turns = if is_empty { &Symmetry::ALL[..] } else { &[Symmetry::Identity] };
        let share = |square: Square| {
            let images = turns.iter().map(|turn| turn.apply(square, n.into()));
            let weight: f64 =
                images.map(|image| map[image.row as usize][image.column as usize]).sum();
            // The sum is at least 1, unless there is no weight at all.
            weight / turns.len() as f64 / weights.sum.max(1.0)
        };
        let row = |row| (0..n as u32).map(|column| share(Square::at(row, column))).collect();
        Ok((weights.approximation(), (0..n as u32).map(row).collect()))
    }

    /// Prepares to draw solutions with equal chances.
    ///
    /// On an empty board they are exactly equal up to n = 16, and with a `tolerance` of 0 up to
    /// [`Index::MAX_N`](crate::list::Index::MAX_N). Otherwise it aims for a
    /// [distance](Uniform::distance) within the tolerance, and a draw's time is inverse to that.
    pub fn uniform(&self, tolerance: f64, control: &Control) -> Result<Uniform> {
        Uniform::new(&self.instance, self.seed, tolerance, control)
    }

    /// Nothing if the instance is plainly impossible.
    fn run(
        &self,
        sampling: Sampling,
        control: &Control,
        mut each: impl FnMut(&Sample, &Weights),
    ) -> Result<Option<Weights>> {
        let (samples, time) = match sampling {
            Sampling::Units(0 | 1) => {
                return Err(Error::Invalid("an estimate needs at least 2 samples".into()));
            }
            Sampling::Units(samples) => (Some(samples), Duration::MAX),
            Sampling::Time(time) => (None, time),
        };
        let (start, end) = (Instant::now(), samples.unwrap_or(u64::MAX));
        let Some(guide) = Guide::new(&self.instance, control)? else { return Ok(None) };
        let mut stream = Stream::new(guide, self.seed);
        while stream.weights.samples < end {
            if !stream.has_one_ready() {
                control.report(stream.weights.samples, samples, "samples");
                if stream.weights.samples >= 2 && start.elapsed() >= time {
                    break;
                }
            }
            each(&stream.next(end, control)?, &stream.weights);
        }
        Ok(Some(stream.weights))
    }
}
