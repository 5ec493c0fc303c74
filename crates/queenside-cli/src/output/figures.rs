//! Estimates, and numbers for each square, as several verbs give them.

use queenside::sample::Approximation;
use serde_json::{Value, json};

use super::sink::note;

/// An estimate of so many of `what`, in words and as JSON. It warns if the error is unreliable.
pub fn estimate(n: usize, total: &Approximation, what: &str) -> (String, Value) {
    let warning = total.warning().inspect(|warning| note(format_args!("warning: {warning}")));
    let Approximation { log10, relative_error, samples, effective_samples, .. } = *total;
    let words = match samples {
        0 => format!("0 {what}, which is proved without a sample"),
        _ if effective_samples == 0.0 => format!("0 {what} found, in {samples} samples"),
        _ => format!(
            "about {} {what}, with a standard error of {}%, from {samples} samples",
            total.value().filter(|&few| few < 1000.0).map_or(total.to_string(), rounded),
            rounded(100.0 * relative_error)
        ),
    };
    let object = json!({
        "n": n,
        "estimate": total.value(),
        "standard_error": total.standard_error(),
        "samples": samples,
        "log10": log10,
        "relative_error": relative_error,
        "effective_samples": effective_samples,
        "trusted": warning.is_none(),
    });
    (words, object)
}

/// To two significant figures, or to a whole number if that is more.
pub fn rounded(number: f64) -> String {
    let decimals = if number > 0.0 { (1.0 - number.log10().floor()) as usize } else { 0 };
    format!("{number:.decimals$}")
}

/// A line for each row, with the columns aligned.
pub fn grid(squares: &[Vec<String>]) -> String {
    let width = squares.iter().flatten().map(String::len).max().unwrap_or(0);
    let line = |row: &Vec<String>| {
        Vec::from_iter(row.iter().map(|text| format!("{text:>width$}"))).join(" ")
    };
    Vec::from_iter(squares.iter().map(line)).join("\n")
}

pub fn each<T, U>(squares: &[Vec<T>], convert: impl Fn(&T) -> U) -> Vec<Vec<U>> {
    squares.iter().map(|row| row.iter().map(&convert).collect()).collect()
}

pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
