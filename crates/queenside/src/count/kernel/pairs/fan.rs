//! Row sets that one search can serve together.

use std::cmp::Reverse;

use super::sets::members;

/// The most row sets in a fan. Each has a lane of the vector, and of the table.
pub const LANES: usize = 16;

/// Row sets that are each the stem and two more rows. A set of fewer than two is a fan of its own,
/// and its own stem.
#[derive(Clone, Debug)]
pub struct Fan {
    /// In the order that they are filled.
    pub stem: Vec<usize>,
    pub sets: Vec<u32>,
}

impl Fan {
    pub fn stem_set(&self) -> u32 {
        self.stem.iter().map(|row| 1 << row).sum()
    }

    /// The upper of each lane's two rows, and the lower.
    pub fn last_rows(&self) -> [[u8; LANES]; 2] {
        let mut rows = [[0; LANES]; 2];
        for (lane, set) in self.sets.iter().enumerate() {
            for (rows, row) in
                rows.iter_mut().zip(members(*set).filter(|row| !self.stem.contains(row)))
            {
                rows[lane] = row as u8;
            }
        }
        rows
    }
}

/// Fans that are searched together. Those whose stems start alike are neighbours.
#[derive(Clone, Debug)]
pub struct Bunch {
    pub fans: Vec<Fan>,
}

/// Fans whose stems all start with `rows`, in an order that is yet to be chosen.
struct Branch {
    rows: u32,
    fans: Vec<Fan>,
}

impl Bunch {
    /// Orders the rows of each stem so that many start alike, and cuts `fans` into bunches of at
    /// most `most`. Of equally good starts, it takes the one of least `cost`.
    pub fn gather(fans: Vec<Fan>, most: usize, cost: impl Fn(u32) -> u32) -> Vec<Self> {
        let rows = fans[0].stem.len();
        let branch = |fan: Fan| Branch { rows: fan.stem_set(), fans: vec![fan] };
        let mut branches: Vec<Branch> = fans.into_iter().map(branch).collect();
        // Late rows have the longest lists, so they are the first to be shared.
        for position in (0..rows).rev() {
            let mut joined = Vec::new();
            while let Some(start) = commonest_start(&branches, most, &cost) {
                let mut fans = Vec::new();
                branches.retain_mut(|branch| {
                    let joins =
                        branch.rows & start == start && fans.len() + branch.fans.len() <= most;
                    if joins {
                        let row = (branch.rows ^ start).trailing_zeros() as usize;
                        branch.fans.iter_mut().for_each(|fan| fan.stem[position] = row);
                        fans.append(&mut branch.fans);
                    }
                    !joins
                });
                joined.push(Branch { rows: start, fans });
            }
            branches = joined;
        }
        branches.into_iter().map(|branch| Self { fans: branch.fans }).collect()
    }

    pub fn sets(&self) -> impl Iterator<Item = u32> {
        self.fans.iter().flat_map(|fan| &fan.sets).copied()
    }
}

/// The start that the most `branches` can have: all their rows but one.
fn commonest_start(branches: &[Branch], most: usize, cost: impl Fn(u32) -> u32) -> Option<u32> {
    let starts = |&Branch { rows, .. }: &Branch| members(rows).map(move |row| rows ^ 1 << row);
    let mut starts: Vec<u32> = branches.iter().flat_map(starts).collect();
    starts.sort_unstable();
    let worth = |same: &&[u32]| (same.len().min(most), Reverse(cost(same[0])));
    starts.chunk_by(u32::eq).max_by_key(worth).map(|same| same[0])
}
