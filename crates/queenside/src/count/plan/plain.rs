//! Blocks for a board with blocked squares, which has no symmetry to spend. None is ever stored.

use super::lines::Lines;
use super::{Block, Blocks, Dealing, Set};
use crate::{Control, Result};

const TILE: usize = 32;

/// Every unit, once.
pub struct Plain {
    n: usize,
    /// The even sets and the odd, for each number of dark queens on odd rows.
    layers: Vec<(Vec<Set>, Vec<Set>)>,
}

impl Plain {
    pub fn new(n: usize) -> Self {
        let [even, odd] =
            Lines::both(n).map(|lines| lines.sets_by_size(|set| Some(lines.code(set))));
        Self { n, layers: even.into_iter().skip(n % 2).zip(odd).collect() }
    }
}

fn tiles(sets: &[Set]) -> u64 {
    sets.len().div_ceil(TILE) as u64
}

fn blocks((even, odd): &(Vec<Set>, Vec<Set>)) -> u64 {
    tiles(even).pow(2) * tiles(odd)
}

impl Blocks for Plain {
    fn n(&self) -> usize {
        self.n
    }

    fn len(&self) -> u64 {
        self.layers.iter().map(blocks).sum()
    }

    fn block(&self, mut index: u64) -> Block<'_> {
        let mut layers = &self.layers[..];
        while index >= blocks(&layers[0]) {
            index -= blocks(&layers[0]);
            layers = &layers[1..];
        }
        let (even, odd) = &layers[0];
        let [odd_rows, even_rows, even_columns] = [odd, even, even].map(|sets| {
            let start = (index % tiles(sets)) as usize * TILE;
            index /= tiles(sets);
            &sets[start..sets.len().min(start + TILE)]
        });
        Block { even_rows, odd_rows, even_columns }
    }

    fn weight(&self, _: Set, _: Set, _: Set) -> u8 {
        1
    }

    fn ranked_odd_columns(&self, _: usize) -> Option<&[Set]> {
        None
    }

    fn dealing_order(&self, _: usize, _: &Control) -> Result<Dealing> {
        Ok(Box::new((0..self.len()).map(|index| index..index + 1)))
    }
}
