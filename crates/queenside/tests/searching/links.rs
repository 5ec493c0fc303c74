use std::time::Duration;

use queenside::search::DancingLinks;
use queenside::{Control, Error};

use crate::attacks;

/// Algorithm X on a plain list of the squares that are left, and of the (is a column, index) to cover.
fn cover(squares: &[(usize, usize)], items: &[(bool, usize)], nodes_by_depth: &mut [u128]) {
    nodes_by_depth[0] += 1;
    let covers = |square: &(usize, usize), &(is_column, index): &(bool, usize)| {
        index == if is_column { square.1 } else { square.0 }
    };
    let size = |item: &&_| squares.iter().filter(|square| covers(square, item)).count();
    let Some(item) = items.iter().min_by_key(size) else { return };
    for queen in squares.iter().filter(|square| covers(square, item)) {
        let is_safe =
            |square: &(usize, usize)| square.0 != queen.0 && !attacks(*queen, *square, None);
        let safe = Vec::from_iter(squares.iter().copied().filter(is_safe));
        let open = Vec::from_iter(items.iter().copied().filter(|item| !covers(queen, item)));
        cover(&safe, &open, &mut nodes_by_depth[1..]);
    }
}

#[test]
fn the_tree_is_that_of_algorithm_x_without_links() {
    for n in 0..=9_usize {
        let squares = Vec::from_iter((0..n * n).map(|at| (at / n, at % n)));
        let mut items = Vec::from_iter((0..n).flat_map(|index| [(false, index), (true, index)]));
        items.sort_by_key(|&(_, index)| (2 * index + 1).abs_diff(n));
        let mut nodes_by_depth = vec![0; n + 1];
        cover(&squares, &items, &mut nodes_by_depth);
        let effort = DancingLinks::new(n).measure(&Control::new()).unwrap();
        assert_eq!(effort.nodes_by_depth, nodes_by_depth, "n = {n}");
        assert_eq!(effort.nodes, nodes_by_depth.iter().sum::<u128>());
    }
}

#[test]
fn the_totals_are_the_published_ones() {
    let totals = (0..=12).map(|n| DancingLinks::new(n).measure(&Control::new()).unwrap().solutions);
    assert_eq!(Vec::from_iter(totals), [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200]);
}

#[test]
fn it_stops_when_told_and_refuses_a_size_past_its_limit() {
    let brief = Control::new().time_limit(Duration::from_millis(20));
    assert!(matches!(DancingLinks::new(40).measure(&brief), Err(Error::TimedOut)));
    let past = DancingLinks::new(usize::MAX).measure(&Control::new());
    assert!(matches!(past, Err(Error::TooLarge { .. })));
}
