use std::collections::HashSet;

use queenside::complete::{Generator, Instance, Kind};
use queenside::{Control, Error};

use crate::{brute_force, instance};

fn generate(generator: Generator) -> queenside::Result<Instance> {
    generator.generate(&Control::new())
}

#[test]
fn a_puzzle_has_one_answer_and_no_queen_to_spare() {
    for (n, seed) in [0, 1, 4, 5, 6, 7, 8, 9, 10].into_iter().flat_map(|n| [(n, 1), (n, 2)]) {
        let puzzle = generate(Generator::new(Kind::Puzzle, n).seed(seed)).unwrap();
        assert_eq!(brute_force(&puzzle).len(), 1);
        for spared in puzzle.clues() {
            let rest = puzzle.clues().filter(|&clue| clue != spared);
            assert!(brute_force(&instance(n, rest)).len() > 1);
        }
    }
}

#[test]
fn every_size_gives_that_many_different_clues() {
    for (kind, most) in [(Kind::Queens, 12), (Kind::Blocked, 144), (Kind::Diagonals, 46)] {
        for size in 0..=most {
            let made = generate(Generator::new(kind, 12).size(size).seed(1)).unwrap();
            assert_eq!((made.clues().collect::<HashSet<_>>().len(), made.clash()), (size, None));
        }
        assert!(generate(Generator::new(kind, 12).size(most + 1)).is_err());
    }
    let nearly_full = generate(Generator::new(Kind::Queens, 3000).size(2999).seed(1)).unwrap();
    assert_eq!((nearly_full.queens().len(), nearly_full.clash()), (2999, None));
}

#[test]
fn a_seed_fixes_the_instance() {
    for kind in [Kind::Queens, Kind::Blocked, Kind::Diagonals, Kind::Puzzle] {
        let with = |seed, threads: usize| {
            let control = Control::new().threads(threads.try_into().unwrap());
            Generator::new(kind, 30).seed(seed).generate(&control).unwrap()
        };
        assert_eq!(with(1, 1), with(1, 3));
        assert_ne!(with(1, 1), with(2, 1));
    }
}

#[test]
fn the_default_size_gives_both_verdicts_often() {
    for kind in [Kind::Queens, Kind::Blocked, Kind::Diagonals] {
        let solved = (0..60).filter_map(|seed| {
            let instance = generate(Generator::new(kind, 20).seed(seed)).unwrap();
            instance.complete(&Control::new()).unwrap().outcome.solution()
        });
        assert!((15..45).contains(&solved.count()), "{kind:?}");
    }
}

#[test]
fn what_cannot_be_made_is_refused() {
    assert!(matches!(generate(Generator::new(Kind::Puzzle, 3)), Err(Error::NoSolution(3))));
    assert!(matches!(generate(Generator::new(Kind::Queens, 2).size(2)), Err(Error::NoSolution(2))));
    assert!(matches!(generate(Generator::new(Kind::Puzzle, 8).size(3)), Err(Error::Invalid(_))));
    for (kind, n) in [(Kind::Puzzle, 513), (Kind::Blocked, 100_000), (Kind::Queens, usize::MAX)] {
        assert!(matches!(generate(Generator::new(kind, n)), Err(Error::TooLarge { .. })));
    }
}
