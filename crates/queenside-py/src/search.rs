//! The row-by-row search: measuring and tracing.

use pyo3::prelude::*;
use queenside::search::{self, DancingLinks, Effort, Order};
use queenside_draw::trace;

use crate::error::{OrRaise, choose};
use crate::job::Job;

/// A page, its number of steps, whether it stops before the search does, and its result.
pub type Page = (String, usize, bool, String);

pub fn order_named(name: &str) -> PyResult<Order> {
    choose("order", name, &[("rows", Order::Rows), ("fewest", Order::Fewest)])
}

fn figures(effort: Effort) -> (u64, u64, Vec<u64>) {
    (effort.nodes, effort.solutions, effort.nodes_by_depth)
}

#[pyfunction]
pub fn measure_links(
    n: usize,
    first: bool,
    job: &Bound<'_, Job>,
) -> PyResult<(u64, u64, Vec<u64>)> {
    let links = DancingLinks::new(n).first(first);
    job.get().run(job.py(), move |control| links.measure(control)).map(figures)
}

#[pyclass(frozen, eq, module = "queenside._native")]
#[derive(PartialEq)]
pub struct Search(search::Search);

#[pymethods]
impl Search {
    #[new]
    #[pyo3(signature = (
        n, pruning=true, half=false, forward_check=false, parity=false, first=false, torus=false,
        order="rows", middle_out=false
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        n: usize,
        pruning: bool,
        half: bool,
        forward_check: bool,
        parity: bool,
        first: bool,
        torus: bool,
        order: &str,
        middle_out: bool,
    ) -> PyResult<Self> {
        let search = search::Search::new(n).pruning(pruning).half(half).parity(parity);
        let search = search.order(order_named(order)?).middle_out(middle_out);
        Ok(Self(search.forward_check(forward_check).first(first).torus(torus)))
    }

    fn measure(&self, job: &Bound<'_, Job>) -> PyResult<(u64, u64, Vec<u64>)> {
        let search = self.0;
        job.get().run(job.py(), move |control| search.measure(control)).map(figures)
    }

    fn trace(&self, py: Python<'_>, max_steps: usize) -> PyResult<Page> {
        py.detach(|| {
            let record = self.0.trace(max_steps)?;
            Ok((trace::html(&record), record.steps.len(), record.cut_short, record.result))
        })
        .or_raise()
    }

    fn tree(&self, py: Python<'_>, max_steps: usize) -> PyResult<String> {
        py.detach(|| Ok(trace::svg(&self.0.trace(max_steps)?))).or_raise()
    }
}
