//! Random small rules, with clues, against a brute force over `Rules::attacks`.

use std::collections::{BTreeMap, BTreeSet};

use proptest::collection::vec;
use proptest::prelude::*;
use queenside::board::{
    Piece, Placement, Regions, Rules, Size, Square, Status, Symmetry, Turn, Variant,
};
use queenside::complete::Instance;
use queenside::count::Counter;
use queenside::list::Listing;
use queenside::notation::{Export, Format, Target, Writer};
use queenside::request::Solve;
use queenside::{Control, Outcome};

use crate::seeded;

fn any_variant() -> impl Strategy<Value = (Size, Variant)> {
    let size = prop_oneof![
        (0_usize..8).prop_map(Size::from),
        (1_usize..7, 1_usize..7).prop_map(|(rows, columns)| Size { rows, columns })
    ];
    let piece =
        prop_oneof![Just(None), Just(Some(Piece::Superqueen)), Just(Some(Piece::Semiqueen))];
    (size, proptest::option::of(0_usize..7), piece, proptest::bool::weighted(0.3)).prop_map(
        |(size, pieces, piece, wraps)| (size, Variant { pieces, piece, surface: wraps.into() }),
    )
}

fn squares(size: Size, most: usize) -> impl Strategy<Value = Vec<Square>> {
    let all = Vec::from_iter(size.squares());
    let most = most.min(all.len());
    proptest::sample::subsequence(all, 0..=most)
}

/// Half of them have symmetric walls, and some have stripes for regions, which are symmetric too.
pub fn any_rules() -> impl Strategy<Value = Rules> {
    any_variant().prop_flat_map(|(size, variant)| {
        let names = vec(vec(0..size.shorter().max(1), size.columns), size.rows);
        (squares(size, 3), 0..4, names, 0..8).prop_map(
            move |(mut walls, walling, mut names, colouring)| {
                let turned = |wall: &Square| {
                    Square::new(size.rows - 1 - wall.row(), size.columns - 1 - wall.column())
                };
                match walling {
                    0 => {}
                    1 => walls.extend(Vec::from_iter(walls.iter().map(turned))),
                    _ => walls.clear(),
                }
                let rules = variant.on(size).with_walls(walls).unwrap();
                if colouring == 0 {
                    names.iter_mut().for_each(|row| *row = Vec::from_iter(0..size.columns));
                }
                let regions = Regions::new(names).ok().filter(|_| colouring < 3);
                regions
                    .into_iter()
                    .fold(rules, |rules, regions| rules.with_regions(regions).unwrap())
            },
        )
    })
}

pub fn with_clues(rules: Rules) -> impl Strategy<Value = Instance> {
    (squares(rules.size(), 2), squares(rules.size(), 4)).prop_map(move |(mut queens, blocked)| {
        queens.retain(|&queen| !rules.is_wall(queen));
        Instance::new(&rules).unwrap().with_queens(queens).unwrap().with_blocked(blocked).unwrap()
    })
}

/// Every solution, in lexicographic order.
pub fn brute_force(instance: &Instance) -> Vec<Vec<Square>> {
    fn extend(rules: &Rules, open: &[Square], board: &mut Vec<Square>, all: &mut Vec<Vec<Square>>) {
        if board.len() == rules.pieces() {
            return all.push(board.clone());
        }
        for (at, &square) in open.iter().enumerate() {
            // With no walls, each piece needs a row of its own.
            if rules.walls().is_empty()
                && board.len() + rules.size().rows - square.row() < rules.pieces()
            {
                break;
            }
            let safe = open[at + 1..]
                .iter()
                .copied()
                .filter(|&other| rules.attacks(square, other).is_none());
            board.push(square);
            extend(rules, &Vec::from_iter(safe), board, all);
            board.pop();
        }
    }
    let (rules, closed, mut all) = (instance.rules(), instance.closed().unwrap(), Vec::new());
    let open =
        rules.size().squares().filter(|square| !rules.is_wall(*square) && !closed.contains(square));
    let is_safe = |&square: &Square| {
        instance.queens().iter().all(|&queen| rules.attacks(queen, square).is_none())
    };
    extend(rules, &Vec::from_iter(open.filter(is_safe)), &mut Vec::new(), &mut all);
    all.retain(|board| instance.queens().iter().all(|queen| board.contains(queen)));
    all
}

fn pieces(board: &Placement) -> Vec<Square> {
    board.queens().collect()
}

/// The models of a CNF on its first variables, by backtracking with unit propagation.
fn models(clauses: &[Vec<i32>], mut values: Vec<i8>, squares: usize, all: &mut Vec<Vec<usize>>) {
    let value = |values: &[i8], literal: i32| {
        values[literal.unsigned_abs() as usize] * literal.signum() as i8
    };
    while let Some(unit) = clauses.iter().find(|clause| {
        clause.iter().all(|&at| value(&values, at) < 1)
            && clause.iter().filter(|&&at| value(&values, at) == 0).count() < 2
    }) {
        let Some(&literal) = unit.iter().find(|&&at| value(&values, at) == 0) else { return };
        values[literal.unsigned_abs() as usize] = literal.signum() as i8;
    }
    let Some(free) = (1..=squares).find(|&at| values[at] == 0) else {
        return all.push((0..squares).filter(|&at| values[at + 1] == 1).collect());
    };
    for choice in [1, -1] {
        values[free] = choice;
        models(clauses, values.clone(), squares, all);
    }
}

fn exported(instance: &Instance, target: Target) -> String {
    let mut text = Vec::new();
    Export::new(instance, target).unwrap().write(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

/// The conditions of an OPB or MiniZinc export, each as its variables and their least and most sum.
fn sums(text: &str) -> Vec<(Vec<usize>, [usize; 2])> {
    let lines = text
        .lines()
        .filter(|line| line.starts_with(['+', '-', '=']) || line.starts_with("constraint"));
    let sum = |line: &str| {
        let numbers = line.replace("+1 ", "").replace("-1 x", "");
        let mut numbers =
            Vec::from_iter(numbers.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse));
        let most = numbers.pop().unwrap();
        let least = if line.contains("..") {
            numbers.pop().unwrap()
        } else if line.contains(">=") {
            0
        } else {
            most
        };
        (numbers, [least, most])
    };
    lines.map(sum).collect()
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn completions_are_counted_listed_and_found(instance in any_rules().prop_flat_map(with_clues)) {
        let (all, control) = (brute_force(&instance), &Control::new().threads(1.try_into()?));
        prop_assert_eq!(instance.count(control)?, all.len() as u128);
        let listed = instance.completions(control)?.map(|board| pieces(board.unwrap().placement()));
        let mut listed = Vec::from_iter(listed);
        listed.sort();
        prop_assert_eq!(&listed, &all);
        match instance.complete(control)?.outcome {
            Outcome::Solved(board) => {
                prop_assert!(all.contains(&pieces(board.placement())));
                prop_assert_eq!(instance.verify(board.placement())?.status, Status::Solution);
            }
            outcome => prop_assert!(outcome == Outcome::Impossible && all.is_empty()),
        }
        if let Ok(board) = instance.to_placement() {
            prop_assert_eq!(Writer::new(Format::Json).to_text(&board)?.parse::<Instance>()?, instance);
        }
    }

    #[test]
    fn classes_are_the_orbits_of_the_symmetries_that_keep_every_attack(rules in any_rules()) {
        let board = |squares: &[Square]| Placement::new(&rules, squares.to_vec()).unwrap();
        let squares = Vec::from_iter(rules.size().squares().filter(|&square| !rules.is_wall(square)));
        for symmetry in Symmetry::ALL.into_iter().filter(|&symmetry| rules.has(symmetry)) {
            let images = Vec::from_iter(squares.iter().map(|&at| pieces(&board(&[at]).transformed(symmetry))[0]));
            let attacks = |all: &[Square]| Vec::from_iter(all.iter().flat_map(|&a| all.iter().map(move |&b| (a, b))).map(|(a, b)| rules.attacks(a, b).is_some()));
            prop_assert_eq!(attacks(&squares), attacks(&images));
        }
        let mut orbits = BTreeMap::<_, u32>::new();
        for solution in brute_force(&Instance::new(&rules)?) {
            *orbits.entry(board(&solution).canonical()).or_default() += 1;
        }
        let by_size = [1, 2, 4, 8].map(|size| (size, orbits.values().filter(|&&own| own == size).count() as u128));
        prop_assert_eq!(Counter::new(&rules).classes(&Control::new().threads(1.try_into()?))?.by_size(), by_size);
    }

    #[test]
    fn listings_are_in_order((size, variant) in any_variant(), fundamental: bool, turn in 0..3_usize, seed: u64) {
        let (rules, control) = (variant.on(size), &Control::new().threads(1.try_into()?));
        let (symmetric, symmetry) = [(None, Symmetry::Identity), (Some(Turn::Half), Symmetry::HalfTurn), (Some(Turn::Quarter), Symmetry::QuarterTurn)][turn];
        let cursor = Listing { n: size, variant, fundamental, symmetric, skip: 0 }.boards(control);
        prop_assert_eq!(cursor.is_ok(), rules.has(symmetry));
        let Ok(mut cursor) = cursor else { return Ok(()) };
        let all = brute_force(&Instance::new(&rules)?);
        let found = Solve { n: size, variant, seed: Some(seed), ..Solve::default() }.run(control)?.outcome.solution();
        prop_assert!(found.map_or(all.is_empty(), |board| all.contains(&pieces(board.placement()))));

        let mut wanted = Vec::from_iter(all.into_iter().map(|squares| Placement::new(&rules, squares).unwrap()));
        wanted.retain(|board| board.transformed(symmetry) == *board);
        prop_assert_eq!(Counter::new(&rules).symmetric(symmetric).total(control)?, wanted.len() as u128);
        let mut seen = BTreeSet::new();
        wanted.retain(|board| !fundamental || seen.insert(board.canonical()));
        let listed = std::iter::from_fn(|| cursor.try_next(control).unwrap()).map(Placement::from);
        prop_assert_eq!(Vec::from_iter(listed), wanted);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn exports_have_just_the_solutions(instance in any_rules().prop_filter("small", |rules| rules.size().rows * rules.size().columns <= 16).prop_flat_map(with_clues)) {
        let size = instance.rules().size();
        let (squares, places) = (size.rows * size.columns, |board: Vec<Square>| board.into_iter().map(|at| size.index(at)).collect());
        let all: Vec<Vec<usize>> = brute_force(&instance).into_iter().map(places).collect();
        for target in [Target::DimacsPairwise, Target::DimacsSequential] {
            let text = exported(&instance, target);
            let numbers = |line: &str| Vec::from_iter(line.split(' ').flat_map(str::parse::<i32>).filter(|&at| at != 0));
            let (clauses, mut found) = (Vec::from_iter(text.lines().skip(2).map(numbers)), Vec::new());
            let variables: usize = text.lines().nth(1).unwrap().split(' ').nth(2).unwrap().parse()?;
            models(&clauses, vec![0; variables + 1], squares, &mut found);
            prop_assert_eq!(&found, &all, "{}", target);
        }
        for target in [Target::Opb, Target::Minizinc].into_iter().filter(|_| instance.rules().as_standard().is_none()) {
            let mask = |variables: &[usize]| variables.iter().map(|at| 1_u32 << (at - 1)).sum::<u32>();
            let sums = Vec::from_iter(sums(&exported(&instance, target)).into_iter().map(|(variables, range)| (mask(&variables), range)));
            let holds = |board: &u32| sums.iter().rev().all(|&(mask, [least, most])| (least..=most).contains(&((board & mask).count_ones() as usize)));
            let found = (0..1 << squares).filter(holds).map(|board| Vec::from_iter((0..squares).filter(|at| board >> at & 1 == 1)));
            prop_assert_eq!(BTreeSet::from_iter(found), BTreeSet::from_iter(all.clone()), "{}", target);
        }
    }
}

/// These are large enough for the sweep, which the random boards seldom are.
#[test]
fn larger_boards_with_walls_and_clues_count_as_they_list() {
    let walls = [(2, 3), (5, 5), (5, 6), (7, 0)];
    for (rows, columns, pieces, wraps) in
        [(10, 10, 11, false), (8, 18, 8, true), (10, 11, 10, false), (12, 12, 12, true)]
    {
        let rules = Variant { pieces: Some(pieces), piece: None, surface: wraps.into() }
            .on(Size { rows, columns });
        let instance =
            Instance::new(rules.with_walls(walls).unwrap()).unwrap().with_queens([(0, 1)]).unwrap();
        let listed = instance.completions(&Control::new()).unwrap().count();
        assert_eq!(instance.count(&Control::new()).unwrap(), listed as u128);
    }
}

#[test]
fn large_boards_are_solved_with_no_exact_search() {
    use Piece::*;
    let cases = [
        (300, 300, Superqueen, false),
        (101, 101, Superqueen, true),
        (99, 99, Semiqueen, true),
        (200, 90, Queen, false),
    ];
    for (rows, columns, piece, wraps) in cases {
        let variant = Variant { pieces: None, piece: Some(piece), surface: wraps.into() };
        let run = Solve { n: Size { rows, columns }, variant, ..Solve::default() }
            .run(&Control::new())
            .unwrap();
        assert_eq!(run.outcome.solution().unwrap().placement().verify().status, Status::Solution);
    }
}
