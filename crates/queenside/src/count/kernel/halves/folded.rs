//! Places one colour's queens on a folded board, breadth first.
//!
//! Folded diagonals do not lie in runs, so here a square is only a set of bits, for its column and
//! its lines, and a node is the union of squares that share none.

use super::stack::{CHUNK, Stack};
use super::vector::{MAX_LANES, Vector};
use super::{Backend, Task};
use crate::{Control, Result};

/// A list this long is worked off before it grows further, so that it stays in the cache.
const LONGEST_LIST: usize = 1 << 12;

/// Up to 31 squares, of which a node takes one. Each is held as its low word and its high one.
pub struct Row {
    words: [[u32; 32]; 2],
    len: usize,
}

impl FromIterator<u64> for Row {
    fn from_iter<T: IntoIterator<Item = u64>>(squares: T) -> Self {
        let mut row = Self { words: [[0; 32]; 2], len: 0 };
        for square in squares {
            (row.words[0][row.len], row.words[1][row.len]) = (square as u32, (square >> 32) as u32);
            row.len += 1;
        }
        row
    }
}

/// The ways to add `queens` to any of `seeds`, in all the `fixed` rows and some of the `optional`.
#[derive(Clone, Copy)]
pub struct Sought<'a> {
    pub seeds: &'a [u64],
    pub fixed: &'a [&'a Row],
    pub optional: &'a [&'a Row],
    pub queens: usize,
}

/// Takes a set of optional rows, and the low words of some nodes that fill it.
pub type Sink<'a> = &'a mut dyn FnMut(usize, &[u32]);

/// The memory of a search, a level for each queen.
#[derive(Default)]
pub struct Levels(Vec<Level>);

struct Level {
    words: [[u32; LONGEST_LIST + CHUNK + MAX_LANES]; 2],
    len: usize,
    /// The squares to try, and the two words of their parent.
    pending: Stack<3, { u32::MAX }>,
}

impl Levels {
    pub fn search(
        &mut self,
        backend: Backend,
        sought: Sought,
        sink: Sink,
        control: &Control,
    ) -> Result<()> {
        let level = || Level { words: [[0; _]; 2], len: 0, pending: Stack::default() };
        self.0.resize_with(self.0.len().max(sought.queens + 1), level);
        backend.run((Descent { sought, sink, control }, &mut self.0[..=sought.queens]))
    }
}

struct Descent<'a, 'b> {
    sought: Sought<'a>,
    sink: Sink<'b>,
    control: &'a Control,
}

impl Task for (Descent<'_, '_>, &mut [Level]) {
    type Output = ();

    fn run<V: Vector>(self) -> Result<()> {
        let (mut descent, [root, deeper @ ..]) = self else { return Ok(()) };
        for seeds in descent.sought.seeds.chunks(LONGEST_LIST) {
            for (at, &seed) in seeds.iter().enumerate() {
                (root.words[0][at], root.words[1][at]) = (seed as u32, (seed >> 32) as u32);
            }
            root.len = seeds.len();
            descent.below::<V>(root, 0, 0, deeper)?;
        }
        Ok(())
    }
}

impl Descent<'_, '_> {
    /// Works off `parents`, which fill the optional rows `chosen` and no row from `next` on.
    fn below<V: Vector>(
        &mut self,
        parents: &mut Level,
        next: usize,
        chosen: usize,
        levels: &mut [Level],
    ) -> Result<()> {
        let (Sought { fixed, optional, .. }, len) = (self.sought, std::mem::take(&mut parents.len));
        let Some((level, deeper)) = levels.split_first_mut() else {
            (self.sink)(chosen, &parents.words[0][..len]);
            return Ok(());
        };
        self.control.check()?;
        // These clash with every square.
        parents.words.iter_mut().for_each(|words| words[len..][..MAX_LANES].fill(u32::MAX));
        let end =
            if next < fixed.len() { next + 1 } else { fixed.len() + optional.len() - deeper.len() };
        for at in next..end {
            let (row, chosen) = match at.checked_sub(fixed.len()) {
                None => (fixed[at], chosen),
                Some(at) => (optional[at], chosen | 1 << at),
            };
            for start in (0..len).step_by(CHUNK) {
                let end = len.min(start + CHUNK).next_multiple_of(V::LANES);
                level.admit::<V>(parents.words.each_ref().map(|words| &words[start..end]), row);
                while level.pending.is_due(end >= len) {
                    level.add_children::<V>(row, deeper.is_empty());
                    if level.len >= LONGEST_LIST || deeper.is_empty() {
                        self.below::<V>(level, at + 1, chosen, deeper)?;
                    }
                }
            }
            if level.len > 0 {
                self.below::<V>(level, at + 1, chosen, deeper)?;
            }
        }
        Ok(())
    }
}

impl Level {
    /// Stacks those of `parents` that have a safe square in `row`.
    fn admit<V: Vector>(&mut self, [low, high]: [&[u32]; 2], row: &Row) {
        V::compiled(
            #[inline(always)]
            move || {
                let mut pending = self.pending.top();
                for (low, high) in low.chunks_exact(V::LANES).zip(high.chunks_exact(V::LANES)) {
                    let (low, high, mut attacked) = (V::load(low), V::load(high), V::splat(0));
                    for (&a, &b) in row.words[0][..row.len].iter().zip(&row.words[1]).rev() {
                        let shared = low.and(V::splat(a)).or(high.and(V::splat(b)));
                        attacked = attacked.shl(1).or(shared.min(V::splat(1)));
                    }
                    let safe = V::splat((1 << row.len) - 1).without(attacked);
                    pending.push([safe, low, high], safe.positive());
                }
            },
        );
    }

    /// Tries one more square for a chunk of the stack. Leaves need no high word.
    fn add_children<V: Vector>(&mut self, row: &Row, are_leaves: bool) {
        let [lows, highs] = self.words.each_mut().map(|words| &mut words[self.len..]);
        self.len += V::compiled(
            #[inline(always)]
            || {
                self.pending.pass(
                    #[inline(always)]
                    |at, [_, low, high]: [V; 3], square| {
                        low.or(square.look_up(&row.words[0])).store(&mut lows[at..]);
                        if !are_leaves {
                            high.or(square.look_up(&row.words[1])).store(&mut highs[at..]);
                        }
                    },
                )
            },
        );
    }
}
