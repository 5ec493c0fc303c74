//! N-Queens as an exact cover, solved by Knuth's Algorithm X with dancing links.
//!
//! Each square is an *option* that covers four *items*: its row, its column and its two diagonals.
//! Rows and columns are primary, and must be covered once. Diagonals are secondary, and may be left
//! uncovered. Each item has a ring of its options. A link that is taken out of a ring remembers its
//! neighbours, so it can put itself back.

use super::{Effort, Search, from_middle};
use crate::error::within_limit;
use crate::{Control, Result, Solution, lines};

/// A search by dancing links. It branches on the row or the column with the fewest squares left.
///
/// Rows and columns take turns from the middle outwards, which settles ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct DancingLinks {
    n: usize,
    first: bool,
}

impl DancingLinks {
    /// A search through all of an n x n board, for n up to [`Search::MAX_N`].
    pub fn new(n: usize) -> Self {
        Self { n, first: false }
    }

    /// Stops at the first solution.
    pub fn first(self, first: bool) -> Self {
        Self { first, ..self }
    }

    /// Runs the search on one thread, and counts its nodes as [`Search::measure`] does.
    pub fn measure(self, control: &Control) -> Result<Effort> {
        let (effort, found) = self.run(control);
        found.map(|_| effort)
    }

    /// The largest n up to which it always takes minutes at most.
    pub(crate) fn practical_limit(self) -> usize {
        if self.first { 55 } else { 16 }
    }

    /// The effort, even of a search that was stopped, and the board if it was to stop at one.
    pub(crate) fn run(self, control: &Control) -> (Effort, Result<Option<Solution>>) {
        let mut effort = Effort { n: self.n, nodes: 0, solutions: 0, nodes_by_depth: Vec::new() };
        let found = within_limit("n for dancing links", self.n, Search::MAX_N).and_then(|()| {
            effort.nodes_by_depth.resize(self.n + 1, 0);
            let mut columns = vec![0; self.n];
            let stopped =
                self.visit(&mut Matrix::new(self.n), 0, &mut columns, &mut effort, control)?;
            stopped.then(|| Solution::checked(columns, control)).transpose()
        });
        (effort, found)
    }

    /// Returns whether it has stopped at a solution, which is then in `columns`.
    fn visit(
        self,
        matrix: &mut Matrix,
        depth: usize,
        columns: &mut [u32],
        effort: &mut Effort,
        control: &Control,
    ) -> Result<bool> {
        if effort.nodes.is_multiple_of(1024) {
            control.check()?;
            control.report(effort.nodes as u64, None, "nodes");
        }
        effort.nodes += 1;
        effort.nodes_by_depth[depth] += 1;
        let Some(item) = matrix.scarcest() else {
            effort.solutions += 1;
            return Ok(self.first);
        };
        matrix.cover(item);
        let mut link = matrix.options.next(item);
        while link != item {
            let square = (link - matrix.sizes.len()) / 4;
            columns[square / self.n] = (square % self.n) as u32;
            siblings(link).for_each(|other| matrix.cover(matrix.item(other)));
            if self.visit(matrix, depth + 1, columns, effort, control)? {
                return Ok(true);
            }
            siblings(link).rev().for_each(|other| matrix.uncover(matrix.item(other)));
            link = matrix.options.next(link);
        }
        matrix.uncover(item);
        Ok(false)
    }
}

/// Doubly linked rings, as the previous and the next of each link.
struct Rings(Vec<[u32; 2]>);

impl Rings {
    /// Each link in a ring of its own.
    fn new(links: usize) -> Self {
        Self((0..links as u32).map(|link| [link; 2]).collect())
    }

    fn previous(&self, link: usize) -> usize {
        self.0[link][0] as usize
    }

    fn next(&self, link: usize) -> usize {
        self.0[link][1] as usize
    }

    fn append(&mut self, head: usize, link: usize) {
        self.0[link] = [self.0[head][0], head as u32];
        self.restore(link);
    }

    fn remove(&mut self, link: usize) {
        let [previous, next] = self.0[link];
        self.0[previous as usize][1] = next;
        self.0[next as usize][0] = previous;
    }

    /// Undoes the latest `remove` that still stands.
    fn restore(&mut self, link: usize) {
        let [previous, next] = self.0[link];
        self.0[previous as usize][1] = link as u32;
        self.0[next as usize][0] = link as u32;
    }
}

struct Matrix {
    /// One ring of the primary items still to cover, with its head after the last item. A secondary
    /// item is alone in its ring, so it is never chosen.
    items: Rings,
    /// A head for each item, and then four links for each square.
    options: Rings,
    item_of: Vec<u32>,
    /// The options that each item has left.
    sizes: Vec<u32>,
}

impl Matrix {
    fn new(n: usize) -> Self {
        // A multiple of four heads, so that a square's links differ in their last two bits.
        let heads = (6 * n).next_multiple_of(4);
        let (mut items, mut options) = (Rings::new(heads + 1), Rings::new(heads + 4 * n * n));
        for line in (0..n).map(|turn| from_middle(n, turn)) {
            items.append(heads, line);
            items.append(heads, n + line);
        }
        let (mut item_of, mut sizes) = (vec![0; heads], vec![0; heads]);
        for (row, column) in (0..n * n).map(|square| (square / n, square % n)) {
            for item in lines::through(n, row, column) {
                options.append(item, item_of.len());
                item_of.push(item as u32);
                sizes[item] += 1;
            }
        }
        Self { items, options, item_of, sizes }
    }

    fn item(&self, link: usize) -> usize {
        self.item_of[link] as usize
    }

    /// The first of the primary items with the fewest options, unless all are covered.
    fn scarcest(&self) -> Option<usize> {
        let head = self.sizes.len();
        let ring = std::iter::successors(Some(head), |&item| Some(self.items.next(item)));
        ring.skip(1).take_while(|&item| item != head).min_by_key(|&item| self.sizes[item])
    }

    /// Takes out an item, and its options from the rings of all their other items.
    fn cover(&mut self, item: usize) {
        self.items.remove(item);
        let mut link = self.options.next(item);
        while link != item {
            for other in siblings(link) {
                self.options.remove(other);
                self.sizes[self.item_of[other] as usize] -= 1;
            }
            link = self.options.next(link);
        }
    }

    fn uncover(&mut self, item: usize) {
        let mut link = self.options.previous(item);
        while link != item {
            for other in siblings(link) {
                self.options.restore(other);
                self.sizes[self.item_of[other] as usize] += 1;
            }
            link = self.options.previous(link);
        }
        self.items.restore(item);
    }
}

/// The other three links of the same square.
fn siblings(link: usize) -> impl DoubleEndedIterator<Item = usize> {
    (1..4).map(move |other| link ^ other)
}
