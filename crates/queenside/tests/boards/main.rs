//! Boards, and reading and writing them.

mod checking;
mod class_lists;
mod damage;
mod mistakes;
mod round_trips;
mod spellings;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use queenside::board::Placement;

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(8);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn board(columns: &[u32]) -> Placement {
    Placement::from_columns(columns.to_vec()).unwrap()
}

/// Any queens, one to a row or not, and any blocked squares.
fn any_placement() -> impl Strategy<Value = Placement> {
    (1_u32..30).prop_flat_map(|n| {
        let squares = || prop::collection::btree_set((0..n, 0..n), 0..=n as usize);
        let scattered = (squares(), squares()).prop_map(move |(queens, blocked)| {
            let board = Placement::new(n as usize, queens.iter().copied()).unwrap();
            board.with_blocked(blocked.difference(&queens).copied()).unwrap()
        });
        let full = prop::collection::vec(0..n, n as usize).prop_map(|columns| board(&columns));
        let partial = prop::collection::btree_map(0..n, 0..n, 0..=n as usize)
            .prop_map(move |queens| Placement::new(n as usize, queens).unwrap());
        prop_oneof![scattered, full, partial]
    })
}
