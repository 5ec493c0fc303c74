use std::time::Duration;

use proptest::prelude::*;
use queenside::Control;
use queenside::board::{Piece, Rules};
use queenside::complete::{Clue, Diagonal, Generator, Instance, Kind};

use crate::{any_instance, brute_force, instance, seeded};

fn words(instance: &Instance) -> String {
    instance.explain(&Control::new()).unwrap().explanation.unwrap().to_string()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_clues_blamed_are_given_impossible_and_all_needed(whole in any_instance()) {
        let why = whole.explain(&Control::new())?.explanation;
        prop_assert_eq!(why.is_some(), brute_force(&whole).is_empty());
        let Some(why) = why else { return Ok(()) };
        let blamed: Vec<Clue> = why.clues().clues().collect();
        prop_assert!(brute_force(why.clues()).is_empty());
        prop_assert!(blamed.iter().all(|clue| whole.clues().any(|given| given == *clue)));
        let is_needed = |spared: usize| {
            let rest = [&blamed[..spared], &blamed[spared + 1..]].concat();
            !brute_force(&instance(whole.n(), rest)).is_empty()
        };
        prop_assert_eq!(why.is_minimal(), (0..blamed.len()).all(is_needed));
        if whole.clash().is_some() {
            prop_assert!(blamed.len() == 2 && why.clues().clash().is_some());
            prop_assert_eq!(whole.complete(&Control::new())?.explanation, Some(why));
        } else {
            prop_assert!(why.is_minimal());
        }
    }
}

#[test]
fn a_chain_of_forced_queens_is_spelt_out() {
    // Rank 8 keeps only e8, and rank 7 only the three squares that a queen there attacks.
    let top = (0..8).filter(|&column| column != 4).map(|column| (0, column));
    let next = [0, 1, 2, 6, 7].map(|column| (1, column));
    let board = Instance::new(8).unwrap().with_blocked(top.chain(next).chain([(7, 0)])).unwrap();
    let expected = "row 8 has only e8 left, so a queen goes there
then row 7 has no square left
the blocked squares a8, b8, c8, d8, f8, g8, h8, a7, b7, c7, g7 and h7 would be enough to spoil the board";
    assert_eq!(words(&board), expected);
}

#[test]
fn the_other_arguments_are_named() {
    let board = |n| Instance::new(n).unwrap();
    assert!(
        words(&board(3).with_queens([(0, 0)]).unwrap())
            .ends_with("has no solution, whatever the clues")
    );
    let clash = board(8).with_queens([(0, 0), (1, 2), (7, 7)]).unwrap();
    assert_eq!(words(&clash), "the queens on a8 and h1 attack each other");
    let on_diagonal = board(8).with_queens([(1, 1)]).unwrap().with_excluded([Diagonal::Sum(2)]);
    assert_eq!(
        words(&on_diagonal.unwrap()),
        "the queen on b7 stands on the excluded diagonal c8-a6"
    );
    let middle = board(12).with_excluded((-5..=5).map(Diagonal::Difference)).unwrap();
    assert!(words(&middle).contains("the excluded diagonals "));
}

#[test]
fn an_explanation_cut_short_is_true_and_says_so() {
    let whole =
        Generator::new(Kind::Blocked, 20).size(290).seed(1).generate(&Control::new()).unwrap();
    // The progress callback holds the job up until its time has run out.
    let limit = Duration::from_secs(1);
    let control = Control::new().time_limit(limit).on_progress(move |progress| {
        if progress.unit == "clues" {
            std::thread::sleep(limit);
        }
    });
    let why = whole.explain(&control).unwrap().explanation.unwrap();
    assert!(!why.is_minimal() && why.to_string().contains("time ran out"));
    assert_eq!(why.clues().count(&Control::new()).unwrap(), 0);
}

#[test]
fn a_refutation_by_totals_gives_its_numbers_if_asked() {
    let board = Instance::new(12).unwrap().with_excluded((-5..=0).map(Diagonal::Difference));
    let expected = "there is no short reason, but every way to go on fails
the excluded diagonals d12-l4, c12-l3, b12-l2 and a12-l1 would be enough to spoil the board
the diagonals left open cannot reach the totals that every solution has
  let a = row + column and b = row - column, from 0 at the top left
  the 12 queens to be added all differ in a, and all differ in b
  their rows and columns make sum(a) = 132, sum(b) = 0 and sum(a^2 + b^2) = 2024
  12 sets of open a and 3 sets of open b have those sums, and do not pass that of a^2 + b^2
  but no pair of them has exactly 2024, and as many even a as even b";
    let asked = queenside::request::Complete { explain: true, algebra: true, ..Default::default() };
    let board = board.unwrap();
    assert_eq!(asked.ask(&board, &Control::new()).unwrap().detail().unwrap(), expected);
    assert!(!words(&board).contains("sum("));
}

#[test]
fn a_wall_that_is_blocked_too_is_not_blamed() {
    let board = Instance::new(Rules::new(2).with_pieces(1).with_walls(["a2"]).unwrap()).unwrap();
    let board = board.with_blocked(["a2", "b2", "a1", "b1"]).unwrap();
    assert!(words(&board).ends_with("b2, a1 and b1 would be enough to spoil the board"));
}

#[test]
fn too_many_queens_are_a_reason() {
    let board = Instance::new(Rules::new(8).with_pieces(1)).unwrap();
    let text = words(&board.with_queens(["a1", "b3"]).unwrap());
    assert!(
        text.starts_with("the queens are too many: there are 2, and the board takes 1\n"),
        "{text}"
    );
}

#[test]
fn a_stalled_search_is_not_blamed_on_the_clock() {
    // Without the queen, too many squares are open for the exact search.
    let board = Instance::new(Rules::new(66).with_piece(Piece::Superqueen)).unwrap();
    let board = board.with_queens([(9, 9)]).unwrap();
    let text = words(&board.with_blocked((0..66).map(|column| (0, column))).unwrap());
    assert!(text.ends_with("a search stalled before any clue was shown to be spare"), "{text}");
}
