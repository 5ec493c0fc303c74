//! The exact solver. Layer 1 ([`branching`]) is complete by itself; layers 2 ([`diagonals`]) and 3
//! ([`pricing`]) only discard boards that have no solution.

mod branching;
mod diagonals;
mod lanes;
mod prices;
mod pricing;
mod remainder;
mod sets;
mod team;
#[cfg(test)]
mod tests;
mod vectorised;

pub use remainder::{Remainder, Starved};
pub use team::{Effort, Search, Step, TURN, Team};

use crate::board::Square;
use crate::{Control, Result};
use diagonals::Refuted;

/// The work that layer 1 gets before the others are tried. Most boards need no more.
const GLANCE: u64 = 100_000;

/// The work done on one thread before more are started.
const ALONE: u64 = 3 * TURN;

/// The sets that layer 2 may list for each family: at first, and after a long search.
const FEW_SETS: usize = 1 << 12;
const MANY_SETS: usize = 1 << 20;

/// Roughly the work of listing one set.
const WORK_A_SET: u64 = 400;

/// The layer less likely to win gets one part in this many of the work.
const LESSER_SHARE: u64 = 32;

/// The most covers that are worth a search each.
const MAX_COVERS: usize = 1 << 14;

/// The queens that complete `remainder`, or `None` if it is proved that none do.
pub fn decide(
    mut remainder: Remainder,
    control: &Control,
    effort: &mut Effort,
) -> Result<Option<Vec<Square>>> {
    control.check()?;
    if remainder.settle().is_err() {
        return Ok(None);
    }
    let mut glance = branching::search(&remainder, None);
    match glance.advance(effort, effort.work + GLANCE) {
        Step::Found => return Ok(Some(glance.queens())),
        Step::Exhausted => return Ok(None),
        Step::Paused => {}
    }
    let Some(mut race) = Race::new(remainder, effort.nodes) else { return Ok(None) };
    let ended = race.run(control);
    *effort += race.branching.effort;
    *effort += race.pricing.effort;
    ended
}

/// A search that passes each solution once: layer 1 on what layer 2 leaves, if it leaves anything.
pub fn search_all(mut remainder: Remainder) -> Option<Box<dyn Search>> {
    remainder.settle().ok()?;
    let covers = search_covers(&mut remainder, FEW_SETS).ok()?;
    Some(covers.unwrap_or_else(|| branching::search(&remainder, None)))
}

/// Narrows a settled remainder by layer 2, and if that leaves few covers, returns a search of them.
fn search_covers(
    remainder: &mut Remainder,
    max_sets: usize,
) -> Result<Option<Box<dyn Search>>, Refuted> {
    let before = remainder.clone();
    let covers = diagonals::narrow(remainder, max_sets)?;
    remainder.settle().map_err(|_| Refuted)?;
    let covers = covers.filter(|_| before.needs.len() <= branching::MAX_LANES);
    let covers = covers.and_then(|covers| covers.list(MAX_COVERS));
    Ok(covers.map(|covers| branching::search(&before, Some(covers))))
}

/// Whether the totals of layer 2 rule out a settled remainder.
pub fn misses_the_totals(mut remainder: Remainder) -> bool {
    diagonals::narrow(&mut remainder, 16 * FEW_SETS).is_err()
}

/// Layers 1 and 3 on the same board. Either may be a thousand times the faster, so both get turns.
struct Race {
    remainder: Remainder,
    branching: Team,
    pricing: Team,
    /// Layer 2's next budget, until it has listed its covers.
    next_listing: Option<usize>,
    earlier_nodes: u64,
}

impl Race {
    fn new(mut remainder: Remainder, earlier_nodes: u64) -> Option<Self> {
        let covers = search_covers(&mut remainder, FEW_SETS).ok()?;
        Some(Self {
            next_listing: covers.is_none().then_some(4 * FEW_SETS),
            branching: Team::new(covers.unwrap_or_else(|| branching::search(&remainder, None))),
            pricing: Team::new(pricing::search(&remainder)),
            remainder,
            earlier_nodes,
        })
    }

    fn run(&mut self, control: &Control) -> Result<Option<Vec<Square>>> {
        while self.branching.effort.work + self.pricing.effort.work < ALONE {
            if let Some(verdict) = self.round(None, control)? {
                return Ok(verdict);
            }
        }
        control.in_pool(|| {
            loop {
                if let Some(verdict) = self.round(Some(rayon::current_num_threads()), control)? {
                    return Ok(verdict);
                }
            }
        })
    }

    /// Gives a round to the layer that is behind its share. Returns the verdict, once there is one.
    fn round(
        &mut self,
        threads: Option<usize>,
        control: &Control,
    ) -> Result<Option<Option<Vec<Square>>>> {
        let (branched, priced) = (self.branching.effort, self.pricing.effort);
        control.check()?;
        control.report(self.earlier_nodes + branched.nodes + priced.nodes, None, "nodes");
        let (rows, squares) = (self.remainder.rows_left(), self.remainder.open.len());
        // Totals and prices bite where many squares compete for few diagonals.
        let is_dense = 4 * squares >= rows * rows && squares >= 9 * rows;
        let work = branched.work + priced.work;
        if self.list_again(if is_dense { work } else { work / LESSER_SHARE }).is_err() {
            return Ok(Some(None));
        }
        let owed_to_pricing = match (is_dense, self.next_listing) {
            (false, _) => (branched.work / LESSER_SHARE).saturating_sub(TURN),
            (true, None) => branched.work,
            (true, Some(_)) => {
                branched.work.max(branched.work.saturating_sub(8 * TURN) * LESSER_SHARE)
            }
        };
        let (team, variety) = if priced.work < owed_to_pricing {
            // One early wrong turn can hide every solution for a long time. Layer 3 learns nothing
            // as it goes, so it loses nothing by working on more and more branches in turn.
            let affordable = ((1 << 25) / (rows * squares + 1)).min(64);
            (&mut self.pricing, affordable.min((priced.work / TURN).isqrt() as usize))
        } else {
            (&mut self.branching, 1)
        };
        if let Some(threads) = threads {
            team.grow_to(Team::size_for(threads).max(variety));
        }
        let found = team.find();
        Ok((found.is_some() || team.is_exhausted()).then_some(found))
    }

    /// Gives layer 2 a larger budget, once that is small beside the work already done.
    fn list_again(&mut self, work: u64) -> Result<(), Refuted> {
        let is_due = |&sets: &usize| sets <= MANY_SETS && sets as u64 * WORK_A_SET <= work;
        let Some(sets) = self.next_listing.filter(is_due) else { return Ok(()) };
        self.next_listing = Some(4 * sets);
        if let Some(covers) = search_covers(&mut self.remainder, sets)? {
            self.branching.restart(covers);
            self.next_listing = None;
        }
        Ok(())
    }
}
