//! Parsers for the values that several verbs take.

use std::num::{IntErrorKind, NonZeroUsize};
use std::time::Duration;

use crate::output::note;

/// A board size. Give the argument `allow_negative_numbers`, so that `-1` is refused here.
pub fn size(text: &str) -> Result<usize, &'static str> {
    text.parse().map_err(|error: std::num::ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => "far too large; --help gives the limit",
        _ => "expected a whole number, 0 or more",
    })
}

pub fn positive(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "expected a whole number, 1 or more")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds, 0 or more")
}

/// The seed given, or a new one, reported so that the run can be repeated.
pub fn seed_or_drawn(seed: Option<u64>) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = rand::random::<u32>().into();
        note(format_args!("seed {seed}"));
        seed
    })
}
