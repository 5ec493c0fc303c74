//! The library as the playground calls it: a request in JSON, and a reply in JSON.
//!
//! `playground/src/protocol.ts` declares both for the page.

mod boards;
mod play;

use std::time::Duration;

use queenside::complete::{Generator, Grade};
use queenside::request::{Complete, Count, Watch, from_json, to_json};
use queenside::study::Study;
use queenside::{Control, Error, Remedy, Result};
use queenside_draw::chart::{self, Shown};
use queenside_draw::trace;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use play::Board;

/// What the page says of a job, beside the library's options for it.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Request {
    job: String,
    board: Board,
    seconds: Option<u64>,
    /// To read, or the name of a format to write.
    text: String,
    /// The boards of a list to give.
    length: usize,
    /// The text of a large board is tens of megabytes, so it is made only to be saved.
    as_text: bool,
}

#[wasm_bindgen]
extern "C" {
    /// A worker defines it. The page itself asks only for jobs that report nothing.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(done: f64, total: Option<f64>, unit: &str);
}

/// Does one job. It throws an error whose message is fit to show.
#[wasm_bindgen]
pub fn run(request: &str) -> Result<String, JsError> {
    let control = Control::new().on_progress(|progress| {
        report_progress(progress.done as f64, progress.total.map(|all| all as f64), progress.unit);
    });
    reply(request, control).map_err(|error| JsError::new(&explained(&error)))
}

fn reply(options: &str, control: Control) -> Result<String> {
    let Request { job, board, seconds, text, length, as_text } = from_json(options)?;
    let control = &control.time_limit(seconds.map_or(Duration::MAX, Duration::from_secs));
    Ok(match &*job {
        "look" => to_json(&board.look()?),
        "ask" => to_json(&from_json::<Complete>(options)?.ask(&board.instance()?, control)?),
        "hint" => to_json(&board.hint(control)?),
        "generate" => {
            let puzzle = from_json::<Generator>(options)?.generate(control)?;
            to_json(&Board::of(&puzzle.to_placement()?))
        }
        "sizes" => {
            let Generator { kind, grade, .. } = from_json(options)?;
            to_json(&grade.map_or(1..=Grade::MAX_N, |grade| kind.sizes(grade)))
        }
        "read" => to_json(&play::read(&from_json(options)?, &text, board.n)?),
        "write" => to_json(&board.write(&text)?),
        "player" => to_json(&trace::player()),
        "trace" => trace::record(&from_json::<Watch>(options)?.run(control)?),
        "count" => to_json(&from_json::<Count>(options)?.run(control)?),
        "list" => to_json(&boards::list(from_json(options)?, length, control)?),
        "solve" => to_json(&boards::solve(&from_json(options)?, as_text, control)?),
        "study" => to_json(&study(&from_json(options)?, control)?),
        _ => return Err(Error::Invalid(format!("there is no job {job}"))),
    })
}

/// Its table and charts, and the charts again for a phone.
fn study(study: &Study, control: &Control) -> Result<(Shown, String)> {
    study.warning()?.map_or(Ok(()), |warning| Err(Error::Invalid(warning)))?;
    let table = study.run(control)?;
    let narrow = chart::narrow_svg(&table)?;
    Ok((Shown::new(table)?, narrow))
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
    format!("{error}{advice}").replace('`', "")
}
