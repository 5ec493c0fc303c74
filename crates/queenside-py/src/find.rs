//! Finding one solution.

use pyo3::prelude::*;
use queenside::complete::FirstSolution;
use queenside::find::{
    self, Crossover, Encoding, Genetic, Local, LocalSearch, Product, Schedule, Selection,
};
use queenside::{Outcome, Reason, study};

use crate::board::{Given, Solved};
use crate::error::{OrRaise, choose};
use crate::job::Job;
use crate::search::{Page, order_named};
use crate::study::Table;

/// How a search ended: with a board, with nothing if there is none, or with why it gave up.
#[derive(IntoPyObject)]
pub enum Ending {
    #[pyo3(transparent)]
    Decided(Option<Solved>),
    GaveUp(String, &'static str, Option<u64>),
}

impl From<Outcome> for Ending {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Solved(solution) => Self::Decided(Some(Solved(solution))),
            Outcome::Impossible => Self::Decided(None),
            Outcome::GaveUp(why) => {
                let reason = match why.reason {
                    Reason::TimeLimit => "time_limit",
                    Reason::Exhausted => "exhausted",
                    _ => "stalled",
                };
                Self::GaveUp(format!("gave up: {why}"), reason, why.fewest_conflicts)
            }
        }
    }
}

#[derive(FromPyObject)]
struct GeneticSettings {
    encoding: String,
    selection: String,
    crossover: String,
    population: usize,
    tournament: usize,
    elite: usize,
    crossover_rate: f64,
    mutation_rate: f64,
    max_generations: usize,
}

#[pyclass(frozen, module = "queenside._native")]
pub struct Strategy(find::Strategy);

#[pymethods]
impl Strategy {
    #[staticmethod]
    fn hill_climbing(sideways: u64) -> Self {
        Self(find::Strategy::HillClimbing { sideways })
    }

    #[staticmethod]
    fn min_conflicts() -> Self {
        Self(find::Strategy::MinConflicts)
    }

    #[staticmethod]
    fn annealing(temperature: f64, final_temperature: f64, cooling: Option<f64>) -> Self {
        let schedule =
            Schedule::new().temperature(temperature).final_temperature(final_temperature);
        Self(find::Strategy::Annealing(cooling.into_iter().fold(schedule, Schedule::cooling)))
    }
}

#[pyclass(frozen, module = "queenside._native")]
pub struct Method(find::Method);

#[pymethods]
impl Method {
    /// A method that has no settings.
    #[staticmethod]
    fn plain(name: &str) -> PyResult<Self> {
        use find::Method::{Backtrack, Construct, DancingLinks, Parity};
        let methods = [
            ("construct", Construct),
            ("backtrack", Backtrack),
            ("parity", Parity),
            ("dlx", DancingLinks),
        ];
        choose("method", name, &methods).map(Self)
    }

    #[staticmethod]
    fn local(seed: u64, max_swaps: Option<u64>) -> Self {
        Self(find::Method::Local(max_swaps.into_iter().fold(Local::new(seed), Local::max_swaps)))
    }

    #[staticmethod]
    fn ordered(order: &str, middle_out: bool) -> PyResult<Self> {
        Ok(Self(find::Method::Ordered { order: order_named(order)?, middle_out }))
    }

    #[staticmethod]
    fn moving(
        strategy: &Strategy,
        seed: u64,
        start: Option<Given>,
        restarts: Option<u64>,
        max_steps: Option<u64>,
    ) -> PyResult<Self> {
        let start = start.map(|board| board.placement()).transpose().or_raise()?;
        let search = start.into_iter().fold(LocalSearch::new(strategy.0, seed), LocalSearch::start);
        let search = restarts.into_iter().fold(search, LocalSearch::restarts);
        Ok(Self(find::Method::LocalSearch(
            max_steps.into_iter().fold(search, LocalSearch::max_steps),
        )))
    }

    #[staticmethod]
    fn genetic(seed: u64, settings: GeneticSettings) -> PyResult<Self> {
        let crossovers = [
            ("penalty", Crossover::Penalty),
            ("inherit", Crossover::Inherit),
            ("one-point", Crossover::OnePoint),
        ];
        let encodings = [("permutation", Encoding::Permutation), ("free", Encoding::Free)];
        let selections =
            [("tournament", Selection::Tournament), ("proportional", Selection::Proportional)];
        let genetic = Genetic::new(seed)
            .encoding(choose("encoding", &settings.encoding, &encodings)?)
            .selection(choose("selection", &settings.selection, &selections)?)
            .crossover(choose("crossover", &settings.crossover, &crossovers)?)
            .population(settings.population)
            .tournament(settings.tournament)
            .elite(settings.elite)
            .crossover_rate(settings.crossover_rate)
            .mutation_rate(settings.mutation_rate)
            .max_generations(settings.max_generations);
        Ok(Self(find::Method::Genetic(genetic)))
    }

    #[staticmethod]
    fn product(outer: Option<Given>, inner: Option<Given>) -> PyResult<Self> {
        let factor = |board: Option<Given>| board.map(|board| board.solution()).transpose();
        let product = factor(outer).or_raise()?.into_iter().fold(Product::new(), Product::outer);
        let product = factor(inner).or_raise()?.into_iter().fold(product, Product::inner);
        Ok(Self(find::Method::Product(product)))
    }

    fn trace(&self, n: usize, max_steps: usize, job: &Bound<'_, Job>) -> PyResult<Page> {
        let method = self.0.clone();
        job.get().run(job.py(), move |control| {
            let record = method.trace(n, max_steps, control)?;
            let page = queenside_draw::trace::moves_html(&record);
            Ok((page, record.events.len() - 1, record.cut_short, record.result))
        })
    }
}

/// The ending, the work and its unit, the restarts, and the conflicts by generation and by step.
type Ran = (Ending, u64, &'static str, u64, [Option<Table>; 2]);

#[pyfunction]
pub fn solve(n: usize, method: &Method, job: &Bound<'_, Job>) -> PyResult<Ran> {
    let method = method.0.clone();
    job.get().run(job.py(), move |control| {
        let run = method.run(n, control)?;
        let table =
            |table: study::Table| (!table.rows.is_empty()).then(|| Table::new(table)).transpose();
        let tables =
            [table(study::evolution(&run.generations))?, table(study::course(&run.course))?];
        Ok((run.outcome.into(), run.work, method.unit(), run.restarts, tables))
    })
}

/// The ending, the nodes, and the columns that were fixed.
#[pyfunction]
pub fn solve_first(
    n: usize,
    resume: Vec<u32>,
    job: &Bound<'_, Job>,
) -> PyResult<(Ending, u64, Vec<u32>)> {
    job.get().run(job.py(), move |control| {
        let mut search = FirstSolution::new(n)?.resume(resume)?;
        Ok((search.run(control, |_| {})?.into(), search.nodes(), search.fixed().to_vec()))
    })
}
