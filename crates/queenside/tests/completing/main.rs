//! Completing boards: the solver against brute force, and instances as text.

mod explaining;
mod formats;
mod generating;
mod hinting;
mod rules;
mod solving;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use queenside::complete::{Clue, Diagonal, Instance};

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(8);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn instance(n: usize, clues: impl IntoIterator<Item = Clue>) -> Instance {
    let add = |instance: Instance, clue| match clue {
        Clue::Queen(square) => instance.with_queens([square]),
        Clue::Blocked(square) => instance.with_blocked([square]),
        Clue::Excluded(diagonal) => instance.with_excluded([diagonal]),
        _ => unreachable!(),
    };
    clues.into_iter().try_fold(Instance::new(n).unwrap(), add).unwrap()
}

/// Clues of every kind, which may clash or repeat.
fn any_instance() -> impl Strategy<Value = Instance> {
    (1_u32..10).prop_flat_map(|n| {
        let (size, last) = (n as usize, i64::from(n) - 1);
        let diagonal = prop_oneof![
            (0..=2 * last).prop_map(Diagonal::Sum),
            (-last..=last).prop_map(Diagonal::Difference)
        ];
        let squares = |most: usize| vec((0..n, 0..n), 0..=most);
        (squares(size / 3), squares(2 * size), vec(diagonal, 0..=size / 2)).prop_map(
            move |(queens, blocked, diagonals)| {
                let instance = Instance::new(size).unwrap().with_queens(queens).unwrap();
                instance.with_blocked(blocked).unwrap().with_excluded(diagonals).unwrap()
            },
        )
    })
}

/// Every completion in lexicographic order, straight from the definition.
fn brute_force(instance: &Instance) -> Vec<Vec<u32>> {
    let mut boards = vec![Vec::new()];
    for row in 0..instance.n() as u32 {
        let is_allowed = |&column: &u32| {
            let (down, across) = (i64::from(row), i64::from(column));
            let square = queenside::board::Square::new(row as usize, column as usize);
            instance.queens().iter().all(|queen| queen.row() != square.row() || *queen == square)
                && !instance.blocked().contains(&square)
                && !instance.excluded().contains(&Diagonal::Sum(down + across))
                && !instance.excluded().contains(&Diagonal::Difference(down - across))
        };
        let allowed: Vec<_> = (0..instance.n() as u32).filter(is_allowed).collect();
        let mut longer = Vec::new();
        for board in boards {
            for &column in &allowed {
                let attacks = |(above, &other): (u32, &u32)| {
                    [0, row - above].contains(&column.abs_diff(other))
                };
                if !(0..).zip(&board).any(attacks) {
                    longer.push([&board[..], &[column]].concat());
                }
            }
        }
        boards = longer;
    }
    boards
}
