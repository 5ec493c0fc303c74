//! Plan 1: a block is a tile of each of Re, Ro and Ce. **Frozen.**

use std::cmp::Reverse;

use super::lines::{Lines, sorted_by};
use super::{Block, Blocks, Dealing, Set};
use crate::{Control, Result};

pub const NAME: &str = "colour-32x32x16";

/// The sets of rows in a tile. Both sizes are even, so a set and its complement share a tile.
const ROW_TILE: usize = 32;
/// The sets of columns in a tile.
const COLUMN_TILE: usize = 16;

/// Added to a rank, so that sets of one weight are neighbours.
const NOT_A_PALINDROME: u32 = 1 << 16;

/// The sets for one number of dark queens on odd rows, each list in rising order of rank.
struct Layer {
    even: Vec<Set>,
    odd: Vec<Set>,
}

/// The blocks with the same even rows and even columns: one for each of the first odd tiles.
struct Run {
    first_block: u64,
    layer: usize,
    even_rows: usize,
    even_columns: usize,
}

pub struct Tiles {
    n: usize,
    lines: [Lines; 2],
    layers: Vec<Layer>,
    runs: Vec<Run>,
    blocks: u64,
}

impl Tiles {
    pub fn new(n: usize) -> Self {
        let lines = Lines::both(n);
        let [even, odd] = &lines;
        let [even, odd] = if n.is_multiple_of(2) {
            [even, odd].map(|lines| lines.sets_by_size(|set| Some(lines.lesser_code(set))))
        } else {
            let rank = |set| match (even.code(set), even.code(even.flip(set))) {
                (code, flipped) if code == flipped => Some(code),
                (code, flipped) => (code < flipped).then_some(code + NOT_A_PALINDROME),
            };
            [even.sets_by_size(rank), odd.sets_by_size(|set| Some(odd.code(set)))]
        };
        let layers: Vec<Layer> =
            even.into_iter().skip(n % 2).zip(odd).map(|(even, odd)| Layer { even, odd }).collect();

        let (mut runs, mut blocks) = (Vec::new(), 0);
        for (layer, Layer { even, odd }) in layers.iter().enumerate() {
            let odd_tiles = odd.len().div_ceil(ROW_TILE);
            for even_columns in 0..even.len().div_ceil(COLUMN_TILE) {
                for even_rows in 0..=even_columns * COLUMN_TILE / ROW_TILE {
                    runs.push(Run { first_block: blocks, layer, even_rows, even_columns });
                    blocks += if n.is_multiple_of(2) { even_rows + 1 } else { odd_tiles } as u64;
                }
            }
        }
        Self { n, lines, layers, runs, blocks }
    }

    /// Each layer as one block.
    pub fn layers(&self) -> impl Iterator<Item = Block<'_>> {
        self.layers.iter().map(|Layer { even, odd }| Block {
            even_rows: even,
            odd_rows: odd,
            even_columns: even,
        })
    }

    /// The number of units in `block` whose weight is not 0.
    pub(super) fn weighty_units(&self, block: Block) -> usize {
        let Block { even_rows, odd_rows, even_columns } = block;
        let (least, most) = (even_rows[0], even_rows[even_rows.len() - 1]);
        let last_odd = odd_rows[odd_rows.len() - 1];
        if [least, most].iter().all(|&rows| self.weight(rows, last_odd, even_columns[0]) > 0) {
            return block.units();
        }
        let with = |&rows: &Set| {
            let odd = odd_rows.partition_point(|&odd| self.weight(rows, odd, rows) > 0);
            odd * even_columns.iter().filter(|columns| columns.rank >= rows.rank).count()
        };
        even_rows.iter().map(with).sum()
    }
}

impl Blocks for Tiles {
    fn n(&self) -> usize {
        self.n
    }

    fn len(&self) -> u64 {
        self.blocks
    }

    fn block(&self, index: u64) -> Block<'_> {
        let run = &self.runs[self.runs.partition_point(|run| run.first_block <= index) - 1];
        let Layer { even, odd } = &self.layers[run.layer];
        Block {
            even_rows: tile(even, ROW_TILE, run.even_rows),
            odd_rows: tile(odd, ROW_TILE, (index - run.first_block) as usize),
            even_columns: tile(even, COLUMN_TILE, run.even_columns),
        }
    }

    fn weight(&self, even_rows: Set, odd_rows: Set, even_columns: Set) -> u8 {
        let (re, ro, ce) = (even_rows.rank, odd_rows.rank, even_columns.rank);
        let flips = |rank: u32| u32::from(rank >= NOT_A_PALINDROME);
        match self.n % 2 {
            0 if ce >= re && re >= ro => 4 >> (u32::from(ce == re) + u32::from(re == ro)),
            1 if ce >= re => 1 << (flips(re) + flips(ce) + u32::from(ce != re)),
            _ => 0,
        }
    }

    fn ranked_odd_columns(&self, layer: usize) -> Option<&[Set]> {
        self.n.is_multiple_of(2).then(|| &self.layers[layer].odd[..])
    }

    fn dealing_order(&self, _: usize, control: &Control) -> Result<Dealing> {
        let [even, odd] = &self.lines;
        let middle = |lines: &Lines, sets: &[Set]| lines.outwardness(sets[sets.len() / 2].lines);
        let kind = |block: Block| {
            let outwardness = middle(even, block.even_rows)
                + middle(odd, block.odd_rows)
                + middle(even, block.even_columns);
            (Reverse(self.weighty_units(block)), block.layer(), outwardness)
        };
        sorted_by(self, kind, control)
    }
}

fn tile(sets: &[Set], size: usize, index: usize) -> &[Set] {
    &sets[index * size..sets.len().min((index + 1) * size)]
}
