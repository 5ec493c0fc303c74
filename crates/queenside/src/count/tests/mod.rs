//! Holds single units and blocks against a naive count. Totals of small boards cannot show a
//! shift or a counter that is too narrow, and totals of large ones take too long.

#[cfg(feature = "gpu")]
mod gpu;
mod naive;
mod shifts;

use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::engine::Engine;
use super::plan::{Block, Plain, Plan, Set};
use super::split::Split;
use super::{Algorithm, Kernel, MAX_N, on_open_squares};
use crate::Control;

/// Each of these methods, on every kernel that this processor can run.
fn engines(methods: &[Algorithm]) -> Vec<Engine> {
    let on = |kernel| methods.iter().map(move |&method| Engine::new(method, kernel).unwrap());
    let engines = Kernel::available().into_iter().flat_map(on);
    // Later processors pass over the first AVX-512 instructions.
    #[cfg(target_arch = "x86_64")]
    let engines = engines.chain(
        super::kernel::pairs::avx512::detect_first()
            .filter(|_| methods.contains(&Algorithm::Pairs))
            .map(|backend| Engine::Pairs(Kernel::Avx512, super::engine::Pairs::new(backend, 21))),
    );
    engines.collect()
}

#[test]
fn a_back_end_is_tested_or_is_named_as_not_run() {
    let built: &[_] = match std::env::consts::ARCH {
        "x86_64" => &[Kernel::Avx2, Kernel::Avx512],
        "aarch64" => &[Kernel::Neon],
        _ => &[],
    };
    let tested = engines(BOTH);
    for &kernel in built {
        let is_tested = tested.iter().any(|engine| engine.kernel() == kernel);
        assert_eq!(is_tested, Engine::new(Algorithm::Halves, kernel).is_ok());
        if !is_tested {
            // The harness would swallow `eprintln!`.
            let line = format!(
                "\nNOT RUN: every test of the {kernel} kernel, which this processor lacks\n"
            );
            std::io::Write::write_all(&mut std::io::stderr(), line.as_bytes()).unwrap();
        }
    }
}

const BOTH: &[Algorithm] = &[Algorithm::Halves, Algorithm::Pairs];

fn counted(engine: &Engine, split: &Split, block: Block) -> u128 {
    engine.count_block(split, block, &Control::new()).unwrap().solutions
}

/// A run of at most `len` neighbours.
fn some<'a>(sets: &'a [Set], len: usize, random: &mut Xoshiro256PlusPlus) -> &'a [Set] {
    sets.chunks(len).collect::<Vec<_>>().choose(random).unwrap()
}

/// Compares `engines` with the naive count on small cuts of random blocks, until one has solutions.
/// Without a plan, the board may have blocked squares.
fn check_units(engines: &[Engine], plan: Option<Plan>, open_by_row: &[u32], side: usize) {
    let n = open_by_row.len();
    let mut random = Xoshiro256PlusPlus::seed_from_u64(n as u64);
    let blocks = plan.map_or_else(|| Box::new(Plain::new(n)) as _, |plan| plan.blocks(n));
    let split = &Split::new(blocks, open_by_row);
    for _ in 0..200 {
        let block = split.blocks.block(random.random_range(0..split.blocks.len()));
        // On large boards, the naive count is too slow for lopsided colours.
        if n > 24 && (4 * block.even_rows[0].lines.count_ones() as usize).abs_diff(n) > 3 {
            continue;
        }
        let units = Block {
            even_rows: some(block.even_rows, side, &mut random),
            odd_rows: some(block.odd_rows, side, &mut random),
            even_columns: some(block.even_columns, side, &mut random),
        };
        let expected = naive::block(open_by_row, units, plan);
        for engine in engines {
            assert_eq!(
                counted(engine, split, units),
                expected,
                "{} on {}, n = {n}, {plan:?}, {units:?}",
                engine.method(),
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
        // Plans 2 and 3 have units of one kind, and the naive count is slow on large boards.
        let has_turn = |&plan: &Plan| n <= 24 || plan == Plan::One || plan == Plan::for_size(n);
        for plan in Plan::ALL.into_iter().filter(|plan| plan.fits(n)).filter(has_turn) {
            check_units(engines, Some(plan), &vec![u32::MAX; n], side);
        }
    }
}

#[test]
fn units_of_every_size_match_the_naive_count() {
    check_open_units(&engines(BOTH));
}

/// Blocked squares thin the search, so that several units, sharing rows, fit the time at any size.
fn check_blocked_units(engines: &[Engine]) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    for n in 12..=MAX_N {
        let open = if n > 24 { 0.6 } else { 0.85 };
        let mut row = |_| (0..n).map(|column| u32::from(random.random_bool(open)) << column).sum();
        let open_by_row: Vec<u32> = (0..n).map(&mut row).collect();
        check_units(engines, None, &open_by_row, 3);
    }
}

#[test]
fn neighbouring_units_with_blocked_squares_match_the_naive_count() {
    check_blocked_units(&engines(&[Algorithm::Halves]));
}

#[test]
fn whole_blocks_match_the_naive_count() {
    let engines = engines(BOTH);
    for (n, plan) in (11..=13).flat_map(|n| [Plan::One, Plan::Two].map(|plan| (n, plan))) {
        let split = Split::open(n, plan);
        for index in 0..split.blocks.len() {
            let block = split.blocks.block(index);
            let expected = naive::block(&vec![u32::MAX; n], block, Some(plan));
            for engine in &engines {
                assert_eq!(
                    counted(engine, &split, block),
                    expected,
                    "n = {n}, {plan:?}, block {index}"
                );
            }
        }
    }
}

/// A single unit fills one lane of one fan, and random ones are nearly all balanced.
#[test]
fn fans_of_every_balance_match_halves_on_large_boards() {
    let (pairs, halves) = (engines(&[Algorithm::Pairs]), &engines(&[Algorithm::Halves])[0]);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(5);
    let every_layer = [20, 21].into_iter().flat_map(|n| (0..=10).map(move |layer| (n, layer, 24)));
    for (n, layer, side) in every_layer.chain([(26, 8, 6), (27, 5, 6), (30, 7, 3), (32, 8, 2)]) {
        let split = Split::open(n, Plan::Two);
        let blocks = (0..split.blocks.len()).map(|index| split.blocks.block(index));
        let Some(block) = blocks.filter(|block| block.layer() == layer).choose(&mut random) else {
            continue;
        };
        let (even_rows, odd_rows) =
            (some(block.even_rows, side, &mut random), some(block.odd_rows, side, &mut random));
        let units = Block { even_rows, odd_rows, ..block };
        let expected = counted(halves, &split, units);
        for engine in &pairs {
            assert_eq!(
                counted(engine, &split, units),
                expected,
                "{}, n = {n}, {units:?}",
                engine.kernel()
            );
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
