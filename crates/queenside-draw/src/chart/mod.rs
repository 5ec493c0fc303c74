//! Charts of studies.
