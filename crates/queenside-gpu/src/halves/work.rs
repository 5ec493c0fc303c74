//! What counting by halves is given.

use crate::Row;

/// The work of one colour. The sets in each list all have one size.
#[derive(Clone, Debug)]
pub struct Colour {
    /// The sets of rows for its first quarter, each in the order of search.
    pub first: Vec<Vec<Row>>,
    /// The sets of rows for its second quarter: one for each `first` of the other colour.
    pub second: Vec<Vec<Row>>,
    /// The sets of columns that its first quarter fills.
    pub columns: Vec<u32>,
}

/// The units `(i, j, c)`, for each first quarter `i` of the leading colour, each first quarter `j`
/// of the other, and each set of columns `c`. There are at most [`most_units`](crate::most_units).
#[derive(Clone, Debug)]
pub struct Work {
    /// The colour to search first. Where it has no half-solution, the other is skipped.
    pub leading: Colour,
    /// The other colour.
    pub trailing: Colour,
    /// The columns of a second quarter: 1 to 16.
    pub width: u32,
    /// For each unit, with `c` running fastest and `i` slowest.
    pub weights: Vec<u8>,
    /// The rank of each set of columns that the trailing second quarter may take, at `set >> 1`.
    pub ranks: Vec<i16>,
    /// For each `c`. A solution counts twice, once or not at all, as its rank is below, at or
    /// above the limit.
    pub limits: Vec<i16>,
}
