//! Places queens a row at a time, in lists of the nodes that have used the same columns.
//!
//! The list for a set of columns is made from the lists for that set less one column, each filtered
//! by whether that column is safe in the new row. So the nodes never need sorting.
//! The filter waits on the caches, so to save instructions in it gains little.
#![allow(unsafe_code)]

use super::lattice::{MOST_COLUMNS, Parent};
use super::vector::{DEAD, Nodes, Vector};

/// One more row.
pub struct NextRow<'a> {
    /// The diagonal and the antidiagonal of each of its squares, as bits.
    pub queens: [[u32; 2]; MOST_COLUMNS],
    /// Those of each list that there is once it is filled.
    pub parents: &'a [Parent],
    /// How many a list has.
    pub size: usize,
}

impl NextRow<'_> {
    pub fn lists(&self) -> usize {
        self.parents.len() / self.size
    }
}

/// How far ahead of a filter its list is fetched, in bytes. Lists lie in the order of their sets,
/// so what follows one is mostly what the next filter needs.
const AHEAD: usize = 512;

/// The lists after some number of rows. Each is filled out to whole vectors with dead nodes.
pub struct Level<V> {
    nodes: Store<V>,
    /// Where each list starts, by the number of its set, and where the last one ends.
    bounds: Vec<u32>,
    /// The vectors in all lists.
    end: usize,
    /// No list has more vectors.
    longest: usize,
    /// The nodes in all lists, without the dead ones.
    len: usize,
    /// The level is full once it has passed this many nodes.
    capacity: usize,
}

impl<V: Vector> Level<V> {
    pub fn new(capacity: usize) -> Self {
        Self { nodes: Store::new(), bounds: vec![0], end: 0, longest: 0, len: 0, capacity }
    }

    pub fn empty_board() -> Self {
        let mut level = Self::new(1);
        level.nodes.reserve(1);
        level.nodes.write(0, [V::splat(0); 2]);
        level.end_list(1);
        level
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Makes a list of the `len` nodes that follow the last one.
    #[inline(always)]
    fn end_list(&mut self, len: usize) {
        self.nodes.write(self.end * V::WORDS + len, [V::splat(DEAD); 2]);
        let vectors = len.div_ceil(V::WORDS);
        self.end += vectors;
        self.bounds.push(self.end as u32);
        self.longest = self.longest.max(vectors);
        self.len += len;
    }

    /// Makes the lists of `step` from the one numbered `first`, until the level is full. The
    /// others are left empty. Returns the number to go on from.
    pub fn fill(&mut self, parents: &Self, step: &NextRow, first: usize) -> usize {
        self.bounds.clear();
        self.bounds.resize(first + 1, 0);
        (self.end, self.longest, self.len) = (0, 0, 0);
        V::compiled(
            #[inline(always)]
            || {
                for number in first..step.lists() {
                    let len = self.nodes.gather(self.end, parents, step, number);
                    self.end_list(len);
                    if self.len >= self.capacity {
                        break;
                    }
                }
            },
        );
        let next = self.bounds.len() - 1;
        self.bounds.resize(step.lists() + 1, self.end as u32);
        next
    }
}

/// Room for nodes: their diagonals, and their antidiagonals. Survivors are packed, so they are
/// written anywhere in a vector.
pub struct Store<V>([Vec<V>; 2]);

impl<V: Vector> Store<V> {
    pub fn new() -> Self {
        Self([Vec::new(), Vec::new()])
    }

    /// Writes the list of this `number` after `step`, from the vector `start` on. Returns its length.
    #[inline(always)]
    pub fn gather(
        &mut self,
        start: usize,
        parents: &Level<V>,
        step: &NextRow,
        number: usize,
    ) -> usize {
        self.reserve(start + parents.end.min(step.size * parents.longest));
        let words = self.0.each_mut().map(|words| words[start..].as_mut_ptr().cast::<u32>());
        let [diagonals, antidiagonals] = parents.nodes.first(parents.end);
        let (bounds, mut len) = (&parents.bounds[..], 0);
        for parent in &step.parents[number * step.size..][..step.size] {
            let (number, column) = (usize::from(parent.list), parent.column as usize);
            let queen = [V::splat(step.queens[column][0]), V::splat(step.queens[column][1])];
            let list = &bounds[number..number + 2];
            let list = list[0] as usize..list[1] as usize;
            for (a, b) in diagonals[list.clone()].iter().zip(&antidiagonals[list]) {
                V::prefetch(std::ptr::from_ref(a).wrapping_byte_add(AHEAD));
                V::prefetch(std::ptr::from_ref(b).wrapping_byte_add(AHEAD));
                let (kept, count) = V::keep([*a, *b], queen);
                for (words, kept) in words.into_iter().zip(kept) {
                    // SAFETY: each column has a list of its own, so there is room for them all, and
                    // no vector has yielded more nodes than it held. Any words make a vector.
                    unsafe { words.add(len).cast::<V>().write_unaligned(kept) };
                }
                len += count.min(V::WORDS);
            }
        }
        len
    }

    /// Starts with the only list of `level`. Returns its length.
    #[inline(always)]
    pub fn copy(&mut self, level: &Level<V>) -> usize {
        self.reserve(level.end);
        for (words, copied) in self.0.iter_mut().zip(level.nodes.first(level.end)) {
            words[..level.end].copy_from_slice(copied);
        }
        level.len
    }

    #[cfg(test)]
    pub fn fill_with(&mut self, nodes: &[[u32; 2]]) {
        self.reserve(nodes.len().div_ceil(V::WORDS));
        nodes.iter().enumerate().for_each(|(at, node)| self.write(at, node.map(V::splat)));
    }

    /// The first `len` nodes, filled out with dead ones to whole batches.
    #[inline(always)]
    pub fn batches(&mut self, len: usize) -> [&[V]; 2] {
        self.write(len, [V::splat(DEAD); 2]);
        self.write(len + V::WORDS, [V::splat(DEAD); 2]);
        self.first(len.div_ceil(2 * V::WORDS) * 2)
    }

    #[inline(always)]
    fn first(&self, vectors: usize) -> [&[V]; 2] {
        [&self.0[0][..vectors], &self.0[1][..vectors]]
    }

    /// Makes room for this many vectors, and for dead nodes after them.
    #[inline(always)]
    fn reserve(&mut self, vectors: usize) {
        #[cold]
        fn grow<V: Vector>(store: &mut Store<V>, len: usize) {
            store.0.iter_mut().for_each(|words| words.resize(len, V::splat(DEAD)));
        }
        if self.0[0].len() < vectors + 3 {
            grow(self, vectors + 3);
        }
    }

    #[inline(always)]
    fn write(&mut self, at: usize, nodes: Nodes<V>) {
        for (words, nodes) in self.0.iter_mut().zip(nodes) {
            let room = words[at / V::WORDS..][..2].as_mut_ptr().cast::<u32>();
            // SAFETY: a vector that starts in the first of two ends in the second.
            unsafe { room.add(at % V::WORDS).cast::<V>().write_unaligned(nodes) };
        }
    }
}
