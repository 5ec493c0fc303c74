//! Totals, shards and forecasts.

use std::path::PathBuf;

use pyo3::prelude::*;
use queenside::count::{Adapter, Classes, Counter, Kernel, Method, Plan, Shard};

use crate::error::{OrRaise, choose};
use crate::job::Job;
use crate::sample::{Figures, Size, sampling};

/// The method, the kernel and the plan.
type Way = (String, String, Option<String>);

pub fn method_named(name: &str) -> PyResult<Method> {
    let methods = [
        ("colour", Method::Colour),
        ("halves", Method::Halves),
        ("pairs", Method::Pairs),
        ("backtrack", Method::Backtrack),
    ];
    choose("method", if name == "color" { "colour" } else { name }, &methods)
}

fn counter(n: usize, (method, kernel, plan): Way, ledger: Option<PathBuf>) -> PyResult<Counter> {
    let counter = Counter::new(n).method(method_named(&method)?).kernel(kernel.parse().or_raise()?);
    let plan = plan.map(|plan| plan.parse()).transpose().or_raise()?;
    Ok(ledger.into_iter().fold(plan.into_iter().fold(counter, Counter::plan), Counter::ledger))
}

#[pyfunction]
pub fn count(
    n: usize,
    torus: bool,
    way: Way,
    ledger: Option<PathBuf>,
    job: &Bound<'_, Job>,
) -> PyResult<u128> {
    let counter = counter(n, way, ledger)?.torus(torus);
    job.get().run(job.py(), move |control| counter.total(control))
}

/// Each one's kernel, name, kind, API and driver.
#[pyfunction]
pub fn adapters(py: Python<'_>) -> PyResult<Vec<[String; 5]>> {
    let fields = |found: Adapter| {
        [found.kernel.to_string(), found.name, found.kind.into(), found.api.into(), found.driver]
    };
    Ok(py.detach(Kernel::adapters).or_raise()?.into_iter().map(fields).collect())
}

/// The subtotal, and its plan.
#[pyfunction]
pub fn count_shard(
    n: usize,
    index: usize,
    of: usize,
    way: Way,
    ledger: Option<PathBuf>,
    job: &Bound<'_, Job>,
) -> PyResult<(u128, Option<u32>)> {
    let counter = counter(n, way, ledger)?;
    job.get().run(job.py(), move |control| {
        let shard = Shard::new(index, of)?;
        Ok((counter.subtotal(shard, control)?, counter.plan_for(Some(shard)).map(Plan::number)))
    })
}

/// The total, the number of classes, and the number of each size.
type Sorted = (u128, u128, [(u32, u128); 4]);

/// Counts first if it is given no total.
#[pyfunction]
pub fn classes(n: usize, total: Option<u128>, job: &Bound<'_, Job>) -> PyResult<Sorted> {
    let classes = job.get().run(job.py(), move |control| match total {
        Some(total) => Classes::from_total(n, total, control),
        None => Counter::new(n).classes(control),
    })?;
    Ok((classes.total(), classes.fundamental(), classes.by_size()))
}

#[pyfunction]
pub fn count_by_square(n: usize, job: &Bound<'_, Job>) -> PyResult<Vec<Vec<u128>>> {
    job.get().run(job.py(), move |control| Counter::new(n).by_square(control))
}

/// The time of a count, added over threads and not; its half-solutions; and its plan.
type Cost = (f64, f64, f64, Option<u32>);

#[pyfunction]
pub fn forecast(n: usize, size: Size, way: Way, job: &Bound<'_, Job>) -> PyResult<(Figures, Cost)> {
    let counter = counter(n, way, None)?;
    let plan = counter.plan_for(None).map(Plan::number);
    let made = job
        .get()
        .run(job.py(), move |control| counter.estimate(sampling(size), size.2, control))?;
    Ok((made.total.into(), (made.core_seconds, made.seconds, made.half_solutions, plan)))
}
