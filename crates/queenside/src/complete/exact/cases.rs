//! Layer 2 as a proof can follow it: by cases on the diagonals, with each total as prices.
//!
//! It reaches what [`diagonals`] does, but meets the dead ends that the tables there avoid.

use super::diagonals::Window;
use super::linear::{OF_FALLING, OF_RISING, Part, Reach, reversed};
use super::prices::{Effect, Prices};
use super::remainder::{COLUMNS, FALLING, Need, RISING, ROWS, Remainder};
use super::steps::{Assumption, Log};
use super::team::{Solver, Spent, TurnEnd};
use super::{branching, diagonals};
use crate::board::Square;

pub fn search(remainder: &Remainder) -> Box<dyn Solver> {
    Box::new(Cases {
        stack: vec![remainder.clone()],
        inner: None,
        prices: Prices::default(),
        first: roughest_family(remainder),
    })
}

struct Cases {
    stack: Vec<Remainder>,
    /// Layer 1 on a cover.
    inner: Option<Box<dyn Solver>>,
    prices: Prices,
    /// The family to decide first.
    first: usize,
}

/// Prices under which all squares cost the same, so that the sum of the lines' prices is known.
#[derive(Clone, Copy)]
enum Total {
    /// Σa² + Σb², measured from the ends of a window in each family.
    Squares([[i64; 2]; 2], i64),
    Sum([i64; 4]),
    Evens(i64),
}

impl Total {
    fn set(self, board: &Remainder, prices: &mut Prices) {
        match self {
            Self::Squares(windows, sign) => {
                let [rising, falling] = windows.map(|[left, right]| left + right);
                prices.set(board, |family, x| {
                    sign * match family {
                        ROWS => x * (2 * x - rising - falling),
                        COLUMNS => x * (2 * x - rising + falling),
                        _ => (x - windows[family - RISING][0]) * (windows[family - RISING][1] - x),
                    }
                });
            }
            Self::Sum(signs) => {
                Reach::of(board).price(board, Part::Whole, signs, board.rows_left() as i64, prices);
            }
            Self::Evens(sign) => {
                prices.set(board, |family, x| [0, 0, sign, -sign][family] * (!x & 1))
            }
        }
    }
}

impl Cases {
    /// Stops at the first total that has an effect on a settled board.
    fn apply_totals(&mut self, board: &mut Remainder, log: &mut dyn Log) -> Effect {
        let windows = diagonals::windows(board).into_iter().map(|both| both.map(|one| one.ends));
        let sums = [OF_RISING, OF_FALLING].into_iter().flat_map(|signs| [signs, reversed(signs)]);
        let totals = (windows.flat_map(|ends| [1, -1].map(|sign| Total::Squares(ends, sign))))
            .chain(sums.map(Total::Sum))
            .chain([1, -1].map(Total::Evens));
        let mut effects = totals.map(|total| {
            total.set(board, &mut self.prices);
            self.prices.weigh(board, 0);
            log.narrow(&self.prices, board)
        });
        effects.find(|&effect| effect != Effect::Nothing).unwrap_or(Effect::Nothing)
    }

    fn visit(&mut self, mut board: Remainder, log: &mut dyn Log) {
        let effect = match board.settle() {
            Ok(()) => self.apply_totals(&mut board, log),
            Err(_) => Effect::Refuted,
        };
        match (effect, cheapest_diagonal(&board, self.first)) {
            (Effect::Refuted, _) => log.refuted(),
            (Effect::Narrowed, _) => self.stack.push(board),
            (Effect::Nothing, None) => self.inner = Some(branching::search(&board, None)),
            (Effect::Nothing, Some(line)) => {
                log.assume(Assumption::Empty(line));
                for need in [Need::Must, Need::Done] {
                    board.needs[line] = need;
                    self.stack.push(board.clone());
                }
            }
        }
    }
}

/// The family whose sum is the furthest from that of any window. Its true cost passes its bound by
/// the most, so it has the most dead ends, and they should be met only once.
fn roughest_family(board: &Remainder) -> usize {
    let [rising, falling] = diagonals::windows(board)
        .unwrap_or_default()
        .map(|Window { ends: [left, right], short }| short * (right - left - short));
    if rising > falling { RISING } else { FALLING }
}

/// The undecided diagonal nearest to an end of its window, in the `first` family if it has one.
/// Deciding it moves the window, and so tightens the bound.
fn cheapest_diagonal(board: &Remainder, first: usize) -> Option<usize> {
    let (geometry, windows) = (&board.geometry, diagonals::windows(board).unwrap_or_default());
    let costs = [RISING, FALLING].into_iter().zip(windows).flat_map(|(family, window)| {
        let optional = geometry.family(family).filter(|&line| board.needs[line] == Need::May);
        optional.map(move |line| {
            let cost: i64 = window.ends.map(|end| geometry.positions[line] - end).iter().product();
            (family != first, cost.abs(), line)
        })
    });
    costs.min().map(|(.., line)| line)
}

impl Solver for Cases {
    fn advance_telling(&mut self, effort: &mut Spent, limit: u64, log: &mut dyn Log) -> TurnEnd {
        while effort.work < limit {
            if let Some(inner) = &mut self.inner {
                match inner.advance_telling(effort, limit, log) {
                    TurnEnd::Exhausted => self.inner = None,
                    ended => return ended,
                }
            }
            let Some(board) = self.stack.pop() else { return TurnEnd::Exhausted };
            effort.nodes += 1;
            effort.work += 5000 + 40 * board.open.len() as u64;
            self.visit(board, log);
        }
        TurnEnd::Paused
    }

    fn queens(&self) -> Vec<Square> {
        self.inner.as_ref().map(|inner| inner.queens()).unwrap_or_default()
    }
}
