//! What `complete` found for one instance, and its effort, as data.

use std::io::{self, Write};

use queenside::Outcome;
use queenside::batch::{Attempt, Judgement, Row};
use queenside::board::Square;
use queenside::complete::{Diagonal, Explanation};
use serde_json::{Value, json};

use crate::exit::Answer;
use crate::verbs::batch::{Tally, placed};

pub fn answer(attempt: &Attempt) -> Answer {
    match attempt.verdict() {
        "impossible" => Answer::No,
        "gave_up" => Answer::GaveUp,
        _ => Answer::Yes,
    }
}

/// The nodes of a search for one board.
fn nodes(attempt: &Attempt) -> Option<u64> {
    attempt.completion.as_ref().filter(|_| attempt.total.is_none()).map(|found| found.nodes)
}

/// All but the board. Counts are strings, since they may pass 2^53.
fn figures(attempt: &Attempt) -> Value {
    let fields = [
        ("total", attempt.total.map(|total| total.to_string().into())),
        ("explanation", attempt.explanation().map(explanation_json)),
        ("nodes", nodes(attempt).map(|nodes| nodes.to_string().into())),
        ("seconds", Some(attempt.seconds.into())),
    ];
    fields.into_iter().filter_map(|(key, value): (_, Option<Value>)| Some((key, value?))).collect()
}

pub fn write_json(
    attempt: &Attempt,
    row: Option<&Row<Attempt>>,
    out: &mut dyn Write,
) -> io::Result<()> {
    /// A `Value` would take eight times the memory of the board.
    #[derive(serde::Serialize)]
    struct Object<'a> {
        status: &'a str,
        n: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        columns: Option<&'a [u32]>,
        #[serde(flatten)]
        rest: Value,
    }
    let columns = match attempt.completion.as_ref().map(|completion| &completion.outcome) {
        Some(Outcome::Solved(solution)) => Some(solution.columns()),
        _ => None,
    };
    let status = if answer(attempt) == Answer::Yes { "solved" } else { attempt.verdict() };
    let rest = row.into_iter().fold(figures(attempt), |figures, row| placed(row, figures));
    serde_json::to_writer(&mut *out, &Object { status, n: attempt.instance.n(), columns, rest })?;
    writeln!(out)
}

/// Reports a row of a batch, and returns its answer.
pub fn add(row: &Row<Attempt>, tally: &mut Tally, json: bool) -> anyhow::Result<Answer> {
    let reported = |attempt: &Attempt| {
        let mut fields = figures(attempt);
        fields["n"] = attempt.instance.n().into();
        fields["detail"] = attempt.detail().into();
        fields
    };
    let Some(attempt) = tally.add(row, reported)? else { return Ok(Answer::Yes) };
    if json {
        write_json(attempt, Some(row), &mut tally.out)?;
    } else {
        tally.name(row)?;
        let found = attempt
            .total
            .map_or(attempt.verdict().replace('_', " "), |total| format!("total {total}"));
        let nodes = nodes(attempt).map(|nodes| format!("{nodes} nodes, ")).unwrap_or_default();
        writeln!(tally.out, "{found}, {nodes}{:.3} s", attempt.seconds)?;
        attempt.explanation().into_iter().try_for_each(|why| writeln!(tally.out, "  {why}"))?;
    }
    // The next may take long.
    tally.out.flush()?;
    Ok(answer(attempt))
}

pub fn explanation_json(why: &Explanation) -> Value {
    let pairs = |squares: &[Square]| -> Value {
        squares.iter().map(|square| json!([square.row, square.column])).collect()
    };
    let diagonals = why.clues().excluded().iter().map(|diagonal| match diagonal {
        Diagonal::Sum(sum) => json!({"sum": sum}),
        Diagonal::Difference(difference) => json!({"difference": difference}),
    });
    json!({
        "queens": pairs(why.clues().queens()),
        "blocked": pairs(why.clues().blocked()),
        "diagonals": diagonals.collect::<Value>(),
        "minimal": why.is_minimal(),
        "text": why.to_string(),
    })
}
