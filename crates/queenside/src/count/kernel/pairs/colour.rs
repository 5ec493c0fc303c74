//! One colour of a piece, and the counts that it holds as the cut of the rows goes round.

use std::collections::HashMap;
use std::ops::Range;

use arrayvec::ArrayVec;

use super::columns::Columns;
use super::fan::{Fan, LANES};
use super::finish::FanLanes;
use super::ring::Side;
use super::rows::Rows;
use super::search::{Searcher, Sought};
use super::table::{Count, Entry, Shelf};
use super::vector::Vector;
use super::{Gate, Piece, Turn};
use crate::{Control, Result};

/// Its first quarter has even columns, and its second odd ones.
pub struct Colour<'a, V> {
    /// The rows of the first quarter, and of the second.
    sides: [Side; 2],
    /// Each has the rows that one set of the other colour leaves.
    firsts: Vec<First>,
    fans: &'a [Fan],
    columns: &'a [Columns],
    /// By the run of cuts: the rows, and their lanes for each of `columns`.
    opened: HashMap<Range<usize>, (Rows, Vec<Lanes<V>>)>,
    next: Turn,
}

type Lanes<V> = Vec<FanLanes<V>>;

/// A first quarter, and what its last search found.
struct First {
    rows: u32,
    /// The cuts that are wanted, in runs that one search serves.
    runs: Vec<Range<usize>>,
    /// The run that was searched last, until the cut has passed it.
    served: Range<usize>,
    /// A place on the shelf for each set of the fans, and then each cut that is served.
    held: Vec<usize>,
}

/// What searches work in.
pub struct Bench<'a, V: Vector, C> {
    pub searcher: &'a mut Searcher<V>,
    pub tables: &'a mut Vec<Entry<C>>,
    pub shelf: Shelf<'a, C>,
    pub control: &'a Control,
}

impl<'a, V: Vector> Colour<'a, V> {
    /// The first quarter of the dark queens has the rows of `parity` 0, and that of the light ones 1.
    pub fn new(piece: &Piece, parity: usize, fans: [&'a [Fan]; 2], columns: &'a [Columns]) -> Self {
        let sides = [parity, 1 - parity].map(|parity| Side { n: piece.n, parity });
        let sets = |colour: usize| fans[colour].iter().flat_map(|fan| &fan.sets);
        let first = |&other: &u32| {
            let rows = sides[0].complement(other);
            let wanted =
                if parity == 0 { piece.cuts_for(rows) } else { vec![piece.row_cuts.clone()] };
            let runs = wanted.into_iter().flat_map(|cuts| sides[0].runs(rows, cuts)).collect();
            First { rows, runs, served: 0..0, held: Vec::new() }
        };
        let firsts: Vec<First> = sets(1 - parity).map(first).collect();
        let next = Turn { number: 0, of: firsts.iter().map(|first| first.runs.len()).sum() };
        Self { sides, firsts, fans: fans[parity], columns, opened: HashMap::new(), next }
    }

    /// How many places on the shelf it holds at `cut`.
    pub fn places_at(&self, cut: usize) -> usize {
        let sets = self.fans.iter().flat_map(|fan| &fan.sets);
        let runs =
            self.firsts.iter().flat_map(|first| &first.runs).filter(|run| run.contains(&cut));
        let (side, places) = (self.sides[1], |passed: u32| passed.count_ones() as usize + 1);
        runs.map(|run| {
            let passed = side.between(run.start..run.end - 1);
            sets.clone().map(|set| places(set & passed)).sum::<usize>()
        })
        .sum()
    }

    /// Gives back the places that no cut from this one on needs.
    pub fn release<C: Count>(&mut self, cut: usize, shelf: &mut Shelf<C>) {
        for first in self.firsts.iter_mut().filter(|first| first.served.end == cut) {
            first.held.dedup();
            first.held.drain(..).for_each(|place| shelf.free(place));
        }
    }

    /// Makes the searches whose runs start at `cut`.
    pub fn search<C: Count>(
        &mut self,
        cut: usize,
        gate: Gate,
        bench: &mut Bench<V, C>,
    ) -> Result<()> {
        for first in 0..self.firsts.len() {
            if let Some(run) = self.firsts[first].runs.iter().find(|run| run.start == cut).cloned()
            {
                gate(self.next, &mut || self.search_one(first, &run, bench))?;
                self.next.number += 1;
            }
        }
        Ok(())
    }

    fn search_one<C: Count>(
        &mut self,
        first: usize,
        run: &Range<usize>,
        Bench { searcher, tables, shelf, control }: &mut Bench<V, C>,
    ) -> Result<()> {
        let (First { rows, served, held, .. }, [own, other]) =
            (&mut self.firsts[first], self.sides);
        // Central rows have the fewest safe squares, so they keep the early lists short.
        let mut first_rows: Vec<usize> = own.lines(*rows, run.start).collect();
        first_rows.sort_by_key(|row| (2 * row + 2).abs_diff(run.start + run.end + own.n));
        let (rows, lanes) = &*self.opened.entry(run.clone()).or_insert_with(|| {
            let rows = Rows::new(other, self.fans, run.clone());
            let lanes = |columns: &Columns| {
                let lanes = |fan| FanLanes::new(fan, rows.line(0), &columns.lines[1]);
                rows.fans.iter().map(lanes).collect()
            };
            let lanes = self.columns.iter().map(lanes).collect();
            (rows, lanes)
        });

        *served = run.clone();
        held.resize(self.fans.iter().map(|fan| fan.sets.len() * run.len()).sum(), 0);
        let mut hold = |(set, cuts): &(usize, Range<usize>)| {
            let place = shelf.take();
            held[set * run.len() + cuts.start - run.start..][..cuts.len()].fill(place);
            place
        };
        let places: Vec<ArrayVec<usize, LANES>> =
            rows.lanes.iter().map(|lanes| lanes.iter().map(&mut hold).collect()).collect();
        let mut column_cut = 0;
        for (columns, lanes) in self.columns.iter().zip(lanes) {
            tables.clear();
            tables.resize(rows.fans.len() * columns.entries, Entry::default());
            let sought = Sought { first_rows: &first_rows, rows, columns, lanes };
            searcher.search(&sought, tables, control)?;
            for (table, places) in tables.chunks(columns.entries).zip(&places) {
                for (column_cut, entries) in (column_cut..).zip(&columns.places) {
                    shelf.store::<V>(table, entries, places, column_cut);
                }
            }
            column_cut += columns.places.len();
        }
        Ok(())
    }

    /// Where the counts of one first quarter and one set of the fans are, if `cut` is wanted.
    pub fn place(&self, first: usize, set: usize, cut: usize) -> Option<usize> {
        let First { served, held, .. } = &self.firsts[first];
        served.contains(&cut).then(|| held[set * served.len() + cut - served.start])
    }
}
