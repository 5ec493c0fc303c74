//! Completing partly filled and blocked boards.
