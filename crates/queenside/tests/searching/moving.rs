//! Hill climbing, min-conflicts and annealing. Each trace is replayed against a count of pairs.

use queenside::find::{
    Child, Costs, Encoding, Event, Genetic, LocalSearch, Method, Origin, Run, Schedule, Selection,
    Strategy,
};
use queenside::{Control, Outcome, Reason, board::Placement};
use rand::{RngExt, SeedableRng};

use crate::attacks;

const STEEPEST: Strategy = Strategy::HillClimbing { sideways: 0 };

fn run(search: LocalSearch, n: usize) -> Run {
    Method::LocalSearch(search).run(n, &Control::new()).unwrap()
}

fn board(columns: &[u32]) -> Placement {
    Placement::from_columns(columns.to_vec()).unwrap()
}

fn attackers(columns: &[u32], row: usize, column: usize) -> u64 {
    let others = columns.iter().enumerate().filter(|&(other, _)| other != row);
    others.filter(|&(other, &at)| attacks((other, at as usize), (row, column), None)).count() as u64
}

fn pairs(columns: &[u32]) -> u64 {
    (0..columns.len()).map(|row| attackers(columns, row, columns[row] as usize)).sum::<u64>() / 2
}

fn pairs_after(columns: &[u32], row: usize, column: usize) -> u64 {
    let mut moved = columns.to_vec();
    moved[row] = column as u32;
    pairs(&moved)
}

/// The fewest pairs that a move can leave, and the moves that do.
fn best_moves(columns: &[u32]) -> (u64, Vec<(usize, usize)>) {
    let n = columns.len();
    let squares = (0..n * n).map(|at| (at / n, at % n));
    let moves = squares.filter(|&(row, column)| columns[row] as usize != column);
    let cost = |&(row, column): &(usize, usize)| pairs_after(columns, row, column);
    let least = moves.clone().map(|square| cost(&square)).min().unwrap_or(0);
    (least, moves.filter(|square| cost(square) == least).collect())
}

/// Shows `check` each event with the board before it, and holds the trace to `run`'s figures.
fn replay(search: LocalSearch, n: usize, mut check: impl FnMut(&[u32], &Event)) {
    let trace = Method::LocalSearch(search.clone()).trace(n, 1_000_000, &Control::new()).unwrap();
    let (mut columns, mut steps, mut starts) = (Vec::new(), 0, 0);
    for (event, conflicts) in &trace.events {
        check(&columns, event);
        match *event {
            Event::Start { board: ref start, .. } => {
                (columns, starts) = (start.to_vec(), starts + 1)
            }
            Event::Stuck => {}
            Event::Offer { is_taken: false, .. } => steps += 1,
            Event::Climb { row, column, .. }
            | Event::Repair { row, column, .. }
            | Event::Offer { row, column, .. } => {
                (columns[row], steps) = (column as u32, steps + 1)
            }
            _ => panic!("{event:?} in a local search"),
        }
        assert_eq!(*conflicts, pairs(&columns));
    }
    let run = run(search, n);
    assert_eq!((run.work, run.restarts + 1), (steps, starts));
    assert_eq!(
        run.course.last().map(|last| (last.step, last.conflicts)),
        Some((steps, pairs(&columns)))
    );
    let found = run.outcome.solution().map(|solution| solution.into_columns());
    assert_eq!(found, (pairs(&columns) == 0).then_some(columns));
}

#[test]
fn hill_climbing_has_the_textbook_s_figures() {
    const RUNS: u64 = 40_000;
    // Each is the share solved in percent, the steps to solve or the steps to stick, and its margin.
    for (sideways, expected) in
        [(0, [(13.8, 0.6), (4.1, 0.1), (3.1, 0.1)]), (100, [(94.0, 0.7), (19.0, 0.7), (62.0, 3.5)])]
    {
        let (mut solved, mut steps) = (0.0, [0.0; 2]);
        for seed in 0..RUNS {
            let run =
                run(LocalSearch::new(Strategy::HillClimbing { sideways }, seed).restarts(0), 8);
            let is_solved = matches!(run.outcome, Outcome::Solved(_));
            solved += f64::from(is_solved);
            steps[usize::from(!is_solved)] += run.work as f64;
        }
        let runs = RUNS as f64;
        let figures = [100.0 * solved / runs, steps[0] / solved, steps[1] / (runs - solved)];
        for (figure, (published, margin)) in figures.into_iter().zip(expected) {
            assert!((figure - published).abs() < margin, "{figures:?} with {sideways} sideways");
        }
    }
}

#[test]
fn a_climb_takes_a_best_move_until_none_helps_and_its_sideways_moves_are_spent() {
    for (seed, n) in (0..).zip([4, 5, 6, 8, 11].repeat(6)) {
        let (sideways, mut in_a_row) = (seed % 3 * 2, 0);
        let search = LocalSearch::new(Strategy::HillClimbing { sideways }, seed).restarts(2);
        replay(search, n, |columns, event| {
            let ((least, best), now) = (best_moves(columns), pairs(columns));
            let may_move = least < now || (least == now && in_a_row < sideways);
            match *event {
                Event::Climb { row, column, ties, .. } => {
                    assert!(may_move && best.contains(&(row, column)) && ties == best.len());
                    in_a_row = if least == now { in_a_row + 1 } else { 0 };
                }
                Event::Stuck => assert!(!may_move),
                _ => in_a_row = 0,
            }
        });
    }
}

#[test]
fn min_conflicts_starts_greedily_and_gives_an_attacked_queen_her_best_square() {
    let best_of_row = |columns: &[u32], n, row| {
        let least = (0..n).map(|column| attackers(columns, row, column)).min();
        Vec::from_iter((0..n).filter(|&column| Some(attackers(columns, row, column)) == least))
    };
    for (seed, n) in (0..).zip([4, 6, 8, 13, 32].repeat(6)) {
        replay(LocalSearch::new(Strategy::MinConflicts, seed), n, |columns, event| match *event {
            Event::Start { board: ref start, origin: Origin::Greedy, .. } => {
                let is_greedy =
                    |row| best_of_row(&start[..row], n, row).contains(&(start[row] as usize));
                assert!((0..n).all(is_greedy));
            }
            Event::Repair { row, column, ties, .. } => {
                let best = best_of_row(columns, n, row);
                assert!(attackers(columns, row, columns[row] as usize) > 0);
                assert!(best.contains(&column) && ties == best.len());
            }
            _ => assert_eq!(*event, Event::Stuck),
        });
    }
}

#[test]
fn min_conflicts_repairs_a_million_queens_in_few_steps() {
    let run = run(LocalSearch::new(Strategy::MinConflicts, 1), 1_000_000);
    assert!(run.work < 200, "{} steps", run.work);
    assert_eq!(run.outcome.solution().unwrap().n(), 1_000_000);
}

#[test]
fn annealing_keeps_to_its_schedule_and_takes_bad_moves_at_their_chance() {
    let schedule = Schedule::default().temperature(2.0).cooling(0.999).final_temperature(0.2);
    let (mut expected, mut taken, mut due) = (0.0, 0.0, 0.0);
    for seed in 0..20 {
        let search = LocalSearch::new(Strategy::Annealing(schedule), seed).restarts(1);
        replay(search, 10, |columns, event| match *event {
            Event::Offer { row, column, temperature, is_taken, .. } => {
                assert!(temperature == due && due >= 0.2 && columns[row] as usize != column);
                due *= 0.999;
                let rise = pairs_after(columns, row, column) as f64 - pairs(columns) as f64;
                if rise > 0.0 {
                    expected += (-rise / temperature).exp();
                    taken += f64::from(is_taken);
                }
                assert!(is_taken || rise > 0.0);
            }
            Event::Stuck => assert!(due < 0.2),
            _ => due = 2.0,
        });
    }
    assert!(expected > 5000.0 && (taken - expected).abs() < 3.0 * f64::sqrt(expected));
}

#[test]
fn a_stall_is_giving_up() {
    let near = board(&[0, 2, 4, 6, 1, 3, 5, 7]);
    let never_cools = Schedule::default().temperature(100.0).final_temperature(99.0);
    for (search, steps) in [
        (LocalSearch::new(STEEPEST, 1).start(near.clone()).restarts(0), 0),
        (LocalSearch::new(Strategy::MinConflicts, 1).start(near.clone()).max_steps(0), 0),
        (LocalSearch::new(Strategy::Annealing(never_cools.cooling(0.5)), 1).start(near), 101),
    ] {
        let reason = if search.max_steps == 0 { Reason::StepLimit } else { Reason::Stalled };
        let run = run(search, 8);
        let Outcome::GaveUp(why) = run.outcome else { panic!("{run:?}") };
        assert_eq!((why.reason, why.fewest_conflicts, run.work), (reason, Some(1), steps));
    }
    let trace =
        Method::LocalSearch(LocalSearch::new(STEEPEST, 1)).trace(3, 100_000, &Control::new());
    assert!(trace.unwrap().result.starts_with("Gave up"));
}

#[test]
fn a_long_course_is_thinned_evenly_and_keeps_its_end() {
    let hot = Schedule::default().temperature(50.0).cooling(0.999_999_9);
    let course = run(LocalSearch::new(Strategy::Annealing(hot), 1).max_steps(100_001), 30).course;
    let steps = course.iter().map(|sample| sample.step);
    assert!(steps.eq((0..=100_000).step_by(16).chain([100_001])));
}

#[test]
fn a_bad_start_or_schedule_is_refused_with_its_cause() {
    let from = |text: &str| LocalSearch::new(STEEPEST, 1).start(text.parse().unwrap());
    let cooled = |schedule| LocalSearch::new(Strategy::Annealing(schedule), 1);
    for (search, n, cause) in [
        (from("2 4 1 3"), 3, "has 4 rows, not 3"),
        (from("Q...\n....\n.Q..\n...Q"), 4, "3 queens for 4 rows"),
        (from("QQ..\n....\n.Q..\n...Q"), 4, "two queens in one row"),
        (from("Q..!\nQ...\n.Q..\n...Q"), 4, "blocked squares"),
        (cooled(Schedule::default().temperature(f64::NAN)), 8, "above 0, not NaN"),
        (cooled(Schedule::default().temperature(f64::INFINITY)), 8, "above 0, not inf"),
        (cooled(Schedule::default().temperature(0.01)), 8, "below the final temperature"),
        (cooled(Schedule::default().final_temperature(0.0)), 8, "final temperature must"),
        (cooled(Schedule::default().cooling(1.0)), 8, "cooling factor"),
        (LocalSearch::new(STEEPEST, 1), 1001, "limit of 1000"),
    ] {
        let error = Method::LocalSearch(search).run(n, &Control::new()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn costs_are_the_pairs_after_each_move() {
    let mut random = rand_xoshiro::Xoshiro256PlusPlus::seed_from_u64(1);
    for n in (0..10).cycle().take(200) {
        let columns = Vec::from_iter((0..n).map(|_| random.random_range(0..n as u32)));
        let costs = Costs::of(&board(&columns)).unwrap();
        let of_row = |row| Vec::from_iter((0..n).map(|column| pairs_after(&columns, row, column)));
        assert_eq!(costs.squares, Vec::from_iter((0..n).map(of_row)));
        assert_eq!(costs.attacking_pairs, pairs(&columns));
        let best = costs.best.iter().map(|square| (square.row(), square.column()));
        assert!(best.eq(best_moves(&columns).1));
    }
}

#[test]
fn each_best_board_of_the_textbook_s_genetic_search_has_the_origin_that_its_trace_gives() {
    let mut children = 0;
    for seed in 0..20 {
        let genetic =
            Genetic::new(seed).encoding(Encoding::Free).selection(Selection::Proportional);
        let trace = Method::Genetic(genetic).trace(8, 200, &Control::new()).unwrap();
        let mut before = None;
        for (event, conflicts) in &trace.events {
            let Event::Generation { best, origin, child, .. } = event else { panic!("{event:?}") };
            assert_eq!(*conflicts, pairs(best));
            if let Some(Child { parents, crossed, columns, conflicts: own, .. }) = child.as_deref()
            {
                let source = |row, cut| &parents[usize::from(row >= cut) % parents.len()];
                assert!((1..8).any(|cut| (0..8).all(|row| source(row, cut)[row] == crossed[row])));
                assert!(
                    (0..8).filter(|&row| crossed[row] != columns[row]).count() < 2,
                    "{event:?}"
                );
                assert_eq!(*own, pairs(columns));
                assert!(*origin != Origin::Child || **columns == **best);
                children += 1;
            }
            assert_eq!(child.is_none(), *origin == Origin::Random);
            assert!(*origin != Origin::Survivor || before == Some(best));
            before = Some(best);
        }
    }
    assert!(children > 20);
}
