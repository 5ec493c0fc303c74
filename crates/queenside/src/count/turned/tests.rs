//! Units against a plain search, which keeps no tables and joins no colours.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::fold::{Unit, fixed_rows};
use super::*;
use crate::bits::each_bit;

/// Queens as rows and columns from the centre of an odd board, and the lines that they take.
#[derive(Clone, Copy)]
struct Board {
    reach: i32,
    turn: Turn,
    lines: [u128; 4],
}

impl Board {
    fn new(n: usize, turn: Turn) -> Self {
        Self { reach: n as i32 / 2, turn, lines: [0; 4] }.with_queen(0, 0).unwrap()
    }

    /// Each line and its image under a half turn share a bit, since they are taken together.
    fn with_queen(mut self, row: i32, column: i32) -> Option<Self> {
        for (taken, line) in self.lines.iter_mut().zip([row, column, row + column, row - column]) {
            (*taken >> line.abs() & 1 == 0).then(|| *taken |= 1 << line.abs())?;
        }
        Some(self)
    }

    /// The ways to fill the innermost empty row with a queen that is `allowed`, unless the board is full.
    fn children(self, allowed: &impl Fn(i32, i32) -> bool) -> Option<impl Iterator<Item = Self>> {
        let row = Some(self.lines[0].trailing_ones() as i32).filter(|&row| row <= self.reach)?;
        let child = move |column| {
            let child = allowed(row, column).then(|| self.with_queen(row, column))??;
            if self.turn == Turn::Half { Some(child) } else { child.with_queen(column, -row) }
        };
        let free = each_bit(!self.lines[1] as u64 & ((2 << self.reach) - 1))
            .map(|bit| bit.trailing_zeros() as i32);
        Some(free.flat_map(|column| [column, -column]).filter_map(child))
    }

    fn solutions(self, allowed: &impl Fn(i32, i32) -> bool) -> u128 {
        self.children(allowed)
            .map_or(1, |children| children.map(|child| child.solutions(allowed)).sum())
    }
}

/// The ways to pair off the `free` numbers, so that no sum or difference comes twice or is `taken`.
fn pairings(free: u64, taken: u128, partners: &[u64]) -> u64 {
    if free == 0 {
        return 1;
    }
    let a = free.trailing_zeros();
    let paired = |partner: u64| {
        let b = partner.trailing_zeros();
        pairings(free & !(1 << a | partner), taken | 1 << (a + b) | 1 << (b - a), partners)
    };
    each_bit(free & partners[a as usize] & !(taken >> a | taken << a) as u64).map(paired).sum()
}

/// A quarter turn's unit is the boards on which just its odd distances are paired with odd ones.
fn plain_quarter(m: usize, unit: Unit) -> u128 {
    let sets =
        (0..1_u32 << (m - fixed_rows(m))).filter(|set| set.count_ones() as usize == unit.optional);
    let count = |set: u32| {
        let rows = unit.rows | set << fixed_rows(m);
        let keeps = |a: i32, b: i32| a % 2 == 0 || (rows >> (a / 2) & 1 == 1) == (b % 2 == 1);
        let partners = |a| (a + 1..=2 * m as i32).filter(move |&b| keeps(a, b) && keeps(b, a));
        let partners = (0..=2 * m as i32).map(|a| partners(a).map(|b| 1 << b).sum());
        // A pair stands for four queens, or for their mirror images.
        u128::from(pairings((2 << (2 * m)) - 2, 0, &Vec::from_iter(partners))) << m
    };
    sets.map(count).sum()
}

/// An odd half's is those on which just its odd distances, in each direction, meet odd ones.
fn plain_half(m: usize, unit: Unit) -> u128 {
    let keeps = |set: u32, a: i32, b: i32| a % 2 == 0 || (set >> (a / 2) & 1 == 1) == (b % 2 == 1);
    let allowed = |a: i32, b: i32| keeps(unit.rows, a, b.abs()) && keeps(unit.columns, b.abs(), a);
    Board::new(2 * m + 1, Turn::Half).solutions(&allowed) << u32::from(unit.rows != unit.columns)
}

fn recount(n: usize, turn: Turn, backend: Backend, units: &[Unit]) -> u128 {
    let (fold, control) = (Fold::new(n, turn), Control::new());
    let recount = |bench: &mut Bench, &unit: &Unit| {
        let plain =
            if turn == Turn::Half { plain_half(n / 2, unit) } else { plain_quarter(n / 4, unit) };
        assert_eq!(fold.count(unit, bench)?, plain, "{unit:?} of n = {n} on {backend:?}");
        Ok(plain)
    };
    control.sum(units, "units", || Bench::new(backend, &control), recount).unwrap()
}

#[test]
fn every_unit_matches_a_plain_search_on_every_back_end() {
    for backend in Backend::available() {
        for (n, turn, total) in
            [(17, Turn::Half, 8152), (19, Turn::Half, 44_184), (37, Turn::Quarter, 8_650_752)]
        {
            assert_eq!(recount(n, turn, backend, &Fold::new(n, turn).units()), total);
        }
        // Its lists are long enough to be worked off in parts.
        assert_eq!(
            by_colours(&Fold::new(24, Turn::Half), backend, &Control::new()).unwrap(),
            11_675_080
        );
    }
}

/// The checks of a new term: `cargo test --release -p queenside --lib -- --ignored --nocapture n_73`.
#[test]
#[ignore = "it takes minutes"]
fn the_quarter_turn_at_n_73_passes_its_checks() {
    const TOTAL: f64 = 4_954_296_147_002_523_648.0;
    let random = &mut Random::seed_from_u64(73);
    let units = Fold::new(73, Turn::Quarter).units();
    // One set of rows of each size.
    for size in (2..=16).step_by(2) {
        let fits = |unit: &&Unit| {
            unit.optional.is_multiple_of(4)
                && unit.rows.count_ones() as usize + unit.optional == size
        };
        let unit = **Vec::from_iter(units.iter().filter(fits)).choose(random).unwrap();
        println!("{unit:?} holds {}", recount(73, Turn::Quarter, Backend::available()[0], &[unit]));
    }

    // Knuth's estimate: one random path, weighted by the choices that it had.
    let mut path = || {
        let (mut board, mut weight) = (Board::new(73, Turn::Quarter), 1.0);
        while let Some(children) = board.children(&|_, column| column > 0) {
            let children = Vec::from_iter(children);
            if children.is_empty() {
                return 0.0;
            }
            (board, weight) = (
                children[random.random_range(0..children.len())],
                weight * 2.0 * children.len() as f64,
            );
        }
        weight
    };
    let paths = Vec::from_iter((0..10_000_000).map(|_| path()));
    let mean = paths.iter().sum::<f64>() / paths.len() as f64;
    let error =
        paths.iter().map(|path| (path - mean).powi(2)).sum::<f64>().sqrt() / paths.len() as f64;
    println!("the estimate is {mean:e}, with a standard error of {error:e}");
    assert!((mean - TOTAL).abs() < 3.0 * error);
}
