//! `queenside._native`, the private half of the Python package.
//!
//! Options come and reports go as the library's JSON. Boards and instances, which may be gigabytes,
//! and paths, which may be no text, travel beside it. `_native.pyi` declares what is exported here.

mod batch;
mod board;
mod error;
mod instance;
mod job;
mod request;
mod stream;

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
        batch::{check, complete_all, verify, verify_all},
        board::{costs, decode, draw_heat_map, orbit, png, read_board, write_board},
        instance::{Instance, draw_board},
        job::Job,
        request::{rank, run, sample, solve},
        run_program,
        stream::Stream,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_N: usize = queenside::board::Placement::MAX_N;
    #[pymodule_export]
    const MAX_CHEQUERED_N: usize = queenside_draw::picture::Picture::MAX_CHEQUERED_N;
    #[pymodule_export]
    const MAX_SIZES: usize = queenside::study::Study::MAX_SIZES;
    #[pymodule_export]
    const EMPTY_ROW: u32 = crate::board::EMPTY_ROW;
}

/// A report. Its counts stay numbers, since Python's have no limit.
fn json(report: &impl serde::Serialize) -> queenside::Result<String> {
    serde_json::to_string(report).map_err(|error| queenside::Error::SelfCheck(error.to_string()))
}
