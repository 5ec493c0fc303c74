//! The model of `extend.wgsl` and `finish.wgsl`, with subgroups and the default tuning.

use std::collections::HashMap;

use super::{Costs, WARP};
use crate::pairs::{FAN, SLOTS};
use crate::{Fan, Row, Side, table};

/// The operations and popcounts of a workgroup's start and end, of a turn of `gather`, of a
/// transposition, and of adding one pair's sum to the table.
const WORKGROUP: [usize; 2] = [170, 0];
const FILTER: [usize; 2] = [36, 2];
const TRANSPOSE: [usize; 2] = [600, 0];
const ADD: [usize; 2] = [18, 0];
const ROOM: usize = 256;

/// Lists by their set of columns.
type Lists = HashMap<u32, Vec<[u32; 2]>>;

/// One search of `side`, for all of its lanes.
pub fn pairs(side: &Side, first: &[Row], width: u32) -> Costs {
    let mut costs = Costs::default();
    let mut lists = Lists::from([(0, vec![[0, 0]])]);
    for (size, row) in (1..).zip(first) {
        lists = extend(&lists, row, side.columns, size, &mut costs);
    }
    let seeds = Lists::from([(0, lists.into_values().flatten().collect())]);
    stems(&seeds, &side.fans, 0, width, &mut costs);
    let lanes: usize = side.fans.iter().map(|fan| fan.lanes.len()).sum();
    // An entry is alone in its sector of 32 bytes.
    costs.product(lanes * table::entries(width, side.stem_rows() as u32 + 2), 32);
    costs
}

fn stems(lists: &Lists, fans: &[Fan], placed: usize, width: u32, costs: &mut Costs) {
    let rows = fans[0].stem.len();
    if placed == rows {
        return fans.iter().for_each(|fan| finish(lists, fan, width, costs));
    }
    let is_shared = |a: &Fan, b: &Fan| placed + 1 < rows && a.stem[placed] == b.stem[placed];
    for branch in fans.chunk_by(is_shared) {
        let lists =
            extend(lists, &branch[0].stem[placed], (1 << width) - 1, placed as u32 + 1, costs);
        let kept = 8 * lists.values().map(Vec::len).sum::<usize>();
        if placed + 1 < rows {
            costs.traffic(0, kept)
        } else {
            costs.traffic(kept, 0)
        }
        stems(&lists, branch, placed + 1, width, costs);
    }
}

fn extend(parents: &Lists, row: &Row, columns: u32, size: u32, costs: &mut Costs) -> Lists {
    let mut lists = Lists::new();
    for (&used, nodes) in parents {
        for column in (0..16).filter(|column| (columns & !used) >> column & 1 == 1) {
            let queen = [row.diagonal, row.antidiagonal].map(|line| 1 << (column + line));
            let safe = nodes.iter().filter(|node| node[0] & queen[0] | node[1] & queen[1] == 0);
            let children = safe.map(|node| [node[0] | queen[0], node[1] | queen[1]]);
            lists.entry(used | 1 << column).or_default().extend(children);
            costs.run(nodes.len().div_ceil(WARP), nodes.len(), FILTER);
            costs.traffic(16, 8 * nodes.len() + 12);
        }
    }
    let count = table::entries(columns.count_ones(), size);
    costs.run(count.div_ceil(SLOTS) * SLOTS * FAN / WARP, count * FAN, WORKGROUP);
    costs.traffic(16 * FAN * count, 12 * count);
    lists
}

fn finish(lists: &Lists, fan: &Fan, width: u32, costs: &mut Costs) {
    let (stem, lanes) = (fan.stem.len() as u32, fan.lanes.len());
    let free = (width - stem) as usize;
    let pairs = free * (free - 1) / 2;
    let a_word = [10 + 14 * free + 6 * pairs, 2 * pairs];
    let sizes: Vec<_> =
        table::sets(width, stem).map(|set| lists.get(&set).map_or(0, Vec::len)).collect();
    for workgroup in sizes.chunks(SLOTS) {
        // A turn ends within a warp's worth of the room.
        let turn = ROOM - WARP / 2;
        for taken in (0..workgroup.iter().copied().max().unwrap_or(0)).step_by(turn) {
            let words = |size: &usize| size.saturating_sub(taken).min(turn).div_ceil(32);
            let words: Vec<_> = workgroup.iter().map(words).collect();
            let (all, most) =
                (words.iter().sum::<usize>(), words.iter().copied().max().unwrap_or(0));
            costs.run((most * 2 * SLOTS).div_ceil(WARP), 2 * all, TRANSPOSE);
            let warps = words.chunks(WARP / FAN).filter_map(|teams| teams.iter().max()).sum();
            costs.run(warps, all * lanes, a_word);
            costs.traffic(all * (512 + lanes * free * 16), 0);
        }
        let filled = workgroup.iter().filter(|&&size| size > 0).count();
        costs.run(pairs * SLOTS * FAN / WARP, pairs * filled * lanes, ADD);
        costs.traffic(0, pairs * filled * (4 + 4 * FAN));
    }
}
