//! Drawing boards, instances and heat maps.

use pyo3::prelude::*;
use queenside::find::Costs;
use queenside_draw::{heat, picture};

use crate::board::Given;
use crate::complete::Instance;
use crate::error::OrRaise;

/// A board, the clues of an instance, or a board that completes those clues.
#[pyclass(frozen, module = "queenside._native")]
pub struct Picture(picture::Picture);

#[pymethods]
impl Picture {
    #[staticmethod]
    fn of_board(py: Python<'_>, board: Given, clues: Option<&Instance>) -> PyResult<Self> {
        py.detach(|| {
            let picture = picture::Picture::new(&board.placement()?);
            let Some(Instance(clues)) = clues else { return Ok(Self(picture)) };
            let blocked = clues.to_placement()?.blocked().to_vec();
            Ok(Self(picture.given(clues.queens().iter().copied()).blocked(blocked)))
        })
        .or_raise()
    }

    #[staticmethod]
    fn of_clues(py: Python<'_>, clues: &Instance) -> PyResult<Self> {
        py.detach(|| Ok(Self(picture::Picture::new(&clues.0.to_placement()?)))).or_raise()
    }

    #[staticmethod]
    fn of_costs(py: Python<'_>, board: Given) -> PyResult<Self> {
        py.detach(|| picture::Picture::costs(&Costs::of(&board.placement()?)?)).map(Self).or_raise()
    }

    fn svg(&self) -> String {
        self.0.svg()
    }

    fn png(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        py.detach(|| self.0.png()).or_raise()
    }
}

#[pyfunction]
pub fn chart_png(py: Python<'_>, svg: &str) -> PyResult<Vec<u8>> {
    py.detach(|| queenside_draw::svg_to_png(svg)).or_raise()
}

#[pyclass(frozen, module = "queenside._native")]
pub struct HeatMap {
    squares: Vec<Vec<f64>>,
    title: String,
}

#[pymethods]
impl HeatMap {
    #[new]
    fn new(squares: Vec<Vec<f64>>, title: String) -> Self {
        Self { squares, title }
    }

    fn svg(&self) -> String {
        heat::svg(&self.squares, &self.title)
    }

    fn png(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        py.detach(|| heat::png(&self.squares, &self.title)).or_raise()
    }
}
