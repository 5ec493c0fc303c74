//! Solutions with equal chances.

use std::fmt;

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::guided::Guide;
use super::stream::{Stream, random};
use crate::error::within_limit;
use crate::list::Index;
use crate::{Control, Error, Instance, Result, Solution};

/// Up to this size, to count is about as cheap as to sample.
const ALWAYS_EXACT: usize = 16;
/// A trial run that has not learnt how weights vary by then never will.
const LONGEST_TRIAL: u64 = 100_000;

/// Random solutions, each independent of the others. [`Sampler::uniform`](super::Sampler::uniform)
/// makes it.
pub struct Uniform {
    instance: Instance,
    random: Xoshiro256PlusPlus,
    source: Source,
}

enum Source {
    /// The solution at a random position.
    Exact { index: Index, total: u128 },
    /// A sample's weight says how much too rarely its solution is drawn. So to keep it with the
    /// chance weight / cap evens them out, apart from any weight above the cap.
    Guided { stream: Box<Stream>, ln_cap: f64 },
}

impl Uniform {
    pub(super) fn new(
        instance: &Instance,
        seed: u64,
        tolerance: f64,
        control: &Control,
    ) -> Result<Self> {
        let n = instance.n();
        if !(tolerance == 0.0 || (1e-6..1.0).contains(&tolerance)) {
            return Err(Error::Invalid(format!(
                "the tolerance is {tolerance}, and must be 0, or from 0.000001 to below 1"
            )));
        }
        let source = if instance.clues().next().is_none() && (n <= ALWAYS_EXACT || tolerance == 0.0)
        {
            within_limit("n for a tolerance of 0", n, Index::MAX_N)?;
            let mut index = Index::new(n)?;
            match index.total(control)? {
                0 => return Err(Error::NoSolution(n)),
                total => Source::Exact { index, total },
            }
        } else if tolerance == 0.0 {
            return Err(Error::Invalid(
                "a board with clues cannot be sampled with a tolerance of 0".into(),
            ));
        } else {
            let guide = Guide::new(instance, control)?.ok_or(Error::NoCompletion)?;
            Source::guided(Stream::new(guide, seed), n, tolerance, control)?
        };
        Ok(Self { instance: instance.clone(), random: random(seed, u64::MAX), source })
    }

    /// The next solution, unless `control` stops the search first.
    pub fn draw(&mut self, control: &Control) -> Result<Solution> {
        let (stream, ln_cap) = match &mut self.source {
            Source::Exact { index, total } => {
                return index.solution(self.random.random_range(0..*total), control);
            }
            Source::Guided { stream, ln_cap } => (stream, *ln_cap),
        };
        loop {
            let sample = match stream.has_one_ready() {
                true => stream.next(u64::MAX, control)?,
                false => control.in_pool(|| stream.next(u64::MAX, control))?,
            };
            if self.random.random::<f64>() < (sample.ln_weight - ln_cap).exp() {
                return self.instance.kept_by(Solution::checked(sample.columns, control)?);
            }
        }
    }

    /// How far a draw may be from uniform: no event's chance is off by more. It is 0 if draws are
    /// exact. Otherwise it rests on the variance of the samples so far, as a standard error does.
    pub fn distance(&self) -> f64 {
        let Source::Guided { stream, ln_cap } = &self.source else { return 0.0 };
        // Scarf's bound on the mean excess over the cap, for any weights of this mean and variance.
        let room = (ln_cap - stream.weights.ln_mean()).exp() - 1.0;
        (((stream.weights.relative_variance() + room * room).sqrt() - room) / 2.0).min(1.0)
    }
}

impl Source {
    /// Sets the cap from a trial run, whose solutions are not used.
    fn guided(mut stream: Stream, n: usize, tolerance: f64, control: &Control) -> Result<Self> {
        let shortest = (100_000 / n.max(1) as u64).clamp(64, 1000);
        control.in_pool(|| {
            loop {
                stream.next(u64::MAX, control)?;
                let samples = stream.weights.samples;
                control.report(samples, None, "trial samples");
                match stream.weights.approximation().warning() {
                    None if samples >= shortest => return Ok(()),
                    Some(warning) if samples >= LONGEST_TRIAL => {
                        return Err(Error::OutOfTries(warning));
                    }
                    _ => {}
                }
            }
        })?;
        // Twice the room that Scarf's bound needs, since a short run tends to miss some variance.
        let room = 2.0 * stream.weights.relative_variance() / (4.0 * tolerance);
        let ln_cap = stream.weights.ln_mean() + room.ln_1p();
        Ok(Self::Guided { stream: Box::new(stream), ln_cap })
    }
}

impl fmt::Debug for Uniform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Uniform").field("instance", &self.instance).finish_non_exhaustive()
    }
}
