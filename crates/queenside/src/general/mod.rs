//! One search for every set of rules. The standard rules have faster engines of their own.
//!
//! [`groups`] says which squares exclude each other, and a [`chart`] holds that as masks. [`walk`]
//! searches a chart exactly, [`sweep`] counts one quickly, and [`repair`] moves pieces about a board that is too large for one.

pub mod chart;
pub mod groups;
mod repair;
mod sweep;
mod walk;

use std::fmt;

use crate::board::{Piece, Solution, Square, Surface, Symmetry};
use crate::instance::Instance;
use crate::numbers::torus_is_solvable;
use crate::{Control, Error, Outcome, Reason, Result};
use chart::{Chart, by_width};
use groups::{Groups, Loads};
use repair::Repair;
use walk::{Exact, Halt, Walk};

/// Nodes between looks at the [`Control`].
const TURN: u64 = 1 << 12;

/// The solutions of an instance that some symmetries leave unchanged, each one checked.
pub struct Boards {
    instance: Instance,
    search: Option<Box<dyn Exact>>,
    pub nodes: u64,
}

impl Boards {
    /// `symmetries` are a group of those that the instance has. `in_order` is lexicographic, and slower.
    pub fn new(instance: &Instance, symmetries: &[Symmetry], in_order: bool) -> Result<Self> {
        let (groups, mut search) = (Groups::new(instance.rules()), None);
        if !is_hopeless(instance, &groups) {
            let (squares, left) = (open_squares(instance, &groups)?, pieces_left(instance));
            search = Some(by_width!(squares.len(), W => {
                let chart = Chart::<W>::new(&groups, squares);
                Box::new(Walk::new(chart, instance.rules(), symmetries, left, in_order)) as Box<dyn Exact>
            }; 2 4 8 16));
        }
        Ok(Self { instance: instance.clone(), search, nodes: 0 })
    }

    /// Counts them on every thread.
    pub fn count(self, control: &Control) -> Result<u128> {
        self.search.map_or(Ok(0), |search| search.count(control))
    }

    /// The next one, unless `control` stops the search first. A later call carries on.
    pub fn try_next(&mut self, control: &Control) -> Result<Option<Solution>> {
        while self.search.is_some() {
            control.check()?;
            if let Some(board) = self.take_a_turn()? {
                return Ok(Some(board));
            }
            control.report(self.nodes, None, "nodes");
        }
        Ok(None)
    }

    fn take_a_turn(&mut self) -> Result<Option<Solution>> {
        let Some(search) = &mut self.search else { return Ok(None) };
        match search.advance(&mut self.nodes) {
            Halt::Found => return self.instance.finished_by(search.pieces()).map(Some),
            Halt::Finished => self.search = None,
            Halt::Paused => {}
        }
        Ok(None)
    }
}

impl fmt::Debug for Boards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Boards").field("instance", &self.instance).finish_non_exhaustive()
    }
}

/// Looks for one solution: by formula, and then by exact search and repair in turn. With a `seed`,
/// repair has the first turn. `work` gets the nodes of the one and the moves of the other.
pub fn find(
    instance: &Instance,
    seed: Option<u64>,
    work: &mut [u64; 2],
    control: &Control,
) -> Result<Outcome> {
    let groups = Groups::new(instance.rules());
    if is_hopeless(instance, &groups) {
        return Ok(Outcome::Impossible);
    } else if let Some(pieces) = by_formula(instance, &groups, seed.unwrap_or(0)) {
        return instance.finished_by(pieces).map(Outcome::Solved);
    }
    let mut exact = match Boards::new(instance, &[Symmetry::Identity], false) {
        Err(Error::TooLarge { .. }) => None,
        exact => Some(exact?),
    };
    let (mut repair, left) = (None, pieces_left(instance) as u64);
    for turn in 0.. {
        control.check()?;
        if let Some(exact) = exact.as_mut().filter(|_| turn > 0 || seed.is_none()) {
            let board = exact.take_a_turn()?;
            work[0] = exact.nodes;
            if board.is_some() || exact.search.is_none() {
                return Ok(board.map_or(Outcome::Impossible, Outcome::Solved));
            }
        }
        let repair =
            repair.get_or_insert_with(|| Repair::new(instance, &groups, seed.unwrap_or(0)));
        for _ in 0..if turn == 0 { 20 * left + 1 } else { 64 } {
            control.check()?;
            work[1] += 1;
            if let Some(pieces) = repair.step() {
                return instance.finished_by(pieces).map(Outcome::Solved);
            }
        }
        if exact.is_none() && work[1] > 100_000 + 20 * left {
            break;
        }
        control.report(work[0] + work[1], None, "steps");
    }
    Ok(Outcome::gave_up(Reason::Stalled, None))
}

fn pieces_left(instance: &Instance) -> usize {
    instance.rules().pieces() - instance.queens().len()
}

/// Whether it is known with no search that there is no solution.
fn is_hopeless(instance: &Instance, groups: &Groups) -> bool {
    let rules = instance.rules();
    let is_full_torus = rules.surface() == Surface::Torus
        && rules.size() == rules.pieces().into()
        && rules.walls().is_empty()
        && rules.regions().is_none();
    // The theorems of Euler and of Pólya.
    let is_solvable = |n: usize| match rules.piece() {
        Piece::Semiqueen => n % 2 == 1 || n == 0,
        _ => torus_is_solvable(n),
    };
    is_full_torus && !is_solvable(rules.pieces())
        || groups.families().iter().any(|family| family.len < rules.pieces())
        || instance.queens().len() > rules.pieces()
        || instance.clash().is_some()
}

/// On a torus, where search is at its worst, pieces that are evenly spaced along a line will do.
fn by_formula(instance: &Instance, groups: &Groups, shift: u64) -> Option<Vec<Square>> {
    let (rules, size) = (instance.rules(), instance.rules().size());
    let columns = u64::try_from(size.columns).ok().filter(|&columns| columns > 0)?;
    let with_slope = |slope: u64| {
        let mut loads = Loads::new(groups, &[]);
        let piece = |row: usize| {
            let square =
                Square::new(row, ((slope * row as u64 + shift % columns) % columns) as usize);
            loads.is_safe(square).then(|| loads.add(square)).map(|()| square)
        };
        (0..rules.pieces()).map(piece).collect()
    };
    let is_bare = instance.clues().next().is_none() && rules.walls().is_empty();
    (is_bare && rules.surface() == Surface::Torus).then(|| (2..=3).find_map(with_slope))?
}

/// The squares that the clues leave open, if a chart can hold them.
fn open_squares(instance: &Instance, groups: &Groups) -> Result<Vec<Square>> {
    let open = Vec::from_iter(groups.left_open(instance).take(chart::MOST_SQUARES + 1));
    if open.len() > chart::MOST_SQUARES {
        let (given, limit) = (instance.rules().size().area() as u64, chart::MOST_SQUARES as u64);
        let what = "the number of squares for an exact search under other rules";
        return Err(Error::TooLarge { what, given, limit });
    }
    Ok(open)
}
