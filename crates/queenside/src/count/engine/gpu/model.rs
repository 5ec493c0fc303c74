//! Samples a count for the models of both shaders.

use queenside_gpu::model::{self, Costs};
use rand::distr::weighted::WeightedIndex;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::prelude::*;

use super::super::bunches::Cutter;
use super::pieces;
use crate::count::Plan;
use crate::count::split::Split;

/// The default tuning of a discrete card.
const TABLE_BYTES: usize = 512 << 20;
const FANS: usize = 6;

/// For the benchmark, and no part of the API: the table entries of a count by `plan`, and what halves
/// and pairs do for each. n is from 8 to 32.
#[doc(hidden)]
pub fn gpu_model(n: usize, plan: Plan, samples: u64) -> (f64, [Costs; 2]) {
    let (split, cutter) = (&Split::open(n, plan), &Cutter::new(pieces::EFFORT_FROM));
    let sizes = (0..split.blocks.len()).map(|index| {
        let block = split.blocks.block(index);
        block.entries(n) * u64::from(pieces::has_pairs(split, block))
    });
    let Ok(sizes) = WeightedIndex::new(sizes) else { return Default::default() };
    let sample = |seed| {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let block = split.blocks.block(random.sample(&sizes) as u64);
        let all = pieces::cut(cutter, split, block, TABLE_BYTES, FANS).concat();
        let work = pieces::spell(split, block, &all);
        let piece = work.pieces.choose_weighted(&mut random, |piece| piece.weights.len()).ok()?;
        let share = |units: usize| units as f64 / block.units() as f64;
        let in_pieces = share(work.pieces.iter().map(|piece| piece.weights.len()).sum());
        let weights = work.pieces.iter().flat_map(|piece| &piece.weights);
        let weighted = share(weights.filter(|&&weight| weight > 0).count());

        let (entries, mut costs) = (work.ranks.len() as f64, [Costs::default(); 2]);
        for side in &piece.sides {
            let first = side.firsts.choose(&mut random)?;
            let fan = side.fans.choose_weighted(&mut random, |fan| fan.lanes.len()).ok()?;
            let mut second = [&fan.stem[..], fan.lanes.choose(&mut random)?].concat();
            second.sort_by_key(|row| row.diagonal.abs_diff(row.antidiagonal));
            costs[0] +=
                model::halves(first, side.columns, &second, work.width) * (weighted / entries);
            let lanes = (piece.weights.len() / side.firsts.len()) as f64;
            costs[1] += model::pairs(side, first, work.width) * (in_pieces / lanes / entries);
        }
        Some((weighted, costs))
    };
    let drawn: Vec<_> = (0..samples).into_par_iter().filter_map(sample).collect();
    let (weighted, mut costs) = (drawn.iter().map(|one| one.0).sum::<f64>(), [Costs::default(); 2]);
    for (_, more) in drawn {
        costs.iter_mut().zip(more).for_each(|(costs, more)| *costs += more * weighted.recip());
    }
    (sizes.total_weight() as f64 * weighted / samples as f64, costs)
}
