//! Draws regions round a solution, so that it is the only one.
//!
//! Regions grow from the queens in straight strokes, as a person would draw them, and a square joins
//! one only if that lets in no other solution. Any squares that are left over join one all the same,
//! and borders are then moved until the other solutions are gone.

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use crate::Result;
use crate::board::{Regions, Square};
use crate::mask::Mask;
use crate::reasons::Grade;
use crate::vectorised::vectorised;

/// Past this, a try that comes to something takes too long to turn up.
pub const MAX_N: usize = 15;

/// Regions, and the queens that solve them.
pub type Colouring = (Regions, Vec<Square>);
/// Gives the grade and the score of one.
pub type Rating<'a> = &'a dyn Fn(Colouring) -> Result<(Option<Grade>, u32)>;

/// Nothing, if this try came to nothing. n is from 4.
pub fn colouring(
    n: usize,
    grade: Option<Grade>,
    rating: Rating,
    random: &mut Random,
) -> Result<Option<Colouring>> {
    match n {
        ..=11 => Canvas::<2>::new(n, grade, random).draw(grade, rating, random),
        _ => Canvas::<4>::new(n, grade, random).draw(grade, rating, random),
    }
}

/// Squares go by their places in reading order, and regions by their queens' rows.
struct Canvas<const W: usize> {
    n: usize,
    queens: Vec<usize>,
    owners: Vec<Option<usize>>,
    /// The regions, and then the rows and the columns.
    groups: Vec<Mask<W>>,
    /// For each square, its row, its column and the squares that touch it.
    near: Vec<Mask<W>>,
    /// Whether forced queens alone are to solve it.
    is_easy: bool,
}

impl<const W: usize> Canvas<W> {
    fn new(n: usize, grade: Option<Grade>, random: &mut Random) -> Self {
        let mut columns = Vec::from_iter(0..n);
        while columns.windows(2).any(|pair| pair[0].abs_diff(pair[1]) == 1) {
            columns.shuffle(random);
        }
        let all = |is_in: &dyn Fn(usize, usize) -> bool| {
            Mask::of((0..n * n).filter(|at| is_in(at / n, at % n)))
        };
        let near = |at: usize| {
            all(&|row, column| {
                matches!((row.abs_diff(at / n), column.abs_diff(at % n)), (0, _) | (_, 0) | (1, 1))
            })
        };
        let lines = (0..2 * n).map(|line| all(&|row, column| line == row || line == n + column));
        let mut canvas = Self {
            n,
            queens: columns.iter().enumerate().map(|(row, column)| row * n + column).collect(),
            owners: vec![None; n * n],
            groups: std::iter::repeat_n(Mask::EMPTY, n).chain(lines).collect(),
            near: (0..n * n).map(near).collect(),
            is_easy: grade == Some(Grade::Easy),
        };
        (0..n).for_each(|region| canvas.paint(canvas.queens[region], Some(region)));
        canvas
    }

    fn draw(
        mut self,
        grade: Option<Grade>,
        rating: Rating,
        random: &mut Random,
    ) -> Result<Option<Colouring>> {
        self.grow(grade >= Some(Grade::Hard), random);
        let is_filled = self.fill_up(random).is_some();
        // A region of one square gives its queen away.
        let lone = self.groups[..self.n].iter().filter(|region| region.len() == 1).count();
        if !is_filled || lone > if self.is_easy { 2 } else { self.n / 12 } {
            return Ok(None);
        }
        self.smooth(random);
        if grade == Some(Grade::Expert) {
            self.harden(rating, random)?;
        }
        self.lettered().map(Some)
    }

    /// Regions are lettered in reading order, which says nothing of their queens.
    fn lettered(&self) -> Result<Colouring> {
        let mut letters = Vec::new();
        let mut letter = |owner: &Option<usize>| {
            let known = letters.iter().position(|known| known == owner).unwrap_or(letters.len());
            letters.extend((known == letters.len()).then_some(*owner));
            char::from(b'A' + known as u8)
        };
        let rows =
            self.owners.chunks(self.n).map(|row| Vec::from_iter(row.iter().map(&mut letter)));
        let queens = self.queens.iter().map(|at| Square::new(at / self.n, at % self.n));
        Ok((Regions::new(rows)?, queens.collect()))
    }

    /// Hardly any puzzle is born expert. This moves borders for as long as the score does not fall.
    fn harden(&mut self, rating: Rating, random: &mut Random) -> Result<()> {
        let mut best = rating(self.lettered()?)?;
        for _ in 0..30 * self.n * self.n {
            let square = random.random_range(0..(self.n * self.n) as u32) as usize;
            let (old, changes) = (self.owners[square], self.changes(square));
            let Some(&(_, region)) = changes.choose(random) else { continue };
            if best.0 == Some(Grade::Expert) {
                break;
            } else if self.touching(square, Some(region)) + 1 >= self.touching(square, old)
                && self.offer(square, region)
            {
                match rating(self.lettered()?)? {
                    rated if rated >= best => best = rated,
                    _ => self.paint(square, old),
                }
            }
        }
        Ok(())
    }

    fn touching(&self, square: usize, region: Option<usize>) -> usize {
        self.neighbours(square).filter(|&other| Some(other) == region).count()
    }

    fn paint(&mut self, square: usize, region: Option<usize>) {
        if let Some(old) = std::mem::replace(&mut self.owners[square], region) {
            self.groups[old] = self.groups[old] & !Mask::only(square);
        }
        region.inspect(|&region| self.groups[region].insert(square));
    }

    /// The next square up, right, down or left.
    fn beside(&self, square: usize, way: usize) -> Option<usize> {
        let (n, row, column) = (self.n, square / self.n, square % self.n);
        [
            (row > 0, square.wrapping_sub(n)),
            (column + 1 < n, square + 1),
            (row + 1 < n, square + n),
            (column > 0, square.wrapping_sub(1)),
        ]
        .map(|(is_there, next)| is_there.then_some(next))[way]
    }

    /// The region of each of a square's neighbours.
    fn neighbours(&self, square: usize) -> impl Iterator<Item = usize> {
        (0..4).filter_map(move |way| self.owners[self.beside(square, way)?])
    }

    /// Paints a square, unless that would spoil the puzzle.
    fn offer(&mut self, square: usize, region: usize) -> bool {
        let old = self.owners[square];
        self.paint(square, Some(region));
        let is_sound = if self.is_easy {
            self.finish(self.painted(), Mask::EMPTY, 1).is_some()
        } else {
            self.rival(square).is_none()
        };
        if !is_sound {
            self.paint(square, old);
        }
        is_sound
    }

    /// Regions of even size make harder puzzles.
    fn grow(&mut self, is_even: bool, random: &mut Random) {
        let appetites = Vec::from_iter(
            (0..self.n).map(|_| if is_even { 2 } else { 1 << random.random_range(0..3_u32) }),
        );
        let (mut refused, mut growing) =
            (vec![Mask::<W>::EMPTY; self.n], Vec::from_iter(0..self.n));
        let hunger = |canvas: &Self, region: usize| {
            (canvas.groups[region].len() - 1) * 4 / appetites[region]
        };
        while let Some(&region) = growing.iter().min_by_key(|&&region| hunger(self, region)) {
            let is_free = |canvas: &Self, refused: Mask<W>, square: &usize| {
                canvas.owners[*square].is_none() && !refused.contains(*square)
            };
            let edge =
                self.groups[region].places().flat_map(|from| (0..4).map(move |way| (from, way)));
            let edge = Vec::from_iter(edge.filter_map(|(from, way)| {
                Some((self.beside(from, way).filter(|at| is_free(self, refused[region], at))?, way))
            }));
            // A square comes once for each neighbour that it has there, so corners fill first.
            let Some(&(mut square, way)) = edge.choose(random) else {
                growing.retain(|&other| other != region);
                continue;
            };
            for _ in 0..random.random_range(1..=3_u32) {
                if !self.offer(square, region) {
                    refused[region].insert(square);
                    break;
                }
                let Some(next) =
                    self.beside(square, way).filter(|at| is_free(self, refused[region], at))
                else {
                    break;
                };
                square = next;
            }
        }
    }

    /// Any other solution has a queen on a square that was painted with no test.
    fn fill_up(&mut self, random: &mut Random) -> Option<()> {
        let mut moves = 0..10 * self.n;
        while let Some((square, region)) = (0..self.n * self.n)
            .filter(|&at| self.owners[at].is_none())
            .find_map(|at| Some((at, self.neighbours(at).next()?)))
        {
            let regions = Vec::from_iter(self.neighbours(square));
            if regions.into_iter().any(|region| self.offer(square, region)) {
                continue;
            }
            (!self.is_easy).then(|| self.paint(square, Some(region)))?;
            let mut untested = vec![square];
            while let Some(&square) = untested.last() {
                let Some(rival) = self.rival(square) else {
                    untested.pop();
                    continue;
                };
                let mut changes = Vec::from_iter(rival.places().flat_map(|at| self.changes(at)));
                changes.shuffle(random);
                moves.next()?;
                if !changes.iter().any(|&(at, region)| self.offer(at, region)) {
                    let &(at, region) = changes.first()?;
                    self.paint(at, Some(region));
                    untested.push(at);
                }
            }
        }
        Some(())
    }

    /// Shortens the borders.
    fn smooth(&mut self, random: &mut Random) {
        let mut squares = Vec::from_iter(0..self.n * self.n);
        squares.shuffle(random);
        for square in squares.repeat(2) {
            let own = self.touching(square, self.owners[square]);
            let is_better = |region| self.touching(square, Some(region)) > own;
            if self.neighbours(square).any(is_better)
                && let Some(&(_, region)) = self.changes(square).iter().find(|to| is_better(to.1))
            {
                self.offer(square, region);
            }
        }
    }

    /// The regions that a square could move to. It must leave its own in one piece, and of two squares or more.
    fn changes(&self, square: usize) -> Vec<(usize, usize)> {
        let Some(own) = self.owners[square]
            .filter(|&own| self.queens[own] != square && self.groups[own].len() > 2)
        else {
            return Vec::new();
        };
        let mut cut_off = self.groups[own] & !Mask::only(square) & !Mask::only(self.queens[own]);
        let mut reached = vec![self.queens[own]];
        while let Some(from) = reached.pop() {
            for next in (0..4).filter_map(|way| self.beside(from, way)) {
                reached.extend(cut_off.contains(next).then_some(next));
                cut_off = cut_off & !Mask::only(next);
            }
        }
        self.neighbours(square)
            .filter(|&region| region != own && cut_off.is_empty())
            .map(|region| (square, region))
            .collect()
    }

    fn painted(&self) -> Mask<W> {
        self.groups[..self.n].iter().fold(Mask::EMPTY, |all, &region| all | region)
    }

    fn closed_by(&self, square: usize) -> Mask<W> {
        self.owners[square].map_or(Mask::EMPTY, |region| self.groups[region]) | self.near[square]
    }

    /// A solution with a queen on a square that ours leaves empty.
    fn rival(&self, square: usize) -> Option<Mask<W>> {
        self.finish(self.painted() & !self.closed_by(square), Mask::only(square), u32::MAX)
    }

    /// A solution that has these `queens`, by a search that has at most so many `choices` at each step.
    fn finish(&self, open: Mask<W>, queens: Mask<W>, choices: u32) -> Option<Mask<W>> {
        let tightest = vectorised(
            #[inline(always)]
            || {
                let unfilled = self.groups.iter().filter(|&&group| (group & queens).is_empty());
                unfilled.map(|&group| group & open).min_by_key(|squares| squares.len())
            },
        );
        let Some(squares) = tightest else { return Some(queens) };
        let mut squares = Some(squares).filter(|squares| squares.len() <= choices)?.places();
        squares.find_map(|square| {
            self.finish(open & !self.closed_by(square), queens | Mask::only(square), choices)
        })
    }
}
