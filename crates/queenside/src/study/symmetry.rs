//! The symmetry study: half the search and a mirror against the whole search.

use super::{Cell, Chart, Table, rows};
use crate::search::Search;
use crate::{Control, Result};

/// Both sets of solutions are held in memory, with four bits for each row.
pub(super) const MAX_N: usize = 16;

pub(super) fn study(sizes: &[usize], control: &Control) -> Result<Table> {
    let columns = [
        ("n", "n"),
        ("solutions", "Solutions"),
        ("half_solutions", "In the half"),
        ("mirrored_solutions", "Half and mirror"),
        ("same_set", "Same set"),
        ("fundamental", "Fundamental"),
        ("solutions_over_8", "Solutions / 8"),
        ("smallest_class", "Smallest class"),
    ];
    let rows = rows(sizes, control, row)?;
    let reading = "The half's solutions and their mirror images are compared with the full set, board by \
                   board. Classes under rotation and reflection outnumber solutions / 8 wherever one \
                   has fewer than 8 members.";
    let charted = ["solutions", "half_solutions", "fundamental", "solutions_over_8"];
    Ok(Table::new("Solutions, mirror images and classes", columns, rows, reading)
        .chart(Chart::logarithmic("Boards"), &charted))
}

fn row(n: usize, control: &Control) -> Result<[Cell; 8]> {
    let (whole, half) = rayon::join(|| whole_board(n, control), || half_board(n, control));
    let ((all, class_sizes), (in_half, mirrored)) = (whole?, half?);
    let solutions = Cell::Count(all.len() as u128);
    Ok([
        Cell::Size(n),
        solutions,
        Cell::count(in_half),
        Cell::Count(mirrored.len() as u128),
        Cell::Flag(mirrored == all),
        Cell::Count(class_sizes.len() as u128),
        solutions.over(Cell::Size(8)),
        class_sizes.into_iter().min().map_or(Cell::Empty, Cell::Size),
    ])
}

/// Every solution in order, and the size of each class.
fn whole_board(n: usize, control: &Control) -> Result<(Vec<u64>, Vec<usize>)> {
    let (mut all, mut class_sizes) = (Vec::new(), Vec::new());
    let mut solutions = Search::new(n).solutions()?;
    while let Some(board) = solutions.try_next(control)? {
        all.push(packed(board.columns().iter().copied()));
        if board.is_canonical() {
            class_sizes.push(board.class_size());
        }
    }
    Ok((all, class_sizes))
}

/// The number of solutions in the half, and the set of them and their mirror images, in order.
fn half_board(n: usize, control: &Control) -> Result<(u64, Vec<u64>)> {
    let (mut found, mut mirrored) = (0, Vec::new());
    let mut solutions = Search::new(n).half(true).solutions()?;
    while let Some(board) = solutions.try_next(control)? {
        let columns = board.columns().iter().copied();
        found += 1;
        mirrored.push(packed(columns.clone()));
        mirrored.push(packed(columns.map(|column| n as u32 - 1 - column)));
    }
    // For odd n, the boards that start in the middle column are each other's mirror images.
    mirrored.sort_unstable();
    mirrored.dedup();
    Ok((found, mirrored))
}

/// One number for a board, in the same order as the boards.
fn packed(columns: impl Iterator<Item = u32>) -> u64 {
    columns.fold(0, |key, column| key << 4 | u64::from(column))
}
