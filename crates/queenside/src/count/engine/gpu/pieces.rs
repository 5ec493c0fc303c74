//! Spells bunches out as rows, for pair counting on the device.

use queenside_gpu::{self as device, Fan, Piece, Pieces, Side};

use super::super::bunches::{Bunches, Cutter};
use super::rows;
use crate::count::kernel::pairs::{Bunch, SETS};
use crate::count::plan::Block;
use crate::count::quarter::Parity::{Even, Odd};
use crate::count::quarter::Quarter;
use crate::count::split::Split;

/// A card takes a few hundred times less than a core for the same fans, so the host spends less on
/// filling them.
pub const EFFORT_FROM: usize = 25;

/// Cuts a block into runs of pieces, each with as many as the device's tables hold.
pub fn cut(
    cutter: &Cutter,
    split: &Split,
    block: Block,
    table_bytes: usize,
    fans: usize,
) -> Vec<Vec<Bunches>> {
    let tables = table_bytes / device::table_bytes(split.widths().odd, block.layer() as u32);
    let fans = (tables / (2 * device::FAN)).isqrt().clamp(1, fans);
    let (mut runs, mut room) = (Vec::new(), 0);
    for piece in cutter.cut(&*split.blocks, block, fans) {
        let [dark, light] = &piece.rows;
        let needed =
            light.sets().count() * dark.fans.len() + dark.sets().count() * light.fans.len();
        if needed > room {
            runs.push(Vec::new());
            room = tables.max(needed);
        }
        room -= needed;
        runs.last_mut().into_iter().for_each(|run| run.push(piece.clone()));
    }
    runs
}

pub fn spell(split: &Split, block: Block, pieces: &[Bunches]) -> Pieces {
    let (n, width) = (split.blocks.n(), split.widths().odd);
    let mut ranks = vec![0; SETS.of_size(block.layer(), width as usize).len()];
    let ranked = split.blocks.ranked_odd_columns(block.layer());
    for set in ranked.unwrap_or_default() {
        ranks[SETS.number(set.lines)] = set.rank as i16;
    }
    let piece = |piece: &Bunches| {
        let (columns, [dark, light]) = (piece.even_columns, &piece.rows);
        let side = |columns, first: &Quarter, all: u32, other: &Bunch, second, own| Side {
            columns,
            firsts: other.sets().map(|set| rows(first, all ^ set)).collect(),
            fans: fans(second, own),
        };
        let Split { even_even, odd_odd, odd_even, even_odd, .. } = split;
        let sides = [
            side(columns.lines, even_even, Even.all(n), light, odd_odd, dark),
            side(columns.lines ^ Even.all(n), odd_even, Odd.all(n), dark, even_odd, light),
        ];
        let weights = piece.weights(&*split.blocks, block).concat();
        Piece { sides, weights, limit: columns.limit(ranked) }
    };
    Pieces { width, ranks, pieces: pieces.iter().map(piece).collect() }
}

fn fans(quarter: &Quarter, bunch: &Bunch) -> Vec<Fan> {
    let row = |row: usize| rows(quarter, 1 << row)[0];
    let fans = bunch.fans.iter().map(|fan| {
        let [upper, lower] = fan.last_rows();
        let lanes = upper.into_iter().zip(lower).take(fan.sets.len());
        Fan {
            stem: fan.stem.iter().copied().map(row).collect(),
            lanes: lanes.map(|(upper, lower)| [upper, lower].map(|at| row(at.into()))).collect(),
        }
    });
    fans.collect()
}
