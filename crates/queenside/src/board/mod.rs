//! Boards, their rules, the attacks on them, and their symmetries.
//!
//! A [`Placement`] is whatever somebody wrote down: it may be partial, and its queens may clash.
//! A [`Solution`] has been checked.
//!
//! ```
//! use queenside::board::{Placement, Solution, Status};
//!
//! let report = Placement::from_columns(vec![0, 1, 2, 3])?.verify();
//! assert_eq!((report.status, report.attacking_pairs), (Status::Invalid, 6));
//!
//! let solution = Solution::new(vec![2, 0, 3, 1])?;
//! assert_eq!(solution.canonical().columns(), [1, 3, 0, 2]);
//! # Ok::<(), queenside::Error>(())
//! ```

mod attack;
mod placement;
mod regions;
mod report;
mod rules;
mod size;
mod solution;
mod square;
mod symmetry;

pub use attack::{Attack, Line};
pub use placement::Placement;
pub use regions::Regions;
pub use report::{Report, Status};
pub use rules::{Piece, Rules, Surface, Variant};
pub use size::Size;
pub use solution::Solution;
pub use square::{Base, Locate, Square};
pub(crate) use square::{Naming, add_squares, rank_and_file};
pub use symmetry::{Symmetry, Turn};
