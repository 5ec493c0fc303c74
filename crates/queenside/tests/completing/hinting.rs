//! Hints and grades, against the definitions of the four kinds of reasoning.

use proptest::prelude::*;
use queenside::board::Square;
use queenside::complete::{Clue, Generator, Grade, Hint, Instance, Kind};
use queenside::{Control, Error};

use crate::{any_instance, brute_force, instance, seeded};

const GRADES: [Grade; 4] = [Grade::Easy, Grade::Medium, Grade::Hard, Grade::Expert];

fn with(board: &Instance, clue: Clue) -> Instance {
    instance(board.n(), board.clues().chain([clue]))
}

/// The open squares of each row and column that has no queen.
fn empty_lines(board: &Instance) -> Vec<Vec<Square>> {
    let n = board.n();
    let rows = (0..n).map(|row| Vec::from_iter((0..n).map(|column| Square::new(row, column))));
    let columns = (0..n).map(|column| Vec::from_iter((0..n).map(|row| Square::new(row, column))));
    let is_open = |square: &Square| board.clues().all(|clue| !clue.rules_out(*square));
    (rows.chain(columns))
        .filter(|line| !line.iter().any(|square| board.queens().contains(square)))
        .map(|line| line.into_iter().filter(is_open).collect())
        .collect()
}

fn starves(board: &Instance, follows_chains: bool) -> bool {
    let lines = empty_lines(board);
    let forced = lines.iter().find(|line| follows_chains && line.len() == 1);
    lines.iter().any(Vec::is_empty)
        || forced.is_some_and(|line| starves(&with(board, Clue::Queen(line[0])), true))
}

/// What exactly this kind of reasoning finds.
fn deductions(board: &Instance, grade: Grade) -> Vec<Clue> {
    let lines = empty_lines(board).into_iter();
    if grade == Grade::Easy {
        return lines.filter(|line| line.len() == 1).map(|line| Clue::Queen(line[0])).collect();
    }
    let open = lines.flatten();
    if grade == Grade::Expert {
        let answers = brute_force(board);
        let is_in_all =
            |at: &Square| answers.iter().all(|all| all[at.row()] as usize == at.column());
        return open.filter(is_in_all).map(Clue::Queen).collect();
    }
    let fails = |&square: &Square| starves(&with(board, Clue::Queen(square)), grade == Grade::Hard);
    open.filter(fails).map(Clue::Blocked).collect()
}

/// Follows hints to the end, checking each. Returns the grades of the steps.
fn follow_hints(mut board: Instance) -> Vec<Option<Grade>> {
    let mut grades = Vec::new();
    loop {
        let answers = brute_force(&board);
        let step = match board.hint(&Control::new()).unwrap() {
            Hint::Step(step) => step,
            Hint::Solved => break assert_eq!(board.queens().len(), board.n()),
            Hint::DeadEnd(_) => break assert!(answers.is_empty() && grades.is_empty()),
        };
        let simplest = GRADES.into_iter().find(|&grade| !deductions(&board, grade).is_empty());
        assert_eq!(step.grade(), simplest, "{board:?}");
        assert!(simplest.is_none_or(|grade| deductions(&board, grade).contains(&step.clue())));
        assert!(step.to_string().contains(&step.square().name(board.n())));
        if step.clue() == Clue::Blocked(step.square()) {
            let tried = board.clone().with_queens([step.square()]).unwrap();
            let tried = tried.with_queens(step.forced_queens()).unwrap();
            assert!(
                step.line_squares().iter().all(|&at| tried.clues().any(|clue| clue.rules_out(at)))
            );
        }
        board = with(&board, step.clue());
        let left = brute_force(&board);
        assert!(if simplest.is_some() { left == answers } else { !left.is_empty() });
        grades.push(step.grade());
    }
    grades
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn each_hint_is_the_simplest_true_step_and_the_grade_is_the_hardest(board in any_instance()) {
        let hardest = follow_hints(board.clone()).into_iter().flatten().max().unwrap_or(Grade::Easy);
        let expected = (brute_force(&board).len() == 1).then_some(hardest);
        prop_assert_eq!(board.grade(&Control::new()).unwrap(), expected);
    }
}

#[test]
fn a_graded_puzzle_needs_just_that_reasoning_and_every_queen() {
    let control = Control::new();
    for grade in GRADES {
        let puzzle = Generator::new(Kind::Puzzle, 11).grade(grade).generate(&control).unwrap();
        assert_eq!(follow_hints(puzzle.clone()).into_iter().max(), Some(Some(grade)));
        assert_eq!(brute_force(&puzzle).len(), 1);
        for spared in puzzle.clues() {
            let rest = instance(11, puzzle.clues().filter(|&clue| clue != spared));
            assert!(rest.grade(&control).unwrap().is_none_or(|then| then > grade));
        }
        assert_eq!(grade.to_string().parse::<Grade>().unwrap(), grade);
    }
}

#[test]
fn a_grade_that_never_turns_up_is_given_up() {
    let puzzle = Generator::new(Kind::Puzzle, 4).grade(Grade::Expert).generate(&Control::new());
    assert!(matches!(puzzle, Err(Error::OutOfTries(_))));
}
