//! Completing boards.

use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use queenside::complete::{self, Clue, Diagonal, Generator, Hint, Kind, Target};
use queenside::notation::{Base, Format, Item, Reader, Writer};
use queenside::{Error, Result};
use queenside_draw::picture::Picture;

use crate::board::{Given, Pair, Reading, pack, pair};
use crate::error::{OrRaise, choose};
use crate::find::Ending;
use crate::job::{Job, lock};

#[derive(FromPyObject)]
enum Squares {
    Names(String),
    Pairs(Vec<Pair>),
}

impl Squares {
    fn on_board(self, n: usize) -> Result<Vec<Pair>> {
        match self {
            Self::Pairs(pairs) => Ok(pairs),
            Self::Names(names) => {
                let squares = Reader::new().n(n).format(Format::Squares).squares(&names)?;
                Ok(squares.into_iter().map(pair).collect())
            }
        }
    }
}

/// The words, the clues to blame, whether none of them can be spared, and a picture if it has more
/// to show than the clues.
type Explanation = (String, Instance, bool, Option<String>);

fn explained(why: &complete::Explanation) -> Result<Explanation> {
    let chain = (!why.starved_line().is_empty()).then(|| Picture::explanation(why)).transpose()?;
    let clues = Instance(why.clues().clone().into());
    Ok((why.to_string(), clues, why.is_minimal(), chain.map(|picture| picture.svg())))
}

/// Writing to memory fails only where the library refuses.
fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> Result<String> {
    let mut text = Vec::new();
    write(&mut text).map_err(|refusal| Error::Invalid(refusal.to_string()))?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// The words, the square, whether it gets a queen, and the grade.
type Step = (String, Pair, bool, Option<String>);

#[pyclass(frozen, module = "queenside._native")]
pub struct Instance(pub Arc<complete::Instance>);

impl Instance {
    fn made_by(
        py: Python<'_>,
        make: impl FnOnce() -> Result<complete::Instance> + Send,
    ) -> PyResult<Self> {
        py.detach(make).map(Arc::new).map(Self).or_raise()
    }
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
    fn parse(py: Python<'_>, text: &str, reading: Reading) -> PyResult<Self> {
        Self::made_by(py, || Item::only(reading.reader()?.instances(text)).value)
    }

    #[staticmethod]
    fn generate(
        kind: &str,
        n: usize,
        size: Option<usize>,
        grade: Option<&str>,
        seed: u64,
        job: &Bound<'_, Job>,
    ) -> PyResult<Self> {
        let kinds = [
            ("queens", Kind::Queens),
            ("blocked", Kind::Blocked),
            ("diagonals", Kind::Diagonals),
            ("puzzle", Kind::Puzzle),
        ];
        let generator = Generator::new(choose("kind", kind, &kinds)?, n).seed(seed);
        let generator = size.into_iter().fold(generator, Generator::size);
        let grade = grade.map(str::parse).transpose().or_raise()?;
        let generator = grade.into_iter().fold(generator, Generator::grade);
        job.get().run(job.py(), move |control| generator.generate(control)).map(Arc::new).map(Self)
    }

    fn write(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        use complete::Format::{Asp, Essence, Json, MiniZinc};
        let formats =
            [("essence", Essence), ("asp", Asp), ("minizinc", MiniZinc), ("pycsp3", Json)];
        let format = choose("format", format, &formats)?;
        py.detach(|| written(|text| self.0.write(format, text))).or_raise()
    }

    fn write_board(&self, py: Python<'_>, format: &str) -> PyResult<String> {
        let writer = Writer::new(format.parse().or_raise()?).base(Base::Zero);
        py.detach(|| writer.to_text(&self.0.to_placement()?)).or_raise()
    }

    fn export(&self, py: Python<'_>, to: &str) -> PyResult<String> {
        let targets = [
            ("dimacs", Target::Dimacs),
            ("dimacs-pairwise", Target::DimacsPairwise),
            ("dimacs-sequential", Target::DimacsSequential),
            ("minizinc", Target::MiniZinc),
            ("opb", Target::Opb),
        ];
        let export = self.0.export(choose("target", to, &targets)?).or_raise()?;
        py.detach(|| written(|text| export.write(text))).or_raise()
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
        let excluded = sums.chain(differences.into_iter().map(Diagonal::Difference));
        Self::made_by(py, || {
            complete::Instance::clone(&self.0)
                .with_queens(queens.on_board(self.n())?)?
                .with_blocked(blocked.on_board(self.n())?)?
                .with_excluded(excluded)
        })
    }

    fn first_diagonals(&self, py: Python<'_>, count: usize) -> PyResult<Self> {
        Self::made_by(py, || complete::Instance::clone(&self.0).first_diagonals(count))
    }

    fn n(&self) -> usize {
        self.0.n()
    }

    fn queens(&self) -> Vec<Pair> {
        self.0.queens().iter().copied().map(pair).collect()
    }

    fn blocked(&self) -> Vec<Pair> {
        self.0.blocked().iter().copied().map(pair).collect()
    }

    /// The sums of the excluded diagonals of one kind, and the differences of the other.
    fn excluded(&self) -> (Vec<i64>, Vec<i64>) {
        let (mut sums, mut differences) = (Vec::new(), Vec::new());
        for &diagonal in self.0.excluded() {
            match diagonal {
                Diagonal::Sum(sum) => sums.push(sum),
                Diagonal::Difference(difference) => differences.push(difference),
            }
        }
        (sums, differences)
    }

    fn complete(
        &self,
        explain: bool,
        job: &Bound<'_, Job>,
    ) -> PyResult<(Ending, Option<Explanation>, u64, u64)> {
        let instance = Arc::clone(&self.0);
        job.get().run(job.py(), move |control| {
            let done =
                if explain { instance.explain(control) } else { instance.complete(control) }?;
            Ok((
                done.outcome.into(),
                done.explanation.as_ref().map(explained).transpose()?,
                done.nodes,
                done.swaps,
            ))
        })
    }

    fn hint(&self, job: &Bound<'_, Job>) -> PyResult<(Option<Step>, Option<Explanation>)> {
        let instance = Arc::clone(&self.0);
        Ok(match job.get().run(job.py(), move |control| instance.hint(control))? {
            Hint::Step(step) => {
                let is_queen = matches!(step.clue(), Clue::Queen(_));
                let grade = step.grade().map(|grade| grade.to_string());
                (Some((step.to_string(), pair(step.square()), is_queen, grade)), None)
            }
            Hint::Solved => (None, None),
            Hint::DeadEnd(why) => (None, Some(explained(&why).or_raise()?)),
        })
    }

    fn grade(&self, job: &Bound<'_, Job>) -> PyResult<Option<String>> {
        let instance = Arc::clone(&self.0);
        let grade = job.get().run(job.py(), move |control| instance.grade(control))?;
        Ok(grade.map(|grade| grade.to_string()))
    }

    fn count(&self, job: &Bound<'_, Job>) -> PyResult<u128> {
        let instance = Arc::clone(&self.0);
        job.get().run(job.py(), move |control| instance.count(control))
    }

    /// The list belongs to `job`, which must also be the one to advance it.
    fn completions(&self, py: Python<'_>, job: &Job) -> PyResult<Completions> {
        let list = py.detach(|| self.0.completions(job.control())).or_raise()?;
        Ok(Completions(Arc::new(Mutex::new(list))))
    }
}

#[pyclass(frozen, module = "queenside._native")]
pub struct Completions(Arc<Mutex<complete::Completions>>);

#[pymethods]
impl Completions {
    /// The next board alone, since a look for another could not be cut short. None at the end.
    fn advance(&self, job: &Bound<'_, Job>) -> PyResult<Vec<Vec<u8>>> {
        let list = Arc::clone(&self.0);
        job.get().step(job.py(), move |_| {
            let next = lock(&list).next();
            next.into_iter().map(|board| Ok::<_, Error>(pack(board?.columns()))).collect()
        })
    }
}
