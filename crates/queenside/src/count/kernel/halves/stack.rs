//! Nodes that still have squares to try, and the pass that tries one more for each.
//!
//! A pass takes a whole chunk, so vectors run full, and a stack is worked as soon as it holds one,
//! so it never holds two and stays in the first-level cache. No index here wraps: the remainders
//! only let the compiler drop its bounds checks.

use super::vector::{MAX_LANES, Vector};

pub const CHUNK: usize = 1024;
const CAPACITY: usize = 2 * CHUNK;

/// The low half of a node's first word: the squares left to try.
pub const OPEN: u32 = 0xffff;

/// Nodes of `W` words, each word in an array of its own. The first word has the squares to try, in
/// the bits `TO_TRY`.
#[repr(C, align(64))]
pub struct Stack<const W: usize, const TO_TRY: u32 = OPEN> {
    words: [[u32; CAPACITY + MAX_LANES]; W],
    len: usize,
}

impl<const W: usize, const TO_TRY: u32> Default for Stack<W, TO_TRY> {
    fn default() -> Self {
        Self { words: [[0; _]; W], len: 0 }
    }
}

impl<const W: usize, const TO_TRY: u32> Stack<W, TO_TRY> {
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Whether a pass is due: when a chunk is ready, or for any node at all once no more will come.
    #[inline(always)]
    pub fn is_due(&self, draining: bool) -> bool {
        self.len >= if draining { 1 } else { CHUNK }
    }

    /// At most a chunk may be pushed between passes.
    #[inline(always)]
    pub fn top(&mut self) -> Top<'_, W, TO_TRY> {
        Top { len: self.len, stack: self }
    }

    /// Takes the lowest open square of each node in the top chunk, and keeps the nodes with more.
    ///
    /// `visit` gets the position in the chunk, the nodes and their squares. Lanes past the end of
    /// the chunk are zero. Returns the length of the chunk.
    #[inline(always)]
    pub fn pass<V: Vector>(&mut self, mut visit: impl FnMut(usize, [V; W], V)) -> usize {
        let (start, end) = (self.len.saturating_sub(CHUNK) % CHUNK, self.len % CAPACITY);
        for list in &mut self.words {
            V::splat(0).store(&mut list[end..]);
        }
        let count = (end - start).min(CHUNK);
        let mut top = Top { len: start, stack: self };
        let mut node = [V::splat(0); W];
        for vector in 0..count.div_ceil(V::LANES) {
            let at = vector * V::LANES % CHUNK;
            for (word, list) in node.iter_mut().zip(&top.stack.words) {
                *word = V::load(&list[start + at..]);
            }
            let queen = node[0].lowest_bit();
            visit(at, node, queen);
            node[0] = node[0].xor(queen);
            top.push(node, node[0].and(V::splat(TO_TRY)).positive());
        }
        count
    }
}

/// The top of a stack, held in a register until dropped.
pub struct Top<'a, const W: usize, const TO_TRY: u32> {
    stack: &'a mut Stack<W, TO_TRY>,
    len: usize,
}

impl<const W: usize, const TO_TRY: u32> Top<'_, W, TO_TRY> {
    /// Pushes the lanes in `mask`.
    #[inline(always)]
    pub fn push<V: Vector>(&mut self, node: [V; W], mask: u32) {
        debug_assert!(self.len < CAPACITY);
        for (word, list) in node.into_iter().zip(&mut self.stack.words) {
            word.compress(mask).store(&mut list[self.len % CAPACITY..]);
        }
        self.len += mask.count_ones() as usize;
    }
}

impl<const W: usize, const TO_TRY: u32> Drop for Top<'_, W, TO_TRY> {
    #[inline(always)]
    fn drop(&mut self) {
        self.stack.len = self.len;
    }
}
