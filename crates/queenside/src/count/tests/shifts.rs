//! Holds searches that serve many cuts to counts that share nothing.

use std::ops::Range;

use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{counted, engines, naive};
use crate::Control;
use crate::count::engine::Engine;
use crate::count::kernel::pairs::{Bunch, OPEN, Piece, SETS, cover};
use crate::count::plan::{Block, Plain, Set};
use crate::count::split::Split;
use crate::count::{Algorithm, MAX_N, Plan, run};

/// Where the lines of `set` are on the board that `cut` opens, which is mirrored if the cut is odd.
fn moved(n: usize, parity: usize, set: u32, cut: usize) -> [Set; 1] {
    let lines = (parity..n).step_by(2).filter(|line| set >> (line / 2) & 1 == 1);
    let lines = lines.map(|line| (line + 2 * n - cut) % n);
    let lines = lines.map(|line| if cut.is_multiple_of(2) { line } else { n - 1 - line });
    [Set { lines: lines.map(|line| 1 << (line / 2)).sum(), rank: 0 }]
}

/// Sets of the dark queens, all of weight 1.
struct Pattern {
    n: usize,
    even_rows: u32,
    odd_rows: Vec<u32>,
    even_columns: u32,
    row_cuts: Range<usize>,
    column_cuts: Range<usize>,
}

impl Pattern {
    /// Its odd rows are alike enough to share a stem.
    fn random(n: usize, layer: usize, sets: usize, cuts: [usize; 2], seed: u64) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let all = SETS.of_size(layer, n / 2);
        let [even_rows, odd, even_columns] =
            [(); 3].map(|()| all[random.random_range(0..all.len())]);
        let is_near = |set: &u32| (set ^ odd).count_ones() <= 2;
        let odd_rows = all.iter().copied().filter(is_near).sample(&mut random, sets);
        let [row_cuts, column_cuts] = cuts.map(|len| {
            let start = random.random_range(0..n);
            start..start + len
        });
        Self { n, even_rows, odd_rows, even_columns, row_cuts, column_cuts }
    }

    /// Every back end must agree with `count` at the first cut of the columns, and at the last.
    fn check(&self, count: impl Fn(Block) -> u128) -> u128 {
        let Self { n, even_rows, even_columns, .. } = *self;
        let layer = even_columns.count_ones() as usize;
        let bunch = |sets: &[u32]| Bunch { fans: cover(sets, 0, |set| vec![set]) };
        let odd_columns = Vec::from_iter(SETS.of_size(layer, n / 2).iter().map(|&set| (set, 1)));
        let piece = Piece {
            n,
            even_columns,
            odd_columns: &odd_columns,
            rows: [&bunch(&self.odd_rows), &bunch(&[even_rows ^ ((1 << (n / 2)) - 1)])],
            weights: vec![vec![1; self.odd_rows.len()]],
            column_cuts: self.column_cuts.clone(),
            row_cuts: self.row_cuts.clone(),
            gate: OPEN,
        };

        let rows = |cut| moved(n, 0, even_rows, cut);
        let is_first = |&cut: &usize| (0..cut % n).all(|earlier| rows(earlier) != rows(cut));
        let expected = [self.column_cuts.start, self.column_cuts.end - 1].map(|column_cut| {
            let even_columns = &moved(n, 0, even_columns, column_cut);
            let at = |cut| {
                let odd_rows = self.odd_rows.iter().flat_map(|&set| moved(n, 1, set, cut));
                count(Block {
                    even_rows: &rows(cut),
                    odd_rows: &Vec::from_iter(odd_rows),
                    even_columns,
                })
            };
            self.row_cuts.clone().filter(is_first).map(at).sum::<u128>()
        });
        for engine in engines(&[Algorithm::Pairs]) {
            let Engine::Pairs(kernel, pairs) = engine else { unreachable!() };
            let tallies = (pairs.backend)()(&piece, &Control::new()).unwrap().remove(0);
            let ends = [0, tallies.len() - 1].map(|at| tallies[at].solutions);
            assert_eq!(ends, expected, "{kernel}, n = {n}, layer {layer}");
        }
        expected[0] + expected[1]
    }
}

#[test]
fn cuts_of_every_even_size_match_the_naive_count() {
    for n in (2..=MAX_N).step_by(2) {
        let (sets, cuts) = if n <= 20 { (4, [n, n]) } else { (1, [2, 2]) };
        let mut patterns = (0..50).map(|seed| Pattern::random(n, n.div_ceil(4), sets, cuts, seed));
        let naive = |units: Block| naive::block(&vec![u32::MAX; n], units, None);
        assert!(patterns.any(|pattern| pattern.check(naive) > 0) || n == 2, "n = {n}");
    }
}

/// Lines in one clump leave the widest gaps, and so the most columns, stems and lanes in a search.
#[test]
fn long_runs_of_cuts_match_halves() {
    let halves = &engines(&[Algorithm::Halves])[0];
    for (n, layer, sets) in (0..=9).map(|layer| (18, layer, 20)).chain([(26, 7, 2)]) {
        let split = Split::new(Box::new(Plain::new(n)), &vec![u32::MAX; n]);
        let (clump, gap) = ((1 << layer) - 1, 2 * layer - usize::from(layer > 0)..n + 1);
        let pattern = Pattern {
            even_rows: if (2..n / 2).contains(&layer) { clump ^ 2 ^ 1 << layer } else { clump },
            even_columns: clump,
            row_cuts: if n < 26 { 0..n } else { gap.start + 4..gap.end },
            column_cuts: gap,
            ..Pattern::random(n, layer, sets, [0; 2], 1)
        };
        let found = pattern.check(|units| counted(halves, &split, units));
        assert!(found > 0 || layer.abs_diff(n / 4) > 1, "n = {n}, layer {layer}");
    }
}

/// The subtotal of each of `blocks`, which are of one bundle.
fn subtotals(split: &Split, engine: &Engine, blocks: Range<u64>) -> Vec<(u64, u128)> {
    let mut found = Vec::new();
    let finished = |block, subtotal| {
        found.push((block, subtotal));
        Ok(())
    };
    run::blocks(split, engine, [blocks].into_iter(), &Control::new(), finished).unwrap();
    found.sort_unstable();
    found
}

#[test]
fn bundles_give_each_block_its_own_subtotal() {
    let pairs = engines(&[Algorithm::Pairs]);
    for n in [8, 12, 14] {
        let (split, open) = (Split::open(n, Plan::Three), vec![u32::MAX; n]);
        for bundle in (0..split.blocks.bundles()).map(|index| split.blocks.bundle(index)) {
            let naive = |at| (at, naive::block(&open, split.blocks.block(at), Some(Plan::Three)));
            let expected: Vec<_> = bundle.clone().map(naive).collect();
            for engine in &pairs {
                assert_eq!(subtotals(&split, engine, bundle.clone()), expected, "n = {n}");
            }
            // A resumed count may lack any run of them.
            let rest = subtotals(&split, &pairs[0], bundle.start + 1..bundle.end);
            assert_eq!(rest, expected[1..], "n = {n}");
        }
    }
}

/// Only the lowest ranks are quick on a large board. They are the most symmetric too.
#[test]
fn light_bundles_of_large_boards_match_halves() {
    let [halves, pairs] = [Algorithm::Halves, Algorithm::Pairs].map(|method| engines(&[method]));
    for (n, rows) in [(20, 150), (24, 30), (28, 30)] {
        let split = Split::open(n, Plan::Three);
        let bundles = (0..split.blocks.bundles()).map(|index| split.blocks.bundle(index));
        let is_light = |bundle: &Range<u64>| {
            let block = split.blocks.block(bundle.start);
            block.layer() == n / 4 && block.odd_rows.len() <= rows && bundle.clone().count() > 1
        };
        let has_solutions = bundles.filter(is_light).rev().any(|bundle| {
            let expected = subtotals(&split, &halves[0], bundle.clone());
            assert_eq!(subtotals(&split, &pairs[0], bundle), expected, "n = {n}");
            expected.iter().any(|&(_, subtotal)| subtotal > 0)
        });
        assert!(has_solutions, "n = {n}");
    }
}
