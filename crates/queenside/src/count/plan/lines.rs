//! What plans 1 and 2 are built from, and how every plan deals. **Frozen**, as they are.

use std::collections::BTreeMap;

use super::{Block, Blocks, Dealing, Set};
use crate::{Control, Result};

/// The even or the odd lines of a board.
pub struct Lines {
    n: usize,
    /// Nearest the centre first, and the lower of two equally near.
    centre_first: Vec<usize>,
}

impl Lines {
    /// The even lines, and the odd.
    pub fn both(n: usize) -> [Self; 2] {
        [0, 1].map(|parity| {
            let mut centre_first: Vec<usize> = (parity..n).step_by(2).collect();
            centre_first.sort_by_key(|line| (2 * line + 1).abs_diff(n));
            Self { n, centre_first }
        })
    }

    pub fn width(&self) -> usize {
        self.centre_first.len()
    }

    pub fn complement(&self, set: u32) -> u32 {
        set ^ ((1 << self.width()) - 1)
    }

    /// The mirror image, on an odd board.
    pub fn flip(&self, set: u32) -> u32 {
        set.reverse_bits() >> (32 - self.width())
    }

    /// Central lines are the high digits, so neighbouring codes differ only near the edges.
    pub fn code(&self, set: u32) -> u32 {
        self.centre_first.iter().fold(0, |code, line| code << 1 | set >> (line / 2) & 1)
    }

    /// The rank of a set on an even board, where a mirror exchanges it with its complement.
    pub fn lesser_code(&self, set: u32) -> u32 {
        self.code(set).min(self.code(self.complement(set)))
    }

    /// The squared distances from the centre of the lines in `set`, less those of the others.
    pub fn outwardness(&self, set: u32) -> i64 {
        let signed = |&line: &usize| {
            let squared = (2 * line + 1).abs_diff(self.n).pow(2) as i64;
            if set >> (line / 2) & 1 == 1 { squared } else { -squared }
        };
        self.centre_first.iter().map(signed).sum()
    }

    /// For each size, the sets that have a `rank`, in order of rank and then of code.
    pub fn sets_by_size(&self, rank: impl Fn(u32) -> Option<u32>) -> Vec<Vec<Set>> {
        let mut sets = vec![Vec::new(); self.width() + 1];
        for lines in 0..1_u32 << self.width() {
            sets[lines.count_ones() as usize].extend(rank(lines).map(|rank| Set { lines, rank }));
        }
        for sets in &mut sets {
            sets.sort_by_cached_key(|set| (set.rank, self.code(set.lines)));
        }
        sets
    }
}

/// The numbers of all blocks, in order of `key` and then of number.
pub fn sorted_by<K: Ord + 'static>(
    blocks: &impl Blocks,
    key: impl Fn(Block) -> K,
    control: &Control,
) -> Result<Dealing> {
    let mut alike = BTreeMap::<K, Vec<u32>>::new();
    for index in 0..blocks.len() {
        if index % 4096 == 0 {
            control.check()?;
        }
        alike.entry(key(blocks.block(index))).or_default().push(index as u32);
    }
    Ok(Box::new(alike.into_values().flatten().map(u64::from).map(|index| index..index + 1)))
}

/// The shard, out of `of`, that gets each block of a dealing order.
pub fn to_and_fro(of: usize) -> impl Iterator<Item = usize> {
    (0..of).chain((0..of).rev()).cycle()
}
