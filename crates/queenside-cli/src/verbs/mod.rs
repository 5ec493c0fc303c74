//! A file for each verb. Its options and its rules are the library's.

pub mod adapters;
pub mod audit;
pub mod complete;
pub mod count;
pub mod estimate;
pub mod export;
pub mod generate;
pub mod list;
pub mod measure;
pub mod merge;
pub mod rank;
pub mod sample;
pub mod show;
pub mod solve;
pub mod study;
pub mod trace;
pub mod verify;
