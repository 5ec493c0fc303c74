//! Experiments, returned as tables.
