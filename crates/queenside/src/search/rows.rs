//! Which squares of each row are still open, and which row to fill next.

use super::Search;
use crate::mask::Mask;

/// The squares of one row that the queens on one side of it attack, by the way the attack travels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Attacks<const W: usize> {
    straight: Mask<W>,
    leftward: Mask<W>,
    rightward: Mask<W>,
}

impl<const W: usize> Attacks<W> {
    pub const NONE: Self =
        Self { straight: Mask::EMPTY, leftward: Mask::EMPTY, rightward: Mask::EMPTY };

    pub fn all(self) -> Mask<W> {
        self.straight | self.leftward | self.rightward
    }

    /// The attacks one row further from those queens, once this row holds `queen`.
    #[inline(always)]
    pub fn beyond(self, queen: Mask<W>, search: &Search) -> Self {
        let (left, right) = (self.leftward | queen, self.rightward | queen);
        let (mut leftward, mut rightward) = (left.shifted_left(), right.shifted_right());
        if search.wraps() {
            let last = search.n - 1;
            let carried = |wraps: bool, to| if wraps { Mask::only(to) } else { Mask::EMPTY };
            leftward = leftward | carried(left.contains(0), last);
            rightward = rightward | carried(right.contains(last), 0);
        }
        Self { straight: self.straight | queen, leftward, rightward }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Row<const W: usize> {
    /// The columns that symmetry breaking and the parity rule leave to this row.
    pub allowed: Mask<W>,
    /// Kept only when rows are filled out of turn.
    pub queen: Mask<W>,
    from_above: Mask<W>,
}

impl<const W: usize> Row<W> {
    /// Row n allows nothing, so a full board backtracks like any dead end.
    pub fn new(search: &Search, row: usize) -> Self {
        let is_allowed = |&column: &usize| row < search.n && search.bars(row, column).is_none();
        let allowed = Mask::of((0..search.n).filter(is_allowed));
        Self { allowed, queen: Mask::EMPTY, from_above: Mask::EMPTY }
    }
}

/// The first row from `start` on that has no square left, given the attacks on row `start`.
#[inline(always)]
pub(super) fn first_starved<const W: usize>(
    search: &Search,
    rows: &[Row<W>],
    start: usize,
    mut attacks: Attacks<W>,
) -> Option<usize> {
    (start..search.n).find(|&row| {
        let open = rows[row].allowed & !attacks.all();
        attacks = attacks.beyond(Mask::EMPTY, search);
        open.is_empty()
    })
}

/// The topmost of the empty rows with the fewest squares left, or row n, and the attacks on it.
///
/// A sweep down the board and a sweep up find every attack, so there is nothing to undo.
pub(super) fn most_constrained<const W: usize>(
    search: &Search,
    rows: &mut [Row<W>],
) -> (usize, Attacks<W>) {
    let mut attacks = Attacks::NONE;
    for row in &mut rows[..search.n] {
        row.from_above = attacks.all();
        attacks = attacks.beyond(row.queen, search);
    }
    let (mut fewest, mut best) = (u32::MAX, (search.n, Mask::EMPTY));
    attacks = Attacks::NONE;
    for (index, row) in rows[..search.n].iter().enumerate().rev() {
        if row.queen.is_empty() {
            let attacked = row.from_above | attacks.all();
            let open = (row.allowed & !attacked).len();
            if open <= fewest {
                (fewest, best) = (open, (index, attacked));
            }
        }
        attacks = attacks.beyond(row.queen, search);
    }
    (best.0, Attacks { straight: best.1, ..Attacks::NONE })
}
