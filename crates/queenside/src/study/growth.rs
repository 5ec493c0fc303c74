//! The growth study: estimates of the total against Simkin's law.

use std::f64::consts::LN_10;

use super::{Cell, Chart, Design, Table, rows};
use crate::sample::{Sampler, Sampling};
use crate::{Control, Result};

/// Simkin proved that Q(n) is (n / e^α)^n, up to smaller factors. Nobel, Agrawal and Boyd bounded α.
const ALPHA: f64 = 1.944_001;

pub(super) fn study(study: &Design, control: &Control) -> Result<Table> {
    let columns = [
        ("n", "n"),
        ("log10", "Estimate, log10"),
        ("percent_error", "Error, %"),
        ("law_log10", "Law, log10"),
        ("log10_ratio", "Estimate / law, log10"),
        ("alpha", "α from estimate"),
        ("law_alpha", "Simkin's α"),
    ];
    let samples = Sampling::Units(study.runs as u64);
    let rows = rows(&study.sizes, control, |n, control| {
        let total = Sampler::new(n)?.seed(study.seed).estimate_in_current_pool(samples, control)?;
        let (size, log10) = (n as f64, total.log10);
        let law = size * (size.ln() - ALPHA) / LN_10;
        let real = |number: f64| if number.is_finite() { Cell::Real(number) } else { Cell::Empty };
        let error = total.warning().map_or(real(100.0 * total.relative_error), |_| Cell::Empty);
        let alpha = real(size.ln() - log10 * LN_10 / size);
        Ok([Cell::Size(n), real(log10), error, real(law), real(log10 - law), alpha, real(ALPHA)])
    })?;
    let reading = "The number of solutions is (n / e^α)^n, where α tends to 1.944. The law alone falls short \
                   by a factor that grows far more slowly than the total. An error is left out where too few \
                   samples count.";
    Ok(Table::new("Estimated totals, and Simkin's law", columns, rows, reading)
        .chart(Chart::linear("The exponent α"), &["alpha", "law_alpha"])
        .chart(Chart::linear("Estimate / law, log10"), &["log10_ratio"]))
}

pub(super) fn warning(study: &Design) -> Option<String> {
    // A sample takes about 10 ns a square.
    let squares: f64 = study.sizes.iter().map(|&n| (n * n) as f64).sum();
    let hours = study.runs as f64 * squares * 1e-8 / 3600.0;
    (hours > 1.0).then(|| format!("these samples could take {hours:.1} hours"))
}
