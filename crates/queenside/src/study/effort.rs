//! The studies that count nodes: pruning, forward checking and the first solution.

use super::{Cell, Chart, Table, nodes, rows};
use crate::search::Search;
use crate::{Control, Result, Solution};

/// The unpruned tree is run up to here, where it has 19 million nodes.
const LARGEST_UNPRUNED_RUN: usize = 8;

/// The first-solution study also finds all solutions up to here, at 27 million nodes.
const LARGEST_FULL_RUN: usize = 14;

pub(super) fn pruning(sizes: &[usize], control: &Control) -> Result<Table> {
    let columns = [
        ("n", "n"),
        ("placements", "Placements"),
        ("unpruned_nodes", "Unpruned"),
        ("unpruned_source", "From"),
        ("pruned_nodes", "Pruned"),
        ("half_nodes", "Half board"),
        ("placements_ratio", "Placements / pruned"),
        ("pruning_gain", "Pruning gain"),
        ("half_gain", "Half-board gain"),
    ];
    let rows = rows(sizes, control, |n, control| {
        let search = Search::new(n);
        let (source, by_depth): (_, Vec<u128>) = if n <= LARGEST_UNPRUNED_RUN {
            let effort = search.pruning(false).measure_in_current_pool(control)?;
            ("run", effort.nodes_by_depth)
        } else {
            ("formula", (0..=n as u32).map(|depth| (n as u128).pow(depth)).collect())
        };
        let (placements, unpruned) = (Cell::Count(by_depth[n]), Cell::Count(by_depth.iter().sum()));
        let (pruned, half) = (nodes(search, control)?, nodes(search.half(true), control)?);
        Ok([
            Cell::Size(n),
            placements,
            unpruned,
            Cell::Text(source),
            pruned,
            half,
            placements.over(pruned),
            unpruned.over(pruned),
            pruned.over(half),
        ])
    })?;
    let reading = "The unpruned tree has 1 + n + ... + n^n nodes, of which n^n are full placements. \
                   The gain from pruning grows without bound; that from the half board never passes 2.";
    Ok(Table::new("Nodes with and without pruning", columns, rows, reading)
        .chart(Chart::logarithmic("Nodes"), &["unpruned_nodes", "pruned_nodes", "half_nodes"])
        .chart(Chart::logarithmic("Times fewer nodes"), &["pruning_gain", "half_gain"]))
}

pub(super) fn forward_checking(sizes: &[usize], control: &Control) -> Result<Table> {
    let columns = [
        ("n", "n"),
        ("plain_nodes", "Plain"),
        ("half_nodes", "Half board"),
        ("forward_nodes", "Forward check"),
        ("both_nodes", "Both"),
        ("half_gain", "Half-board gain"),
        ("forward_gain", "Forward gain"),
        ("product_of_gains", "Product of gains"),
        ("joint_gain", "Joint gain"),
    ];
    let rows = rows(sizes, control, |n, control| {
        let with = |half, forward| nodes(Search::new(n).half(half).forward_check(forward), control);
        let (plain, half) = (with(false, false)?, with(true, false)?);
        let (forward, both) = (with(false, true)?, with(true, true)?);
        let (half_gain, forward_gain) = (plain.over(half), plain.over(forward));
        let product = half_gain.over(forward.over(plain));
        let joint = plain.over(both);
        Ok([Cell::Size(n), plain, half, forward, both, half_gain, forward_gain, product, joint])
    })?;
    let reading = "A gain is the plain search's nodes divided by those with the technique. Where the \
                   product of the gains is close to the joint gain, the two techniques cut independently.";
    let counts = ["plain_nodes", "half_nodes", "forward_nodes", "both_nodes"];
    let gains = ["half_gain", "forward_gain", "product_of_gains", "joint_gain"];
    let title = "Forward checking and the half board, apart and together";
    Ok(Table::new(title, columns, rows, reading)
        .chart(Chart::logarithmic("Nodes"), &counts)
        .chart(Chart::linear("Times fewer nodes"), &gains))
}

pub(super) fn first_solution(sizes: &[usize], control: &Control) -> Result<Table> {
    let columns = [
        ("n", "n"),
        ("first_nodes", "First solution"),
        ("first_half_nodes", "With half board"),
        ("first_parity_nodes", "With parity rule"),
        ("all_nodes", "All solutions"),
        ("all_over_first", "All / first"),
        ("pair_checks", "Pair checks to verify"),
    ];
    let rows = rows(sizes, control, |n, control| {
        let search = Search::new(n);
        let (board, first) = to_first(search, control)?;
        let all = if n <= LARGEST_FULL_RUN { nodes(search, control)? } else { Cell::Empty };
        Ok([
            Cell::Size(n),
            first,
            to_first(search.half(true), control)?.1,
            to_first(search.parity(true), control)?.1,
            all,
            all.over(first),
            board.map_or(Cell::Empty, |board| Cell::Count(safe_pairs(&board) as u128)),
        ])
    })?;
    let reading = "Finding all solutions grows steadily dearer, finding one is erratic, and verifying \
                   one stays cheap. The half board saves nothing on the first. A dash: the search \
                   reaches no solution, or (all solutions, past n = 14) was not run.";
    let charted = ["first_nodes", "first_parity_nodes", "all_nodes", "pair_checks"];
    Ok(Table::new("Nodes to the first solution and to all of them", columns, rows, reading)
        .chart(Chart::logarithmic("Nodes or checks"), &charted))
}

/// The first solution, if the search reaches one, and the nodes on the way to it.
pub(super) fn to_first(search: Search, control: &Control) -> Result<(Option<Solution>, Cell)> {
    let mut solutions = search.solutions()?;
    let board = solutions.try_next(control)?;
    let nodes = if board.is_some() { Cell::count(solutions.nodes()) } else { Cell::Empty };
    Ok((board, nodes))
}

/// Verifies a board as a textbook does, pair by pair, and counts the checks that it passes.
fn safe_pairs(board: &Solution) -> usize {
    let columns = board.columns();
    let pairs = (0..board.n()).flat_map(|low| (0..low).map(move |high| (high, low)));
    let is_safe = |&(high, low): &(usize, usize)| {
        let apart = columns[high].abs_diff(columns[low]) as usize;
        apart != 0 && apart != low - high
    };
    pairs.take_while(is_safe).count()
}
