//! Reasons, replayed from their English by a reader that knows only `Rules::attacks`.

use std::collections::BTreeSet;

use proptest::prelude::*;
use queenside::board::{Locate, Square};
use queenside::complete::{Clue, Generator, Grade, Hint, Instance, Kind};
use queenside::{Control, Error};

use crate::rules::{any_rules, brute_force, with_clues};
use crate::{any_instance, seeded};

const GRADES: [Grade; 4] = [Grade::Easy, Grade::Medium, Grade::Hard, Grade::Expert];

fn names(list: &str) -> impl Iterator<Item = &str> {
    list.split(", ").flat_map(|part| part.split(" and "))
}

#[derive(Clone)]
struct Reader(Instance);

impl Reader {
    fn squares(&self, list: &str) -> BTreeSet<Square> {
        names(list).map(|name| name.locate(self.0.rules().size()).unwrap()).collect()
    }

    /// All the squares of each of some groups, which must have no queen.
    fn groups(&self, words: &str) -> Vec<BTreeSet<Square>> {
        let ((kind, list), rules) = (words.split_once(' ').unwrap(), self.0.rules());
        let name = |square: Square| match kind.trim_end_matches('s') {
            "row" => (self.0.n() - square.row()).to_string(),
            "column" => square.file(),
            _ => rules
                .regions()
                .map(|regions| regions.names()[regions.of(square).unwrap()].clone())
                .unwrap(),
        };
        let group =
            |own| BTreeSet::from_iter(rules.size().squares().filter(|&square| name(square) == own));
        let groups = Vec::from_iter(names(list).map(group));
        assert!(
            groups.iter().all(|group| !group.is_empty()
                && self.0.queens().iter().all(|queen| !group.contains(queen)))
        );
        groups
    }

    fn left(&self, words: &str) -> BTreeSet<Square> {
        let (rules, closed) = (self.0.rules(), self.0.closed().unwrap());
        let is_safe = |&square: &Square| {
            self.0.queens().iter().all(|&queen| rules.attacks(queen, square).is_none())
        };
        let all = self.groups(words).into_iter().flatten();
        all.filter(|square| !closed.contains(square) && !rules.is_wall(*square))
            .filter(is_safe)
            .collect()
    }

    /// How many more the `outer` groups are than the `inner`, which must have room only in them.
    fn spare(&self, inner: &str, outer: &str) -> isize {
        assert!(self.left(inner).is_subset(&self.left(outer)));
        self.groups(outer).len() as isize - self.groups(inner).len() as isize
    }

    fn with_queens(&self, list: &str) -> Self {
        Self(self.0.clone().with_queens(self.squares(list)).unwrap())
    }

    /// Checks each sentence, until one ends the board. Returns whether one did.
    fn follow<'a>(&mut self, sentences: &mut impl Iterator<Item = &'a str>) -> bool {
        let between = |text: &'a str, middle, end| text.strip_suffix(end)?.split_once(middle);
        while let Some(sentence) = sentences.next() {
            let (sentence, before) = (sentence.trim_start_matches("then "), brute_force(&self.0));
            if let Some((group, square)) =
                between(sentence, " has only ", " left, so a queen goes there")
            {
                assert_eq!(self.left(group), self.squares(square), "{sentence}");
                *self = self.with_queens(square);
            } else if let Some((list, why)) =
                sentence.strip_prefix("rule out ").and_then(|rest| rest.split_once(": "))
            {
                let squares = self.squares(list);
                if let Some((_, group)) = why.split_once("every square left in ") {
                    let attacks_all = |&square| {
                        self.left(group)
                            .into_iter()
                            .all(|other| self.0.rules().attacks(square, other).is_some())
                    };
                    assert!(squares.iter().all(attacks_all), "{sentence}");
                } else if let Some((inner, outer)) =
                    why.split(", so their").next().unwrap().split_once(" have room only in ")
                {
                    assert_eq!(self.spare(inner, outer), 0);
                    assert!(
                        squares.is_subset(&self.left(outer))
                            && squares.is_disjoint(&self.left(inner))
                    );
                } else {
                    assert!(
                        why == "with a queen there" && self.with_queens(list).follow(sentences),
                        "{sentence}"
                    );
                }
                self.0 = self.0.clone().with_blocked(squares).unwrap();
            } else if let Some((_, square)) = sentence.split_once("a queen must go on ") {
                *self = self.with_queens(square);
            } else if let Some((_, square)) =
                sentence.split_once("one way to finish has a queen on ")
            {
                *self = self.with_queens(square);
                assert!((1..before.len()).contains(&brute_force(&self.0).len()), "{sentence}");
                continue;
            } else {
                if let Some(group) = sentence.strip_suffix(" has no square left") {
                    assert!(self.left(group).is_empty(), "{sentence}");
                } else if let Some((inner, outer)) =
                    sentence.split_once(" queens, but have room only in ")
                {
                    assert!(self.spare(inner.split(" need ").next().unwrap(), outer) < 0);
                } else if let Some((group, list)) =
                    sentence.split(" left, and ").next().unwrap().split_once(" has only ")
                {
                    assert_eq!(self.left(group), self.squares(list), "{sentence}");
                    for square in names(list) {
                        assert_eq!(sentences.next(), Some(&*format!("with a queen on {square}")));
                        assert!(self.with_queens(square).follow(sentences));
                    }
                } else {
                    assert!(
                        sentence.starts_with("there is no short reason")
                            || sentence.contains("the queen"),
                        "{sentence}"
                    );
                }
                assert!(before.is_empty(), "{sentence}");
                return true;
            }
            assert_eq!(brute_force(&self.0), before, "{sentence}");
        }
        false
    }
}

/// Replays a text. Returns the board that it leaves, unless it shows a dead end.
fn replay(board: &Instance, text: &str) -> Option<Instance> {
    let lines = text.lines().filter(|line| !line.starts_with("solved"));
    let lines =
        lines.map(|line| line.trim_start_matches(|c: char| c.is_ascii_digit() || ". ".contains(c)));
    // What a queen leads to may follow on her own line.
    let mut sentences = lines
        .flat_map(|line| {
            match line.find("with a queen").and_then(|at| Some(at + line[at..].find(',')?)) {
                Some(comma) => vec![&line[..comma], line[comma + 1..].trim()],
                None => vec![line],
            }
        })
        .filter(|sentence| !sentence.is_empty());
    let mut reader = Reader(board.clone());
    (!reader.follow(&mut sentences)).then_some(reader.0)
}

fn check_every_reason(board: &Instance) {
    let (answers, control) = (brute_force(board), &Control::new());
    match board.hint(control).unwrap() {
        Hint::Step(step) => assert_eq!(
            replay(board, &step.to_string()).unwrap().clues().count(),
            board.clues().count() + 1
        ),
        Hint::Solved => assert_eq!(answers, [board.queens()]),
        Hint::DeadEnd(why) => {
            assert_eq!(replay(board, &why.to_string()), None);
            let kept = board
                .queens()
                .iter()
                .copied()
                .filter(|&queen| !why.take_back().contains(&Clue::Queen(queen)));
            let rest = Instance::new(board.rules())
                .unwrap()
                .with_blocked(board.closed().unwrap())
                .unwrap();
            let is_own_fault = brute_force(&rest).is_empty();
            assert_eq!(why.take_back().is_empty(), is_own_fault);
            assert_eq!(brute_force(&rest.with_queens(kept).unwrap()).is_empty(), is_own_fault);
        }
    }
    let steps = board.steps(control).unwrap();
    assert_eq!(steps.is_some(), !answers.is_empty());
    let Some(steps) = steps else { return };
    assert!(answers.contains(&replay(board, &steps.to_string()).unwrap().queens().to_vec()));
    assert_eq!(steps.grade().is_some(), answers.len() == 1);
    assert_eq!(board.grade(control).unwrap(), steps.grade());
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn reasons_hold_on_the_standard_board(board in any_instance()) {
        check_every_reason(&board);
    }

    #[test]
    fn reasons_hold_under_any_rules(board in any_rules().prop_flat_map(with_clues)) {
        check_every_reason(&board);
    }
}

#[test]
fn reasons_hold_on_puzzles_of_every_grade_and_after_a_wrong_move() {
    let control = &Control::new();
    for (kind, n) in [(Kind::Puzzle, 10), (Kind::Regions, 7)] {
        for grade in GRADES {
            for puzzle in
                Generator::new(kind, n).grade(grade).seed(1).puzzles(control).unwrap().take(2)
            {
                let puzzle = puzzle.unwrap();
                assert_eq!(puzzle.instance.grade(control).unwrap(), Some(grade));
                check_every_reason(&puzzle.instance);
                let Some(wrong) =
                    puzzle.steps.iter().find(|step| step.clue() == Clue::Blocked(step.square()))
                else {
                    continue;
                };
                let played = puzzle.instance.played([wrong.square()], []).unwrap();
                let why = played.explain(control).unwrap().explanation.unwrap();
                assert_eq!(
                    (replay(&played, &why.to_string()), why.take_back()),
                    (None, &[Clue::Queen(wrong.square())][..])
                );
            }
        }
    }
}

#[test]
fn a_beginner_gets_no_algebra() {
    for square in queenside::board::Size::from(8).squares().filter(|square| square.row() == 1) {
        let board = Instance::new(8).unwrap().with_queens([Square::new(0, 0), square]).unwrap();
        let why = board.explain(&Control::new()).unwrap().explanation;
        assert!(why.is_none_or(
            |why| !why.to_string().contains("sum(") && !why.to_string().contains("no short")
        ));
        check_every_reason(&board);
    }
}

#[test]
fn puzzles_in_bulk_differ_and_run_out() {
    let made =
        Vec::from_iter(Generator::new(Kind::Puzzle, 6).seed(1).puzzles(&Control::new()).unwrap());
    // The four solutions are one class, in which each queen has an image among the others.
    assert!(matches!(made[..], [Ok(_), Ok(_), Ok(_), Err(Error::OutOfTries(_))]));
}

#[test]
fn regions_are_connected() {
    for n in [4, 9, 13] {
        let puzzle = Generator::new(Kind::Regions, n).seed(1).generate(&Control::new()).unwrap();
        assert_eq!(puzzle.count(&Control::new()).unwrap(), 1);
        let regions = puzzle.rules().regions().unwrap();
        for region in 0..n {
            let mut rest = Vec::from_iter(
                regions.size().squares().filter(|&square| regions.of(square) == Some(region)),
            );
            let mut reached = Vec::from_iter(rest.pop());
            while let Some(from) = reached.pop() {
                reached.extend(rest.extract_if(.., |to| {
                    to.row().abs_diff(from.row()) + to.column().abs_diff(from.column()) == 1
                }));
            }
            assert_eq!(rest, []);
        }
    }
}

#[test]
fn a_grade_that_never_turns_up_is_given_up() {
    let puzzle = Generator::new(Kind::Puzzle, 4).grade(Grade::Expert).generate(&Control::new());
    assert!(matches!(puzzle, Err(Error::OutOfTries(_))));
}
