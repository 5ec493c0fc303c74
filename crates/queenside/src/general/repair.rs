//! Min-conflicts under any rules: an attacked piece moves to where the fewest attack it.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::groups::{Groups, Loads};
use crate::board::Square;
use crate::instance::Instance;

pub struct Repair<'a> {
    instance: &'a Instance,
    is_open: Box<dyn Fn(Square) -> bool + 'a>,
    loads: Loads<'a>,
    /// Those that are not given.
    pieces: Vec<Square>,
    /// The rows that have no piece yet.
    empty_rows: Vec<u32>,
    random: Random,
}

impl<'a> Repair<'a> {
    pub fn new(instance: &'a Instance, groups: &'a Groups, seed: u64) -> Self {
        let is_empty =
            |row: &u32| instance.queens().binary_search_by_key(row, |queen| queen.row).is_err();
        Self {
            instance,
            is_open: Box::new(instance.open_squares()),
            loads: Loads::new(groups, instance.queens()),
            pieces: Vec::new(),
            empty_rows: (0..instance.n() as u32).rev().filter(is_empty).collect(),
            random: Random::seed_from_u64(seed),
        }
    }

    /// Adds a piece or moves one. Returns them all instead, once none is attacked.
    pub fn step(&mut self) -> Option<Vec<Square>> {
        let rules = self.instance.rules();
        let (row, old) = if self.pieces.len() + self.instance.queens().len() < rules.pieces() {
            (self.empty_rows.pop(), None)
        } else {
            let Some(piece) = self.lift_an_attacked_piece() else {
                return Some(self.pieces.clone());
            };
            (Some(piece.row), Some(piece))
        };
        // A piece may belong in another row, unless each has one.
        let is_bound = rules.pieces() == rules.size().rows && rules.walls().is_empty();
        let other = (!is_bound).then(|| self.random.random_range(0..rules.size().rows as u32));
        let (mut best, mut fewest, mut ties) = (old, u32::MAX, 0);
        let must_move = self.random.random_ratio(1, 8);
        for row in row.into_iter().chain(other) {
            for square in (0..rules.size().columns as u32).map(|column| Square::at(row, column)) {
                if !(self.is_open)(square)
                    || self.loads.is_taken(square)
                    || must_move && Some(square) == old
                {
                    continue;
                }
                let add = |sum: u32, load| Some(sum + load).filter(|&sum| sum <= fewest);
                let Some(attackers) = self.loads.around(square).try_fold(0, add) else { continue };
                (fewest, ties) = (attackers, if attackers < fewest { 1 } else { ties + 1 });
                if self.random.random_ratio(1, ties) {
                    best = Some(square);
                }
            }
        }
        self.pieces.extend(best.inspect(|&piece| self.loads.add(piece)));
        None
    }

    fn lift_an_attacked_piece(&mut self) -> Option<Square> {
        let count = self.pieces.len();
        for left in (0..count).rev() {
            self.pieces.swap(self.random.random_range(0..=left as u32) as usize, left);
            self.loads.remove(self.pieces[left]);
            if !self.loads.is_safe(self.pieces[left]) {
                return Some(self.pieces.swap_remove(left));
            }
            self.loads.add(self.pieces[left]);
        }
        None
    }
}
