//! The ordering study: what the choice of the next row and column buys.

use super::effort::to_first;
use super::{Cell, Chart, Table, nodes, rows};
use crate::search::{DancingLinks, Order, Search};
use crate::{Control, Result};

/// All solutions are found up to here.
const LARGEST_FULL_RUN: usize = 13;

pub(super) fn study(sizes: &[usize], control: &Control) -> Result<Table> {
    let columns = [
        ("n", "n"),
        ("first_rows", "First: in order"),
        ("first_fewest", "First: fewest"),
        ("first_dlx", "First: links"),
        ("first_middle_out", "First: middle out"),
        ("first_fewest_middle_out", "First: fewest, middle"),
        ("all_rows", "All: in order"),
        ("all_fewest", "All: fewest"),
        ("all_dlx", "All: links"),
    ];
    let rows = rows(sizes, control, |n, control| {
        let in_order = Search::new(n).forward_check(true);
        let fewest = in_order.order(Order::Fewest);
        let first = |search| to_first(search, control).map(|(_, nodes)| nodes);
        let is_small = n <= LARGEST_FULL_RUN;
        let all = |search| if is_small { nodes(search, control) } else { Ok(Cell::Empty) };
        let links = |first| -> Result<_> {
            let effort = DancingLinks::new(n).first(first).measure(control)?;
            Ok(if first && effort.solutions == 0 { Cell::Empty } else { Cell::Count(effort.nodes) })
        };
        Ok([
            Cell::Size(n),
            first(in_order)?,
            first(fewest)?,
            links(true)?,
            first(in_order.middle_out(true))?,
            first(fewest.middle_out(true))?,
            all(in_order)?,
            all(fewest)?,
            if is_small { links(false)? } else { Cell::Empty },
        ])
    })?;
    let reading = "Every search checks forward. Fewest takes the most constrained row, middle out tries \
                   the central columns first, and dancing links takes the most constrained row or \
                   column. The order of columns cannot change the nodes to all solutions. A dash: there \
                   is no solution, or (all solutions, past n = 13) the search was not run.";
    let keys = columns.map(|(key, _)| key);
    Ok(Table::new("Nodes under each order of rows and columns", columns, rows, reading)
        .chart(Chart::logarithmic("Nodes to the first solution"), &keys[1..6])
        .chart(Chart::logarithmic("Nodes to all solutions"), &keys[6..]))
}
