//! Pins what ledgers rely on. Other orders, weights and deals would give the same totals, and turn
//! every stored subtotal into a wrong one. If one of these fails, undo the change.

use super::one::Tiles;
use super::{Block, Blocks, Plan};
use crate::Control;
use crate::count::engine::Engine;
use crate::count::shard::deal;
use crate::count::split::Split;
use crate::count::{Algorithm, Kernel, MAX_N, Shard};

fn checksum(numbers: impl Iterator<Item = u64>) -> u32 {
    crc32fast::hash(&numbers.flat_map(u64::to_le_bytes).collect::<Vec<u8>>())
}

/// Each method must give these subtotals for these blocks, given as n and the block's number.
fn check_subtotals(plan: Plan, blocks: &[(usize, u64, u128)]) {
    for method in [Algorithm::Halves, Algorithm::Pairs] {
        let engine = Engine::new(method, Kernel::Auto).unwrap();
        let count = |&(n, index, _)| {
            let split = Split::open(n, plan);
            let tally = engine.count_block(&split, split.blocks.block(index), &Control::new());
            (n, index, tally.unwrap().solutions)
        };
        assert_eq!(blocks.iter().map(count).collect::<Vec<_>>(), blocks, "{method}");
    }
}

#[test]
fn blocks_of_plan_1_keep_their_subtotals() {
    let blocks = [
        (16, 20, 837_100),
        (17, 30, 1_085_836),
        (18, 50, 17_152_920),
        (19, 100, 62_890_616),
        (20, 333, 196_729_224),
        (21, 777, 402_657_476),
        (22, 2000, 664_547_724),
        (23, 5000, 6_471_140_816),
        (24, 12_345, 22_986_804_624),
    ];
    check_subtotals(Plan::One, &blocks);
}

/// The subtotals come from a separate program, written from `docs/blocks.md`.
#[test]
fn blocks_of_plan_2_keep_their_subtotals() {
    let blocks = [
        (12, 20, 600),
        (13, 40, 920),
        (17, 200, 701_608),
        (20, 333, 420_804),
        (21, 1000, 112_480),
        (22, 777, 6_885_898),
        (23, 3000, 402_760),
    ];
    check_subtotals(Plan::Two, &blocks);
}

/// So do these.
#[test]
fn blocks_of_plan_3_keep_their_subtotals() {
    let blocks = [
        (12, 20, 246),
        (14, 50, 4550),
        (16, 200, 71_528),
        (18, 400, 1_058_110),
        (20, 150, 282_081),
    ];
    check_subtotals(Plan::Three, &blocks);
}

#[test]
fn blocks_keep_their_numbers_and_sets() {
    let pinned = Plan::ALL.map(|plan| {
        let counts: Vec<_> =
            (0..=MAX_N).filter(|&n| plan.fits(n)).map(|n| plan.blocks(n)).collect();
        let sets = counts.iter().flat_map(|blocks| {
            let some = (0..blocks.len()).step_by(1 + blocks.len() as usize / 500);
            let sets = some.map(|index| blocks.block(index));
            let sets = sets
                .flat_map(|block| [block.even_rows, block.odd_rows, block.even_columns].concat());
            sets.map(|set| u64::from(set.lines)).chain([blocks.len()])
        });
        (plan.blocks(28).len(), checksum(sets))
    });
    assert_eq!(pinned, [(1_196_218, 894_272_012), (86_306, 2_258_050), (468_520, 3_178_143_795)]);
}

#[test]
fn shards_keep_their_blocks() {
    let pinned = Plan::ALL.map(|plan| {
        let deal = |(n, of)| deal(&*plan.blocks(n), of, &Control::new()).unwrap();
        let cuts = match plan {
            Plan::Three => [(10, 7), (26, 7), (26, 300), (30, Shard::MAX)],
            _ => [9, 20, 23, 26].map(|n| (n, 7)),
        };
        let dealt = cuts.into_iter().flat_map(deal);
        checksum(dealt.flat_map(|(run, shard)| run.flat_map(move |at| [at, shard.index() as u64])))
    });
    assert_eq!(pinned, [3_401_963_507, 3_364_304_041, 3_549_990_627]);
}

#[test]
fn new_ledgers_keep_their_plans() {
    assert_eq!([0, 21, 22, 23, 32].map(|n| Plan::for_size(n).number()), [1, 1, 3, 2, 3]);
}

#[test]
fn shards_hold_every_block_once() {
    for (n, of) in [(0, 3), (9, 1), (9, 100), (19, 7), (22, 12)] {
        for blocks in Plan::ALL.iter().filter(|plan| plan.fits(n)).map(|plan| plan.blocks(n)) {
            let own =
                |index| Shard::new(index, of).unwrap().bundles(&*blocks, &Control::new()).unwrap();
            let mut dealt: Vec<u64> = (0..of).flat_map(own).flatten().collect();
            dealt.sort_unstable();
            assert!(dealt.into_iter().eq(0..blocks.len()));
        }
    }
}

#[test]
fn tiles_hold_every_block_once() {
    let blocks = Plan::Three.blocks(28);
    let mut tiles = Vec::from_iter(blocks.dealing_order(2000, &Control::new()).unwrap());
    tiles.sort_by_key(|tile| tile.start);
    assert!(
        tiles.len() as u64 > blocks.bundles() && tiles.into_iter().flatten().eq(0..blocks.len())
    );
}

#[test]
fn plan_1_deals_by_the_units_that_have_a_weight() {
    for plan in [17, 18, 20].map(Tiles::new) {
        for block in (0..plan.len()).map(|index| plan.block(index)) {
            let weight = |unit: Block| {
                plan.weight(unit.even_rows[0], unit.odd_rows[0], unit.even_columns[0])
            };
            let units = block.cut(1, 1).filter(|&unit| weight(unit) > 0);
            assert_eq!(plan.weighty_units(block), units.count());
        }
    }
}

/// Totals cannot be checked on large boards, but this can: if every choice of the four sets held
/// one solution, the weights would have to add up to the number of choices.
#[test]
fn the_weights_of_later_plans_add_up_to_every_choice_of_sets() {
    let choose = |width: usize, size: usize| {
        (0..size).fold(1, |ways, at| ways * (width - at) / (at + 1)) as u128
    };
    let on_plan_3 = (0..=30).step_by(2).map(|n| (n, Plan::Three));
    for (n, plan) in (0..=MAX_N).map(|n| (n, Plan::Two)).chain(on_plan_3) {
        let (blocks, mut total) = (plan.blocks(n), 0);
        for block in (0..blocks.len()).map(|index| blocks.block(index)) {
            let columns = block.even_columns[0];
            let odd_columns = match blocks.ranked_odd_columns(block.layer()) {
                Some(sets) => {
                    let below = |rank| sets.partition_point(|set| set.rank < rank) as u128;
                    below(columns.rank) + below(columns.rank + 1)
                }
                None => choose(n / 2, block.layer()),
            };
            // Of the odd rows, only those that tie with the columns can weigh differently.
            let (below, tied) = block
                .odd_rows
                .split_at(block.odd_rows.partition_point(|set| set.rank < columns.rank));
            for odd_rows in [below, tied].into_iter().filter(|sets| !sets.is_empty()) {
                let weight = |&even| u64::from(blocks.weight(even, odd_rows[0], columns));
                let weights: u64 = block.even_rows.iter().map(weight).sum();
                total += u128::from(weights) * odd_rows.len() as u128 * odd_columns;
            }
        }
        let choices = |layer| (choose(n.div_ceil(2), layer + n % 2) * choose(n / 2, layer)).pow(2);
        assert_eq!(total, (0..=n / 2).map(choices).sum(), "n = {n}, plan {plan}");
    }
}
