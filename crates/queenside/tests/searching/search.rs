use std::num::NonZeroUsize;
use std::time::Duration;

use queenside::search::{Cut, Order, Search, Step};
use queenside::{Control, Error};

use crate::attacks;

/// The search as its documentation defines it: recursive, and with no bit in sight.
#[derive(Default)]
struct Oracle {
    n: usize,
    pruning: bool,
    half: bool,
    forward_check: bool,
    parity: bool,
    first: bool,
    torus: bool,
    fewest: bool,
    middle_out: bool,
    /// The queens, in the order that they were placed.
    board: Vec<(usize, usize)>,
    nodes_by_depth: Vec<u128>,
    solutions: Vec<Vec<u32>>,
    steps: Vec<Step>,
}

impl Oracle {
    /// Runs with the switches that the eight low bits of `switches` turn on.
    fn run(n: usize, switches: u32, max_steps: usize) -> Self {
        let [pruning, half, forward_check, parity, first, torus, fewest, middle_out] =
            std::array::from_fn(|bit| switches >> bit & 1 == 1);
        let mut oracle = Self {
            n,
            pruning,
            half,
            forward_check,
            parity,
            first,
            torus,
            fewest,
            middle_out,
            ..Self::default()
        };
        oracle.nodes_by_depth = vec![0; n + 1];
        oracle.visit(max_steps);
        oracle
    }

    fn search(&self) -> Search {
        let search = Search::new(self.n).pruning(self.pruning).half(self.half).first(self.first);
        let search = search.order(if self.fewest { Order::Fewest } else { Order::Rows });
        search
            .middle_out(self.middle_out)
            .forward_check(self.forward_check)
            .parity(self.parity)
            .surface(self.torus.into())
    }

    fn is_attacked(&self, row: usize, column: usize) -> bool {
        let mut others = self.board.iter().filter(|queen| queen.0 != row);
        others.any(|&queen| attacks(queen, (row, column), self.torus.then_some(self.n)))
    }

    fn barred(&self, row: usize, column: usize) -> Option<Cut> {
        let wrong_colour = column % 2 != usize::from(row < self.n / 2);
        let mirrored = self.half && row == 0 && 2 * column >= self.n;
        mirrored.then_some(Cut::Mirrored).or((self.parity && wrong_colour).then_some(Cut::Parity))
    }

    /// Each empty row from the top, after its number of open squares.
    fn empty_rows(&self) -> impl Iterator<Item = (usize, usize)> {
        let is_open =
            |row, column| self.barred(row, column).is_none() && !self.is_attacked(row, column);
        let empty = (0..self.n).filter(|&row| self.board.iter().all(|queen| queen.0 != row));
        empty.map(move |row| ((0..self.n).filter(|&column| is_open(row, column)).count(), row))
    }

    /// Why not to enter the board as it stands.
    fn cut(&self) -> Option<Cut> {
        let (row, column) = *self.board.last()?;
        let starved = || self.empty_rows().find(|&(open, _)| open == 0).map(|(_, row)| row);
        self.barred(row, column)
            .or((self.pruning && self.is_attacked(row, column)).then_some(Cut::Attacked))
            .or_else(|| self.forward_check.then(starved)?.map(|row| Cut::Starves { row }))
    }

    /// Returns whether to go on.
    fn visit(&mut self, max_steps: usize) -> bool {
        let depth = self.board.len();
        self.nodes_by_depth[depth] += 1;
        if depth == self.n {
            if self.board.iter().any(|&(row, column)| self.is_attacked(row, column)) {
                return true;
            }
            let mut by_row = self.board.clone();
            by_row.sort_unstable();
            self.solutions.push(by_row.iter().map(|&(_, column)| column as u32).collect());
            self.steps.push(Step::Solution);
            return !self.first;
        }
        let row = if self.fewest { self.empty_rows().min().unwrap().1 } else { depth };
        let mut columns = Vec::from_iter(0..self.n);
        if self.middle_out {
            columns.sort_by_key(|column| (2 * column + 1).abs_diff(self.n));
        }
        for column in columns {
            self.board.push((row, column));
            if let Some(cut) = self.cut() {
                self.steps.push(Step::Skip { row, column, cut });
            } else {
                self.steps.push(Step::Place { row, column });
                if self.steps.len() > max_steps || !self.visit(max_steps) {
                    return false;
                }
                self.steps.push(Step::Backtrack);
            }
            self.board.pop();
        }
        true
    }
}

#[test]
fn every_combination_of_switches_matches_the_oracle() {
    for switches in 0..256 {
        let largest = if switches & 1 == 1 { 8 } else { 5 };
        for n in 0..=largest {
            let oracle = Oracle::run(n, switches, usize::MAX);
            let search = oracle.search();
            let effort = search.measure(&Control::new()).unwrap();
            assert_eq!(effort.nodes_by_depth, oracle.nodes_by_depth, "{search:?}");
            assert_eq!(effort.nodes, oracle.nodes_by_depth.iter().sum::<u128>(), "{search:?}");
            assert_eq!(effort.solutions, oracle.solutions.len() as u128, "{search:?}");
            let listed: Vec<_> = search.solutions().unwrap().map(|s| s.into_columns()).collect();
            assert_eq!(listed, oracle.solutions, "{search:?}");
            if n > 0 {
                let trace = search.trace(100_000).unwrap();
                assert!(!trace.cut_short && trace.steps == oracle.steps, "{search:?}");
            }
        }
    }
}

#[test]
fn a_capped_trace_is_the_start_of_the_whole_and_says_so() {
    for switches in 0..256 {
        let oracle = Oracle::run(32, switches, 500);
        let trace = oracle.search().trace(500).unwrap();
        assert_eq!(trace.cut_short, oracle.steps.len() > 500);
        assert_eq!(trace.steps, oracle.steps[..oracle.steps.len().min(500)]);
    }
    let length = Search::new(8).trace(100_000).unwrap().steps.len();
    assert_eq!(length, 17_868);
    assert!(!Search::new(8).trace(length).unwrap().cut_short);
    assert!(Search::new(8).trace(length - 1).unwrap().cut_short);
}

#[test]
fn masks_of_several_words_match_the_oracle() {
    // Pruning, the parity rule and stopping at the first solution, which together end quickly.
    let quick = 0b011001;
    let (forward_check, torus) = (0b100, 0b100000);
    for (n, switches) in [(64, quick), (65, quick | torus), (66, quick | forward_check)]
        .into_iter()
        .chain([(127, quick | torus), (130, quick), (193, quick | torus), (256, quick)])
    {
        let oracle = Oracle::run(n, switches, 100_000);
        let mut solutions = oracle.search().solutions().unwrap();
        assert_eq!(solutions.next().unwrap().columns(), oracle.solutions[0]);
        assert_eq!(u128::from(solutions.nodes()), oracle.nodes_by_depth.iter().sum::<u128>());
    }
}

#[test]
fn wide_masks_find_the_most_constrained_row() {
    // Pruning, forward checking, stopping at the first solution and both orders.
    for n in [64, 65, 130] {
        let oracle = Oracle::run(n, 0b1101_0101, usize::MAX);
        let mut solutions = oracle.search().solutions().unwrap();
        assert_eq!(solutions.next().unwrap().columns(), oracle.solutions[0]);
        assert_eq!(u128::from(solutions.nodes()), oracle.nodes_by_depth.iter().sum::<u128>());
    }
}

#[test]
fn the_most_constrained_row_takes_the_known_nodes() {
    let nodes = |n, first| {
        let search = Search::new(n).order(Order::Fewest).forward_check(true).first(first);
        search.measure(&Control::new()).unwrap().nodes
    };
    assert_eq!([6, 8, 10].map(|n| nodes(n, false)), [83, 1069, 14_753]);
    assert_eq!([8, 20, 30].map(|n| nodes(n, true)), [53, 113, 119]);
}

#[test]
fn a_trace_says_what_its_search_shows_and_no_more() {
    for (search, words) in [
        (Search::new(3), "3 x 3 board has no solution"),
        (Search::new(6).surface(true.into()), "6 x 6 torus has no solution"),
        (Search::new(3).parity(true), "proves nothing"),
        (Search::new(8).parity(true).half(true), "need not be all"),
        (Search::new(8).first(true), "took 114 nodes"),
        (Search::new(8), "has 92 solutions, found in 2,057 nodes"),
        (Search::new(8).half(true), "found 46 solutions"),
        (Search::new(7).half(true).order(Order::Fewest).middle_out(true), "has 40 solutions"),
        (Search::new(1).half(true), "has 1 solution."),
        (Search::new(20).first(true), "took 199,636 nodes"),
        (Search::new(20).first(true).forward_check(true), "took 84,401 nodes"),
        (Search::new(14), "goes on past 10,000,000 nodes"),
    ] {
        let result = search.trace(100_000).unwrap().result;
        assert!(result.contains(words), "{result}");
    }
}

#[test]
fn nodes_by_depth_do_not_depend_on_threads() {
    for threads in [1, 3].map(|threads| NonZeroUsize::new(threads).unwrap()) {
        let effort = Search::new(8).measure(&Control::new().threads(threads)).unwrap();
        assert_eq!(effort.nodes_by_depth, [1, 8, 42, 140, 344, 568, 550, 312, 92]);
    }
}

#[test]
fn a_stopped_listing_carries_on_where_it_was() {
    let (expired, mut solutions) =
        (Control::new().time_limit(Duration::ZERO), queenside::solutions(8).unwrap());
    let first = solutions.next().unwrap();
    assert!(matches!(solutions.try_next(&expired), Err(Error::TimedOut)));
    assert!([first].into_iter().chain(solutions).eq(queenside::solutions(8).unwrap()));
}

#[test]
fn long_measurements_stop_when_told() {
    let control = Control::new();
    let handle = control.clone();
    let control = control.on_progress(move |_| handle.cancel());
    assert!(matches!(Search::new(40).measure(&control), Err(Error::Cancelled)));
}

#[test]
fn sizes_past_the_limits_are_refused() {
    assert!(matches!(queenside::solutions(1025), Err(Error::TooLarge { .. })));
    assert!(matches!(
        Search::new(usize::MAX).measure(&Control::new()),
        Err(Error::TooLarge { .. })
    ));
    assert!(matches!(Search::new(33).trace(10), Err(Error::TooLarge { .. })));
    assert!(matches!(Search::new(8).trace(usize::MAX), Err(Error::TooLarge { .. })));
    assert!(matches!(Search::new(0).trace(10), Err(Error::Invalid(_))));
}
