//! Layer 3: a search that prices the lines at every node.
//!
//! A crowded board that has no solution can often still hold *fractions* of queens, and then no
//! prices refute it. But the fractions tend to need, say, between 7.4 and 7.6 queens above the main
//! diagonal. So the search first fixes that number, and most values are refuted at once.

use super::diagonals::WORK_A_SET;
use super::linear::{OF_FALLING, Part, Reach, reversed};
use super::prices::{Effect, Prices};
use super::remainder::{ROWS, Remainder};
use super::scaling::{Multipliers, Patience, Scales};
use super::steps::{Assumption, Log};
use super::team::{Solver, Spent, TurnEnd};
use super::{FEW_SETS, MANY_SETS, Refuted, branching, cases, search_covers};
use crate::board::Square;

/// A root is scaled to the end. Its prices climb slowly, and every node below starts from them.
const AT_ROOT: Patience = Patience { sweeps: 2000, steady_part: 100_000 };
const AT_NODE: Patience = Patience { sweeps: 100, steady_part: 10 };

/// With this few rows left, layer 1 finishes sooner than the prices are found.
const PLAIN_ROWS: usize = 10;

/// Layer 2 may list this many sets for each visit that a board has waited.
const SETS_A_VISIT: usize = 128;
/// It is not worth starting with a budget of fewer sets.
const FEWEST_SETS: usize = 2048;
/// The most covers that layer 1 is given a try on.
const MAX_COVERS: usize = 1000;

/// A search of a settled remainder. It finds a solution if there is one, but may repeat itself.
pub fn search(remainder: &Remainder) -> Box<dyn Solver> {
    let geometry = &remainder.geometry;
    let upper_cells = remainder.cells().filter(|cell| geometry.is_upper(cell)).count();
    let (placed, rows) = (placed_above(remainder), remainder.rows_left());
    let likeliest = placed + rows * upper_cells / remainder.open.len().max(1);
    let mut uppers: Vec<_> = (placed..=placed + rows).collect();
    uppers.sort_by_key(|upper| std::cmp::Reverse(upper.abs_diff(likeliest)));
    Box::new(Pricing::new(remainder, uppers))
}

/// The same search, in the order that a proof needs. A proof cannot follow a listing of layer 2,
/// but it may turn to [`cases`] wherever one refutes a root.
pub fn search_upwards(remainder: &Remainder, turns_to_cases: bool) -> Box<dyn Solver> {
    let rows = remainder.geometry.family(ROWS).len();
    Box::new(Pricing { turns_to_cases, ..Pricing::new(remainder, (0..=rows).rev().collect()) })
}

fn placed_above(board: &Remainder) -> usize {
    let is_upper = |&&cell: &&u32| board.geometry.is_upper(&board.geometry.cells[cell as usize]);
    board.placed.iter().filter(is_upper).count()
}

#[derive(Clone)]
struct Node {
    remainder: Remainder,
    multipliers: Multipliers,
    /// The queens above the main diagonal, placed or not.
    upper: usize,
    patience: Patience,
    /// The search's visits when it last priced or listed this board.
    put_off_at: usize,
}

struct Pricing {
    root: Remainder,
    /// Values of [`Node::upper`] to start on when the stack runs out, the next one last.
    uppers: Vec<usize>,
    stack: Vec<Node>,
    /// Another layer's search of one board, which ends before the stack goes on.
    inner: Option<Box<dyn Solver>>,
    turns_to_cases: bool,
    visits: usize,
    scales: Scales,
    prices: Prices,
}

enum Visit {
    Refuted,
    Again,
    Branch(u32),
    HandOver(Box<dyn Solver>),
    /// This search has just found a solution.
    Solved(Box<dyn Solver>),
}

impl Pricing {
    fn new(root: &Remainder, uppers: Vec<usize>) -> Self {
        let mut root = root.clone();
        // Sums over the squares run faster when neighbours in the list share no line.
        root.open.sort_by_key(|cell| cell.wrapping_mul(0x9e37_79b9));
        Self {
            root,
            uppers,
            stack: Vec::new(),
            inner: None,
            turns_to_cases: false,
            visits: 0,
            scales: Scales::default(),
            prices: Prices::default(),
        }
    }

    fn next_node(&mut self, log: &mut dyn Log) -> Option<Node> {
        self.stack.pop().or_else(|| {
            let (upper, remainder) = (self.uppers.pop()?, self.root.clone());
            log.assume_above(upper);
            let multipliers = Multipliers::new(&remainder);
            Some(Node { remainder, multipliers, upper, patience: AT_ROOT, put_off_at: self.visits })
        })
    }

    fn visit(&mut self, node: &mut Node, spent: &mut Spent, log: &mut dyn Log) -> Visit {
        let Node { remainder: board, multipliers, upper, patience, put_off_at } = node;
        self.visits += 1;
        spent.nodes += 1;
        spent.work += 1000 + 12 * board.open.len() as u64;
        let settled = board.settle().ok();
        let Some(upper) = settled.and_then(|()| upper.checked_sub(placed_above(board))) else {
            return Visit::Refuted;
        };
        let (reach, lower) = (Reach::of(board), board.rows_left() as i64 - upper as i64);
        let sides =
            [(Part::Upper, OF_FALLING, upper as i64), (Part::Lower, reversed(OF_FALLING), lower)];
        for (part, signs, queens) in sides {
            reach.price(board, part, signs, queens, &mut self.prices);
            self.prices.weigh(board, upper as i64);
            match log.narrow(&self.prices, board) {
                Effect::Refuted => return Visit::Refuted,
                Effect::Narrowed => return Visit::Again,
                Effect::Nothing => {}
            }
        }
        if board.rows_left() <= PLAIN_ROWS {
            return Visit::HandOver(branching::search(board, None));
        }
        // Prices are blind to parity. If the other branch took long, that may well be why.
        let sets = SETS_A_VISIT * (self.visits - std::mem::replace(put_off_at, self.visits));
        if sets >= FEWEST_SETS && !log.is_kept() {
            return list_covers(board, sets.min(MANY_SETS), spent);
        }

        let patience = std::mem::replace(patience, AT_NODE);
        self.scales.scale(board, multipliers, upper, patience, &mut self.prices, spent);
        let heaviest = self.scales.heaviest(board, upper);
        match log.narrow(&self.prices, board) {
            Effect::Refuted => Visit::Refuted,
            _ if self.turns_to_cases && patience == AT_ROOT && has_no_cover(board, spent) => {
                Visit::HandOver(cases::search(board))
            }
            _ => heaviest
                .filter(|cell| board.open.contains(cell))
                .map_or(Visit::Again, Visit::Branch),
        }
    }

    /// Deals with one node.
    fn step(&mut self, spent: &mut Spent, log: &mut dyn Log) -> TurnEnd {
        let Some(mut node) = self.next_node(log) else {
            log.refuted_above();
            return TurnEnd::Exhausted;
        };
        match self.visit(&mut node, spent, log) {
            Visit::Refuted => log.refuted(),
            Visit::HandOver(search) => self.inner = Some(search),
            Visit::Again => self.stack.push(node),
            Visit::Branch(cell) => {
                log.assume(Assumption::Queen(cell));
                let mut without = node.clone();
                without.remainder.close(cell);
                node.remainder.place(cell);
                self.stack.extend([without, node]);
            }
            Visit::Solved(search) => {
                self.inner = Some(search);
                return TurnEnd::Found;
            }
        }
        TurnEnd::Paused
    }
}

/// Layer 2 with a budget, and layer 1 on its covers with a like one.
fn list_covers(board: &mut Remainder, sets: usize, spent: &mut Spent) -> Visit {
    match search_covers(board, sets, MAX_COVERS, spent) {
        Err(Refuted) => Visit::Refuted,
        Ok(None) => Visit::Again,
        Ok(Some(mut search)) => {
            match search.advance(spent, spent.work + 3 * WORK_A_SET * sets as u64) {
                TurnEnd::Found => Visit::Solved(search),
                TurnEnd::Exhausted => Visit::Refuted,
                TurnEnd::Paused => Visit::Again,
            }
        }
    }
}

fn has_no_cover(board: &Remainder, spent: &mut Spent) -> bool {
    let mut board = board.clone();
    board.settle().is_err()
        || matches!(list_covers(&mut board, 16 * FEW_SETS, spent), Visit::Refuted)
}

impl Solver for Pricing {
    fn advance_telling(&mut self, effort: &mut Spent, limit: u64, log: &mut dyn Log) -> TurnEnd {
        while effort.work < limit {
            if let Some(inner) = &mut self.inner {
                match inner.advance_telling(effort, limit, log) {
                    TurnEnd::Exhausted => self.inner = None,
                    ended => return ended,
                }
            }
            let ended = self.step(effort, log);
            if ended != TurnEnd::Paused {
                return ended;
            }
        }
        TurnEnd::Paused
    }

    fn queens(&self) -> Vec<Square> {
        self.inner.as_ref().map(|inner| inner.queens()).unwrap_or_default()
    }

    fn split(&mut self) -> Option<Box<dyn Solver>> {
        let (uppers, stack) = if self.uppers.len() + self.stack.len() < 2 {
            return None;
        } else if self.uppers.is_empty() {
            (Vec::new(), vec![self.stack.remove(0)])
        } else {
            let kept = usize::from(self.stack.is_empty());
            (self.uppers.drain(..self.uppers.len() - kept).collect(), Vec::new())
        };
        Some(Box::new(Self { stack, visits: self.visits, ..Self::new(&self.root, uppers) }))
    }
}
