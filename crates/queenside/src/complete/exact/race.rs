//! Layers 1, 3 and 4 on the same board. Any may be a thousand times the faster, so all get turns.

use super::beam::{Beam, Glimpse};
use super::diagonals::WORK_A_SET;
use super::team::{Spent, TURN, Team};
use super::{FEW_SETS, MANY_SETS, MAX_COVERS, Refuted, Remainder};
use super::{branching, pricing, search_covers};
use crate::board::Square;
use crate::{Control, Result};

/// The work done on one thread before more are started.
const ALONE: u64 = 3 * TURN;

/// The layer less likely to win gets one part in this many of the work.
const LESSER_SHARE: u64 = 32;

/// On a dense board, the work that layer 1 gets before its share drops.
const HEAD_START: u64 = 8 * TURN;

/// With fewer rows than this, layer 1 can hope to finish a sparse board, and keeps most of the work.
const ROWS_FOR_THE_BEAM: usize = 64;

/// The queens that complete the board, or `None` if it is proved that none do.
type Decision = Option<Vec<Square>>;

pub struct Race {
    remainder: Remainder,
    branching: Team,
    pricing: Team,
    /// `None` once it has grown too wide.
    beam: Option<Beam>,
    beamed: Spent,
    /// Layer 2's next budget, until it has listed its covers.
    next_listing: Option<usize>,
    earlier_nodes: u64,
}

impl Race {
    /// `remainder` must be settled. Progress is counted on from `earlier_nodes`.
    pub fn new(mut remainder: Remainder, earlier_nodes: u64) -> Result<Self, Refuted> {
        let covers = search_covers(&mut remainder, FEW_SETS, MAX_COVERS, &mut Spent::default())?;
        Ok(Self {
            next_listing: covers.is_none().then_some(4 * FEW_SETS),
            branching: Team::new(covers.unwrap_or_else(|| branching::search(&remainder, None))),
            pricing: Team::new(pricing::search(&remainder)),
            beam: Some(Beam::new(&remainder)),
            beamed: Spent::default(),
            remainder,
            earlier_nodes,
        })
    }

    pub fn effort(&self) -> Spent {
        let mut effort = self.branching.effort;
        effort += self.pricing.effort;
        effort += self.beamed;
        effort
    }

    pub fn run(&mut self, control: &Control) -> Result<Decision> {
        while self.effort().work < ALONE {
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
    fn round(&mut self, threads: Option<usize>, control: &Control) -> Result<Option<Decision>> {
        control.check()?;
        control.report(self.earlier_nodes + self.effort().nodes, None, "nodes");
        if self.list_again().is_err() {
            return Ok(Some(None));
        }
        // The beam has one thread, so its share is of the time on the clock.
        let owed_to_beam = self.owed_to_beam() / threads.unwrap_or(1) as u64;
        if let Some(beam) = self.beam.as_mut().filter(|_| self.beamed.work < owed_to_beam) {
            let limit = self.beamed.work + TURN;
            match beam.advance(&mut self.beamed, limit) {
                Glimpse::Found(queens) => return Ok(Some(Some(queens))),
                Glimpse::Paused => {}
                Glimpse::TooWide => self.beam = None,
            }
            return Ok(None);
        }
        let (rows, squares) = (self.remainder.rows_left(), self.remainder.open.len());
        let priced = self.pricing.effort.work;
        let (team, variety) = if priced < self.owed_to_pricing() {
            // One early wrong turn can hide every solution for a long time. Layer 3 learns nothing
            // as it goes, so it loses nothing by working on more and more branches in turn, though
            // each holds up to rows x squares numbers.
            let affordable = ((1 << 25) / (rows * squares + 1)).min(64);
            (&mut self.pricing, affordable.min((priced / TURN).isqrt() as usize))
        } else {
            (&mut self.branching, 1)
        };
        if let Some(threads) = threads {
            team.grow_to(Team::size_for(threads, rows).max(variety));
        }
        let found = team.find();
        Ok((found.is_some() || team.is_exhausted()).then_some(found))
    }

    fn owed_to_beam(&self) -> u64 {
        let branched = self.branching.effort.work;
        match self.remainder.rows_left() {
            _ if self.remainder.is_dense() => 0,
            ..ROWS_FOR_THE_BEAM => branched / 8,
            _ => 3 * branched,
        }
    }

    fn owed_to_pricing(&self) -> u64 {
        let branched = self.branching.effort.work;
        if !self.remainder.is_dense() {
            (branched / LESSER_SHARE).saturating_sub(TURN)
        } else if self.next_listing.is_none() {
            // Layer 1 is at its strongest on covers.
            branched
        } else {
            branched.max(branched.saturating_sub(HEAD_START) * LESSER_SHARE)
        }
    }

    /// Gives layer 2 a larger budget, once the work already done would have paid for it.
    fn list_again(&mut self) -> Result<(), Refuted> {
        let earned = self.effort().work / if self.remainder.is_dense() { 1 } else { LESSER_SHARE };
        let is_due = |&sets: &usize| sets <= MANY_SETS && sets as u64 * WORK_A_SET <= earned;
        let Some(sets) = self.next_listing.filter(is_due) else { return Ok(()) };
        self.next_listing = Some(4 * sets);
        let covers = search_covers(&mut self.remainder, sets, MAX_COVERS, &mut Spent::default())?;
        if let Some(covers) = covers {
            self.branching.restart(covers);
            self.next_listing = None;
        }
        Ok(())
    }
}
