//! The exact search.
//!
//! Each piece needs a group of every family. So a family with fewer groups open than there are pieces
//! to place is a dead end, and one with just as many must fill them all. The search branches on the
//! group with the fewest ways to go on: a piece on each of its squares, or none if it can be spared.

use std::collections::VecDeque;
use std::sync::Arc;

use super::TURN;
use super::chart::Chart;
use super::sweep::Sweep;
use crate::board::{Rules, Square, Symmetry};
use crate::mask::Mask;
use crate::vectorised::vectorised;
use crate::{Control, Result};

/// Enough to keep many threads busy and a progress bar moving.
const SUBTREES: usize = 1 << 12;
const MOST_FAMILIES: usize = 4;

pub enum Halt {
    Found,
    Paused,
    Finished,
}

/// A [`Walk`] of any width.
pub trait Exact: Send + Sync {
    /// Goes on to the next solution, for at most a [`TURN`].
    fn advance(&mut self, nodes: &mut u64) -> Halt;
    /// Those of the solution that was last found.
    fn pieces(&self) -> Vec<Square>;
    /// All the solutions.
    fn count(&self, control: &Control) -> Result<u128>;
}

/// A piece is placed together with its images, so that every board has the symmetries.
struct Moves<const W: usize> {
    squares: Vec<Square>,
    moves: Vec<Move<W>>,
    /// Whether a [`Sweep`] may count. It knows no symmetries, and does not prune by regions.
    is_plain: bool,
    twins: Vec<[usize; 2]>,
    groups: Vec<Mask<W>>,
    /// Where each family starts among them, and where the last ends.
    bounds: Vec<u32>,
    start: Node<W>,
    in_order: bool,
}

struct Move<const W: usize> {
    takes: Mask<W>,
    closes: Mask<W>,
    pieces: u32,
}

#[derive(Clone, Copy)]
struct Node<const W: usize> {
    open: Mask<W>,
    pieces_left: u32,
}

/// A node on the path, and the ways that it has yet to go on.
struct Fork<const W: usize> {
    node: Node<W>,
    untried: Mask<W>,
    may_stay_empty: bool,
    taken: Option<u16>,
    /// Those of its families in [`Walk::open_groups`].
    bounds: [u32; MOST_FAMILIES + 1],
}

pub struct Walk<const W: usize> {
    moves: Arc<Moves<W>>,
    path: Vec<Fork<W>>,
    /// For each fork in turn, the groups that have an open square.
    open_groups: Vec<u16>,
}

impl<const W: usize> Walk<W> {
    pub fn new(
        chart: Chart<W>,
        rules: &Rules,
        symmetries: &[Symmetry],
        pieces: usize,
        in_order: bool,
    ) -> Self {
        let (mut open, mut moves) = (Mask::EMPTY, Vec::new());
        for (at, &square) in chart.squares.iter().enumerate() {
            let image = |symmetry: &Symmetry| chart.place(symmetry.apply(square, rules.size()));
            let takes = Mask::of(symmetries.iter().filter_map(image));
            let closes = takes.places().fold(takes, |closes, image| closes | chart.closes[image]);
            if (takes & chart.closes[at]).len() == 1 {
                open.insert(at);
            }
            moves.push(Move { takes, closes, pieces: takes.len() });
        }
        let is_plain = symmetries.len() == 1 && rules.regions().is_none();
        let twins = if is_plain && pieces > 0 { chart.twins(rules) } else { Vec::new() };
        let (mut groups, mut bounds) = (Vec::new(), vec![0]);
        for (_, family) in chart.families {
            groups.extend(family);
            bounds.push(groups.len() as u32);
        }
        let (squares, start) = (chart.squares, Node { open, pieces_left: pieces as u32 });
        let moves = Moves { squares, moves, is_plain, twins, groups, bounds, start, in_order };
        let mut walk = Self::of(Arc::new(moves));
        walk.start_at(start);
        walk
    }

    fn of(moves: Arc<Moves<W>>) -> Self {
        Self { open_groups: (0..moves.groups.len() as u16).collect(), path: Vec::new(), moves }
    }

    /// Makes `node` the next and only child.
    fn start_at(&mut self, node: Node<W>) {
        let own = &self.moves.bounds;
        let bounds = std::array::from_fn(|family| own[family.min(own.len() - 1)]);
        let fork = Fork { node, untried: Mask::EMPTY, may_stay_empty: true, taken: None, bounds };
        self.path.clear();
        self.path.push(fork);
    }

    /// The next child of the last fork that has one.
    #[inline(always)]
    fn next_child(&mut self) -> Option<Node<W>> {
        loop {
            let fork = self.path.last_mut()?;
            if let Some((square, _)) = fork.untried.pop_lowest() {
                let Move { takes, closes, pieces } = &self.moves.moves[square];
                fork.node.open = fork.node.open & !*takes;
                fork.taken = Some(square as u16);
                if let Some(pieces_left) = fork.node.pieces_left.checked_sub(*pieces) {
                    return Some(Node { open: fork.node.open & !*closes, pieces_left });
                }
            } else if std::mem::take(&mut fork.may_stay_empty) {
                fork.taken = None;
                return Some(fork.node);
            } else {
                self.path.pop();
            }
        }
    }

    /// Adds that child to the path, unless it is a dead end.
    #[inline(always)]
    fn enter(&mut self, node: Node<W>) {
        let (Moves { groups, bounds: families, in_order, .. }, Some(parent)) =
            (&*self.moves, self.path.last())
        else {
            return;
        };
        let mut end = parent.bounds[families.len() - 1] as usize;
        if self.open_groups.len() < end + groups.len() {
            self.open_groups.resize(end + 2 * groups.len(), 0);
        }
        let (mut bounds, mut best) = ([end as u32; _], (u32::MAX, false));
        for family in 0..families.len() - 1 {
            // The size less one, which wraps round for a group that is closed, above its number.
            let (start, mut least) = (end, u32::MAX);
            for at in parent.bounds[family]..parent.bounds[family + 1] {
                let group = self.open_groups[at as usize];
                let size = (node.open & groups[usize::from(group)]).len();
                self.open_groups[end] = group;
                end += usize::from(size > 0);
                least = least.min(size.wrapping_sub(1) << 16 | u32::from(group));
            }
            let Some(spare) = (end - start).checked_sub(node.pieces_left as usize) else { return };
            bounds[family + 1] = end as u32;
            let ways = least + (u32::from(spare > 0) << 16);
            if *in_order && family == 0 {
                best = (self.open_groups[start].into(), spare > 0);
            } else if !in_order && ways < best.0 {
                best = (ways, spare > 0);
            }
        }
        let (untried, may_stay_empty) = (node.open & groups[best.0 as usize & 0xffff], best.1);
        self.path.push(Fork { node, untried, may_stay_empty, taken: None, bounds });
    }

    fn count_below(&mut self, node: Node<W>, sweep: &mut Sweep, control: &Control) -> Result<u128> {
        self.start_at(node);
        vectorised(
            #[inline(always)]
            || {
                let (mut solutions, mut nodes) = (0, 0);
                while let Some(node) = self.next_child() {
                    nodes += 1;
                    if nodes % TURN == 0 {
                        control.check()?;
                    }
                    match self.moves.count_in_bulk(node, sweep, control) {
                        Some(found) => solutions += found?,
                        None => self.enter(node),
                    }
                }
                Ok(solutions)
            },
        )
    }
}

impl<const W: usize> Moves<W> {
    /// The solutions below a node, if there is a quicker way to them than a walk.
    #[inline(always)]
    fn count_in_bulk(
        &self,
        node: Node<W>,
        sweep: &mut Sweep,
        control: &Control,
    ) -> Option<Result<u128>> {
        let Node { open, pieces_left } = node;
        let closes = |square: usize| open & self.moves[square].closes;
        match pieces_left {
            0 => Some(Ok(1)),
            _ if !self.is_plain => None,
            1 => Some(Ok(open.len().into())),
            2 => Some(Ok(u128::from(
                open.places().map(|square| open.len() - closes(square).len()).sum::<u32>() / 2,
            ))),
            // Fewer would not repay the making of its lanes.
            5.. if (40..=256).contains(&open.len()) => {
                let rows = self.groups[..self.bounds[1] as usize].iter().map(|&row| row & open);
                sweep.count(rows, closes, pieces_left as usize, control)
            }
            _ => None,
        }
    }
}

impl<const W: usize> Exact for Walk<W> {
    fn advance(&mut self, nodes: &mut u64) -> Halt {
        vectorised(
            #[inline(always)]
            || {
                for _ in 0..TURN {
                    let Some(node) = self.next_child() else { return Halt::Finished };
                    *nodes += 1;
                    if node.pieces_left == 0 {
                        return Halt::Found;
                    }
                    self.enter(node);
                }
                Halt::Paused
            },
        )
    }

    fn pieces(&self) -> Vec<Square> {
        let taken = self.path.iter().filter_map(|fork| fork.taken);
        let all = taken
            .fold(Mask::EMPTY, |all, square| all | self.moves.moves[usize::from(square)].takes);
        let mut pieces = Vec::with_capacity(all.len() as usize);
        pieces.extend(all.places().map(|place| self.moves.squares[place]));
        pieces
    }

    fn count(&self, control: &Control) -> Result<u128> {
        let new = || Self::of(self.moves.clone());
        let (mut walk, mut large, mut small, mut rest) =
            (new(), VecDeque::new(), Vec::new(), self.moves.start);
        for &[square, image] in &self.moves.twins {
            let open = rest.open & !self.moves.moves[square].closes;
            large.push_back((Node { open, pieces_left: rest.pieces_left - 1 }, 2));
            rest.open = rest.open & !Mask::of([square, image].into_iter());
        }
        large.push_back((rest, 1));
        while large.len() + small.len() < SUBTREES
            && let Some((node, weight)) = large.pop_front()
        {
            if node.pieces_left <= 2 {
                small.push((node, weight));
                continue;
            }
            walk.start_at(node);
            walk.next_child().into_iter().for_each(|node| walk.enter(node));
            large.extend(std::iter::from_fn(|| Some((walk.next_child()?, weight))));
        }
        small.extend(large);
        let count = |(walk, sweep): &mut (Self, Sweep), &(node, weight): &(_, u128)| {
            Ok(weight * walk.count_below(node, sweep, control)?)
        };
        control.sum(&small, "subtrees", || (new(), Sweep::new()), count)
    }
}
