//! The quarter turn for n = 4m, which has no colour split.
//!
//! Four queens stand at two distances from the centre, and take the diagonals at their sum and their
//! difference. So the 2m distances are paired off, with all sums and differences distinct.

use crate::bits::each_bit;
use crate::count::tree::{self, Node};
use crate::{Control, Result};

#[derive(Clone, Copy)]
struct Pairing {
    /// Bit i is the distance i + 1/2.
    unpaired: u64,
    diagonals: u128,
}

impl Node for Pairing {
    fn steps_left(&self) -> u32 {
        self.unpaired.count_ones() / 2
    }

    fn for_each_child(&self, mut visit: impl FnMut(Self)) {
        let (least, others) = (self.unpaired.trailing_zeros(), self.unpaired & (self.unpaired - 1));
        let attacked = self.diagonals >> (least + 1) | self.diagonals << least;
        for other in each_bit(others & !(attacked as u64)) {
            let lines = u128::from(other) << (least + 1) | u128::from(other >> least);
            visit(Self { unpaired: others ^ other, diagonals: self.diagonals | lines });
        }
    }
}

pub fn count(n: usize, control: &Control) -> Result<u128> {
    let root = Pairing { unpaired: (1 << (n / 2)) - 1, diagonals: 0 };
    // Each four may be mirrored alone.
    Ok(tree::count(vec![root], control)? << (n / 4))
}
