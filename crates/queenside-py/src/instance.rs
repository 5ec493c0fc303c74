//! Boards with clues.

use std::sync::Arc;

use pyo3::prelude::*;
use queenside::board::{Base, Placement, Size, Square};
use queenside::complete::{self, Diagonal, Generator};
use queenside::notation::{Export, Format, Item, Language, Reader, Writer};
use queenside::request::{Complete, SampleSize, from_json};
use queenside::{Control, Error, Result};
use queenside_draw::picture::Picture;

use crate::board::{Given, Pair, Solved};
use crate::error::OrRaise;
use crate::job::Job;
use crate::json;

#[derive(FromPyObject)]
enum Squares {
    Names(String),
    Pairs(Vec<Pair>),
}

impl Squares {
    fn on_board(self, n: Size) -> Result<Vec<Square>> {
        match self {
            Self::Pairs(pairs) => {
                Ok(pairs.into_iter().map(|(row, at)| Square::new(row, at)).collect())
            }
            Self::Names(names) => Reader::new().n(n).format(Format::Squares).squares(&names),
        }
    }
}

#[pyclass(frozen, module = "queenside._native")]
pub struct Instance(pub Arc<complete::Instance>);

impl Instance {
    fn made_by(
        py: Python<'_>,
        make: impl FnOnce() -> Result<complete::Instance> + Send,
    ) -> PyResult<Self> {
        py.detach(make).map(Arc::new).map(Self).or_raise()
    }

    pub fn with<T: Send + 'static>(
        &self,
        job: &Bound<'_, Job>,
        call: impl FnOnce(&complete::Instance, &Control) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let instance = Arc::clone(&self.0);
        job.get().run(job.py(), move |control| call(&instance, control))
    }
}

/// Writing to memory fails only where the library refuses.
fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> Result<String> {
    let mut text = Vec::new();
    write(&mut text).map_err(|refusal| Error::Invalid(refusal.to_string()))?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

#[pymethods]
impl Instance {
    #[new]
    fn new(py: Python<'_>, n: usize) -> PyResult<Self> {
        Self::made_by(py, || complete::Instance::new(n))
    }

    #[staticmethod]
    fn of_board(py: Python<'_>, board: Given) -> PyResult<Self> {
        Self::made_by(py, || (&board.placement()?).try_into())
    }

    #[staticmethod]
    fn parse(py: Python<'_>, text: &str, options: &str) -> PyResult<Self> {
        Self::made_by(py, || Item::only(from_json::<Reader>(options)?.instances(text)).value)
    }

    #[staticmethod]
    fn generate(options: String, job: &Bound<'_, Job>) -> PyResult<Self> {
        let generate = move |control: &_| from_json::<Generator>(&options)?.generate(control);
        job.get().run(job.py(), generate).map(Arc::new).map(Self)
    }

    fn with_clues(
        &self,
        py: Python<'_>,
        queens: Squares,
        blocked: Squares,
        sums: Vec<i64>,
        differences: Vec<i64>,
    ) -> PyResult<Self> {
        let sums = sums.into_iter().map(Diagonal::Sum);
        Self::made_by(py, || {
            complete::Instance::clone(&self.0)
                .played(
                    queens.on_board(self.0.rules().size())?,
                    blocked.on_board(self.0.rules().size())?,
                )?
                .with_excluded(sums.chain(differences.into_iter().map(Diagonal::Difference)))
        })
    }

    /// `rules` is a JSON instance.
    fn under(&self, py: Python<'_>, rules: &str) -> PyResult<Self> {
        let other = rules.parse::<complete::Instance>().map_err(|error| match error {
            Error::Parse { message, .. } => Error::Invalid(message),
            error => error,
        });
        Self::made_by(py, || complete::Instance::clone(&self.0).under(other?.rules()))
    }

    fn rules(&self) -> PyResult<String> {
        json(self.0.rules()).or_raise()
    }

    fn queens(&self) -> Vec<Pair> {
        self.0.queens().iter().map(|&queen| queen.into()).collect()
    }

    fn blocked(&self) -> Vec<Pair> {
        self.0.blocked().iter().map(|&square| square.into()).collect()
    }

    fn excluded(&self) -> PyResult<String> {
        json(&self.0.excluded()).or_raise()
    }

    fn text(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        let write = || match (format.parse::<Language>(), format.parse()) {
            (_, Ok(format)) => {
                Writer::new(format).base(Base::Zero).to_text(&self.0.to_placement()?)
            }
            (language, _) => {
                language.and_then(|language| written(|text| language.write(&self.0, text)))
            }
        };
        py.detach(write).or_raise()
    }

    fn export(&self, py: Python<'_>, to: &str) -> PyResult<String> {
        let export = Export::new(&self.0, to.parse().or_raise()?).or_raise()?;
        py.detach(|| written(|text| export.write(text))).or_raise()
    }

    fn draw(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| Ok(Picture::instance(&self.0)?.svg())).or_raise()
    }

    /// The attacked squares, and their picture.
    fn attacked(&self, py: Python<'_>) -> PyResult<(Vec<Pair>, String)> {
        let draw = || {
            let squares = Placement::new(self.0.rules(), self.0.queens().to_vec())?.attacked()?;
            let picture = Picture::instance(&self.0)?.shaded(squares.clone());
            Ok((squares.into_iter().map(Into::into).collect(), picture.svg()))
        };
        py.detach(draw).or_raise()
    }

    /// The attempt with its detail and any picture of a chain of forced queens, and the board.
    fn ask(&self, options: String, job: &Bound<'_, Job>) -> PyResult<(String, Option<Solved>)> {
        self.with(job, move |instance, control| {
            let mut attempt = from_json::<Complete>(&options)?.ask(instance, control)?;
            let board = attempt.columns.take().map(Solved);
            let chain = attempt.explanation.as_ref().filter(|why| !why.starved_line().is_empty());
            let chain = chain.map(Picture::explanation).transpose()?.map(|picture| picture.svg());
            let words = attempt.steps.as_ref().map(ToString::to_string).or(attempt.detail());
            Ok((json(&(&attempt, words, chain))?, board))
        })
    }

    fn estimate(&self, options: String, job: &Bound<'_, Job>) -> PyResult<String> {
        self.with(job, move |instance, control| {
            json(&from_json::<SampleSize>(&options)?.estimate(instance, control)?)
        })
    }
}

/// A board, and the clues that it completes.
#[pyfunction]
pub fn draw_board(py: Python<'_>, board: Given, clues: Option<&Instance>) -> PyResult<String> {
    let draw = || match (Picture::new(&board.placement()?), clues) {
        (picture, Some(Instance(clues))) => Ok(picture.keeping(clues)?.svg()),
        (picture, None) => Ok(picture.svg()),
    };
    py.detach(draw).or_raise()
}
