//! Pins what ledgers rely on. Other orders, weights and deals would give the same totals, and turn
//! every stored subtotal into a wrong one. If one of these fails, undo the change.

use crate::Control;
use crate::count::engine::Engine;
use crate::count::plan::{Block, Plan};
use crate::count::shard::deal;
use crate::count::split::Split;
use crate::count::{Kernel, MAX_N, Shard};

fn checksum(numbers: impl Iterator<Item = u64>) -> u32 {
    crc32fast::hash(&numbers.flat_map(u64::to_le_bytes).collect::<Vec<u8>>())
}

#[test]
fn blocks_keep_their_subtotals() {
    let engine = Engine::new(Kernel::Auto).unwrap();
    let blocks = [
        (16, 20),
        (17, 30),
        (18, 50),
        (19, 100),
        (20, 333),
        (21, 777),
        (22, 2000),
        (23, 5000),
        (24, 12_345),
    ];
    let subtotals = blocks.map(|(n, index)| {
        let split = Split::open(n);
        let count = |part| engine.count(&split, part, &Control::new()).unwrap().solutions;
        engine.parts(&split, split.plan.block(index)).into_iter().map(count).sum::<u128>()
    });
    assert_eq!(
        subtotals,
        [
            837100,
            1085836,
            17152920,
            62890616,
            196729224,
            402657476,
            664547724,
            6471140816,
            22986804624
        ]
    );
}

#[test]
fn blocks_keep_their_numbers_and_sets() {
    let plans: Vec<Plan> = (0..=MAX_N).map(Plan::new).collect();
    let sets = plans.iter().flat_map(|plan| {
        let blocks = (0..plan.blocks())
            .step_by(1 + plan.blocks() as usize / 500)
            .map(|index| plan.block(index));
        let sets =
            blocks.flat_map(|block| [block.even_rows, block.odd_rows, block.even_columns].concat());
        sets.map(|set| u64::from(set.lines)).chain([plan.blocks()])
    });
    assert_eq!(
        (plans[27].blocks(), plans[28].blocks(), checksum(sets)),
        (454_031, 1_196_218, 894_272_012)
    );
}

#[test]
fn shards_keep_their_blocks() {
    let dealt =
        [9, 20, 23, 26].into_iter().flat_map(|n| deal(&Plan::new(n), 7, &Control::new()).unwrap());
    assert_eq!(
        checksum(dealt.flat_map(|(block, shard)| [block, shard.index() as u64])),
        3_401_963_507
    );
}

#[test]
fn shards_hold_every_block_once() {
    for (n, of) in [(0, 3), (9, 1), (9, 100), (19, 7), (22, 12)] {
        let plan = Plan::new(n);
        let mut blocks: Vec<u64> = (0..of)
            .flat_map(|index| {
                Shard::new(index, of).unwrap().blocks(&plan, &Control::new()).unwrap()
            })
            .collect();
        blocks.sort_unstable();
        assert!(blocks.into_iter().eq(0..plan.blocks()));
    }
}

#[test]
fn the_units_of_a_block_are_those_with_a_weight() {
    for plan in [17, 18, 20].map(Plan::new) {
        for block in (0..plan.blocks()).map(|index| plan.block(index)) {
            let weight = |unit: Block| {
                plan.weight(unit.even_rows[0], unit.odd_rows[0], unit.even_columns[0])
            };
            assert_eq!(plan.units(block), block.cut(1, 1).filter(|&unit| weight(unit) > 0).count());
        }
    }
}
