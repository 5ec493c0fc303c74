//! Estimates and random solutions. Each test is seeded, so its luck is fixed.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use queenside::complete::{Diagonal, Instance};
use queenside::count::Counter;
use queenside::sample::{Approximation, Sampler, Sampling, Uniform};
use queenside::{Control, Error};

use crate::published;

fn estimate(sampler: Sampler, samples: u64, seed: u64) -> Approximation {
    sampler.seed(seed).estimate(Sampling::Units(samples), &Control::new()).unwrap()
}

/// In standard errors.
fn miss(estimate: Approximation, truth: f64) -> f64 {
    (estimate.value().unwrap() - truth).abs() / estimate.standard_error().unwrap()
}

#[test]
fn published_figures_lie_within_three_standard_errors() {
    let exact = published(27).into_iter().skip(7).map(|row| (row.n, row.total as f64));
    let records = [(28, 2.564_269_152_5e18), (29, 2.889_891_994_4e19)];
    // The estimates of Zhang and Ma, Phys. Rev. E 79, 016703.
    let estimated = [(30, 3.3731e20), (50, 2.456e44), (100, 2.392e117)];
    for (n, truth) in exact.chain(records).chain(estimated) {
        let found = estimate(Sampler::new(n).unwrap(), 2000, 1);
        assert!(miss(found, truth) < 3.0 && found.relative_error < 0.03, "n = {n}: {found:?}");
    }
}

#[test]
fn the_smallest_boards_are_estimated_without_bias() {
    for row in published(12) {
        let found = estimate(Sampler::new(row.n).unwrap(), 20_000, 1);
        let error = (found.value().unwrap() - row.total as f64).abs();
        // Where every sample has the same weight, only rounding is left.
        assert!(error <= 3.5 * found.standard_error().unwrap() + 1e-5, "n = {}: {found:?}", row.n);
    }
}

#[test]
fn about_95_per_cent_of_two_error_intervals_hold_the_truth() {
    let truth = published(25)[24].total as f64;
    let holds = |&seed: &u64| miss(estimate(Sampler::new(25).unwrap(), 200, seed), truth) < 2.0;
    let held = (0..200).filter(holds).count();
    assert!((182..=197).contains(&held), "{held}");
}

#[test]
fn completions_are_estimated_for_every_kind_of_clue() {
    let empty = || Instance::new(16).unwrap();
    let most = (0..16_u32).flat_map(|row| (0..16_u32).map(move |column| (row, column)));
    for instance in [
        empty().with_queens([(0, 0), (9, 4)]),
        empty().with_blocked([(0, 0), (7, 7), (7, 8), (15, 3)]),
        empty().with_blocked(most.filter(|(row, column)| {
            (7 * row * row + column.pow(3) + 3 * row * column + row) % 13 < 7
        })),
        empty().with_excluded([Diagonal::Sum(15), Diagonal::Sum(3), Diagonal::Difference(-2)]),
    ] {
        let instance = instance.unwrap();
        let truth = instance.count(&Control::new()).unwrap() as f64;
        let found = estimate(Sampler::completing(&instance).unwrap(), 4000, 1);
        assert!(miss(found, truth) < 3.0, "{truth}: {found:?}");
    }
}

#[test]
fn no_solution_found_is_told_from_none_proved() {
    let clash = Instance::new(30).unwrap().with_queens([(0, 0), (5, 5)]).unwrap();
    let proved = estimate(Sampler::completing(&clash).unwrap(), 100, 1);
    assert_eq!((proved.value(), proved.warning()), (Some(0.0), None));
    let corner = Instance::new(6).unwrap().with_queens([(0, 0)]).unwrap();
    let unfound = estimate(Sampler::completing(&corner).unwrap(), 100, 1);
    assert!(unfound.warning().unwrap().contains("does not prove"));
}

#[test]
fn a_seed_gives_the_same_on_any_number_of_threads() {
    let on = |threads| {
        let control = Control::new().threads(NonZeroUsize::new(threads).unwrap());
        let sampler = Sampler::new(60).unwrap().seed(7);
        let board = sampler.uniform(0.1, &control).unwrap().draw(&control).unwrap();
        (sampler.by_square(Sampling::Units(300), &control).unwrap(), board)
    };
    assert_eq!(on(1), on(3));
}

/// How far the chi-squared of the draws lies above its mean, in standard deviations.
fn unevenness(mut uniform: Uniform, solutions: usize, each: usize) -> f64 {
    let (mut drawn, control) = (HashMap::new(), Control::new());
    for _ in 0..solutions * each {
        *drawn.entry(uniform.draw(&control).unwrap().into_columns()).or_insert(0.0) += 1.0;
    }
    assert_eq!(drawn.len(), solutions);
    let (each, freedom) = (each as f64, solutions as f64 - 1.0);
    let chi_squared: f64 = drawn.values().map(|seen: &f64| (seen - each).powi(2) / each).sum();
    (chi_squared - freedom) / (2.0 * freedom).sqrt()
}

#[test]
fn both_samplers_pass_a_chi_squared_test() {
    let control = Control::new();
    let exact = Sampler::new(8).unwrap().uniform(Sampler::DEFAULT_TOLERANCE, &control).unwrap();
    assert_eq!(exact.distance(), 0.0);
    assert!(unevenness(exact, 92, 200).abs() < 3.0);

    // Any clue rules out the exact sampler. With 9 rows, both stages of the guided one have work.
    let instance = Instance::new(9).unwrap().with_blocked([(0, 0)]).unwrap();
    let guided = Sampler::completing(&instance).unwrap().uniform(0.01, &control).unwrap();
    assert!(guided.distance() > 0.0 && guided.distance() < 0.01);
    assert!(unevenness(guided, instance.count(&control).unwrap() as usize, 60).abs() < 3.0);
}

#[test]
fn clues_that_clash_are_impossible_to_sample_and_no_bad_input() {
    let clash = Instance::new(30).unwrap().with_queens([(0, 0), (1, 1)]).unwrap();
    let uniform = Sampler::completing(&clash).unwrap().uniform(0.01, &Control::new());
    assert!(matches!(uniform, Err(Error::NoCompletion)));
}

#[test]
fn a_sampled_map_matches_the_exact_one() {
    let control = Control::new();
    let exact = Counter::new(16).by_square(&control).unwrap();
    let total = exact[0].iter().sum::<u128>() as f64;
    let (_, sampled) =
        Sampler::new(16).unwrap().by_square(Sampling::Units(50_000), &control).unwrap();
    for (&count, share) in exact.iter().flatten().zip(sampled.iter().flatten()) {
        assert!((count as f64 / total - share).abs() < 0.003, "{count}, {share}");
    }
}

#[test]
fn small_boards_are_sampled_or_shown_to_have_no_solution() {
    let control = Control::new();
    for n in 0..=6 {
        let drawn =
            Sampler::new(n).unwrap().uniform(0.01, &control).and_then(|mut all| all.draw(&control));
        match drawn {
            Ok(board) => assert_eq!(board.n(), n),
            Err(error) => assert!(matches!(error, Error::NoSolution(2 | 3))),
        }
        let found = estimate(Sampler::new(n).unwrap(), 2000, 1).value().unwrap();
        assert_eq!(found.round() as u128, queenside::count(n).unwrap());
    }
}
