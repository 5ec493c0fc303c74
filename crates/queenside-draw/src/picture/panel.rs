//! What a picture shows of one board.

use std::collections::HashSet;

use queenside::board::{Attack, Line, Placement, Rules, Size, Square};

use super::Picture;

/// More dots than this would run together.
const MOST_DOTS: usize = 5_000;
/// Each attack on a large board costs a pass over it.
const MOST_ATTACKS_AMONG_DOTS: usize = 20;

/// Every list of squares is in reading order.
#[derive(Clone, Debug, Default)]
pub struct Panel {
    pub rules: Rules,
    /// How many queens the board has, of which `queens` may be a sample.
    pub queen_count: usize,
    pub queens: Vec<Square>,
    pub given: Option<Vec<Square>>,
    pub blocked: Vec<Square>,
    pub shaded: Vec<Square>,
    pub highlighted: Vec<Square>,
    /// The numbers to write on squares.
    pub costs: Vec<(Square, u64)>,
    /// Queens that an argument is forced to add, in its order and not in reading order.
    pub forced: Vec<Square>,
    /// What the highlighted squares are, for the legend.
    pub highlight_name: Option<&'static str>,
    pub attacks: Vec<Attack>,
    /// Whether the board has attacks that `attacks` does not cover.
    pub more_attacks: bool,
    pub caption: String,
}

/// How a queen is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Plain,
    Added,
    Attacked,
}

impl Panel {
    pub fn new(board: &Placement) -> Self {
        let (size, blocked) = (board.rules().size(), board.blocked());
        let mut panel =
            Self::with_queens(board.rules().clone(), board.queens().len(), board.queens());
        panel.blocked = sample(size, blocked.len(), blocked.iter().copied());
        panel.attacks = if panel.is_chequered() {
            // A stroke from each queen to the next on its line covers every pair.
            let mut drawn = HashSet::new();
            let is_needed = |&Attack { first, line, .. }: &Attack| {
                drawn.insert((first, line)) || line == Line::Knight
            };
            board.attacks().filter(is_needed).collect()
        } else {
            let mut attacks = board.attacks();
            let first = attacks.by_ref().take(MOST_ATTACKS_AMONG_DOTS).collect();
            panel.more_attacks = attacks.next().is_some();
            first
        };
        panel
    }

    pub fn with_queens(
        rules: Rules,
        queen_count: usize,
        queens: impl Iterator<Item = Square>,
    ) -> Self {
        let queens = sample(rules.size(), queen_count, queens);
        Self { rules, queen_count, queens, ..Self::default() }
    }

    pub fn is_chequered(&self) -> bool {
        self.rules.size().longer() <= Picture::MAX_CHEQUERED_N
    }

    pub fn role(&self, queen: Square) -> Role {
        if self.attacks.iter().any(|attack| attack.first == queen || attack.second == queen) {
            Role::Attacked
        } else if self.given.as_ref().is_some_and(|given| given.binary_search(&queen).is_err()) {
            Role::Added
        } else {
            Role::Plain
        }
    }
}

/// One from each run of so many of the `count` squares, leaving out any that are off the board.
pub fn sample(size: Size, count: usize, squares: impl Iterator<Item = Square>) -> Vec<Square> {
    let is_chequered = size.longer() <= Picture::MAX_CHEQUERED_N;
    let run = if is_chequered { 1 } else { count.div_ceil(MOST_DOTS).max(1) };
    let (mut squares, mut kept, mut passed) = (squares.take(count), Vec::new(), 0);
    for index in 0.. {
        // A fixed place in each run would show only one strand of a periodic board.
        let scatter = (index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32;
        let place = index * run + ((scatter * run as u64) >> 32) as usize;
        let Some(square) = squares.nth(place - passed) else { break };
        passed = place + 1;
        if square.row() < size.rows && square.column() < size.columns {
            kept.push(square);
        }
    }
    kept
}
