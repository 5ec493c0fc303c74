use std::ops::RangeInclusive;
use std::time::Duration;

use queenside::complete::Kind;
use queenside::study::{Cell, Study, Table, Topic};
use queenside::{Control, Error};

fn table(topic: Topic, sizes: RangeInclusive<usize>) -> Table {
    Study::new(topic).sizes(sizes).run(&Control::new()).unwrap()
}

/// Checks how the top of each named column prints.
#[track_caller]
fn assert_columns(table: &Table, expected: &[(&str, &str)]) {
    for (key, figures) in expected {
        let figures: Vec<_> = figures.split(' ').collect();
        let cells = table.column(key).into_iter().take(figures.len());
        assert_eq!(cells.map(|cell| cell.to_string()).collect::<Vec<_>>(), figures, "{key}");
    }
}

#[test]
fn pruning() {
    assert_columns(
        &table(Topic::Pruning, 5..=10),
        &[
            ("unpruned_nodes", "3,906 55,987 960,800 19,173,961 435,848,050 11,111,111,111"),
            ("unpruned_source", "run run run run formula formula"),
            ("placements", "3,125 46,656 823,543 16,777,216 387,420,489"),
            ("pruned_nodes", "54 153 552 2,057 8,394 35,539"),
            ("half_nodes", "32 77 316 1,029 4,704 17,770"),
            ("placements_ratio", "57.9 304.9 1,491.9 8,156.2"),
            ("pruning_gain", "72.3 365.9 1,740.6"),
            ("half_gain", "1.69 1.99 1.75 2.00 1.78"),
        ],
    );
}

#[test]
fn symmetry() {
    assert_columns(
        &table(Topic::Symmetry, 5..=10),
        &[
            ("solutions", "10 4 40 92 352 724"),
            ("half_solutions", "6 2 23 46 203 362"),
            ("mirrored_solutions", "10 4 40 92 352 724"),
            ("same_set", "yes yes yes yes yes yes"),
            ("fundamental", "2 1 6 12 46 92"),
            ("smallest_class", "2 4 4 4 4 4"),
        ],
    );
}

#[test]
fn forward_checking() {
    assert_columns(
        &table(Topic::ForwardChecking, 5..=10),
        &[
            ("forward_nodes", "50 87 334 1,165 4,720 17,489"),
            ("both_nodes", "30 44 187 583 2,658 8,745"),
            ("product_of_gains", "1.82 3.49 2.89 3.53 3.17 4.06"),
            ("joint_gain", "1.80 3.48 2.95 3.53 3.16 4.06"),
        ],
    );
}

#[test]
fn first_solution() {
    assert_columns(
        &table(Topic::FirstSolution, 5..=10),
        &[
            ("first_nodes", "6 32 10 114 42 103"),
            ("first_half_nodes", "6 32 10 114 42 103"),
            ("all_over_first", "9.00 4.78 55.2 18.0 199.9 345.0"),
            ("pair_checks", "10 15 21 28 36 45"),
        ],
    );
    assert_columns(&table(Topic::FirstSolution, 1..=3), &[("first_nodes", "2 - -")]);
}

#[test]
fn products() {
    assert_columns(
        &table(Topic::Products, 4..=8),
        &[
            ("inner_boards", "2 10 4 40 92"),
            ("valid", "0 10 0 28 0"),
            ("toroidal", "0 10 0 28 0"),
            ("same_boards", "yes yes yes yes yes"),
        ],
    );
}

#[test]
fn methods() {
    let study = Study::new(Topic::Methods).sizes([8]).runs(3).seed(1);
    let run = |limit| study.clone().time_per_run(limit).run(&Control::new()).unwrap();
    assert_columns(
        &run(600.0),
        &[
            (
                "method",
                "construct product backtrack parity local genetic-penalty genetic-inherit first \
                 fewest dlx hill-climbing min-conflicts annealing",
            ),
            ("runs", "1 0 1 1 3 3 3 1 1 1 3 3 3"),
            ("success_percent", "100 - 100 100 100 100 100 100 100 100 100 100 100"),
            ("median_work", "8 - 114 9"),
        ],
    );
    assert_columns(&run(0.0), &[("solved", "1 0 0 0 0"), ("median_work", "8 - - - -")]);
}

#[test]
fn ordering() {
    assert_columns(
        &Study::new(Topic::Ordering).sizes([3, 6, 8, 20]).run(&Control::new()).unwrap(),
        &[
            ("first_fewest", "- 20 53 113"),
            ("first_dlx", "- 9 16 27"),
            ("all_rows", "3 87 1,165 -"),
            ("all_fewest", "3 83 1,069 -"),
        ],
    );
}

fn numbers(table: &Table, key: &str) -> Vec<f64> {
    table.column(key).into_iter().map(|cell| cell.number().unwrap()).collect()
}

#[test]
fn local_search() {
    let table = table(Topic::LocalSearch, 8..=8);
    let success = numbers(&table, "success_percent");
    assert!(
        (11.0..17.0).contains(&success[0]) && (92.0..97.0).contains(&success[1]),
        "{success:?}"
    );
    assert_eq!((success[2], table.column("steps_to_stick")[2]), (100.0, Cell::Empty));
    assert!((3.9..4.3).contains(&numbers(&table, "steps_to_solve")[0]));
}

#[test]
fn phase_transition() {
    let study = Study::new(Topic::PhaseTransition).sizes([16]).runs(40).seed(1);
    let study = study.time_per_run(600.0);
    for kind in [Kind::Blocked, Kind::Queens, Kind::Diagonals] {
        let table = study.clone().kind(kind).run(&Control::new()).unwrap();
        let (share, effort) = (numbers(&table, "completed_percent"), numbers(&table, "mean_nodes"));
        assert!(share[0] >= 95.0 && share[share.len() - 1] < 5.0, "{kind:?}: {share:?}");
        assert!(numbers(&table, "undecided").iter().all(|&undecided| undecided == 0.0));
        let peak = (0..effort.len()).max_by(|&a, &b| effort[a].total_cmp(&effort[b])).unwrap();
        assert!(kind == Kind::Queens || (0 < peak && peak < effort.len() - 1), "{effort:?}");
    }
    assert!(study.kind(Kind::Puzzle).warning().is_err());
}

#[test]
fn growth_nears_the_law() {
    let table =
        Study::new(Topic::Growth).sizes([10, 50, 200]).seed(1).run(&Control::new()).unwrap();
    let alpha = numbers(&table, "alpha");
    assert!(alpha.is_sorted() && (1.9..1.944).contains(&alpha[2]), "{alpha:?}");
}

#[test]
fn bad_sizes_are_refused_and_slow_ones_flagged() {
    let study = |sizes: RangeInclusive<usize>| Study::new(Topic::Pruning).sizes(sizes);
    for bad in
        [study(0..=4), study(RangeInclusive::new(5, 4)), study(4..=27), study(1..=usize::MAX)]
    {
        assert!(bad.warning().is_err() && bad.run(&Control::new()).is_err());
    }
    assert_eq!(study(4..=17).warning().unwrap(), None);
    assert!(study(4..=18).warning().unwrap().is_some());
    assert!(Study::new(Topic::Methods).runs(10_000).warning().unwrap().is_some());
    let unsorted = Study::new(Topic::Symmetry).sizes([5, 4, 5]).run(&Control::new()).unwrap();
    assert_eq!(unsorted.column("n"), [Cell::Size(4), Cell::Size(5)]);
}

#[test]
fn a_study_stops_at_the_time_limit() {
    let control = Control::new().time_limit(Duration::from_millis(20));
    assert!(matches!(Study::new(Topic::Pruning).sizes([26]).run(&control), Err(Error::TimedOut)));
}
