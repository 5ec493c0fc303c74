//! Tells the start of a line that a writer was appending from anything else, which may be
//! someone's data and must not be cut off.

use super::format::{FORMAT, MAGIC, checksum, label, mark};
use crate::count::{Algorithm, Kernel, Plan};

enum Field {
    OneOf(Vec<String>),
    /// This text, and then digits or any of these characters.
    Number(&'static str, &'static str),
    Version,
}

/// Whether `line` is such a start: of a header, or of a block of the count that earlier lines are of.
pub fn is_torn(line: &str, count: Option<(usize, Plan)>) -> bool {
    // After a crash, a file may end in any number of zeros.
    let line = line.trim_end_matches('\0').trim_end();
    starts(line, &header()) || count.is_some_and(|(n, plan)| starts(line, &record(n, plan)))
}

fn header() -> [Field; 5] {
    let plans = Plan::ALL.map(|plan| format!("plan={}", plan.name()));
    [
        Field::only(MAGIC),
        Field::only(FORMAT),
        Field::Number("n=", ""),
        Field::OneOf(plans.into()),
        Field::Number("shard=", "/"),
    ]
}

fn record(n: usize, plan: Plan) -> Vec<Field> {
    let labels = |kernel| [Algorithm::Halves, Algorithm::Pairs].map(|method| label(method, kernel));
    let mut fields = vec![
        Field::only(n),
        Field::Number("", ""),
        Field::Number("", ""),
        Field::OneOf(Kernel::NAMED.into_iter().flat_map(labels).collect()),
        Field::Version,
    ];
    fields.extend(mark(plan).map(Field::only));
    fields
}

/// Whether `line` could go on to be `fields` and their checksum.
fn starts(line: &str, fields: &[Field]) -> bool {
    let (whole, last) = line.rsplit_once(' ').unwrap_or(("", line));
    let words = Vec::from_iter(whole.split_terminator(' '));
    let could_end = match fields.get(words.len()) {
        Some(field) => field.fits(last, false),
        None => words.len() == fields.len() && checksum(whole).starts_with(last),
    };
    could_end && words.iter().zip(fields).all(|(word, field)| field.fits(word, true))
}

impl Field {
    fn only(text: impl ToString) -> Self {
        Self::OneOf(vec![text.to_string()])
    }

    fn fits(&self, word: &str, is_whole: bool) -> bool {
        let is_start_of = |text: &str| !is_whole && text.starts_with(word);
        match self {
            Self::OneOf(texts) => texts.iter().any(|text| text == word || is_start_of(text)),
            Self::Number(before, marks) => {
                let is_digit = |c: char| c.is_ascii_digit() || marks.contains(c);
                let digits = word.strip_prefix(before).filter(|digits| !digits.is_empty());
                digits.is_some_and(|digits| digits.chars().all(is_digit)) || is_start_of(before)
            }
            Self::Version => word.starts_with(|c: char| c.is_ascii_digit()),
        }
    }
}
