//! An axis with round ticks, linear or logarithmic.

use std::ops::Range;

use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint, Ranged};

/// An axis over positions: the values themselves, or their logarithms.
#[derive(Clone)]
pub(super) struct Axis {
    range: Range<f64>,
    ticks: Vec<f64>,
    logarithmic: bool,
    /// A logarithmic axis has no place for zero, so it gets a tick of its own below the rest.
    zero: Option<f64>,
}

impl Axis {
    /// An axis that covers `values`, with ticks at whole numbers if `whole`.
    pub fn linear(values: &[f64], whole: bool) -> Self {
        let (low, high) = extent(values.iter().copied());
        // Whole numbers stand side by side, and long ones need room.
        let most_ticks = if whole { 28.0 / (high.max(10.0).log10().floor() + 1.0) } else { 14.0 };
        let step = round_step((high - low).max(1.0) / most_ticks, if whole { 1.0 } else { 0.5 });
        // Half steps are coarse, so the last value needs a tick above it.
        let high = if step < 1.0 { (high / step).ceil() * step } else { high };
        let ticks =
            ((low / step).ceil() as i64..=(high / step).floor() as i64).map(|i| i as f64 * step);
        Self { range: padded(low, high), ticks: ticks.collect(), logarithmic: false, zero: None }
    }

    pub fn logarithmic(values: &[f64]) -> Self {
        let (low, high) =
            extent(values.iter().filter(|&&value| value > 0.0).map(|value| value.log10()));
        let (low, high) = (low.floor(), high.ceil());
        let step = ((high - low) / 10.0).ceil().max(1.0);
        let zero = values.contains(&0.0).then_some(low - step);
        let decades = (low as i64..=high as i64).step_by(step as usize).map(|power| power as f64);
        let ticks = zero.into_iter().chain(decades).collect();
        Self { range: padded(zero.unwrap_or(low), high), ticks, logarithmic: true, zero }
    }

    pub fn position(&self, value: f64) -> f64 {
        match self.zero {
            Some(zero) if value == 0.0 => zero,
            _ if self.logarithmic => value.log10(),
            _ => value,
        }
    }

    pub fn label(&self, position: f64) -> String {
        let power = position as i32;
        match power {
            _ if !self.logarithmic => position.to_string(),
            _ if self.zero == Some(position) => "0".into(),
            0..=2 => 10_u32.pow(power as u32).to_string(),
            _ => "10".chars().chain(power.to_string().chars().map(superscript)).collect(),
        }
    }
}

impl Ranged for Axis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, position: &f64, (first, last): (i32, i32)) -> i32 {
        let share = (position - self.range.start) / (self.range.end - self.range.start);
        first + (share * f64::from(last - first)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, _: Hint) -> Vec<f64> {
        self.ticks.clone()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

/// The least and greatest value, or 0 and 1 if there are none.
pub(super) fn extent(values: impl Iterator<Item = f64> + Clone) -> (f64, f64) {
    (values.clone().reduce(f64::min).unwrap_or(0.0), values.reduce(f64::max).unwrap_or(1.0))
}

fn padded(low: f64, high: f64) -> Range<f64> {
    let margin = (high - low).max(1.0) * 0.04;
    low - margin..high + margin
}

/// The first of 0.5, 1, 2, 5, 10, 20, ... that reaches both `wanted` and `least`.
fn round_step(wanted: f64, least: f64) -> f64 {
    let wanted = wanted.max(least);
    let decade = 10_f64.powf(wanted.log10().floor());
    let mut steps = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * decade);
    steps.find(|&step| step >= wanted).unwrap_or(10.0 * decade)
}

fn superscript(sign: char) -> char {
    let digit = sign.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize));
    digit.unwrap_or('⁻')
}
