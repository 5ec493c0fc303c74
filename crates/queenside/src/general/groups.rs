//! Any rules as groups of squares, each of which holds at most one piece.
//!
//! A *family* of groups covers each square once: the rows, say, or what walls have cut them into. Two
//! squares that share no group may still be a leap apart. Nothing here asks [`Rules::attacks`], which
//! is how boards are checked.

use crate::bits::Bits;
use crate::board::{Line, Piece, Rules, Size, Square, Surface};
use crate::instance::Instance;
use crate::numbers::gcd;

const KNIGHT: [[i64; 2]; 8] =
    [[1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1], [-2, 1], [-1, 2]];

pub struct Groups<'a> {
    pub rules: &'a Rules,
    families: Vec<Family>,
    leaps: Vec<[i64; 2]>,
}

pub struct Family {
    pub line: Line,
    /// Its groups are numbered below this.
    pub len: usize,
    numbering: Numbering,
}

enum Numbering {
    /// So much for each row and each column, from an origin. A torus takes the remainder.
    Formula([usize; 3]),
    /// For each square, in reading order.
    Table(Size, Vec<u32>),
}

impl Family {
    fn of_lines(rules: &Rules, line: Line, step: [i64; 2]) -> Self {
        let size @ Size { rows, columns } = rules.size();
        if !rules.walls().is_empty() {
            let (mut numbers, mut len) = (vec![u32::MAX; size.area()], 0);
            for square in size.squares().filter(|&square| !rules.is_wall(square)) {
                if numbers[size.index(square)] == u32::MAX {
                    let both_ways =
                        rules.ray(square, step).chain(rules.ray(square, step.map(|by| -by)));
                    both_ways.chain([square]).for_each(|at| numbers[size.index(at)] = len);
                    len += 1;
                }
            }
            return Self { line, len: len as usize, numbering: Numbering::Table(size, numbers) };
        }
        let diagonals = match rules.surface() {
            Surface::Flat => (rows + columns).saturating_sub(1),
            Surface::Torus => gcd(rows as u64, columns as u64) as usize,
        };
        let (len, formula) = match line {
            Line::Row => (rows, [1, 0, 0]),
            Line::Column => (columns, [0, 1, 0]),
            Line::Diagonal => (diagonals, [1, usize::MAX, columns.saturating_sub(1)]),
            _ => (diagonals, [1, 1, 0]),
        };
        Self { line, len, numbering: Numbering::Formula(formula) }
    }

    /// The number of the group of a square that is no wall.
    #[inline]
    pub fn of(&self, square: Square) -> usize {
        match &self.numbering {
            &Numbering::Formula([down, across, origin]) => {
                let number = (origin + down * square.row())
                    .wrapping_add(across.wrapping_mul(square.column()));
                if number < self.len { number } else { number % self.len }
            }
            Numbering::Table(size, numbers) => numbers[size.index(square)] as usize,
        }
    }
}

impl<'a> Groups<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        let mut lines = vec![(Line::Row, [0, 1]), (Line::Column, [1, 0]), (Line::Diagonal, [1, 1])];
        lines.extend((rules.piece() != Piece::Semiqueen).then_some((Line::AntiDiagonal, [1, -1])));
        let mut leaps =
            if rules.piece() == Piece::Superqueen { KNIGHT.to_vec() } else { Vec::new() };
        if rules.regions().is_some() {
            leaps.extend(lines.drain(2..).flat_map(|(_, step)| [step, step.map(|by| -by)]));
        }
        let mut families = Vec::from_iter(
            lines.into_iter().map(|(line, step)| Family::of_lines(rules, line, step)),
        );
        families.extend(rules.regions().map(|regions| {
            let numbers =
                rules.size().squares().filter_map(|square| Some(regions.of(square)? as u32));
            let numbering = Numbering::Table(rules.size(), numbers.collect());
            Family { line: Line::Region, len: regions.names().len(), numbering }
        }));
        Self { rules, families, leaps }
    }

    /// The rows come first.
    pub fn families(&self) -> &[Family] {
        &self.families
    }

    /// The squares a leap away. On a small torus some come twice.
    pub fn leaps(&self, from: Square) -> impl Iterator<Item = Square> {
        self.leaps
            .iter()
            .filter_map(move |&leap| self.rules.moved(from, leap))
            .filter(move |&to| to != from)
    }

    /// The squares that are neither closed by a clue nor attacked by a given piece.
    pub fn left_open(&self, instance: &Instance) -> impl Iterator<Item = Square> {
        let (loads, is_open) = (Loads::new(self, instance.queens()), instance.open_squares());
        self.rules.size().squares().filter(move |&at| is_open(at) && loads.is_safe(at))
    }

    /// The groups of a family, with only the squares that are `wanted`.
    pub fn members(&self, family: &Family, wanted: impl Fn(Square) -> bool) -> Vec<Vec<Square>> {
        let mut members = vec![Vec::new(); family.len];
        for square in
            self.rules.size().squares().filter(|&at| !self.rules.is_wall(at) && wanted(at))
        {
            members[family.of(square)].push(square);
        }
        members
    }

    /// Each pair of squares that are a leap apart.
    pub fn pairs(&self) -> impl Iterator<Item = [Square; 2]> {
        let squares = self.rules.size().squares().filter(|&square| !self.rules.is_wall(square));
        squares.flat_map(|from| {
            self.leaps(from).filter(move |&to| to > from).map(move |to| [from, to])
        })
    }
}

/// How many pieces each group holds.
pub struct Loads<'a> {
    groups: &'a Groups<'a>,
    by_family: Vec<Vec<u32>>,
    taken: Bits,
}

impl<'a> Loads<'a> {
    pub fn new(groups: &'a Groups, pieces: &[Square]) -> Self {
        let by_family = groups.families.iter().map(|family| vec![0; family.len]).collect();
        let mut loads = Self { groups, by_family, taken: Bits::new(groups.rules.size().area()) };
        pieces.iter().for_each(|&piece| loads.add(piece));
        loads
    }

    pub fn add(&mut self, piece: Square) {
        self.change(piece, 1);
    }

    pub fn remove(&mut self, piece: Square) {
        self.change(piece, -1);
    }

    fn change(&mut self, piece: Square, by: i32) {
        self.taken.flip(self.groups.rules.size().index(piece));
        for (loads, family) in self.by_family.iter_mut().zip(&self.groups.families) {
            loads[family.of(piece)] = loads[family.of(piece)].wrapping_add_signed(by);
        }
    }

    pub fn is_taken(&self, square: Square) -> bool {
        self.taken.get(self.groups.rules.size().index(square))
    }

    /// The pieces in each of a square's groups, and then on each square a leap away.
    #[inline]
    pub fn around(&self, square: Square) -> impl Iterator<Item = u32> {
        let in_groups = self.by_family.iter().zip(&self.groups.families);
        let leaps = self.groups.leaps(square).map(|at| self.is_taken(at).into());
        in_groups.map(move |(loads, family)| loads[family.of(square)]).chain(leaps)
    }

    pub fn is_safe(&self, square: Square) -> bool {
        self.around(square).all(|load| load == 0)
    }
}
