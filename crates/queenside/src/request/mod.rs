//! The jobs that join several modules, each as one struct of options and one report.
//!
//! The command line, Python and the playground all go through these, and through the options that
//! stand in the module of their own job, such as [`Study`](crate::study::Study). So a default, a clash
//! of options or a status is decided once. With the `clap` feature, a field is a flag and its comment
//! is the help.
//!
//! ```
//! use queenside::request::{self, Count};
//!
//! let count: Count = request::from_json(r#"{"n": 8, "fundamental": true}"#)?;
//! let report = request::to_json(&count.run(&queenside::Control::new())?);
//! assert_eq!(report, r#"{"n":8,"total":"92","fundamental":"12","plan":1}"#);
//! # Ok::<(), queenside::Error>(())
//! ```

mod complete;
mod count;
mod estimate;
mod solve;
mod verify;
mod watch;

use std::io::{self, Write};

pub use complete::{Attempt, Complete, Ending};
#[cfg(feature = "ledger")]
pub use count::Merged;
pub use count::{Classing, Count, Counted};
pub use estimate::{Estimate, Estimated, Sample, SampleSize};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
pub use solve::{Finder, Moving, Solve};
pub use verify::{Finding, Verify};
pub use watch::{Measure, Recording, Watch};

use crate::{Error, Result};

/// Options from a JSON object. A field that is absent has its default, and an error names
/// the field at fault.
pub fn from_json<T: DeserializeOwned>(object: &str) -> Result<T> {
    let invalid = |error: serde_json::Error| Error::Invalid(error.to_string());
    let fields: Map<String, Value> = serde_json::from_str(object).map_err(invalid)?;
    T::deserialize(&fields).map_err(|error| {
        // Serde loses the name of a field that is flattened.
        let fails_alone = |(name, value): &(&String, &Value)| {
            let alone =
                T::deserialize(Map::from_iter([(String::clone(name), Value::clone(value))]));
            alone.is_err_and(|own| own.to_string() == error.to_string())
        };
        let name = fields.iter().find(fails_alone).map_or("options", |field| field.0);
        let cause =
            PLAIN_WORDS.iter().fold(error.to_string(), |text, (old, new)| text.replace(old, new));
        Error::Options(format!("`{name}`: {cause}"))
    })
}

/// For those of serde's messages.
const PLAIN_WORDS: [(&str, &str); 5] = [
    ("variant", "name"),
    ("a nonzero usize", "a whole number, 1 or more"),
    ("usize", "a whole number, 0 or more"),
    ("u64", "a whole number, 0 or more"),
    ("f64", "a number"),
];

/// Writes a report as JSON in which counts are strings, since they may pass 2^53.
pub fn write_json(report: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    struct QuotedCounts;
    impl serde_json::ser::Formatter for QuotedCounts {
        fn write_u128<W: ?Sized + Write>(&mut self, out: &mut W, count: u128) -> io::Result<()> {
            write!(out, "\"{count}\"")
        }
    }
    Ok(report.serialize(&mut serde_json::Serializer::with_formatter(out, QuotedCounts))?)
}

/// The same as a string.
pub fn to_json(report: &impl Serialize) -> String {
    let mut text = Vec::new();
    // No report fails to serialise, and memory takes any write.
    let _ = write_json(report, &mut text);
    String::from_utf8_lossy(&text).into_owned()
}
