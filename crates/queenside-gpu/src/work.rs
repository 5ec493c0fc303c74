//! What the kernel is given, and what it returns.

/// One row of a quarter. Its column `j` lies on the diagonal `j + diagonal` and the antidiagonal
/// `j + antidiagonal`, both below 32.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// A bit for each column that may take a queen.
    pub open: u32,
    /// The diagonal of its first column.
    pub diagonal: u32,
    /// The antidiagonal of its first column.
    pub antidiagonal: u32,
}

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

/// What some units hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The weighted number of solutions.
    pub solutions: u128,
    /// How many were visited.
    pub half_solutions: u64,
}
