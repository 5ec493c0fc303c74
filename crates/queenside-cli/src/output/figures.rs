//! Estimates, and numbers for each square, as several verbs give them.

use queenside::sample::Approximation;

/// An estimate of so many of `what`, in words.
pub fn estimate(total: &Approximation, what: &str) -> String {
    let Approximation { relative_error, samples, effective_samples, .. } = *total;
    match samples {
        0 => format!("0 {what}, which is proved without a sample"),
        _ if effective_samples == 0.0 => format!("0 {what} found, in {samples} samples"),
        _ => format!(
            "about {} {what}, with a standard error of {}%, from {samples} samples",
            total.value().filter(|&few| few < 1000.0).map_or(total.to_string(), rounded),
            rounded(100.0 * relative_error)
        ),
    }
}

/// A forecast, in the largest unit of which it is at least two.
pub fn duration(seconds: f64) -> String {
    let units =
        [(365.25 * 86_400.0, "years"), (86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes")];
    let (size, name) =
        units.into_iter().find(|&(size, _)| seconds >= 2.0 * size).unwrap_or((1.0, "seconds"));
    let decimals = usize::from(seconds < 10.0 * size);
    format!("{:.decimals$} {name}", seconds / size)
}

/// To two significant figures, or to a whole number if that is more.
pub fn rounded(number: f64) -> String {
    let decimals = if number > 0.0 { (1.0 - number.log10().floor()) as usize } else { 0 };
    format!("{number:.decimals$}")
}

/// A line for each row, with the columns aligned.
pub fn grid<T>(squares: &[Vec<T>], text: impl Fn(&T) -> String) -> String {
    let width = squares.iter().flatten().map(|square| text(square).len()).max().unwrap_or(0);
    let line = |row: &Vec<T>| {
        Vec::from_iter(row.iter().map(|square| format!("{:>width$}", text(square)))).join(" ")
    };
    Vec::from_iter(squares.iter().map(line)).join("\n")
}

pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
