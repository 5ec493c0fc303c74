//! Counts the solutions with a queen on each square, in one pass of the colour split.
//!
//! In a unit, a half-solution is part of as many solutions as the other colour has half-solutions
//! on the remaining odd columns. That number is credited to its two placements, and a placement
//! passes its credit on to its squares once for a whole block.

mod matching;
mod placements;

use std::sync::atomic::{AtomicU64, Ordering};

use matching::{First, Matches, Scored, Second, Squares};
use rayon::prelude::*;

use super::plan::{Block, Blocks, Set, Tiles};
use super::quarter::Parity::{self, Even, Odd};
use super::quarter::Quarter;
use super::split::{scarcity_of_lines, scarcity_of_rows};
use crate::board::{Square, Symmetry};
use crate::error::within_limit;
use crate::numbers::scattered;
use crate::vectorised::vectorised;
use crate::{Control, Error, Result};

/// Here the lists of placements already take over 100 MB a thread.
pub const MAX_N: usize = 24;

/// A count for each square, by row.
pub type Map = Vec<Vec<u128>>;

pub fn check_size(n: usize) -> Result<()> {
    within_limit("n for an exact count by square", n, MAX_N)
}

pub fn map(n: usize, control: &Control) -> Result<Map> {
    let weighted = weighted_map(n, control)?;
    let images = |row: usize, column: usize| {
        let images =
            Symmetry::ALL.map(|turn| turn.apply(Square::at(row as u32, column as u32), n.into()));
        images.iter().map(|image| weighted[image.row as usize][image.column as usize]).sum::<u128>()
    };
    if (0..n * n).any(|at| images(at / n, at % n) % 8 != 0) {
        return Err(Error::SelfCheck("a square's count is no whole number".into()));
    }
    Ok((0..n).map(|row| (0..n).map(|column| images(row, column) / 8).collect()).collect())
}

/// Credits one solution or so of each class, with the weight of those that it stands for.
fn weighted_map(n: usize, control: &Control) -> Result<Map> {
    let (blocks, done) = (&Tiles::new(n), AtomicU64::new(0));
    // Each set of rows has a list, which takes megabytes on the largest boards.
    let rows = if n <= 22 { 32 } else { 8 };
    let parts = Vec::from_iter(blocks.layers().flat_map(|layer| layer.cut(rows, usize::MAX)));
    let count = |index: u64| {
        control.check()?;
        let mut map = vec![vec![0; n]; n];
        if let Some(part) = weighty_columns(blocks, parts[index as usize]) {
            add_block(blocks, part, &mut map, control)?;
        }
        let done = done.fetch_add(1, Ordering::Relaxed) + 1;
        control.report(done, Some(parts.len() as u64), "blocks");
        Ok(map)
    };
    let add = |mut sum: Map, map: Map| {
        sum.iter_mut().flatten().zip(map.iter().flatten()).for_each(|(sum, count)| *sum += count);
        Ok(sum)
    };
    let maps = scattered(parts.len() as u64).par_bridge().map(count);
    let map = control.in_pool(|| maps.try_reduce(|| vec![vec![0; n]; n], add))?;

    // The two colours are credited apart, so this checks each against the other.
    let in_rows = map.iter().map(|row| row.iter().sum());
    let in_columns = (0..n).map(|column| map.iter().map(|row| row[column]).sum());
    let sums: Vec<u128> = in_rows.chain(in_columns).collect();
    match sums.windows(2).all(|pair| pair[0] == pair[1]) {
        true => Ok(map),
        false => {
            Err(Error::SelfCheck("the rows and columns of a map differ in their totals".into()))
        }
    }
}

/// The block from its first set of columns that has any weight.
fn weighty_columns<'a>(blocks: &Tiles, block: Block<'a>) -> Option<Block<'a>> {
    let has_weight = |columns: &[Set]| {
        blocks.weights(Block { even_columns: columns, ..block }).iter().any(|&weight| weight > 0)
    };
    let start = block.even_columns.chunks(1).position(has_weight)?;
    Some(Block { even_columns: &block.even_columns[start..], ..block })
}

/// One set of rows, and what both colours may do with it: the rows in the set take one colour and
/// the others the other. So one has the even columns there, and the other the odd.
struct Band {
    parity: Parity,
    /// The rows whose queens are on even columns.
    first_rows: u32,
    /// For each set of even columns in the block.
    firsts: Vec<First>,
    second: Second,
    dark_scarcity: i64,
}

/// The sets of odd columns that dark may take, numbered in order of rank.
struct Keys {
    of_set: Vec<Option<u16>>,
    /// For each set of even columns: keys below the first count twice, and below the second once.
    limits: Vec<[u16; 2]>,
}

impl Keys {
    fn new(blocks: &Tiles, block: Block) -> Self {
        let all = Odd.all(blocks.n());
        let any = (0..=all).filter(|set| set.count_ones() as usize == block.layer());
        let any = Vec::from_iter(any.map(|lines| Set { lines, rank: 0 }));
        let ranked = blocks.ranked_odd_columns(block.layer());
        let below =
            |rank: u32| ranked.map(|sets| sets.partition_point(|set| set.rank < rank) as u16);
        let limits = |set: &Set| {
            [below(set.rank).unwrap_or(0), below(set.rank + 1).unwrap_or(any.len() as u16)]
        };
        let mut keys = Self {
            of_set: vec![None; all as usize + 1],
            limits: block.even_columns.iter().map(limits).collect(),
        };
        for (set, key) in ranked.unwrap_or(&any).iter().zip(0..keys.len()) {
            keys.of_set[set.lines as usize] = Some(key);
        }
        keys
    }

    fn len(&self) -> u16 {
        self.limits.iter().map(|limits| limits[1]).max().unwrap_or(0)
    }
}

impl Band {
    fn new(n: usize, parity: Parity, dark: Set, block: Block, keys: &Keys) -> Self {
        let open_by_row = &vec![u32::MAX; n];
        // Dark has the even columns of even rows, and the odd columns of odd rows.
        let flip = |all: u32, flipped_on: Parity| if parity == flipped_on { all } else { 0 };
        let first_rows = dark.lines ^ flip(parity.all(n), Odd);
        let rows = Quarter::new(open_by_row, parity, Odd).rows(first_rows ^ parity.all(n));
        let key = |taken: u32| keys.of_set[(taken ^ flip(Odd.all(n), Even)) as usize];
        let other = if parity == Even { Odd } else { Even };
        let [own, other] = [parity, other].map(|rows| Quarter::new(open_by_row, rows, Even));
        let [all_own, all_other] = [&own, &other].map(|quarter| quarter.rows(u32::MAX));
        let squares = |rows| Squares { rows, width: Even.width(n) };
        let second = Second::new(squares(&all_other), &rows, Odd.all(n), keys.len().into(), key);
        let rows = own.rows(first_rows);
        let first = |columns: &Set| {
            First::new(squares(&all_own), &rows, columns.lines ^ flip(Even.all(n), Odd))
        };
        Self {
            parity,
            first_rows,
            firsts: block.even_columns.iter().map(first).collect(),
            second,
            dark_scarcity: scarcity_of_rows(n, parity, dark),
        }
    }

    fn has_placements(&self, unit: usize) -> bool {
        !self.second.keys.is_empty() && !self.firsts[unit].scored.placements.is_empty()
    }

    fn add_to(&self, map: &mut Map) {
        let n = map.len();
        let mut add = |scored: &Scored, set: u32, columns: Parity| {
            let mut rows = self.parity.centre_first(n);
            rows.retain(|row| set >> (row / 2) & 1 == 1);
            for (placement, &solutions) in scored.placements.iter().zip(&scored.solutions) {
                for (&row, column) in rows.iter().zip(placement.columns()) {
                    map[row][2 * column as usize + columns as usize] += u128::from(solutions);
                }
            }
        };
        self.firsts.iter().for_each(|first| add(&first.scored, self.first_rows, Even));
        add(&self.second.scored, !self.first_rows, Odd);
    }
}

fn add_block(blocks: &Tiles, block: Block, map: &mut Map, control: &Control) -> Result<()> {
    let keys = Keys::new(blocks, block);
    let band = |parity, set: &Set| Band::new(blocks.n(), parity, *set, block, &keys);
    let mut evens = Vec::from_iter(block.even_rows.iter().map(|set| band(Even, set)));
    let scarcity = |columns: &Set| scarcity_of_lines(blocks.n(), Even, *columns);
    let by_columns = Vec::from_iter(block.even_columns.iter().map(scarcity));
    let mut workspace = Workspace::default();
    for odd_rows in block.odd_rows {
        control.check()?;
        let mut odd = band(Odd, odd_rows);
        for (even, even_rows) in evens.iter_mut().zip(block.even_rows) {
            for (unit, even_columns) in block.even_columns.iter().enumerate() {
                let weight = u32::from(blocks.weight(*even_rows, *odd_rows, *even_columns));
                if weight == 0 || !even.has_placements(unit) || !odd.has_placements(unit) {
                    continue;
                }
                let dark = (&mut even.firsts[unit], &mut odd.second);
                let light = (&mut odd.firsts[unit], &mut even.second);
                let dark_scarcity = even.dark_scarcity + odd.dark_scarcity + by_columns[unit];
                let colours = if dark_scarcity > 0 { [dark, light] } else { [light, dark] };
                vectorised(
                    #[inline(always)]
                    || workspace.credit(colours, weight, keys.limits[unit]),
                );
            }
        }
        odd.add_to(map);
    }
    evens.iter().for_each(|even| even.add_to(map));
    Ok(())
}

#[derive(Default)]
struct Workspace {
    matches: [Matches; 2],
    /// The half-solutions of each colour.
    by_key: [Vec<u32>; 2],
    live_keys: Vec<usize>,
}

impl Workspace {
    /// Credits the placements of one unit. The second colour is sought only on the keys where the
    /// first has a half-solution.
    #[inline(always)]
    fn credit(&mut self, colours: [(&mut First, &mut Second); 2], weight: u32, limits: [u16; 2]) {
        let [scarce, plenty] = colours;
        let [counts_twice, key_count] = limits.map(usize::from);
        let [scarce_matches, plenty_matches] = &mut self.matches;
        for by_key in &mut self.by_key {
            by_key.clear();
            by_key.resize(key_count, 0);
        }
        let [scarce_by_key, plenty_by_key] = self.by_key.each_mut().map(|counts| &mut counts[..]);
        let weigh = |counts: &mut [u32]| {
            counts.iter_mut().for_each(|count| *count *= weight);
            counts[..counts_twice].iter_mut().for_each(|count| *count *= 2);
        };

        let all = std::iter::once(scarce.1.with_keys(0..key_count));
        let scarce_pairs = scarce_matches.find(scarce.0, scarce.1, all);
        if scarce_pairs.is_empty() {
            return;
        }
        for &[_, at] in scarce_pairs {
            scarce_by_key[usize::from(scarce.1.keys[at as usize])] += 1;
        }
        weigh(scarce_by_key);

        self.live_keys.resize(key_count, 0);
        let mut live = 0;
        for (key, &count) in scarce_by_key.iter().enumerate() {
            self.live_keys[live] = key;
            live += usize::from(count > 0);
        }
        let live = self.live_keys[..live].iter().map(|&key| plenty.1.with_keys(key..key + 1));
        let plenty_pairs = plenty_matches.find(plenty.0, plenty.1, live);
        credit(plenty, plenty_pairs, |key| {
            plenty_by_key[key] += 1;
            scarce_by_key[key]
        });
        weigh(plenty_by_key);
        credit(scarce, scarce_pairs, |key| plenty_by_key[key]);
    }
}

#[inline(always)]
fn credit(
    (first, second): (&mut First, &mut Second),
    pairs: &[[u32; 2]],
    mut solutions_with: impl FnMut(usize) -> u32,
) {
    let (firsts, seconds) = (&mut first.scored.solutions[..], &mut second.scored.solutions[..]);
    let keys = &second.keys[..seconds.len()];
    for &[number, at] in pairs {
        let solutions = u64::from(solutions_with(keys[at as usize].into()));
        firsts[number as usize] += solutions;
        seconds[at as usize] += solutions;
    }
}
