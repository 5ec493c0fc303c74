//! Holds single units and blocks against a naive count. Totals of small boards cannot show a
//! shift or a counter that is too narrow, and totals of large ones take too long.

#[cfg(feature = "gpu")]
mod gpu;
mod naive;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::engine::Engine;
use super::plan::{Block, Plan, Set, Symmetry};
use super::split::Split;
use super::{Kernel, MAX_N, on_open_squares, run};
use crate::Control;

/// Every engine that this processor can run.
fn engines() -> Vec<Engine> {
    Kernel::available().into_iter().map(|kernel| Engine::new(kernel).unwrap()).collect()
}

fn counted(engine: &Engine, split: &Split, block: Block) -> u128 {
    let count = |part| engine.count(split, part, &Control::new()).unwrap().solutions;
    engine.parts(split, block).into_iter().map(count).sum()
}

/// A run of at most `len` neighbours.
fn some<'a>(sets: &'a [Set], len: usize, random: &mut Xoshiro256PlusPlus) -> &'a [Set] {
    sets.chunks(len).collect::<Vec<_>>().choose(random).unwrap()
}

/// Compares `engines` with the naive count on small cuts of random blocks, until one has solutions.
fn check_units(engines: &[Engine], split: &Split, open_by_row: &[u32], side: usize, seed: u64) {
    let (n, mut random) = (open_by_row.len(), Xoshiro256PlusPlus::seed_from_u64(seed));
    for _ in 0..200 {
        let block = split.plan.block(random.random_range(0..split.plan.blocks()));
        // On large boards, the naive count is too slow for lopsided colours.
        if n > 24 && (4 * block.even_rows[0].lines.count_ones() as usize).abs_diff(n) > 3 {
            continue;
        }
        let units = Block {
            even_rows: some(block.even_rows, side, &mut random),
            odd_rows: some(block.odd_rows, side, &mut random),
            even_columns: some(block.even_columns, side, &mut random),
        };
        let expected = naive::block(open_by_row, units, split.plan.symmetry() != Symmetry::None);
        for engine in engines {
            assert_eq!(
                counted(engine, split, units),
                expected,
                "{}, n = {n}, {units:?}",
                engine.kernel()
            );
        }
        if expected > 0 {
            return;
        }
    }
    assert!(n == 2 || n == 3, "no unit with solutions was drawn at n = {n}");
}

fn check_open_units(engines: &[Engine]) {
    for n in 0..=MAX_N {
        let side = if n <= 22 { 3 } else { 1 };
        check_units(engines, &Split::open(n), &vec![u32::MAX; n], side, n as u64);
    }
}

#[test]
fn units_of_every_size_match_the_naive_count() {
    check_open_units(&engines());
}

/// Blocked squares thin the search, so that several units, sharing rows, fit the time at any size.
fn check_blocked_units(engines: &[Engine]) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for n in 12..=MAX_N {
        let open = if n > 24 { 0.6 } else { 0.85 };
        let mut row = |_| (0..n).map(|column| u32::from(random.random_bool(open)) << column).sum();
        let open_by_row: Vec<u32> = (0..n).map(&mut row).collect();
        let split = Split::new(Plan::with_symmetry(n, Symmetry::None), &open_by_row);
        check_units(engines, &split, &open_by_row, 3, n as u64);
    }
}

#[test]
fn neighbouring_units_with_blocked_squares_match_the_naive_count() {
    check_blocked_units(&engines());
}

#[test]
fn whole_blocks_match_the_naive_count() {
    for n in [11, 12, 13, 14] {
        let split = Split::open(n);
        for index in 0..split.plan.blocks() {
            let block = split.plan.block(index);
            let expected = naive::block(&vec![u32::MAX; n], block, true);
            for engine in engines() {
                assert_eq!(counted(&engine, &split, block), expected, "n = {n}, block {index}");
            }
        }
    }
}

#[test]
fn blocked_boards_match_a_search_of_the_whole_board() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    for n in (0..=13).chain(8..=13) {
        let mut row = |_| random.random::<u32>() | random.random::<u32>() | random.random::<u32>();
        let open_by_row: Vec<u32> = (0..n).map(&mut row).collect();
        assert_eq!(
            on_open_squares(&open_by_row, &Control::new()).unwrap(),
            naive::board(&open_by_row)
        );
    }
}

#[test]
fn the_scattered_order_is_a_permutation() {
    for count in (0..200).chain([1_196_218]) {
        let mut order: Vec<u64> = run::scattered(count).collect();
        order.sort_unstable();
        assert!(order.into_iter().eq(0..count));
    }
}
