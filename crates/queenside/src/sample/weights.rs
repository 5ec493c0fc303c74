//! What the weights of some samples say.

use std::f64::consts::LN_10;
use std::fmt;

use serde::ser::SerializeMap;

/// With fewer samples that count, the standard error is itself too uncertain.
const FEWEST_TRUSTED: f64 = 30.0;

/// An unbiased estimate of a number that may be far past `f64`. It displays as `2.392e117`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Approximation {
    /// The estimate's logarithm to base 10, or minus infinity for 0.
    pub log10: f64,
    /// The standard error, as a share of the estimate. 0 if that is 0.
    pub relative_error: f64,
    /// The samples drawn. That many and the same seed give the same estimate again. It is 0 only
    /// where it is proved, without a sample, that there is no solution.
    pub samples: u64,
    /// How many samples of equal weight would be as good: (sum of weights)² / sum of weights².
    pub effective_samples: f64,
}

impl Approximation {
    /// Of an instance that is impossible at a glance, and needs no sample.
    pub(super) const PROVED_ZERO: Self =
        Self { log10: f64::NEG_INFINITY, relative_error: 0.0, samples: 0, effective_samples: 0.0 };

    /// The estimate, if an `f64` can hold it.
    pub fn value(&self) -> Option<f64> {
        Some(10_f64.powf(self.log10)).filter(|value| value.is_finite())
    }

    /// Its standard error, if [the estimate](Self::value) fits.
    pub fn standard_error(&self) -> Option<f64> {
        self.value().map(|value| value * self.relative_error)
    }

    /// Why the error cannot be trusted, if it cannot.
    pub fn warning(&self) -> Option<String> {
        let Self { samples, effective_samples: few, .. } = *self;
        if samples == 0 || few >= FEWEST_TRUSTED {
            None
        } else if few == 0.0 {
            Some(format!(
                "none of the {samples} samples found a solution, which does not prove that there is none"
            ))
        } else {
            Some(format!(
                "about {few:.0} of the {samples} samples carry nearly all the weight, so the error cannot be trusted"
            ))
        }
    }
}

impl serde::Serialize for Approximation {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut fields = to.serialize_map(None)?;
        fields.serialize_entry("estimate", &self.value())?;
        fields.serialize_entry("standard_error", &self.standard_error())?;
        fields.serialize_entry("samples", &self.samples)?;
        fields.serialize_entry("log10", &self.log10)?;
        fields.serialize_entry("relative_error", &self.relative_error)?;
        fields.serialize_entry("effective_samples", &self.effective_samples)?;
        fields.serialize_entry("trusted", &self.warning().is_none())?;
        fields.end()
    }
}

impl fmt::Display for Approximation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.value() {
            Some(0.0) => f.write_str("0"),
            Some(value) => write!(f, "{value:.3e}"),
            None => {
                // What would round to 10.000 moves up a power.
                let power = (self.log10 - 0.99995_f64.log10()).floor();
                write!(f, "{:.3}e{power}", 10_f64.powf(self.log10 - power))
            }
        }
    }
}

/// The sums of weights and of their squares, in units of the greatest weight.
#[derive(Clone, Copy, Debug)]
pub struct Weights {
    pub samples: u64,
    pub ln_unit: f64,
    pub sum: f64,
    squares: f64,
}

impl Weights {
    pub const NONE: Self = Self { samples: 0, ln_unit: f64::MIN, sum: 0.0, squares: 0.0 };

    pub fn add(&mut self, ln_weight: f64) {
        if ln_weight > self.ln_unit {
            let shrink = (self.ln_unit - ln_weight).exp();
            (self.ln_unit, self.sum, self.squares) =
                (ln_weight, self.sum * shrink, self.squares * shrink * shrink);
        }
        let weight = (ln_weight - self.ln_unit).exp();
        (self.samples, self.sum, self.squares) =
            (self.samples + 1, self.sum + weight, self.squares + weight * weight);
    }

    pub fn ln_mean(&self) -> f64 {
        self.ln_unit + (self.sum / self.samples as f64).ln()
    }

    /// A weight's variance over the square of its mean, from two samples or more.
    pub fn relative_variance(&self) -> f64 {
        let samples = self.samples as f64;
        // With no weight at all this is NaN, which `max` turns into 0.
        ((samples * self.squares / self.sum.powi(2) - 1.0) * samples / (samples - 1.0)).max(0.0)
    }

    pub fn approximation(&self) -> Approximation {
        Approximation {
            log10: self.ln_mean() / LN_10,
            relative_error: (self.relative_variance() / self.samples as f64).sqrt(),
            samples: self.samples,
            effective_samples: (self.sum.powi(2) / self.squares).max(0.0),
        }
    }
}

#[test]
fn weights_past_a_double_give_the_textbook_mean_and_error() {
    let mut weights = Weights::NONE;
    [0.0, 2.0, 6.0, 4.0]
        .into_iter()
        .for_each(|weight: f64| weights.add(weight.ln() + 1000.0 * LN_10));
    let found = weights.approximation();
    assert_eq!((found.to_string(), found.value()), ("3.000e1000".into(), None));
    assert!((found.relative_error - (20.0_f64 / 3.0 / 4.0).sqrt() / 3.0).abs() < 1e-9);
    assert_eq!(Approximation { log10: 1_000.999_999, ..found }.to_string(), "1.000e1001");
}
