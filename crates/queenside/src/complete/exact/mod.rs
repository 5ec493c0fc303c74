//! The exact solver. Layer 1 ([`branching`]) is complete by itself; layers 2 ([`diagonals`]) and 3
//! ([`pricing`]) only discard boards that have no solution.

mod branching;
mod diagonals;
mod lanes;
mod prices;
mod pricing;
mod remainder;
mod team;
#[cfg(test)]
mod tests;
mod vectorised;

pub use remainder::{Remainder, Starved};
pub use team::{Effort, Search, Step, TURN, Team};

use crate::board::Square;
use crate::{Control, Result};

/// The work that layer 1 gets before the others are tried. Most boards need no more.
const GLANCE: u64 = 100_000;

/// The work done on one thread before more are started.
const ALONE: u64 = 3 * TURN;

/// Layer 2's budget at the root, and the most covers that are worth a search each.
const LISTING_STEPS: u32 = 1_000_000;
const MAX_COVERS: usize = 4096;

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
    let Some(search) = narrowed_search(&mut remainder) else { return Ok(None) };
    let mut race = Race::new(search, &remainder, effort.nodes);
    let ended = race.run(control);
    *effort += race.branching.effort;
    *effort += race.pricing.effort;
    ended
}

/// A search that passes each solution once: layer 1 on what layer 2 leaves, if it leaves anything.
pub fn narrowed_search(remainder: &mut Remainder) -> Option<Box<dyn Search>> {
    remainder.settle().ok()?;
    let before = remainder.clone();
    let covers = diagonals::narrow(remainder, LISTING_STEPS).ok()?;
    let covers = covers.filter(|_| remainder.needs.len() <= branching::MAX_LANES);
    remainder.settle().ok()?;
    Some(match covers.and_then(|covers| covers.list(MAX_COVERS)) {
        Some(covers) => branching::search(&before, Some(covers)),
        None => branching::search(remainder, None),
    })
}

/// Whether the totals of layer 2 rule out a settled remainder.
pub fn misses_the_totals(mut remainder: Remainder) -> bool {
    diagonals::narrow(&mut remainder, LISTING_STEPS).is_err()
}

/// Layers 1 and 3 on the same board. Either may be a thousand times the faster, so both get turns.
struct Race {
    branching: Team,
    pricing: Team,
    /// How the work is divided between the two.
    shares: [u64; 2],
    /// The most searches that layer 3 may be split into for variety's sake.
    widest: usize,
    earlier_nodes: u64,
}

impl Race {
    fn new(search: Box<dyn Search>, remainder: &Remainder, earlier_nodes: u64) -> Self {
        // Prices bite where many squares compete for few diagonals.
        let (rows, squares) = (remainder.rows_left(), remainder.open.len());
        let is_dense = 4 * squares >= rows * rows && squares >= 9 * rows;
        Self {
            branching: Team::new(search),
            pricing: Team::new(pricing::search(remainder)),
            shares: if is_dense { [1, 24] } else { [24, 1] },
            // A search's stack holds up to rows x squares numbers.
            widest: ((1 << 25) / (rows * squares + 1)).clamp(1, 64),
            earlier_nodes,
        }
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
        let owed = |effort: Effort, share: u64| (effort.work + TURN) / share;
        let (team, variety) = if owed(priced, self.shares[1]) < owed(branched, self.shares[0]) {
            // One early wrong turn can hide every solution for a long time. Layer 3 learns nothing
            // as it goes, so it loses nothing by working on more and more branches in turn.
            (&mut self.pricing, self.widest.min((priced.work / TURN).isqrt() as usize))
        } else {
            (&mut self.branching, 1)
        };
        if let Some(threads) = threads {
            team.grow_to(Team::size_for(threads).max(variety));
        }
        let found = team.find();
        Ok((found.is_some() || team.is_exhausted()).then_some(found))
    }
}
