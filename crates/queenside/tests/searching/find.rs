use std::collections::HashSet;
use std::time::Duration;

use queenside::find::{
    self, Construction, Crossover, Encoding, Genetic, Local, LocalSearch, Method, Product, Run,
    Schedule, Selection, Strategy,
};
use queenside::{Control, Error, GaveUp, Outcome, Reason, board::Solution, search};

use crate::attacks;

fn run(method: Method, n: usize) -> Run {
    method.run(n, &Control::new()).unwrap()
}

fn from_one(columns: impl IntoIterator<Item = u32>) -> Vec<u32> {
    columns.into_iter().map(|column| column + 1).collect()
}

fn board(from_one: &[u32]) -> Solution {
    Solution::new(from_one.iter().map(|column| column - 1).collect()).unwrap()
}

/// The board that a run found, checked pair by pair.
fn solved(run: Run, n: usize) -> Solution {
    let board = run.outcome.solution().unwrap_or_else(|| panic!("n = {n} was not solved"));
    let queen = |row: usize| (row, board.columns()[row] as usize);
    assert_eq!(board.n(), n);
    assert!((0..n).all(|a| queen(a).1 < n && (0..a).all(|b| !attacks(queen(a), queen(b), None))));
    board
}

fn gave_up(run: &Run) -> GaveUp {
    match run.outcome {
        Outcome::GaveUp(why) => why,
        _ => panic!("expected to give up: {run:?}"),
    }
}

fn searches(seed: u64) -> Vec<Method> {
    let inherit = Genetic::new(seed).crossover(Crossover::Inherit);
    vec![
        Method::Ordered { order: queenside::search::Order::Rows, middle_out: false },
        Method::Parity,
        Method::First { resume: Vec::new() },
        Method::Ordered { order: search::Order::Fewest, middle_out: true },
        Method::DancingLinks,
        Method::Local(Local::new(seed)),
        Method::Genetic(Genetic::new(seed)),
        Method::Genetic(inherit),
        Method::Genetic(inherit.encoding(Encoding::Free).selection(Selection::Proportional)),
        Method::LocalSearch(LocalSearch::new(Strategy::HillClimbing { sideways: 5 }, seed)),
        Method::LocalSearch(LocalSearch::new(Strategy::MinConflicts, seed)),
        Method::LocalSearch(LocalSearch::new(Strategy::Annealing(Schedule::default()), seed)),
    ]
}

#[test]
fn constructions_are_valid_in_every_residue() {
    for n in (0..=2000).chain(1_000_000..1_000_006).filter(|n| !matches!(n, 2 | 3)) {
        assert_eq!(
            Solution::new(Construction::new(n).unwrap().columns().collect()).unwrap().n(),
            n
        );
    }
}

#[test]
fn constructions_are_the_published_boards() {
    let columns = |n| from_one(Construction::new(n).unwrap().columns());
    assert_eq!(columns(7), [2, 4, 6, 1, 3, 5, 7]);
    assert_eq!(columns(8), [5, 3, 1, 7, 2, 8, 6, 4]);
    assert_eq!(columns(9), [5, 3, 1, 7, 2, 8, 6, 4, 9]);
    assert_eq!(columns(14), [11, 3, 5, 7, 9, 1, 13, 2, 14, 6, 8, 10, 12, 4]);
}

#[test]
fn the_largest_constructions_do_not_overflow() {
    for n in Construction::MAX_N - 5..=Construction::MAX_N {
        let board = Construction::new(n).unwrap();
        let rows = (0..20).chain(n / 2 - 10..n / 2 + 10).chain(n - 20..n);
        let queens: Vec<_> = rows.map(|row| (row, board.column(row).unwrap() as usize)).collect();
        for (index, &queen) in queens.iter().enumerate() {
            assert!(
                queen.1 < n && !queens[..index].iter().any(|&other| attacks(queen, other, None))
            );
        }
        assert_eq!(board.column(n), None);
    }
    assert!(matches!(Construction::new(Construction::MAX_N + 1), Err(Error::TooLarge { .. })));
}

#[test]
fn two_and_three_are_impossible_and_zero_and_one_are_not() {
    for method in searches(1).into_iter().chain([Method::Construct]) {
        for n in [0, 1] {
            solved(run(method.clone(), n), n);
        }
        for n in [2, 3] {
            assert_eq!(run(method.clone(), n).outcome, Outcome::Impossible);
        }
    }
    assert_eq!(run(Method::Product(Product::default()), 3).outcome, Outcome::Impossible);
    assert!(matches!(find::solve(2), Err(Error::NoSolution(2))));
}

#[test]
fn a_product_exists_exactly_where_there_are_usable_factors() {
    let thirty =
        Product::default().outer(board(&[2, 4, 6, 1, 3, 5])).inner(board(&[2, 4, 1, 3, 5]));
    let thirty = thirty.solve(30).unwrap();
    assert_eq!(thirty, Product::default().solve(30).unwrap());
    assert_eq!(from_one(thirty.into_columns())[..10], [7, 9, 6, 8, 10, 17, 19, 16, 18, 20]);
    for n in 0..500 {
        let usable = (5..=n / 4).any(|inner| n % inner == 0 && inner % 2 != 0 && inner % 3 != 0);
        match Product::default().solve(n) {
            Ok(board) => assert!(usable && board.n() == n),
            Err(error) => assert!(!usable && error.to_string().contains("no usable factors")),
        }
    }
}

#[test]
fn a_product_takes_only_toroidal_inner_boards() {
    for (size, working) in [(4, 0), (5, 10), (6, 0), (7, 28), (8, 0)] {
        for outer in 4..=6 {
            let works = |inner: &Solution| match Product::default()
                .inner(inner.clone())
                .solve(outer * size)
            {
                Ok(_) => true,
                Err(Error::Invalid(_)) => false,
                Err(error) => panic!("{error}"),
            };
            assert_eq!(queenside::solutions(size).unwrap().filter(works).count(), working);
        }
    }
}

#[test]
fn a_product_that_fails_says_why() {
    let (four, five) = (board(&[2, 4, 1, 3]), board(&[2, 4, 1, 3, 5]));
    for (product, n, cause) in [
        (Product::default().inner(four.clone()), 16, "4 shares a factor with 6"),
        (Product::default().inner(board(&[2, 4, 1, 7, 5, 3, 6])), 28, "share a wrapped diagonal"),
        (Product::default().inner(five.clone()), 15, "outer board would have size 3"),
        (Product::default().outer(four.clone()), 21, "not a multiple"),
        (Product::default().outer(four).inner(five), 25, "do not multiply"),
        (Product::default().outer(board(&[])), 20, "not a multiple"),
    ] {
        let message = product.solve(n).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn backtracking_takes_the_known_nodes() {
    let known = [
        199_636, 8_563, 1_737_189, 25_429, 411_609, 48_684, 397_700, 454_214, 3_006_299, 1_532_240,
        56_429_620,
    ];
    for (n, nodes) in (20..).zip(known) {
        assert_eq!(
            run(Method::Ordered { order: queenside::search::Order::Rows, middle_out: false }, n)
                .work,
            nodes
        );
    }
    assert_eq!(
        solved(
            run(Method::Ordered { order: queenside::search::Order::Rows, middle_out: false }, 8),
            8
        ),
        board(&[1, 5, 8, 6, 3, 7, 2, 4])
    );
}

#[test]
fn first_finds_the_board_that_backtracking_does() {
    for n in 0..=22 {
        assert_eq!(
            run(Method::First { resume: Vec::new() }, n).outcome,
            run(Method::Ordered { order: queenside::search::Order::Rows, middle_out: false }, n)
                .outcome
        );
    }
}

#[test]
fn the_colour_rule_takes_the_known_nodes() {
    for (n, nodes) in [(26, 83), (27, 9_796), (39, 8_035_673)] {
        assert_eq!(run(Method::Parity, n).work, nodes);
    }
    for n in (4..200).chain([1024]).filter(|n| !matches!(n % 6, 2 | 3)) {
        let run = run(Method::Parity, n);
        assert_eq!(run.work, n as u64 + 1);
        assert_eq!(run.outcome.solution(), find::solve(n).ok());
    }
}

#[test]
fn local_search_solves_every_size() {
    for n in (4..300).chain([4095, 4096]) {
        for seed in 0..if n < 20 { 200 } else { 2 } {
            solved(run(Method::Local(Local::new(seed)), n), n);
        }
    }
    let large = run(Method::Local(Local::new(1)), 1_000_000);
    assert!(large.work < 100_000, "the greedy start left work for {} swaps", large.work);
    assert_eq!(large.outcome.solution().unwrap().n(), 1_000_000);
}

#[test]
fn local_search_can_reach_every_solution() {
    let boards = (0..3000).map(|seed| solved(run(Method::Local(Local::new(seed)), 8), 8));
    assert_eq!(boards.collect::<HashSet<_>>().len(), 92);
}

#[test]
fn a_seed_repeats_a_run_and_another_changes_it() {
    for ((method, same), other) in searches(5).into_iter().zip(searches(5)).zip(searches(6)).skip(5)
    {
        let first = run(method, 25);
        assert_eq!(first, run(same, 25));
        assert_ne!(first.outcome, run(other, 25).outcome);
    }
}

#[test]
fn both_crossovers_solve_small_and_awkward_boards() {
    for crossover in [Crossover::Penalty, Crossover::Inherit] {
        for (n, seed) in
            [4, 6, 8, 10, 30].into_iter().flat_map(|n| (0..10).map(move |seed| (n, seed)))
        {
            let run = run(Method::Genetic(Genetic::new(seed).crossover(crossover)), n);
            assert_eq!(run.generations.len() as u64, run.work + 1);
            assert!(run.generations.is_sorted_by(|earlier, later| earlier.best >= later.best));
            assert!(
                run.generations.iter().all(|generation| generation.mean >= generation.best as f64)
            );
            solved(run, n);
        }
    }
}

#[test]
fn without_crossover_or_mutation_nothing_improves() {
    let sterile = Genetic::new(1).crossover_rate(0.0).mutation_rate(0.0).generations(50);
    let run = run(Method::Genetic(sterile), 30);
    assert_eq!(run.work, 50);
    assert_eq!(gave_up(&run).fewest_conflicts, Some(run.generations[0].best));
}

#[test]
fn a_tiny_budget_gives_up_and_never_says_impossible() {
    let mut stalls = 0;
    for seed in 0..50 {
        let genetic = Genetic::new(seed).population(2).generations(1);
        for method in [Method::Local(Local::new(seed).max_swaps(1)), Method::Genetic(genetic)] {
            let run = run(method, 6);
            if let Outcome::GaveUp(why) = run.outcome {
                assert!(why.reason != Reason::TimeLimit && why.fewest_conflicts > Some(0));
                stalls += 1;
            } else {
                solved(run, 6);
            }
        }
    }
    assert!(stalls > 50);
}

#[test]
fn every_search_stops_when_told() {
    let (expired, cancelled) = (Control::new().time_limit(Duration::ZERO), Control::new());
    cancelled.cancel();
    for method in searches(1) {
        assert_eq!(gave_up(&method.run(50, &expired).unwrap()).reason, Reason::TimeLimit);
        assert!(matches!(method.run(50, &cancelled), Err(Error::Cancelled)));
        assert!(matches!(method.run(usize::MAX, &expired), Err(Error::TooLarge { .. })));
    }
}

#[test]
fn senseless_genetic_settings_are_refused() {
    let genetic = Genetic::new(1);
    for bad in [
        genetic.population(1),
        genetic.population(usize::MAX),
        genetic.tournament(0),
        genetic.elite(100),
        genetic.crossover_rate(1.5),
        genetic.mutation_rate(f64::NAN),
        genetic.generations(usize::MAX),
    ] {
        assert!(Method::Genetic(bad).run(8, &Control::new()).is_err(), "{bad:?}");
    }
}
