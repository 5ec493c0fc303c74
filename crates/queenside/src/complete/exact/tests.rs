//! Each pruning layer against layer 1 without it. Layer 1 meets brute force in the public tests.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus as Random;

use super::prices::{Effect, Prices};
use super::remainder::{FALLING, Need, RISING};
use super::*;
use crate::complete::{Generator, Instance, Kind};
use crate::notation::{Export, Target};
use crate::opb::Formula;

fn boards(sizes: std::ops::Range<usize>, count: u64) -> impl Iterator<Item = Remainder> {
    instances(sizes, count).map(|(_, board)| board)
}

/// Clues of every kind, many of them close to impossible, and the settled boards that they leave.
fn instances(
    sizes: std::ops::Range<usize>,
    count: u64,
) -> impl Iterator<Item = (Instance, Remainder)> {
    (0..count).filter_map(move |seed| {
        let random = &mut Random::seed_from_u64(seed);
        let n = random.random_range(sizes.clone());
        let queens = random.random_range(0..3);
        let diagonals = random.random_range(n / 2..n);
        let blocked = random.random_range(0..n * n / 4);
        let kinds =
            [(Kind::Queens, queens), (Kind::Diagonals, diagonals), (Kind::Blocked, blocked)];
        let clues = kinds.into_iter().flat_map(|(kind, size)| {
            let generator = Generator::new(kind, n).size(size).seed(random.random());
            generator.generate(&Control::new()).unwrap().clues().collect::<Vec<_>>()
        });
        let instance = Instance::from_clues(n, clues).unwrap();
        let mut remainder = instance.clash().is_none().then(|| instance.remainder().unwrap())?;
        remainder.settle().ok().map(|()| (instance, remainder))
    })
}

/// Every solution, sorted. The search is paused and split as often as it allows.
fn solutions(search: Option<Box<dyn Solver>>) -> Vec<Vec<Square>> {
    let (mut searches, mut found) = (Vec::from_iter(search), Vec::new());
    while let Some(mut search) = searches.pop() {
        match search.advance(&mut Spent::default(), 2000) {
            TurnEnd::Exhausted => continue,
            TurnEnd::Found => found.push(search.queens()),
            TurnEnd::Paused => {}
        }
        searches.extend(search.split());
        searches.push(search);
    }
    found.iter_mut().for_each(|queens| queens.sort_unstable());
    found.sort_unstable();
    found
}

fn plain_solutions(board: &Remainder) -> Vec<Vec<Square>> {
    solutions(Some(branching::search(board, None)))
}

#[test]
fn the_totals_lose_no_solution_at_any_budget() {
    let (mut refuted, mut narrowed, mut covered) = (0, 0, 0);
    for board in boards(5..14, 700) {
        let expected = plain_solutions(&board);
        for max_sets in [0, 4, FEW_SETS] {
            let mut after = board.clone();
            let Ok(covers) = search_covers(&mut after, max_sets, MAX_COVERS, &mut Spent::default())
            else {
                assert!(expected.is_empty());
                refuted += 1;
                continue;
            };
            assert_eq!(plain_solutions(&after), expected);
            narrowed += usize::from(after.needs != board.needs);
            if covers.is_some() {
                assert_eq!(solutions(covers), expected);
                covered += usize::from(expected.len() > 1);
            }
        }
    }
    assert!(refuted > 50 && narrowed > 50 && covered > 50, "{refuted} {narrowed} {covered}");
}

/// For each way to pick a diagonal for every row: Σx, Σx² and the number of even ones.
fn picks(board: &Remainder, family: usize) -> Vec<[i64; 3]> {
    let live = board.geometry.family(family).filter(|&line| board.needs[line] == Need::May);
    let live: Vec<_> = live.map(|line| board.geometry.positions[line]).collect();
    let picks =
        (0_u32..1 << live.len()).filter(|set| set.count_ones() as usize == board.rows_left());
    let totals = |set: u32| {
        let picked = live.iter().enumerate().filter(|(at, _)| set >> at & 1 == 1);
        picked.fold([0; 3], |[sum, squares, even], (_, x)| {
            [sum + x, squares + x * x, even + (!x & 1)]
        })
    };
    picks.map(totals).collect()
}

#[test]
fn the_covers_are_exactly_the_sets_that_meet_the_totals() {
    let mut total = 0;
    for board in boards(6..9, 800) {
        // Any matching of rows with columns has the totals, so take them in order.
        let free = (0..board.needs.len()).filter(|&line| board.needs[line] == Need::Must);
        let free: Vec<_> = free.map(|line| board.geometry.positions[line]).collect();
        let (rows, columns) = free.split_at(board.rows_left());
        let sum =
            |f: fn(i64, i64) -> i64| rows.iter().zip(columns).map(|(&r, &c)| f(r, c)).sum::<i64>();
        let (sums, squares) =
            ([sum(|r, c| r + c), sum(|r, c| r - c)], sum(|r, c| (r + c).pow(2) + (c - r).pow(2)));
        let [mut rising, mut falling] = [RISING, FALLING].map(|family| picks(&board, family));
        rising.retain(|totals| totals[0] == sums[0]);
        falling.retain(|totals| totals[0] == sums[1]);
        let partners = |a: &[i64; 3]| {
            falling.iter().filter(|b| a[1] + b[1] == squares && a[2] == b[2]).count()
        };
        let expected: usize = rising.iter().map(partners).sum();

        let covers = diagonals::narrow(&mut board.clone(), FEW_SETS, &mut Spent::default());
        assert_eq!(
            covers.map_or(0, |covers| covers.unwrap().list(1 << 20).unwrap().len()),
            expected
        );
        total += expected;
    }
    assert!(total > 100, "{total}");
}

#[test]
fn the_numbers_of_a_miss_are_those_of_the_open_diagonals() {
    let mut kinds = [0; 4];
    for board in boards(6..10, 6000) {
        let Some((wanted, miss)) = misses_the_totals(board.clone()) else { continue };
        let [rising, falling] = [RISING, FALLING].map(|family| picks(&board, family));
        let squares = |picks: &[[i64; 3]], sum| -> Vec<i128> {
            picks.iter().filter(|totals| totals[0] == sum).map(|totals| totals[1].into()).collect()
        };
        let [a, b] = [squares(&rising, wanted.sums[0]), squares(&falling, wanted.sums[1])];
        let fitting = |own: &[i128], other: &[i128]| {
            own.iter().filter(|&x| other.iter().any(|y| x + y <= wanted.squares)).count()
        };
        let of = |family| if family == RISING { &rising } else { &falling };
        let (kind, holds) = match miss {
            Miss::Count { family, diagonals } => {
                (0, of(family).is_empty() && diagonals < wanted.queens)
            }
            Miss::Sum { family, nearest } => {
                let sums = of(family).iter().map(|totals| totals[0]);
                (
                    1,
                    sums.min_by_key(|sum| sum.abs_diff(wanted.sums[family - RISING]))
                        == Some(nearest),
                )
            }
            Miss::Squares { least } => {
                (2, least > wanted.squares && a.iter().all(|x| b.iter().all(|y| x + y >= least)))
            }
            Miss::NoPair { sets } => (3, sets == [fitting(&a, &b), fitting(&b, &a)]),
        };
        assert!(holds, "{wanted:?} {miss:?}");
        kinds[kind] += 1;
    }
    assert!(kinds.iter().all(|&count| count > 0), "{kinds:?}");
}

#[test]
fn prices_keep_every_verdict() {
    let mut verdicts = [0; 2];
    for board in boards(13..18, 400).filter(|board| board.rows_left() > 11) {
        let verdict = |mut search: Box<dyn Solver>| search.advance(&mut Spent::default(), u64::MAX);
        let expected = verdict(branching::search(&board, None));
        assert_eq!(verdict(pricing::search(&board)), expected);
        verdicts[usize::from(expected == TurnEnd::Found)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 20), "{verdicts:?}");
}

#[test]
fn prices_find_a_lone_solution_however_the_search_is_split() {
    for seed in 0..20 {
        let puzzle = Generator::new(Kind::Puzzle, 48).seed(seed).generate(&Control::new()).unwrap();
        let mut board = puzzle.remainder().unwrap();
        assert!(board.settle().is_ok() && board.rows_left() > 11);
        let mut found = solutions(Some(pricing::search(&board)));
        found.dedup();
        assert_eq!(found, plain_solutions(&board));
    }
}

#[test]
fn prices_alone_refute_boards_and_never_close_a_solution() {
    use scaling::{Multipliers, Patience, Scales};
    prices_lose_no_solution(|board, upper, prices| {
        let (patience, effort) =
            (Patience { sweeps: 400, steady_part: 1000 }, &mut Spent::default());
        Scales::default().scale(
            board,
            &mut Multipliers::new(board),
            upper,
            patience,
            prices,
            effort,
        );
    });
}

#[test]
fn the_total_of_each_side_refutes_boards_and_never_closes_a_solution() {
    use linear::{OF_FALLING, Part, Reach, reversed};
    for (part, signs) in [(Part::Upper, OF_FALLING), (Part::Lower, reversed(OF_FALLING))] {
        prices_lose_no_solution(|board, upper, prices| {
            let queens = if part == Part::Upper { upper } else { board.rows_left() - upper };
            Reach::of(board).price(board, part, signs, queens as i64, prices);
            prices.weigh(board, upper as i64);
        });
    }
}

fn prices_lose_no_solution(weigh: impl Fn(&Remainder, usize, &mut Prices)) {
    let (mut refuted, mut closed) = (0, 0);
    for board in boards(8..14, 300).filter(|board| board.rows_left() > 0) {
        let expected = plain_solutions(&board);
        let above =
            |queens: &[Square]| queens.iter().filter(|queen| queen.column > queen.row).count();
        let placed = above(&board.queens().collect::<Vec<_>>());
        for upper in 0..=board.rows_left() {
            let (mut after, mut prices) = (board.clone(), Prices::default());
            weigh(&board, upper, &mut prices);
            let effect = prices.narrow(&mut after);
            let kept = match effect {
                Effect::Refuted => Vec::new(),
                _ if after.settle().is_err() => Vec::new(),
                _ => plain_solutions(&after),
            };
            let mut wanted = expected.iter().filter(|queens| above(queens) == placed + upper);
            assert!(wanted.all(|queens| kept.contains(queens)));
            refuted += usize::from(effect == Effect::Refuted);
            closed += board.open.len() - after.open.len();
        }
    }
    assert!(refuted > 200 && closed > 200, "{refuted} {closed}");
}

#[test]
fn every_width_of_lane_counts_alike() {
    // One free row keeps many squares, but the other rows fill all its columns save a few.
    for n in [30, 31, 32, 33, 63, 64, 65, 127, 128, 129, 300, 512] {
        let solution = Instance::new(n).unwrap().complete(&Control::new()).unwrap().outcome;
        let solution = solution.solution().unwrap();
        let lines: Vec<_> = (0..n as u32).collect();
        let first_row = lines.iter().map(|&column| Square::at(0, column));
        let squares: Vec<_> = first_row.chain(solution.placement().queens().skip(1)).collect();
        let board = Remainder::new(lines.len(), &lines, &lines, &squares);
        assert_eq!(plain_solutions(&board), [Vec::from_iter(solution.placement().queens())]);
    }
}

#[test]
fn cases_on_the_diagonals_pass_every_solution() {
    let mut found = 0;
    for board in boards(5..12, 500) {
        let expected = plain_solutions(&board);
        assert_eq!(solutions(Some(cases::search(&board))), expected);
        found += expected.len();
    }
    assert!(found > 100, "{found}");
}

#[test]
fn prices_keep_every_verdict_where_they_turn_to_the_covers() {
    // Just past the first safe columns, a search is long enough to earn a listing.
    let mut verdicts = [0; 2];
    for (n, rows) in (26..32).flat_map(|n| (8..13).map(move |rows| (n, rows))) {
        let first = [0, 2, 4, 1, 3, 8, 10, 12, 14, 5, 7, 18];
        let instance = Instance::new(n).unwrap().with_queens((0..rows).zip(first)).unwrap();
        let mut board = instance.remainder().unwrap();
        assert!(board.settle().is_ok());
        let verdict = |mut search: Box<dyn Solver>| search.advance(&mut Spent::default(), u64::MAX);
        let expected = search_all(board.clone()).map_or(TurnEnd::Exhausted, verdict);
        assert_eq!(verdict(pricing::search(&board)), expected);
        verdicts[usize::from(expected == TurnEnd::Found)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 5), "{verdicts:?}");
}

#[test]
fn the_beam_solves_sparse_boards_that_layer_1_does_not() {
    let (mut by_beam, limit) = (0, 100 * TURN);
    for seed in 0..6 {
        let generator = Generator::new(Kind::Blocked, 100).size(9170).seed(seed);
        let instance = generator.generate(&Control::new()).unwrap();
        let mut board = instance.remainder().unwrap();
        let Ok(()) = board.settle() else { continue };
        let glimpse = beam::Beam::new(&board).advance(&mut Spent::default(), limit);
        if let beam::Glimpse::Found(queens) = glimpse {
            by_beam += usize::from(instance.checked(queens, &Control::new()).is_ok());
        }
        let ended = branching::search(&board, None).advance(&mut Spent::default(), limit);
        assert_ne!(ended, TurnEnd::Found);
    }
    assert!(by_beam >= 4);
}

#[test]
#[ignore = "needs veripb"]
fn veripb_accepts_the_proofs_of_every_layer() {
    let folder = tempfile::tempdir().unwrap();
    let files = ["formula.opb", "proof.pbp"].map(|name| folder.path().join(name));
    let (mut proofs, mut with_prices) = (0, [0; 4]);
    for (instance, board) in instances(4..11, 100).chain(instances(12..17, 150)) {
        if branching::search(&board, None).advance(&mut Spent::default(), u64::MAX)
            == TurnEnd::Found
        {
            continue;
        }
        let (formula, mut text) = (Formula::of(&instance), Vec::new());
        Export::new(&instance, Target::Opb).unwrap().write(&mut text).unwrap();
        std::fs::write(&files[0], text).unwrap();
        for (search, with_prices) in refutation::SEARCHES.into_iter().zip(&mut with_prices) {
            let mut steps = Steps::new(formula);
            steps.begin(&[], &board);
            let ended = search(&board).advance_telling(&mut Spent::default(), u64::MAX, &mut steps);
            assert_eq!(ended, TurnEnd::Exhausted);
            let proof = Steps::opening(formula).collect::<String>() + &steps.take();
            *with_prices += usize::from(proof.matches("pol ").count() > 30);
            let end = "output NONE;\nconclusion UNSAT;\nend pseudo-Boolean proof;\n";
            std::fs::write(&files[1], proof + end).unwrap();
            let checked = std::process::Command::new("veripb").args(&files).output().unwrap();
            let verdict = String::from_utf8_lossy(&checked.stdout);
            assert!(verdict.contains("s VERIFIED UNSATISFIABLE"), "{instance:?}: {checked:?}");
        }
        proofs += 1;
    }
    let [plain, priced @ ..] = with_prices;
    assert!(
        proofs > 50 && plain == 0 && priced.iter().all(|&count| count > 5),
        "{proofs} {with_prices:?}"
    );
}
