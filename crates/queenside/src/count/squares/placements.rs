//! Every way to put queens on some rows of one quarter.

use crate::bits::each_bit;
use crate::count::quarter::Row;

/// The columns of a quarter's queens, four bits for each of its rows.
#[derive(Clone, Copy)]
pub struct Placement(u64);

impl Placement {
    pub fn columns(self) -> impl Iterator<Item = u32> {
        (0..16).map(move |row| (self.0 >> (4 * row) & 15) as u32)
    }
}

/// Visits each placement on `rows` within `columns`, with the columns that it takes.
pub fn for_each(rows: &[Row], columns: u32, visit: &mut impl FnMut(Placement, u32)) {
    fn extend(
        rows: &[Row],
        free: u32,
        taken: [u32; 2],
        so_far: u64,
        visit: &mut impl FnMut(u64, u32),
    ) {
        let Some((row, rest)) = rows.split_first() else { return visit(so_far, free) };
        let attacked = taken[0] >> row.diagonal | taken[1] >> row.antidiagonal;
        for queen in each_bit((row.open & free & !attacked).into()).map(|bit| bit as u32) {
            let taken = [taken[0] | queen << row.diagonal, taken[1] | queen << row.antidiagonal];
            let so_far = so_far >> 4 | u64::from(queen.trailing_zeros()) << 60;
            extend(rest, free ^ queen, taken, so_far, visit);
        }
    }
    let placement = |queens: u64| Placement(queens.unbounded_shr(64 - 4 * rows.len() as u32));
    extend(rows, columns, [0; 2], 0, &mut |queens, free| visit(placement(queens), columns ^ free));
}
