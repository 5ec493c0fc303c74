//! Counting solutions.
