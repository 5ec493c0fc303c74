//! The last two rows, where most of the time goes.
//!
//! From here on a node needs only its safe squares in those rows, not its diagonals. That is
//! fewer words to move, and a node with no safe square in the last row is dropped a row early.
//! The passes are bound by their packed stores, so to save other instructions gains little, and
//! to look ahead to more rows would cost the sharing of the earlier ones.

use super::nodes::{Node, Nodes, Stretch};
use super::stack::{CHUNK, OPEN, Stack};
use super::table::Sink;
use super::vector::{MAX_LANES, Vector};
use crate::count::quarter::Row;

pub struct Tail {
    /// The squares to try in the second last row, and `key << 16 | safe squares of the last`.
    two_left: Stack<2>,
    /// `key << 16 | squares to try`.
    one_left: Stack<1>,
    leaves: [u32; CHUNK + MAX_LANES],
}

impl Default for Tail {
    fn default() -> Self {
        Self { two_left: Stack::default(), one_left: Stack::default(), leaves: [0; _] }
    }
}

impl Tail {
    /// Gives `sink` every way to finish `nodes` on `rows`, which are two or none.
    pub fn finish<V: Vector>(&mut self, nodes: &Nodes, rows: &[Row], sink: &mut impl Sink) {
        let Some(&rows) = rows.first_chunk::<2>() else {
            return nodes.keys().iter().for_each(|&key| sink.add(&[sink.index(key)]));
        };
        let distance = rows[0].antidiagonal.abs_diff(rows[1].antidiagonal);
        for step in nodes.steps() {
            if let Stretch::Chunk(start) = step {
                self.admit::<V>(nodes, start, rows, distance);
                self.last_row::<V>(false, sink);
            }
            while self.two_left.is_due(step == Stretch::Drain) {
                self.second_last_row::<V>(distance);
                self.last_row::<V>(false, sink);
            }
        }
        self.last_row::<V>(true, sink);
    }

    /// Tries the first square of each node at once, so that only those with more are stacked.
    fn admit<V: Vector>(&mut self, nodes: &Nodes, start: usize, rows: [Row; 2], distance: u32) {
        V::compiled(
            #[inline(always)]
            move || {
                let (mut two_left, mut one_left) = (self.two_left.top(), self.one_left.top());
                nodes.visit(
                    start,
                    #[inline(always)]
                    |node: Node<V>| {
                        let (next, last) = (node.safe_squares(rows[0]), node.safe_squares(rows[1]));
                        let queen = next.lowest_bit();
                        let safe = last.without(attacked(queen, distance));
                        one_left.push(
                            [node.key.xor(queen).shl(16).or(safe)],
                            safe.min(queen).positive(),
                        );
                        let untried = next.xor(queen);
                        two_left.push(
                            [untried, node.key.shl(16).or(last)],
                            untried.min(last).positive(),
                        );
                    },
                );
            },
        );
    }

    fn second_last_row<V: Vector>(&mut self, distance: u32) {
        V::compiled(
            #[inline(always)]
            move || {
                let mut one_left = self.one_left.top();
                self.two_left.pass(
                    #[inline(always)]
                    |_, [_, node]: [V; 2], queen| {
                        let safe = node.and(V::splat(OPEN)).without(attacked(queen, distance));
                        let key = node.without(V::splat(OPEN)).xor(queen.shl(16));
                        one_left.push([key.or(safe)], safe.positive());
                    },
                );
            },
        );
    }

    fn last_row<V: Vector>(&mut self, draining: bool, sink: &mut impl Sink) {
        while self.one_left.is_due(draining) {
            let count = V::compiled(
                #[inline(always)]
                || {
                    self.one_left.pass(
                        #[inline(always)]
                        |at, [node]: [V; 1], queen| {
                            sink.index(node.shr(16).xor(queen)).store(&mut self.leaves[at..]);
                        },
                    )
                },
            );
            // Outside `compiled`, where the compiler would turn it into gathers, which are slower.
            sink.add(&self.leaves[..count]);
        }
    }
}

/// The squares that `queen` attacks, `distance` rows of its quarter away.
#[inline(always)]
fn attacked<V: Vector>(queen: V, distance: u32) -> V {
    queen.or(queen.shl(distance)).or(queen.shr(distance))
}
