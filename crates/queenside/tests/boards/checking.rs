use std::collections::BTreeMap;

use proptest::prelude::*;
use queenside::board::{Line, Placement, Solution, Square, Status, Symmetry};
use queenside::{search::Search, solutions};

use crate::{any_placement, board, seeded};

/// The oracle: every pair of queens, compared.
fn attacks_by_comparison(board: &Placement) -> Vec<(Square, Square, Line)> {
    let queens: Vec<_> = board.queens().collect();
    let mut attacks = Vec::new();
    for (index, &first) in queens.iter().enumerate() {
        for &second in &queens[index + 1..] {
            let down = second.row() as i64 - first.row() as i64;
            let right = second.column() as i64 - first.column() as i64;
            let line = match (down, right) {
                (0, _) => Line::Row,
                (_, 0) => Line::Column,
                _ if down == right => Line::Diagonal,
                _ if down == -right => Line::AntiDiagonal,
                _ => continue,
            };
            attacks.push((first, second, line));
        }
    }
    attacks
}

#[test]
fn rows_that_are_not_neighbours_are_compared() {
    let report = board(&[1, 3, 0, 4, 2]).verify();
    let rows: Vec<_> =
        report.attacks.iter().map(|pair| (pair.first.row(), pair.second.row())).collect();
    assert_eq!((report.status, rows), (Status::Invalid, vec![(0, 3), (2, 4)]));
}

#[test]
fn every_pair_on_a_line_counts() {
    assert_eq!(board(&[0, 1, 2, 3]).verify().attacking_pairs, 6);
    assert_eq!(board(&[0, 0, 0, 0, 0]).verify().attacking_pairs, 10);
    for n in [255, 256, 257, 100_000] {
        let report = board(&vec![0; n as usize]).verify();
        assert_eq!((report.attacking_pairs, report.attacks.len()), (n * (n - 1) / 2, 10));
    }
}

#[test]
fn the_smallest_boards_are_solutions_in_a_class_of_one() {
    for columns in [&[][..], &[0]] {
        let report = board(columns).verify();
        assert_eq!((report.status, report.class_size), (Status::Solution, Some(1)));
    }
}

#[test]
fn squares_off_the_board_and_huge_sizes_are_refused() {
    assert!(Placement::from_columns(vec![0, 2]).is_err());
    assert!(Placement::new(4, [(4, 0)]).is_err());
    assert!(Placement::new(usize::MAX, [(0, 0)]).is_err());
    assert!(board(&[0]).with_blocked([(0, 0)]).is_err());
    assert!(Solution::try_from(Placement::new(4, [(0, 1)]).unwrap()).is_err());
}

#[test]
fn classes_have_their_published_sizes() {
    let published: [(_, &[_]); 4] =
        [(4, &[(2, 1)]), (5, &[(2, 1), (8, 1)]), (6, &[(4, 1)]), (8, &[(4, 1), (8, 11)])];
    for (n, expected) in published {
        let mut classes = BTreeMap::new();
        for solution in solutions(n).unwrap().filter(Solution::is_canonical) {
            *classes.entry(solution.class_size()).or_insert(0) += 1;
        }
        assert_eq!(Vec::from_iter(classes), expected, "n = {n}");
    }
}

#[test]
fn the_short_cuts_to_a_class_agree_with_the_whole_orbit() {
    for solution in (0..=12).flat_map(|n| solutions(n).unwrap()) {
        let orbit = solution.orbit();
        assert_eq!(solution.class_size(), orbit.len());
        assert_eq!(solution.canonical(), orbit[0]);
        assert_eq!(solution.is_canonical(), solution == orbit[0]);
        assert_eq!(&solution.placement().canonical(), orbit[0].placement());
    }
}

#[test]
fn toroidal_solutions_are_those_that_the_torus_search_finds() {
    for n in 1..=11 {
        let on_torus =
            Search::new(n).surface(queenside::board::Surface::Torus).solutions().unwrap();
        assert!(solutions(n).unwrap().filter(Solution::is_toroidal).eq(on_torus), "n = {n}");
    }
}

#[test]
fn each_symmetry_moves_a_square_where_its_name_says() {
    let one_queen = Placement::new(8, [(0, 1)]).unwrap();
    let images = Symmetry::ALL.map(|s| one_queen.transformed(s).queens().next().unwrap().name(8));
    assert_eq!(images, ["b8", "h7", "g1", "a2", "g8", "b1", "a7", "h2"]);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn attacks_match_the_oracle(board in any_placement()) {
        let expected = attacks_by_comparison(&board);
        let found: Vec<_> = board.attacks().map(|a| (a.first, a.second, a.line)).collect();
        prop_assert_eq!(&found, &expected);
        let status = match (expected.len(), board.queens().len() == board.n()) {
            (0, true) => Status::Solution,
            (0, false) => Status::Incomplete,
            _ => Status::Invalid,
        };
        let report = board.verify();
        prop_assert_eq!((report.status, report.attacking_pairs), (status, expected.len() as u64));
        prop_assert_eq!(Solution::try_from(board).is_ok(), status == Status::Solution);
    }

    #[test]
    fn permutations_are_solutions_only_if_the_oracle_agrees(
        columns in (4_u32..8).prop_flat_map(|n| Just(Vec::from_iter(0..n)).prop_shuffle())
    ) {
        let safe = attacks_by_comparison(&board(&columns)).is_empty();
        prop_assert_eq!(Solution::new(columns).is_ok(), safe);
    }

    #[test]
    fn an_orbit_shares_its_attacks_and_its_canonical_form(board in any_placement()) {
        for (_, image) in board.orbit() {
            prop_assert_eq!(image.attacking_pairs(), board.attacking_pairs());
            prop_assert_eq!(image.canonical(), board.canonical());
        }
    }
}

#[test]
fn boards_and_instances_behave_as_rust_values_do() {
    use queenside::board::Solution;
    use queenside::complete::Instance;

    let board = queenside::complete(4, ["b4"]).unwrap();
    assert_eq!((board.to_string(), board[1]), ("2 4 1 3".into(), 3));
    assert_eq!(board.to_string().parse::<Solution>().unwrap(), board);
    assert!((&board).into_iter().copied().eq([1, 3, 0, 2]));
    assert!(matches!(queenside::complete(4, ["a1"]), Err(queenside::Error::NoCompletion)));

    let empty = || Instance::new(4).unwrap();
    let by_name = empty().with_queens(["b4"]).unwrap();
    let by_number = empty().with_queens([(board.n() - 4, board[0])]).unwrap();
    let read: Instance = "1Q2/4/4/4".parse().unwrap();
    assert_eq!(std::collections::HashSet::from([by_name, by_number, read]).len(), 1);
    assert!(empty().with_queens(["e1"]).is_err() && empty().with_queens([(-1, 0)]).is_err());
}
