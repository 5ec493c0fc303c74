//! Counts, held against the published ones.

mod estimates;
mod ledgers;
mod listing;
mod plans;
mod sampling;
mod totals;
mod variants;

#[derive(serde::Deserialize)]
struct Published {
    n: usize,
    total: u128,
    fundamental: u128,
    classes_of_2: u128,
    classes_of_4: Option<u128>,
    classes_of_8: Option<u128>,
    toroidal: u128,
}

/// The published counts for n = 1 to `last`.
fn published(last: usize) -> Vec<Published> {
    let text = include_bytes!("published.csv");
    let mut reader = csv::ReaderBuilder::new().comment(Some(b'#')).from_reader(&text[..]);
    reader.deserialize().take(last).map(Result::unwrap).collect()
}
