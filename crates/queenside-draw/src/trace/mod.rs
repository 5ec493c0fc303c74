//! A page that replays a search.
//!
//! ```
//! let trace = queenside::search::Search::new(6).trace(10_000)?;
//! let page = queenside_draw::trace::html(&trace);
//! assert!(page.starts_with("<!DOCTYPE html>"));
//! # Ok::<(), queenside::Error>(())
//! ```

use queenside::search::{Cut, Step, Trace};
use serde_json::{Value, json};

const SCRIPT: &str = concat!(
    include_str!("record.js"),
    include_str!("board.js"),
    include_str!("tree.js"),
    include_str!("player.js"),
);

/// One HTML file that needs no other, with the board and the search tree at every step.
pub fn html(trace: &Trace) -> String {
    let data = json!({
        "n": trace.n,
        "torus": trace.torus,
        "techniques": trace.techniques,
        "cutShort": trace.cut_short,
        "steps": trace.steps.iter().map(encoded).collect::<Value>(),
    });
    // The fields of a trace are public, and no text in them may end the script element.
    let data = data.to_string().replace('<', "\\u003c");
    include_str!("page.html")
        .replace("/* style */", include_str!("page.css"))
        .replace("/* script */", SCRIPT)
        .replace("/* data */", &data)
}

/// A letter for the kind of step, then its column and any starved row. `record.js` reads it.
fn encoded(step: &Step) -> String {
    match *step {
        Step::Place { column, .. } => format!("p{column}"),
        Step::Skip { column, cut: Cut::Attacked, .. } => format!("a{column}"),
        Step::Skip { column, cut: Cut::Mirrored, .. } => format!("m{column}"),
        Step::Skip { column, cut: Cut::Parity, .. } => format!("c{column}"),
        Step::Skip { column, cut: Cut::Starves { row }, .. } => format!("f{column},{row}"),
        Step::Solution => "s".into(),
        Step::Backtrack => "b".into(),
        _ => "?".into(),
    }
}
