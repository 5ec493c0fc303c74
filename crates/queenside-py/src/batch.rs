//! Verdicts on many boards or instances, and on one answer of a data set.

use std::path::PathBuf;

use pyo3::prelude::*;
use queenside::Outcome;
use queenside::batch::{Attempt, Batch, Fate, Finding, Judgement, Question, Row};
use queenside::notation::Base;

use crate::board::{Pair, Reading, Solved, pair};
use crate::complete::Instance;
use crate::error::{OrRaise, choose, explained};
use crate::job::{Job, duration};

/// A row's file, line, label, verdict and detail, and the figures of its judgement.
type Fields<T> = (PathBuf, Option<usize>, Option<String>, &'static str, Option<String>, Option<T>);

/// The rows, and the files that were passed over.
type Rows<T> = (Vec<Fields<T>>, Vec<PathBuf>);

fn fields<T: Judgement, U>(row: Row<T>, figures: impl Fn(T) -> (Option<String>, U)) -> Fields<U> {
    let verdict = row.verdict();
    let (detail, figures) = match row.fate {
        Fate::Skipped(text) => (Some(text), None),
        Fate::Unreadable(error) => (Some(explained(&error)), None),
        Fate::Judged(judgement) => {
            let (detail, figures) = figures(judgement);
            (detail, Some(figures))
        }
    };
    (row.file.to_path_buf(), row.line, row.label, verdict, detail, figures)
}

/// The first fault; and the size, the queens and the attacking pairs.
fn found(finding: &Finding) -> (Option<String>, (usize, usize, u64)) {
    let (board, pairs) = (&finding.board, finding.report.attacking_pairs);
    let base = (board.n() > 26).then_some(Base::Zero);
    (finding.faults(base).next(), (board.n(), board.queens().len(), pairs))
}

#[pyfunction]
pub fn verify_all(
    paths: Vec<PathBuf>,
    reading: Reading,
    instance: Option<&Instance>,
    job: &Bound<'_, Job>,
) -> PyResult<Rows<(usize, usize, u64)>> {
    let (reader, instance) =
        (reading.reader().or_raise()?, instance.map(|instance| instance.0.clone()));
    job.get().run(job.py(), move |control| {
        let batch = Batch::new(&paths, &[]);
        let passed_over = batch.passed_over.clone();
        let row = |row| control.check().map(|()| fields(row, |finding| found(&finding)));
        Ok((
            batch
                .verify(&reader, instance.as_deref())
                .map(row)
                .collect::<queenside::Result<_>>()?,
            passed_over,
        ))
    })
}

/// The instance, the seconds, the total, the nodes and swaps of a search, and its board.
type Attempted = (Instance, f64, Option<u128>, Option<(u64, u64)>, Option<Solved>);

#[pyfunction]
pub fn complete_all(
    paths: Vec<PathBuf>,
    reading: Reading,
    question: &str,
    first_diagonals: Option<usize>,
    time_limit: Option<f64>,
    job: &Bound<'_, Job>,
) -> PyResult<Rows<Attempted>> {
    let questions = [
        ("complete", Question::Complete),
        ("explain", Question::Explain),
        ("count", Question::Count),
    ];
    let (question, reader) =
        (choose("question", question, &questions)?, reading.reader().or_raise()?);
    let figures = |attempt: Attempt| {
        let (detail, Attempt { instance, completion, total, seconds, .. }) =
            (attempt.detail(), attempt);
        let effort = completion.as_ref().map(|found| (found.nodes, found.swaps));
        let board = completion.and_then(|found| match found.outcome {
            Outcome::Solved(solution) => Some(Solved(solution)),
            _ => None,
        });
        (detail, (Instance(instance.into()), seconds, total, effort, board))
    };
    job.get().run(job.py(), move |control| {
        let ask = |instance| {
            control.check()?;
            let instance = first_diagonals
                .into_iter()
                .try_fold(instance, queenside::Instance::first_diagonals)?;
            let control = time_limit
                .map(duration)
                .into_iter()
                .fold(control.clone(), queenside::Control::time_limit);
            Attempt::new(instance, question, &control)
        };
        let batch = Batch::new(&paths, &[]);
        let passed_over = batch.passed_over.clone();
        let rows = batch.complete(&reader, ask).map(|row| Ok(fields(row?, figures)));
        Ok((rows.collect::<queenside::Result<_>>()?, passed_over))
    })
}

/// The verdict and the detail and, for a board, its size, its queens and their attacking pairs.
type Checked = (&'static str, Option<String>, Option<(usize, Vec<Pair>, u64)>);

#[pyfunction]
pub fn check(
    py: Python<'_>,
    answer: &str,
    reading: Reading,
    instance: Option<&Instance>,
) -> PyResult<Checked> {
    let (reader, instance) = (reading.reader().or_raise()?, instance.map(|instance| &*instance.0));
    Ok(py.detach(|| match Finding::of_answer(answer, &reader, instance) {
        Err(error) => ("unreadable", Some(explained(&error)), None),
        Ok(finding) => {
            let (detail, (n, _, pairs)) = found(&finding);
            (
                finding.verdict(),
                detail,
                Some((n, finding.board.queens().map(pair).collect(), pairs)),
            )
        }
    }))
}
