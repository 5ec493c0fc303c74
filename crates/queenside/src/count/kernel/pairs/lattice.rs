//! The sets of columns that a search passes through, and which of them each is made from.

use super::sets::members;

/// The most columns that a quarter has over all the cuts of one search.
pub const MOST_COLUMNS: usize = 20;

/// A number below [`MOST_COLUMNS`]. As an index, it needs no check.
#[derive(Clone, Copy)]
#[rustfmt::skip]
pub enum Small { N0, N1, N2, N3, N4, N5, N6, N7, N8, N9, N10, N11, N12, N13, N14, N15, N16, N17, N18, N19 }

impl Small {
    #[rustfmt::skip]
    pub fn new(number: usize) -> Self {
        use Small::*;
        [N0, N1, N2, N3, N4, N5, N6, N7, N8, N9, N10, N11, N12, N13, N14, N15, N16, N17, N18, N19][number]
    }
}

/// A list of the level before, and the column that is added to it.
#[derive(Clone, Copy)]
pub struct Parent {
    pub list: u16,
    pub column: Small,
}

/// Some sets of one size, and all their subsets. Those of each size are numbered in rising order.
pub struct Lattice {
    /// By size.
    sets: Vec<Vec<u32>>,
    /// By set.
    numbers: Vec<Option<u16>>,
    /// By size: as many for each set as it has members.
    parents: Vec<Vec<Parent>>,
}

impl Lattice {
    /// The `tops` have `size` of `width` columns. Lists are made up to the size `listed`.
    pub fn new(width: usize, size: usize, tops: impl Iterator<Item = u32>, listed: usize) -> Self {
        let (mut sets, mut numbers) = (vec![Vec::new(); size + 1], vec![None; 1 << width]);
        let mut level: Vec<u32> = tops.collect();
        for sets in sets.iter_mut().rev() {
            level.retain(|&set| numbers[set as usize].replace(0).is_none());
            level.sort_unstable();
            level.iter().zip(0..).for_each(|(&set, number)| numbers[set as usize] = Some(number));
            *sets = level;
            level =
                sets.iter().flat_map(|&set| members(set).map(move |at| set ^ 1 << at)).collect();
        }
        let mut lattice = Self { sets, numbers, parents: Vec::new() };
        lattice.parents = (0..=listed).map(|size| lattice.find_parents(size)).collect();
        lattice
    }

    fn find_parents(&self, size: usize) -> Vec<Parent> {
        let parent = |set: u32, column: usize| Parent {
            list: self.number(set ^ 1 << column).expect("every subset is there"),
            column: Small::new(column),
        };
        self.sets[size]
            .iter()
            .flat_map(|&set| members(set).map(move |at| parent(set, at)))
            .collect()
    }

    pub fn sets(&self, size: usize) -> &[u32] {
        &self.sets[size]
    }

    pub fn number(&self, set: u32) -> Option<u16> {
        self.numbers[set as usize]
    }

    pub fn parents(&self, size: usize) -> &[Parent] {
        &self.parents[size]
    }
}
