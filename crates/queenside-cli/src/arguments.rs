//! Parsers for the values that several verbs take.

use std::num::{IntErrorKind, NonZeroUsize, ParseIntError};
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use queenside::notation::{Base, Reader};
use queenside::sample::Sampling;

/// A board size. Give the argument `allow_negative_numbers`, so that `-1` is refused here.
pub fn size(text: &str) -> Result<usize, &'static str> {
    whole(text)
}

pub fn whole<T: FromStr<Err = ParseIntError>>(text: &str) -> Result<T, &'static str> {
    text.parse().map_err(|error: ParseIntError| match error.kind() {
        IntErrorKind::PosOverflow => "far too large; --help gives the limit",
        _ => "expected a whole number, 0 or more",
    })
}

/// One size, or a range of them.
pub fn sizes(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (first, last) = text.split_once("..=").or(text.split_once("..")).unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        (Ok(first), Ok(last)) => {
            Err(format!("the range is reversed; did you mean {last}..{first}?"))
        }
        _ => Err("expected a range such as 4..10, or a list such as 8,30,100".into()),
    }
}

pub fn positive(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "expected a whole number, 1 or more")
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds, 0 or more")
}

/// How much to sample for an estimate.
#[derive(clap::Args)]
pub struct SampleSize {
    /// Sample for about this long [default: 5]
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    seconds: Option<Duration>,

    /// Draw this many samples instead
    #[arg(long, value_name = "K", value_parser = whole::<u64>, conflicts_with = "seconds")]
    samples: Option<u64>,

    /// Chooses the samples [default: drawn, and reported]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
}

impl SampleSize {
    pub fn sampling(&self) -> Sampling {
        let time = self.seconds.unwrap_or(Duration::from_secs(5));
        self.samples.map_or(Sampling::Time(time), Sampling::Units)
    }

    pub fn is_given(&self) -> bool {
        self.seconds.is_some() || self.samples.or(self.seed).is_some()
    }
}

#[derive(clap::Args, Clone, Copy, Default)]
pub struct Bases {
    /// The number of the first row and column, in text read and written [default: told from the
    /// input; 1 for output]
    #[arg(long, value_name = "0|1", value_parser = base)]
    base: Option<Base>,

    /// The same, for output alone
    #[arg(long, value_name = "0|1", value_parser = base)]
    output_base: Option<Base>,
}

impl From<Option<Base>> for Bases {
    fn from(base: Option<Base>) -> Self {
        Self { base, output_base: None }
    }
}

impl Bases {
    /// A reader that knows of `--base`.
    pub fn reader(self) -> Reader {
        reader(self.base)
    }

    pub fn input(self) -> Option<Base> {
        self.base
    }

    pub fn is_given(self) -> bool {
        self.base.or(self.output_base).is_some()
    }

    pub fn output(self) -> Base {
        self.output_base.or(self.base).unwrap_or_default()
    }
}

pub fn reader(base: Option<Base>) -> Reader {
    base.into_iter().fold(Reader::new(), Reader::base)
}

pub fn base(text: &str) -> Result<Base, &'static str> {
    match text {
        "0" => Ok(Base::Zero),
        "1" => Ok(Base::One),
        _ => Err("expected 0 or 1"),
    }
}
