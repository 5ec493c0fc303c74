//! `queenside._native`, the private half of the Python package.
//!
//! The public half, in `python/queenside`, checks the types of arguments and gives results their
//! classes. Its `_native.pyi` declares what is exported here.

mod batch;
mod board;
mod complete;
mod count;
mod error;
mod find;
mod job;
mod ledger;
mod list;
mod picture;
mod proof;
mod sample;
mod search;
mod study;
mod verify;

use std::ffi::OsString;
use std::path::PathBuf;

/// The command line. It takes over the signals of the process, and may end it.
#[pyo3::pyfunction]
fn run_program(py: pyo3::Python<'_>, arguments: Vec<OsString>, program: PathBuf) -> u8 {
    py.detach(|| queenside_cli::run(arguments, Some(program)))
}

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::{check, complete_all, verify_all},
        board::{costs, decode, orbit, read_board, write_board},
        complete::{Completions, Instance},
        count::{adapters, classes, count, count_by_square, count_shard, forecast},
        find::{Method, Strategy, solve, solve_first},
        job::Job,
        ledger::{audit, merge, salvage},
        list::{Solutions, rank},
        picture::{draw_board, draw_clues, draw_costs, draw_heat_map, names_picture, png},
        proof::Proof,
        run_program,
        sample::{approximate, sample},
        search::{Search, measure_links},
        study::Study,
        verify::verify,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_N: usize = queenside::Placement::MAX_N;
    #[pymodule_export]
    const MAX_COUNTED_N: usize = queenside::count::MAX_N;
    #[pymodule_export]
    const TOLERANCE: f64 = queenside::sample::Sampler::DEFAULT_TOLERANCE;
    #[pymodule_export]
    const MAX_CHEQUERED_N: usize = queenside_draw::picture::Picture::MAX_CHEQUERED_N;
    #[pymodule_export]
    const MAX_SIZES: usize = queenside::study::Study::MAX_SIZES;
    #[pymodule_export]
    const EMPTY_ROW: u32 = crate::board::EMPTY_ROW;
}
