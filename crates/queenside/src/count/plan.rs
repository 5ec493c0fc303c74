//! Cuts a count into blocks. Ledgers store their subtotals, so **this is a stored format**:
//! `docs/blocks.md` defines it, and a change to any order, weight or size here needs a new plan name.

use super::quarter::Parity;

/// The sets of rows in a tile. Both sizes are even, so a set and its complement share a tile.
pub const ROW_TILE: usize = 32;
/// The sets of columns in a tile.
pub const COLUMN_TILE: usize = 16;

/// The lines of one parity that hold dark queens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Set {
    pub lines: u32,
    /// Equal for sets that a symmetry exchanges.
    pub rank: u32,
}

/// How symmetry is spent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    /// Every unit counts once: for boards with blocked squares.
    None,
    /// Even n: the symmetries permute the four sets like the sides of a square.
    Sides,
    /// Odd n: they flip and exchange the even rows and even columns.
    Flips,
}

/// The units with one set from each list.
#[derive(Clone, Copy, Debug)]
pub struct Block<'a> {
    pub even_rows: &'a [Set],
    pub odd_rows: &'a [Set],
    pub even_columns: &'a [Set],
}

impl<'a> Block<'a> {
    /// Cuts the block into smaller ones, with at most this many sets of rows and of columns.
    pub fn cut(self, rows: usize, columns: usize) -> impl Iterator<Item = Block<'a>> {
        self.even_columns.chunks(columns).flat_map(move |even_columns| {
            self.even_rows.chunks(rows).flat_map(move |even_rows| {
                self.odd_rows.chunks(rows).map(move |odd_rows| Block {
                    even_rows,
                    odd_rows,
                    even_columns,
                })
            })
        })
    }
}

/// The sets for one number of dark queens on even rows, each list in rising order of rank.
#[derive(Debug)]
struct Layer {
    even: Vec<Set>,
    odd: Vec<Set>,
}

/// The blocks with the same even rows and even columns: one for each of the first odd tiles.
#[derive(Debug)]
struct Run {
    first_block: u64,
    layer: usize,
    even_rows: usize,
    even_columns: usize,
}

#[derive(Debug)]
pub struct Plan {
    n: usize,
    symmetry: Symmetry,
    layers: Vec<Layer>,
    runs: Vec<Run>,
    blocks: u64,
}

impl Plan {
    /// The plan for an open board.
    pub fn new(n: usize) -> Self {
        Self::with_symmetry(n, if n.is_multiple_of(2) { Symmetry::Sides } else { Symmetry::Flips })
    }

    pub fn with_symmetry(n: usize, symmetry: Symmetry) -> Self {
        let even = sets_by_size(n, Parity::Even, symmetry).into_iter().skip(n % 2);
        let odd = sets_by_size(n, Parity::Odd, symmetry);
        let layers: Vec<Layer> = even.zip(odd).map(|(even, odd)| Layer { even, odd }).collect();

        let (mut runs, mut blocks) = (Vec::new(), 0);
        for (layer, Layer { even, odd }) in layers.iter().enumerate() {
            let odd_tiles = odd.len().div_ceil(ROW_TILE);
            for even_columns in 0..even.len().div_ceil(COLUMN_TILE) {
                let row_tiles = match symmetry {
                    Symmetry::None => even.len().div_ceil(ROW_TILE),
                    Symmetry::Sides | Symmetry::Flips => even_columns * COLUMN_TILE / ROW_TILE + 1,
                };
                for even_rows in 0..row_tiles {
                    runs.push(Run { first_block: blocks, layer, even_rows, even_columns });
                    blocks +=
                        if symmetry == Symmetry::Sides { even_rows + 1 } else { odd_tiles } as u64;
                }
            }
        }
        Self { n, symmetry, layers, runs, blocks }
    }

    pub fn n(&self) -> usize {
        self.n
    }

    #[cfg(test)]
    pub fn symmetry(&self) -> Symmetry {
        self.symmetry
    }

    pub fn blocks(&self) -> u64 {
        self.blocks
    }

    /// `index` is below [`Self::blocks`].
    pub fn block(&self, index: u64) -> Block<'_> {
        let run = &self.runs[self.runs.partition_point(|run| run.first_block <= index) - 1];
        let Layer { even, odd } = &self.layers[run.layer];
        Block {
            even_rows: tile(even, ROW_TILE, run.even_rows),
            odd_rows: tile(odd, ROW_TILE, (index - run.first_block) as usize),
            even_columns: tile(even, COLUMN_TILE, run.even_columns),
        }
    }

    /// How many units this one stands for; 0 if another stands for it. Under [`Symmetry::Sides`]
    /// the odd columns bring a further factor of 2, 1 or 0: see [`Self::limit`].
    pub fn weight(&self, even_rows: Set, odd_rows: Set, even_columns: Set) -> u8 {
        let (re, ro, ce) = (even_rows.rank, odd_rows.rank, even_columns.rank);
        match self.symmetry {
            Symmetry::None => 1,
            Symmetry::Sides if ce >= re && re >= ro => {
                4 >> (u32::from(ce == re) + u32::from(re == ro))
            }
            Symmetry::Flips if ce >= re => {
                let flips = |rank: u32| u32::from(rank >= NOT_A_PALINDROME);
                1 << (flips(re) + flips(ce) + u32::from(ce != re))
            }
            Symmetry::Sides | Symmetry::Flips => 0,
        }
    }

    /// The number of units in `block` whose weight is not 0.
    pub fn units(&self, block: Block) -> usize {
        let Block { even_rows, odd_rows, even_columns } = block;
        let (least, most) = (even_rows[0], even_rows[even_rows.len() - 1]);
        let last_odd = odd_rows[odd_rows.len() - 1];
        if [least, most].iter().all(|&rows| self.weight(rows, last_odd, even_columns[0]) > 0) {
            return even_rows.len() * odd_rows.len() * even_columns.len();
        }
        let with = |&rows: &Set| {
            let odd = odd_rows.partition_point(|&odd| self.weight(rows, odd, rows) > 0);
            odd * even_columns.iter().filter(|columns| columns.rank >= rows.rank).count()
        };
        even_rows.iter().map(with).sum()
    }

    /// The rank that a unit's odd columns are compared with. Where all count alike, it is 0, as
    /// all their ranks are.
    pub fn limit(&self, even_columns: Set) -> u32 {
        if self.symmetry == Symmetry::Sides { even_columns.rank } else { 0 }
    }

    /// The sets of odd columns that the dark queens of `block` may take, if their ranks matter.
    pub fn ranked_odd_columns(&self, block: Block) -> &[Set] {
        let layer = &self.layers[block.odd_rows[0].lines.count_ones() as usize];
        if self.symmetry == Symmetry::Sides { &layer.odd } else { &[] }
    }
}

fn tile(sets: &[Set], size: usize, index: usize) -> &[Set] {
    &sets[index * size..sets.len().min((index + 1) * size)]
}

/// Added to a rank, so that sets of one weight are neighbours.
const NOT_A_PALINDROME: u32 = 1 << 16;

fn sets_by_size(n: usize, parity: Parity, symmetry: Symmetry) -> Vec<Vec<Set>> {
    let (width, all, order) = (parity.width(n), parity.all(n), parity.centre_first(n));
    // Central lines are the high digits, so the sets of a tile differ only near the edges.
    let code = |lines: u32| order.iter().fold(0, |code, line| code << 1 | lines >> (line / 2) & 1);
    let mut sets = vec![Vec::new(); width + 1];
    for lines in 0..=all {
        let rank = match (symmetry, parity) {
            (Symmetry::Sides, _) => code(lines).min(code(all ^ lines)),
            (Symmetry::Flips, Parity::Even) => match lines.reverse_bits() >> (32 - width) {
                flipped if flipped == lines => code(lines),
                flipped if code(flipped) > code(lines) => code(lines) + NOT_A_PALINDROME,
                _ => continue,
            },
            _ => code(lines),
        };
        sets[lines.count_ones() as usize].push(Set { lines, rank });
    }
    for sets in &mut sets {
        sets.sort_by_cached_key(|set| (set.rank, code(set.lines)));
    }
    sets
}
