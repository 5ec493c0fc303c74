//! Counts a piece: takes the cut of the rows round the ring, and multiplies the two colours at each.
//!
//! The rows that one colour's second quarter leaves are the other's first quarter. So there are
//! dark searches for each set of the light fans, and light searches for each set of the dark.

use std::ops::Range;

use super::colour::{Bench, Colour};
use super::columns::Columns;
use super::fan::Fan;
use super::ring::Side;
use super::search::Searcher;
use super::table::{Count, Entry, Shelf, Strip};
use super::vector::Vector;
use super::{Piece, Tallies, Worker};
use crate::count::kernel::Tally;
use crate::numbers::runs;
use crate::{Control, Error, Result};

/// A piece whose shelf would take more is counted in parts.
const SHELF_BYTES: usize = 320 << 20;

pub fn worker<V: Vector>() -> Worker {
    let mut memory = Memory::<V>::new(Searcher::new(), SHELF_BYTES);
    Box::new(move |piece, control| memory.count(piece, control))
}

impl Piece<'_> {
    /// The cuts for some even rows of the dark queens. If those are symmetric, several cuts put them
    /// on the board alike, and only the one of least number counts.
    pub fn cuts_for(&self, even_rows: u32) -> Vec<Range<usize>> {
        let on_board = |cut| Side { n: self.n, parity: 0 }.on_board(even_rows, cut);
        let is_first =
            |&cut: &usize| (0..cut % self.n.max(1)).all(|at| on_board(at) != on_board(cut));
        runs(self.row_cuts.clone().filter(is_first))
    }
}

struct Memory<V: Vector> {
    searcher: Searcher<V>,
    narrow: Buffers<u16>,
    shelf_bytes: usize,
}

#[derive(Default)]
struct Buffers<C> {
    tables: Vec<Entry<C>>,
    shelf: Vec<Strip<C>>,
}

impl<V: Vector> Memory<V> {
    fn new(searcher: Searcher<V>, shelf_bytes: usize) -> Self {
        Self { searcher, narrow: Buffers::default(), shelf_bytes }
    }

    /// Counts nearly always fit 16 bits, and then take half the cache.
    fn count(&mut self, piece: &Piece, control: &Control) -> Result<Tallies> {
        let job = Job::new(piece, self.shelf_bytes, control);
        if let Some(tallies) = job.count(&mut self.searcher, &mut self.narrow)? {
            return Ok(tallies);
        }
        self.narrow = Buffers::default();
        job.count::<V, u32>(&mut self.searcher, &mut Buffers::default())?
            .ok_or_else(|| Error::SelfCheck("a 32-bit count overflowed".into()))
    }
}

struct Job<'a> {
    piece: &'a Piece<'a>,
    /// Of the dark queens, and of the light.
    columns: [Vec<Columns>; 2],
    factors: Vec<u8>,
    shelf_bytes: usize,
    control: &'a Control,
}

/// Some fans of a bunch, and the place in it of their first set.
#[derive(Clone, Copy)]
struct Share<'a> {
    fans: &'a [Fan],
    first: usize,
}

impl Share<'_> {
    fn sets(self) -> usize {
        self.fans.iter().map(|fan| fan.sets.len()).sum()
    }

    fn halves(self) -> [Self; 2] {
        let (fans, later) = self.fans.split_at(self.fans.len() / 2);
        let earlier = Self { fans, ..self };
        [earlier, Self { fans: later, first: self.first + earlier.sets() }]
    }
}

impl<'a> Job<'a> {
    fn new(piece: &'a Piece, shelf_bytes: usize, control: &'a Control) -> Self {
        let Piece { n, even_columns, odd_columns, .. } = *piece;
        let (dark, factors): (Vec<u32>, _) = odd_columns.iter().copied().unzip();
        let [even, odd] = [0, 1].map(|parity| Side { n, parity });
        let light: Vec<u32> = dark.iter().map(|&set| odd.complement(set)).collect();
        let columns = [(even_columns, dark), (even.complement(even_columns), light)]
            .map(|(even, odd)| Columns::for_cuts(n, even, &odd, piece.column_cuts.clone()));
        Self { piece, columns, factors, shelf_bytes, control }
    }

    /// Returns nothing if a count did not fit `C`.
    fn count<V: Vector, C: Count>(
        &self,
        searcher: &mut Searcher<V>,
        buffers: &mut Buffers<C>,
    ) -> Result<Option<Tallies>> {
        let Self { piece, control, .. } = *self;
        let column_cuts = piece.column_cuts.len();
        let mut tallies = vec![vec![Tally::default(); column_cuts]; piece.weights.len()];
        let mut left = vec![piece.rows.map(|bunch| Share { fans: &bunch.fans, first: 0 })];
        while let Some([dark, light]) = left.pop() {
            let colours = [0, 1].map(|parity| {
                Colour::<V>::new(piece, parity, [dark.fans, light.fans], &self.columns[parity])
            });
            let held = |cut| colours[0].places_at(cut) + colours[1].places_at(cut);
            let places = piece.row_cuts.clone().map(held).max().unwrap_or(0);
            let fits =
                places * Shelf::<C>::bytes(self.factors.len(), column_cuts) <= self.shelf_bytes;
            // The dark queens are the more, where it matters, and so gain more from a large bunch.
            match (dark.fans.len(), light.fans.len()) {
                (_, 2..) if !fits => left.extend(light.halves().map(|light| [dark, light])),
                (2.., _) if !fits => left.extend(dark.halves().map(|dark| [dark, light])),
                _ => {
                    let shelf = Shelf::new(&mut buffers.shelf, places, &self.factors, column_cuts);
                    let bench =
                        &mut Bench { searcher, tables: &mut buffers.tables, shelf, control };
                    self.go_round(colours, [dark, light], bench, &mut tallies)?;
                    if bench.shelf.has_overflowed() {
                        return Ok(None);
                    }
                }
            }
        }
        Ok(Some(tallies))
    }

    fn go_round<V: Vector, C: Count>(
        &self,
        mut colours: [Colour<V>; 2],
        [dark, light]: [Share; 2],
        bench: &mut Bench<V, C>,
        tallies: &mut Tallies,
    ) -> Result<()> {
        for cut in self.piece.row_cuts.clone() {
            colours.iter_mut().for_each(|colour| colour.release(cut, &mut bench.shelf));
            colours.iter_mut().try_for_each(|colour| colour.search(cut, self.piece.gate, bench))?;
            for (i, j) in (0..light.sets()).flat_map(|i| (0..dark.sets()).map(move |j| (i, j))) {
                let weight = self.piece.weights[light.first + i][dark.first + j];
                let places = colours[0].place(i, j, cut).zip(colours[1].place(j, i, cut));
                let Some(places) = places.filter(|_| weight > 0) else { continue };
                for (column_cut, tally) in tallies[light.first + i].iter_mut().enumerate() {
                    let unit = bench.shelf.product::<V>(places.into(), column_cut);
                    *tally += Tally { solutions: unit.solutions * u128::from(weight), ..unit };
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::super::portable::Lanes;
    use super::super::{Bunch, OPEN, SETS, cover};
    use super::*;

    /// Holds `count` to the plain way, on a piece of n = 16 with several fans of each colour, several
    /// cuts each way and uneven weights.
    fn agrees(count: impl FnOnce(&Piece, &Control) -> Tallies) {
        let sets = SETS.of_size(4, 8);
        let bunch = &Bunch::gather(cover(&sets[20..50], 0, |set| vec![set]), 3, |set| set)[0];
        assert!(bunch.fans.len() > 1);
        let len = bunch.sets().count();
        let weights =
            (0..len).map(|i| (0..len).map(|j| ((2 * i + j) % 5) as u8).collect()).collect();
        let odd_columns: Vec<_> = sets.iter().map(|&set| (set, 1 + set as u8 % 2)).collect();
        let piece = Piece {
            n: 16,
            even_columns: 0xb4,
            odd_columns: &odd_columns,
            rows: [bunch; 2],
            weights,
            column_cuts: 3..8,
            row_cuts: 9..20,
            gate: OPEN,
        };
        let plain = worker::<Lanes>()(&piece, &Control::new()).unwrap();
        assert!(plain[0][0].solutions > 0);
        assert_eq!(count(&piece, &Control::new()), plain);
    }

    /// Counts that stick at 7.
    impl Count for u8 {
        type Sum = u64;
        const MAX: Self = 7;

        fn plus(self, other: u16) -> Self {
            (u16::from(self) + other).min(7) as u8
        }
    }

    #[test]
    fn a_count_too_large_for_its_table_is_noticed_and_made_again_in_wide_tables() {
        agrees(|piece, control| {
            let (job, searcher) = (Job::new(piece, SHELF_BYTES, control), &mut Searcher::new());
            assert_eq!(job.count::<Lanes, u8>(searcher, &mut Buffers::default()).unwrap(), None);
            job.count::<Lanes, u32>(searcher, &mut Buffers::default()).unwrap().unwrap()
        });
    }

    #[test]
    fn levels_and_fans_that_are_worked_off_in_parts_lose_nothing() {
        agrees(|piece, control| {
            let mut memory = Memory::<Lanes>::new(Searcher::with_largest_level(16), 0);
            memory.count(piece, control).unwrap()
        });
    }
}
