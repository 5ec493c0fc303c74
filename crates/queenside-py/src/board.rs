//! Boards as Python holds them, and reading, writing and drawing them.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyBytes, PyString};
use queenside::board::{Base, Placement, Solution};
use queenside::find::Costs;
use queenside::notation::{Format, Reader, Writer};
use queenside::request::from_json;
use queenside::{Error, Result};
use queenside_draw::heat;
use queenside_draw::picture::Picture;

use crate::error::OrRaise;
use crate::json;

/// Stands for the column of a row that has no queen.
pub const EMPTY_ROW: u32 = u32::MAX;

/// A row and a column.
pub type Pair = (usize, usize);

#[derive(FromPyObject)]
pub enum Given {
    /// What [`pack`] makes.
    Packed(PyBackedBytes),
    /// A size and its queens.
    Squares(usize, Vec<Pair>),
    /// Any notation, and the options of its reader.
    Text(String, String),
}

impl Given {
    pub fn placement(&self) -> Result<Placement> {
        match self {
            Self::Packed(packed) => unpack(packed),
            Self::Squares(n, queens) => Placement::new(*n, queens.iter().copied()),
            Self::Text(text, options) => {
                from_json::<Reader>(options)?.fallback_base(Base::One).read(text)
            }
        }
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
    Placement::new(
        columns.len(),
        (0_usize..).zip(columns).filter(|&(_, column)| column != EMPTY_ROW),
    )
}

/// Becomes the same bytes with no copy in between, or a `MemoryError`. It may be gigabytes. Under other
/// rules it becomes JSON.
pub struct Solved(pub Solution);

impl<'py> IntoPyObject<'py> for Solved {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        if self.0.rules().as_standard().is_none() {
            let text = Writer::new(Format::Json).to_text(self.0.placement()).or_raise()?;
            return Ok(PyString::new(py, &text).into_any());
        }
        PyBytes::new_with(py, 4 * self.0.n(), |bytes| {
            let rows = bytes.as_chunks_mut().0.iter_mut().zip(self.0.columns());
            rows.for_each(|(packed, column)| *packed = column.to_ne_bytes());
            Ok(())
        })
        .map(Bound::into_any)
    }
}

#[pyfunction]
pub fn decode(bytes: &[u8]) -> String {
    queenside::notation::decode(bytes)
}

#[pyfunction]
pub fn orbit(py: Python<'_>, board: Given) -> PyResult<Vec<Solved>> {
    py.detach(|| Ok(board.solution()?.orbit().into_iter().map(Solved).collect())).or_raise()
}

/// As JSON, as text and as a picture, if it is small enough for one.
#[pyfunction]
pub fn costs(py: Python<'_>, board: Given) -> PyResult<(String, String, Option<String>)> {
    let costs = py.detach(|| Costs::of(&board.placement()?)).or_raise()?;
    let picture = Picture::costs(&costs).ok().map(|picture| picture.svg());
    Ok((json(&costs).or_raise()?, costs.to_string(), picture))
}

#[pyfunction]
pub fn read_board(py: Python<'_>, text: &str, options: &str) -> PyResult<Vec<u8>> {
    let board = py.detach(|| from_json::<Reader>(options)?.read(text)).or_raise()?;
    let partial = "a Board has one queen in each row; verify and Instance take other boards";
    board.rules().standard_for("Board.parse").or_raise()?;
    board.columns().map(pack).ok_or_else(|| Error::Invalid(partial.into())).or_raise()
}

#[pyfunction]
pub fn write_board(py: Python<'_>, board: Given, format: &str, base: &str) -> PyResult<String> {
    py.detach(|| {
        Writer::new(format.parse()?).base(base.parse()?).bare(true).to_text(&board.placement()?)
    })
    .or_raise()
}

#[pyfunction]
pub fn draw_heat_map(py: Python<'_>, squares: Vec<Vec<f64>>, title: &str) -> String {
    py.detach(|| heat::svg(&squares, title))
}

#[pyfunction]
pub fn png(py: Python<'_>, svg: &str) -> PyResult<Vec<u8>> {
    py.detach(|| queenside_draw::png(svg)).or_raise()
}
