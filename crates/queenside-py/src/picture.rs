//! Boards, instances and heat maps as SVG documents, and any such document as a PNG file.

use pyo3::prelude::*;
use queenside::find::Costs;
use queenside_draw::heat;
use queenside_draw::picture::Picture;

use crate::board::Given;
use crate::complete::Instance;
use crate::error::OrRaise;

/// A board, and the clues that it completes.
#[pyfunction]
pub fn draw_board(py: Python<'_>, board: Given, clues: Option<&Instance>) -> PyResult<String> {
    py.detach(|| {
        let picture = Picture::new(&board.placement()?);
        let Some(Instance(clues)) = clues else { return Ok(picture.svg()) };
        let blocked = clues.to_placement()?.blocked().to_vec();
        Ok(picture.given(clues.queens().iter().copied()).blocked(blocked).svg())
    })
    .or_raise()
}

#[pyfunction]
pub fn draw_clues(py: Python<'_>, clues: &Instance) -> PyResult<String> {
    py.detach(|| Ok(Picture::new(&clues.0.to_placement()?).svg())).or_raise()
}

#[pyfunction]
pub fn draw_costs(py: Python<'_>, board: Given) -> PyResult<String> {
    py.detach(|| Ok(Picture::costs(&Costs::of(&board.placement()?)?)?.svg())).or_raise()
}

#[pyfunction]
pub fn draw_heat_map(py: Python<'_>, squares: Vec<Vec<f64>>, title: &str) -> String {
    py.detach(|| heat::svg(&squares, title))
}

#[pyfunction]
pub fn png(py: Python<'_>, svg: &str) -> PyResult<Vec<u8>> {
    py.detach(|| queenside_draw::svg_to_png(svg)).or_raise()
}

#[pyfunction]
pub fn names_picture(path: std::path::PathBuf) -> bool {
    queenside_cli::names_picture(Some(&path))
}
