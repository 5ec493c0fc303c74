//! Checking a board, by itself or against an instance.

use std::sync::Arc;

use pyo3::prelude::*;
use queenside::board::Attack;
use queenside::notation::Base;

use crate::board::{Given, Pair, pair};
use crate::complete::Instance;
use crate::error::OrRaise;
use crate::job::Job;

/// The status, the attacking pairs, the first of them, the size of the class, whether it is
/// toroidal, and the clues broken.
type Verdict = (String, u64, Vec<(Pair, Pair, String)>, Option<usize>, Option<bool>, Vec<String>);

#[pyfunction]
pub fn verify(
    py: Python<'_>,
    board: Given,
    instance: Option<&Instance>,
    job: Option<&Job>,
) -> PyResult<Verdict> {
    let instance = instance.map(|instance| Arc::clone(&instance.0));
    let verify = move || {
        // Attacks are the same in either base, but the squares of an instance are not.
        let board = board.read(instance.is_none().then_some(Base::Zero))?;
        let Some(instance) = instance else {
            let report = board.verify();
            return Ok((report.status, report, Vec::new()));
        };
        let verdict = instance.verify(&board)?;
        let broken = verdict.broken_clues.iter().map(|clue| clue.describe(board.n())).collect();
        Ok((verdict.status, verdict.report, broken))
    };
    let (status, report, broken) = match job {
        Some(job) => job.run(py, move |_| verify())?,
        None => verify().or_raise()?,
    };
    let conflict =
        |attack: &Attack| (pair(attack.first), pair(attack.second), attack.line.to_string());
    let conflicts = report.attacks.iter().map(conflict).collect();
    let (pairs, class_size) = (report.attacking_pairs, report.class_size);
    Ok((status.to_string(), pairs, conflicts, class_size, report.toroidal, broken))
}
