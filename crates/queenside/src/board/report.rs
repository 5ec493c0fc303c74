//! The verdict on a placement.

use std::cmp::Ordering;

use super::solution::{class_size, is_toroidal};
use super::{Attack, Placement};

/// What a placement amounts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// As many queens as the rules ask for, and no attack.
    Solution,
    /// Fewer queens, and no attack. It may or may not have a completion.
    Incomplete,
    /// Two queens attack each other, or there are too many.
    Invalid,
}

crate::names::named!(Status: "status");

/// What [`Placement::verify`] found.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The verdict.
    #[serde(skip)]
    pub status: Status,
    /// The number of pairs of queens that share a line.
    pub attacking_pairs: u64,
    /// The first of those pairs, ten at most.
    pub attacks: Vec<Attack>,
    /// For a solution, how many different boards its turns and mirror images are: 1, 2, 4 or 8.
    pub class_size: Option<usize>,
    /// For a solution, whether it stays one when the diagonals wrap round the edges.
    pub toroidal: Option<bool>,
}

const ATTACKS_NAMED: usize = 10;

impl Placement {
    /// Checks the board, under the standard rules in linear time and about two bytes a row.
    pub fn verify(&self) -> Report {
        let attacking_pairs = self.attacking_pairs();
        let (status, attacks) =
            match (attacking_pairs, self.queens().len().cmp(&self.rules().pieces())) {
                (0, Ordering::Equal) => (Status::Solution, Vec::new()),
                (0, Ordering::Less) => (Status::Incomplete, Vec::new()),
                _ => (Status::Invalid, self.attacks().take(ATTACKS_NAMED).collect()),
            };
        let solution = (status == Status::Solution).then_some(self);
        Report {
            status,
            attacking_pairs,
            attacks,
            class_size: solution.map(class_size),
            toroidal: solution.map(is_toroidal),
        }
    }
}
