//! Sets of lines, as bits.

use std::sync::LazyLock;

/// The most columns, or rows, of a quarter.
pub const WIDEST: usize = 16;

/// The sets of each size are numbered in rising order, so a number holds for every width.
pub struct Sets {
    numbers: Vec<u16>,
    by_size: [Vec<u32>; WIDEST + 1],
}

pub static SETS: LazyLock<Sets> = LazyLock::new(|| {
    let mut sets = Sets { numbers: Vec::new(), by_size: Default::default() };
    for set in 0..=all(WIDEST) {
        let alike = &mut sets.by_size[set.count_ones() as usize];
        sets.numbers.push(alike.len() as u16);
        alike.push(set);
    }
    sets
});

impl Sets {
    /// The sets of `size` lines out of `width`, by number.
    pub fn of_size(&self, size: usize, width: usize) -> &[u32] {
        let sets = &self.by_size[size];
        &sets[..sets.partition_point(|&set| set >> width == 0)]
    }

    pub fn number(&self, set: u32) -> usize {
        self.numbers[set as usize].into()
    }
}

/// The set of all `width` lines.
pub fn all(width: usize) -> u32 {
    (1 << width) - 1
}

/// The members of a set, lowest first.
#[inline(always)]
pub fn members(mut set: u32) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// Every two members of a set, the lower first.
pub fn pairs(set: u32) -> impl Iterator<Item = [usize; 2]> {
    members(set).flat_map(move |high| members(set & all(high)).map(move |low| [low, high]))
}
