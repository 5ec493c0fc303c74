//! The row-by-row search itself: a depth-first walk that can pause after any node.
//!
//! Its stack is explicit, so an iterator can stop at a solution and a caller can look at the
//! clock between batches of nodes.

use std::ops::Range;

use super::rows::{Attacks, Row, first_starved, most_constrained};
use super::{Cut, Order, Search};
use crate::mask::Mask;

/// Watches a walk. The methods are empty and inlined unless overridden, so `()` costs nothing.
pub(super) trait Observer {
    /// Whether to spend time on telling `cut` about the squares that bit masks skip.
    const WATCHES_CUTS: bool = false;

    /// A queen was placed, which makes a node with `depth` queens.
    fn place(&mut self, _depth: usize, _row: usize, _column: usize) {}
    /// A square was passed over.
    fn cut(&mut self, _row: usize, _column: usize, _cut: Cut) {}
    /// The latest queen was taken back.
    fn lift(&mut self) {}
}

impl Observer for () {}

/// Why a walk handed back control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Solution,
    Paused,
    Finished,
}

/// A walk, with masks just wide enough for its board.
#[derive(Clone, Debug)]
pub(super) enum Walk {
    Narrow(Walker<1>),
    Medium(Walker<2>),
    Wide(Walker<{ Search::MAX_N / 64 }>),
}

macro_rules! with_walker {
    ($walk:expr, $walker:ident => $body:expr) => {
        match $walk {
            Walk::Narrow($walker) => $body,
            Walk::Medium($walker) => $body,
            Walk::Wide($walker) => $body,
        }
    };
}

impl Walk {
    /// The part of `search` whose first queen is in `first_columns`.
    pub fn new(search: Search, first_columns: Range<usize>) -> Self {
        match search.n {
            0..=64 => Self::Narrow(Walker::new(search, first_columns)),
            65..=128 => Self::Medium(Walker::new(search, first_columns)),
            _ => Self::Wide(Walker::new(search, first_columns)),
        }
    }

    /// Walks on to the next solution, or through `budget` more nodes (at least one).
    pub fn advance(&mut self, budget: u64, observer: &mut impl Observer) -> Halt {
        with_walker!(self, walker => match (walker.search.order, walker.search.middle_out) {
            (Order::Rows, false) => walker.advance::<false, _>(budget, observer),
            _ => walker.advance::<true, _>(budget, observer),
        })
    }

    /// Makes a solution the next that a new walk in the plain order reaches.
    pub fn skip_to(&mut self, columns: &[u32]) {
        with_walker!(self, walker => for (row, &column) in columns.iter().enumerate() {
            if row > 0 {
                walker.advance::<false, _>(1, &mut ());
            }
            let untried = &mut walker.levels[row].untried;
            *untried = *untried & Mask::of(column as usize..columns.len());
        })
    }

    /// The column of each row's queen, when the board is full.
    pub fn queens(&self) -> Vec<u32> {
        with_walker!(self, walker => {
            let mut columns = vec![0; walker.depth];
            for level in &walker.levels[..walker.depth] {
                columns[level.row as usize] = level.queen;
            }
            columns
        })
    }

    /// The nodes entered so far, with the empty board.
    pub fn nodes(&self) -> u64 {
        with_walker!(self, walker => walker.nodes)
    }
}

/// One level of the stack: a row, and what has been tried in it.
#[derive(Clone, Copy, Debug)]
struct Level<const W: usize> {
    attacks: Attacks<W>,
    untried: Mask<W>,
    row: u32,
    queen: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Walker<const W: usize> {
    search: Search,
    /// There are n + 1 of each.
    rows: Vec<Row<W>>,
    levels: Vec<Level<W>>,
    /// The number of queens on the board.
    depth: usize,
    nodes: u64,
    /// The first turn in the current row that a watcher of cuts has not heard about.
    unreported: usize,
    /// The empty board of n = 0 is a solution, and no move leads to it.
    starts_solved: bool,
}

impl<const W: usize> Walker<W> {
    fn new(search: Search, first_columns: Range<usize>) -> Self {
        let rows: Vec<_> = (0..=search.n).map(|row| Row::new(&search, row)).collect();
        // No rule leaves another row fewer squares than the top one, so every order starts there.
        let untried = rows[0].allowed & Mask::of(first_columns);
        let levels = vec![Level { attacks: Attacks::NONE, untried, row: 0, queen: 0 }; rows.len()];
        let starts_solved = search.n == 0;
        Self { search, rows, levels, depth: 0, nodes: 1, unreported: 0, starts_solved }
    }

    /// Without `REORDERS`, the other orders are compiled out of the loop.
    fn advance<const REORDERS: bool, O: Observer>(
        &mut self,
        budget: u64,
        observer: &mut O,
    ) -> Halt {
        if std::mem::take(&mut self.starts_solved) {
            return Halt::Solution;
        }
        let (search, rows, levels) = (self.search, &mut self.rows[..], &mut self.levels[..]);
        let (n, fewest) = (search.n, REORDERS && search.order == Order::Fewest);
        // The current level lives in locals, and goes to the stack only on the way down.
        let mut depth = self.depth;
        let Level { mut attacks, mut untried, .. } = levels[depth];
        let mut remaining = budget;

        let halt = loop {
            let row = if fewest { levels[depth].row as usize } else { depth };
            let next = match REORDERS && search.middle_out {
                true => untried.pop_first((0..n).map(|turn| search.column_at(turn))),
                false => untried.pop_lowest(),
            };
            if O::WATCHES_CUTS && depth < n {
                let reached = next.map_or(n, |(column, _)| search.turn_of(column));
                for column in (self.unreported..reached).map(|turn| search.column_at(turn)) {
                    observer.cut(row, column, search.bars(row, column).unwrap_or(Cut::Attacked));
                }
                self.unreported = reached + 1;
            }

            let Some((column, queen)) = next else {
                if depth == 0 {
                    break Halt::Finished;
                } else if fewest {
                    rows[row].queen = Mask::EMPTY;
                }
                depth -= 1;
                Level { attacks, untried, .. } = levels[depth];
                observer.lift();
                if O::WATCHES_CUTS {
                    self.unreported = search.turn_of(levels[depth].queen as usize) + 1;
                }
                continue;
            };

            let (next_row, next_attacks) = if fewest {
                rows[row].queen = queen;
                most_constrained(&search, rows)
            } else {
                (row + 1, attacks.beyond(queen, &search))
            };
            if search.forward_check {
                let starved = if fewest {
                    let open = rows[next_row].allowed & !next_attacks.all();
                    (next_row < n && open.is_empty()).then_some(next_row)
                } else {
                    first_starved(&search, rows, next_row, next_attacks)
                };
                if let Some(starved) = starved {
                    observer.cut(row, column, Cut::Starves { row: starved });
                    continue;
                }
            }

            levels[depth] = Level { attacks, untried, row: row as u32, queen: column as u32 };
            depth += 1;
            observer.place(depth, row, column);
            if fewest {
                levels[depth].row = next_row as u32;
            }
            attacks = next_attacks;
            untried = rows[next_row].allowed;
            if search.pruning {
                untried = untried & !attacks.all();
            }
            if O::WATCHES_CUTS {
                self.unreported = 0;
            }

            remaining -= 1;
            if depth == n && (search.pruning || none_attacked(&levels[..depth])) {
                break Halt::Solution;
            }
            if remaining == 0 {
                break Halt::Paused;
            }
        };

        levels[depth] = Level { attacks, untried, ..levels[depth] };
        self.depth = depth;
        self.nodes += budget - remaining;
        halt
    }
}

/// The test that a search without pruning puts off until the board is full.
fn none_attacked<const W: usize>(levels: &[Level<W>]) -> bool {
    levels.iter().all(|level| !level.attacks.all().contains(level.queen as usize))
}
