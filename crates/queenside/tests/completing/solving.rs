use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use proptest::prelude::*;
use queenside::board::{Placement, Square};
use queenside::complete::{Clue, Generator, Instance, Kind};
use queenside::find::Method;
use queenside::{Control, Error, Outcome, Reason};

use crate::{any_instance, brute_force, seeded};

fn threads(count: usize) -> Control {
    Control::new().threads(count.try_into().unwrap())
}

fn generated(kind: Kind, n: usize, seed: u64) -> Instance {
    Generator::new(kind, n).seed(seed).generate(&Control::new()).unwrap()
}

/// The knight's chains: a solution unless n mod 6 is 2 or 3.
fn chains(n: u32) -> impl Iterator<Item = (u32, u32)> {
    (0..).zip((1..n).step_by(2).chain((0..n).step_by(2)))
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn verdicts_counts_and_lists_equal_brute_force(instance in any_instance()) {
        let (expected, control) = (brute_force(&instance), Control::new());
        match instance.complete(&control)?.outcome {
            Outcome::Solved(board) => prop_assert!(expected.contains(&board.into_columns())),
            other => prop_assert_eq!((other, expected.len()), (Outcome::Impossible, 0)),
        }
        prop_assert_eq!(instance.count(&control)?, expected.len() as u128);
        let listed = instance.completions(&control)?.map(|board| board.unwrap().into_columns());
        let mut listed: Vec<_> = listed.collect();
        listed.sort();
        prop_assert_eq!(listed, expected);
    }

    #[test]
    fn a_solution_breaks_no_clue_exactly_if_it_is_a_completion(instance in any_instance()) {
        prop_assume!(instance.n() < 9);
        let completions = brute_force(&instance);
        for columns in brute_force(&Instance::new(instance.n())?) {
            let broken = instance.verify(&Placement::from_columns(columns.clone())?)?.broken_clues;
            prop_assert_eq!(broken.is_empty(), completions.contains(&columns));
        }
    }
}

#[test]
fn empty_boards_have_the_published_counts() {
    let counts = [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14_200, 73_712];
    for (n, count) in counts.into_iter().enumerate() {
        assert_eq!(Instance::new(n).unwrap().count(&threads(1 + n % 3)).unwrap(), count);
    }
}

/// These are open enough to be counted by the colour split, and lists never use that.
#[test]
fn open_boards_count_as_many_as_they_list() {
    for (kind, size) in [(Kind::Queens, 1), (Kind::Blocked, 25), (Kind::Diagonals, 4)] {
        for n in [12, 13] {
            let instance =
                Generator::new(kind, n).size(size).seed(1).generate(&Control::new()).unwrap();
            let listed = instance.completions(&Control::new()).unwrap().count();
            assert_eq!(instance.count(&Control::new()).unwrap(), listed as u128);
        }
    }
}

#[test]
fn boards_wider_than_a_word_are_counted() {
    for (n, count) in [(31, 1), (34, 6), (64, 1)] {
        let instance = Instance::new(n).unwrap().with_queens(chains(n as u32).take(n - 12));
        assert_eq!(instance.unwrap().count(&Control::new()).unwrap(), count);
    }
}

#[test]
fn threads_change_no_count_and_no_verdict() {
    for seed in 0..4 {
        let blocked = generated(Kind::Blocked, 42, seed);
        let count = blocked.count(&threads(1)).unwrap();
        assert_eq!(blocked.count(&threads(3)).unwrap(), count);
        let outcome = blocked.complete(&threads(3)).unwrap().outcome;
        assert_eq!(outcome == Outcome::Impossible, count == 0);
    }
}

#[test]
fn a_large_loose_board_keeps_its_clues() {
    let control = Control::new();
    let instance =
        Generator::new(Kind::Queens, 100_000).size(1000).seed(1).generate(&control).unwrap();
    let instance = instance.with_blocked((1..5000).map(|column| (7, column))).unwrap();
    let completion = instance.complete(&control).unwrap();
    let board = completion.outcome.solution().unwrap();
    assert_eq!(
        (instance.verify(board.placement()).unwrap().broken_clues, completion.nodes),
        (vec![], 0)
    );
    assert!(matches!(instance.count(&control), Err(Error::TooLarge { .. })));
}

#[test]
fn a_large_board_with_few_free_rows_is_exact() {
    let (n, control) = (60_000, Control::new());
    let instance = Instance::new(n).unwrap().with_queens(chains(n as u32).skip(5)).unwrap();
    assert_eq!(instance.count(&control).unwrap(), 1);
    let instance = instance.with_blocked([(0, 1)]).unwrap();
    assert_eq!(instance.complete(&control).unwrap().outcome, Outcome::Impossible);
}

#[test]
fn an_open_board_of_256_is_refuted_by_one_closed_column() {
    let instance = Instance::new(256).unwrap().with_blocked((0..256).map(|row| (row, 9))).unwrap();
    assert_eq!(instance.complete(&Control::new()).unwrap().outcome, Outcome::Impossible);
}

#[test]
fn a_stop_is_never_reported_as_a_verdict() {
    let hard = generated(Kind::Blocked, 120, 1);
    let brief = || Control::new().time_limit(Duration::from_millis(20));
    let Outcome::GaveUp(gave_up) = hard.complete(&brief()).unwrap().outcome else { panic!() };
    assert_eq!(gave_up.reason, Reason::TimeLimit);
    assert!(matches!(hard.count(&brief()), Err(Error::TimedOut)));
    let listed: Vec<_> = hard.completions(&brief()).unwrap().collect();
    assert!(matches!(listed[..], [Err(Error::TimedOut)]));

    let cancelled = Control::new();
    cancelled.cancel();
    assert!(matches!(hard.complete(&cancelled), Err(Error::Cancelled)));
}

#[test]
fn clashes_are_found() {
    let (a8, c6) = (Square::new(0, 0), Square::new(2, 2));
    let one = Instance::new(8).unwrap().with_queens([a8]).unwrap();
    assert_eq!(one.clash(), None);
    assert_eq!(one.clone().with_queens([c6]).unwrap().clash(), Some([a8, c6].map(Clue::Queen)));
    assert_eq!(one.with_blocked([a8]).unwrap().clash(), Some([Clue::Queen(a8), Clue::Blocked(a8)]));
}

#[test]
fn the_first_solution_is_the_one_that_backtracking_finds() {
    let outcome = |method: Method, n| method.run(n, &Control::new()).unwrap().outcome;
    for n in 0..=27 {
        assert_eq!(
            outcome(Method::First { resume: Vec::new() }, n),
            outcome(
                Method::Ordered { order: queenside::search::Order::Rows, middle_out: false },
                n
            ),
            "n = {n}"
        );
    }
}

/// From OEIS A141843.
#[test]
fn larger_first_solutions_are_the_published_ones() {
    for expected in [
        "1 3 5 2 4 9 11 13 15 7 23 26 28 25 22 24 30 27 29 16 12 10 8 6 18 20 17 14 21 19",
        "1 3 5 2 4 9 11 13 15 6 18 24 26 30 25 31 28 32 27 29 16 19 10 8 17 12 21 7 14 23 20 22",
        "1 3 5 2 4 9 11 13 15 6 8 25 27 33 31 23 28 26 29 32 30 16 18 12 10 17 7 14 21 19 24 22 20",
    ] {
        let expected: Placement = expected.parse().unwrap();
        let found = Method::First { resume: Vec::new() }
            .run(expected.n(), &Control::new())
            .unwrap()
            .outcome;
        assert_eq!(found.solution().unwrap().placement(), &expected);
    }
}

/// Search alone cannot refute this in minutes, so a plain table of sums stands in as the oracle.
#[test]
fn the_hard_start_at_42_falls_short_of_its_totals() {
    let start = [0, 2, 4, 1, 3, 8, 10, 12, 14, 5, 7, 18, 6];
    let instance = Instance::new(42).unwrap().with_queens((0..).zip(start)).unwrap();
    assert_eq!(instance.complete(&threads(1)).unwrap().outcome, Outcome::Impossible);

    let given: Vec<(i64, i64)> = (0..).zip(start.map(i64::from)).collect();
    let rows = 13..42;
    let columns = (0..42).filter(|column| given.iter().all(|queen| queen.1 != *column));
    let is_safe = |&(row, column): &(i64, i64)| {
        given.iter().all(|queen| (queen.0 - row).abs() != (queen.1 - column).abs())
    };
    let open = rows
        .clone()
        .flat_map(|row| columns.clone().map(move |column| (row, column)))
        .filter(is_safe);
    let mut spare = 0;
    for diagonal in [|(row, column)| row + column, |(row, column)| row - column] {
        let any_matching = rows.clone().zip(columns.clone()).map(diagonal);
        // The least sum of squares for each number of diagonals and their sum.
        let mut least = BTreeMap::from([((0, 0), 0)]);
        for x in open.clone().map(diagonal).collect::<BTreeSet<i64>>() {
            for ((count, sum), squares) in least.clone() {
                let best = least.entry((count + 1, sum + x)).or_insert(i64::MAX);
                *best = (squares + x * x).min(*best);
            }
        }
        spare +=
            any_matching.clone().map(|x| x * x).sum::<i64>() - least[&(29, any_matching.sum())];
    }
    assert_eq!(spare, -52);
}
