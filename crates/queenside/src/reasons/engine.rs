//! Finds the simplest step again and again, and then drops those that nothing rests on.

use std::cell::Cell;
use std::ops::Range;

use super::argument::{Because, End, Grade, Group, Refutation, Step};
use super::matching::{Within, tight_sets};
use super::{Fallback, Reasoner};
use crate::bits::each_bit;
use crate::board::Square;
use crate::general::chart::Chart;
use crate::mask::Mask;
use crate::vectorised::vectorised;
use crate::{Control, Result};

/// The work that one expert step or one refutation may take, in words of masks. It is not a time,
/// so that a grade is the same on every machine.
const EFFORT: usize = 6_000_000;
/// Nobody would follow an argument that scores more.
const LONGEST: u32 = 90;
/// So many trials that fail are compared, and the shortest is taken.
const TRIALS_COMPARED: usize = 2;

#[derive(Clone, Copy)]
pub struct Goal {
    pub hardest: Grade,
    /// To stop at the first queen.
    pub is_hint: bool,
}

pub struct Engine<'a, const W: usize> {
    chart: Chart<W>,
    /// The groups that need a queen.
    musts: Vec<(Group, Mask<W>)>,
    /// Their places, by family, if each family is all there and fits a word.
    families: Vec<Range<usize>>,
    /// For each square, its group's place in each of those.
    places: Vec<[u8; 3]>,
    pieces: usize,
    spent: Cell<usize>,
    control: &'a Control,
}

/// A queen's square stays among the open ones, so that her groups are not starved.
#[derive(Clone, Copy)]
struct Board<const W: usize> {
    open: Mask<W>,
    queens: Mask<W>,
}

/// A step that has been found, and the squares that must be closed for it to hold.
struct Found<const W: usize> {
    squares: Mask<W>,
    because: Because,
    needs: Mask<W>,
}

/// Steps that have been taken, each with the squares that it was the first to close.
type Taken<const W: usize> = Vec<(Found<W>, Mask<W>)>;
/// An argument, and the squares that must be closed for it to hold.
type Held<T, const W: usize> = (T, Mask<W>);

impl<'a, const W: usize> Engine<'a, W> {
    pub fn new(
        chart: Chart<W>,
        musts: Vec<(Group, Mask<W>)>,
        is_whole: bool,
        pieces: usize,
        control: &'a Control,
    ) -> Self {
        let (mut families, mut places) =
            (Vec::<Range<usize>>::new(), vec![[0; 3]; chart.squares.len()]);
        for family in
            musts.chunk_by(|a, b| a.0.line == b.0.line).filter(|_| is_whole && pieces <= 64)
        {
            for (place, (_, squares)) in (0..).zip(family) {
                squares.places().for_each(|square| places[square][families.len()] = place);
            }
            let start = families.last().map_or(0, |last| last.end);
            families.push(start..start + family.len());
        }
        Self { chart, musts, families, places, pieces, spent: Cell::new(0), control }
    }

    fn start(&self) -> Board<W> {
        Board { open: Mask::of(0..self.chart.squares.len()), queens: Mask::EMPTY }
    }

    #[inline(always)]
    fn with_queen(&self, board: Board<W>, square: usize) -> Board<W> {
        let queen = Mask::only(square);
        Board {
            open: board.open & !self.chart.closes[square] | queen,
            queens: board.queens | queen,
        }
    }

    /// The places of the groups that have no queen, with their open squares.
    #[inline(always)]
    fn unfilled(&self, board: Board<W>) -> impl Iterator<Item = (usize, Mask<W>)> {
        self.spent.set(self.spent.get() + W * self.musts.len());
        let open = self.musts.iter().map(move |(_, squares)| *squares & board.open).enumerate();
        open.filter(move |(_, open)| (*open & board.queens).is_empty())
    }

    /// The first group with no square, or else the first with one.
    #[inline(always)]
    fn tightest(&self, board: Board<W>) -> Option<(usize, Mask<W>)> {
        let mut single = None;
        for (place, open) in self.unfilled(board) {
            match open.len() {
                0 => return Some((place, open)),
                1 => single = single.or(Some((place, open))),
                _ => {}
            }
        }
        single
    }

    /// The simplest step that tries no queen out, or the end of the board.
    fn glance(&self, board: Board<W>, hardest: Grade) -> Result<Option<Found<W>>, Held<End, W>> {
        if let Some((place, open)) = self.tightest(board) {
            let (group, needs) = (self.musts[place].0, self.musts[place].1 & !open);
            return match open.is_empty() {
                true => Err((End::Starved(group), needs)),
                false => Ok(Some(Found { squares: open, because: Because::Last(group), needs })),
            };
        } else if hardest == Grade::Easy {
            return Ok(None);
        }
        let starving = |(place, open): (usize, Mask<W>)| {
            let narrow = |all: Mask<W>, square: usize| {
                Some(all & self.chart.closes[square]).filter(|all| !all.is_empty())
            };
            Some((open.len(), place, open.places().try_fold(board.open & !open, narrow)?))
        };
        match self.unfilled(board).filter_map(starving).min_by_key(|&(size, ..)| size) {
            // What it needs depends on which of its squares turn out to matter.
            Some((_, place, squares)) => Ok(Some(Found {
                squares,
                because: Because::Starves(self.musts[place].0),
                needs: self.musts[place].1,
            })),
            None if hardest == Grade::Medium => Ok(None),
            None => self.confined(board),
        }
    }

    fn confined(&self, board: Board<W>) -> Result<Option<Found<W>>, Held<End, W>> {
        let (families, mut best) = (self.families.len(), None::<(u32, [usize; 2], Within)>);
        let named = |pair: [usize; 2], sets: Within| {
            let musts = |side: usize| {
                each_bit(sets[side]).map(move |bit| {
                    self.musts[self.families[pair[side]].start + bit.trailing_zeros() as usize]
                })
            };
            let [inner, outer] =
                [0, 1].map(|side| musts(side).fold(Mask::EMPTY, |all, must| all | must.1));
            (
                [0, 1].map(|side| musts(side).map(|must| must.0).collect()),
                inner & !outer,
                outer & !inner & board.open,
            )
        };
        // Regions come first, since they are the easiest to see.
        for pair in (0..families)
            .rev()
            .flat_map(|a| (0..families).filter(move |&b| b != a).map(move |b| [a, b]))
        {
            let ([mut reach, mut reached], len) = ([[0_u64; 64]; 2], self.families[0].len());
            for [inner, outer] in
                board.open.places().map(|square| pair.map(|family| self.places[square][family]))
            {
                reach[usize::from(inner)] |= 1 << outer;
                reached[usize::from(outer)] |= 1 << inner;
            }
            self.spent.set(self.spent.get() + 2 * board.open.len() as usize + len * len);
            let crowded = |sets| {
                let (groups, needs, _) = named(pair, sets);
                (End::Crowded(groups), needs)
            };
            for sets @ [groups, others] in tight_sets(&reach[..len]).map_err(crowded)? {
                let shuts_out = || {
                    each_bit(others)
                        .any(|other| reached[other.trailing_zeros() as usize] & !groups != 0)
                };
                if best.is_none_or(|(size, ..)| groups.count_ones() < size) && shuts_out() {
                    best = Some((groups.count_ones(), pair, sets));
                }
            }
        }
        Ok(best.map(|(_, pair, sets)| named(pair, sets)).map(|(groups, needs, squares)| Found {
            squares,
            because: Because::Confined(groups),
            needs,
        }))
    }

    fn take(&self, found: Found<W>, board: &mut Board<W>, taken: &mut Taken<W>) {
        let before = board.open;
        match (found.because.is_queen(), found.squares.places().next()) {
            (true, Some(square)) => *board = self.with_queen(*board, square),
            _ => board.open = board.open & !found.squares,
        }
        taken.push((found, before & !board.open));
    }

    /// From the last step back, keeps those that close a square which a later one `needs` closed.
    fn pruned(
        &self,
        taken: Taken<W>,
        mut needs: Mask<W>,
        keeps_queens: bool,
    ) -> Held<Vec<Step>, W> {
        let mut steps = Vec::new();
        for (found, closed) in taken.into_iter().rev() {
            let is_queen = found.because.is_queen();
            if (closed & needs).is_empty() && !(is_queen && keeps_queens) {
                continue;
            }
            let squares = if is_queen { found.squares } else { closed & needs };
            let attacked =
                squares.places().fold(!Mask::EMPTY, |all, square| all & self.chart.closes[square]);
            needs = match found.because {
                _ if is_queen => needs & !attacked | found.needs,
                Because::Starves(_) => needs & !squares | found.needs & !attacked,
                _ => needs & !squares | found.needs,
            };
            steps.push(Step { squares: self.chart.squares_of(squares), because: found.because });
        }
        steps.reverse();
        (steps, needs)
    }

    /// Follows steps up to the `hardest`, and then splits into cases up to `depth` times.
    fn refuted(
        &self,
        mut board: Board<W>,
        hardest: Grade,
        depth: u32,
    ) -> Option<Held<Refutation, W>> {
        let mut taken = Vec::new();
        let (end, needs) = loop {
            match self.glance(board, hardest) {
                Ok(Some(found)) => self.take(found, &mut board, &mut taken),
                Ok(None) => break self.cases(board, depth.checked_sub(1)?)?,
                Err(end) => break end,
            }
        };
        let (steps, needs) = self.pruned(taken, needs, false);
        Some((Refutation { steps, end }, needs))
    }

    /// The shorter of a refutation by forced queens alone and one by every kind of step.
    fn shortest(&self, board: Board<W>, depth: u32) -> Option<Held<Refutation, W>> {
        if self.spent.get() > EFFORT {
            return None;
        }
        let plain = self.refuted(board, Grade::Easy, 0);
        if plain.as_ref().is_some_and(|plain| plain.0.score() <= 4) {
            return plain;
        }
        let full = self.refuted(board, Grade::Hard, if plain.is_some() { 0 } else { depth });
        plain.into_iter().chain(full).min_by_key(|held| held.0.score())
    }

    fn with_queen_refuted(
        &self,
        board: Board<W>,
        square: usize,
        depth: u32,
    ) -> Option<Held<Refutation, W>> {
        let (refutation, needs) = self.shortest(self.with_queen(board, square), depth)?;
        Some((refutation, needs & !self.chart.closes[square]))
    }

    fn cases(&self, board: Board<W>, depth: u32) -> Option<Held<End, W>> {
        let mut small = Vec::from_iter(self.unfilled(board).filter(|(_, open)| open.len() <= 4));
        small.sort_by_key(|(_, open)| open.len());
        let split = |(place, open): (usize, Mask<W>)| {
            let (mut needs, mut cases) = (self.musts[place].1 & !open, Vec::new());
            for square in open.places() {
                let (refutation, more) = self.with_queen_refuted(board, square, depth)?;
                needs = needs | more;
                cases.push((self.chart.squares[square], refutation));
            }
            Some((End::Cases(self.musts[place].0, cases), needs))
        };
        small.truncate(if depth == 0 { 8 } else { 4 });
        small.into_iter().filter_map(split).min_by_key(|held| held.0.score())
    }

    /// The queens that are forced before a group starves, if one does.
    #[inline(always)]
    fn chain(&self, mut board: Board<W>) -> Option<usize> {
        for length in 0.. {
            let Some(square) = self.tightest(board)?.1.places().next() else { return Some(length) };
            board = self.with_queen(board, square);
        }
        None
    }

    /// Rules out a square by trying a queen on it. Those of small groups are the likeliest to help.
    fn trial(&self, board: Board<W>, answer: Mask<W>, hardest: Grade) -> Option<Found<W>> {
        let mut groups = Vec::from_iter(self.unfilled(board).map(|(_, open)| open));
        groups.sort_by_key(|open| open.len());
        // A queen takes too few squares from a line to start anything where all are larger.
        groups.first().filter(|smallest| smallest.len() <= 6)?;
        let (mut untried, mut squares) = (!answer, Vec::new());
        for open in groups {
            squares.extend((open & untried).places().map(|square| (square, open.len() as usize)));
            untried = untried & !open;
        }
        let found = |square, (refutation, needs)| Found {
            squares: Mask::only(square),
            because: Because::Fails(refutation),
            needs,
        };
        let chained = vectorised(
            #[inline(always)]
            || {
                let mut best = (usize::MAX, None);
                for &(square, size) in &squares {
                    if best.0 <= size + 1 {
                        break;
                    } else if let Some(length) = self.chain(self.with_queen(board, square)) {
                        best = best.min((length + size, Some(square)));
                    }
                }
                best.1
            },
        );
        if let Some(square) = chained {
            let (refutation, needs) =
                self.refuted(self.with_queen(board, square), Grade::Easy, 0)?;
            return Some(found(square, (refutation, needs & !self.chart.closes[square])));
        }
        self.spent.set(0);
        (0..=2).filter(|_| hardest == Grade::Expert).find_map(|depth| {
            let refuted = squares.iter().filter_map(|&(square, _)| {
                Some((square, self.with_queen_refuted(board, square, depth)?))
            });
            let short = refuted.filter(|(_, held)| held.0.score() <= LONGEST).take(TRIALS_COMPARED);
            short.min_by_key(|(_, held)| held.0.score()).map(|(square, held)| found(square, held))
        })
    }
}

impl<const W: usize> Reasoner for Engine<'_, W> {
    fn solve(
        &self,
        goal: Goal,
        answer: &[Square],
        fallback: Fallback,
    ) -> Result<(Vec<Step>, bool)> {
        /// A hint does not look further than this for the queen that its step leads to.
        const LOOK_AHEAD: usize = 12;
        let answer = self.chart.mask(answer);
        let (mut board, mut taken) = (self.start(), Taken::new());
        let wanted = if goal.is_hint { self.pieces.min(1) } else { self.pieces };
        while (board.queens.len() as usize) < wanted {
            self.control.check()?;
            let Ok(found) = self.glance(board, goal.hardest) else { break };
            let hardest =
                if goal.is_hint && !taken.is_empty() { Grade::Hard } else { goal.hardest };
            let found = found.or_else(|| {
                (hardest >= Grade::Hard).then(|| self.trial(board, answer, hardest))?
            });
            if goal.is_hint && !taken.is_empty() && (found.is_none() || taken.len() > LOOK_AHEAD) {
                taken.truncate(1);
                return Ok((self.pruned(taken, !Mask::EMPTY, true).0, false));
            }
            let found = match found {
                Some(found) => found,
                None => {
                    let [placed, rest] = [board.queens, answer & !board.queens];
                    let step =
                        fallback(&self.chart.squares_of(placed), &self.chart.squares_of(rest))?;
                    let Some(Step { squares, because }) = step else { break };
                    Found { squares: self.chart.mask(&squares), because, needs: Mask::EMPTY }
                }
            };
            self.take(found, &mut board, &mut taken);
        }
        Ok((self.pruned(taken, Mask::EMPTY, true).0, board.queens.len() as usize == wanted))
    }

    fn refute(&self) -> Result<Option<Refutation>> {
        self.spent.set(0);
        for depth in 0..=3 {
            self.control.check()?;
            if let Some((refutation, _)) = self.shortest(self.start(), depth) {
                return Ok(Some(refutation).filter(|short| depth == 0 || short.score() <= LONGEST));
            }
        }
        Ok(None)
    }
}
