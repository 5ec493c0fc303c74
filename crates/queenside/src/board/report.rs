//! The verdict on a placement.

use super::solution::{class_size, is_toroidal};
use super::{Attack, Placement};

/// What a placement amounts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// n queens, no two on one line.
    Solution,
    /// Fewer than n queens, no two on one line. It may or may not have a completion.
    Incomplete,
    /// Two queens share a line.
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
    /// Checks the board, in linear time and about two bytes a row.
    ///
    /// ```
    /// use queenside::board::{Placement, Status};
    ///
    /// let report = Placement::from_columns(vec![0, 2, 4, 1, 3])?.verify();
    /// assert_eq!(report.status, Status::Solution);
    /// assert_eq!((report.class_size, report.toroidal), (Some(8), Some(true)));
    /// # Ok::<(), queenside::Error>(())
    /// ```
    pub fn verify(&self) -> Report {
        let attacking_pairs = self.attacking_pairs();
        let solution = self.columns().filter(|_| attacking_pairs == 0);
        let (status, attacks) = match (attacking_pairs, solution) {
            (0, Some(_)) => (Status::Solution, Vec::new()),
            (0, None) => (Status::Incomplete, Vec::new()),
            _ => (Status::Invalid, self.attacks().take(ATTACKS_NAMED).collect()),
        };
        Report {
            status,
            attacking_pairs,
            attacks,
            class_size: solution.map(class_size),
            toroidal: solution.map(|_| is_toroidal(self)),
        }
    }
}
