//! Sorts a total into symmetry classes, by counting the few solutions that have some symmetry.

use super::{check_size, torus, turned};
use crate::board::{Rules, Size, Surface, Symmetry, Turn, Variant};
use crate::general::Boards;
use crate::general::chart::MOST_SQUARES;
use crate::instance::Instance;
use crate::{Control, Error, Result};

/// The solutions under some rules, in classes under the turns and mirrors that those rules have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Classes {
    /// The numbers of classes of 1, 2, 4 and 8 solutions.
    counts: [u128; 4],
}

impl Classes {
    /// The classes of a `total` counted earlier.
    ///
    /// This checks the total too: on the standard board, 7 in 8 wrong ones leave no whole number of
    /// classes.
    pub fn from_total(rules: impl Into<Rules>, total: u128, control: &Control) -> Result<Self> {
        let rules = &rules.into();
        rules.as_standard().map_or(Ok(()), check_size)?;
        let own = Vec::from_iter(Symmetry::ALL.into_iter().filter(|&symmetry| rules.has(symmetry)));
        let is_within =
            |part: &[Symmetry], whole: &[Symmetry]| part.iter().all(|one| whole.contains(one));
        let wrong = || {
            let why = "less the solutions that have some symmetry, it must be a multiple of";
            Error::SelfCheck(format!("the total {total} is wrong: {why} {}", own.len()))
        };
        // For each group, largest first, the solutions that have its symmetries and no others.
        let (mut exactly, mut solutions) = (Vec::<(&[Symmetry], u128)>::new(), [0; 4]);
        for group in Symmetry::GROUPS.into_iter().filter(|group| is_within(group, &own)) {
            let fixed = if group.len() == 1 { total } else { fixed_by(rules, group, control)? };
            let more = exactly.iter().filter(|(larger, _)| is_within(group, larger));
            let fixed = fixed.checked_sub(more.map(|(_, count)| count).sum()).ok_or_else(wrong)?;
            solutions[(own.len() / group.len()).ilog2() as usize] += fixed;
            exactly.push((group, fixed));
        }
        let classes = Self { counts: [0, 1, 2, 3].map(|power| solutions[power] >> power) };
        if classes.total() == total { Ok(classes) } else { Err(wrong()) }
    }

    /// Each possible size of class, 1, 2, 4 and 8, with the number of such classes.
    pub fn by_size(&self) -> [(u32, u128); 4] {
        [0, 1, 2, 3].map(|power| (1 << power, self.counts[power]))
    }

    /// The number of classes: solutions that differ even when turned and mirrored.
    pub fn fundamental(&self) -> u128 {
        self.counts.iter().sum()
    }

    /// The number of solutions.
    pub fn total(&self) -> u128 {
        self.by_size().iter().map(|&(size, count)| u128::from(size) * count).sum()
    }
}

/// The solutions that a `group` of symmetries leaves unchanged, by the fastest engine for them.
pub fn fixed_by(rules: &Rules, group: &[Symmetry], control: &Control) -> Result<u128> {
    let turn = [Turn::Half, Turn::Quarter].into_iter().find(|turn| turn.symmetries() == group);
    if let Some((n, turn)) = rules.as_standard().zip(turn) {
        turned::count(n, turn, control)
    } else if let Some(n) = rules.as_square_of(Surface::Torus).filter(|_| group.len() == 1) {
        check_size(n).and_then(|()| torus::count(n, control))
    } else {
        by_search(rules, group, control)
    }
}

/// The same by the general search.
pub fn by_search(rules: &Rules, group: &[Symmetry], control: &Control) -> Result<u128> {
    // The search goes by rows, so it is best given the shorter side as those.
    let (size, (pieces, piece)) = (rules.size(), (Some(rules.pieces()), Some(rules.piece())));
    let variant = Variant { pieces, piece, surface: rules.surface() };
    let wide = variant.on(Size { rows: size.shorter(), columns: size.longer() });
    let rules = if group.len() == 1 && *rules == variant.on(size) { &wide } else { rules };
    Boards::new(&Instance::new(rules)?, group, false)?.count(control)
}

/// Refuses a board that is too large for the general search.
pub fn check_size_for_search(rules: &Rules) -> Result<()> {
    let instance = Instance::new(rules)?;
    if rules.size().area() > MOST_SQUARES {
        // It still takes one that plainly has no solution.
        Boards::new(&instance, &[Symmetry::Identity], false)?;
    }
    Ok(())
}
