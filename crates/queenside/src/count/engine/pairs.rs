//! Hands blocks to the processor's pair kernel.

use parking_lot::Mutex;

use super::bunches::{Bunches, Cutter};
use super::with_idle;
use crate::count::kernel::Tally;
use crate::count::kernel::pairs::{Backend, Piece, SETS, Worker, most_fans};
use crate::count::plan::{Block, Blocks};
use crate::{Control, Result};

/// The search for fuller fans then gets well under a hundredth of the time that they will take.
const EFFORT_FROM: usize = 21;

pub struct Pairs {
    backend: Backend,
    idle: Mutex<Vec<Worker>>,
    cutter: Cutter,
}

impl Pairs {
    pub fn new(backend: Backend) -> Self {
        Self { backend, idle: Mutex::default(), cutter: Cutter::new(EFFORT_FROM) }
    }

    pub fn pieces(&self, blocks: &dyn Blocks, block: Block) -> Vec<Bunches> {
        let entries = SETS.of_size(block.layer(), blocks.n() / 2).len();
        self.cutter.cut(blocks, block, most_fans(entries))
    }

    pub fn count(
        &self,
        blocks: &dyn Blocks,
        block: Block,
        piece: &Bunches,
        control: &Control,
    ) -> Result<Tally> {
        let (n, Bunches { even_columns: columns, rows: [dark, light] }) = (blocks.n(), piece);
        let mut factors = vec![1; SETS.of_size(block.layer(), n / 2).len()];
        for set in blocks.ranked_odd_columns(block.layer()).unwrap_or_default() {
            factors[SETS.number(set.lines as u16)] =
                u8::from(set.rank < columns.rank) + u8::from(set.rank <= columns.rank);
        }
        let (even_columns, weights) = (columns.lines as u16, piece.weights(blocks, block));
        let piece = Piece { n, even_columns, dark, light, weights, factors: &factors };
        with_idle(&self.idle, self.backend, |worker| worker(&piece, control))
    }
}
