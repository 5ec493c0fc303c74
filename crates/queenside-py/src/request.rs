//! The library's requests, from their options to their reports.

use std::path::PathBuf;

use parking_lot::Mutex;
use pyo3::prelude::*;
use queenside::complete::Generator;
use queenside::count::Kernel;
use queenside::ledger::{Audit, Ledgers, Salvage};
use queenside::list::Index;
use queenside::request::{Classing, Count, Estimate, Measure, Sample, Solve, Watch, from_json};
use queenside::study::{self, Study};
use queenside::{Control, Error, Outcome, Result};
use queenside_draw::chart::Shown;
use queenside_draw::{sheet, trace};

use crate::board::{Given, Solved, pack};
use crate::job::Job;
use crate::json;

#[pyfunction]
pub fn run(
    name: String,
    options: String,
    files: Vec<PathBuf>,
    job: &Bound<'_, Job>,
) -> PyResult<String> {
    job.get().run(job.py(), move |control| report(&name, &options, files, control))
}

fn report(name: &str, options: &str, mut files: Vec<PathBuf>, control: &Control) -> Result<String> {
    match name {
        "adapters" => json(&Kernel::adapters()?),
        "audit" => json(&from_json::<Audit>(options)?.run(&Ledgers::read(files)?, control)?),
        "count" => json(&Count { ledger: files.pop(), ..from_json(options)? }.run(control)?),
        "estimate" => json(&from_json::<Estimate>(options)?.run(control)?),
        "measure" => json(&from_json::<Measure>(options)?.run(control)?),
        "merge" => json(&from_json::<Classing>(options)?.merge(&Ledgers::read(files)?, control)?),
        "salvage" => {
            let new = files.pop().unwrap_or_default();
            json(&from_json::<Salvage>(options)?.run(files, new)?)
        }
        "sheet" => {
            #[derive(serde::Deserialize)]
            struct Wanted {
                count: usize,
            }
            let count = from_json::<Wanted>(options)?.count.min(sheet::MOST_PUZZLES + 1);
            let puzzles = from_json::<Generator>(options)?.puzzles(control)?.take(count);
            json(&sheet::html(&puzzles.collect::<Result<Vec<_>>>()?)?)
        }
        "sort" => {
            #[derive(serde::Deserialize)]
            struct Total {
                n: usize,
                total: String,
            }
            let Total { n, total } = from_json(options)?;
            let total = total.parse().map_err(|_| Error::Invalid("that is no total".into()))?;
            json(&from_json::<Classing>(options)?.sort(n, total, control)?)
        }
        "study" => json(&Shown::new(from_json::<Study>(options)?.run(control)?)?),
        "study warning" => json(&from_json::<Study>(options)?.warning()?),
        "trace" => {
            let recording = from_json::<Watch>(options)?.run(control)?;
            json(&(trace::page(&recording), recording.summary()))
        }
        "tree" => json(&trace::tree(&from_json::<Watch>(options)?.run(control)?)?),
        _ => Err(Error::Invalid(format!("there is no job {name}"))),
    }
}

/// The run with its history and why it gave up, and the board.
#[pyfunction]
pub fn solve(options: String, job: &Bound<'_, Job>) -> PyResult<(String, Option<Solved>)> {
    job.get().run(job.py(), move |control| {
        let run = from_json::<Solve>(&options)?.run(control)?;
        let history = Some(study::history(&run)).filter(|table| !table.rows.is_empty());
        let why =
            if let Outcome::GaveUp(why) = run.outcome { why.to_string() } else { String::new() };
        Ok((
            json(&(&run, history.map(Shown::new).transpose()?, why))?,
            run.outcome.solution().map(Solved),
        ))
    })
}

/// The boards, and their distance from uniform.
#[pyfunction]
pub fn sample(
    options: String,
    count: usize,
    job: &Bound<'_, Job>,
) -> PyResult<(Vec<Vec<u8>>, f64)> {
    job.get().run(job.py(), move |control| {
        let mut uniform = from_json::<Sample>(&options)?.start(control)?;
        let boards = (0..count).map(|_| Ok(pack(&uniform.draw(control)?)));
        Ok((boards.collect::<Result<_>>()?, uniform.distance()))
    })
}

/// For each size, the index that was last used. A call takes it away, so that none waits for another.
static INDEXES: Mutex<[Option<Index>; Index::MAX_N + 1]> = Mutex::new([const { None }; _]);

#[pyfunction]
pub fn rank(board: Given, job: &Bound<'_, Job>) -> PyResult<u128> {
    job.get().run(job.py(), move |control| {
        let solution = board.solution()?;
        let (n, new) = (solution.n(), Index::new(solution.n())?);
        let mut index = INDEXES.lock()[n].take().unwrap_or(new);
        let rank = index.rank(&solution, control);
        INDEXES.lock()[n] = Some(index);
        rank
    })
}
