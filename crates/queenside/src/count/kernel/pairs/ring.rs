//! The rows, or the columns, of a board bent into a ring.
//!
//! A *cut* opens the ring before some line. The lines are then numbered on from there, past n if
//! need be, so that those which the next cut does not pass keep their numbers.

use std::ops::Range;

use super::sets::{all, members};

/// The lines of a ring of `n` that have one parity. Member `i` of a set is line `2i + parity`.
#[derive(Clone, Copy)]
pub struct Side {
    pub n: usize,
    pub parity: usize,
}

impl Side {
    pub fn complement(self, set: u32) -> u32 {
        set ^ all((self.n + 1 - self.parity) / 2)
    }

    /// The first of its lines from `cut` on.
    pub fn first(self, cut: usize) -> usize {
        cut + (cut + self.parity) % 2
    }

    /// The set as it lies once the ring is opened at `cut`, with members numbered from the
    /// [first](Self::first) line of the cut `from`, which is no later.
    pub fn opened(self, set: u32, from: usize, cut: usize) -> u32 {
        let (width, [from, cut]) = (self.n / 2, [from, cut].map(|cut| self.first(cut) / 2));
        if cut == 0 || set == 0 { set } else { turned(width, set, cut) << (cut - from) }
    }

    /// The lines of `set`, once the ring is opened at `cut`.
    pub fn lines(self, set: u32, cut: usize) -> impl Iterator<Item = usize> {
        members(self.opened(set, cut, cut)).map(move |member| self.first(cut) + 2 * member)
    }

    /// The set of its lines among `lines`.
    pub fn between(self, lines: Range<usize>) -> u32 {
        (self.first(lines.start)..lines.end).step_by(2).map(|line| 1 << (line % self.n / 2)).sum()
    }

    /// Splits `cuts` into runs, in each of which no line of `set` moves.
    pub fn runs(self, set: u32, cuts: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let mut start = cuts.start;
        std::iter::from_fn(move || {
            let line = (start < cuts.end).then(|| self.lines(set, start).next())?;
            let end = line.map_or(cuts.end, |line| cuts.end.min(line + 1));
            Some(std::mem::replace(&mut start, end)..end)
        })
    }

    /// The set on the board that `cut` opens. After an odd cut, that board is seen in a mirror, so
    /// that every line keeps its parity.
    pub fn on_board(self, set: u32, cut: usize) -> u32 {
        let opened = self.opened(set, cut, cut);
        if cut.is_multiple_of(2) { opened } else { opened.reverse_bits() >> (32 - self.n / 2) }
    }
}

/// A subset of a ring of `width`, numbered from member `first`.
fn turned(width: usize, set: u32, first: usize) -> u32 {
    (set | set << width) >> (first % width) & all(width)
}
