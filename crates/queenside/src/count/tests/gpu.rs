//! Runs the real shaders, on the machine's best adapter.

use std::time::Duration;

use queenside_gpu::Tuning;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::{check_blocked_units, check_open_units, counted, some};
use crate::count::engine::Engine;
use crate::count::plan::Block;
use crate::count::split::Split;
use crate::count::{Algorithm, Kernel, MAX_N, Plan};
use crate::{Control, Error};

fn tuned(method: Algorithm, tune: impl FnOnce(&mut Tuning)) -> Engine {
    let mut engine = Engine::new(method, Kernel::Gpu).unwrap();
    let Engine::Gpu(gpu) = &mut engine else { panic!("the processor stood in for the GPU") };
    tune(&mut gpu.device.tuning);
    engine
}

fn gpu(tune: impl FnOnce(&mut Tuning)) -> Engine {
    tuned(Algorithm::Halves, tune)
}

/// With subgroup operations, and without.
fn by_pairs(tune: impl Fn(&mut Tuning)) -> [Engine; 2] {
    [1, 0].map(|subgroups| {
        tuned(Algorithm::Pairs, |tuning| {
            assert!(tuning.subgroups > 0, "this adapter cannot test subgroup operations");
            tuning.subgroups *= subgroups;
            tune(tuning);
        })
    })
}

fn check_blocks(engine: &Engine, plans: &[Plan], sizes: impl IntoIterator<Item = usize>) {
    let processor = Engine::new(Algorithm::Halves, Kernel::Auto).unwrap();
    let counts = sizes.into_iter().flat_map(|n| plans.iter().map(move |&plan| (n, plan)));
    for split in counts.filter(|&(n, plan)| plan.fits(n)).map(|(n, plan)| Split::open(n, plan)) {
        for index in 0..split.blocks.len() {
            let count = |engine| counted(engine, &split, split.blocks.block(index));
            assert_eq!(count(engine), count(&processor), "n = {}, block {index}", split.blocks.n());
        }
    }
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn every_block_of_small_boards_matches_the_processor() {
    check_blocks(&gpu(|_| ()), &Plan::ALL, 0..=15);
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
    let cramp = |groups, rounds, seeds| {
        gpu(|tuning| {
            let (least_rounds, workgroup_bytes) = (rounds, 32 << 10);
            *tuning = Tuning { groups, rounds, least_rounds, seeds, workgroup_bytes, ..*tuning };
        })
    };
    check_blocks(&cramp(3, 3, 100), &[Plan::One], [1, 8, 12, 13]);
    check_blocked_units(&[cramp(32, 32, 1000)]);
    check_blocks(&gpu(|tuning| tuning.groups = 2048), &[Plan::One], [14]);
}

/// Blocks drawn at random are nearly all balanced. The rest have the deepest stacks.
#[test]
#[ignore = "needs a GPU or lavapipe"]
fn units_of_every_balance_match_the_processor() {
    let engines = [Engine::new(Algorithm::Halves, Kernel::Auto).unwrap(), gpu(|_| ())];
    let mut random = Xoshiro256PlusPlus::seed_from_u64(3);
    for n in [20, 23] {
        let split = Split::open(n, Plan::One);
        let blocks: Vec<_> =
            (0..split.blocks.len()).map(|index| split.blocks.block(index)).collect();
        for layer in blocks.chunk_by(|a, b| a.layer() == b.layer()) {
            let units = cut(layer[random.random_range(0..layer.len())], 3, &mut random);
            let [expected, count] = engines.each_ref().map(|engine| counted(engine, &split, units));
            assert_eq!(count, expected, "n = {n}, {units:?}");
        }
    }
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
    let engines = [Engine::new(Algorithm::Halves, Kernel::Auto).unwrap(), gpu(|_| ())];
    let (split, mut random) = (Split::open(21, Plan::One), Xoshiro256PlusPlus::seed_from_u64(4));
    let mut visited = 0;
    for _ in 0..20 {
        let block = split.blocks.block(random.random_range(0..split.blocks.len()));
        let unit = cut(block, 1, &mut random);
        let count = |engine: &Engine| engine.count_block(&split, unit, &Control::new()).unwrap();
        assert_eq!(count(&engines[1]), count(&engines[0]), "{unit:?}");
        visited += count(&engines[1]).half_solutions;
    }
    assert!(visited > 0);
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn parts_cover_their_block_and_fit_the_device() {
    let engine = gpu(|_| ());
    for split in (0..=MAX_N).flat_map(|n| {
        Plan::ALL.into_iter().filter(move |plan| plan.fits(n)).map(move |plan| Split::open(n, plan))
    }) {
        for step in 0..20 {
            let block = split.blocks.block(split.blocks.len() * step / 20);
            let parts = engine.parts(&split, block);
            assert_eq!(parts.iter().map(|part| part.block.units()).sum::<usize>(), block.units());
            let most = queenside_gpu::most_units(split.widths().odd, block.layer() as u32);
            assert!(parts.iter().all(|part| part.block.units() <= most));
        }
    }
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn a_time_limit_ends_a_part_midway() {
    end_midway(Algorithm::Halves);
}

fn end_midway(method: Algorithm) {
    let (engine, split) = (tuned(method, |_| ()), Split::open(MAX_N, Plan::One));
    let block = split.blocks.block(split.blocks.len() / 2 + 100_000);
    let control = Control::new().time_limit(Duration::from_millis(200));
    let mut parts = engine.parts(&split, block).into_iter().cycle();
    let result = parts.try_for_each(|part| engine.count(&split, &part, &control).map(drop));
    assert!(matches!(result, Err(Error::TimedOut)), "{result:?}");
}

#[test]
#[ignore = "needs a GPU or lavapipe"]
fn pairs_match_the_processor_on_every_block_of_small_boards() {
    by_pairs(|_| ()).iter().for_each(|engine| check_blocks(engine, &Plan::ALL, 0..=15));
}

mod large_pairs {
    use super::*;

    #[test]
    #[ignore = "needs a GPU or lavapipe"]
    fn a_time_limit_ends_a_part_midway() {
        end_midway(Algorithm::Pairs);
    }

    #[test]
    #[ignore = "needs a GPU or lavapipe"]
    fn pairs_match_the_naive_count_on_units_of_every_size() {
        check_open_units(&by_pairs(|_| ()));
    }

    /// Their half-solutions are compared too, since a forecast rests on them.
    fn check_fans(engines: &[Engine], cases: impl IntoIterator<Item = (usize, usize, usize)>) {
        // To go on without subgroups would hide a fault in them.
        let control = Control::new().on_notice(|notice| panic!("{notice:?}"));
        let processor = Engine::new(Algorithm::Pairs, Kernel::Auto).unwrap();
        let (mut random, mut solutions) = (Xoshiro256PlusPlus::seed_from_u64(5), 0);
        for (n, layer, side) in cases {
            let split = Split::open(n, Plan::Two);
            let blocks = (0..split.blocks.len()).map(|index| split.blocks.block(index));
            let block = blocks.filter(|block| block.layer() == layer).choose(&mut random).unwrap();
            let units = cut(block, side, &mut random);
            let count = |engine: &Engine| engine.count_block(&split, units, &control).unwrap();
            let expected = count(&processor);
            engines
                .iter()
                .for_each(|engine| assert_eq!(count(engine), expected, "n = {n}, {units:?}"));
            solutions += expected.solutions;
        }
        assert!(solutions > 0);
    }

    #[test]
    #[ignore = "needs a GPU or lavapipe"]
    fn whole_fans_of_every_balance_match_the_processor() {
        let every_layer = (2..=8).map(|layer| (20, layer, 24));
        check_fans(&by_pairs(|_| ()), every_layer.chain([(21, 3, 24), (26, 8, 4), (29, 7, 2)]));
    }

    #[test]
    #[ignore = "needs a GPU or lavapipe"]
    fn a_subgroup_filters_several_lists_as_on_a_card_of_32_lanes() {
        for filterers in [4, 3] {
            let engine =
                tuned(Algorithm::Pairs, |tuning| (tuning.filterers, tuning.words) = (filterers, 2));
            check_fans(&[engine], [(18, 4, 12), (22, 6, 3)]);
        }
    }

    #[test]
    #[ignore = "needs a GPU or lavapipe"]
    fn lists_that_do_not_fit_are_split_and_never_cut() {
        let cases = [(18, 2, 6), (18, 6, 6), (22, 6, 3)];
        check_fans(&by_pairs(|tuning| (tuning.pool, tuning.words) = (1 << 10, 2)), cases);
        check_fans(&by_pairs(|tuning| (tuning.longest, tuning.fans) = (16, 1)), cases);
        check_fans(&by_pairs(|tuning| tuning.words = 2), [(24, 6, 4), (24, 8, 4)]);
        check_fans(&by_pairs(|tuning| tuning.words = 13), [(24, 8, 4)]);
    }
}
