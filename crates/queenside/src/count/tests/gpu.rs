//! Runs the real shaders, on the machine's best adapter.

use std::time::Duration;

use queenside_gpu::Tuning;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{check_blocked_units, check_open_units, counted, some};
use crate::count::engine::Engine;
use crate::count::plan::Block;
use crate::count::split::Split;
use crate::count::{Kernel, MAX_N};
use crate::{Control, Error};

fn gpu(tune: impl FnOnce(&mut Tuning)) -> Engine {
    let mut engine = Engine::new(Kernel::Gpu).unwrap();
    let Engine::Gpu(gpu) = &mut engine else { panic!("the processor stood in for the GPU") };
    tune(&mut gpu.0.tuning);
    engine
}

fn check_blocks(engine: &Engine, sizes: impl IntoIterator<Item = usize>) {
    let processor = Engine::new(Kernel::Auto).unwrap();
    for split in sizes.into_iter().map(Split::open) {
        for index in 0..split.plan.blocks() {
            let count = |engine| counted(engine, &split, split.plan.block(index));
            assert_eq!(count(engine), count(&processor), "n = {}, block {index}", split.plan.n());
        }
    }
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn every_block_of_small_boards_matches_the_processor() {
    check_blocks(&gpu(|_| ()), 0..=15);
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn units_of_every_size_match_the_naive_count() {
    check_open_units(&[gpu(|_| ())]);
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn neighbouring_units_with_blocked_squares_match_the_naive_count() {
    check_blocked_units(&[gpu(|_| ())]);
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn the_tuning_changes_no_count() {
    // These break off tasks and lists of seeds again and again, and make large tables spill.
    let cramped = Tuning { groups: 3, rounds: 3..=3, seeds: 100, workgroup_bytes: 32 << 10 };
    check_blocks(&gpu(|tuning| *tuning = cramped.clone()), [1, 8, 12, 13]);
    let spilling = Tuning { groups: 32, rounds: 32..=32, seeds: 1000, ..cramped };
    check_blocked_units(&[gpu(|tuning| *tuning = spilling)]);
    check_blocks(&gpu(|tuning| tuning.groups = 2048), [14]);
}

/// Blocks drawn at random are nearly all balanced. The rest have the deepest stacks.
#[test]
#[ignore = "needs a GPU or lavapipe"]
fn units_of_every_balance_match_the_processor() {
    let engines = [Engine::new(Kernel::Auto).unwrap(), gpu(|_| ())];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    for n in [20, 23] {
        let split = Split::open(n);
        let blocks: Vec<_> =
            (0..split.plan.blocks()).map(|index| split.plan.block(index)).collect();
        for layer in blocks.chunk_by(|a, b| dark_odd_rows(a) == dark_odd_rows(b)) {
            let units = cut(layer[random.random_range(0..layer.len())], 3, &mut random);
            let [expected, count] = engines.each_ref().map(|engine| counted(engine, &split, units));
            assert_eq!(count, expected, "n = {n}, {units:?}");
        }
    }
}

fn dark_odd_rows(block: &Block) -> u32 {
    block.odd_rows[0].lines.count_ones()
}

fn cut<'a>(block: Block<'a>, side: usize, random: &mut Xoshiro256PlusPlus) -> Block<'a> {
    Block {
        even_rows: some(block.even_rows, side, random),
        odd_rows: some(block.odd_rows, side, random),
        even_columns: some(block.even_columns, side, random),
    }
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn a_unit_visits_the_same_half_solutions_as_on_the_processor() {
    let engines = [Engine::new(Kernel::Auto).unwrap(), gpu(|_| ())];
    let (split, mut random) = (Split::open(21), Xoshiro256PlusPlus::seed_from_u64(4));
    let mut visited = 0;
    for _ in 0..20 {
        let block = split.plan.block(random.random_range(0..split.plan.blocks()));
        let unit = cut(block, 1, &mut random);
        let count = |engine: &Engine| engine.count(&split, unit, &Control::new()).unwrap();
        assert_eq!(count(&engines[1]), count(&engines[0]), "{unit:?}");
        visited += count(&engines[1]).half_solutions;
    }
    assert!(visited > 0);
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn parts_cover_their_block_and_fit_the_device() {
    let engine = gpu(|_| ());
    let units = |part: &Block| part.even_rows.len() * part.odd_rows.len() * part.even_columns.len();
    for split in (0..=MAX_N).map(Split::open) {
        for step in 0..20 {
            let block = split.plan.block(split.plan.blocks() * step / 20);
            let parts = engine.parts(&split, block);
            assert_eq!(parts.iter().map(units).sum::<usize>(), units(&block));
            let most = queenside_gpu::most_units(split.widths().odd, dark_odd_rows(&block));
            assert!(parts.iter().all(|part| units(part) <= most));
        }
    }
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn a_time_limit_ends_a_part_midway() {
    let (engine, split) = (gpu(|_| ()), Split::open(MAX_N));
    let block = split.plan.block(split.plan.blocks() / 2 + 100_000);
    let control = Control::new().time_limit(Duration::from_millis(200));
    let mut parts = engine.parts(&split, block).into_iter().cycle();
    let result = parts.try_for_each(|part| engine.count(&split, part, &control).map(drop));
    assert!(matches!(result, Err(Error::TimedOut)), "{result:?}");
}
