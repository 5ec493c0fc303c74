//! Plan 2: a block is one Ce, with what Re and Ro hold on a few central lines. **Frozen.**

use std::cmp::Reverse;

use super::lines::{Lines, sorted_by};
use super::{Block, Blocks, Dealing, Set};
use crate::{Control, Result};

pub const NAME: &str = "colour-central-5";

/// A class fixes a central line for each even row of dark queens beyond this many, or for each odd
/// row of light ones. Its sets then still differ enough to be counted well together.
const SPARE: usize = 5;

/// The sets that agree on their central lines, in rising order of rank.
type Class = Vec<Set>;

/// The sets for one number of dark queens on odd rows.
struct Layer {
    even_rows: Vec<Class>,
    odd_rows: Vec<Class>,
    odd_columns: Vec<Set>,
}

/// The blocks of one set of even columns.
struct Run {
    first_block: u64,
    layer: usize,
    even_columns: [Set; 1],
}

pub struct Central {
    n: usize,
    even: Lines,
    layers: Vec<Layer>,
    runs: Vec<Run>,
    blocks: u64,
}

impl Central {
    pub fn new(n: usize) -> Self {
        let [even, odd] = Lines::both(n);
        let [even_sets, odd_sets] = if n.is_multiple_of(2) {
            [&even, &odd].map(|lines| lines.sets_by_size(|set| Some(lines.lesser_code(set))))
        } else {
            let rank = |set| Some(even.code(set)).filter(|&code| code <= even.code(even.flip(set)));
            [even.sets_by_size(rank), odd.sets_by_size(|set| Some(odd.code(set)))]
        };

        let mut plan = Self { n, even, layers: Vec::new(), runs: Vec::new(), blocks: 0 };
        for (layer, (even_sets, odd_sets)) in even_sets[n % 2..].iter().zip(odd_sets).enumerate() {
            plan.layers.push(Layer {
                even_rows: classes(&plan.even, even_sets, layer + n % 2),
                odd_rows: classes(&odd, &odd_sets, odd.width() - layer),
                odd_columns: odd_sets,
            });
            for &set in even_sets.iter().filter(|set| set.rank == plan.even.code(set.lines)) {
                let run = Run { first_block: plan.blocks, layer, even_columns: [set] };
                let [even_rows, odd_rows] = plan.rows(&run).map(Iterator::count);
                plan.blocks += (even_rows * odd_rows) as u64;
                plan.runs.push(run);
            }
        }
        plan
    }

    /// The classes of even rows and of odd rows, without the sets that outrank the run's columns.
    fn rows(&self, run: &Run) -> [impl Iterator<Item = &[Set]> + Clone + use<'_>; 2] {
        let Layer { even_rows, odd_rows, .. } = &self.layers[run.layer];
        let limit = run.even_columns[0].rank;
        let odd_limit = if self.n.is_multiple_of(2) { limit } else { u32::MAX };
        [(even_rows, limit), (odd_rows, odd_limit)].map(|(classes, limit)| {
            let classes = classes.iter().filter(move |class| class[0].rank <= limit);
            classes.map(move |class| &class[..class.partition_point(|set| set.rank <= limit)])
        })
    }
}

impl Blocks for Central {
    fn n(&self) -> usize {
        self.n
    }

    fn len(&self) -> u64 {
        self.blocks
    }

    fn block(&self, index: u64) -> Block<'_> {
        let run = &self.runs[self.runs.partition_point(|run| run.first_block <= index) - 1];
        let [mut even_rows, mut odd_rows] = self.rows(run);
        let (place, odd_classes) = ((index - run.first_block) as usize, odd_rows.clone().count());
        let rows = even_rows.nth(place / odd_classes).zip(odd_rows.nth(place % odd_classes));
        let (even_rows, odd_rows) = rows.expect("the run has this many blocks");
        Block { even_rows, odd_rows, even_columns: &run.even_columns }
    }

    fn weight(&self, even_rows: Set, odd_rows: Set, even_columns: Set) -> u8 {
        let (re, ro, ce) = (even_rows.rank, odd_rows.rank, even_columns.rank);
        let flips = |set: Set| u32::from(self.even.flip(set.lines) != set.lines);
        match self.n {
            0 => 1,
            n if n.is_multiple_of(2) => 4 >> u32::from(re.max(ro) == ce),
            _ => 1 << (flips(even_rows) + flips(even_columns) + u32::from(ce != re)),
        }
    }

    fn ranked_odd_columns(&self, layer: usize) -> Option<&[Set]> {
        self.n.is_multiple_of(2).then(|| &self.layers[layer].odd_columns[..])
    }

    fn dealing_order(&self, _: usize, control: &Control) -> Result<Dealing> {
        let kind = |block: Block| {
            let size = (block.units() as u64).pow(2).ilog2();
            (Reverse(size), block.layer(), self.even.outwardness(block.even_columns[0].lines))
        };
        sorted_by(self, kind, control)
    }
}

/// Sorts `sets` into classes by their most central lines: one for each of `rows` beyond [`SPARE`].
fn classes(lines: &Lines, sets: &[Set], rows: usize) -> Vec<Class> {
    let pattern = |set: &Set| lines.code(set.lines) >> (lines.width() - rows.saturating_sub(SPARE));
    let mut sets = sets.to_vec();
    sets.sort_by_cached_key(pattern);
    sets.chunk_by(|a, b| pattern(a) == pattern(b)).map(<[Set]>::to_vec).collect()
}
