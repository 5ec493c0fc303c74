//! Checking, reading and writing boards.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyBytes;
use queenside::board::Square;
use queenside::find::Costs;
use queenside::notation::{Base, Reader, Writer};
use queenside::{Error, Placement, Result, Solution};

use crate::error::OrRaise;

/// Stands for the column of a row that has no queen.
pub const EMPTY_ROW: u32 = u32::MAX;

/// A row and a column.
pub type Pair = (u32, u32);

/// A board as Python holds it.
#[derive(FromPyObject)]
pub enum Given {
    /// What [`pack`] makes.
    Packed(PyBackedBytes),
    /// Any notation, and the size if it is given.
    Text(String, Option<usize>),
    /// A size, its queens and its blocked squares.
    Squares(usize, Vec<Pair>, Vec<Pair>),
}

impl Given {
    pub fn read(&self, fallback_base: Option<Base>) -> Result<Placement> {
        match self {
            Self::Squares(n, queens, blocked) => {
                Placement::new(*n, queens.iter().copied())?.with_blocked(blocked.iter().copied())
            }
            Self::Packed(packed) => unpack(packed),
            Self::Text(text, n) => {
                let reader = n.iter().copied().fold(Reader::new(), Reader::n);
                fallback_base.into_iter().fold(reader, Reader::fallback_base).read(text)
            }
        }
    }

    pub fn placement(&self) -> Result<Placement> {
        self.read(Some(Base::Zero))
    }

    pub fn solution(&self) -> Result<Solution> {
        self.placement()?.try_into()
    }
}

/// Four bytes a row, in this machine's order, which Python indexes without making a list.
pub fn pack(columns: &[u32]) -> Vec<u8> {
    columns.iter().flat_map(|column| column.to_ne_bytes()).collect()
}

fn unpack(packed: &[u8]) -> Result<Placement> {
    let columns = packed.as_chunks().0.iter().map(|&column| u32::from_ne_bytes(column));
    if columns.clone().all(|column| column != EMPTY_ROW) {
        return Placement::from_columns(columns.collect());
    }
    Placement::new(columns.len(), (0..).zip(columns).filter(|&(_, column)| column != EMPTY_ROW))
}

/// Becomes the same bytes with no copy in between, or a `MemoryError`. It may be gigabytes.
pub struct Solved(pub Solution);

impl<'py> IntoPyObject<'py> for Solved {
    type Target = PyBytes;
    type Output = Bound<'py, PyBytes>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        PyBytes::new_with(py, 4 * self.0.n(), |bytes| {
            let rows = bytes.as_chunks_mut().0.iter_mut().zip(self.0.columns());
            rows.for_each(|(packed, column)| *packed = column.to_ne_bytes());
            Ok(())
        })
    }
}

pub fn pair(square: Square) -> Pair {
    (square.row, square.column)
}

/// What a reader of text is told.
#[derive(FromPyObject)]
pub struct Reading {
    n: Option<usize>,
    from_one: Option<bool>,
    queen_mark: Option<char>,
    blocked_mark: Option<char>,
    extract: Option<String>,
    answer: Option<String>,
    label: Option<String>,
}

impl Reading {
    pub fn reader(self) -> Result<Reader> {
        let reader = self.n.into_iter().fold(Reader::new(), Reader::n);
        let reader = self.from_one.map(base).into_iter().fold(reader, Reader::base);
        let reader = self.queen_mark.into_iter().fold(reader, Reader::queen_mark);
        let reader = self.blocked_mark.into_iter().fold(reader, Reader::blocked_mark);
        let reader = self.answer.as_deref().into_iter().fold(reader, Reader::answer);
        let reader = self.label.as_deref().into_iter().fold(reader, Reader::label);
        Ok(self
            .extract
            .map(|which| which.parse())
            .transpose()?
            .into_iter()
            .fold(reader, Reader::extract))
    }
}

#[pyfunction]
pub fn decode(bytes: &[u8]) -> String {
    queenside::notation::decode(bytes)
}

fn base(from_one: bool) -> Base {
    if from_one { Base::One } else { Base::Zero }
}

#[pyfunction]
pub fn orbit(py: Python<'_>, board: Given) -> PyResult<Vec<Vec<u8>>> {
    let images = py.detach(|| Ok(board.solution()?.orbit())).or_raise()?;
    Ok(images.iter().map(|image| pack(image.columns())).collect())
}

/// The attacking pairs, the cost of each square, the best moves, and all that as text.
type Priced = (u64, Vec<Vec<u64>>, Vec<Pair>, String);

#[pyfunction]
pub fn costs(py: Python<'_>, board: Given) -> PyResult<Priced> {
    let costs = py.detach(|| Costs::of(&board.placement()?)).or_raise()?;
    let (best, text) = (costs.best.iter().copied().map(pair).collect(), costs.to_string());
    Ok((costs.attacking_pairs, costs.squares, best, text))
}

#[pyfunction]
pub fn read_board(py: Python<'_>, text: &str, reading: Reading) -> PyResult<Vec<u8>> {
    let board = py.detach(|| reading.reader()?.read(text)).or_raise()?;
    let partial = "a Board has one queen in each row; verify and Instance take other boards";
    board.columns().map(pack).ok_or_else(|| Error::Invalid(partial.into())).or_raise()
}

#[pyfunction]
pub fn write_board(py: Python<'_>, board: Given, format: &str, from_one: bool) -> PyResult<String> {
    py.detach(|| Writer::new(format.parse()?).base(base(from_one)).to_text(&board.placement()?))
        .or_raise()
}
