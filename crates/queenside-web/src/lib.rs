//! The library as the playground's workers call it: a request in JSON, and a reply in JSON.
//!
//! `playground/src/protocol.ts` declares both for the page.

mod play;
mod tables;
mod watch;

use std::time::Duration;

use queenside::{Control, Error, Remedy, Result};
use serde::Deserialize;
use serde_json::Value;
use wasm_bindgen::prelude::*;

use play::{Board, Pasted};

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "camelCase")]
enum Request {
    Look { board: Board },
    Finish { board: Board, seconds: u64 },
    Ways { board: Board, seconds: u64 },
    Hint { board: Board },
    Puzzle { n: usize, grade: String, seed: u64 },
    Read(Pasted),
    Write { board: Board, format: String },
    Trace(watch::Watched),
    Count { n: usize, torus: bool },
    List(tables::Page),
    Solve(tables::Wanted),
    Study(tables::Experiment),
}

#[wasm_bindgen]
extern "C" {
    /// The worker defines it.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: f64, total: Option<f64>, unit: &str);
}

/// Does one job. It throws an error whose message is fit to show.
#[wasm_bindgen]
pub fn run(request: &str) -> Result<String, JsError> {
    let control = Control::new().on_progress(|progress| {
        report_progress(progress.done as f64, progress.total.map(|all| all as f64), progress.unit);
    });
    let reply = reply(serde_json::from_str(request)?, control);
    Ok(reply.map_err(|error| JsError::new(&explained(&error)))?.to_string())
}

fn reply(request: Request, control: Control) -> Result<Value> {
    let within = |seconds| control.clone().time_limit(Duration::from_secs(seconds));
    match request {
        Request::Look { board } => board.look(),
        Request::Finish { board, seconds } => board.finish(&within(seconds)),
        Request::Ways { board, seconds } => board.ways(&within(seconds)),
        Request::Hint { board } => board.hint(&control),
        Request::Puzzle { n, grade, seed } => play::puzzle(n, &grade, seed, &control),
        Request::Read(pasted) => pasted.read(),
        Request::Write { board, format } => board.write(&format),
        Request::Trace(watched) => watched.page(&control),
        Request::Count { n, torus } => tables::count(n, torus, &control),
        Request::List(page) => page.list(&control),
        Request::Solve(wanted) => wanted.solve(&control),
        Request::Study(experiment) => experiment.run(&control),
    }
}

/// A message, and the field of the page that would mend it.
fn explained(error: &Error) -> String {
    let advice = match error.remedy() {
        Some(Remedy::GiveBase) => "; choose where the numbers start, under Options",
        Some(Remedy::GiveSize) => "; give the size, under Options",
        Some(Remedy::GiveMarks) => "; say what the mark means, under Options",
        Some(Remedy::GiveBlocked) => {
            "; take the words away, or write blocked squares as ! in a grid"
        }
        _ => "",
    };
    format!("{error}{advice}")
}
