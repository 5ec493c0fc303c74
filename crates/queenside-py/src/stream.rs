//! Boards and proofs, a few pieces at a time.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use pyo3::prelude::*;
use queenside::board::Solution;
use queenside::complete::{Generator, Proof};
use queenside::list::Listing;
use queenside::request::from_json;
use queenside::{Control, Error, Result};

use crate::board::{Given, Solved};
use crate::instance::Instance;
use crate::job::Job;

/// How long to go on after a first board, so that many share the cost of one step of a job.
const READ_AHEAD: Duration = Duration::from_millis(2);
/// The same for the lines of a proof.
const BYTES_A_STEP: usize = 1 << 20;

#[derive(IntoPyObject)]
enum Piece {
    Text(Vec<u8>),
    Board(Solved),
}

fn piece(board: Solution) -> Piece {
    Piece::Board(Solved(board))
}

type Pieces = Vec<Piece>;
type Next = dyn FnMut(&Control) -> Result<Pieces> + Send;

/// It belongs to the job that made it, which must also be the one to advance it.
#[pyclass(frozen, module = "queenside._native")]
pub struct Stream(Arc<Mutex<Next>>);

impl Stream {
    fn new(next: impl FnMut(&Control) -> Result<Pieces> + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(next)))
    }

    fn of_proof(mut proof: Proof) -> Self {
        Self::new(move |_| {
            let mut text = Vec::new();
            while text.len() < BYTES_A_STEP
                && let Some(piece) = proof.next()
            {
                text.extend(piece?.bytes());
            }
            Ok(if text.is_empty() { Vec::new() } else { vec![Piece::Text(text)] })
        })
    }
}

#[pymethods]
impl Stream {
    #[staticmethod]
    fn solutions(options: String, job: &Bound<'_, Job>) -> PyResult<Self> {
        let start = move |control: &_| from_json::<Listing>(&options)?.boards(control);
        let mut cursor = job.get().step(job.py(), start)?;
        Ok(Self::new(move |control| {
            let Some(first) = cursor.try_next(control)? else { return Ok(Vec::new()) };
            let (mut boards, brief) = (vec![piece(first)], control.clone().time_limit(READ_AHEAD));
            loop {
                match cursor.try_next(&brief) {
                    Ok(None) | Err(Error::TimedOut) => return Ok(boards),
                    board => boards.extend(board?.map(piece)),
                }
            }
        }))
    }

    /// One at a time, since a look for another could not be cut short.
    #[staticmethod]
    fn completions(instance: &Instance, job: &Bound<'_, Job>) -> PyResult<Self> {
        let mut boards = instance.with(job, |instance, control| instance.completions(control))?;
        Ok(Self::new(move |_| boards.next().into_iter().map(|board| board.map(piece)).collect()))
    }

    /// Each as JSON.
    #[staticmethod]
    fn puzzles(options: String, job: &Bound<'_, Job>) -> PyResult<Self> {
        let start = move |control: &_| from_json::<Generator>(&options)?.puzzles(control);
        let mut puzzles = job.get().step(job.py(), start)?;
        let line = |puzzle: Result<_>| Ok(Piece::Text(crate::json(&puzzle?)?.into_bytes()));
        Ok(Self::new(move |_| puzzles.next().into_iter().map(line).collect()))
    }

    #[staticmethod]
    fn refutation(instance: &Instance, job: &Bound<'_, Job>) -> PyResult<Option<Self>> {
        Ok(instance.with(job, |instance, control| instance.proof(control))?.map(Self::of_proof))
    }

    /// With its formula.
    #[staticmethod]
    fn first(board: Given, job: &Bound<'_, Job>) -> PyResult<(Self, String)> {
        job.get().step(job.py(), move |control| {
            let proof = Proof::that_first_is(&board.solution()?, control)?;
            let formula = proof.formula().to_string();
            Ok((Self::of_proof(proof), formula))
        })
    }

    /// Empty at the end.
    fn advance(&self, job: &Bound<'_, Job>) -> PyResult<Pieces> {
        let next = Arc::clone(&self.0);
        job.get().step(job.py(), move |control| next.lock()(control))
    }
}
