//! The rows and columns of a board.

use std::fmt;
use std::num::{IntErrorKind, ParseIntError};
use std::str::FromStr;

use serde::de::{self, Deserialize, Deserializer, SeqAccess, Visitor};

use crate::{Error, Result};

/// It is written `8` or `5x8`, and in JSON `8` or `[5, 8]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    /// From top to bottom.
    pub rows: usize,
    /// From left to right.
    pub columns: usize,
}

impl Size {
    /// The side, if it is a square.
    pub fn side(self) -> Option<usize> {
        (self.rows == self.columns).then_some(self.rows)
    }

    /// The lesser of its two numbers.
    pub fn shorter(self) -> usize {
        self.rows.min(self.columns)
    }

    /// The greater.
    pub fn longer(self) -> usize {
        self.rows.max(self.columns)
    }

    pub(crate) fn area(self) -> usize {
        self.rows.saturating_mul(self.columns)
    }
}

impl From<usize> for Size {
    fn from(n: usize) -> Self {
        Self { rows: n, columns: n }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} x {}", self.rows, self.columns)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        let number = |text: &str| {
            text.trim().parse().map_err(|error: ParseIntError| {
                Error::Invalid(match error.kind() {
                    IntErrorKind::PosOverflow => "far too large for a size".into(),
                    _ => format!("expected {EXPECTED}, as in 5x8"),
                })
            })
        };
        Ok(Self { rows: number(rows)?, columns: number(columns)? })
    }
}

const EXPECTED: &str = "a whole number, 0 or more, or rows by columns";

impl<'de> Deserialize<'de> for Size {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self::default())
    }
}

impl<'de> Visitor<'de> for Size {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(EXPECTED)
    }

    fn visit_u64<E: de::Error>(self, n: u64) -> Result<Self, E> {
        usize::try_from(n).map(Self::from).map_err(E::custom)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self, E> {
        let size = text.parse().ok().filter(|_| text.parse::<usize>().is_err());
        size.ok_or_else(|| E::invalid_type(de::Unexpected::Str(text), &self))
    }

    fn visit_seq<S: SeqAccess<'de>>(self, pair: S) -> Result<Self, S::Error> {
        let [rows, columns] =
            Deserialize::deserialize(de::value::SeqAccessDeserializer::new(pair))?;
        Ok(Self { rows, columns })
    }
}
