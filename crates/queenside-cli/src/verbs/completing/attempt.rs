//! What `complete` found for one instance, and its effort, as data.

use std::io::{self, Write};
use std::time::Instant;

use queenside::board::Square;
use queenside::complete::{Completion, Diagonal, Explanation, Instance};
use queenside::{Control, Error, Outcome, Result};
use serde_json::{Value, json};

use crate::exit::Answer;
use crate::verbs::batch::{Batch, Place};

pub struct Attempt {
    pub answer: Answer,
    /// `None` for a count.
    pub completion: Option<Completion>,
    pub total: Option<u128>,
    n: usize,
    seconds: f64,
}

impl Attempt {
    pub fn solve(
        solve: fn(&Instance, &Control) -> Result<Completion>,
        instance: &Instance,
        control: &Control,
    ) -> Result<Self> {
        let start = Instant::now();
        let completion = solve(instance, control)?;
        let answer = match completion.outcome {
            Outcome::Solved(_) => Answer::Yes,
            Outcome::Impossible => Answer::No,
            Outcome::GaveUp(_) => Answer::GaveUp,
        };
        Ok(Self { completion: Some(completion), ..Self::since(start, instance, answer) })
    }

    pub fn count(instance: &Instance, control: &Control) -> Result<Self> {
        let start = Instant::now();
        let total = match instance.count(control) {
            Err(Error::TimedOut) => return Ok(Self::since(start, instance, Answer::GaveUp)),
            counted => Some(counted?),
        };
        let answer = if instance.clash().is_none() { Answer::Yes } else { Answer::No };
        Ok(Self { total, ..Self::since(start, instance, answer) })
    }

    fn since(start: Instant, instance: &Instance, answer: Answer) -> Self {
        let seconds = start.elapsed().as_micros() as f64 / 1e6;
        Self { answer, completion: None, total: None, n: instance.n(), seconds }
    }

    fn status(&self) -> &'static str {
        match self.answer {
            Answer::Yes => "solved",
            Answer::No => "impossible",
            _ => "gave_up",
        }
    }

    fn explanation(&self) -> Option<&Explanation> {
        self.completion.as_ref()?.explanation.as_ref()
    }

    /// All but the board. Counts are strings, since they may pass 2^53.
    fn figures(&self) -> Value {
        let fields = [
            ("total", self.total.map(|total| total.to_string().into())),
            ("explanation", self.explanation().map(explanation_json)),
            ("nodes", self.completion.as_ref().map(|found| found.nodes.to_string().into())),
            ("seconds", Some(self.seconds.into())),
        ];
        fields
            .into_iter()
            .filter_map(|(key, value): (_, Option<Value>)| Some((key, value?)))
            .collect()
    }

    pub fn write_json(&self, place: Option<&Place>, out: &mut dyn Write) -> io::Result<()> {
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
        let columns = match self.completion.as_ref().map(|completion| &completion.outcome) {
            Some(Outcome::Solved(solution)) => Some(solution.columns()),
            _ => None,
        };
        let rest = place.into_iter().fold(self.figures(), |figures, place| place.on(figures));
        serde_json::to_writer(
            &mut *out,
            &Object { status: self.status(), n: self.n, columns, rest },
        )?;
        writeln!(out)
    }

    pub fn add_to(&self, batch: &mut Batch, place: &Place, json: bool) -> anyhow::Result<()> {
        // A count of zero has solved nothing.
        let is_counted = self.total.is_some() && self.answer == Answer::Yes;
        batch.add(place, if is_counted { "counted" } else { self.status() }, &|| {
            let mut row = self.figures();
            row["n"] = self.n.into();
            row["detail"] = self.explanation().map(ToString::to_string).into();
            row
        })?;
        if json {
            self.write_json(Some(place), &mut batch.out)?;
        } else {
            batch.name(place)?;
            let found = self
                .total
                .map_or(self.status().replace('_', " "), |total| format!("total {total}"));
            let nodes = self.completion.as_ref().map(|found| format!("{} nodes, ", found.nodes));
            writeln!(batch.out, "{found}, {}{:.3} s", nodes.unwrap_or_default(), self.seconds)?;
            self.explanation().into_iter().try_for_each(|why| writeln!(batch.out, "  {why}"))?;
        }
        // The next may take long.
        Ok(batch.out.flush()?)
    }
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
