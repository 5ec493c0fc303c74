//! The one numbering of diagonals that the solvers use. The checker in `board` and the oracles
//! keep their own, so that a slip here cannot vouch for itself.

/// The rising diagonal through a square, on which row + column is constant, and the falling one,
/// on which row - column is.
///
/// Each family runs from 0 to 2n - 2. Both grow with the row, so the squares of a column lie on a
/// run of each.
#[inline(always)]
pub fn diagonals(n: usize, row: usize, column: usize) -> [usize; 2] {
    [row + column, row + n - 1 - column]
}

/// All four lines through a square, as places in one table of 6n entries.
#[inline(always)]
pub fn through(n: usize, row: usize, column: usize) -> [usize; 4] {
    let [rising, falling] = in_one_table(n, row, column);
    [row, n + column, 2 * n + rising, 2 * n + falling]
}

/// The two diagonals, as places in one table of 4n entries.
#[inline(always)]
pub fn in_one_table(n: usize, row: usize, column: usize) -> [usize; 2] {
    let [rising, falling] = diagonals(n, row, column);
    [rising, 2 * n + falling]
}
