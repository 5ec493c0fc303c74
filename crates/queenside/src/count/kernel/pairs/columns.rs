//! One colour's columns, for a run of cuts that leaves those of its first quarter where they are.
//!
//! One search serves the whole run. Its second quarter runs on past the edge of the first cut's
//! board, and keeps to the sets of columns that some cut has.

use std::ops::Range;

use super::endings::Endings;
use super::fan::LANES;
use super::lattice::{Lattice, MOST_COLUMNS};
use super::ring::Side;
use super::sets::all;

pub struct Columns {
    /// Those of the first quarter, and then those of the second.
    pub lines: [Vec<usize>; 2],
    pub lattices: [Lattice; 2],
    pub endings: Endings,
    /// The length of a table.
    pub entries: usize,
    /// For each cut, the entry of each set of odd columns, filled out to whole strips.
    pub places: Vec<Vec<[u16; LANES]>>,
}

impl Columns {
    /// One for each run of `cuts`. The first quarter has the columns `even`, and the second has any
    /// set in `odd`.
    pub fn for_cuts(n: usize, even: u32, odd: &[u32], cuts: Range<usize>) -> Vec<Self> {
        // Every second cut adds a column.
        let most = 2 * (MOST_COLUMNS - n / 2);
        let shorter =
            |run: Range<usize>| run.clone().step_by(most).map(move |at| at..run.end.min(at + most));
        let runs = Side { n, parity: 0 }.runs(even, cuts).flat_map(shorter);
        runs.map(|run| Self::new(n, even, odd, run)).collect()
    }

    fn new(n: usize, even: u32, odd: &[u32], run: Range<usize>) -> Self {
        let first: Vec<usize> = Side { n, parity: 0 }.lines(even, run.start).collect();
        let second: Vec<usize> = (run.start | 1..run.end - 1 + n).step_by(2).collect();
        let (side, from) = (Side { n, parity: 1 }, run.start);
        let opened = |cut| odd.iter().map(move |&set| side.opened(set, from, cut));

        let queens = odd[0].count_ones() as usize;
        let listed = queens.checked_sub(2).unwrap_or(queens);
        let lattice = Lattice::new(second.len(), queens, run.clone().flat_map(opened), listed);
        let entry = |set| lattice.number(set).expect("the lattice was made of these");
        let strips = |cut| {
            let mut strips = vec![[0; LANES]; odd.len().div_ceil(LANES)];
            let places = strips.as_flattened_mut().iter_mut();
            places.zip(opened(cut)).for_each(|(place, set)| *place = entry(set));
            strips
        };
        let places = run.map(strips).collect();
        let lists = if listed < queens { lattice.sets(listed) } else { &[] };
        let endings = Endings::new(lists, second.len(), |set| lattice.number(set));

        let size = first.len();
        Self {
            entries: lattice.sets(queens).len(),
            lattices: [Lattice::new(size, size, [all(size)].into_iter(), size), lattice],
            lines: [first, second],
            endings,
            places,
        }
    }
}
