//! Proofs, a piece at a time.

use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use queenside::complete;

use crate::board::Given;
use crate::complete::Instance;
use crate::job::{Job, lock};

/// Each piece costs a thread, so it is at least this long.
const BYTES_A_PIECE: usize = 1 << 20;

/// It belongs to the job that made it, which must also be the one to advance it.
#[pyclass(frozen, module = "queenside._native")]
pub struct Proof(Arc<Mutex<complete::Proof>>);

#[pymethods]
impl Proof {
    #[staticmethod]
    fn of_instance(instance: &Instance, job: &Bound<'_, Job>) -> PyResult<Option<Self>> {
        let instance = Arc::clone(&instance.0);
        let proof = job.get().step(job.py(), move |control| instance.proof(control))?;
        Ok(proof.map(|proof| Self(Arc::new(proof.into()))))
    }

    #[staticmethod]
    fn of_first(board: Given, job: &Bound<'_, Job>) -> PyResult<Self> {
        let prove = move |control: &_| complete::Proof::that_first_is(&board.solution()?, control);
        Ok(Self(Arc::new(job.get().step(job.py(), prove)?.into())))
    }

    fn formula(&self, py: Python<'_>) -> String {
        py.detach(|| lock(&self.0).formula().to_string())
    }

    /// Empty at the end.
    fn advance(&self, job: &Bound<'_, Job>) -> PyResult<String> {
        let proof = Arc::clone(&self.0);
        job.get().step(job.py(), move |_| {
            let (mut proof, mut text) = (lock(&proof), String::new());
            while text.len() < BYTES_A_PIECE
                && let Some(piece) = proof.next()
            {
                text += &piece?;
            }
            Ok(text)
        })
    }
}
