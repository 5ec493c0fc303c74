//! One colour's fans, for a run of cuts that leaves the rows of its first quarter where they are.
//!
//! A row of a stem that moves in the run makes a fan of its own, and a last row that moves takes a
//! lane of its own. All of them then make one bunch, which one search serves.

use std::ops::Range;

use super::fan::{Bunch, Fan, LANES};
use super::ring::Side;
use super::sets::members;

pub struct Rows {
    /// The line that is member 0 of their sets.
    first: usize,
    /// Those with the same stem are neighbours.
    pub fans: Vec<Fan>,
    /// For each fan and lane: the place of its set among those that it was opened from, and the cuts
    /// that it serves.
    pub lanes: Vec<Vec<(usize, Range<usize>)>>,
}

impl Rows {
    pub fn new(side: Side, fans: &[Fan], cuts: Range<usize>) -> Self {
        let (first, from) = (side.first(cuts.start), cuts.start);
        let (mut opened, mut origins, mut place) = (Vec::new(), Vec::new(), 0);
        for fan in fans {
            for run in side.runs(fan.stem_set(), cuts.clone()) {
                let mut sets = Vec::new();
                for (place, &set) in (place..).zip(&fan.sets) {
                    for run in side.runs(set, run.clone()) {
                        sets.push(side.opened(set, from, run.start));
                        origins.push((sets[sets.len() - 1], place, run));
                    }
                }
                opened.append(&mut pack(side.opened(fan.stem_set(), from, run.start), sets));
            }
            place += fan.sets.len();
        }

        // Outer rows have the most safe squares, so they are best filled last.
        let middle = cuts.start + cuts.end + side.n;
        let outwardness = |rows: u32| {
            members(rows)
                .map(|row| (2 * (first + 2 * row + 1)).abs_diff(middle).pow(2) as u32)
                .sum()
        };
        let bunches = Bunch::gather(opened, usize::MAX, outwardness);
        let mut fans: Vec<Fan> = bunches.into_iter().flat_map(|bunch| bunch.fans).collect();
        fans.sort_by(|a, b| a.stem.cmp(&b.stem));

        origins.sort_unstable_by_key(|&(set, ..)| set);
        let origin = |&set: &u32| {
            let (_, place, run) = &origins[origins.partition_point(|origin| origin.0 < set)];
            (*place, run.clone())
        };
        let lanes = fans.iter().map(|fan| fan.sets.iter().map(origin).collect()).collect();
        Self { first, fans, lanes }
    }

    pub fn line(&self, row: usize) -> usize {
        self.first + 2 * row
    }
}

/// Puts sets of one stem into fans. The last rows of a fan must lie within a vector's reach.
fn pack(stem: u32, mut sets: Vec<u32>) -> Vec<Fan> {
    sets.sort_unstable();
    let mut fans: Vec<Fan> = Vec::new();
    for set in sets {
        let has_room = |fan: &&mut Fan| {
            let rows = fan.sets.iter().fold(set, |rows, set| rows | set) ^ stem;
            fan.sets.len() < LANES && rows >> rows.trailing_zeros() >> LANES == 0
        };
        match fans.iter_mut().find(has_room) {
            Some(fan) => fan.sets.push(set),
            None => fans.push(Fan { stem: members(stem).collect(), sets: vec![set] }),
        }
    }
    fans
}
