//! Verdicts on one board, on one answer of a data set, and on many boards or instances.

use std::cell::Cell;
use std::path::PathBuf;

use pyo3::prelude::*;
use queenside::Result;
use queenside::batch::{Batch, Fate, Judgement, Row};
use queenside::notation::Reader;
use queenside::request::{Complete, Verify, from_json};

use crate::board::{Given, Pair, Solved};
use crate::error::{OrRaise, explained};
use crate::instance::Instance;
use crate::job::{Job, within};
use crate::json;

fn verifier(options: &str, instance: Option<&Instance>) -> PyResult<Verify> {
    let (reader, instance) = (from_json(options).or_raise()?, instance.map(|own| (*own.0).clone()));
    #[derive(serde::Deserialize)]
    struct Texts {
        walls: Option<String>,
        puzzles: Option<String>,
    }
    let Texts { walls, puzzles } = from_json(options).or_raise()?;
    let mut verify = Verify { reader, instance, walls: Vec::from_iter(walls), ..Verify::default() };
    puzzles.iter().try_for_each(|text| verify.hold_to(Reader::new().instances(text))).or_raise()?;
    Ok(verify)
}

/// With no `job`, it runs on this thread.
#[pyfunction]
pub fn verify(
    py: Python<'_>,
    board: Given,
    instance: Option<&Instance>,
    job: Option<&Job>,
) -> PyResult<String> {
    let verify =
        verifier(if let Given::Text(_, options) = &board { options } else { "{}" }, instance)?;
    let find = move || match &board {
        Given::Text(text, _) => json(&verify.answer(text)?),
        board => json(&verify.board(board.placement()?)?),
    };
    match job {
        Some(job) => job.run(py, move |_| find()),
        None => find().or_raise(),
    }
}

/// The fields of a `Check`.
#[pyfunction]
pub fn check(
    py: Python<'_>,
    answer: &str,
    options: &str,
    instance: Option<&Instance>,
) -> PyResult<String> {
    let verify = verifier(options, instance)?;
    let check = || match verify.answer(answer) {
        Err(error) => json(&("unreadable", explained(&error))),
        Ok(found) => {
            let queens = Vec::<Pair>::from_iter(found.board.queens().map(Into::into));
            json(&(
                found.status,
                found.detail(),
                found.rules.size().rows,
                queens,
                found.report.attacking_pairs,
            ))
        }
    };
    py.detach(check).or_raise()
}

/// A row's file; its line, label, verdict, judgement and detail; and a board with its instance.
type Fields = (PathBuf, String, Option<(Solved, Instance)>);
/// The columns of the judgements, the rows, and the files that were passed over.
type Rows = (&'static [&'static str], Vec<Fields>, Vec<PathBuf>);

fn fields<T: Judgement>(row: &Row<T>, board: Option<(Solved, Instance)>) -> Result<Fields> {
    let judged = if let Fate::Judged(judgement) = &row.fate { Some(judgement) } else { None };
    let cells = json(&(row.line, &row.label, row.verdict(), judged, row.detail(explained)))?;
    Ok((row.file.to_path_buf(), cells, board))
}

#[pyfunction]
pub fn verify_all(
    paths: Vec<PathBuf>,
    options: &str,
    instance: Option<&Instance>,
    job: &Bound<'_, Job>,
) -> PyResult<Rows> {
    let verify = verifier(options, instance)?;
    job.get().run(job.py(), move |control| {
        let mut batch = Batch::new(&paths, &[]);
        let passed_over = std::mem::take(&mut batch.passed_over);
        let rows =
            batch.verify(&verify).map(|row| control.check().and_then(|()| fields(&row, None)));
        Ok((Verify::COLUMNS, rows.collect::<Result<_>>()?, passed_over))
    })
}

#[pyfunction]
pub fn complete_all(
    paths: Vec<PathBuf>,
    options: String,
    seconds: Option<f64>,
    job: &Bound<'_, Job>,
) -> PyResult<Rows> {
    job.get().run(job.py(), move |control| {
        let (question, reader) = (from_json::<Complete>(&options)?, from_json(&options)?);
        question.check()?;
        let (mut batch, board) = (Batch::new(&paths, &[]), Cell::new(None));
        let passed_over = std::mem::take(&mut batch.passed_over);
        let rows = batch.complete(&reader, |instance| {
            let mut attempt = question.ask(&instance, &within(control.clone(), seconds))?;
            board.set(
                attempt.columns.take().map(|found| (Solved(found), Instance(instance.into()))),
            );
            control.check().map(|()| attempt)
        });
        let rows = rows.map(|row| fields(&row?, board.take())).collect::<Result<_>>()?;
        Ok((question.columns(), rows, passed_over))
    })
}
