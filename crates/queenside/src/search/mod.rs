//! The row-by-row search.
