//! Finding one solution.
