//! Plan 3, for even n: a block is one Ce and one bracelet of Re, with every Ro. **Frozen.**
//!
//! A set keeps its rank when it is moved along its lines. So the blocks of a bundle, which hold the
//! same half-solutions in different places, can share their searches.

use std::cmp::Reverse;
use std::ops::Range;

use super::{Block, Blocks, Dealing, Set};
use crate::{Control, Result};

pub const NAME: &str = "colour-bracelets";

/// For many shards a bundle is dealt in tiles, but never more than one for this many bracelets.
const TILE: u64 = 32;

/// The subsets of a ring of lines.
struct Ring {
    width: usize,
    /// By set, the least of its bracelet: its images under turning and flipping.
    names: Vec<u32>,
}

impl Ring {
    fn new(width: usize) -> Self {
        let ring = Self { width, names: Vec::new() };
        let all = ring.complement(0);
        let turns = |set: u32| (0..width).map(move |by| (set | set << width) >> by & all);
        let name = |set| turns(set).chain(turns(ring.flip(set))).fold(set, u32::min);
        Self { width, names: (0..=all).map(name).collect() }
    }

    fn sets(&self) -> Range<u32> {
        0..1 << self.width
    }

    fn complement(&self, set: u32) -> u32 {
        set ^ ((1 << self.width) - 1)
    }

    fn flip(&self, set: u32) -> u32 {
        set.reverse_bits().unbounded_shr(32 - self.width as u32)
    }

    fn name(&self, set: u32) -> u32 {
        self.names[set as usize]
    }

    /// The least of its bracelet and its complement's.
    fn class(&self, set: u32) -> u32 {
        self.name(set).min(self.name(self.complement(set)))
    }

    /// The least that it can be slid to, as it is or flipped.
    fn shape(&self, set: u32) -> u32 {
        let slid = |set: u32| set.unbounded_shr(set.trailing_zeros());
        slid(set).min(slid(self.flip(set)))
    }

    /// In order of rank. A symmetric class has fewer shifts to share, so it is best outranked.
    fn classes(&self) -> Vec<u32> {
        let mut members: Vec<u32> = self.sets().map(|set| self.class(set)).collect();
        members.sort_unstable();
        let mut classes: Vec<&[u32]> = members.chunk_by(u32::eq).collect();
        classes.sort_by_key(|members| members.len());
        classes.iter().map(|members| members[0]).collect()
    }

    /// Whether its bracelet stands for its complement's too.
    fn leads(&self, set: u32) -> bool {
        let worth = |set: u32| (set.count_ones(), Reverse(self.name(set)));
        worth(set) >= worth(self.complement(set))
    }
}

/// The sets of one size, in order of rank and then of name.
struct Layer {
    sets: Vec<Set>,
    /// The places of each bracelet's sets.
    bracelets: Vec<Range<usize>>,
}

/// The blocks whose even columns have one shape.
struct Bundle {
    blocks: Range<u64>,
    layer: usize,
    even_columns: Vec<Set>,
    /// How many of the layer's do not outrank it.
    bracelets: usize,
}

pub struct Bracelets {
    ring: Ring,
    layers: Vec<Layer>,
    bundles: Vec<Bundle>,
}

impl Bracelets {
    pub fn new(n: usize) -> Self {
        let ring = Ring::new(n / 2);
        let mut ranks = vec![0; ring.names.len()];
        ring.classes().into_iter().zip(0..).for_each(|(class, rank)| ranks[class as usize] = rank);
        let ranked = |lines| Set { lines, rank: ranks[ring.class(lines) as usize] };

        let (mut layers, mut bundles, mut end) = (Vec::new(), Vec::new(), 0);
        for layer in 0..=ring.width {
            let sets = ring.sets().filter(|set| set.count_ones() as usize == layer);
            let mut sets: Vec<Set> = sets.map(ranked).collect();
            sets.sort_by_key(|set| (set.rank, ring.name(set.lines)));
            let mut bracelets: Vec<Range<usize>> = Vec::new();
            for bracelet in sets.chunk_by(|a, b| ring.name(a.lines) == ring.name(b.lines)) {
                let start = bracelets.last().map_or(0, |last| last.end);
                bracelets.push(start..start + bracelet.len());
            }

            let mut columns = sets.clone();
            columns.retain(|set| ring.leads(set.lines));
            columns.sort_by_key(|set| (set.rank, ring.shape(set.lines)));
            for alike in columns.chunk_by(|a, b| ring.shape(a.lines) == ring.shape(b.lines)) {
                let is_allowed = |places: &Range<usize>| sets[places.start].rank <= alike[0].rank;
                let bracelets = bracelets.partition_point(is_allowed);
                let blocks = end..end + (bracelets * alike.len()) as u64;
                end = blocks.end;
                bundles.push(Bundle { blocks, layer, even_columns: alike.to_vec(), bracelets });
            }
            layers.push(Layer { sets, bracelets });
        }
        Self { ring, layers, bundles }
    }

    /// The sets that do not outrank the columns of `bundle`.
    fn rows(&self, bundle: &Bundle) -> &[Set] {
        let Layer { sets, bracelets } = &self.layers[bundle.layer];
        &sets[..bracelets[bundle.bracelets - 1].end]
    }

    /// Roughly what one bracelet of `bundle` costs, with all its even columns. They share much.
    fn bracelet_size(&self, bundle: &Bundle) -> u64 {
        let (excess, sets) =
            (2 * bundle.layer - self.ring.width, self.layers[bundle.layer].sets.len());
        (self.rows(bundle).len() * sets * (bundle.even_columns.len() + 2)) as u64
            * (9 + excess * excess) as u64
    }
}

impl Blocks for Bracelets {
    fn n(&self) -> usize {
        2 * self.ring.width
    }

    fn len(&self) -> u64 {
        self.bundles.last().map_or(0, |last| last.blocks.end)
    }

    fn block(&self, index: u64) -> Block<'_> {
        let bundle = &self.bundles[self.bundles.partition_point(|at| at.blocks.end <= index)];
        let (place, columns) = ((index - bundle.blocks.start) as usize, &bundle.even_columns);
        let (rows, bracelets) = (self.rows(bundle), &self.layers[bundle.layer].bracelets);
        Block {
            even_rows: &rows[bracelets[place / columns.len()].clone()],
            odd_rows: rows,
            even_columns: &columns[place % columns.len()..][..1],
        }
    }

    fn bundles(&self) -> u64 {
        self.bundles.len() as u64
    }

    fn bundle(&self, index: u64) -> Range<u64> {
        self.bundles[index as usize].blocks.clone()
    }

    fn weight(&self, even_rows: Set, odd_rows: Set, even_columns: Set) -> u8 {
        let ties = even_rows.rank.max(odd_rows.rank) == even_columns.rank;
        let both_lead = self.ring.leads(self.ring.complement(even_columns.lines));
        4 >> (u32::from(ties) + u32::from(both_lead))
    }

    fn ranked_odd_columns(&self, layer: usize) -> Option<&[Set]> {
        Some(&self.layers[layer].sets)
    }

    fn dealing_order(&self, shards: usize, _: &Control) -> Result<Dealing> {
        let size = |bundle: &Bundle, blocks: &Range<u64>| {
            self.bracelet_size(bundle)
                * ((blocks.end - blocks.start) / bundle.even_columns.len() as u64)
        };
        let whole: u64 = self.bundles.iter().map(|bundle| size(bundle, &bundle.blocks)).sum();
        let mut tiles = Vec::new();
        for bundle in &self.bundles {
            let (bracelets, columns) = (bundle.bracelets as u64, bundle.even_columns.len() as u64);
            let wanted = (2 * shards as u64 * size(bundle, &bundle.blocks)).div_ceil(whole);
            let count = wanted.min(bracelets.div_ceil(TILE));
            let start = |tile| bundle.blocks.start + tile * bracelets / count * columns;
            let sized = |blocks: Range<u64>| (Reverse(size(bundle, &blocks)), blocks);
            tiles.extend((0..count).map(|tile| sized(start(tile)..start(tile + 1))));
        }
        tiles.sort_by_key(|&(size, _)| size);
        Ok(Box::new(tiles.into_iter().map(|(_, blocks)| blocks)))
    }
}
