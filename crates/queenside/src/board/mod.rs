//! Boards, the attacks on them, and their symmetries.

mod solution;

pub use solution::Solution;
