//! The exact solver. Layer 1 ([`branching`]) is complete by itself. Layers 2 ([`diagonals`]) and 3
//! ([`pricing`]) only discard boards that have no solution, and layer 4 ([`beam`]) only finds one.

mod beam;
mod beliefs;
mod branching;
mod cases;
mod diagonals;
mod lanes;
mod linear;
mod prices;
mod pricing;
mod race;
mod refutation;
mod remainder;
mod scaling;
mod sets;
mod steps;
mod team;
#[cfg(test)]
mod tests;

pub use diagonals::{Miss, Wanted};
pub use refutation::Refutation;
pub use remainder::{RISING, Remainder};
pub use steps::Steps;
pub use team::{Solver, Spent, TURN, Team, TurnEnd};

use crate::board::Square;
use crate::{Control, Result};
use race::Race;
use remainder::Refuted;

/// The work that layer 1 gets before the others are tried. Most boards need no more.
const GLANCE: u64 = 100_000;

/// The sets that layer 2 may list for each family: at first, and ever.
const FEW_SETS: usize = 1 << 12;
const MANY_SETS: usize = 1 << 20;

/// The most covers that are worth a search each.
const MAX_COVERS: usize = 1 << 14;

/// The queens that complete `remainder`, or `None` if it is proved that none do.
pub fn decide(
    mut remainder: Remainder,
    control: &Control,
    effort: &mut Spent,
) -> Result<Option<Vec<Square>>> {
    control.check()?;
    if remainder.settle().is_err() {
        return Ok(None);
    }
    let mut glance = branching::search(&remainder, None);
    match glance.advance(effort, effort.work + GLANCE) {
        TurnEnd::Found => return Ok(Some(glance.queens())),
        TurnEnd::Exhausted => return Ok(None),
        TurnEnd::Paused => {}
    }
    let Ok(mut race) = Race::new(remainder, effort.nodes) else { return Ok(None) };
    let ended = race.run(control);
    *effort += race.effort();
    ended
}

/// A search that passes each solution once: layer 1 on what layer 2 leaves, if it leaves anything.
pub fn search_all(mut remainder: Remainder) -> Option<Box<dyn Solver>> {
    remainder.settle().ok()?;
    let covers = search_covers(&mut remainder, FEW_SETS, MAX_COVERS, &mut Spent::default()).ok()?;
    Some(covers.unwrap_or_else(|| branching::search(&remainder, None)))
}

/// Narrows a settled remainder by layer 2, and if that leaves few covers, returns a search of them.
fn search_covers(
    remainder: &mut Remainder,
    max_sets: usize,
    max_covers: usize,
    effort: &mut Spent,
) -> Result<Option<Box<dyn Solver>>, Refuted> {
    let before = remainder.clone();
    let covers = diagonals::narrow(remainder, max_sets, effort).map_err(|_| Refuted)?;
    remainder.settle()?;
    let covers = covers.filter(|_| before.needs.len() <= branching::MAX_LANES);
    let covers = covers.and_then(|covers| covers.list(max_covers));
    Ok(covers.map(|covers| branching::search(&before, Some(covers))))
}

/// How the totals of layer 2 rule out a remainder, if they do.
pub fn misses_the_totals(mut remainder: Remainder) -> Option<(Wanted, Miss)> {
    let wanted = Wanted::of(&remainder);
    let narrowed = diagonals::narrow(&mut remainder, 16 * FEW_SETS, &mut Spent::default());
    narrowed.err().map(|miss| (wanted, miss))
}
