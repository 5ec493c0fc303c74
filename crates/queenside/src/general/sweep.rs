//! Counts on a small part of a board, by taking its squares in reading order, breadth first.
//!
//! It prunes less than the walk does: only where too few rows have a square left. But each row is a
//! lane of one vector, so a node costs a few instructions, and no branch that could be mispredicted.

use std::array::from_fn;

use crate::mask::Mask;
use crate::vectorised::{nonzero_lanes, vectorised};
use crate::{Control, Result};

/// So many nodes are worked at once. A level never holds twice as many.
const CHUNK: usize = 128;

/// A bit for each open square of each row.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Lanes([u16; 16]);

impl Lanes {
    #[inline(always)]
    fn without(self, other: &Self) -> Self {
        Self(from_fn(|lane| self.0[lane] & !other.0[lane]))
    }

    fn insert(&mut self, square: u8) {
        self.0[usize::from(square / 16)] |= 1 << (square % 16);
    }
}

/// The nodes that have the same number of pieces to place.
#[derive(Clone)]
struct Level {
    nodes: [Lanes; 2 * CHUNK],
    /// For each, the lanes that have an open square.
    rows: [u16; 2 * CHUNK],
    len: usize,
}

impl Level {
    /// Writes a node at `len`, and returns 1 if it has rows enough for its `pieces`.
    #[inline(always)]
    fn offer(&mut self, len: usize, node: Lanes, pieces: usize) -> usize {
        let rows = nonzero_lanes(node.0);
        (self.nodes[len % (2 * CHUNK)], self.rows[len % (2 * CHUNK)]) = (node, rows);
        usize::from(rows.count_ones() as usize >= pieces)
    }
}

pub struct Sweep {
    /// For each square, itself alone, and all that a piece there closes.
    squares: Box<[[Lanes; 2]; 256]>,
    levels: Vec<Level>,
}

impl Sweep {
    pub fn new() -> Self {
        let level = Level { nodes: [Lanes::default(); _], rows: [0; _], len: 0 };
        Self { squares: Box::new([Default::default(); _]), levels: vec![level; 17] }
    }

    /// The ways to put two pieces or more on the squares of some `rows`, if they fit the lanes. A long row takes
    /// several.
    pub fn count<const W: usize>(
        &mut self,
        rows: impl Iterator<Item = Mask<W>>,
        closes: impl Fn(usize) -> Mask<W>,
        pieces: usize,
        control: &Control,
    ) -> Option<Result<u128>> {
        let (mut places, mut next, mut root) = (Vec::new(), 0_usize, Lanes::default());
        for row in rows {
            for place in row.places() {
                places.push((place, u8::try_from(next).ok()?));
                next += 1;
            }
            next = next.next_multiple_of(16);
        }
        let mut numbers = vec![0; 64 * W];
        places.iter().for_each(|&(place, square)| numbers[place] = square);
        for &(place, square) in &places {
            let [alone, closed] = &mut self.squares[usize::from(square)];
            (*alone, *closed) = Default::default();
            closes(place).places().for_each(|other| closed.insert(numbers[other]));
            alone.insert(square);
            root.insert(square);
        }
        self.levels.iter_mut().for_each(|level| level.len = 0);
        let top = self.levels.get_mut(pieces)?;
        top.len = top.offer(0, root, pieces);
        Some(vectorised(
            #[inline(always)]
            || self.work_off(pieces, control),
        ))
    }

    /// A level is worked when it has a chunk, or once those above it are empty.
    #[inline(always)]
    fn work_off(&mut self, pieces: usize, control: &Control) -> Result<u128> {
        let (mut solutions, mut passes) = (0, 0_u32);
        for top in (2..=pieces).rev() {
            while let Some(left) =
                (2..=top).find(|&left| self.levels[left].len >= if left < top { CHUNK } else { 1 })
            {
                passes = passes.wrapping_add(1);
                if passes % 4096 == 0 {
                    control.check()?;
                }
                let (below, above) = self.levels.split_at_mut(left);
                solutions += u128::from(match left {
                    2 => pass::<true>(&self.squares, &mut above[0], &mut below[1], left),
                    _ => pass::<false>(&self.squares, &mut above[0], &mut below[left - 1], left),
                });
            }
        }
        Ok(solutions)
    }
}

/// Each node of the top chunk has a child that takes its first square, and stays as one that does not.
/// For the `LAST_TWO` pieces, it returns the solutions below those children instead.
#[inline(always)]
fn pass<const LAST_TWO: bool>(
    squares: &[[Lanes; 2]; 256],
    parents: &mut Level,
    children: &mut Level,
    pieces: usize,
) -> u32 {
    let start = parents.len.saturating_sub(CHUNK);
    let (mut kept, mut made, mut solutions) = (start, children.len, 0);
    for at in (start..parents.len).map(|at| at % (2 * CHUNK)) {
        let lane = parents.rows[at].trailing_zeros() as usize % 16;
        let square = 16 * lane + parents.nodes[at].0[lane].trailing_zeros() as usize % 16;
        let (node, [alone, closed]) = (parents.nodes[at], &squares[square]);
        kept += parents.offer(kept, node.without(alone), pieces);
        if LAST_TWO {
            let open = node.without(closed).0;
            let word = |lanes: &[u16; 4]| {
                lanes.iter().rev().fold(0, |word, &lane| word << 16 | u64::from(lane))
            };
            solutions +=
                open.as_chunks().0.iter().map(|lanes| word(lanes).count_ones()).sum::<u32>();
        } else {
            made += children.offer(made, node.without(closed), pieces - 1);
        }
    }
    (parents.len, children.len) = (kept, made);
    solutions
}
